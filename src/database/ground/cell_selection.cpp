#include "database/ground/cell_selection.h"

#include <algorithm>
#include <tuple>

#include "core/maths/ordering.h"
#include "core/memory/containers.h"
#include "core/sort_unique.h"
#include "database/ground/sector_overlap.h"
#include "navdata/meshing/work_mesh.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

// Adds the triangles around the start of an edge, going each way until a wall or the cell `known`.
void SelectFan(const NavDataStorage& stored, std::uint32_t edge, const StoredCell& known,
               Vector<std::uint32_t>& triangles) {
    const auto goesOn = [&](std::uint32_t next) {
        return next != kNone && next / 3 != edge / 3 && !known.Holds(next / 3);
    };
    if (!known.Holds(edge / 3)) triangles.push_back(edge / 3);
    for (std::uint32_t next = stored.Twin(edge); goesOn(next); next = stored.Twin(NextEdge(next))) {
        triangles.push_back(next / 3);
    }
    for (std::uint32_t next = stored.Twin(PreviousEdge(edge)); goesOn(next);
         next = stored.Twin(PreviousEdge(next))) {
        triangles.push_back(next / 3);
    }
}

void SelectCellAndRing(const LiveMesh& mesh, std::uint32_t cell, Vector<std::uint32_t>& triangles) {
    const NavDataStorage& stored = Access::GetStorage(mesh.SectorOf(cell).data);
    const StoredCell& run = mesh.StoredCellOf(cell);
    for (std::uint32_t triangle = run.firstTriangle; run.Holds(triangle); ++triangle) {
        triangles.push_back(triangle);
        for (std::uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
            if (stored.Twin(edge) == kNone || run.Holds(stored.Twin(edge) / 3)) continue;
            SelectFan(stored, edge, run, triangles);
            SelectFan(stored, NextEdge(edge), run, triangles);
        }
    }
}

void SelectAlongWalls(const LiveMesh& mesh, std::uint32_t cell, const PlanBox& box,
                      Vector<std::uint32_t>& triangles) {
    const NavDataStorage& stored = Access::GetStorage(mesh.SectorOf(cell).data);
    const StoredCell& run = mesh.StoredCellOf(cell);
    for (std::uint32_t edge = 3 * run.firstTriangle; run.Holds(edge / 3); ++edge) {
        if (stored.Twin(edge) != kNone ||
            !box.Meets(stored.From(edge).plan, stored.From(NextEdge(edge)).plan))
            continue;
        SelectFan(stored, edge, {}, triangles);
        SelectFan(stored, NextEdge(edge), {}, triangles);
    }
}

}  // namespace

bool StoredTriangleReachesInto(const NavDataStorage& stored, std::uint32_t triangle, const PlanBox& plan,
                               const Box3f& bounds) {
    const StoredVertex& a = stored.From(3 * triangle);
    const StoredVertex& b = stored.From(3 * triangle + 1);
    const StoredVertex& c = stored.From(3 * triangle + 2);
    return std::min({a.y, b.y, c.y}) <= bounds.max.y && std::max({a.y, b.y, c.y}) >= bounds.min.y &&
           plan.Meets(a.plan, b.plan, c.plan);
}

// Cells are ragged, so their boxes alone would name many that an overlay does not touch.
bool IsUnder(const LiveMesh& mesh, std::uint32_t home, const Overlay& overlay) {
    if (!mesh.cellDetails[home].bounds.Overlaps(overlay.prism.bounds)) return false;
    const NavDataStorage& stored = Access::GetStorage(mesh.SectorOf(home).data);
    const StoredCell& run = mesh.StoredCellOf(home);
    for (std::uint32_t triangle = run.firstTriangle; run.Holds(triangle); ++triangle) {
        if (StoredTriangleReachesInto(stored, triangle, overlay.reach, overlay.prism.bounds)) return true;
    }
    return false;
}

bool HasGroundNear(const LiveMesh& mesh, std::uint32_t home, const PlanBox& box) {
    const NavDataStorage& stored = Access::GetStorage(mesh.SectorOf(home).data);
    const StoredCell& run = mesh.StoredCellOf(home);
    const PlanBox grown = box.Grown(TileMargin(box));
    for (std::uint32_t edge = 3 * run.firstTriangle; run.Holds(edge / 3); edge += 3) {
        if (grown.Meets(stored.From(edge).plan, stored.From(edge + 1).plan, stored.From(edge + 2).plan))
            return true;
    }
    return false;
}

bool MayMeetInHeight(const LiveMesh& mesh, std::uint32_t cell, std::uint32_t other) {
    const Box3f& first = mesh.cellDetails[cell].bounds;
    const Box3f& second = mesh.cellDetails[other].bounds;
    const float gap = std::max(first.min.y - second.max.y, second.min.y - first.max.y);
    return gap <= 0 || gap <= JoinHeight(mesh.SectorOf(cell).data, mesh.SectorOf(other).data);
}

bool MayShareSeam(const LiveMesh& mesh, std::uint32_t cell, std::uint32_t other) {
    const CellDetail& first = mesh.cellDetails[cell];
    const CellDetail& second = mesh.cellDetails[other];
    return first.sector != second.sector && first.reach.Overlaps(second.reach) &&
           MayMeetInHeight(mesh, cell, other);
}

Vector<SectorSelection> SelectWithRing(const LiveMesh& mesh, const SectorIndex& sectors,
                                       std::span<const std::uint32_t> cells) {
    OrderedMap<std::uint32_t, Vector<std::uint32_t>> bySector;
    for (const std::uint32_t cell : cells) {
        const CellDetail& detail = mesh.cellDetails[cell];
        SelectCellAndRing(mesh, cell, bySector[detail.sector]);
        sectors.ForEachCell(detail.reach, [&](std::uint32_t other) {
            if (!MayShareSeam(mesh, cell, other)) return;
            SelectAlongWalls(mesh, other, detail.reach, bySector[mesh.cellDetails[other].sector]);
        });
    }
    Vector<SectorSelection> selections;
    for (auto& [sector, triangles] : bySector) {
        SortUnique(triangles);
        if (!triangles.empty()) selections.push_back({sector, std::move(triangles)});
    }
    Sort(selections, std::less{}, [&](const SectorSelection& selection) {
        return PlaceOrderOf(Access::GetStorage(mesh.SectorAt(selection.sector).data));
    });
    return selections;
}

}  // namespace wend::detail
