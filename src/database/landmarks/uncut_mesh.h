#pragma once

#include "core/memory/containers.h"
#include "core/memory/heap_bytes.h"
#include "mesh/mesh_change.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// A copy of a live mesh with its links and without its volumes, made a slice at a time. Landmarks are
/// measured on it, so that edits in the meantime neither disturb nor outdate them.
class UncutMesh {
public:
    explicit UncutMesh(const LiveMesh& live)
        : sectorRevision_(live.sectorRevision), linkGrowth_(live.links.growth) {}

    /// False once sectors have come or gone, or links have grown.
    [[nodiscard]] bool Matches(const LiveMesh& live) const {
        return sectorRevision_ == live.sectorRevision && linkGrowth_ == live.links.growth;
    }
    /// Copies on, and returns true when the copy is whole. `live` must match.
    bool Advance(LiveMesh& live, std::uint64_t& steps);

    /// Its surfaces keep the tag ids of the live mesh, and its corners the numbers of the stored vertices.
    [[nodiscard]] const LiveMesh& Get() const { return mesh_; }
    /// The live mesh's id for the tag of an arc.
    [[nodiscard]] std::uint32_t TagIdOf(const LinkArc& arc) const {
        return linkTagIds_.find(arc.tag)->second;
    }
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(mesh_, change_, cells_, linkTagIds_);
    }

private:
    void CopyCell(LiveMesh& live, std::uint32_t cell, std::uint32_t copy, Effort& effort);
    void CopyLinks(const LiveMesh& live);

    std::uint64_t sectorRevision_;
    std::uint64_t linkGrowth_;
    LiveMesh mesh_;
    MeshChange change_{mesh_};
    Vector<std::pair<std::uint32_t, std::uint32_t>> cells_;  ///< Live cells, each with its copy.
    HashMap<const NavTag*, std::uint32_t> linkTagIds_;
    std::size_t copied_ = 0;
    bool hasBegun_ = false;
    bool isShown_ = false;
    bool isWhole_ = false;
};

}  // namespace wend::detail
