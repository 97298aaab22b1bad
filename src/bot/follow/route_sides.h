#pragma once

#include <optional>

#include "bot/state/bot_record.h"

// Keeping a bot to the sides of borders that its route is on. A bot crosses a border for good only where its
// aim, on the aim's side, is still in straight reach beyond. So it can always get to the rest of its route.
namespace wend::detail {

/// The ray from a place in `face` to a point, which ends on the side of `triangle` if that is live.
inline Ray RayToSide(const Rules& rules, std::uint32_t face, Vec2d from, Vec3f point, TriangleId triangle) {
    const bool hasSide = rules.ChecksTransitions() && rules.mesh->IsLive(triangle);
    const std::uint32_t toFace = hasSide ? rules.FaceOf(triangle.index) : kNone;
    return {face, from.Lattice(), ToLattice(point),
            true, true,           hasSide && IsUsable(rules.FaceCost(toFace)) ? toFace : kNone};
}

/// The ray from the bot to its aim.
inline Ray RayToAim(const BotRecord& bot) {
    return RayToSide(bot.rules, bot.stance.face, bot.stance.position, bot.course.aim.point,
                     bot.course.aim.triangle);
}

/// Under transitions, gives the rest of the bot's path its sides, where it has none or edits took them.
void RenewSides(BotRecord& bot, BotWorkspace& workspace);

/// Whether a move from `face` met nothing, and ended inside that face by more than the slack.
inline bool StaysWellInside(const Rules& rules, std::uint32_t face, const MoveEnd& end) {
    const Point at = end.position.Lattice();
    return !end.hasHit && end.face == face && FacesAround(rules.Layer(), face, at, SlackAt(at)).size() == 1;
}

/// Makes a move that runs along the line to the aim through the faces that the ray takes. Those may lead over
/// borders, and past slivers and notches within the slack. None if the ray is not clear.
std::optional<MoveEnd> MoveAlongLine(const BotRecord& bot, const Move& move);

/// Makes a move over borders that have no way back. None unless the route goes on from where that ends.
std::optional<MoveEnd> MoveOverBorders(const BotRecord& bot, const Rules& rules, Move move);

}  // namespace wend::detail
