#include "database/ground/work_copy.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/sort_unique.h"
#include "database/ground/sector_overlap.h"
#include "navdata/meshing/connect.h"
#include "navdata/meshing/mesh_editor.h"

namespace wend::detail {

WorkCopy::WorkCopy(const LiveMesh& mesh, std::span<const std::uint32_t> cells)
    : mesh_(mesh), cells_(cells.begin(), cells.end()) {
    for (const std::uint32_t cell : cells) {
        reach_.Include(mesh.cellDetails[cell].reach.min);
        reach_.Include(mesh.cellDetails[cell].reach.max);
    }
    const std::vector<SectorSelection> selections = SelectWithRing(mesh, cells);
    std::size_t count = 0;
    for (const SectorSelection& selection : selections) count += selection.triangles.size();
    origins_.reserve(count);
    constexpr std::size_t kRoomForCuts = 128;
    work_.triangles.reserve(count + kRoomForCuts);
    work_.vertices.reserve(count + kRoomForCuts);
    for (const SectorSelection& selection : selections) {
        const std::uint32_t first = work_.TriangleCount();
        CopyTriangles(selection);
        CopyVertices(selection, first);
    }
    isStitched_ = selections.size() > 1;
    if (isStitched_) StitchSectors();
}

void WorkCopy::CopyTriangles(const SectorSelection& selection) {
    const LiveSector& sector = mesh_.sectors[selection.sector];
    const NavDataStorage& stored = Access::GetStorage(sector.data);
    const std::vector<std::uint32_t>& chosen = selection.triangles;
    const std::uint32_t first = work_.TriangleCount();
    Origin origin;
    StoredCell run;
    for (std::uint32_t index = 0; index < chosen.size(); ++index) {
        const std::uint32_t triangle = chosen[index];
        if (!run.Holds(triangle)) {
            const auto cell =
                std::ranges::upper_bound(stored.cells, triangle, {}, &StoredCell::firstTriangle) - 1;
            run = *cell;
            origin = {sector.firstCell + static_cast<std::uint32_t>(cell - stored.cells.begin()),
                      selection.sector};
            origin.isRing = !std::ranges::binary_search(cells_, origin.cell);
            cellsWithRing_.push_back(origin.cell);
        }
        origin.triangle = triangle;
        origins_.push_back(origin);
        work_.AddTriangle({kNone, kNone, kNone}, sector.tagIds[stored.triangles[triangle].tag]);
        for (std::uint32_t k = 0; k < 3; ++k) {
            const std::uint32_t twin = stored.Twin(3 * triangle + k);
            if (twin / 3 > triangle) continue;  // A wall, or joined when the neighbour's turn comes.
            std::size_t neighbour = index - (triangle - twin / 3);
            if (origin.isRing || !run.Holds(twin / 3)) {
                neighbour =
                    static_cast<std::size_t>(std::ranges::lower_bound(chosen, twin / 3) - chosen.begin());
                if (chosen[neighbour] != twin / 3) continue;
            }
            work_.Join(3 * (first + index) + k,
                       3 * (first + static_cast<std::uint32_t>(neighbour)) + twin % 3);
        }
    }
}

// One vertex for each fan, which needs no table from stored numbers.
void WorkCopy::CopyVertices(const SectorSelection& selection, std::uint32_t firstTriangle) {
    const LiveSector& sector = mesh_.sectors[selection.sector];
    const NavDataStorage& stored = Access::GetStorage(sector.data);
    for (std::uint32_t edge = 3 * firstTriangle; edge < work_.EdgeCount(); ++edge) {
        if (work_.From(edge) != kNone) continue;
        const std::uint32_t number =
            stored.triangles[selection.triangles[edge / 3 - firstTriangle]].vertex[edge % 3];
        const StoredVertex& original = stored.vertices[number];
        const std::uint32_t vertex =
            work_.AddVertex(original.plan, original.y, sector.firstStoredVertex + number);
        ForEachEdgeOfFan(work_, FirstEdgeOfFan(work_, edge),
                         [&](std::uint32_t spoke) { work_.triangles[spoke / 3].vertex[spoke % 3] = vertex; });
    }
}

void WorkCopy::StitchSectors() {
    StitchWalls(work_, [&](std::uint32_t wall, std::uint32_t other) {
        const std::uint32_t first = OriginOf(wall).sector;
        const std::uint32_t second = OriginOf(other).sector;
        return first == second ? -1.0F : JoinHeight(mesh_.sectors[first].data, mesh_.sectors[second].data);
    });
    // The two sides of a seam remember different lines. Cuts must see one, whichever side they come from.
    for (WorkTriangle& triangle : work_.triangles) triangle.line.fill(kNone);
    work_.lines.clear();
}

bool WorkCopy::HasLiveTwin(std::uint32_t edge, std::uint32_t cell) const {
    constexpr float kSameHeight = 0.001F;
    const WorkVertex& from = work_.vertices[work_.From(edge)];
    const WorkVertex& to = work_.vertices[work_.To(edge)];
    const auto isAt = [&](std::uint32_t live, const WorkVertex& vertex) {
        return mesh_.triangles.edges[live].from == vertex.plan &&
               std::fabs(mesh_.corners[live].y - vertex.y) <= kSameHeight;
    };
    bool found = false;
    mesh_.cellDetails[cell].triangleTree.ForEachOverlap({from.plan, from.plan}, [&](std::uint32_t triangle) {
        for (std::uint32_t live = 3 * triangle; live < 3 * triangle + 3; ++live) {
            found = found || (isAt(live, to) && isAt(NextEdge(live), from) &&
                              mesh_.triangles.edges[live].twin != kCutWall);
        }
    });
    return found;
}

std::vector<std::uint32_t> WorkCopy::FindMisfits(const std::vector<bool>& isAsStored) const {
    std::vector<std::uint32_t> misfits;
    for (std::uint32_t edge = 0; edge < work_.EdgeCount(); ++edge) {
        const std::uint32_t twin = work_.Twin(edge);
        if (twin == kNone || OriginOf(edge).isRing || !OriginOf(twin).isRing) continue;
        // An edge that a cut splits or leads elsewhere gets a line.
        const std::uint32_t cell = OriginOf(twin).cell;
        if (!isStitched_ && isAsStored[cell] && work_.Line(edge) == kNone) continue;
        if (!HasLiveTwin(edge, cell)) misfits.push_back(cell);
    }
    SortUnique(misfits);
    return misfits;
}

// Whole triangles keep their stored order and corners. Pieces are put in an order that depends only on
// where they are, and not on the steps that made them.
std::vector<WorkCopy::Piece> WorkCopy::OrderPieces() const {
    std::vector<Piece> pieces;
    pieces.reserve(work_.triangles.size());
    for (std::uint32_t edge = 0; edge < work_.EdgeCount(); edge += 3) {
        if (work_.IsRemovedEdge(edge) || OriginOf(edge).isRing) continue;
        const std::array edges{edge, edge + 1, edge + 2};
        const bool isCut = std::ranges::any_of(
            edges, [&](std::uint32_t e) { return work_.vertices[work_.From(e)].source == kNone; });
        const auto start = [&](std::uint32_t e) { return work_.FromPoint(e); };
        pieces.push_back({OriginOf(edge).cell, isCut ? std::ranges::min(edges, std::less{}, start) : edge});
    }
    const auto comesFirst = [&](const Piece& a, const Piece& b) {
        const std::uint32_t sourceA = work_.triangles[a.firstEdge / 3].source;
        const std::uint32_t sourceB = work_.triangles[b.firstEdge / 3].source;
        if (a.cell != b.cell || sourceA != sourceB)
            return std::pair(a.cell, sourceA) < std::pair(b.cell, sourceB);
        return std::pair(work_.FromPoint(a.firstEdge), work_.ToPoint(a.firstEdge)) <
               std::pair(work_.FromPoint(b.firstEdge), work_.ToPoint(b.firstEdge));
    };
    // Most are in order already.
    const auto added = std::ranges::find_if(
        pieces, [&](const Piece& piece) { return piece.firstEdge / 3 >= origins_.size(); });
    if (!std::is_sorted(pieces.begin(), added, comesFirst)) std::sort(pieces.begin(), added, comesFirst);
    std::sort(added, pieces.end(), comesFirst);
    std::vector<Piece> merged(pieces.size());
    std::merge(pieces.begin(), added, added, pieces.end(), merged.begin(), comesFirst);
    return merged;
}

CellGeometry::Corner WorkCopy::CornerAt(std::uint32_t edge) const {
    const WorkVertex& vertex = work_.vertices[work_.From(edge)];
    const LiveSector& sector = mesh_.sectors[OriginOf(edge).sector];
    const std::uint32_t stored = vertex.source - sector.firstStoredVertex;
    return {vertex.plan, vertex.y, stored < Access::GetStorage(sector.data).vertices.size() ? stored : kNone};
}

std::uint32_t WorkCopy::TwinInCell(std::uint32_t edge, std::span<const std::uint32_t> numbers,
                                   WallKind wall) const {
    const std::uint32_t twin = work_.Twin(edge);
    if (twin == kNone) return wall;
    if (OriginOf(twin).cell == OriginOf(edge).cell) return numbers[twin];
    return OriginOf(twin).sector == OriginOf(edge).sector ? kInnerWall : kOuterWall;
}

void WorkCopy::Deliver(WallKind wall, SurfaceOfTag surfaceOf, TakeCell take) const {
    const std::vector<Piece> pieces = OrderPieces();
    std::vector<std::uint32_t> numbers(work_.EdgeCount());  // Of each edge within its cell.
    CellGeometry geometry;
    for (const std::uint32_t cell : cells_) {
        const auto ofCell = std::ranges::equal_range(pieces, cell, {}, &Piece::cell);
        std::uint32_t number = 0;
        for (const Piece& piece : ofCell) {
            for (std::uint32_t k = 0, edge = piece.firstEdge; k < 3; ++k, edge = NextEdge(edge))
                numbers[edge] = number++;
        }
        geometry.triangles.clear();
        geometry.triangles.reserve(ofCell.size());
        for (const Piece& piece : ofCell) {
            CellGeometry::Triangle& triangle = geometry.triangles.emplace_back();
            triangle.surface = surfaceOf(work_.triangles[piece.firstEdge / 3].tag);
            triangle.stored = OriginOf(piece.firstEdge).triangle;
            for (std::uint32_t k = 0, edge = piece.firstEdge; k < 3; ++k, edge = NextEdge(edge)) {
                triangle.corners[k] = CornerAt(edge);
                triangle.twin[k] = TwinInCell(edge, numbers, wall);
            }
        }
        take(cell, geometry);
    }
}

}  // namespace wend::detail
