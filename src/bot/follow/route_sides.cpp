#include "bot/follow/route_sides.h"

#include "bot/follow/placement.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

bool IsInReach(const Rules& rules, const MoveEnd& from, Vec3f point, TriangleId triangle) {
    Ray ray = RayToSide(rules, from.face, from.position, point, triangle);
    ray.wantsCost = false;
    return ray.toFace != kNone && WalkRayCompiled(rules, ray).outcome == WalkOutcome::Arrived;
}

}  // namespace

void RenewSides(BotRecord& bot, BotWorkspace& workspace) {
    BotDetail& detail = *bot.detail;
    const Mesh& mesh = *bot.rules.mesh;
    Vector<PathPoint>& points = workspace.points;
    points.assign(bot.Points().begin(), bot.Points().end());
    const bool isAtStart = Length(bot.OffsetTo(points[0].position)) <= ExactReach(bot) &&
                           std::fabs(points[0].position.y - bot.stance.y) <= kSameFloorHeight;
    if (detail.sideTags.empty() && isAtStart && !points[0].link &&
        HookOnSide(bot.rules, points[0].position, bot.stance.triangle, bot.settings.hooking))
        points[0].triangle = bot.stance.triangle;

    const std::size_t first =
        std::min<std::size_t>(std::max(std::max(bot.course.next, 1U) - 1, detail.escapeEdges), points.size());
    detail.sideTags.resize(points.size());
    workspace.sides.Choose(bot.rules, bot.settings.hooking, std::span(points).subspan(first),
                           std::span(detail.sideTags).subspan(first));
    detail.path.Clear();
    for (std::size_t index = 0; index < points.size(); ++index) {
        const TriangleId triangle = points[index].triangle;
        detail.path.Append(points[index]);
        if (mesh.IsLive(triangle)) detail.sideTags[index] = &mesh.TagOf(mesh.triangles.faces[triangle.index]);
    }
    if (!bot.course.aim.isWayBack) bot.course.aim.triangle = points[bot.course.next].triangle;
}

std::optional<MoveEnd> MoveAlongLine(const BotRecord& bot, const Move& move) {
    const Rules& rules = bot.rules;
    // It is the whole ray that was found clear. A shorter one would be rounded another way.
    const Ray ray = RayToSide(rules, move.face, move.from, bot.course.aim.point, bot.course.aim.triangle);
    if (rules.ChecksTransitions() && ray.toFace == kNone) return {};
    const Vec2d way = Vec2d::Of(bot.course.aim.point) - move.from;
    const double step = Length(move.to - move.from);
    const double share = step < Length(way) ? step / Length(way) : 1;
    MoveEnd end{FaceOnRay(rules, ray, share), move.from + way * share};
    if (end.face == kNone) return {};
    // Only a position that is well within the slack of its face still finds that side after an edit.
    const Point plan = end.position.Lattice();
    if (rules.ChecksTransitions() && !IsNearFace(rules.Layer(), end.face, plan, 1)) {
        const std::uint32_t triangle = LocateInFace(*rules.mesh, rules.Layer(), end.face, plan).triangle;
        end.position = Vec2d::Of(NearestInTriangle(*rules.mesh, triangle, plan).plan);
    }
    return end;
}

std::optional<MoveEnd> MoveOverBorders(const BotRecord& bot, const Rules& rules, Move move) {
    move.needsWayBack = false;
    const MoveEnd end = move.costLimit == kForbidden ? MoveLikeRay(rules, move) : MoveOnMesh(rules, move);
    const Aim& aim = bot.course.aim;
    if (IsInReach(bot.rules, end, aim.point, aim.triangle)) return end;

    // A step may carry the bot past its aim, and over a border that the next edge crosses.
    const Vec2d point = Vec2d::Of(aim.point);
    if (aim.isWayBack || aim.isStop || aim.isLinkEntry || Dot(point - end.position, point - move.from) > 0)
        return {};
    const PathPoint& after = bot.Points()[bot.course.next + 1];
    return IsInReach(bot.rules, end, after.position, after.triangle) ? std::optional(end) : std::nullopt;
}

}  // namespace wend::detail
