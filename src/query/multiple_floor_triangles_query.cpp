#include "wend/query/multiple_floor_triangles_query.h"

#include "core/maths/ordering.h"
#include "core/memory/small_vector.h"
#include "walk/standing.h"

namespace wend {

LookupResult MultipleFloorTrianglesQueryBase::Find() {
    using namespace detail;
    floors_.clear();
    const LookupResult refusal = CheckInput(IsInRange(position_));
    if (refusal != LookupResult::NotDone) return refusal;
    const Rules rules = GetRules();
    const LiveMesh& mesh = Live(*rules.mesh);
    const Point plan = ToLattice(position_);
    const double slack = SlackAt(plan);
    const auto heightSlack = static_cast<float>(kSlack / kUnitsPerMetre);
    const float lowest = position_.y - GetHookingTolerance().down - heightSlack;
    const float highest = position_.y + GetHookingTolerance().up + heightSlack;

    SmallVector<float, 128> heights;
    mesh.ForEachTriangle(PlanBox::Around(plan, slack), lowest, highest, [&](std::uint32_t triangle) {
        const Location nearest = NearestInTriangle(mesh, triangle, plan);
        if (Norm(nearest.plan - plan) <= slack + 1 && nearest.y >= lowest && nearest.y <= highest)
            heights.push_back(nearest.y);
    });
    Sort(heights);

    // On an edge or a vertex several triangles are one floor. Hooking picks the same as other queries do.
    constexpr float kOneFloor = 0.05F;
    for (const float y : heights) {
        if (!floors_.empty() && y - floors_.back().position.y <= 2 * kOneFloor) continue;
        const Location location = Hook(mesh, ToMetres(plan, y), {kOneFloor, kOneFloor, 0});
        if (!location) continue;
        const Footing footing = FindFooting(rules, location);
        if (footing.cost == kInvalidCost) {
            floors_.clear();
            return LookupResult::InvalidCost;
        }
        floors_.push_back(
            {footing.location.Position(), mesh.IdOf(footing.location.triangle), IsUsable(footing.cost)});
    }
    return floors_.empty() ? LookupResult::NoneInReach : LookupResult::Found;
}

}  // namespace wend
