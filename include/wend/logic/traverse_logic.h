#pragma once

#include "wend/database/nav_graph_edge.h"
#include "wend/database/nav_triangle.h"
#include "wend/logic/detail/logic_checks.h"
#include "wend/logic/modes.h"
#include "wend/navdata/nav_tag.h"

namespace wend {

/// The base of policies that allow or forbid each tag, and price all allowed ground alike.
///
/// Derive from a base and hide the methods that you need, at least one. All are static and take the user
/// data first: `void*`, or `Keys*` after `using UserData = Keys;`. Typed user data must be given, unless the
/// policy says `static constexpr bool kUserDataIsOptional = true;`.
///
/// On any base, `static float GetSlopeCostMultiplier(void* userData, float risePerMetre)` prices slopes.
template <class Mode = LogicDoNotUseCanEnterNavTag>
struct SimpleTraverseLogic : detail::LogicBase<Mode, detail::LogicKind::Simple> {
    /// Lets the checks tell a policy's own methods from these.
    using WendBase = SimpleTraverseLogic;

    /// Whether ground or a link with this tag may be used.
    static bool CanTraverseNavTag(const void* /*userData*/, const NavTag& /*tag*/) { return true; }
};

/// The base of policies that give each tag a cost multiplier.
template <class Mode = LogicDoNotUseCanEnterNavTag>
struct TraverseLogicWithCostPerNavTag : detail::LogicBase<Mode, detail::LogicKind::PerTag> {
    /// Lets the checks tell a policy's own methods from these.
    using WendBase = TraverseLogicWithCostPerNavTag;

    /// Whether ground or a link with this tag may be used, and at what cost a metre. The multiplier
    /// comes in as 1. It must end up above 0, and infinity forbids.
    static bool CanTraverseNavTag(const void* /*userData*/, const NavTag& /*tag*/,
                                  float* /*costMultiplier*/) {
        return true;
    }
};

/// The base of policies that give each triangle a cost multiplier, usually from an ITriangleCostMap.
template <class Mode = LogicDoNotUseCanEnterNavTag>
struct TraverseLogicWithCostPerTriangle : detail::LogicBase<Mode, detail::LogicKind::PerTriangle> {
    /// Lets the checks tell a policy's own methods from these.
    using WendBase = TraverseLogicWithCostPerTriangle;

    /// Whether this triangle may be crossed, and at what cost a metre. The multiplier comes in as 1.
    static bool CanTraverseNavTriangle(const void* /*userData*/, NavTriangle /*triangle*/,
                                       float* /*costMultiplier*/) {
        return true;
    }
    /// Whether this link may be taken, and by what its cost is multiplied.
    static bool CanTraverseNavGraphEdge(const void* /*userData*/, NavGraphEdge /*edge*/,
                                        float* /*costMultiplier*/) {
        return true;
    }
};

/// TraverseLogicWithCostPerNavTag under the name that code written for Kaim uses.
template <class Mode = LogicDoNotUseCanEnterNavTag>
using TraverseLogicWithCostMultiplerPerNavTag = TraverseLogicWithCostPerNavTag<Mode>;

/// Allows everything at cost 1.
struct DefaultTraverseLogic : SimpleTraverseLogic<> {};

/// True if `Logic` is a well-formed policy.
template <class Logic>
inline constexpr bool kIsTraverseLogic = detail::FindFault<Logic>() == detail::LogicFault::None;

/// A well-formed policy. Using an ill-formed one stops the build with one line that says what is wrong.
template <class Logic>
concept TraverseLogic = detail::Explain<detail::FindFault<Logic>()>::kIsSound;

/// The type that a policy's user data points to: `Logic::UserData`, or `void`.
template <class Logic>
using UserDataOf = typename detail::UserDataType<Logic>::Type;

}  // namespace wend
