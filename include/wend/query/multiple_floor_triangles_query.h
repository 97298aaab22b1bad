#pragma once

#include <span>

#include "wend/core/detail/arithmetic.h"
#include "wend/core/detail/memory.h"
#include "wend/core/export.h"
#include "wend/query/lookup_result.h"
#include "wend/query/query_with_result.h"

namespace wend {

/// Where a vertical line meets the mesh.
struct FloorPoint {
    Vec3f position{};        ///< On the mesh.
    TriangleId triangle{};   ///< The triangle there.
    bool isAllowed = false;  ///< Whether the policy lets one stand on it.
};

/// The part of MultipleFloorTrianglesQuery that does not depend on the policy.
class MultipleFloorTrianglesQueryBase : public QueryWithResult<LookupResult> {
public:
    MultipleFloorTrianglesQueryBase() { SetHookingTolerance({detail::kInfinity, detail::kInfinity, 0}); }

    /// Sets the position.
    void Initialize(Vec3f position) {
        position_ = position;
        MarkReady();
    }
    /// What Initialize() set.
    [[nodiscard]] Vec3f GetInputPos() const { return position_; }

    /// The floors, lowest first, with one triangle for each.
    [[nodiscard]] std::span<const FloorPoint> GetFloors() const { return floors_; }

private:
    QueryStatus Step(std::uint64_t& /*steps*/, WorkingMemory& /*memory*/) override {
        return Conclude(Find());
    }
    WEND_API LookupResult Find();

    Vec3f position_;
    detail::Vector<FloorPoint> floors_;
};

/// Finds every floor above and below a position. The hooking tolerance says how far up and down to look,
/// by default without limit; it never looks sideways.
template <TraverseLogic Logic = DefaultTraverseLogic>
class MultipleFloorTrianglesQuery : public QueryWithLogic<Logic, MultipleFloorTrianglesQueryBase> {};

}  // namespace wend
