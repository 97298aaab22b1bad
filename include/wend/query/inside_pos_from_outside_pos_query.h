#pragma once

#include "wend/core/export.h"
#include "wend/query/lookup_result.h"
#include "wend/query/query_with_result.h"

namespace wend {

/// The part of InsidePosFromOutsidePosQuery that does not depend on the policy.
class InsidePosFromOutsidePosQueryBase : public QueryWithResult<LookupResult> {
public:
    InsidePosFromOutsidePosQueryBase() { SetHookingTolerance({.sideways = 5}); }

    /// Sets the position, which may be anywhere.
    void Initialize(Vec3f position) {
        position_ = position;
        MarkReady();
    }
    /// What Initialize() set.
    [[nodiscard]] Vec3f GetInputPos() const { return position_; }
    /// Asks for a point at least this far from every wall and forbidden border. The default is 0.
    void SetMargin(float metres) { margin_ = metres; }
    /// What SetMargin() set.
    [[nodiscard]] float GetMargin() const { return margin_; }

    /// After Found, the point on the mesh; else the input.
    [[nodiscard]] Vec3f GetInsidePos() const { return inside_; }
    /// After Found, the triangle under it; else null.
    [[nodiscard]] TriangleId GetInsideTriangle() const { return triangle_; }

private:
    QueryStatus Step(std::uint64_t& /*steps*/, WorkingMemory& memory) override {
        return Conclude(Find(memory));
    }
    WEND_API LookupResult Find(WorkingMemory& memory);

    Vec3f position_;
    float margin_ = 0;
    Vec3f inside_;
    TriangleId triangle_;
};

/// Finds the allowed point nearest to a position. The hooking tolerance is its reach, and is 5 m sideways
/// by default. Height counts as distance, so it does not change storey to save a step.
template <TraverseLogic Logic = DefaultTraverseLogic>
class InsidePosFromOutsidePosQuery : public QueryWithLogic<Logic, InsidePosFromOutsidePosQueryBase> {};

}  // namespace wend
