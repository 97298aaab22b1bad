#pragma once

#include "scene/bot_rules.h"
#include "wend/profiles/amphibious.h"
#include "wend/profiles/pedestrian.h"
#include "wend/profiles/stealth.h"
#include "wend/profiles/vehicle.h"

// The compile-time policies through which BotRules run.
namespace wend::detail {

/// Calls `visit(std::type_identity<Logic>(), userData)` for the profile alone.
template <class Visit>
auto WithProfilePolicy(const BotRules& rules, const Visit& visit) {
    void* const none = nullptr;
    switch (rules.profile) {
        case ProfileKind::Pedestrian: return visit(std::type_identity<profiles::Pedestrian>(), none);
        case ProfileKind::Vehicle: return visit(std::type_identity<profiles::Vehicle>(), none);
        case ProfileKind::Amphibious: return visit(std::type_identity<profiles::Amphibious>(), none);
        case ProfileKind::Stealth: return visit(std::type_identity<profiles::Stealth>(), rules.threats);
        case ProfileKind::KeyHolder: return visit(std::type_identity<profiles::KeyHolder>(), &rules.keys);
        case ProfileKind::Table: return visit(std::type_identity<profiles::TableDriven>(), &rules.table);
        default: return visit(std::type_identity<DefaultTraverseLogic>(), none);
    }
}

struct ForbidsByRules : SimpleTraverseLogic<> {
    using UserData = const BotRules;
    static bool CanTraverseNavTag(UserData* rules, const NavTag& tag) {
        return rules->MultiplierOf(tag) < HUGE_VALF;
    }
};

struct PricesByRules : TraverseLogicWithCostPerNavTag<> {
    using UserData = const BotRules;
    static bool CanTraverseNavTag(UserData* rules, const NavTag& tag, float* costMultiplier) {
        *costMultiplier = rules->MultiplierOf(tag);
        return true;
    }
};

/// Any profile that judges by tag, with some of its verdicts replaced.
struct AmendedProfile : TraverseLogicWithCostPerNavTag<> {
    using UserData = const BotRules;
    static bool CanTraverseNavTag(UserData* rules, const NavTag& tag, float* costMultiplier) {
        const float own = WithProfilePolicy(*rules, [&]<class Logic>(std::type_identity<Logic>, auto* data) {
            return LogicCalls<Logic>::TagCost(EraseUserData(data), tag);
        });
        *costMultiplier = rules->MultiplierOf(tag, own);
        return true;
    }
    static bool CanTraverseNavGraphEdge(UserData* rules, NavGraphEdge link, float* costMultiplier) {
        *costMultiplier = WithProfilePolicy(*rules, [&]<class Logic>(std::type_identity<Logic>, auto* data) {
            const float own = LogicCalls<Logic>::LinkCost(EraseUserData(data), link);
            // A price does not teach a vehicle to take links.
            return PricesLinks<Logic> && own == kForbidden ? own : rules->MultiplierOf(link.GetNavTag(), own);
        });
        return true;
    }
};

/// Stealth, with each threat's cost multiplied by that of the tag.
struct AmendedStealth : TraverseLogicWithCostPerTriangle<> {
    using UserData = const BotRules;
    static bool CanTraverseNavTriangle(UserData* rules, NavTriangle triangle, float* costMultiplier) {
        const bool isAllowed =
            profiles::Stealth::CanTraverseNavTriangle(rules->threats, triangle, costMultiplier);
        *costMultiplier *= rules->MultiplierOf(triangle.GetNavTag());
        return isAllowed;
    }
    static bool CanTraverseNavGraphEdge(UserData* rules, NavGraphEdge link, float* costMultiplier) {
        *costMultiplier = rules->MultiplierOf(link.GetNavTag());
        return true;
    }
    static float GetHeuristicFromDistanceToDest(UserData* rules, float distance) {
        float least = 1;
        for (const auto& [tag, multiplier] : rules->multipliers) least = std::min(least, multiplier);
        return least * profiles::Stealth::GetHeuristicFromDistanceToDest(rules->threats, distance);
    }
};

template <class Logic>
struct WithSlopes : Logic {
    static float GetSlopeCostMultiplier(const BotRules* rules, float risePerMetre) {
        return rules->slopes.MultiplierOf(risePerMetre);
    }
};

template <class Logic>
struct WithClosedBorders : Logic {
    using CanEnterNavTagMode = LogicDoUseCanEnterNavTag;
    static bool CanEnterNavTag(const BotRules* rules, const NavTag& from, const NavTag& to, const Vec3f& at) {
        return !rules->closedBorders.contains({from.GetNameHash(), to.GetNameHash()}) &&
               (rules->profile != ProfileKind::Amphibious ||
                profiles::Amphibious::CanEnterNavTag(nullptr, from, to, at));
    }
};

/// Calls `visit(std::type_identity<Logic>(), userData)` for the plainest policy that can express the rules.
/// The user data points into them.
template <class Visit>
auto WithPolicy(const BotRules& rules, const Visit& visit) {
    if (rules.multipliers.empty() && rules.closedBorders.empty() && rules.slopes.IsNone())
        return WithProfilePolicy(rules, visit);
    const auto amended = [&]<class Logic>(std::type_identity<Logic> logic) {
        const bool hasBorders = !rules.closedBorders.empty() || rules.profile == ProfileKind::Amphibious;
        return hasBorders ? visit(std::type_identity<WithClosedBorders<Logic>>(), &rules)
                          : visit(logic, &rules);
    };
    if (!rules.slopes.IsNone()) {
        // Only the two most general policies get slopes, since each one more takes seconds to compile.
        return rules.profile == ProfileKind::Stealth
                   ? amended(std::type_identity<WithSlopes<AmendedStealth>>())
                   : amended(std::type_identity<WithSlopes<AmendedProfile>>());
    }
    if (rules.profile == ProfileKind::Stealth) return amended(std::type_identity<AmendedStealth>());
    if (rules.profile != ProfileKind::None) return amended(std::type_identity<AmendedProfile>());
    return rules.hasPrices ? amended(std::type_identity<PricesByRules>())
                           : amended(std::type_identity<ForbidsByRules>());
}

}  // namespace wend::detail
