#include <cmath>

#include "objects.h"
#include "wend/data_policies/run_time_policy.h"

using namespace wend;
using namespace wend::c;

namespace {

/// A RunTimePolicy whose callbacks are the game's.
struct GameRules {
    GameRules() = default;
    GameRules(const GameRules&) = delete;
    GameRules& operator=(const GameRules&) = delete;
    ~GameRules() {
        if (release == nullptr) return;
        Fenced([this] {
            release(desc.context);
            return WEND_OK;
        });
    }

    WendPolicyDesc desc{};
    profiles::RunTimePolicy policy;
    WendRelease release = nullptr;  ///< Set last, so that a failure leaves the context to the game.
};

WendResult FillTable(const WendPolicyDesc& desc, profiles::CostTable& table) {
    std::span<const WendTagCost> costs;
    WEND_TRY(TakeArray(desc.costs, desc.costCount, "costs", costs));
    // In C no tag is forbidden unless the game says so.
    WEND_TRY(Report(table.SetCost(profiles::CostTable::kSafeArea, 1)));
    for (const WendTagCost& cost : costs) {
        if (cost.name == nullptr) return Fail(WEND_ERROR_INVALID_ARGUMENT, {"a name in 'costs' is null"});
        WEND_TRY(Report(table.SetCost(cost.name, cost.multiplier)));
    }
    table.SetCanJump(desc.canJump != 0);
    table.SetCanClimb(desc.canClimb != 0);
    return Report(table.SetSlopeCosts({desc.uphill, desc.downhill}));
}

template <class Price, class Subject>
float AskPrice(Price price, void* context, const Subject& subject) {
    return CallBack(NAN, [&] { return price(context, &subject); });
}

/// `desc` must last as long as the policy.
void ConnectCallbacks(const WendPolicyDesc& desc, profiles::RunTimePolicy& policy) {
    if (desc.priceTag != nullptr)
        policy.priceTag = [&desc](const NavTag& tag) {
            return AskPrice(desc.priceTag, desc.context, ToC(&tag));
        };
    if (desc.priceLink != nullptr) {
        policy.priceLink = [&desc](NavGraphEdge link) {
            return AskPrice(
                desc.priceLink, desc.context,
                WendLinkCrossing{ToC(link.GetStart()), ToC(link.GetEnd()), ToC(link.GetTraversal()),
                                 link.GetId().index, ToC(&link.GetNavTag())});
        };
    }
    if (desc.priceTriangle != nullptr) {
        policy.priceTriangle = [&desc](NavTriangle triangle) {
            return AskPrice(desc.priceTriangle, desc.context, ToC(triangle));
        };
    }
    if (desc.priceSlope != nullptr) {
        policy.priceSlope = [&desc](float rise) {
            return CallBack(NAN, [&] { return desc.priceSlope(desc.context, rise); });
        };
    }
    if (desc.canEnter != nullptr) {
        policy.canEnter = [&desc](const NavTag& from, const NavTag& to, Vec3f at) {
            const WendTag left = ToC(&from);
            const WendTag entered = ToC(&to);
            const WendVec3 place = ToC(at);
            return CallBack(false, [&] { return desc.canEnter(desc.context, &left, &entered, &place) != 0; });
        };
    }
}

bool AllowsEverything(const WendPolicyDesc& desc, const profiles::RunTimePolicy& policy) {
    return desc.costCount == 0 && desc.canJump != 0 && desc.canClimb != 0 && !policy.PricesSlopes() &&
           !policy.priceTag && !policy.priceLink && !policy.priceTriangle && !policy.canEnter;
}

std::shared_ptr<const Profile> MakeProfile(const std::shared_ptr<GameRules>& rules) {
    const profiles::RunTimePolicy& policy = rules->policy;
    if (AllowsEverything(rules->desc, policy))
        return detail::MakeShared<Profile>(detail::kLogicTable<DefaultTraverseLogic>, nullptr, rules);
    const detail::LogicTable* logic =
        profiles::WithPolicyFor(policy, [](auto chosen) { return &detail::kLogicTable<decltype(chosen)>; });
    return detail::MakeShared<Profile>(*logic, &policy, rules);
}

}  // namespace

WendResult wend_policy_create(const WendPolicyDesc* desc, WendPolicy* policy) {
    return Create(policy, [&](std::uint64_t& bits) -> WendResult {
        const std::shared_ptr<GameRules> rules = detail::MakeShared<GameRules>();
        WEND_TRY(TakeOrDefault(desc, "desc", rules->desc));
        WEND_TRY(FillTable(rules->desc, rules->policy.table));
        ConnectCallbacks(rules->desc, rules->policy);
        auto object = std::make_unique<PolicyObject>();
        object->profile = MakeProfile(rules);
        WEND_TRY(Register(std::move(object), Kind::Policy, bits));
        rules->release = rules->desc.release;
        return WEND_OK;
    });
}

WendResult wend_policy_destroy(WendPolicy policy) {
    return Retire(policy.bits, Kind::Policy);
}
