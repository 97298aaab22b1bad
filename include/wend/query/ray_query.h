#pragma once

#include "wend/core/export.h"
#include "wend/query/border_point.h"
#include "wend/query/detail/ray_walk.h"
#include "wend/query/query.h"
#include "wend/query/ray_result.h"

namespace wend {

/// What RayCanGoQuery and RayCastQuery share. By default a ray's start is not hooked sideways.
class RayQueryBase : public IQuery {
public:
    /// Sets whether the cost is added up. It is off by default.
    void SetComputeCostMode(ComputeCostMode mode) { costMode_ = mode; }
    /// What SetComputeCostMode() set.
    [[nodiscard]] ComputeCostMode GetComputeCostMode() const { return costMode_; }
    /// Makes it a rule that the whole body clears forbidden ground, and not only its centre. The ray is then
    /// Blocked where the body first touches such ground, or ends in StartTooTight. Off by default.
    void SetKeepBodyOffForbiddenGround(bool keeps) { keepsBodyOff_ = keeps; }
    /// What SetKeepBodyOffForbiddenGround() set.
    [[nodiscard]] bool GetKeepBodyOffForbiddenGround() const { return keepsBodyOff_; }
    /// The start that Initialize() set.
    [[nodiscard]] Vec3f GetStartPos() const { return from_; }
    using IQuery::GetStartTriangle;
    using IQuery::SetStartTriangle;

    /// How it ended.
    [[nodiscard]] RayResult GetResult() const {
        return GetStatus() == QueryStatus::Done ? result_ : RayResult::NotDone;
    }
    /// The cost of the part that was walked, if the cost mode asks for it; else 0.
    [[nodiscard]] float GetComputedCost() const { return cost_; }
    /// The point on the mesh where the ray stopped: its end, or what it hit.
    [[nodiscard]] Vec3f GetArrivalPos() const { return arrival_; }
    /// The triangle under GetArrivalPos(). Null if the ray never started.
    [[nodiscard]] TriangleId GetArrivalTriangle() const { return arrivalTriangle_; }
    /// After Blocked, the unit normal of the edge that was hit, in plan, pointing back at the ray.
    [[nodiscard]] Vec3f GetHitNormal() const { return normal_; }
    /// After Blocked, the tag that could not be entered. Null at a wall. Good until the next update.
    [[nodiscard]] const NavTag* GetHitNavTag() const { return hitTag_; }
    /// After Blocked, the arrival, the normal and the tag together, as the sweeps give them.
    [[nodiscard]] BorderPoint GetHit() const { return {arrival_, normal_, hitTag_}; }

protected:
    /// @cond INTERNAL
    RayQueryBase() { SetHookingTolerance({.sideways = 0}); }
    /// Without `checksFloor` the height of `to` is ignored, and the cost runs to the arrival.
    void Aim(Vec3f from, Vec3f to, bool checksFloor) {
        from_ = from;
        to_ = to;
        checksFloor_ = checksFloor;
        MarkReady();
    }
    [[nodiscard]] Vec3f GetTarget() const { return to_; }
    [[nodiscard]] WEND_API float MeasureReach() const;
    /// `walker` has the present policy compiled in, and is used for as long as that is the query's.
    void SetWalker(detail::RayWalker walker) {
        walker_ = walker;
        logicOfWalker_ = GetLogic().table;
    }
    /// @endcond

private:
    QueryStatus Step(std::uint64_t& /*steps*/, WorkingMemory& memory) override {
        result_ = Shoot(memory);
        return QueryStatus::Done;
    }
    WEND_API RayResult Shoot(WorkingMemory& memory);
    RayResult Conclude(const detail::Rules& rules, const detail::Location& start, const detail::Walk& walk);
    RayResult StopBodyAtForbiddenGround(const detail::Rules& rules, const detail::Location& start,
                                        const detail::Ray& ray, RayResult result, WorkingMemory& memory);

    detail::RayWalker walker_ = nullptr;
    const detail::LogicTable* logicOfWalker_ = nullptr;
    Vec3f from_;
    Vec3f to_;
    bool checksFloor_ = true;
    bool keepsBodyOff_ = false;
    ComputeCostMode costMode_ = ComputeCostMode::Off;
    RayResult result_ = RayResult::NotDone;
    float cost_ = 0;
    Vec3f arrival_;
    Vec3f normal_;
    TriangleId arrivalTriangle_;
    const NavTag* hitTag_ = nullptr;
};

}  // namespace wend
