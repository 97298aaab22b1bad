#include "mesh/live_mesh.h"

#include <algorithm>
#include <tuple>

#include "core/sort_unique.h"
#include "wend/navdata/detail/nav_data_storage.h"

namespace wend::detail {
namespace {

/// How far rounding may move the points that edits put on a cell's rim, in lattice units.
constexpr std::int32_t kRimMargin = 8;

/// Leaves a little room, so that the first edits after a load do not copy the whole mesh.
template <class T>
void MakeRoom(std::vector<T>& array, std::size_t size) {
    if (size > array.capacity()) array.reserve(std::max(size + size / 128, array.capacity() * 5 / 4));
}

template <class T>
void GrowTo(std::vector<T>& array, std::size_t size) {
    MakeRoom(array, size);
    if (size > array.size()) array.resize(size);
}

template <class... Arrays>
void Trim(Arrays&... arrays) {
    const auto trim = []<class T>(std::vector<T>& array) {
        std::vector<T> tight;
        MakeRoom(tight, array.size());
        tight.assign(array.begin(), array.end());
        array.swap(tight);
    };
    (trim(arrays), ...);
}

template <class... Arrays>
std::size_t BytesOf(const Arrays&... arrays) {
    return (0 + ... + (arrays.capacity() * sizeof(typename Arrays::value_type)));
}

ConvexMerge MergeCell(const CellGeometry& geometry, float heightAllowance) {
    std::vector<MergeTriangle> triangles;
    triangles.reserve(geometry.triangles.size());
    for (const auto& [corners, twin, surface, stored] : geometry.triangles) {
        triangles.push_back({{corners[0].plan, corners[1].plan, corners[2].plan},
                             twin,
                             surface,
                             {corners[0].y, corners[1].y, corners[2].y}});
    }
    return MergeIntoConvexPolygons(triangles, heightAllowance / 4);
}

}  // namespace

PatchId Mesh::PatchOf(std::uint32_t triangle) const {
    return Live(*this).patches.PatchOf(triangle);
}

std::uint32_t LiveMesh::InternTag(const NavTag& tag) {
    const auto [entry, isNew] = tagIds_.try_emplace(tag, static_cast<std::uint32_t>(tags_.size()));
    if (isNew) {
        tags_.push_back(tag);
        plainSurfaces_.push_back(kNone);
    }
    return entry->second;
}

std::uint32_t LiveMesh::PlainSurface(std::uint32_t tagId) {
    if (plainSurfaces_[tagId] == kNone) plainSurfaces_[tagId] = AddSurface({&tags_[tagId], tagId});
    return plainSurfaces_[tagId];
}

std::uint32_t LiveMesh::AddSurface(Surface surface) {
    if (freeSurfaces_.empty()) {
        freeSurfaces_.push_back(static_cast<std::uint32_t>(surfaces.size()));
        surfaces.emplace_back();
    }
    const std::uint32_t index = freeSurfaces_.back();
    freeSurfaces_.pop_back();
    surfaces[index] = std::move(surface);
    return index;
}

void LiveMesh::RemoveSurface(std::uint32_t surface) {
    WEND_ASSERT(surfaces[surface].triangleCount == 0, "a surface is removed from under its triangles");
    surfaces[surface] = {};
    freeSurfaces_.push_back(surface);
}

void LiveMesh::SetSurfaceTag(std::uint32_t surface, std::uint32_t tagId,
                             std::span<const std::uint32_t> holders) {
    surfaces[surface].tag = &tags_[tagId];
    for (const std::uint32_t cell : holders) Touch(cell);
}

void LiveMesh::Reserve(std::size_t moreTriangles, std::size_t moreVertices) {
    const std::size_t count = triangleRanges_.End() + moreTriangles;
    MakeRoom(triangles.faces, count);
    MakeRoom(triangles.edges, 3 * count);
    MakeRoom(corners, 3 * count);
    MakeRoom(polygonOfTriangle, count);
    MakeRoom(vertices, vertices.size() - freeVertices_.size() + moreVertices);
}

std::uint32_t LiveMesh::AddSector(const NavData& data) {
    const NavDataStorage& stored = Access::GetStorage(data);
    const auto unused = std::ranges::find(sectors, 0U, &LiveSector::cellCount);
    const auto slot = static_cast<std::uint32_t>(unused - sectors.begin());
    GrowTo(sectors, slot + 1);
    LiveSector& sector = sectors[slot];
    sector.data = data;
    sector.cellCount = static_cast<std::uint32_t>(stored.cells.size());
    sector.firstCell = cellRanges_.Allocate(sector.cellCount);
    sector.firstStoredVertex =
        storedVertexRanges_.Allocate(static_cast<std::uint32_t>(stored.vertices.size()));
    for (const NavTag& tag : stored.tags) sector.tagIds.push_back(InternTag(tag));
    sector.patchParts = patches.AddSector(stored);

    Reserve(stored.triangles.size(), stored.vertices.size());
    GrowTo(cells, cellRanges_.End());
    GrowTo(cellDetails, cellRanges_.End());
    for (std::uint32_t index = 0; index < sector.cellCount; ++index) {
        CellDetail& detail = cellDetails[sector.firstCell + index];
        detail.sector = slot;
        detail.bounds = stored.cells[index].bounds;
        const PlanBox plan = PlanBox::Of(detail.bounds);
        detail.reach = {plan.min - Point{kRimMargin, kRimMargin}, plan.max + Point{kRimMargin, kRimMargin}};
        Touch(sector.firstCell + index);
    }
    isCellTreeStale_ = true;
    sectorRevision = revision + 1;
    ++sectorAdditions;
    return slot;
}

void LiveMesh::RemoveSector(std::uint32_t slot) {
    LiveSector& sector = sectors[slot];
    for (std::uint32_t cell = sector.firstCell; cell < sector.firstCell + sector.cellCount; ++cell) {
        ClearCell(cell);
        cellDetails[cell] = {};
    }
    patches.RemoveSector(sector.patchParts);
    cellRanges_.Free(sector.firstCell, sector.cellCount);
    storedVertexRanges_.Free(sector.firstStoredVertex,
                             static_cast<std::uint32_t>(Access::GetStorage(sector.data).vertices.size()));
    sector = {};
    isCellTreeStale_ = true;
    sectorRevision = revision + 1;
}

CellGeometry LiveMesh::StoredGeometry(std::uint32_t cell) {
    const LiveSector& sector = sectors[cellDetails[cell].sector];
    const NavDataStorage& stored = Access::GetStorage(sector.data);
    const StoredCell& run = stored.cells[cell - sector.firstCell];
    CellGeometry geometry;
    geometry.triangles.resize(run.triangleCount);
    for (std::uint32_t index = 0; index < run.triangleCount; ++index) {
        const StoredTriangle& source = stored.triangles[run.firstTriangle + index];
        CellGeometry::Triangle& triangle = geometry.triangles[index];
        triangle.surface = PlainSurface(sector.tagIds[source.tag]);
        triangle.stored = run.firstTriangle + index;
        for (std::uint32_t k = 0; k < 3; ++k) {
            const StoredVertex& vertex = stored.vertices[source.vertex[k]];
            triangle.corners[k] = {vertex.plan, vertex.y, source.vertex[k]};
            const std::uint32_t local = source.twin[k] - 3 * run.firstTriangle;
            const std::uint32_t inner = local < 3 * run.triangleCount ? local : kInnerWall;
            triangle.twin[k] = source.twin[k] == kNone ? kOuterWall : inner;
        }
    }
    return geometry;
}

void LiveMesh::Touch(std::uint32_t cell) {
    if (cells[cell].revision > revision) return;
    cells[cell].revision = revision + 1;
    touched_.push_back(cell);
}

void LiveMesh::ClearCell(std::uint32_t cell) {
    Cell& ranges = cells[cell];
    CellDetail& detail = cellDetails[cell];
    const std::uint32_t endTriangle = ranges.firstTriangle + ranges.triangleCount;
    for (std::uint32_t edge = 3 * ranges.firstTriangle; edge < 3 * endTriangle; ++edge)
        ReleaseVertex(edge, cell);
    for (std::uint32_t edge = 3 * ranges.firstTriangle; edge < 3 * endTriangle; ++edge) {
        const Edge side = triangles.edges[edge];
        if (side.IsWall() || side.neighbour - ranges.firstTriangle < ranges.triangleCount) continue;
        const bool isSeam = cellDetails[triangles.faces[side.neighbour].cell].sector != detail.sector;
        SetTwin(side.twin, isSeam ? kOuterWall : kInnerWall);
    }
    for (std::uint32_t triangle = ranges.firstTriangle; triangle < endTriangle; ++triangle) {
        --surfaces[triangles.faces[triangle].surface].triangleCount;
        slopedCount_ -= (triangles.faces[triangle].flags & Face::kSloped) != 0 ? 1 : 0;
        triangles.faces[triangle] = {};
    }
    std::fill_n(polygons.faces.begin() + ranges.firstPolygon, ranges.polygonCount, Face{});

    triangleRanges_.Free(ranges.firstTriangle, ranges.triangleCount);
    polygonRanges_.Free(ranges.firstPolygon, ranges.polygonCount);
    polygonEdgeRanges_.Free(detail.firstPolygonEdge, detail.polygonEdgeCount);
    triangleCount_ -= ranges.triangleCount;
    ranges = {.revision = ranges.revision, .costRevision = ranges.costRevision};
    detail.polygonEdgeCount = 0;
    detail.linkNodes.clear();
    detail.innerWalls.clear();
    detail.needsAnalysis = true;
    Touch(cell);
    rebuilt_.push_back(cell);
}

void LiveMesh::SetCell(std::uint32_t cell, const CellGeometry& geometry) {
    WEND_ASSERT(cellDetails[cell].sector != kNone, "the cell belongs to no sector");
    ClearCell(cell);
    const ConvexMerge merge = MergeCell(geometry, HeightAllowance(cell));
    Cell& ranges = cells[cell];
    if (++lastGeneration_ == 0) ++lastGeneration_;
    ranges.generation = lastGeneration_;
    ranges.triangleCount = static_cast<std::uint32_t>(geometry.triangles.size());
    ranges.firstTriangle = triangleRanges_.Allocate(ranges.triangleCount);
    triangleCount_ += ranges.triangleCount;

    std::vector<std::uint32_t> placeOf(ranges.triangleCount);
    for (std::uint32_t index = 0; index < ranges.triangleCount; ++index) {
        placeOf[merge.triangles[index]] = ranges.firstTriangle + index;
    }
    PlaceTriangles(cell, geometry, merge, placeOf);
    PlacePolygons(cell, merge, placeOf);
}

void LiveMesh::PlaceTriangles(std::uint32_t cell, const CellGeometry& geometry, const ConvexMerge& merge,
                              std::span<const std::uint32_t> placeOf) {
    const std::size_t end = triangleRanges_.End();
    GrowTo(triangles.faces, end);
    GrowTo(triangles.edges, 3 * end);
    GrowTo(corners, 3 * end);
    GrowTo(polygonOfTriangle, end);

    const std::uint32_t firstStored = SectorOf(cell).firstStoredVertex;
    const std::vector<std::uint32_t>& patchParts = SectorOf(cell).patchParts;
    CellDetail& detail = cellDetails[cell];
    detail.lowest = detail.bounds.min.y;
    detail.highest = detail.bounds.max.y;
    std::vector<BoxTree::Item> items;
    items.reserve(placeOf.size());
    for (const std::uint32_t index : merge.triangles) {
        const CellGeometry::Triangle& source = geometry.triangles[index];
        const std::uint32_t triangle = placeOf[index];
        triangles.faces[triangle] = {3 * triangle, 3, Face::kNoExit, 0, source.surface, cell};
        if (source.corners[0].y != source.corners[1].y || source.corners[0].y != source.corners[2].y) {
            triangles.faces[triangle].flags = Face::kSloped;
            ++slopedCount_;
        }
        ++surfaces[source.surface].triangleCount;
        patches.Place(triangle, patchParts.empty() ? kNone : patchParts[source.stored]);
        PlanBox box;
        for (std::uint32_t k = 0; k < 3; ++k) {
            const CellGeometry::Corner& corner = source.corners[k];
            Edge edge{corner.plan, kNone, kNone, source.twin[k]};
            if (edge.twin < kInnerWall) {
                edge.neighbour = placeOf[edge.twin / 3];
                edge.twin = 3 * edge.neighbour + edge.twin % 3;
            }
            if (edge.twin == kInnerWall) detail.innerWalls.push_back(3 * triangle + k);
            triangles.edges[3 * triangle + k] = edge;
            corners[3 * triangle + k] = {corner.y,
                                         corner.stored == kNone ? kNone : firstStored + corner.stored};
            box.Include(corner.plan);
            detail.lowest = std::min(detail.lowest, corner.y);
            detail.highest = std::max(detail.highest, corner.y);
        }
        items.push_back({box, triangle});
    }
    detail.triangleTree.Build(items);
}

void LiveMesh::PlacePolygons(std::uint32_t cell, const ConvexMerge& merge,
                             std::span<const std::uint32_t> placeOf) {
    Cell& ranges = cells[cell];
    CellDetail& detail = cellDetails[cell];
    ranges.polygonCount = static_cast<std::uint32_t>(merge.edgeCounts.size());
    ranges.firstPolygon = polygonRanges_.Allocate(ranges.polygonCount);
    detail.polygonEdgeCount = static_cast<std::uint32_t>(merge.edges.size());
    detail.firstPolygonEdge = polygonEdgeRanges_.Allocate(detail.polygonEdgeCount);
    GrowTo(polygons.faces, polygonRanges_.End());
    GrowTo(firstTriangleOfPolygon, polygonRanges_.End());
    GrowTo(polygons.edges, polygonEdgeRanges_.End());
    GrowTo(triangleEdgeOfPolygonEdge, polygonEdgeRanges_.End());

    std::uint32_t polygon = ranges.firstPolygon;
    std::uint32_t triangle = ranges.firstTriangle;
    std::uint32_t edge = detail.firstPolygonEdge;
    for (const std::uint8_t count : merge.edgeCounts) {
        polygons.faces[polygon] = {edge, count, Face::kNoExit, 0, triangles.faces[triangle].surface, cell};
        for (const Face& part : std::span(triangles.faces).subspan(triangle, count - 2U))
            polygons.faces[polygon].flags |= part.flags;
        firstTriangleOfPolygon[polygon] = triangle;
        std::fill_n(polygonOfTriangle.begin() + triangle, count - 2, polygon++);
        triangle += count - 2U;
        edge += count;
    }
    edge = detail.firstPolygonEdge;
    for (const std::uint32_t local : merge.edges)
        triangleEdgeOfPolygonEdge[edge++] = 3 * placeOf[local / 3] + local % 3;
    for (edge = detail.firstPolygonEdge; edge < detail.firstPolygonEdge + detail.polygonEdgeCount; ++edge) {
        Edge& side = polygons.edges[edge] = triangles.edges[triangleEdgeOfPolygonEdge[edge]];
        if (side.IsWall()) continue;
        side.neighbour = polygonOfTriangle[side.neighbour];
        side.twin = PolygonEdgeOf(side.twin);
    }
}

void LiveMesh::SetLinkNodes(std::uint32_t cell, std::vector<std::uint32_t> nodes) {
    cellDetails[cell].linkNodes = std::move(nodes);
    cellDetails[cell].needsAnalysis = true;
    Touch(cell);
}

void LiveMesh::IndexCells() {
    if (!std::exchange(isCellTreeStale_, false)) return;
    std::vector<BoxTree::Item> items;
    Box3f bounds;
    for (std::uint32_t cell = 0; cell < cellDetails.size(); ++cell) {
        if (cellDetails[cell].sector == kNone) continue;
        items.push_back({cellDetails[cell].reach, cell});
        bounds.Include(cellDetails[cell].bounds);
    }
    hasOneStorey_ = bounds.min.y >= bounds.max.y;
    // Sorted by place, so that the tree is the same whatever the order of loading.
    std::ranges::sort(items, {}, [this](const BoxTree::Item& item) {
        const Box3f& own = cellDetails[item.value].bounds;
        return std::tuple(item.box.min.x, item.box.min.z, item.box.max.x, item.box.max.z, own.min.y,
                          own.max.y, item.value);
    });
    cellTree_.Build(items);
}

std::vector<std::uint32_t> LiveMesh::Commit() {
    if (touched_.empty()) return {};
    IndexCells();
    SortUnique(rebuilt_);
    JoinRims();
    patches.Commit();

    AssignVertices();
    for (const std::uint32_t cell : touched_) {
        std::erase_if(cellDetails[cell].innerWalls,
                      [this](std::uint32_t edge) { return !triangles.edges[edge].IsWall(); });
        if (cellDetails[cell].innerWalls.empty()) cellDetails[cell].innerWalls.shrink_to_fit();
        AnalyseCell(*this, cell);
    }
    // How many polygons a sector makes is not known beforehand, so after a large load, give back the rest.
    if (2 * rebuilt_.size() > cells.size() && sectorRevision > revision) {
        Trim(polygons.faces, polygons.edges, firstTriangleOfPolygon, triangleEdgeOfPolygonEdge);
    }
    touched_.clear();
    shapeRevision = ++revision;
    return std::exchange(rebuilt_, {});
}

std::size_t LiveMesh::GetMemoryUsage() const {
    std::size_t bytes = BytesOf(triangles.faces, triangles.edges, polygons.faces, polygons.edges, corners,
                                vertices, surfaces, cells, polygonOfTriangle, firstTriangleOfPolygon,
                                triangleEdgeOfPolygonEdge, sectors, cellDetails, freeVertices_, links.nodes);
    bytes += cellTree_.GetMemoryUsage() + patches.GetMemoryUsage() + 2 * tags_.size() * sizeof(NavTag);
    for (const CellDetail& detail : cellDetails) {
        bytes += detail.triangleTree.GetMemoryUsage() +
                 BytesOf(detail.linkNodes, detail.islandOfPolygon, detail.bridges, detail.innerWalls);
    }
    for (const LiveSector& sector : sectors)
        bytes += sector.data.GetMemoryUsage() + BytesOf(sector.tagIds, sector.patchParts);
    for (const LinkNode& node : links.nodes) bytes += BytesOf(node.arcs);
    return bytes;
}

}  // namespace wend::detail
