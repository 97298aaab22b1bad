#pragma once

#include <array>

#include "wend/bot/bot.h"
#include "wend/core/export.h"

namespace wend {

/// A way across a link, as a position for each moment. Bots use these by themselves; a game that moves
/// its bots over links may use them too. Speeds must be above zero.
class LinkMotion {
public:
    /// Stays at the origin.
    LinkMotion() = default;
    /// The way that a bot with these settings goes across a link. It keeps to the link's JumpArc, if any.
    WEND_API static LinkMotion Across(const LinkTraversal& traversal, float speed,
                                      const FollowerSettings& follower = {});
    /// A straight line.
    WEND_API static LinkMotion Linear(Vec3f from, Vec3f to, float speed);
    /// A parabola that peaks `height` above the higher end. It takes the distance between the ends over
    /// `speed`, and at least `minSeconds`.
    WEND_API static LinkMotion Jump(Vec3f from, Vec3f to, float speed, float height, float minSeconds);
    /// Lines up with the ladder, climbs vertically and steps off. The ladder stands on the lower end of
    /// the link, whichever way it is taken.
    WEND_API static LinkMotion Ladder(const LinkTraversal& traversal, float walkSpeed, float climbSpeed);

    /// How many seconds it takes.
    [[nodiscard]] float GetDuration() const { return times_.back(); }
    /// The position after this many seconds. From GetDuration() on, it is exactly the end.
    [[nodiscard]] WEND_API Vec3f GetPosition(float seconds) const;

private:
    static LinkMotion OnArc(const LinkTraversal& traversal, JumpArc arc, float speed, float minSeconds);

    std::array<Vec3f, 4> points_{};
    std::array<float, 4> times_{};   ///< When each point is passed.
    std::array<float, 4> bulges_{};  ///< How far above its chord the leg to each point is at half time.
};

/// Throws a physics body across a link: hands the bot's position to the game, and takes it back on landing.
class BallisticLaunch {
public:
    /// The velocity with which a body that falls at `gravity` peaks `height` above the higher of the two
    /// points and comes down on `to`. `gravity` and `height` must be above zero.
    WEND_API static Vec3f GetVelocity(Vec3f from, Vec3f to, float gravity, float height);

    /// Takes over the link that `bot` is on, and returns the velocity to give its body. The game then
    /// calls Bot::SetPosition() each tick until the body lands. A link's own JumpArc overrides `height`.
    WEND_API Result<Vec3f> Launch(const Bot& bot, float gravity = 9.81F, float height = 0.5F);
    /// True from Launch() until Land().
    [[nodiscard]] bool IsInFlight() const { return static_cast<bool>(bot_); }
    /// Gives control back. Within `tolerance` of the exit, the traversal is complete and it returns true.
    /// After a miss it returns false, and the bot plans again from where it came down.
    WEND_API Result<bool> Land(Vec3f position, float tolerance = 1);

private:
    Bot bot_;
    bool updatedPosition_ = false;
    bool traversedLinks_ = false;
};

}  // namespace wend
