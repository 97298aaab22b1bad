#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "database/ground/overlay.h"
#include "mesh/live_mesh.h"

namespace wend::detail {

/// Keeps one Surface for each stored tag under each set of tag volumes that occurs.
class VolumeSurfaces {
public:
    /// The surface of ground with this stored tag under these volumes.
    std::uint32_t SurfaceOf(LiveMesh& mesh, std::uint32_t storedTag, std::vector<const Overlay*> volumes);
    /// Takes note of the surfaces of a cell that is about to be rebuilt or removed.
    void NoteSurfacesOf(const LiveMesh& mesh, std::uint32_t cell);
    /// Removes those of the noted surfaces that no triangle has any more.
    void RemoveUnused(LiveMesh& mesh);
    /// Brings the surfaces under a volume in line with the tags that `overlays`, by serial, now have.
    /// `cells` are those under the volume.
    void Retag(LiveMesh& mesh, const Overlay& volume, std::span<const std::uint32_t> cells,
               const std::map<std::uint64_t, Overlay>& overlays);

private:
    struct Key {
        std::uint32_t storedTag = 0;
        std::vector<std::uint64_t> serials;  // Ascending.

        friend auto operator<=>(const Key&, const Key&) = default;
    };

    static void CollectSurfaces(const LiveMesh& mesh, std::uint32_t cell,
                                std::vector<std::uint32_t>& surfaces);

    std::map<Key, std::uint32_t> surfaces_;
    std::map<std::uint32_t, Key> keys_;
    std::vector<std::uint32_t> noted_;
};

}  // namespace wend::detail
