#include "wend/query/clearance_queries.h"

#include "core/maths/standard_floats.h"
#include "query/scratch.h"
#include "walk/shape_flood.h"
#include "walk/standing.h"
#include "wend/core/detail/arithmetic.h"

namespace wend {
namespace {

/// What the three queries ask, and what each calls the two answers.
template <class Outcome>
struct ClearanceQuestion {
    Vec3f position;
    float limit;
    bool allowsSlack;
    Outcome ifBorder;
    Outcome ifNone;
};

template <class Outcome>
Outcome MeasureClearance(const detail::Rules& rules, const HookingTolerance& hooking,
                         const ClearanceQuestion<Outcome>& question, WorkingMemory& memory,
                         detail::Clearance& clearance) {
    detail::Footing footing;
    const auto failure = detail::Stand<Outcome>(rules, question.position, hooking, footing);
    if (failure != Outcome::NotDone) return failure;
    const detail::Point centre = footing.location.plan;
    const double reach =
        question.limit * detail::kUnitsPerMetre - (question.allowsSlack ? detail::SlackAt(centre) : 0);
    const detail::BorderHit hit = FindNearestBorder(
        detail::Access::GetScratch(memory).Get<detail::ShapeFlood>(), rules, footing.face, centre, reach);
    if (hit.isInvalid) return Outcome::InvalidCost;
    clearance = {footing.location.Position(), question.limit};
    if (!hit) return question.ifNone;
    clearance.distance = static_cast<float>(detail::Sqrt(hit.key) / detail::kUnitsPerMetre);
    clearance.border = DescribeBorder(rules, hit, centre);
    return question.ifBorder;
}

}  // namespace

LookupResult NearestBorderQueryBase::Find(WorkingMemory& memory) {
    clearance_ = {};
    const LookupResult refusal = CheckInput(detail::IsInRange(position_) && maxDistance_ >= 0);
    if (refusal != LookupResult::NotDone) return refusal;
    return MeasureClearance<LookupResult>(
        GetRules(), GetHookingTolerance(),
        {position_, maxDistance_, false, LookupResult::Found, LookupResult::NoneInReach}, memory, clearance_);
}

RayResult DiskCollisionQueryBase::Test(WorkingMemory& memory) {
    clearance_ = {};
    const RayResult refusal = CheckInput(detail::IsInRange(centre_) && detail::IsSoundSize(radius_));
    if (refusal != RayResult::NotDone) return refusal;
    return MeasureClearance<RayResult>(GetRules(), GetHookingTolerance(),
                                       {centre_, radius_, true, RayResult::Blocked, RayResult::Clear}, memory,
                                       clearance_);
}

LookupResult DiskExpansionQueryBase::Expand(WorkingMemory& memory) {
    clearance_ = {};
    const LookupResult refusal = CheckInput(detail::IsInRange(centre_) && maxRadius_ >= 0);
    if (refusal != LookupResult::NotDone) return refusal;
    return MeasureClearance<LookupResult>(
        GetRules(), GetHookingTolerance(),
        {centre_, maxRadius_, false, LookupResult::Found, LookupResult::Found}, memory, clearance_);
}

float DiskCollisionQueryBase::GetPenetration() const {
    const detail::StandardFloats floats;
    return floats.Settled(GetResult() == RayResult::Blocked ? radius_ - clearance_.distance : 0.0F);
}

}  // namespace wend
