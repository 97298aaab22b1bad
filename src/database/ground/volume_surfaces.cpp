#include "database/ground/volume_surfaces.h"

#include <algorithm>
#include <utility>

#include "core/sort_unique.h"

namespace wend::detail {
namespace {

std::uint32_t WinningTag(LiveMesh& mesh, std::span<const Overlay* const> volumes) {
    const auto rank = [](const Overlay* volume) { return std::pair(volume->priority, volume->serial); };
    return mesh.InternTag(std::ranges::max(volumes, {}, rank)->tag);
}

}  // namespace

std::uint32_t VolumeSurfaces::SurfaceOf(LiveMesh& mesh, std::uint32_t storedTag,
                                        std::vector<const Overlay*> volumes) {
    std::ranges::sort(volumes, {}, &Overlay::serial);
    Key key{storedTag};
    for (const Overlay* volume : volumes) key.serials.push_back(volume->serial);
    const auto [entry, isNew] = surfaces_.try_emplace(key);
    if (isNew) {
        Surface surface{.tag = &mesh.GetTag(WinningTag(mesh, volumes)), .storedTag = storedTag};
        for (const Overlay* volume : volumes) surface.volumes.push_back(volume->volume);
        entry->second = mesh.AddSurface(std::move(surface));
        keys_[entry->second] = std::move(key);
    }
    return entry->second;
}

void VolumeSurfaces::CollectSurfaces(const LiveMesh& mesh, std::uint32_t cell,
                                     std::vector<std::uint32_t>& surfaces) {
    const Cell& ranges = mesh.cells[cell];
    for (std::uint32_t offset = 0; offset < ranges.polygonCount; ++offset) {
        const std::uint32_t surface = mesh.polygons.faces[ranges.firstPolygon + offset].surface;
        if (!mesh.surfaces[surface].volumes.empty()) surfaces.push_back(surface);
    }
}

void VolumeSurfaces::NoteSurfacesOf(const LiveMesh& mesh, std::uint32_t cell) {
    CollectSurfaces(mesh, cell, noted_);
}

void VolumeSurfaces::RemoveUnused(LiveMesh& mesh) {
    SortUnique(noted_);
    for (const std::uint32_t surface : noted_) {
        if (mesh.surfaces[surface].triangleCount != 0) continue;
        surfaces_.erase(keys_[surface]);
        keys_.erase(surface);
        mesh.RemoveSurface(surface);
    }
    noted_.clear();
}

void VolumeSurfaces::Retag(LiveMesh& mesh, const Overlay& volume, std::span<const std::uint32_t> cells,
                           const std::map<std::uint64_t, Overlay>& overlays) {
    std::vector<std::uint32_t> candidates;
    for (const std::uint32_t cell : cells) CollectSurfaces(mesh, cell, candidates);
    SortUnique(candidates);
    for (const std::uint32_t surface : candidates) {
        const std::vector<std::uint64_t>& serials = keys_[surface].serials;
        if (!std::ranges::binary_search(serials, volume.serial)) continue;
        std::vector<const Overlay*> volumes;
        for (const std::uint64_t serial : serials) {
            if (const auto found = overlays.find(serial); found != overlays.end())
                volumes.push_back(&found->second);
        }
        const std::uint32_t tag = WinningTag(mesh, volumes);
        if (mesh.surfaces[surface].tag != &mesh.GetTag(tag)) mesh.SetSurfaceTag(surface, tag, cells);
    }
}

}  // namespace wend::detail
