#pragma once

#include "wend/query/ray_query.h"

namespace wend {

/// Finds how far one can walk in a direction, and what is in the way.
///
/// It ends Clear or Blocked, on whatever floor the ground leads to.
template <TraverseLogic Logic = DefaultTraverseLogic>
class RayCastQuery : public QueryWithLogic<Logic, RayQueryBase> {
public:
    RayCastQuery() { this->SetWalker(&detail::WalkRayInlined<Logic>); }

    /// Sets the start, and the longest move to try, in plan.
    void Initialize(Vec3f from, Vec2f maxMove) {
        maxMove_ = maxMove;
        this->Aim(from, detail::EndOfMove(from, maxMove), false);
    }
    /// The move that Initialize() set.
    [[nodiscard]] Vec2f GetMaxMove() const { return maxMove_; }
    /// How far the ray got, in plan; 0 if it never started.
    [[nodiscard]] float GetDistance() const { return this->MeasureReach(); }

private:
    Vec2f maxMove_;
};

}  // namespace wend
