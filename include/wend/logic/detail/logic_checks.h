#pragma once

#include <concepts>
#include <cstdint>
#include <type_traits>

#include "wend/database/nav_graph_edge.h"
#include "wend/database/nav_triangle.h"
#include "wend/logic/detail/near_misses.h"
#include "wend/logic/modes.h"

namespace wend {
struct DefaultTraverseLogic;
}

// Works out what a policy offers, and what is wrong with it.
namespace wend::detail {

enum class LogicKind : std::uint8_t { Simple, PerTag, PerTriangle };

struct LogicDefaults {
    /// A lower bound on the cost of going this far. While it is not hidden, the library works one out.
    static float GetHeuristicFromDistanceToDest(const void* /*userData*/, float distance) { return distance; }
    static bool CanEnterNavTag(const void* /*userData*/, const NavTag& /*from*/, const NavTag& /*to*/,
                               const Vec3f& /*at*/) {
        return true;
    }
    /// What a metre costs on top of its multiplier, if it rises by so much for each metre in plan.
    static float GetSlopeCostMultiplier(const void* /*userData*/, float /*risePerMetre*/) { return 1; }
};

template <class Mode, LogicKind Kind>
struct LogicBase : LogicDefaults {
    using CanEnterNavTagMode = Mode;
    static constexpr LogicKind kBaseKind = Kind;
};

template <class Logic>
struct UserDataType {
    using Type = void;
};
template <class Logic>
    requires requires { typename Logic::UserData; }
struct UserDataType<Logic> {
    using Type = typename Logic::UserData;
};
template <class Logic>
using DataPointer = typename UserDataType<Logic>::Type*;
template <class Logic>
concept NeedsUserData =
    !std::is_void_v<typename UserDataType<Logic>::Type> && !requires { requires Logic::kUserDataIsOptional; };

template <class Logic>
struct ModeType {
    using Type = LogicDoNotUseCanEnterNavTag;
};
template <class Logic>
    requires requires { typename Logic::CanEnterNavTagMode; }
struct ModeType<Logic> {
    using Type = typename Logic::CanEnterNavTagMode;
};
template <class Logic>
concept ChecksTransitions = std::same_as<typename ModeType<Logic>::Type, LogicDoUseCanEnterNavTag>;

// A name that a policy has, even as an overload set or a template, is ambiguous beside one of these.
struct MethodNames {
    int CanTraverse, GetCostMultiplier, CanTraverseNavTag, CanTraverseNavTriangle,  // NOLINT(*-naming)
        CanTraverseNavGraphEdge, CanEnterNavTag, GetHeuristicFromDistanceToDest,    // NOLINT(*-naming)
        GetSlopeCostMultiplier;                                                     // NOLINT(*-naming)
};
template <class Logic>
struct NameProbe : Logic, MethodNames {};  // NOLINT(misc-multiple-inheritance)
template <auto>
struct Constant {};

#define WEND_HAS(method)                                                     \
    (requires { &Logic::method; } || (!std::is_final_v<Logic> && !requires { \
         requires !std::is_final_v<Logic>;                                   \
         &NameProbe<Logic>::method;                                          \
     }))
#define WEND_HIDES(method) \
    (WEND_HAS(method) &&   \
     !requires { requires std::same_as<Constant<&Logic::method>, Constant<&Logic::WendBase::method>>; })
#define WEND_IS_MEMBER(method) \
    (requires { requires std::is_member_function_pointer_v<decltype(&Logic::method)>; })

template <class Logic>
concept HasOlderNames = WEND_HAS(CanTraverse) || WEND_HAS(GetCostMultiplier);
template <class Logic>
concept HasTagMethod = WEND_HAS(CanTraverseNavTag);
template <class Logic>
concept HasTriangleMethod = WEND_HAS(CanTraverseNavTriangle);
template <class Logic>
concept HasLinkMethod = WEND_HAS(CanTraverseNavGraphEdge);
template <class Logic>
concept HasOwnTagMethod = WEND_HIDES(CanTraverseNavTag);
template <class Logic>
concept HasOwnTriangleMethod = WEND_HIDES(CanTraverseNavTriangle);
template <class Logic>
concept HasOwnLinkMethod = WEND_HIDES(CanTraverseNavGraphEdge);
template <class Logic>
concept HasOwnTransitionMethod = WEND_HIDES(CanEnterNavTag) ||
                                 // A template in a final class shows only by being callable.
                                 (
                                     !requires { &Logic::CanEnterNavTag; } &&
                                     requires(DataPointer<Logic> data, const NavTag& tag, const Vec3f& at) {
                                         Logic::CanEnterNavTag(data, tag, tag, at);
                                     });
template <class Logic>
concept HasOwnHeuristic = WEND_HIDES(GetHeuristicFromDistanceToDest);
template <class Logic>
concept HasOwnSlopeMethod = WEND_HIDES(GetSlopeCostMultiplier) ||
    (!requires { &Logic::GetSlopeCostMultiplier; } &&
     requires(DataPointer<Logic> data, float rise) { Logic::GetSlopeCostMultiplier(data, rise); });
template <class Logic>
concept HasNonStaticMethod =
    WEND_IS_MEMBER(CanTraverseNavTag) || WEND_IS_MEMBER(CanTraverseNavTriangle) ||
    WEND_IS_MEMBER(CanTraverseNavGraphEdge) || WEND_IS_MEMBER(CanEnterNavTag) ||
    WEND_IS_MEMBER(GetHeuristicFromDistanceToDest) || WEND_IS_MEMBER(GetSlopeCostMultiplier);

template <class Logic>
concept JudgesTags = requires(DataPointer<Logic> data, const NavTag& tag) {
    { Logic::CanTraverseNavTag(data, tag) } -> std::same_as<bool>;
};
template <class Logic>
concept PricesTags = requires(DataPointer<Logic> data, const NavTag& tag, float* cost) {
    { Logic::CanTraverseNavTag(data, tag, cost) } -> std::same_as<bool>;
};
template <class Logic>
concept PricesTriangles = requires(DataPointer<Logic> data, NavTriangle triangle, float* cost) {
    { Logic::CanTraverseNavTriangle(data, triangle, cost) } -> std::same_as<bool>;
};
template <class Logic>
concept PricesLinks = requires(DataPointer<Logic> data, NavGraphEdge edge, float* cost) {
    { Logic::CanTraverseNavGraphEdge(data, edge, cost) } -> std::same_as<bool>;
};
template <class Logic>
concept JudgesTransitions = requires(DataPointer<Logic> data, const NavTag& tag, const Vec3f& at) {
    { Logic::CanEnterNavTag(data, tag, tag, at) } -> std::same_as<bool>;
};
template <class Logic>
concept BoundsCosts = requires(DataPointer<Logic> data, float distance) {
    { Logic::GetHeuristicFromDistanceToDest(data, distance) } -> std::floating_point;
};
template <class Logic>
concept PricesSlopes = requires(DataPointer<Logic> data, float rise) {
    { Logic::GetSlopeCostMultiplier(data, rise) } -> std::floating_point;
};

template <class Logic>
consteval LogicKind KindOf() {
    if constexpr (requires { Logic::kBaseKind; }) {
        return Logic::kBaseKind;
    } else if constexpr (HasTriangleMethod<Logic>) {
        return LogicKind::PerTriangle;
    } else {
        return PricesTags<Logic> ? LogicKind::PerTag : LogicKind::Simple;
    }
}

/// A policy that hides no method of its base allows everything, which is most likely a slip of the pen. It
/// cannot be one in a base itself, or where DefaultTraverseLogic was asked for.
template <class Logic>
concept AllowsAllUnasked =
    !HasOwnTagMethod<Logic> && !HasOwnTriangleMethod<Logic> && !HasOwnLinkMethod<Logic> &&
    !HasOwnTransitionMethod<Logic> && !HasOwnHeuristic<Logic> && !HasOwnSlopeMethod<Logic> &&
    !std::derived_from<Logic, DefaultTraverseLogic> &&
    !requires { requires std::same_as<Logic, typename Logic::WendBase>; };

enum class LogicFault : std::uint8_t {
    None,
#define WEND_ENUMERATE(wrong, right) Misspelt##wrong,
    WEND_NEAR_MISSES(WEND_ENUMERATE)
#undef WEND_ENUMERATE
        NoOwnMethod,
    ModeWithoutTransition,
    NoMethod,
    OlderNames,
    NonStatic,
    SimpleSignature,
    PerTagSignature,
    TriangleSignature,
    LinkSignature,
    TagsAndTriangles,
    UnknownMode,
    TransitionWithoutMode,
    TransitionSignature,
    HeuristicSignature,
    SlopeSignature,
};

/// A near miss is a fault where the method that it stands for is absent, and it could take that method's
/// place or the policy is faulty anyway. Otherwise it may be a helper.
template <class Logic>
consteval LogicFault FindNearMiss(bool isFaultyAnyway) {
    LogicFault fault = LogicFault::None;
    const auto suspect = [&](LogicFault miss, bool hasRightName, bool hasName, bool isLikeIt) {
        if (!hasRightName && hasName && (isLikeIt || isFaultyAnyway)) fault = miss;
    };
#define WEND_SUSPECT(wrong, right)                                                   \
    suspect(                                                                         \
        LogicFault::Misspelt##wrong, WEND_HIDES(right), requires { &Logic::wrong; }, \
        WEND_IS_MEMBER(wrong) ||                                                     \
            requires {                                                               \
                requires Like##right<decltype(&Logic::wrong), DataPointer<Logic>,    \
                                     KindOf<Logic>() == LogicKind::PerTriangle>;     \
            });
    WEND_NEAR_MISSES(WEND_SUSPECT)
#undef WEND_SUSPECT
    return fault;
}

#undef WEND_HAS
#undef WEND_HIDES
#undef WEND_IS_MEMBER

template <class Logic>
consteval LogicFault FindFaultInTransitions() {
    using enum LogicFault;
    if (ChecksTransitions<Logic>) {
        if (!HasOwnTransitionMethod<Logic>) return ModeWithoutTransition;
        if (!JudgesTransitions<Logic>) return TransitionSignature;
    } else if (!std::same_as<typename ModeType<Logic>::Type, LogicDoNotUseCanEnterNavTag>) {
        return UnknownMode;
    } else if (HasOwnTransitionMethod<Logic>) {
        return TransitionWithoutMode;
    }
    return None;
}

template <class Logic>
consteval LogicFault FindFaultInMethods() {
    using enum LogicFault;
    constexpr LogicKind kKind = KindOf<Logic>();
    if (HasOlderNames<Logic>) return OlderNames;
    if (!HasTagMethod<Logic> && !HasTriangleMethod<Logic>) return NoMethod;
    if (HasNonStaticMethod<Logic>) return NonStatic;
    if (HasTagMethod<Logic> && HasTriangleMethod<Logic>) return TagsAndTriangles;
    if (kKind == LogicKind::Simple && !JudgesTags<Logic>) return SimpleSignature;
    if (kKind == LogicKind::PerTag && !PricesTags<Logic>) return PerTagSignature;
    if (kKind == LogicKind::PerTriangle && !PricesTriangles<Logic>) return TriangleSignature;
    if (HasLinkMethod<Logic> && !PricesLinks<Logic>) return LinkSignature;
    if (FindFaultInTransitions<Logic>() != None) return FindFaultInTransitions<Logic>();
    if (HasOwnHeuristic<Logic> && !BoundsCosts<Logic>) return HeuristicSignature;
    if (HasOwnSlopeMethod<Logic> && !PricesSlopes<Logic>) return SlopeSignature;
    return AllowsAllUnasked<Logic> ? NoOwnMethod : None;
}

template <class Logic>
consteval LogicFault FindFault() {
    if constexpr (std::is_class_v<Logic>) {
        const LogicFault fault = FindFaultInMethods<Logic>();
        const LogicFault nearMiss = FindNearMiss<Logic>(fault != LogicFault::None);
        return nearMiss != LogicFault::None ? nearMiss : fault;
    } else {
        return LogicFault::NoMethod;
    }
}

template <LogicFault Fault>
struct Explain {
#define WEND_EXPLAIN(wrong, right)                      \
    static_assert(Fault != LogicFault::Misspelt##wrong, \
                  "wend: " #wrong " is never called; did you mean " #right "?");
    WEND_NEAR_MISSES(WEND_EXPLAIN)
#undef WEND_EXPLAIN
    // clang-format off
    static_assert(Fault != LogicFault::NoOwnMethod, "wend: this TraverseLogic defines none of the methods of its base, so it would allow everything; check the spelling of CanTraverseNavTag or CanTraverseNavTriangle, or derive it from DefaultTraverseLogic");
    static_assert(Fault != LogicFault::ModeWithoutTransition, "wend: the mode LogicDoUseCanEnterNavTag needs a method CanEnterNavTag; check its spelling");
    static_assert(Fault != LogicFault::NoMethod, "wend: a TraverseLogic needs CanTraverseNavTag or CanTraverseNavTriangle; derive it from SimpleTraverseLogic<> or another base");
    static_assert(Fault != LogicFault::OlderNames, "wend: CanTraverse and GetCostMultiplier are older names and are never called; write CanTraverseNavTag");
    static_assert(Fault != LogicFault::NonStatic, "wend: the methods of a TraverseLogic must be static; keep state in the user data");
    static_assert(Fault != LogicFault::SimpleSignature, "wend: expected static bool CanTraverseNavTag(UserData*, const NavTag&); for costs derive from TraverseLogicWithCostPerNavTag<>");
    static_assert(Fault != LogicFault::PerTagSignature, "wend: expected static bool CanTraverseNavTag(UserData*, const NavTag&, float* costMultiplier)");
    static_assert(Fault != LogicFault::TriangleSignature, "wend: expected static bool CanTraverseNavTriangle(UserData*, NavTriangle, float* costMultiplier)");
    static_assert(Fault != LogicFault::LinkSignature, "wend: expected static bool CanTraverseNavGraphEdge(UserData*, NavGraphEdge, float* costMultiplier)");
    static_assert(Fault != LogicFault::TagsAndTriangles, "wend: a TraverseLogic has CanTraverseNavTag or CanTraverseNavTriangle, not both; check its base");
    static_assert(Fault != LogicFault::UnknownMode, "wend: the mode must be LogicDoUseCanEnterNavTag or LogicDoNotUseCanEnterNavTag");
    static_assert(Fault != LogicFault::TransitionWithoutMode, "wend: CanEnterNavTag is never called without the mode LogicDoUseCanEnterNavTag");
    static_assert(Fault != LogicFault::TransitionSignature, "wend: expected static bool CanEnterNavTag(UserData*, const NavTag& from, const NavTag& to, const Vec3f& at)");
    static_assert(Fault != LogicFault::HeuristicSignature, "wend: expected static float GetHeuristicFromDistanceToDest(UserData*, float distance)");
    static_assert(Fault != LogicFault::SlopeSignature, "wend: expected static float GetSlopeCostMultiplier(UserData*, float risePerMetre)");
    // clang-format on
    static constexpr bool kIsSound = true;
};

}  // namespace wend::detail
