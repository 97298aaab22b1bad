#include "bot/passages/lane_clearing.h"

#include <algorithm>
#include <optional>

#include "bot/follow/grid_ground.h"
#include "bot/passages/approach.h"
#include "bot/state/directions.h"

namespace wend::detail {
namespace {

/// A bot beside one mark.
class Bystander {
public:
    Bystander(const BotRecord& bot, const LaneMark& mark, float usersRadius, Vec2f step)
        : bot_(&bot),
          mark_(&mark),
          way_(mark.post.way.Plan()),
          offset_(step - bot.OffsetTo(mark.post.centre)),
          pair_(bot.settings.radius + usersRadius) {
        hasLanes_ = mark.post.kind == Post::Kind::Ground && !IsTight();
        aside_ = Dot(Leftward(), offset_) + (hasLanes_ ? LaneOffset(mark.post.width, usersRadius) : 0);
    }

    [[nodiscard]] const LaneMark& Mark() const { return *mark_; }
    [[nodiscard]] bool IsTight() const {
        return mark_->post.kind == Post::Kind::Ground && mark_->post.Room() < kCrowd.passingPairs * pair_;
    }
    [[nodiscard]] float Distance() const { return Length(offset_); }
    /// How far the bot is out of the holders' way. Negative if it is in it.
    [[nodiscard]] float Clearance() const {
        const float along =
            std::fabs(Dot(way_, offset_)) - kCrowd.postRadii * (pair_ - bot_->settings.radius) / 2;
        return Length(Vec2f{aside_, std::max(0.0F, along)}) - pair_;
    }
    /// The shortest step out of the lane that the ground allows.
    [[nodiscard]] std::optional<Vec2f> StepAside() const {
        const float nearer = hasLanes_ || aside_ >= 0 ? 1.0F : -1.0F;
        for (const float side : {nearer, -nearer}) {
            const Vec2f step = Leftward() * (side * pair_ - aside_);
            if (CanWalk(step)) return Leftward() * (side * kCrowd.comfortPairs * pair_ - aside_);
        }
        return {};
    }
    /// How far a step gets.
    [[nodiscard]] Vec2f Walk(Vec2f step, bool slides) const {
        const Stance& stance = bot_->stance;
        if (!bot_->HasWalls()) return step;
        const Move move{stance.face, stance.position, stance.position + Vec2d::Of(step),
                        kForbidden,  slides,          true};
        return (MoveOnGround(*bot_, move).position - move.from).Narrow();
    }
    [[nodiscard]] bool CanWalk(Vec2f step) const {
        return Length(Walk(step, false) - step) < kCrowd.restingPairs * pair_;
    }
    [[nodiscard]] Vec2f Leftward() const { return -RightHandOf(way_); }
    [[nodiscard]] float Pair() const { return pair_; }
    [[nodiscard]] Vec2f Outward() const { return Leftward() * (aside_ >= 0 ? 1.0F : -1.0F); }
    [[nodiscard]] Vec2f ToCentre() const { return -offset_; }
    [[nodiscard]] Vec2f Way() const { return way_; }

private:
    const BotRecord* bot_;
    const LaneMark* mark_;
    Vec2f way_;
    Vec2f offset_;
    float pair_;
    float aside_ = 0;  ///< Left of the line that the holders walk.
    bool hasLanes_ = false;
};

/// Calls `visit(bystander)` for the marks of those that the bot avoids, near where it is after `step`.
template <class Visit>
void ForEachLane(const BotRecord& bot, const LaneMarks& marks, Vec2f step, const Visit& visit) {
    marks.ForEachNear(
        bot.stance.position.Narrow() + step, [&](const LaneMark& mark, std::uint32_t /*index*/) {
            if (mark.post.kind == Post::Kind::Link ||
                std::fabs(mark.post.centre.y - bot.stance.y) >= bot.settings.height / 2)
                return;
            const LaneMark& head = marks[mark.head];
            const float radius = std::max(head.holders.radius, head.waiting.radius);
            if (((head.holders.groups | head.waiting.groups) & bot.settings.avoidance.avoidedGroups) != 0)
                visit(Bystander(bot, mark, radius, step));
        });
}

bool Heeds(const BotRecord& bot, const LaneMarks& marks, const Bystander& one) {
    const LaneMark& head = marks[one.Mark().head];
    if (head.post.kind == Post::Kind::Exit && bot.turn.kind != Turn::Kind::None) {
        const bool isOwnMouth = Length(head.post.centre.Plan() - bot.approach.mouth) < 2 * one.Pair();
        if (bot.turn.IsHeld()) return isOwnMouth || head.holders.count != 0;
        // On its own turn it keeps beside the lane for as far as there is ground beside that.
        const float toMouth = std::min(-one.Mark().toEnd, bot.approach.toPassage - one.Pair());
        return isOwnMouth && toMouth > StandOff(bot) && one.CanWalk(one.Way() * -one.Pair());
    }
    if (head.soonest > kCrowd.noticeSeconds || bot.turn.MayGo()) return false;
    const bool isAgainst = Dot(one.Way(), bot.wish) < -0.5F * Length(bot.wish);
    return !bot.IsUnderway() || bot.turn.IsHeld() || (one.IsTight() && isAgainst);
}

/// A step that leads out of all lanes by sliding along walls, as into a side door or out of a corner.
std::optional<Vec2f> FindWayOut(const BotRecord& bot, const LaneMarks& marks, const Bystander& nearest) {
    const Vec2f way = nearest.Way();
    const Vec2f outward = nearest.Outward();
    for (const Vec2f direction : {bot.encounter.ClearsLane() ? bot.encounter.intent : Vec2f{}, outward,
                                  -outward, way + outward, way - outward}) {
        const Vec2f step = WithLength(direction, 2 * nearest.Pair());
        const Vec2f walked = nearest.Walk(step, true);
        bool isClear = Length(walked) > kCrowd.spacingPairs * nearest.Pair();
        if (!isClear) continue;
        ForEachLane(bot, marks, walked, [&](const Bystander& one) {
            isClear = isClear && (one.Clearance() >= 0 || !Heeds(bot, marks, one));
        });
        // Back past the holder is no way out.
        ForEachLane(bot, marks, walked * 0.5F, [&](const Bystander& one) {
            const bool isBehind =
                one.Mark().toEnd > nearest.Mark().toEnd && Dot(one.Way(), walked) < -0.5F * Length(walked);
            isClear = isClear && !(isBehind && one.IsTight() && one.Distance() < one.Pair() / 2 &&
                                   Heeds(bot, marks, one));
        });
        if (isClear) return step;
    }
    return {};
}

/// Toward the furthest mark of the lane that is near and in sight, which leads round bends.
Vec2f AlongLane(const BotRecord& bot, const LaneMarks& marks, const Bystander& nearest) {
    // From beside a mouth, it has to get in front of that first.
    const Vec2f inward = nearest.Outward() * Dot(nearest.ToCentre(), nearest.Outward());
    Vec2f way = nearest.CanWalk(nearest.Way() * (nearest.Pair() / 4))
                    ? nearest.Way()
                    : WithLength(inward, 1) + nearest.Way() * 0.5F;
    float toEnd = nearest.Mark().toEnd;
    const float reach = 2 * nearest.Pair();
    ForEachLane(bot, marks, {}, [&](const Bystander& other) {
        const bool isOnward = other.Mark().toEnd < toEnd && other.Distance() < reach &&
                              other.Mark().toEnd > nearest.Mark().toEnd - 2 * reach &&
                              Dot(other.ToCentre(), other.Way()) > 0;
        if (!isOnward ||
            Length(other.Walk(other.ToCentre(), true) - other.ToCentre()) > kCrowd.leanPairs * other.Pair())
            return;
        toEnd = other.Mark().toEnd;
        way = other.ToCentre();
    });
    return way;
}

/// Whether the bot's own passage goes on beyond an exit that others take, as at a side door of a corridor.
bool GoesPast(const BotRecord& bot, const Post& exit) {
    if (bot.turn.kind == Turn::Kind::None) return false;
    const float left = bot.RemainingInPlan() - bot.detail->narrows.passages[bot.approach.passage].exit;
    return left > Length(bot.OffsetTo(exit.centre)) + 2 * bot.settings.radius;
}

}  // namespace

LaneDuty FindLaneDuty(const BotRecord& bot, const LaneMarks& marks, Vec2f wish, float seconds) {
    const float margin = 2 * kCrowd.spacingPairs * bot.settings.radius + bot.settings.maxSpeed * seconds;
    // The outside of a bend looks like a way aside, until the holder comes by.
    const bool isCornered = bot.encounter.pinnedSeconds > kCrowd.waitingSeconds && !bot.turn.MayGo();
    std::optional<Bystander> nearest;
    LaneDuty duty{.velocity = wish};
    ForEachLane(bot, marks, {}, [&](const Bystander& one) {
        const float clearance = one.Clearance();
        if (clearance > margin || !Heeds(bot, marks, one)) return;
        duty.kind = LaneDuty::Kind::KeepOut;
        duty.holdersStill = std::min(duty.holdersStill, marks[one.Mark().head].holders.stillSeconds);
        const Vec2f outward = one.Outward();
        duty.velocity = bot.turn.MayGo()
                            ? duty.velocity - outward * std::min(0.0F, Dot(duty.velocity, outward))
                            : Vec2f{};
        const float slack = kCrowd.restingPairs * 2 * bot.settings.radius;
        if ((clearance < -slack || (isCornered && one.IsTight())) &&
            (!nearest || one.Distance() < nearest->Distance()))
            nearest = one;
    });
    if (!nearest) return duty;

    duty.toEnd = nearest->Mark().toEnd;
    std::optional<Vec2f> aside = nearest->StepAside();
    if (!aside && !bot.turn.MayGo()) aside = FindWayOut(bot, marks, *nearest);
    if (isCornered && nearest->IsTight()) aside.reset();
    if (bot.turn.MayGo()) {
        // It has its turn, and only edges over as it goes.
        duty.velocity =
            aside ? WithLength(duty.velocity + WithLength(*aside, Length(wish)), Length(wish)) : wish;
        return duty;
    }
    duty.kind = aside ? LaneDuty::Kind::StepAside : LaneDuty::Kind::GoAlong;
    duty.velocity =
        aside ? AtMost(*aside * (1 / std::max(seconds, kCrowd.gapSeconds / 2)), bot.settings.maxSpeed)
              : WithLength(AlongLane(bot, marks, *nearest), bot.settings.maxSpeed);
    return duty;
}

std::optional<Vec2f> FollowExit(const BotRecord& bot, const LaneMarks& marks, Vec2f wish) {
    constexpr float kLeastCosine = -0.2F;
    std::optional<Bystander> nearest;
    ForEachLane(bot, marks, {}, [&](const Bystander& one) {
        const Post& exit = marks[one.Mark().head].post;
        const bool isOnward = exit.kind == Post::Kind::Exit && !GoesPast(bot, exit) &&
                              one.Distance() < one.Pair() &&
                              Dot(one.Way(), wish) > kLeastCosine * Length(wish);
        if (isOnward && (!nearest || one.Distance() < nearest->Distance())) nearest = one;
    });
    if (!nearest || bot.RemainingInPlan() < kCrowd.apronRadii * bot.settings.radius) return {};
    return WithLength(nearest->ToCentre() + nearest->Way() * (2 * nearest->Pair()), Length(wish));
}

}  // namespace wend::detail
