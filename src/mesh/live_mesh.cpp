#include "mesh/live_mesh.h"

#include <utility>

#include "core/maths/standard_floats.h"
#include "core/memory/heap_bytes.h"
#include "wend/core/detail/memory.h"
#include "wend/database/nav_triangle.h"

namespace wend::detail {
namespace {

template <class... Arrays>
std::size_t BytesOf(const Arrays&... arrays) {
    return (0 + ... + (arrays.capacity() * sizeof(typename Arrays::value_type)));
}

}  // namespace

PatchId Mesh::PatchOf(std::uint32_t triangle) const {
    if (base == nullptr) return Live(*this).patches.PatchOf(triangle);
    const std::uint32_t under = Live(*this).patches.PatchOf(triangle) ? BaseTriangleOf(triangle) : kNone;
    return under != kNone ? base->PatchOf(under) : PatchId{};
}

std::uint32_t LiveMesh::HoldStoredTag(const NavTag& tag) {
    const std::uint32_t id = TagTable::IdOf(tags.Hold(tag));
    storedTags_.resize(tags.Size());
    ++storedTags_[id].sectorCount;
    return id;
}

void LiveMesh::ReleaseStoredTag(std::uint32_t id) {
    StoredTag& stored = storedTags_[id];
    if (--stored.sectorCount == 0 && stored.surface != kNone)
        RemoveSurface(std::exchange(stored.surface, kNone));
    tags.Release(tags[id]);
}

std::uint32_t LiveMesh::PlainSurface(std::uint32_t tagId) {
    std::uint32_t& surface = storedTags_[tagId].surface;
    if (surface == kNone) surface = AddSurface(tags[tagId], tagId, {});
    return surface;
}

std::uint32_t LiveMesh::AddSurface(const NavTag& tag, std::uint32_t storedTag, Vector<VolumeId> volumes) {
    if (freeSurfaces_.empty()) {
        freeSurfaces_.push_back(static_cast<std::uint32_t>(surfaces.size()));
        surfaces.emplace_back();
    }
    const std::uint32_t index = freeSurfaces_.back();
    freeSurfaces_.pop_back();
    surfaces[index] = {&tags.Hold(tag), storedTag, 0, std::move(volumes)};
    return index;
}

void LiveMesh::RemoveSurface(std::uint32_t surface) {
    WEND_ASSERT(surfaces[surface].triangleCount == 0, "a surface is removed from under its triangles");
    tags.Release(*surfaces[surface].tag);
    surfaces[surface] = {};
    freeSurfaces_.push_back(surface);
}

bool LiveMesh::SetSurfaceTag(std::uint32_t surface, const NavTag& tag) {
    const NavTag* old = std::exchange(surfaces[surface].tag, &tags.Hold(tag));
    tags.Release(*old);
    return old != surfaces[surface].tag;
}

void LiveMesh::ReadStoredGeometry(std::uint32_t cell, CellGeometry& geometry) {
    const LiveSector& sector = SectorOf(cell);
    ReadStoredCell(Access::GetStorage(sector.data), cell - sector.firstCell, geometry);
    for (CellGeometry::Triangle& triangle : geometry.triangles)
        triangle.surface = PlainSurface(sector.tagIds[triangle.surface]);
}

void LiveMesh::Touch(std::uint32_t cell) {
    if (cells[cell].revision > revision) return;
    cells[cell].revision = revision + 1;
    touched_.push_back(cell);
}

void LiveMesh::SetLinkNodes(std::uint32_t cell, Vector<std::uint32_t> nodes) {
    cellDetails[cell].linkNodes = std::move(nodes);
    cellDetails[cell].needsAnalysis = true;
    Touch(cell);
}

void LiveMesh::Commit() {
    if (touched_.empty()) return;
    shapeRevision = ++revision;
    for (const std::uint32_t cell : touched_) {
        const Cell& ranges = cells[cell];
        AnalyseCell(*this, ranges, cellDetails[cell]);
        triangleGrowth_.Copy(triangles.faces, ranges.firstTriangle, ranges.triangleCount);
        polygonGrowth_.Copy(polygons.faces, ranges.firstPolygon, ranges.polygonCount);
        cells[cellDetails[cell].home].revision = revision;
    }
    touched_.clear();
}

std::size_t CellContents::GetMemoryUsage() const {
    return triangleTree.GetMemoryUsage() + BytesOf(linkNodes, islandOfPolygon, bridges, innerWalls);
}

std::size_t LiveMesh::GetMemoryUsage() const {
    std::size_t bytes = BytesOf(triangles.faces, triangles.edges, polygons.faces, polygons.edges, corners,
                                vertices, surfaces, cells, polygonOfTriangle, firstTriangleOfPolygon,
                                triangleEdgeOfPolygonEdge, sectors, freeVertices_, links.nodes);
    bytes += BytesOf(arrivals_, touched_, storedTags_, freeSurfaces_) + sectorIndex_.GetMemoryUsage() +
             tileTrees_.GetMemoryUsage() + patches.GetMemoryUsage() + tags.GetMemoryUsage() +
             triangleGrowth_.GetMemoryUsage() + polygonGrowth_.GetMemoryUsage();
    for (const Surface& surface : surfaces) bytes += BytesOf(surface.volumes);
    bytes += (cellDetails.size() + kDetailsPerBlock - 1) / kDetailsPerBlock * kDetailsPerBlock *
             sizeof(CellDetail);
    for (const CellDetail& detail : cellDetails) bytes += detail.GetMemoryUsage();
    for (std::uint32_t slot = 0; slot < sectors.size(); ++slot) {
        const LiveSector& sector = SectorAt(slot);
        if (sector.cellCount == 0) continue;
        bytes += sector.data.GetMemoryUsage() + sector.cellTree->GetMemoryUsage() +
                 BytesOf(sector.tagIds, sector.patchParts);
        if (sector.patches) bytes += BytesOf(sector.patches->ofTriangle, sector.patches->places);
    }
    for (const LinkNode& node : links.nodes) bytes += BytesOf(node.arcs);
    return bytes + (links.wide.empty() ? 0 : HeapBytes(links.wide));
}

}  // namespace wend::detail

wend::Vec3f wend::NavTriangle::GetCentre() const {
    const detail::StandardFloats floats;
    const std::array<Vec3f, 3> corners = GetCorners();
    return floats.Settled(corners[0] + ((corners[1] - corners[0]) + (corners[2] - corners[0])) * (1.0F / 3));
}
