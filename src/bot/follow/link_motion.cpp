#include "wend/bot/link_motion.h"
#include "core/maths/standard_floats.h"
#include "wend/core/detail/arithmetic.h"

#include <algorithm>

namespace wend {
namespace {

/// Keeps durations finite for a bot that has been given no speed.
float SecondsFor(Vec3f from, Vec3f to, float speed) {
    constexpr float kLeastSpeed = 1e-6F;
    return Distance(from, to) / (speed > kLeastSpeed ? speed : kLeastSpeed);
}

/// How far each end lies below a peak that is `height` above the higher one, as square roots.
struct RootsOfFall {
    RootsOfFall(Vec3f from, Vec3f to, float height)
        : up(detail::Sqrt(std::max(0.0F, to.y - from.y) + std::max(0.0F, height))),
          down(detail::Sqrt(std::max(0.0F, from.y - to.y) + std::max(0.0F, height))) {}

    float up;
    float down;
};

}  // namespace

LinkMotion LinkMotion::Across(const LinkTraversal& traversal, float speed, const FollowerSettings& follower) {
    const detail::StandardFloats floats;
    if (traversal.kind == LinkTraversalKind::Ladder) return Ladder(traversal, speed, follower.climbSpeed);
    if (traversal.kind == LinkTraversalKind::Linear)
        return Linear(traversal.botPosition, traversal.exitPosition, speed);
    if (traversal.arc) return OnArc(traversal, *traversal.arc, speed, follower.minJumpSeconds);
    return Jump(traversal.botPosition, traversal.exitPosition, speed, follower.jumpHeight,
                follower.minJumpSeconds);
}

/// It lines up with the entry first, since the arc is known to be clear only from there.
LinkMotion LinkMotion::OnArc(const LinkTraversal& traversal, JumpArc arc, float speed, float minSeconds) {
    const Vec3f enter = traversal.enterPosition;
    const Vec3f exit = traversal.exitPosition;
    const bool goesDown = enter.y >= exit.y;
    const Vec3f high = goesDown ? enter : exit;
    const Vec3f low = goesDown ? exit : enter;
    const float run = PlanDistance(high, low);
    const Vec3f brink = Lerp(high, {low.x, high.y, low.z}, arc.stepOff < run ? arc.stepOff / run : 1);

    LinkMotion motion;
    motion.points_ = {traversal.botPosition, enter, brink, exit};
    for (std::size_t leg = 1; leg < motion.points_.size(); ++leg) {
        const Vec3f from = motion.points_[leg - 1];
        const Vec3f to = motion.points_[leg];
        const bool isInAir = leg == (goesDown ? 3 : 2);
        const LinkMotion part =
            isInAir ? Jump(from, to, speed, arc.height, minSeconds) : Linear(from, to, speed);
        motion.times_[leg] = motion.times_[leg - 1] + part.GetDuration();
        motion.bulges_[leg] = part.bulges_[1];
    }
    return motion;
}

LinkMotion LinkMotion::Linear(Vec3f from, Vec3f to, float speed) {
    const detail::StandardFloats floats;
    const float duration = SecondsFor(from, to, speed);
    LinkMotion motion;
    motion.points_ = {from, to, to, to};
    motion.times_ = {0, duration, duration, duration};
    return motion;
}

LinkMotion LinkMotion::Jump(Vec3f from, Vec3f to, float speed, float height, float minSeconds) {
    const detail::StandardFloats floats;
    LinkMotion motion = Linear(from, to, speed);
    std::fill(motion.times_.begin() + 1, motion.times_.end(), std::max(motion.GetDuration(), minSeconds));
    const RootsOfFall roots(from, to, height);
    motion.bulges_[1] = (roots.up + roots.down) * (roots.up + roots.down) / 4;
    return motion;
}

LinkMotion LinkMotion::Ladder(const LinkTraversal& traversal, float walkSpeed, float climbSpeed) {
    const detail::StandardFloats floats;
    const Vec3f enter = traversal.enterPosition;
    const Vec3f exit = traversal.exitPosition;
    const Vec3f foot = enter.y <= exit.y ? enter : exit;
    LinkMotion motion;
    motion.points_ = {traversal.botPosition, {foot.x, enter.y, foot.z}, {foot.x, exit.y, foot.z}, exit};
    for (std::size_t leg = 1; leg < motion.points_.size(); ++leg) {
        motion.times_[leg] = motion.times_[leg - 1] + SecondsFor(motion.points_[leg - 1], motion.points_[leg],
                                                                 leg == 2 ? climbSpeed : walkSpeed);
    }
    return motion;
}

Vec3f LinkMotion::GetPosition(float seconds) const {
    const detail::StandardFloats floats;
    seconds = std::max(seconds, 0.0F);
    for (std::size_t leg = 1; leg < points_.size(); ++leg) {
        if (seconds >= times_[leg]) continue;
        const float share = (seconds - times_[leg - 1]) / (times_[leg] - times_[leg - 1]);
        return floats.Settled(Lerp(points_[leg - 1], points_[leg], share) +
                              Vec3f{0, 4 * bulges_[leg] * share * (1 - share), 0});
    }
    return floats.Settled(points_.back());
}

Vec3f BallisticLaunch::GetVelocity(Vec3f from, Vec3f to, float gravity, float height) {
    const detail::StandardFloats floats;
    const RootsOfFall roots(from, to, height);
    const float seconds = (roots.up + roots.down) * detail::Sqrt(2 / gravity);
    return floats.Settled<Vec3f>(
        {(to.x - from.x) / seconds, roots.up * detail::Sqrt(2 * gravity), (to.z - from.z) / seconds});
}

Result<Vec3f> BallisticLaunch::Launch(const Bot& bot, float gravity, float height) {
    const detail::StandardFloats floats;
    if (!(gravity > 0 && height > 0 && detail::IsFiniteNumber(gravity + height)))
        return Error{ErrorCode::InvalidArgument, "a launch needs a finite gravity and height above zero"};
    if (IsInFlight()) return Error{ErrorCode::WrongState, "the last launch has not landed"};
    const std::optional<LinkTraversal> traversal = bot.CurrentLinkTraversal();
    if (bot && !traversal) return Error{ErrorCode::WrongState, "the bot is not on a link"};
    updatedPosition_ = bot.GetUpdatePosition();
    traversedLinks_ = bot.GetAutoTraverseLinks();
    Status status = bot.SetAutoTraverseLinks(false);
    if (status) status = bot.SetUpdatePosition(false);
    if (!status || !traversal) return status.GetError();
    bot_ = bot;
    // Without any height, only a way down leaves a body time to fly.
    if (traversal->arc && (traversal->arc->height > 0 || traversal->exitPosition.y < bot.GetPosition().y))
        height = traversal->arc->height;
    return GetVelocity(bot.GetPosition(), traversal->exitPosition, gravity, height);
}

Result<bool> BallisticLaunch::Land(Vec3f position, float tolerance) {
    const detail::StandardFloats floats;
    if (bot_ == Bot()) return Error{ErrorCode::WrongState, "nothing has been launched"};
    Status status = bot_.SetPosition(position);
    if (!status) return status.GetError();
    const Bot bot = std::exchange(bot_, {});
    status = bot.SetUpdatePosition(updatedPosition_);
    if (status) status = bot.SetAutoTraverseLinks(traversedLinks_);
    const std::optional<LinkTraversal> traversal = bot.CurrentLinkTraversal();
    const bool hasHit = traversal && Distance(position, traversal->exitPosition) <= tolerance;
    if (status && traversal) status = hasHit ? bot.CompleteLinkTraversal() : bot.AbortLinkTraversal();

    // An order that was given in flight has already set the bot going.
    const std::optional<Vec3f> goal = bot.GetGoal();
    if (status && !hasHit && goal && bot.GetPath().IsEmpty() && !bot.IsComputingNewPath())
        status = bot.RequestPath(*goal);
    if (!status) return status.GetError();
    return hasHit;
}

}  // namespace wend
