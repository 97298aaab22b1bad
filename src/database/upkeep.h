#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "database/components.h"
#include "database/live_mesh.h"
#include "wend/database/database.h"

namespace wend::detail {

/// What speeds searches up and may lag behind the mesh: connected components and landmarks.
class Upkeep {
public:
    explicit Upkeep(const DatabaseSettings& /*settings*/) {}
    void Advance(const LiveMesh& mesh, std::uint64_t /*steps*/) {
        if (!components.IsFresh(mesh)) components.Rebuild(mesh);
    }
    [[nodiscard]] bool IsPending(const LiveMesh& mesh) const { return !components.IsFresh(mesh); }
    [[nodiscard]] std::size_t GetMemoryUsage() const { return 0; }

    Components components;
};

}  // namespace wend::detail
