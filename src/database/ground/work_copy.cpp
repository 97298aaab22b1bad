#include "database/ground/work_copy.h"

#include <algorithm>
#include <utility>

#include "core/maths/ordering.h"
#include "core/sort_unique.h"
#include "database/ground/sector_overlap.h"
#include "navdata/meshing/connect.h"
#include "navdata/meshing/mesh_editor.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

WorkCopy::WorkCopy(const LiveMesh& mesh, const SectorIndex& sectors, std::span<const std::uint32_t> cells)
    : mesh_(mesh), cells_(cells.begin(), cells.end()) {
    Vector<std::uint32_t> homes;
    homes.reserve(cells.size());
    for (const std::uint32_t cell : cells) homes.push_back(mesh.cellDetails[cell].home);
    SortUnique(homes);
    const Vector<SectorSelection> selections = SelectWithRing(mesh, sectors, homes);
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
    ticks_ = 200 * count;
    if (selections.size() > 1) StitchSectors();
}

WorkCopy::WorkCopy(WorkCopy ofHome, std::uint32_t tile) : WorkCopy(std::move(ofHome)) {
    cells_ = {tile};
    ticks_ = 0;
}

PlanBox WorkCopy::Reach() const {
    PlanBox reach;
    for (const std::uint32_t cell : cells_) {
        reach.Include(mesh_.cellDetails[cell].reach.min);
        reach.Include(mesh_.cellDetails[cell].reach.max);
    }
    return reach;
}

void WorkCopy::CopyTriangles(const SectorSelection& selection) {
    const LiveSector& sector = mesh_.SectorAt(selection.sector);
    const NavDataStorage& stored = Access::GetStorage(sector.data);
    const Vector<std::uint32_t>& chosen = selection.triangles;
    const std::uint32_t first = work_.TriangleCount();
    Origin origin;
    StoredCell run;
    for (std::uint32_t index = 0; index < chosen.size(); ++index) {
        const std::uint32_t triangle = chosen[index];
        if (!run.Holds(triangle)) {
            const auto cell =
                std::ranges::upper_bound(stored.cells, triangle, {}, &StoredCell::firstTriangle) - 1;
            run = *cell;
            const std::uint32_t home =
                sector.firstCell + static_cast<std::uint32_t>(cell - stored.cells.begin());
            origin = {.cell = home, .home = home, .sector = selection.sector};
            origin.isRing = !std::ranges::binary_search(cells_, home);
            homesWithRing_.push_back(home);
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
    const LiveSector& sector = mesh_.SectorAt(selection.sector);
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
    ticks_ += 500 * std::uint64_t{work_.TriangleCount()};
    Vector<std::pair<std::uint32_t, PlanBox>> boxOfSector;
    for (std::uint32_t edge = 0; edge < work_.EdgeCount(); ++edge) {
        if (boxOfSector.empty() || boxOfSector.back().first != OriginOf(edge).sector)
            boxOfSector.emplace_back(OriginOf(edge).sector, PlanBox());
        boxOfSector.back().second.Include(work_.FromPoint(edge));
    }
    for (auto& [sector, box] : boxOfSector) box = box.Grown(TileMargin(box));
    const auto isNearOtherSector = [&](std::uint32_t wall) {
        return std::ranges::any_of(boxOfSector, [&](const auto& other) {
            return other.first != OriginOf(wall).sector &&
                   other.second.Meets(work_.FromPoint(wall), work_.ToPoint(wall));
        });
    };
    const auto stepLimit = [&](std::uint32_t wall, std::uint32_t other) {
        const std::uint32_t first = OriginOf(wall).sector;
        const std::uint32_t second = OriginOf(other).sector;
        return first == second ? -1.0F : JoinHeight(mesh_.SectorAt(first).data, mesh_.SectorAt(second).data);
    };
    StitchWalls(work_, stepLimit, isNearOtherSector);
    // The two sides of a seam remember different lines. Cuts must see one, whichever side they come from.
    for (WorkTriangle& triangle : work_.triangles) triangle.line.fill(kNone);
    work_.lines.clear();
}

bool WorkCopy::FitsStored(std::uint32_t edge) const {
    const Origin& beyond = OriginOf(work_.Twin(edge));
    const NavDataStorage& stored = Access::GetStorage(mesh_.SectorAt(beyond.sector).data);
    const auto isAt = [&](std::uint32_t storedEdge, std::uint32_t vertex) {
        return stored.From(storedEdge).plan == work_.vertices[vertex].plan &&
               stored.From(storedEdge).y == work_.vertices[vertex].y;
    };
    for (std::uint32_t twin = 3 * beyond.triangle; twin < 3 * beyond.triangle + 3; ++twin) {
        if (isAt(twin, work_.To(edge)) && isAt(NextEdge(twin), work_.From(edge))) return true;
    }
    return false;
}

Vector<RimSide> WorkCopy::FindRim(std::uint32_t cell) const {
    Vector<RimSide> rim;
    for (std::uint32_t triangle = 0; triangle < work_.TriangleCount(); ++triangle) {
        if (OriginOf(3 * triangle).cell != cell) continue;
        for (std::uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
            const std::uint32_t twin = work_.Twin(edge);
            if (twin == kNone || !OriginOf(twin).isRing) continue;
            rim.push_back({work_.vertices[work_.From(edge)], work_.vertices[work_.To(edge)],
                           OriginOf(twin).cell, FitsStored(edge)});
        }
    }
    Sort(rim, std::less{}, [](const RimSide& side) { return side.from.plan; });
    return rim;
}

std::uint64_t WorkCopy::CountTicks() const {
    return ticks_ + 3000 + 150 * std::uint64_t{work_.TriangleCount()};
}

// Whole triangles keep their stored order and corners. Pieces are put in an order that depends only on
// where they are, and not on the steps that made them.
Vector<WorkCopy::Piece> WorkCopy::OrderPieces() const {
    Vector<Piece> pieces;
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
        const std::uint32_t sourceA = OriginOf(a.firstEdge).triangle;
        const std::uint32_t sourceB = OriginOf(b.firstEdge).triangle;
        if (a.cell != b.cell || sourceA != sourceB)
            return std::pair(a.cell, sourceA) < std::pair(b.cell, sourceB);
        return std::pair(work_.FromPoint(a.firstEdge), work_.ToPoint(a.firstEdge)) <
               std::pair(work_.FromPoint(b.firstEdge), work_.ToPoint(b.firstEdge));
    };
    // Most are in order already.
    const auto added = std::ranges::find_if(
        pieces, [&](const Piece& piece) { return piece.firstEdge / 3 >= origins_.size(); });
    if (!std::is_sorted(pieces.begin(), added, comesFirst)) Sort(pieces.begin(), added, comesFirst);
    Sort(added, pieces.end(), comesFirst);
    Vector<Piece> merged(pieces.size());
    std::merge(pieces.begin(), added, added, pieces.end(), merged.begin(), comesFirst);
    return merged;
}

CellGeometry::Corner WorkCopy::CornerAt(std::uint32_t edge) const {
    const WorkVertex& vertex = work_.vertices[work_.From(edge)];
    const LiveSector& sector = mesh_.SectorAt(OriginOf(edge).sector);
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
    const Vector<Piece> pieces = OrderPieces();
    Vector<std::uint32_t> numbers(work_.EdgeCount());  // Of each edge within its cell.
    for (const std::uint32_t cell : cells_) {
        const auto ofCell = std::ranges::equal_range(pieces, cell, {}, &Piece::cell);
        std::uint32_t number = 0;
        for (const Piece& piece : ofCell) {
            for (std::uint32_t k = 0, edge = piece.firstEdge; k < 3; ++k, edge = NextEdge(edge))
                numbers[edge] = number++;
        }
        CellGeometry geometry;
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
        take(cell, std::move(geometry));
    }
}

}  // namespace wend::detail
