#include "bot/passages/turns.h"

#include <algorithm>

#include "bot/follow/headway.h"
#include "bot/passages/approach.h"
#include "bot/passages/vehicle_lanes.h"
#include "core/hooks/zone.h"
#include "core/maths/ordering.h"

namespace wend::detail {
namespace {

using Kind = Turn::Kind;

/// How many marks there is room for from the start, for each bot and in any case.
constexpr std::size_t kMarksPerBot = 2;
constexpr std::size_t kLeastMarks = 256;

const Passage& PassageOf(const BotRecord& bot) {
    return bot.detail->narrows.passages[bot.approach.passage];
}

/// What the bot has yet to go through of its passage.
std::span<const Post> PostsAhead(const BotRecord& bot) {
    const Passage& passage = PassageOf(bot);
    const std::uint32_t first = std::max(passage.firstPost, bot.approach.post);
    return std::span(bot.detail->narrows.posts).subspan(first, passage.endPost - first);
}

LinkId LinkAt(const BotRecord& bot, const Post& post) {
    return post.kind == Post::Kind::Link ? bot.Points()[post.edge].link : LinkId{};
}

/// How many the link takes at once.
std::uint32_t CapacityOf(const BotRecord& bot, LinkId id) {
    const LinkInfo link =
        id && bot.detail->database != nullptr ? bot.detail->database->GetNavGraph().GetLink(id) : LinkInfo{};
    return link && link.desc->capacity != 0 ? link.desc->capacity : kNone;
}

bool IsWideAndRationed(const BotRecord& bot, LinkId id) {
    return CapacityOf(bot, id) != kNone && bot.detail->database->GetNavGraph().GetLink(id).desc->IsWide();
}

/// The soonest that the bot can be at a post.
float SecondsTo(const BotRecord& bot, const Post& post) {
    return std::max(0.0F, bot.RemainingInPlan() - post.left) / std::max(bot.settings.maxSpeed, 1e-3F);
}

/// The time that the bot takes up in a file.
float TimeInFile(const BotRecord& bot) {
    const float body = 2 * bot.settings.radius * (1 + kCrowd.spacingPairs);
    return body / std::max(bot.settings.maxSpeed, 1e-3F) + kCrowd.gapSeconds * (1 - kCrowd.trustedShare);
}

/// Its share of the time of a link with a capacity.
float TimeOnLink(const BotRecord& bot, const Post& post) {
    const LinkId link = LinkAt(bot, post);
    if (!link) return 0;
    const Vec3f span = bot.Points()[post.edge + 1].position - bot.Points()[post.edge].position;
    const float walk = Length(span.Plan()) + StandOff(bot);
    return (walk / std::max(bot.settings.maxSpeed, 1e-3F) + std::fabs(span.y) / bot.follower.climbSpeed) /
           static_cast<float>(CapacityOf(bot, link));
}

float CrossingSeconds(const BotRecord& bot) {
    return (PassageOf(bot).entry - PassageOf(bot).exit) / std::max(bot.settings.maxSpeed, 1e-3F);
}

/// How long the bot lets the other direction go on.
float Patience(const BotRecord& bot) {
    const float seconds = kCrowd.turnSeconds + kCrowd.turnCrossings * CrossingSeconds(bot);
    if (bot.turn.outranks) return seconds / kCrowd.priorityFactor;
    return bot.turn.isOutranked ? seconds * kCrowd.priorityFactor : seconds;
}

/// How long the bot has waited. Where only a few get a turn at once, one from the back of the crowd would
/// keep all waiting while it threads its way forward, so to stand near counts too.
float Seniority(const BotRecord& bot) {
    const bool isRationed = std::ranges::any_of(
        PostsAhead(bot), [&](const Post& post) { return CapacityOf(bot, LinkAt(bot, post)) != kNone; });
    const float radiiAway = isRationed ? bot.approach.toPassage / std::max(bot.settings.radius, 1e-3F) : 0;
    return bot.turn.waited - kCrowd.secondsPerRadius * radiiAway;
}

void Include(LaneMark::Users& users, const LaneMark::Users& more) {
    users = {std::max(users.radius, more.radius), std::min(users.stillSeconds, more.stillSeconds),
             users.groups | more.groups, users.count + more.count, std::max(users.priority, more.priority)};
}

enum class Relation : std::uint8_t { Apart, Along, Against };

Relation Relate(const Post& post, float radius, const LaneMark& mark) {
    constexpr float kOpposed = -0.5F;
    constexpr float kAlike = 0.7F;
    const Post& other = mark.post;
    if (post.kind != other.kind) return Relation::Apart;
    const Vec3f offset = other.centre - post.centre;
    const float pair = radius + std::max({mark.holders.radius, mark.due.radius, radius});
    if (Dot(offset.Plan(), offset.Plan()) > pair * pair || std::fabs(offset.y) > pair) return Relation::Apart;
    const float cosine = Dot(post.way, other.way);
    if (post.kind == Post::Kind::Exit) return cosine > -kOpposed ? Relation::Along : Relation::Apart;
    if (cosine > kAlike) return Length(offset) <= PostSpacing(radius) / 2 ? Relation::Along : Relation::Apart;
    // Two flights of a stair, or two sides of a thin wall, are not one place.
    const bool isInLine =
        post.kind != Post::Kind::Ground ||
        std::fabs(Cross(post.way.Plan(), offset.Plan())) <= (post.width + other.width + radius) / 2;
    return cosine < kOpposed && isInLine ? Relation::Against : Relation::Apart;
}

/// Whether the bot would be unable to pass some of a mark's users.
bool Bars(const BotRecord& bot, const Post& post, const LaneMark& mark, const LaneMark::Users& users) {
    const AvoidanceSettings& avoidance = bot.settings.avoidance;
    const float room = post.isKnotted || mark.post.isKnotted ? 0 : std::max(post.width, mark.post.width);
    return avoidance.mode == AvoidanceMode::Full && (users.groups & avoidance.avoidedGroups) != 0 &&
           room < kCrowd.passingPairs * (bot.settings.radius + users.radius);
}

/// Whether the bot is by well before the holders come, or they are before it. One that is inside already goes
/// on for as long as there is any hope of that.
bool Misses(const BotRecord& bot, const Post& post, const LaneMark& mark, bool isInside) {
    if (post.kind == Post::Kind::Link) return false;
    const auto atWorst = [&](float seconds) {
        return isInside ? seconds + kCrowd.waitingSeconds
                        : seconds * kCrowd.marginFactor + kCrowd.marginSeconds;
    };
    const float arrival = SecondsTo(bot, post);
    const float toEntry = std::max(0.0F, bot.approach.toPassage) / std::max(bot.settings.maxSpeed, 1e-3F);
    return atWorst(arrival) < mark.soonest || atWorst(mark.latest) < arrival - toEntry;
}

/// Whether the bot would come to rest in the way of holders that are still behind it.
bool WouldShutOut(const BotRecord& bot, const Post& post, const LaneMark& mark) {
    return PassageOf(bot).holdsGoal && post.kind == Post::Kind::Ground && mark.awaited &&
           post.left < 2 * bot.settings.radius && Bars(bot, post, mark, mark.holders);
}

/// Whether the bot lets holders that outrank it come up to the mouth and go in before it.
bool LetsGoFirst(const BotRecord& bot, const Post& post, const LaneMark& mark) {
    return mark.awaited > PriorityInQueue(bot, INT16_MAX) && bot.approach.toPassage > 0 &&
           Bars(bot, post, mark, mark.holders);
}

/// Counts the bot among those that have to get through at a mark.
void JoinFile(BotRecord& bot, const Post& post, LaneMark& mark) {
    if (post.kind <= Post::Kind::Link && post.Room() < 2 * bot.settings.radius)
        bot.turn.expectedWait = std::max(bot.turn.expectedWait, mark.busySeconds);
    mark.busySeconds += std::max(TimeInFile(bot), TimeOnLink(bot, post));
    mark.lengthSeconds = std::max(mark.lengthSeconds, CrossingSeconds(bot));
    mark.isShut = mark.isShut || (bot.encounter.isBarred && post.kind == Post::Kind::Ground &&
                                  bot.RemainingInPlan() - post.left < 2 * StandOff(bot));
}

void Hold(const BotRecord& bot, const Post& post, LaneMark& mark) {
    const bool isOnTime =
        bot.turn.kind == Kind::Committed && bot.headway.stalledSeconds < kCrowd.waitingSeconds;
    const float arrival = SecondsTo(bot, post);
    mark.soonest = std::min(mark.soonest, arrival);
    mark.latest = std::max(mark.latest, isOnTime ? arrival : HUGE_VALF);
    if (bot.approach.toPassage > 0) mark.awaited = std::max(mark.awaited, {bot.settings.avoidance.priority});
}

}  // namespace

void Turns::Update(std::span<BotRecord> bots, std::span<const std::uint32_t> slots,
                   std::span<const std::uint32_t> vehicles, float greatestRadius, float seconds) {
    const Zone zone("Wend passages");
    tick_ = seconds;
    sinceReview_ += seconds;
    bool hasNews = slots.empty() != marks_.IsEmpty();
    greatestPriority_ = INT16_MIN;
    for (const std::uint32_t slot : slots) {
        BotRecord& bot = bots[slot];
        greatestPriority_ = std::max(greatestPriority_, bot.settings.avoidance.priority);
        const bool isSamePassage = bot.turn.kind != Kind::None && bot.turn.route == bot.narrows.count &&
                                   bot.turn.passage == static_cast<std::uint16_t>(bot.approach.passage);
        if (bot.approach.wantsTurn && isSamePassage) continue;
        hasNews = true;
        // A new route through the same passage keeps the bot's place.
        const bool keepsPlace = bot.approach.wantsTurn && bot.turn.route != bot.narrows.count;
        if (!keepsPlace) bot.turn = {};
        bot.turn.route = bot.narrows.count;
        bot.turn.passage = static_cast<std::uint16_t>(bot.approach.passage);
    }
    claims_.reserve(bots.size());
    matches_.reserve(kLeastMarks);
    if (!hasNews && sinceReview_ < kCrowd.reviewSeconds) return;

    marks_.Clear(2 * kCrowd.comfortPairs * greatestRadius + PostSpacing(greatestRadius) / 2,
                 bots.size() > 1 ? kLeastMarks + kMarksPerBot * bots.size() : 0);
    claims_.clear();
    wideLinkUsers_.clear();
    for (const std::uint32_t slot : slots) {
        if (bots[slot].approach.wantsTurn) claims_.push_back(ClaimOf(bots[slot], slot));
    }
    Sort(claims_.begin(), claims_.end());
    for (const std::uint32_t slot : claims_.empty() ? vehicles.first(0) : vehicles)
        MarkLaneOfVehicle(bots[slot], marks_);
    for (const Claim& claim : claims_) {
        BotRecord& bot = bots[claim.slot];
        Decide(bot, Check(bot, claim.precedence), claim.precedence, sinceReview_);
        Mark(bot, claim.precedence);
    }
    for (const Claim& claim : claims_) AddOncomingWait(bots[claim.slot]);
    sinceReview_ = 0;
}

Turns::Claim Turns::ClaimOf(const BotRecord& bot, std::uint32_t slot) const {
    const Turn& turn = bot.turn;
    const Passage& passage = PassageOf(bot);
    const float distance = bot.approach.toPassage;
    if (bot.task.activity == Activity::Crossing) return {Precedence::Unstoppable, 0, 0, slot};
    if (turn.MayGo() && std::min(turn.seconds, bot.headway.stillSeconds) > LapseSeconds(bot))
        return {Precedence::Lapsed, 0, distance, slot};
    if (turn.kind == Kind::Committed)
        return {Precedence::Committed, 0, static_cast<double>(turn.ticket), slot};
    // Those on their way out of a dead end go before those on their way in.
    if (distance <= bot.settings.radius / 2)
        return {Precedence::Inside, passage.holdsGoal ? 1 : 0, bot.RemainingInPlan() - passage.exit, slot};
    if (turn.waited > (turn.IsHeld() || passage.holdsGoal ? Patience(bot) : kCrowd.lapseSeconds))
        return {Precedence::Due, -PriorityInQueue(bot, greatestPriority_), -Seniority(bot), slot};
    // Of those that will stay in the passage, the one that goes furthest is first.
    if (passage.holdsGoal) return {Precedence::Asking, INT32_MAX, -passage.entry, slot};
    // Of one priority, those who have the turn keep it.
    return {Precedence::Asking, -2 * bot.settings.avoidance.priority - (turn.kind == Kind::Granted ? 1 : 0),
            distance, slot};
}

Turns::Clash Turns::Check(const BotRecord& bot, Precedence precedence) {
    Clash clash;
    matches_.clear();
    for (const Post& post : PostsAhead(bot)) {
        const LinkId link = LinkAt(bot, post);
        LaneMark::Users onLink;
        std::uint32_t& match = matches_.emplace_back(kNone);
        marks_.ForEachNear(post.centre.Plan(), [&](const LaneMark& mark, std::uint32_t index) {
            const bool isSameLink = link && mark.link == link && mark.mesh == bot.rules.mesh;
            if (isSameLink) Include(onLink, mark.holders);
            const Relation relation =
                mark.head == index ? Relate(post, bot.settings.radius, mark) : Relation::Apart;
            if (relation == Relation::Against) Meet(bot, precedence, post, mark, clash);
            if (relation != Relation::Along) return;
            if (!link || isSameLink) match = index;
            Join(bot, precedence, post, mark, clash);
        });
        if (const auto wide = wideLinkUsers_.find({bot.rules.mesh, link}); wide != wideLinkUsers_.end())
            onLink = wide->second;
        if (link && onLink.count >= CapacityOf(bot, link)) Include(clash.holders, onLink);
    }
    return clash;
}

void Turns::Meet(const BotRecord& bot, Precedence precedence, const Post& post, const LaneMark& mark,
                 Clash& clash) {
    if (Bars(bot, post, mark, mark.holders) && !Misses(bot, post, mark, precedence <= Precedence::Committed))
        Include(clash.holders, mark.holders);
    // Those who have waited long themselves go together, or each would get a turn of its own.
    if (precedence >= Precedence::Due && Bars(bot, post, mark, mark.due) &&
        mark.overdue >= 2 * bot.turn.waited) {
        clash.isBehindDue = true;
        clash.dueStill = std::min(clash.dueStill, mark.due.stillSeconds);
    }
}

void Turns::Join(const BotRecord& bot, Precedence precedence, const Post& post, const LaneMark& mark,
                 Clash& clash) {
    const bool isAsking = precedence == Precedence::Asking;
    if ((isAsking && WouldShutOut(bot, post, mark)) ||
        ((isAsking || precedence == Precedence::Due) && LetsGoFirst(bot, post, mark)))
        Include(clash.holders, mark.holders);
}

void Turns::Decide(BotRecord& bot, const Clash& clash, Precedence precedence, float seconds) {
    Turn& turn = bot.turn;
    const bool isTaken = clash.holders.count != 0;
    const bool mayGo = precedence == Precedence::Unstoppable || (!isTaken && !clash.isBehindDue);
    if (precedence == Precedence::Lapsed && !mayGo && turn.expectedWait != HUGE_VALF) bot.headway.NoteLapse();
    turn.seconds = mayGo ? turn.seconds + seconds : 0;
    if (turn.seconds > kCrowd.turnSeconds || precedence == Precedence::Lapsed) turn.waited = 0;
    // The wait for one whose own turn has yet to begin does not count, or it would never get one.
    if (isTaken) turn.waited += seconds;
    turn.queuedSeconds += seconds;
    turn.holdersStill = mayGo ? HUGE_VALF : std::min(clash.holders.stillSeconds, clash.dueStill);
    turn.outranks = isTaken && bot.settings.avoidance.priority > clash.holders.priority;
    turn.isOutranked = isTaken && bot.settings.avoidance.priority < clash.holders.priority;

    constexpr float kPastStandOff = 0.75F;
    const float toCommit =
        bot.approach.toPassage - StoppingDistance(bot, std::max(tick_, kCrowd.reviewSeconds));
    const bool isNear = toCommit < kPastStandOff * StandOff(bot) ||
                        (turn.kind == Kind::Committed && toCommit < 2 * StandOff(bot));
    const Kind before =
        std::exchange(turn.kind, !mayGo ? Kind::Held : (isNear ? Kind::Committed : Kind::Granted));
    if (turn.kind == Kind::Committed && before != Kind::Committed) turn.ticket = ++lastTicket_;
}

std::uint32_t Turns::AddMark(const BotRecord& bot, const Post& post) {
    const std::uint32_t head =
        marks_.Add({post, post.left - PassageOf(bot).exit, bot.rules.mesh, LinkAt(bot, post)});
    if (post.kind != Post::Kind::Exit) return head;
    const float spacing = PostSpacing(bot.settings.radius);
    for (int index = 1; static_cast<float>(index) * spacing < post.width; ++index) {
        const float along = static_cast<float>(index) * spacing;
        marks_.Add({.post = {.centre = post.centre + post.way * along,
                             .way = post.way,
                             .width = HUGE_VALF,
                             .kind = Post::Kind::Apron},
                    .toEnd = -along,
                    .head = head});
    }
    return head;
}

/// The two directions take turns, so as many pass the other way as are ahead of the bot, and at least one
/// turn's worth.
void Turns::AddOncomingWait(BotRecord& bot) const {
    const Post& post = bot.detail->narrows.posts[PassageOf(bot).narrowest];
    float oncoming = 0;
    bool isShut = bot.encounter.isBarred;
    marks_.ForEachNear(post.centre.Plan(), [&](const LaneMark& mark, std::uint32_t /*index*/) {
        const bool isTight =
            std::max(post.Room(), mark.post.Room()) < kCrowd.passingPairs * 2 * bot.settings.radius;
        isShut = isShut || (mark.isShut && Relate(post, bot.settings.radius, mark) != Relation::Apart);
        if (isTight && Relate(post, bot.settings.radius, mark) == Relation::Against)
            oncoming = std::max(oncoming, mark.busySeconds);
    });
    if (isShut) bot.turn.expectedWait = HUGE_VALF;
    if (oncoming == 0) return;
    const float first = bot.turn.IsHeld() ? std::max(0.0F, Patience(bot) - bot.turn.waited) : 0;
    const float crossing = bot.turn.IsHeld() ? CrossingSeconds(bot) : 0;
    bot.turn.expectedWait += std::min(oncoming, bot.turn.expectedWait + first) + crossing;
}

void Turns::Mark(BotRecord& bot, Precedence precedence) {
    const AvoidanceSettings& avoidance = bot.settings.avoidance;
    const bool isDue = precedence == Precedence::Due || precedence == Precedence::Inside;
    // One that the game keeps on a link fills its place there, but does not shut it for good.
    const bool isHeeded =
        avoidance.mode != AvoidanceMode::Off &&
        (precedence != Precedence::Unstoppable || bot.headway.stillSeconds < kCrowd.turnSeconds);
    const LaneMark::Users self{bot.settings.radius, bot.headway.stillSeconds, isHeeded ? avoidance.groups : 0,
                               1, avoidance.priority};
    ++claimCount_;
    bot.turn.expectedWait = 0;
    const std::span<const Post> posts = PostsAhead(bot);
    for (std::size_t index = 0; index < posts.size(); ++index) {
        const Post& post = posts[index];
        if (!bot.turn.MayGo() && post.kind == Post::Kind::Apron) continue;
        LaneMark& mark = marks_[matches_[index] != kNone ? matches_[index] : AddMark(bot, post)];
        if (post.kind == Post::Kind::Ground) mark.post.width = std::min(mark.post.width, post.width);
        mark.post.isKnotted = mark.post.isKnotted || post.isKnotted;
        if (std::exchange(mark.lastClaim, claimCount_) == claimCount_) continue;
        JoinFile(bot, post, mark);
        if (bot.turn.MayGo()) {
            Include(mark.holders, self);
            Hold(bot, post, mark);
            if (const LinkId link = LinkAt(bot, post); IsWideAndRationed(bot, link))
                Include(wideLinkUsers_[{bot.rules.mesh, link}], self);
        } else if (post.kind == Post::Kind::Exit) {
            Include(mark.waiting, self);
        } else if (isDue) {
            Include(mark.due, self);
            mark.overdue = std::max(
                mark.overdue, precedence == Precedence::Inside ? HUGE_VALF : bot.turn.waited - Patience(bot));
        }
    }
}

}  // namespace wend::detail
