#include "bot/passages/approach.h"

#include <algorithm>

#include "bot/follow/grid_ground.h"
#include "bot/follow/lane_choice.h"
#include "bot/follow/steering.h"
#include "bot/state/directions.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// Moves `index` to the first item that the bot has not left behind.
template <class Item, class IsBehind>
void Seek(std::uint32_t& index, const Vector<Item>& items, const IsBehind& isBehind) {
    while (index > 0 && !isBehind(items[index - 1])) --index;
    while (index < items.size() && isBehind(items[index])) ++index;
}

void SeekPlace(BotRecord& bot, float left) {
    const bool isCrossing = bot.task.activity == Activity::Crossing;
    const std::uint32_t next = bot.course.next;
    Seek(bot.approach.post, bot.detail->narrows.posts, [&](const Post& post) {
        if (isCrossing) return post.edge + 1 < next;
        if (post.kind == Post::Kind::Link) return post.edge < next;
        return post.left > left + bot.settings.radius && (post.edge < next || next == 0);
    });
    Seek(bot.approach.passage, bot.detail->narrows.passages, [&](const Passage& passage) {
        // It is not out until it is past those who wait at the mouth.
        return passage.endPost <= bot.approach.post || (!isCrossing && passage.exit > left + StandOff(bot));
    });
}

bool CanUseTurn(const BotRecord& bot) {
    if (bot.task.activity == Activity::Crossing) return true;
    return bot.IsFollowing() && bot.CanWalk() && bot.survey.blockage == Blockage::None &&
           bot.settings.maxSpeed > 0;
}

/// Steers for the right half of the narrow place ahead.
Vec2f KeepRight(const BotRecord& bot, Vec2f wish) {
    constexpr float kLookSeconds = 0.4F;
    constexpr float kLeastCosine = 0.2F;
    const float radius = bot.settings.radius;
    const float left = bot.RemainingInPlan();
    if (left < kCrowd.standOffRadii * radius) return wish;
    const std::span posts = std::span(bot.detail->narrows.posts).subspan(bot.approach.post);
    const float look = std::max(radius, kLookSeconds * bot.settings.maxSpeed);
    const auto post = std::ranges::find_if(posts, [&](const Post& one) { return one.left <= left - look; });
    if (post == posts.end() || post->kind != Post::Kind::Ground || post->Room() < 2 * radius ||
        left - post->left > look + kCrowd.bayRadii * radius)
        return wish;
    const Vec2f toCentre = bot.OffsetTo(post->centre);
    const Vec2f leftward = -RightHandOf(post->way.Plan());
    const float aside =
        std::clamp(-Dot(toCentre, leftward), -post->width / 2, -LaneOffset(post->width, radius));
    const Vec2f toLane = toCentre + leftward * aside;
    const Vec2f steered = WithLength(toLane, Length(wish));
    if (Dot(steered, wish) <= kLeastCosine * Dot(wish, wish)) return wish;
    // The lane may begin round a corner.
    const Move move{bot.stance.face, bot.stance.position, bot.stance.position + Vec2d::Of(toLane)};
    return Length(MoveOnGround(bot, move).position - move.to) < radius ? steered : wish;
}

}  // namespace

float StoppingDistance(const BotRecord& bot, float seconds) {
    const float speed = Length(bot.motion.velocity);
    return speed * (speed / (2 * bot.settings.maxAcceleration) + seconds);
}

void FollowNarrows(BotRecord& bot, bool isNewRoute, float seconds) {
    Approach& approach = bot.approach;
    if (!CanUseTurn(bot)) {
        approach = {};
        return;
    }
    const float left = bot.RemainingInPlan();
    if (!isNewRoute && left < approach.openFrom && left > approach.openTo) return;

    const RouteNarrows& narrows = bot.detail->narrows;
    const float radius = bot.settings.radius;
    const bool isCrossing = bot.task.activity == Activity::Crossing;
    const bool wanted = approach.wantsTurn;
    const std::uint32_t passageBefore = approach.passage;
    approach = {.post = isNewRoute ? 0 : approach.post, .passage = isNewRoute ? 0 : approach.passage};
    SeekPlace(bot, left);
    approach.openFrom = approach.post > 0 ? narrows.posts[approach.post - 1].left - radius : HUGE_VALF;
    approach.openTo = -1;
    if (approach.post == narrows.posts.size()) return;
    const Post& post = narrows.posts[approach.post];
    const float asking =
        StandOff(bot) + kCrowd.askRadii * radius + BrakingDistance(bot) + 2 * bot.settings.maxSpeed * seconds;
    const float queuing = std::max(asking, kCrowd.queueRadii * radius);
    // Only a passage has a long queue.
    const float nextEntry =
        approach.passage < narrows.passages.size() ? narrows.passages[approach.passage].entry : -HUGE_VALF;
    approach.openTo = std::max(nextEntry + queuing, post.left + 2 * kCrowd.bayRadii * radius);
    if (left > approach.openTo) return;

    if (post.kind <= Post::Kind::Link) approach.toNarrows = left - post.entry;
    if (left - post.left < kCrowd.bayRadii * radius) approach.way = post.way.Plan();
    approach.mouth = post.centre.Plan();
    if (approach.passage == narrows.passages.size()) return;
    const Passage& passage = narrows.passages[approach.passage];
    approach.toPassage = isCrossing ? std::min(0.0F, left - passage.entry) : left - passage.entry;
    const bool isInQueue =
        (wanted && (isNewRoute || passageBefore == approach.passage)) || bot.encounter.isBehindQueue;
    approach.wantsTurn = approach.toPassage <= (isInQueue ? queuing : asking);
    approach.isInKnot = approach.wantsTurn && narrows.knot;
    if (approach.wantsTurn || post.left <= passage.entry + kCrowd.standOffRadii * radius)
        approach.mouth = narrows.posts[passage.firstPost].centre.Plan();
}

std::optional<LaneEdge> FindLaneEdge(const BotRecord& bot) {
    if (bot.approach.toNarrows > 0 || bot.encounter.oncomingSeconds >= kCrowd.laneSeconds) return {};
    const Post& post = bot.detail->narrows.posts[bot.approach.post];
    const float radius = bot.settings.radius;
    const Vec2f toCentre = bot.OffsetTo(post.centre);
    const Vec2f way = post.way.Plan();
    const bool runsAlong =
        Dot(way, bot.wish) > 0.5F * Length(bot.wish) && std::fabs(Dot(toCentre, way)) < 2 * radius;
    if (post.kind != Post::Kind::Ground || post.Room() < 2 * radius || !runsAlong ||
        bot.RemainingInPlan() < kCrowd.standOffRadii * radius)
        return {};
    return LaneEdge{-RightHandOf(way), -Dot(toCentre, RightHandOf(way)) - LaneOffset(post.width, radius)};
}

Vec2f WishAmongNarrows(const BotRecord& bot, float seconds) {
    Vec2f wish = bot.wish;
    if (bot.approach.way == Vec2f{} && !bot.turn.IsHeld()) return wish;
    if (bot.turn.IsHeld()) {
        const float room = std::max(0.0F, bot.approach.toPassage - StandOff(bot));
        wish = AtMost(wish, std::min(room / seconds, ApproachSpeed(bot, room, 0, seconds)));
    }
    // Those who all want one place on a wide link fan out along it.
    if (const std::optional<LinkLane> lane = FindNearestLane(bot, HUGE_VALF))
        return WithLength(bot.OffsetTo(lane->entry.Position()), Length(wish));
    // Only one that keeps pace with a leader has a place of its own there.
    const bool isInCorridor = bot.encounter.hasCompany && bot.approach.toNarrows < -StandOff(bot) &&
                              bot.pace.speedLimit == HUGE_VALF;
    const bool keepsRight =
        bot.turn.IsHeld() || bot.encounter.oncomingSeconds < kCrowd.laneSeconds || isInCorridor;
    return keepsRight && bot.IsUnderway() && bot.HasWalls() && wish != Vec2f{} ? KeepRight(bot, wish) : wish;
}

}  // namespace wend::detail
