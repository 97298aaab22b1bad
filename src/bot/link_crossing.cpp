// Entering, crossing and leaving links. It all runs on the caller's thread, as bots compete for links.
#include <algorithm>
#include <tuple>

#include "bot/bot_system.h"
#include "bot/follow/aiming.h"
#include "bot/follow/following.h"
#include "bot/follow/headway.h"
#include "bot/follow/lane_choice.h"
#include "bot/follow/placement.h"
#include "bot/follow/steering.h"
#include "bot/state/directions.h"
#include "core/maths/ordering.h"
#include "wend/bot/link_motion.h"

namespace wend::detail {
namespace {

/// A bot that the game moves has crossed once the motion is over and it is this near to the exit in plan.
constexpr float kExitReach = 0.25F;
/// A bot that is told it has crossed is believed if it stands within this height of the exit.
constexpr float kExitHeight = 1;

LinkMotion MotionOf(const BotRecord& bot) {
    return LinkMotion::Across(bot.detail->crossing->traversal, bot.settings.maxSpeed, bot.follower);
}

LinkId LinkOf(const BotRecord& bot) {
    return bot.task.activity == Activity::Crossing ? bot.detail->crossing->traversal.link
                                                   : bot.Points()[bot.course.next].link;
}

/// Whether it is on a link, or ready to enter one.
bool UsesLink(BotRecord& bot) {
    const bool isAtLink = bot.course.aim.isLinkEntry && bot.turn.MayGo() &&
                          (HasReachedAim(bot) || FindNearestLane(bot, bot.settings.radius));
    return isAtLink || bot.task.activity == Activity::Crossing;
}

bool IsOnWideLink(const BotRecord& bot) {
    return bot.UsesMesh() && Live(*bot.rules.mesh).links.FindWide(LinkOf(bot)) != nullptr;
}

bool HasFloor(const BotRecord& bot, Vec3f position) {
    return !bot.UsesMesh() || static_cast<bool>(Hook(Live(*bot.rules.mesh), position, bot.settings.hooking));
}

/// Whether a bot at `place` would be in the one ahead of it. It does not wait for one that the game keeps
/// there.
bool WouldBump(const BotRecord& bot, Vec3f place, const BotRecord& ahead) {
    const AvoidanceSettings& avoidance = bot.settings.avoidance;
    if (avoidance.mode != AvoidanceMode::Full || ahead.headway.stillSeconds >= kCrowd.turnSeconds ||
        (avoidance.avoidedGroups & ahead.settings.avoidance.groups) == 0)
        return false;
    const Vec3f other = ahead.stance.reported;
    return PlanDistance(place, other) < bot.settings.radius + ahead.settings.radius &&
           other.y < place.y + bot.settings.height && place.y < other.y + ahead.settings.height;
}

bool WouldBump(const BotRecord& bot, Vec3f place, std::span<BotRecord* const> ahead) {
    return std::ranges::any_of(ahead, [&](const BotRecord* other) { return WouldBump(bot, place, *other); });
}

}  // namespace

void BotSystem::BindLink(const Database& database, LinkId link, LinkBinding binding) {
    std::swap(databases_[&database].links[link], binding);
}

BotSystem::LinkBinding BotSystem::FindBinding(const Database& database, LinkId link) const {
    const auto marks = databases_.find(&database);
    if (marks == databases_.end() || IsForeign(link, Access::GetMesh(database).owner)) return {};
    const auto binding = marks->second.links.find(link);
    return binding != marks->second.links.end() ? binding->second : LinkBinding{};
}

void BotSystem::DropRemovedLinks(const Database& database) {
    DatabaseMarks& marks = databases_[&database];
    if (std::exchange(marks.revision, database.GetRevision()) == database.GetRevision()) return;
    std::erase_if(marks.links,
                  [&](const auto& entry) { return !database.GetNavGraph().GetLink(entry.first); });
}

/// Turns keep out those who come the other way. Here, those who go the same way keep their distance.
void BotSystem::UpdateLinks(float seconds) {
    linkUsers_.clear();
    for (std::size_t slot = 0; slot < isBusy_.size(); ++slot) {
        if (isBusy_[slot] == 0) continue;
        BotRecord& bot = bots_[slot];
        if (UsesLink(bot)) linkUsers_.push_back(&bot);
    }
    Sort(linkUsers_, {}, [&](const BotRecord* bot) {
        const double share = bot->task.activity == Activity::Crossing ? bot->detail->crossing->share : -1;
        return std::tuple(LinkOf(*bot).index, -share, bot->turn.ticket, SlotOf(*bot));
    });
    // The front of the list is used again, for those on the same link as the next bot and ahead of it.
    std::span<BotRecord*> ahead;
    for (BotRecord* bot : linkUsers_) {
        if (!ahead.empty() && (LinkOf(*ahead.back()) != LinkOf(*bot) ||
                               ahead.back()->detail->database != bot->detail->database))
            ahead = {};
        if (bot->task.activity != Activity::Crossing) {
            if (!WouldBump(*bot, bot->stance.reported, ahead)) EnterLink(*bot);
        } else if (bot->control.traversesLinks && !bot->control.isPaused) {
            PlayLink(*bot, ahead, seconds);
        } else {
            WatchStandstill(*bot, bot->stance.shift != Vec2f{}, seconds);
        }
        if (bot->task.activity != Activity::Crossing || bot->settings.avoidance.mode == AvoidanceMode::Off)
            continue;
        // In single file, only the last of them matters.
        ahead = std::span(linkUsers_).first(IsOnWideLink(*bot) ? ahead.size() + 1 : 1);
        ahead.back() = bot;
    }
}

void BotSystem::EnterLink(BotRecord& bot) {
    BotDetail& detail = *bot.detail;
    const PathPoint& entry = bot.Points()[bot.course.next];
    const LinkInfo link = detail.Ground()->GetNavGraph().GetLink(entry.link);
    if (link.state != LinkState::Open) {
        bot.survey.Request();
        AimAtNext(bot);
        return;
    }
    *detail.crossing = {
        {entry.link, link.desc->traversal, entry.position, bot.Points()[bot.course.next + 1].position,
         bot.stance.reported, link.desc->arc},
        FindBinding(*detail.database, entry.link).listener,
        bot.task.activity == Activity::Crossing ? detail.crossing->lastFloor : bot.stance.reported};
    if (const std::optional<LinkLane> lane = FindNearestLane(bot, bot.settings.radius)) {
        detail.crossing->traversal.enterPosition = lane->entry.Position();
        detail.crossing->traversal.exitPosition = lane->exit.Position();
    }
    // A search from where the bot stood would be of no use on the other side.
    if (IsSearching(bot) && bot.task.activity != Activity::Crossing) {
        if (detail.queuedSearch) queue_->Cancel(*detail.queuedSearch);
        detail.deferred.kind = DeferredOrder::Kind::QueuedSearch;
    }
    PassPoint(bot);
    bot.task.activity = Activity::Crossing;
    ResetHeadway(bot);
    ForgetGround(bot);
    RaiseLinkEvent(bot, BotEventKind::LinkEnter, false);
}

void BotSystem::PlayLink(BotRecord& bot, std::span<BotRecord* const> ahead, float seconds) {
    Crossing& crossing = *bot.detail->crossing;
    const LinkMotion motion = MotionOf(bot);
    const bool wasOver = crossing.share >= 1;
    const double share = seconds < motion.GetDuration()
                             ? std::min(1.0, crossing.share + double{seconds} / motion.GetDuration())
                             : 1;
    const Vec3f target = motion.GetPosition(static_cast<float>(share * motion.GetDuration()));
    // Nobody can stop in the middle of a jump.
    const bool isExitTaken = bot.settings.avoidance.mode == AvoidanceMode::Full &&
                             bot.headway.stillSeconds < kCrowd.turnSeconds / 2 &&
                             crowd_.IsTaken(SlotOf(bot), bot, target);
    crossing.blockedWay =
        isExitTaken
            ? WithLength((Lerp(target, crossing.traversal.exitPosition, 1e-3F) - bot.stance.reported).Plan(),
                         bot.settings.maxSpeed)
            : Vec2f{};
    if (crossing.traversal.kind != LinkTraversalKind::Jump &&
        (isExitTaken || WouldBump(bot, target, ahead))) {
        bot.motion.Halt();
        if (isExitTaken) WatchStandstill(bot, false, seconds);
        return;
    }
    crossing.share = share;
    // Once it has waited in vain for the exit, it goes on to the end.
    if (bot.headway.stillSeconds < kCrowd.turnSeconds / 2) WatchStandstill(bot, true, seconds);
    if (wasOver && PlanDistance(bot.stance.reported, target) <= kExitReach) {
        bot.motion.output = (target - bot.stance.reported) * (1 / seconds);
        CompleteLink(bot);
        return;
    }
    if (wasOver) crossing.overtime += seconds;
    if (crossing.overtime > bot.follower.stuckSeconds) {
        bot.Raise(BotEventKind::Stuck);
        AbortLink(bot);
        return;
    }
    bot.motion.output = (target - bot.stance.reported) * (1 / seconds);
    bot.motion.velocity = bot.motion.output.Plan();
    TurnToward(bot, bot.motion.velocity, seconds);
    if (!bot.control.updatesPosition) return;
    bot.stance.Report(target);
    if (crossing.share >= 1) CompleteLink(bot);
}

void BotSystem::CompleteLink(BotRecord& bot) {
    const Vec3f exit = bot.detail->crossing->traversal.exitPosition;
    const Vec3f enter = bot.detail->crossing->traversal.enterPosition;
    const PathPoint& point = bot.Points()[bot.course.next];
    const bool isThere = std::fabs(bot.stance.reported.y - exit.y) <= kExitHeight &&
                         Distance(bot.stance.reported, exit) < Distance(bot.stance.reported, enter) &&
                         HasFloor(bot, bot.stance.reported);
    if (!isThere) bot.stance.Report(exit);
    RaiseLinkEvent(bot, BotEventKind::LinkExit, false);
    if (point.link && bot.course.next + 1 < bot.Points().size() && !point.triangle && bot.UsesMesh()) {
        // The vertex is in the air, so the only ways are onward and back.
        const std::uint32_t vertex = bot.course.next;
        EnterLink(bot);
        if (bot.course.next == vertex) LeaveLinks(bot, false);
        return;
    }
    LeaveLinks(bot, true);
}

void BotSystem::AbortLink(BotRecord& bot) {
    RaiseLinkEvent(bot, BotEventKind::LinkExit, true);
    LeaveLinks(bot, false);
}

void BotSystem::LeaveLinks(BotRecord& bot, bool keepsPath) {
    const Vec2f velocity = bot.motion.velocity;
    bot.task.activity = Activity::Following;
    if (keepsPath) {
        const bool isOnOwnLane =
            bot.detail->crossing->traversal.exitPosition == bot.Points()[bot.course.next].position;
        PutAt(bot, bot.stance.reported, isOnOwnLane ? bot.course.aim.triangle : TriangleId{});
        if (Length(velocity) <= bot.settings.maxSpeed * 1.001F) bot.motion.velocity = velocity;
        // Wherever it came down, the exit is behind it.
        if (!bot.course.aim.isStop && !bot.course.aim.isLinkEntry) PassPoint(bot);
        // It could not brake on the link for the turn here.
        Aim turn;
        LimitCorner(bot, bot.motion.velocity, bot.OffsetTo(bot.course.aim.point), turn);
        if (Length(bot.motion.velocity) > turn.exitSpeed)
            bot.motion.velocity = bot.motion.velocity * (turn.exitSpeed / Length(bot.motion.velocity));
        ResetHeadway(bot);
        bot.survey.Request();
    } else {
        DropPath(bot);
        PutAt(bot,
              HasFloor(bot, bot.stance.reported) ? bot.stance.reported : bot.detail->crossing->lastFloor);
        bot.task.hasLostPath = bot.detail->goal.has_value();
    }
    RunDeferredOrder(bot);
}

void BotSystem::RaiseLinkEvent(BotRecord& bot, BotEventKind kind, bool isAborted) {
    Crossing& crossing = *bot.detail->crossing;
    BotEvent event{.kind = kind,
                   .position = bot.stance.reported,
                   .traversal = crossing.traversal,
                   .isAborted = isAborted};
    bot.Raise(event);
    if (!crossing.linkListener) return;
    event.bot = HandleOf(bot);
    deliveries_.push_back({crossing.linkListener, std::move(event), true});
    if (kind == BotEventKind::LinkExit) crossing.linkListener.reset();
}

}  // namespace wend::detail
