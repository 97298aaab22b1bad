#include "wend/query/triangle_from_pos_query.h"

#include "walk/ray_pieces.h"
#include "walk/standing.h"

namespace wend {

const char* ToString(TriangleFromPosResult result) {
    switch (result) {
        case TriangleFromPosResult::NotDone: return "not_done";
        case TriangleFromPosResult::Found: return "found";
        case TriangleFromPosResult::Forbidden: return "forbidden";
        case TriangleFromPosResult::Outside: return "outside";
        case TriangleFromPosResult::InvalidCost: return "invalid_cost";
        case TriangleFromPosResult::InvalidInput: return "invalid_input";
        case TriangleFromPosResult::NotBound: return "not_bound";
        case TriangleFromPosResult::MissingUserData: return "missing_user_data";
        case TriangleFromPosResult::TooTight: return "too_tight";
        case TriangleFromPosResult::HeadroomUnknown: return "headroom_unknown";
    }
    return "unknown";
}

TriangleFromPosResult TriangleFromPosQueryBase::Find() {
    triangle_ = {};
    onMesh_ = position_;
    const auto lack = CheckSetUp<TriangleFromPosResult>(detail::IsInRange(position_));
    if (lack != TriangleFromPosResult::NotDone) return lack;
    const detail::Rules rules = GetRules();
    const detail::Location location =
        detail::Hook(detail::Live(*rules.mesh), position_, GetHookingTolerance());
    if (!location) {
        return IsTooTightAt(*rules.mesh, position_, GetHookingTolerance()) ? TriangleFromPosResult::TooTight
                                                                           : TriangleFromPosResult::Outside;
    }

    const detail::Footing footing = detail::FindFooting(rules, location);
    triangle_ = rules.mesh->IdOf(footing.location.triangle);
    onMesh_ = footing.location.Position();
    if (footing.cost == detail::kInvalidCost) return TriangleFromPosResult::InvalidCost;
    return footing.cost == detail::kForbidden ? TriangleFromPosResult::Forbidden
                                              : TriangleFromPosResult::Found;
}

}  // namespace wend
