#pragma once

#include "routing/route.h"

// A point on a border counts as being on both sides of it. The side matters where the border can be crossed
// only one way, or where two walls touch, and these put the point a few millimetres inside the right one.
namespace wend::detail {

/// The location itself, unless a query that started there could count as being on ground that cannot be
/// entered from its triangle. Then a place beside it from which none could, along the unit vector `inward` if
/// possible.
Location OnOwnSide(const Rules& rules, const Location& location, Vec2f inward = {});

/// For one who walks from `from` to turn at `turn` on a one-way border: the point beside the turn, off the
/// border and in straight reach, from which least is left. Elsewhere, and if there is none, the turn itself.
Point BesideTurn(const Rules& rules, const Location& from, Point turn,
                 FunctionRef<float(const Location&)> costLeft);

/// Which bends KeepOffOneWayBorders() moves.
enum class SideMatters : std::uint8_t {
    ForPrice,    ///< Those where rays would charge for a cheaper side, which the route cannot be on.
    ForWalking,  ///< All those from which the way on depends on the side.
};

/// Moves bends of a priced route off one-way borders, and prices their edges anew. Rays along the route then
/// keep to ground from which it goes on. False if it moved none.
bool KeepOffOneWayBorders(const Rules& rules, std::span<RoutePoint> route, SideMatters purpose);

}  // namespace wend::detail
