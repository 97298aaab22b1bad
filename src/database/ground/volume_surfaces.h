#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "core/memory/containers.h"
#include "core/memory/heap_bytes.h"
#include "database/ground/overlay.h"
#include "mesh/live_mesh.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Keeps one Surface for each stored tag under each set of tag volumes that occurs.
class VolumeSurfaces {
public:
    /// The surface of ground with this stored tag under these volumes.
    std::uint32_t SurfaceOf(LiveMesh& mesh, std::uint32_t storedTag, Vector<const Overlay*> volumes);
    /// Removes those of these surfaces, and of all made since the last call, that no triangle has.
    void RemoveUnused(LiveMesh& mesh, std::span<const std::uint32_t> suspects);
    /// Brings the surfaces under a volume in line with the tags that `overlays`, by serial, now have. True if
    /// that changed any.
    bool Retag(LiveMesh& mesh, std::uint64_t volume, const OrderedMap<std::uint64_t, Overlay>& overlays);
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(surfaces_, keys_, surfacesOfVolumes_, made_);
    }

private:
    struct Key {
        std::uint32_t storedTag = 0;
        Vector<std::uint64_t> serials;  // Ascending.

        [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(serials); }
        friend auto operator<=>(const Key&, const Key&) = default;
    };

    OrderedMap<Key, std::uint32_t> surfaces_;
    OrderedMap<std::uint32_t, Key> keys_;
    OrderedSet<std::pair<std::uint64_t, std::uint32_t>> surfacesOfVolumes_;
    Vector<std::uint32_t> made_;
};

}  // namespace wend::detail
