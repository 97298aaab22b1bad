#pragma once

#include "wend/core/export.h"
#include "wend/query/query_with_result.h"
#include "wend/query/ray_result.h"

namespace wend {

/// The part of MoveOnNavMeshQuery that does not depend on the policy.
class MoveOnNavMeshQueryBase : public QueryWithResult<RayResult> {
public:
    /// Sets the start, and the move to try, in plan.
    void Initialize(Vec3f from, Vec2f move) {
        from_ = from;
        move_ = move;
        MarkReady();
    }
    /// The start that Initialize() set.
    [[nodiscard]] Vec3f GetStartPos() const { return from_; }
    /// The move that Initialize() set.
    [[nodiscard]] Vec2f GetMove() const { return move_; }
    using IQuery::GetStartTriangle;
    using IQuery::SetStartTriangle;

    /// Where the move ended, on the mesh. The start, if it never began.
    [[nodiscard]] Vec3f GetArrivalPos() const { return arrival_; }
    /// The triangle under GetArrivalPos(). Null if the move never began.
    [[nodiscard]] TriangleId GetArrivalTriangle() const { return arrivalTriangle_; }
    /// After Blocked, the unit normal of the first edge that was hit, in plan, pointing back at the mover.
    [[nodiscard]] Vec3f GetHitNormal() const { return normal_; }

private:
    QueryStatus Step(std::uint64_t& /*steps*/, WorkingMemory& /*memory*/) override {
        return Conclude(Slide());
    }
    WEND_API RayResult Slide();

    Vec3f from_;
    Vec2f move_;
    Vec3f arrival_;
    TriangleId arrivalTriangle_;
    Vec3f normal_;
};

/// Moves a position over the mesh, sliding along walls and along borders that the policy forbids. It ends
/// Clear if nothing was in the way, and Blocked if it slid or stopped.
template <TraverseLogic Logic = DefaultTraverseLogic>
class MoveOnNavMeshQuery : public QueryWithLogic<Logic, MoveOnNavMeshQueryBase> {};

}  // namespace wend
