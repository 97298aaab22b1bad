#include "bot/passages/narrows_survey.h"

#include <algorithm>

#include "bot/follow/bot_margins.h"
#include "bot/follow/grid_ground.h"
#include "bot/follow/path_survey.h"
#include "bot/passages/grid_gates.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// Room for the posts of a way back, so that a bot that is pushed about allocates nothing.
constexpr std::size_t kSparePosts = 24;

bool HasGroundChanged(const RouteNarrows& narrows, const Mesh& mesh, std::uint64_t since) {
    return std::ranges::any_of(narrows.cells,
                               [&](std::uint32_t cell) { return IsCellTouched(mesh, cell, since); });
}

bool IsOutdated(const BotRecord& bot, float othersRadius, bool readsEdits) {
    const NarrowsStamp& stamp = bot.narrows;
    if (stamp.survey != bot.survey.requestedCount || othersRadius > stamp.othersRadius) return true;
    if (othersRadius == 0 || !bot.HasWalls() || !bot.IsFollowing()) return false;
    if (readsEdits && bot.UsesMesh() && stamp.revision != bot.rules.mesh->revision &&
        HasGroundChanged(bot.detail->narrows, *bot.rules.mesh, stamp.revision))
        return true;
    // Where others have pushed it off the line that was measured, it may have other passages to go through.
    const float slack = 2 * bot.settings.radius;
    const bool isHeldUp = bot.headway.stalledSeconds > kCrowd.waitingSeconds && bot.IsUnderway();
    if (!isHeldUp || Length(bot.OffsetTo(bot.detail->narrows.from)) < slack) return false;
    const Vec2f edge = bot.course.aim.point.Plan() - bot.course.edgeStart;
    return bot.course.aim.isWayBack || bot.RemainingInPlan() > stamp.length + slack ||
           (bot.approach.wantsTurn &&
            std::fabs(Cross(edge, bot.OffsetTo(bot.course.aim.point))) > slack * Length(edge));
}

bool IsNearKnot(const BotRecord& bot, Vec3f place) {
    const std::optional<Vec3f>& knot = bot.detail->narrows.knot;
    return knot && Distance(*knot, place) < kCrowd.knotRadii * bot.settings.radius;
}

/// Whether the bot is getting nowhere at a place that has room for two lanes.
bool IsInNewKnot(const BotRecord& bot) {
    const Headway& headway = bot.headway;
    if (headway.stalledSeconds < kCrowd.waitingSeconds || !bot.IsUnderway()) return false;
    const float radius = bot.settings.radius;
    const bool isKnotted = bot.encounter.isAtKnot || (headway.stillSeconds > kCrowd.knotSeconds &&
                                                      bot.encounter.oncomingSeconds < kCrowd.laneSeconds);
    if (!isKnotted || bot.approach.toNarrows > kCrowd.bayRadii * radius) return false;
    const std::optional<Vec3f>& knot = bot.detail->narrows.knot;
    return !knot || Distance(*knot, bot.stance.reported) > (kCrowd.knotRadii - kCrowd.bayRadii) * radius;
}

/// Each short leg of a rounded corner has gates of its own. At a junction they would fan out across the ways
/// of others. So as along one leg, only the narrowest of each `spacing` stays.
void DropCrowdedPosts(Vector<Post>& posts, float spacing) {
    std::size_t count = 0;
    float sectionEnd = HUGE_VALF;
    for (const Post& post : posts) {
        Post* last = count > 0 ? &posts[count - 1] : nullptr;
        const bool isCrowded = last != nullptr && last->kind == Post::Kind::Ground &&
                               post.kind == last->kind && last->edge != post.edge && post.left > sectionEnd;
        if (!isCrowded) {
            sectionEnd = post.left - spacing;
            posts[count++] = post;
        } else if (post.width < last->width) {
            *last = post;
        }
    }
    posts.resize(count);
}

template <class Item>
void KeepSpare(Vector<Item>& items, std::size_t spare) {
    if (items.capacity() < spare) items.reserve(items.size() + spare);
}

/// Makes room for the path by another door, whose rounded corners take several points each.
void KeepSpareForOtherWay(BotDetail& detail) {
    constexpr std::size_t kSparePoints = 16;
    KeepSpare(detail.stretches, kSparePoints);
    if (detail.path.GetMemoryUsage() >= kSparePoints * sizeof(PathPoint)) return;
    Path roomy(std::array<PathPoint, kSparePoints>{});
    roomy = detail.path;
    detail.path = std::move(roomy);
}

}  // namespace

bool NarrowsSurveyor::Renew(BotRecord& bot, float othersRadius, bool readsEdits) {
    if (bot.settings.avoidance.mode == AvoidanceMode::Off || bot.settings.radius == 0) othersRadius = 0;
    const bool isInNewKnot = IsInNewKnot(bot);
    const bool isOutdated = isInNewKnot || IsOutdated(bot, othersRadius, readsEdits);
    if (isOutdated || readsEdits)
        bot.narrows.revision = bot.rules.mesh != nullptr ? bot.rules.mesh->revision : 0;
    if (!isOutdated) return false;

    RouteNarrows& narrows = bot.detail->narrows;
    narrows.from = bot.stance.reported;
    if (!IsNearKnot(bot, narrows.from)) narrows.knot.reset();
    if (isInNewKnot) narrows.knot = narrows.from;
    narrows.cells.clear();
    const float passing =
        othersRadius > 0
            ? kCrowd.passingPairs *
                  (bot.settings.radius + std::min(othersRadius, kCrowd.greatestRadii * bot.settings.radius))
            : 0;
    ListLegs(bot);
    found_.clear();
    for (const SurveyedLeg& leg : legs_) MeasureLeg(bot, leg, passing);
    if (KeepsMargins(bot)) DropCrowdedPosts(found_, PostSpacing(bot.settings.radius));
    AssemblePassages(bot, legs_, found_, passing);
    // A bot that was inside a passage is still as far in, though the part behind it is not measured again.
    const float left = bot.RemainingInPlan();
    if (bot.approach.toPassage < 0 && !narrows.passages.empty() &&
        left - narrows.passages[0].entry < 2 * PostSpacing(bot.settings.radius))
        narrows.passages[0].entry = std::max(narrows.passages[0].entry, left - bot.approach.toPassage);
    if (passing > 0) {
        KeepSpare(narrows.posts, kSparePosts);
        KeepSpare(narrows.passages, 4);
        KeepSpare(bot.detail->wayBackCorners, 6);
        KeepSpare(legs_, kSparePosts);
        KeepSpare(found_, 4 * kSparePosts);
        KeepSpare(narrows.cells, 4);
        if (KeepsMargins(bot) && !narrows.passages.empty()) KeepSpareForOtherWay(*bot.detail);
    }
    bot.narrows = {bot.narrows.revision, bot.survey.requestedCount,
                   static_cast<std::uint16_t>(bot.narrows.count + 1), othersRadius, bot.RemainingInPlan()};
    return true;
}

void NarrowsSurveyor::ListLegs(const BotRecord& bot) {
    const std::span<const PathPoint> points = bot.Points();
    const std::uint32_t next = bot.course.next;
    legs_.clear();
    double left = 0;
    Vec3f end = points.back().position;
    const auto addLegFrom = [&](const PathPoint& from, std::size_t edge) {
        legs_.push_back({from, end, static_cast<float>(left), static_cast<std::uint32_t>(edge)});
        left += Distance(from.position, std::exchange(end, from.position));
    };
    for (std::size_t edge = points.size() - 1; edge-- > next;) addLegFrom(points[edge], edge);
    // The edge that the bot is on is taken as it has to walk it from where it is.
    const std::uint32_t edge = std::max(next, 1U) - 1;
    if (bot.task.activity == Activity::Crossing) {
        addLegFrom(points[edge], edge);
    } else {
        const auto& corners = bot.detail->wayBackCorners;
        for (std::size_t corner = bot.course.aim.isWayBack ? corners.size() : 0; corner-- > 0;)
            addLegFrom({corners[corner]}, edge);
        addLegFrom({bot.stance.position.At(bot.stance.y), bot.stance.triangle}, edge);
    }
    std::ranges::reverse(legs_);
}

void NarrowsSurveyor::MeasureLeg(BotRecord& bot, const SurveyedLeg& leg, float passing) {
    const Vec3f from = leg.from.position;
    const float leftAtStart = leg.leftAtEnd + leg.Span();
    if (leg.from.link) {
        const WideLink* wide = bot.UsesMesh() ? Live(*bot.rules.mesh).links.FindWide(leg.from.link) : nullptr;
        found_.push_back(
            {.centre = Lerp(from, leg.to, 0.5F),
             .way = UnitOr(leg.to - from, {1, 0, 0}),
             .left = leftAtStart,
             .edge = leg.edge,
             .kind = Post::Kind::Link,
             .isAbreast = wide != nullptr && std::min(Length(wide->from.span), Length(wide->to.span)) >=
                                                 2 * bot.settings.radius});
        return;
    }
    if (passing == 0) return;
    const float radius = bot.settings.radius;
    const float widest = passing + kCrowd.laneRadii * radius;
    if (bot.UsesGrid()) MeasureOnGrid(bot, leg, widest);
    if (!bot.UsesMesh()) return;
    const Rules& rules = bot.rules;
    const std::uint32_t triangle = rules.mesh->IsLive(leg.from.triangle)
                                       ? leg.from.triangle.index
                                       : Hook(Live(*rules.mesh), from, bot.settings.hooking).triangle;
    if (triangle == kNone) return;
    for (const GateFinder::Gate& gate :
         finder_.Find(rules, {rules.FaceOf(triangle), ToLattice(from), ToLattice(leg.to)}, widest,
                      PostSpacing(radius)))
        AddPost(bot, leg, gate);
    Vector<std::uint32_t>& cells = bot.detail->narrows.cells;
    for (const std::uint32_t face : finder_.Faces()) {
        constexpr std::size_t kRecent = 8;
        const std::span recent = std::span(cells).last(std::min(kRecent, cells.size()));
        const std::uint32_t cell = rules.Layer().faces[face].cell;
        if (std::ranges::find(recent, cell) == recent.end()) cells.push_back(cell);
    }
}

void NarrowsSurveyor::MeasureOnGrid(const BotRecord& bot, const SurveyedLeg& leg, float widest) {
    CellWalls walls = WallsOf(bot);
    // Wherever it is heading now, what it cannot come back from is a wall beside this leg.
    walls.aim = Vec2d::Of(leg.to);
    const float length = PlanDistance(leg.from.position, leg.to);
    const float spacing = PostSpacing(bot.settings.radius);
    for (int section = 0; static_cast<float>(section) * spacing < length; ++section) {
        const float begin = static_cast<float>(section) * spacing;
        if (const std::optional<GateFinder::Gate> gate = FindGateOnGrid(
                walls, leg.from.position, leg.to, begin, std::min(begin + spacing, length), widest))
            AddPost(bot, leg, *gate);
    }
}

void NarrowsSurveyor::AddPost(const BotRecord& bot, const SurveyedLeg& leg, const GateFinder::Gate& gate) {
    found_.push_back({.centre = gate.centre,
                      .way = {gate.way.x, 0, gate.way.z},
                      .width = gate.width,
                      .left = leg.leftAtEnd + leg.Span() - gate.along,
                      .edge = leg.edge,
                      .isKnotted = IsNearKnot(bot, gate.centre)});
}

}  // namespace wend::detail
