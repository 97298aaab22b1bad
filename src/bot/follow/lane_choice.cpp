#include "bot/follow/lane_choice.h"

#include "wend/query/detail/ray_walk.h"

namespace wend::detail {
namespace {

/// How far from the lane of its path a bot may cross, in radii.
constexpr float kAsideRadii = 8;

/// Whether one can walk straight between two places on ground of one tag.
bool IsSameGround(const Rules& rules, const Location& from, const Location& to) {
    const LiveMesh& mesh = Live(*rules.mesh);
    if (&mesh.TagOf(mesh.triangles.faces[from.triangle]) != &mesh.TagOf(mesh.triangles.faces[to.triangle]))
        return false;
    const Ray ray{rules.FaceOf(from.triangle), from.plan, to.plan, false, true, rules.FaceOf(to.triangle)};
    return IsUsable(rules.FaceCost(ray.face)) && SweepRay(rules, ray).outcome == WalkOutcome::Arrived;
}

}  // namespace

std::optional<LinkLane> FindNearestLane(const BotRecord& bot, float reach) {
    const Aim& aim = bot.course.aim;
    if (!aim.isLinkEntry || !bot.motion.isDeflected || !bot.UsesMesh() || !bot.IsUnderway() ||
        aim.isWayBack || Length(bot.OffsetTo(aim.point)) > kAsideRadii * bot.settings.radius)
        return {};
    const LiveMesh& mesh = Live(*bot.rules.mesh);
    const PathPoint& entry = bot.Points()[bot.course.next];
    const std::optional<LinkLane> planned =
        FindLane(mesh, entry.link, entry.position, bot.Points()[bot.course.next + 1].position);
    if (!planned || !planned->IsOpen() || planned->EntryEdge().span == Vec3f{}) return {};

    const Vec3f feet = bot.stance.reported;
    const std::optional<LinkLane> lane = HookLane(mesh, *planned, planned->EntryEdge().ShareAt(feet));
    const bool willDo = lane && Distance(lane->entry.Position(), feet) <= reach &&
                        IsUsable(bot.rules.LinkCost(lane->View())) &&
                        IsSameGround(bot.rules, lane->entry, planned->entry) &&
                        IsSameGround(bot.rules, lane->exit, planned->exit);
    return willDo ? lane : std::nullopt;
}

}  // namespace wend::detail
