#include "bot/follow/placement.h"

#include <algorithm>

#include "routing/border_sides.h"

namespace wend::detail {
namespace {

/// A bot that the game lets stray this far onto forbidden ground is steered back, with no change of state.
constexpr float kStrayDistance = 0.1F;

void NoteTag(BotRecord& bot, const NavTag* tag) {
    const NavTag* left = std::exchange(bot.tag, tag);
    if (left == tag || left == nullptr || !bot.hasListener) return;
    bot.Raise({.kind = BotEventKind::TagLeft, .position = bot.reported, .tag = left});
    bot.Raise({.kind = BotEventKind::TagEntered, .position = bot.reported, .tag = tag});
}

/// A fast bot can pass right over a strip of ground in one step.
void NoteTagsOnTheWay(BotRecord& bot, Point to, BotWorkspace& workspace) {
    const Point from = bot.position.Lattice();
    TraceRay(bot.rules, {bot.face, from, to, true, true}, workspace.pieces);
    for (const RayPiece& piece : workspace.pieces) {
        if ((piece.end - piece.begin) * Norm(to - from) > 2 * SlackAt(from))
            NoteTag(bot, &bot.rules.mesh->TagOf(bot.rules.Layer().faces[piece.face]));
    }
}

void StandOn(BotRecord& bot, const Location& location) {
    bot.face = bot.rules.FaceOf(location.triangle);
    bot.triangle = bot.rules.mesh->IdOf(location.triangle);
    bot.y = location.y;
    // The bot's own position is finer than the lattice, so it stays unless hooking really moved it.
    if (location.plan != bot.position.Lattice()) bot.position = Vec2d::Of(location.plan);
    if (bot.updatesPosition) bot.reported = bot.position.At(bot.y);
}

/// Rounding alone must not take the bot over a one-way border that it walks along.
MoveEnd MoveToward(const BotRecord& bot, Vec2d wanted) {
    if (bot.rules.ChecksTransitions()) {
        const auto isThere = [&](Vec2d position) { return Length(position - wanted) <= ExactReach(bot); };
        const bool knowsFace = bot.expectedFace != kNone && bot.seenRevision == bot.rules.mesh->revision;
        const bool isAsExpected = knowsFace && isThere(Vec2d::Of(bot.expectedPosition));
        const MoveEnd end =
            isAsExpected
                ? MoveEnd{bot.expectedFace, Vec2d::Of(bot.expectedPosition)}
                : MoveOnMesh(bot.rules,
                             {.face = bot.face, .from = bot.position, .to = wanted, .needsWayBack = true});
        if (isThere(end.position)) return end;
    }
    return MoveOnMesh(bot.rules, {bot.face, bot.position, wanted});
}

/// Whether the position that the game gave can be walked to from the last one.
bool WalkToReported(BotRecord& bot, BotWorkspace& workspace) {
    if (bot.face == kNone || bot.standing != Standing::Allowed) return false;
    const Vec2d wanted = Vec2d::Of(bot.reported);
    const MoveEnd end = MoveToward(bot, wanted);
    if (Length(end.position - wanted) > ExactReach(bot)) return false;
    const Location location = LocateEnd(bot, end);
    if (std::fabs(location.y - bot.reported.y) > kSameFloorHeight) return false;
    StepTo(bot, end, location, workspace);
    return true;
}

/// An edit that takes the ground from under a bot that moves itself must not drop it to another storey.
HookingTolerance OnSameFloor(const HookingTolerance& tolerance) {
    return {std::min(tolerance.up, kSameFloorHeight), std::min(tolerance.down, kSameFloorHeight),
            tolerance.sideways};
}

/// On a border, hooking again must not take the bot over a transition.
Location OnFormerSide(const BotRecord& bot, const Location& location) {
    const Mesh& mesh = *bot.rules.mesh;
    if (!bot.rules.ChecksTransitions()) return location;
    for (const std::uint32_t triangle :
         FacesAround(mesh.triangles, location.triangle, location.plan, SlackAt(location.plan))) {
        if (&mesh.TagOf(mesh.triangles.faces[triangle]) == bot.tag)
            return {triangle, location.plan, location.y};
    }
    return location;
}

void HookReported(BotRecord& bot, const HookingTolerance& tolerance) {
    const LiveMesh& mesh = Live(*bot.rules.mesh);
    if (bot.position.Narrow() != bot.reported.Plan()) bot.position = Vec2d::Of(bot.reported);
    bot.y = bot.reported.y;
    bot.face = kNone;
    if (const Location location = Hook(mesh, bot.reported, tolerance))
        StandOn(bot, OnFormerSide(bot, location));
}

/// Looks for allowed ground right beside a bot whose own is forbidden.
void SeekAllowedGround(BotRecord& bot) {
    const Rules& rules = bot.rules;
    Location location = FindFooting(rules, {bot.triangle.index, bot.position.Lattice(), bot.y}).location;
    const auto isAllowed = [&](std::uint32_t triangle) {
        return IsUsable(rules.FaceCost(rules.FaceOf(triangle)));
    };
    if (!isAllowed(location.triangle) && !bot.updatesPosition && !bot.isEscaping) {
        const HookingTolerance reach{kSameFloorHeight, kSameFloorHeight, kStrayDistance};
        location = Hook(Live(*rules.mesh), location.Position(), reach, isAllowed);
    }
    if (!location) return;
    StandOn(bot, location);
    bot.groundCost = rules.FaceCost(bot.face);
}

void JudgeGround(BotRecord& bot) {
    if (bot.face == kNone) {
        bot.standing = Standing::Nowhere;
        return;
    }
    bot.groundCost = bot.rules.FaceCost(bot.face);
    if (!IsUsable(bot.groundCost)) SeekAllowedGround(bot);
    const Standing standing = IsUsable(bot.groundCost) ? Standing::Allowed : Standing::Forbidden;
    if (std::exchange(bot.standing, standing) != standing && !bot.isEscaping) bot.needsSurvey = true;
    NoteTag(bot, &bot.rules.mesh->TagOf(bot.rules.Layer().faces[bot.face]));
}

}  // namespace

Rules WithoutPolicy(const Rules& rules) {
    return {rules.mesh, rules.IsPerTriangle() ? &kLogicTable<TraverseLogicWithCostPerTriangle<>>
                                              : &kLogicTable<DefaultTraverseLogic>};
}

void ForgetGround(BotRecord& bot) {
    bot.face = bot.expectedFace = kNone;
    bot.isMisplaced = true;
}

void PutAt(BotRecord& bot, Vec3f position) {
    bot.reported = position;
    bot.position = Vec2d::Of(position);
    bot.y = position.y;
    bot.velocity = {};
    bot.avoidance = {};
    ForgetGround(bot);
    // The policy is not asked yet: the game may still be about to set the user data.
    bot.triangle = {};
    if (bot.UsesMesh()) HookReported(bot, bot.settings.hooking);
    bot.standing = bot.face != kNone || !bot.UsesMesh() ? Standing::Allowed : Standing::Nowhere;
    bot.face = kNone;
}

void Place(BotRecord& bot, BotWorkspace& workspace) {
    const bool isMisplaced = bot.isMisplaced;
    bot.isMisplaced = false;
    if (!bot.UsesMesh() || bot.activity == Activity::Crossing) {
        if (isMisplaced) {
            bot.position = Vec2d::Of(bot.reported);
            bot.y = bot.reported.y;
        }
        bot.standing = Standing::Allowed;
        return;
    }
    const Mesh& mesh = *bot.rules.mesh;
    const bool hasLostGround =
        bot.seenRevision != mesh.revision && (bot.face == kNone || !mesh.IsLive(bot.triangle));
    if (hasLostGround || (isMisplaced && !WalkToReported(bot, workspace))) {
        const bool keepsFloor = bot.updatesPosition && !isMisplaced && bot.triangle;
        HookReported(bot, keepsFloor ? OnSameFloor(bot.settings.hooking) : bot.settings.hooking);
        bot.needsSight = true;
    }
    bot.expectedFace = kNone;
    JudgeGround(bot);
}

Vec3f SearchStart(const BotRecord& bot) {
    const Vec3f position = bot.isMisplaced ? bot.reported : bot.position.At(bot.y);
    if (!bot.UsesMesh() || !bot.rules.ChecksTransitions() || bot.tag == nullptr) return position;
    // The bot's own face may have gone in an edit since the last update.
    const Location hooked = Hook(Live(*bot.rules.mesh), position, bot.settings.hooking);
    if (!hooked) return position;
    const Location clear = OnOwnSide(bot.rules, OnFormerSide(bot, hooked));
    return clear.plan == hooked.plan ? position : clear.Position();
}

Location LocateEnd(const BotRecord& bot, const MoveEnd& end) {
    const Mesh& mesh = *bot.rules.mesh;
    const Point plan = end.position.Lattice();
    if (end.face == bot.face && Holds(mesh.triangles, bot.triangle.index, plan))
        return {bot.triangle.index, plan, HeightAt(mesh, bot.triangle.index, plan)};
    return LocateInFace(mesh, bot.rules.Layer(), end.face, plan);
}

void StandInFace(BotRecord& bot, std::uint32_t face) {
    if (face != bot.face) StandOn(bot, LocateEnd(bot, {face, bot.position}));
}

void StepTo(BotRecord& bot, const MoveEnd& end, const Location& location, BotWorkspace& workspace) {
    if (bot.hasListener && end.face != bot.face) NoteTagsOnTheWay(bot, location.plan, workspace);
    bot.position = end.position;
    if (end.face != bot.face || location.triangle != bot.triangle.index) {
        StandOn(bot, location);
        NoteTag(bot, &bot.rules.mesh->TagOf(bot.rules.Layer().faces[bot.face]));
    }
    bot.y = location.y;
    if (bot.updatesPosition) bot.reported = bot.position.At(bot.y);
}

}  // namespace wend::detail
