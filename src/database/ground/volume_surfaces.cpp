#include "database/ground/volume_surfaces.h"
#include "core/maths/ordering.h"
#include "core/memory/containers.h"
#include "wend/core/detail/memory.h"

#include <algorithm>
#include <utility>

namespace wend::detail {
namespace {

const NavTag& WinningTag(std::span<const Overlay* const> volumes) {
    const auto rank = [](const Overlay* volume) { return std::pair(volume->priority, volume->serial); };
    return std::ranges::max(volumes, {}, rank)->tag;
}

}  // namespace

std::uint32_t VolumeSurfaces::SurfaceOf(LiveMesh& mesh, std::uint32_t storedTag,
                                        Vector<const Overlay*> volumes) {
    Sort(volumes, {}, &Overlay::serial);
    Key key{storedTag};
    for (const Overlay* volume : volumes) key.serials.push_back(volume->serial);
    const auto [entry, isNew] = surfaces_.try_emplace(key);
    if (isNew) {
        Vector<VolumeId> ids;
        ids.reserve(volumes.size());
        for (const Overlay* volume : volumes) ids.push_back(volume->volume);
        entry->second = mesh.AddSurface(WinningTag(volumes), storedTag, std::move(ids));
        for (const std::uint64_t serial : key.serials) surfacesOfVolumes_.emplace(serial, entry->second);
        made_.push_back(entry->second);
        keys_[entry->second] = std::move(key);
    }
    return entry->second;
}

void VolumeSurfaces::RemoveUnused(LiveMesh& mesh, std::span<const std::uint32_t> suspects) {
    made_.insert(made_.end(), suspects.begin(), suspects.end());
    for (const std::uint32_t surface : std::exchange(made_, {})) {
        if (mesh.surfaces[surface].triangleCount != 0 || mesh.surfaces[surface].volumes.empty()) continue;
        const Key key = std::move(keys_.extract(surface).mapped());
        for (const std::uint64_t serial : key.serials) surfacesOfVolumes_.erase({serial, surface});
        surfaces_.erase(key);
        mesh.RemoveSurface(surface);
    }
}

bool VolumeSurfaces::Retag(LiveMesh& mesh, std::uint64_t volume,
                           const OrderedMap<std::uint64_t, Overlay>& overlays) {
    bool hasChanged = false;
    for (auto entry = surfacesOfVolumes_.lower_bound({volume, 0});
         entry != surfacesOfVolumes_.end() && entry->first == volume; ++entry) {
        Vector<const Overlay*> volumes;
        for (const std::uint64_t serial : keys_[entry->second].serials) {
            if (const auto found = overlays.find(serial); found != overlays.end())
                volumes.push_back(&found->second);
        }
        hasChanged = mesh.SetSurfaceTag(entry->second, WinningTag(volumes)) || hasChanged;
    }
    return hasChanged;
}

}  // namespace wend::detail
