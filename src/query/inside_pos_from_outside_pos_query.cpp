#include "wend/query/inside_pos_from_outside_pos_query.h"

#include "query/scratch.h"
#include "walk/margin_search.h"
#include "walk/standing.h"

namespace wend {

LookupResult InsidePosFromOutsidePosQueryBase::Find(WorkingMemory& memory) {
    using namespace detail;
    inside_ = position_;
    triangle_ = {};
    const LookupResult refusal = CheckInput(IsInRange(position_) && IsSoundSize(margin_));
    if (refusal != LookupResult::NotDone) return refusal;
    const Rules rules = GetRules();
    bool sawInvalidCost = false;
    Location inside = Hook(Live(*rules.mesh), position_, GetHookingTolerance(), [&](std::uint32_t triangle) {
        const float cost = rules.FaceCost(rules.FaceOf(triangle));
        sawInvalidCost = sawInvalidCost || cost == kInvalidCost;
        return IsUsable(cost);
    });
    if (sawInvalidCost) return LookupResult::InvalidCost;
    if (inside && margin_ * kUnitsPerMetre > kSlack) {
        Scratch& scratch = detail::Access::GetScratch(memory);
        inside = scratch.Get<MarginSearch>().Find(rules, scratch.Get<ShapeFlood>(), position_,
                                                  GetHookingTolerance(), inside, margin_);
    }
    if (!inside) return LookupResult::NoneInReach;
    inside_ = inside.Position();
    triangle_ = rules.mesh->IdOf(inside.triangle);
    return LookupResult::Found;
}

}  // namespace wend
