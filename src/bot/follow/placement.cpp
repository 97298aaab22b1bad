#include "bot/follow/placement.h"

#include <algorithm>

#include "bot/follow/resting.h"
#include "bot/follow/route_sides.h"

namespace wend::detail {
namespace {

/// A bot that the game lets stray this far onto forbidden ground, or over a one-way border that its route
/// does not cross, is steered back with no change of state.
constexpr float kStrayDistance = 0.1F;

void NoteTag(BotRecord& bot, const NavTag* tag) {
    const NavTag* left = bot.stance.tag.Get();
    if (left == tag) return;
    bot.stance.tag = TagTable::Pin(tag);
    if (left == nullptr || !bot.hasListener) return;
    bot.Raise({.kind = BotEventKind::TagLeft, .position = bot.stance.reported, .tag = left});
    bot.Raise({.kind = BotEventKind::TagEntered, .position = bot.stance.reported, .tag = tag});
}

/// A fast bot can pass right over a strip of ground in one step.
void NoteTagsOnTheWay(BotRecord& bot, Point to, BotWorkspace& workspace) {
    const Point from = bot.stance.position.Lattice();
    TraceRay(bot.rules, {bot.stance.face, from, to, true, true}, workspace.pieces);
    for (const RayPiece& piece : workspace.pieces) {
        if ((piece.end - piece.begin) * Norm(to - from) > 2 * SlackAt(from))
            NoteTag(bot, &bot.rules.mesh->TagOf(bot.rules.Layer().faces[piece.face]));
    }
}

void StandOn(BotRecord& bot, const Location& location) {
    bot.stance.face = bot.rules.FaceOf(location.triangle);
    bot.stance.triangle = bot.rules.mesh->IdOf(location.triangle);
    bot.stance.y = location.y;
    // The bot's own position is finer than the lattice, so it stays unless hooking really moved it.
    if (location.plan != bot.stance.position.Lattice()) bot.stance.position = Vec2d::Of(location.plan);
    if (bot.control.updatesPosition) bot.stance.reported = bot.stance.position.At(bot.stance.y);
    if (!bot.rules.ChecksTransitions()) return;
    const Edge* edges = &bot.rules.mesh->triangles.edges[std::size_t{3} * location.triangle];
    bot.detail->inside = PointAlong(edges[0].from, PointAlong(edges[1].from, edges[2].from, 0.5), 2.0 / 3);
}

/// Follows the game's own move of the bot from `face`. None if the game did not walk it there.
std::optional<MoveEnd> FollowGame(const BotRecord& bot, std::uint32_t face) {
    const Move move{face, bot.stance.position, Vec2d::Of(bot.stance.reported), kForbidden, true, true};
    const auto endsWithin = [&](const std::optional<MoveEnd>& end, double reach) {
        return end && Length(end->position - move.to) <= reach;
    };
    const double exact = ExactReach(bot);
    const MoveEnd kept = MoveOnMesh(bot.rules, move);
    if (!bot.rules.ChecksTransitions()) return endsWithin(kept, exact) ? std::optional(kept) : std::nullopt;
    if (bot.IsUnderway() && !StaysWellInside(bot.rules, face, kept)) {
        if (const auto along = MoveAlongLine(bot, move); endsWithin(along, exact)) return along;
        const auto over = kept.hasHit ? MoveOverBorders(bot, bot.rules, move) : std::nullopt;
        if (endsWithin(over, exact)) return over;
    }
    if (endsWithin(kept, kStrayDistance)) return kept;
    const MoveEnd free = MoveLikeRay(bot.rules, {face, move.from, move.to});
    return endsWithin(free, kStrayDistance) ? std::optional(free) : std::nullopt;
}

/// Whether the position that the game gave can be walked to from the last one.
bool WalkToReported(BotRecord& bot, BotWorkspace& workspace) {
    if (bot.stance.face == kNone || bot.stance.standing != Standing::Allowed) return false;
    const std::optional<MoveEnd> end = FollowGame(bot, bot.stance.face);
    if (!end) return false;
    const Location location = LocateEnd(bot, *end);
    if (std::fabs(location.y - bot.stance.reported.y) > kSameFloorHeight) return false;
    StepTo(bot, *end, location, workspace);
    return true;
}

/// An edit that takes the ground from under a bot that moves itself must not drop it to another storey.
HookingTolerance OnSameFloor(const HookingTolerance& tolerance) {
    return {std::min(tolerance.up, kSameFloorHeight), std::min(tolerance.down, kSameFloorHeight),
            tolerance.sideways};
}

/// Of the faces that touch a location, the one from which most of the others can be entered.
Location OnOpenestSide(const Rules& rules, const Location& location) {
    const FaceList faces = FacesTouching(rules.Layer(), rules.FaceOf(location.triangle), location.plan);
    const std::uint32_t face = std::ranges::max(faces, {}, [&](std::uint32_t start) {
        return IsUsable(rules.FaceCost(start))
                   ? FacesOpenFrom(rules.Layer(), rules, start, location.plan).size()
                   : 0;
    });
    return EndInFace(*rules.mesh, rules.Layer(), location, face);
}

/// The triangle at a location that takes the place of the bot's own, which an edit has cut anew.
Location InSuccessor(const BotRecord& bot, const Location& location) {
    constexpr double kProbeInSlacks = 16;
    const Mesh& mesh = *bot.rules.mesh;
    const Point inside = *bot.detail->inside;
    const double slack = SlackAt(location.plan);
    const Point probe =
        PointAlong(location.plan, inside,
                   std::min(1.0, kProbeInSlacks * slack / std::max(1.0, Norm(inside - location.plan))));
    const FaceList around = FacesAround(mesh.triangles, location.triangle, location.plan, slack + 1);
    const std::uint32_t best = std::ranges::min(around, {}, [&](std::uint32_t triangle) {
        return std::pair(&mesh.TagOf(mesh.triangles.faces[triangle]) != bot.stance.tag.Get(),
                         Norm(NearestInTriangle(mesh, triangle, probe).plan - probe));
    });
    const bool isNear = IsNearFace(mesh.triangles, best, location.plan, 1);
    return isNear ? Location{best, location.plan, location.y} : NearestInTriangle(mesh, best, location.plan);
}

/// Looks a position up. Under transitions, the bot is on the side that it was on.
Location HookBot(const BotRecord& bot, Vec3f position, const HookingTolerance& tolerance) {
    const LiveMesh& mesh = Live(*bot.rules.mesh);
    if (!bot.rules.ChecksTransitions()) return Hook(mesh, position, tolerance);
    if (const Location own = HookOnTriangle(mesh, position, bot.stance.triangle, tolerance)) return own;
    const Location location = Hook(mesh, position, tolerance);
    if (!location) return location;
    return bot.detail->inside ? InSuccessor(bot, location) : OnOpenestSide(bot.rules, location);
}

/// The ground where the bot stood after the last update, if that is still there.
Location FormerGround(const BotRecord& bot) {
    if (bot.stance.face == kNone || bot.stance.standing != Standing::Allowed) return {};
    const Location location =
        HookBot(bot, bot.stance.position.At(bot.stance.y), {kSameFloorHeight, kSameFloorHeight, 0});
    return location && IsUsable(bot.rules.FaceCost(bot.rules.FaceOf(location.triangle))) ? location
                                                                                         : Location{};
}

void StandOnReported(BotRecord& bot, const Location& location) {
    if (bot.stance.position.Narrow() != bot.stance.reported.Plan())
        bot.stance.position = Vec2d::Of(bot.stance.reported);
    bot.stance.y = bot.stance.reported.y;
    bot.stance.face = kNone;
    if (location) StandOn(bot, location);
}

/// After an edit, gives the bot and its aim their sides again, so that the game's move can be followed.
void CarrySidesOverEdit(BotRecord& bot, BotWorkspace& workspace) {
    const Mesh& mesh = *bot.rules.mesh;
    if (!mesh.IsLive(bot.stance.triangle)) {
        const Location former = FormerGround(bot);
        if (!former) return;
        StandOn(bot, former);
        bot.course.DoubtSight();
    }
    if (bot.IsFollowing() && !mesh.IsLive(bot.course.aim.triangle)) RenewSides(bot, workspace);
}

/// Looks for allowed ground right beside a bot whose own is forbidden.
void SeekAllowedGround(BotRecord& bot) {
    const Rules& rules = bot.rules;
    Location location =
        FindFooting(rules, {bot.stance.triangle.index, bot.stance.position.Lattice(), bot.stance.y}).location;
    const auto isAllowed = [&](std::uint32_t triangle) {
        return IsUsable(rules.FaceCost(rules.FaceOf(triangle)));
    };
    if (!isAllowed(location.triangle) && !bot.control.updatesPosition && !bot.task.isEscaping) {
        const HookingTolerance reach{kSameFloorHeight, kSameFloorHeight, kStrayDistance};
        location = Hook(Live(*rules.mesh), location.Position(), reach, isAllowed);
    }
    if (!location) return;
    StandOn(bot, location);
    bot.stance.groundCost = rules.FaceCost(bot.stance.face);
}

void JudgeGround(BotRecord& bot) {
    if (bot.stance.face == kNone) {
        bot.stance.standing = Standing::Nowhere;
        return;
    }
    bot.stance.groundCost = bot.rules.FaceCost(bot.stance.face);
    if (!IsUsable(bot.stance.groundCost)) SeekAllowedGround(bot);
    const Standing standing = IsUsable(bot.stance.groundCost) ? Standing::Allowed : Standing::Forbidden;
    if (std::exchange(bot.stance.standing, standing) != standing && !bot.task.isEscaping)
        bot.survey.Request();
    NoteTag(bot, &bot.rules.mesh->TagOf(bot.rules.Layer().faces[bot.stance.face]));
}

void FindPlace(BotRecord& bot, BotWorkspace& workspace) {
    const bool isMisplaced = bot.stance.isMisplaced;
    bot.stance.isMisplaced = false;
    if (!bot.UsesMesh() || bot.task.activity == Activity::Crossing) {
        if (isMisplaced) {
            bot.stance.position = Vec2d::Of(bot.stance.reported);
            bot.stance.y = bot.stance.reported.y;
        }
        bot.stance.standing = Standing::Allowed;
        return;
    }
    const Mesh& mesh = *bot.rules.mesh;
    if (bot.rules.ChecksTransitions() && bot.seenRevision != mesh.revision && !bot.control.updatesPosition)
        CarrySidesOverEdit(bot, workspace);
    const bool hasLostGround =
        bot.seenRevision != mesh.revision && (bot.stance.face == kNone || !mesh.IsLive(bot.stance.triangle));
    if (hasLostGround || (isMisplaced && !WalkToReported(bot, workspace))) {
        const bool keepsFloor = bot.control.updatesPosition && !isMisplaced && bot.stance.triangle;
        StandOnReported(bot, HookBot(bot, bot.stance.reported,
                                     keepsFloor ? OnSameFloor(bot.settings.hooking) : bot.settings.hooking));
        bot.course.DoubtSight();
    }
    JudgeGround(bot);
}

}  // namespace

void ForgetGround(BotRecord& bot) {
    bot.stance.face = kNone;
    bot.stance.Doubt();
}

void PutAt(BotRecord& bot, Vec3f position, TriangleId triangle) {
    bot.stance.reported = position;
    bot.stance.position = Vec2d::Of(position);
    bot.stance.y = position.y;
    bot.motion.Halt();
    LeavePost(bot);
    bot.encounter.Outdate();
    ForgetGround(bot);
    // The policy is not asked yet: the game may still be about to set the user data.
    bot.stance.triangle = {};
    if (bot.UsesMesh()) StandOnReported(bot, Hook(Live(*bot.rules.mesh), position, bot.settings.hooking));
    if (bot.UsesMesh() && bot.rules.ChecksTransitions()) bot.stance.triangle = triangle;
    bot.detail->inside.reset();
    bot.stance.standing = bot.stance.face != kNone || !bot.UsesMesh() ? Standing::Allowed : Standing::Nowhere;
    bot.stance.face = kNone;
}

void Place(BotRecord& bot, BotWorkspace& workspace) {
    const Vec2d before = bot.stance.position;
    FindPlace(bot, workspace);
    bot.stance.shift = (bot.stance.position - before).Narrow();
}

bool ReachSideOfAim(BotRecord& bot) {
    if (!bot.UsesMesh() || !bot.rules.ChecksTransitions() || bot.task.isEscaping) return true;
    const Ray ray = RayToAim(bot);
    if (ray.toFace == kNone || ray.toFace == bot.stance.face) return true;
    if (WalkRayCompiled(bot.rules, ray).outcome != WalkOutcome::Arrived) return false;
    if (Length(bot.OffsetTo(bot.course.aim.point)) > ExactReach(bot)) return true;
    StandOn(bot, LocateInFace(*bot.rules.mesh, bot.rules.Layer(), ray.toFace, ray.to));
    NoteTag(bot, &bot.rules.mesh->TagOf(bot.rules.Layer().faces[bot.stance.face]));
    return true;
}

Location FindGround(const BotRecord& bot) {
    const Mesh& mesh = *bot.rules.mesh;
    if (!bot.stance.isMisplaced && bot.stance.face != kNone && mesh.IsLive(bot.stance.triangle))
        return {bot.stance.triangle.index, bot.stance.position.Lattice(), bot.stance.y};
    const Location former = bot.rules.ChecksTransitions() ? FormerGround(bot) : Location{};
    if (const std::optional<MoveEnd> end =
            former ? FollowGame(bot, bot.rules.FaceOf(former.triangle)) : std::nullopt) {
        const Location location = LocateInFace(mesh, bot.rules.Layer(), end->face, end->position.Lattice());
        if (std::fabs(location.y - bot.stance.reported.y) <= kSameFloorHeight) return location;
    }
    return HookBot(bot, bot.stance.reported, bot.settings.hooking);
}

SidedPosition SearchStart(const BotRecord& bot) {
    const Vec3f position =
        bot.stance.isMisplaced ? bot.stance.reported : bot.stance.position.At(bot.stance.y);
    const Location ground = bot.UsesMesh() && bot.rules.ChecksTransitions() ? FindGround(bot) : Location{};
    if (!ground) return position;
    return {ground.Position(), bot.rules.mesh->IdOf(ground.triangle)};
}

Location LocateEnd(const BotRecord& bot, const MoveEnd& end) {
    const Mesh& mesh = *bot.rules.mesh;
    const Point plan = end.position.Lattice();
    if (end.face == bot.stance.face && Holds(mesh.triangles, bot.stance.triangle.index, plan))
        return {bot.stance.triangle.index, plan, HeightAt(mesh, bot.stance.triangle.index, plan)};
    return LocateInFace(mesh, bot.rules.Layer(), end.face, plan);
}

void StandInFace(BotRecord& bot, std::uint32_t face) {
    if (face != bot.stance.face) StandOn(bot, LocateEnd(bot, {face, bot.stance.position}));
}

void StepTo(BotRecord& bot, const MoveEnd& end, const Location& location, BotWorkspace& workspace) {
    if (bot.hasListener && end.face != bot.stance.face) NoteTagsOnTheWay(bot, location.plan, workspace);
    // On the other side of a border the way to its aim may be shut, however near it is to its line.
    if (bot.rules.ChecksTransitions() &&
        &bot.rules.mesh->TagOf(bot.rules.Layer().faces[end.face]) != bot.stance.tag.Get())
        bot.course.DoubtSight();
    bot.stance.position = end.position;
    if (end.face != bot.stance.face || location.triangle != bot.stance.triangle.index) {
        StandOn(bot, location);
        NoteTag(bot, &bot.rules.mesh->TagOf(bot.rules.Layer().faces[bot.stance.face]));
    }
    bot.stance.y = location.y;
    if (bot.control.updatesPosition) bot.stance.reported = bot.stance.position.At(bot.stance.y);
}

}  // namespace wend::detail
