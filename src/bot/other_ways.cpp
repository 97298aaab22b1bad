#include "bot/other_ways.h"

#include <algorithm>

#include "bot/bot_rules.h"
#include "bot/state/directions.h"

namespace wend::detail {
namespace {

/// A way round that takes more search than this is too far to be worth it.
constexpr std::uint64_t kMostSteps = 8000;
/// Nobody stands waiting for these, so they go after plans of the default priority.
constexpr int kSearchPriority = -1;
/// Queues further along than this many posts will have changed before the bot gets there.
constexpr int kMostProbes = 200;

/// A queue that stands still has no end in sight.
float WaitOf(const BotRecord& bot) {
    return bot.headway.stillSeconds > kCrowd.shutSeconds ? HUGE_VALF : bot.turn.expectedWait;
}

/// The narrowest post of its passage that the bot has still before it.
const Post* PostToAvoid(const BotRecord& bot) {
    const RouteNarrows& narrows = bot.detail->narrows;
    const Post* narrowest = nullptr;
    for (std::uint32_t index = bot.approach.post; index < narrows.passages[bot.approach.passage].endPost;
         ++index) {
        const Post& post = narrows.posts[index];
        const bool isAhead =
            post.kind == Post::Kind::Link ||
            (post.kind == Post::Kind::Ground && post.left < bot.RemainingInPlan() - bot.settings.radius / 2);
        if (isAhead && (narrowest == nullptr || post.width < narrowest->width - kCrowd.progressMetres))
            narrowest = &post;
    }
    return narrowest;
}

float CostOfRest(const BotRecord& bot) {
    const std::span<const PathPoint> rest = bot.Points().subspan(std::max(bot.course.next, 1U) - 1);
    float cost = 0;
    float length = 0;
    for (std::size_t edge = 0; edge + 1 < rest.size(); ++edge) {
        cost += rest[edge].cost;
        length += Distance(rest[edge].position, rest[edge + 1].position);
    }
    return length > 0 ? cost * bot.RemainingInPlan() / length : 0;
}

/// The longest wait at a place, with both directions counted.
float WaitAt(const BotRecord& bot, Vec3f place, Vec3f way, const LaneMarks& marks) {
    const float pair = 2 * bot.settings.radius;
    float along = 0;
    float against = 0;
    float across = 0;  // Cutting through those who come out, and the queue beyond them.
    marks.ForEachNear(place.Plan(), [&](const LaneMark& mark, std::uint32_t /*index*/) {
        const Post& post = mark.post;
        const bool cutsLane = marks[mark.head].post.kind == Post::Kind::Exit &&
                              Distance(post.centre, place) < pair / 2 &&
                              std::fabs(Dot(way, post.way)) < 0.8F * Length(way);
        if (cutsLane) across = std::max(across, marks[mark.head].busySeconds / 2);
        if (post.kind > Post::Kind::Link || post.Room() >= pair || Distance(post.centre, place) > pair)
            return;
        // One that only passes by the mouth does not wait there.
        if (std::fabs(Dot(way, post.way)) < 0.5F * Length(way)) return;
        float& wait = Dot(way, post.way) >= 0 ? along : against;
        const bool isShut =
            mark.isShut || (mark.holders.count != 0 && mark.holders.stillSeconds > kCrowd.shutSeconds);
        wait = std::max(wait,
                        isShut ? HUGE_VALF : mark.busySeconds + (&wait == &against ? mark.lengthSeconds : 0));
    });
    return std::max(along + against, across);
}

float WaitAlong(const BotRecord& bot, const Path& path, const LaneMarks& marks) {
    const std::span<const PathPoint> points = path.Points();
    const float spacing = PostSpacing(bot.settings.radius);
    float wait = 0;
    int probes = 0;
    for (std::size_t edge = 0; edge + 1 < points.size(); ++edge) {
        const Vec3f from = points[edge].position;
        const Vec3f to = points[edge + 1].position;
        const auto count = points[edge].link ? 1 : static_cast<int>(Distance(from, to) / spacing) + 1;
        for (int index = 0; index < count && probes++ < kMostProbes; ++index) {
            const Vec3f place =
                Lerp(from, to, (static_cast<float>(index) + 0.5F) / static_cast<float>(count));
            // Only one that is shut in turn sends a bot back to a passage that it has left.
            if (bot.detail->shunned.Has(place.Plan(), bot.task.pathEnd, 2 * spacing) &&
                bot.headway.stillSeconds < kCrowd.deadlockSeconds)
                return HUGE_VALF;
            // Where the bot stands it is in both queues.
            if (Distance(place, bot.stance.reported) > 2 * spacing)
                wait = std::max(wait, WaitAt(bot, place, to - from, marks));
        }
    }
    return wait;
}

}  // namespace

bool OtherWays::IsWanted(const BotRecord& bot) {
    if (!bot.approach.wantsTurn || !bot.IsUnderway() || !bot.UsesMesh() || bot.task.isEscaping ||
        bot.task.awaitsSector)
        return false;
    // One that has entered turns back only from what will never make way.
    const bool isFree =
        (bot.turn.kind != Turn::Kind::Committed && bot.approach.toPassage > bot.settings.radius) ||
        bot.turn.expectedWait == HUGE_VALF;
    return bot.settings.avoidance.mode == AvoidanceMode::Full && isFree && WaitOf(bot) > kCrowd.worthSeconds;
}

void OtherWays::Update(std::span<BotRecord> bots, std::span<const std::uint32_t> slots,
                       const LaneMarks& marks, QueryQueue& queue, float seconds) {
    found_ = kNone;
    pauseSeconds_ -= seconds;
    if (seeker_ != kNone) {
        if (!search_.IsFinished()) return;
        BotRecord& bot = bots[seeker_];
        if (bot.survey.count == route_ && IsWanted(bot) && IsBetter(bot, marks)) {
            found_ = seeker_;
            bot.detail->shunned.Add(avoided_, bot.task.pathEnd);
        }
        // Where there is no other way, looking for one should cost next to nothing.
        pauseSeconds_ = search_.GetResult() == PathResult::Found ? 0 : kCrowd.rethinkSeconds;
        seeker_ = kNone;
        return;
    }
    if (pauseSeconds_ > 0) return;
    // A stride that shares no factor with the count comes to all in the end, and to each crowd soon.
    constexpr std::size_t kStride = 7919;
    for (std::size_t tried = 0; tried < std::min<std::size_t>(slots.size(), kMostProbes); ++tried) {
        cursor_ = (cursor_ + kStride) % (slots.size() + (slots.size() % kStride == 0 ? 1 : 0));
        const std::uint32_t slot = slots[cursor_ % slots.size()];
        BotRecord& bot = bots[slot];
        if (!IsWanted(bot) || PostToAvoid(bot) == nullptr) continue;
        // A new plan may have led it back to one that it has left.
        const bool hasLeftIt = bot.detail->shunned.Has(PostToAvoid(bot)->centre.Plan(), bot.task.pathEnd,
                                                       2 * PostSpacing(bot.settings.radius));
        if (hasLeftIt && WaitOf(bot) != HUGE_VALF) continue;
        seeker_ = slot;
        Begin(bot, queue);
        return;
    }
    pauseSeconds_ = kCrowd.reviewSeconds;
}

void OtherWays::Begin(BotRecord& bot, QueryQueue& queue) {
    const Post& post = *PostToAvoid(bot);
    PrepareSearch(bot, search_);
    InitializeFrom(bot, search_, bot.Points().back().position);
    search_.SetClosestDistance(0);
    search_.SetMaxSteps(kMostSteps);
    const Vec2f half = LeftOf(post.way.Plan()) * (post.width / 2);
    const Barrier barrier{post.centre + Vec3f{half.x, 0, half.z}, post.centre - Vec3f{half.x, 0, half.z}};
    SetBarriers(search_, std::span(&barrier, post.kind == Post::Kind::Link ? 0 : 1));
    if (post.kind == Post::Kind::Link) {
        closedLinks_ = ClosedSetOf(bot).links;
        closedLinks_.push_back(bot.Points()[post.edge].link);
        search_.SetClosedLinks(closedLinks_);
    }
    avoided_ = post.centre.Plan();
    route_ = bot.survey.count;
    const Status pushed = queue.Push(search_, {}, kSearchPriority);
    WEND_ASSERT(pushed, "a finished search is still in the queue");
}

bool OtherWays::IsBetter(const BotRecord& bot, const LaneMarks& marks) const {
    if (search_.GetResult() != PathResult::Found) return false;
    const Path& path = search_.GetPath();
    const float extra = kCrowd.wayRoundFactor * (path.Cost() - CostOfRest(bot)) / bot.settings.maxSpeed;
    const float wait = extra + WaitAlong(bot, path, marks);
    return wait != HUGE_VALF && wait + kCrowd.worthSeconds < kCrowd.worthShare * WaitOf(bot);
}

void OtherWays::Cancel(std::uint32_t slot, QueryQueue& queue) {
    if (found_ == slot) found_ = kNone;
    if (seeker_ != slot) return;
    queue.Cancel(search_);
    seeker_ = kNone;
}

}  // namespace wend::detail
