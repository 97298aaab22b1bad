#pragma once

#include <cstdint>

#include "wend/core/detail/memory.h"
#include "wend/core/export.h"
#include "wend/database/detail/mesh.h"

namespace wend::detail {

/// What is closed for one query or one bot. An id that names nothing in the mesh closes nothing.
struct ClosedSet {
    Vector<VolumeId> volumes;
    Vector<PatchId> patches;
    Vector<LinkId> links;

    /// What Rules hold: null for an empty set, which then costs one test.
    [[nodiscard]] const ClosedSet* OrNull() const {
        return volumes.empty() && patches.empty() && links.empty() ? nullptr : this;
    }
    [[nodiscard]] WEND_API bool HoldsFace(const Mesh& mesh, const FaceLayer& layer, std::uint32_t face) const;
    [[nodiscard]] WEND_API bool HoldsLink(const Mesh& mesh, LinkId link) const;
    /// Unlike the ids' own comparison, this tells apart those of different databases.
    [[nodiscard]] bool IsSameAs(const ClosedSet& other) const;
};

}  // namespace wend::detail
