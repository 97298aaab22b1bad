#pragma once

#include <boost/container/static_vector.hpp>

#include "bot/crowd/crowd.h"
#include "bot/crowd/velocity_obstacle.h"

namespace wend::detail {

/// One bot's choice of velocity in one tick.
///
/// There are two kinds of bound. Contact bounds let each of two bots close half the gap between them, so
/// they never run into each other, and standing still always meets them. Foresight bounds steer round
/// collisions that are still to come, and are dropped where they conflict. A bot that foresight has brought
/// to a halt pushes instead: those of lower rank in its way back off, and push in their turn.
class Avoidance {
public:
    Avoidance(BotRecord& bot, std::uint32_t slot, const Crowd& crowd, float seconds);

    /// False if the bot may do as it wishes.
    [[nodiscard]] bool IsNeeded() const { return isThreatened_ || !contacts_.empty() || wish_ != bot_.wish; }
    /// The best velocity within the bounds.
    [[nodiscard]] Vec2f Choose() const;
    /// The nearest velocity that touches nobody.
    [[nodiscard]] Vec2f KeepClear(Vec2f velocity) const;
    /// Adds a contact bound for a wall that is `distance` away.
    void AddWall(Vec2f normal, float distance);
    /// Takes note of how the step went.
    void Remember();

private:
    /// A neighbour, from this bot's point of view.
    struct Other {
        const Agent* agent;
        Vec2f toward;
        float gap;
        bool reacts;  ///< It avoids this bot too.
    };

    /// Something that stands still and will not make way.
    struct Fixture {
        Silhouette body;
        float horizon;
        std::size_t bound;  ///< Its place among the foresight bounds.
    };

    [[nodiscard]] Other Look(const Neighbour& neighbour) const;
    [[nodiscard]] bool SharesGoalWith(const Agent& other) const;
    [[nodiscard]] bool IsPushedBy(const Other& other) const;
    void Touch(const Other& other);
    /// Bears right, which sorts a jam into lanes or sets it turning.
    void Veer();
    void GiveWay(const Other& pusher);
    void ReviseClaim(bool isSlow);
    void WatchForCorner();
    void ForeseeAll(std::span<Other> others);
    [[nodiscard]] bool IsOnCourseFor(const Other& other) const;
    void Foresee(const Other& other);
    void ForeseeObstacle(const ObstacleShape& shape);
    void AddForesight(const Silhouette& body, Vec2f velocity, Vec2f wish, float horizon, float share);
    /// Taken one by one, two fixtures may each be passed on the side where the other is.
    void FindGapAmongFixtures(Vec2f wish);

    static constexpr std::size_t kMostBounds = Neighbours::kMost + AvoidanceMemory::kMostObstacles + 4;
    static_assert(2 * kMostBounds <= VelocitySolver::kCapacity);

    BotRecord& bot_;
    AvoidanceMemory& memory_;
    const Agent& self_;
    const Crowd& crowd_;
    std::uint32_t slot_;
    float seconds_;
    float pushReach_ = 0;
    Vec2f wish_;
    Vec2f push_;  ///< The wish of the bot that it gives way to.
    Vec2f toPusher_;
    Vec2f separation_;
    Rank rank_;  ///< Its own, or that of the best that pushes it.
    bool isYielding_ = false;
    bool isThreatened_ = false;
    bool hasSomeoneAhead_ = false;
    bool meetsOncoming_ = false;
    bool hasHitWall_ = false;
    bool isInsideObstacle_ = false;
    boost::container::static_vector<HalfPlane, kMostBounds> contacts_;
    boost::container::static_vector<HalfPlane, kMostBounds> foresight_;
    boost::container::static_vector<Fixture, kMostBounds> fixtures_;
};

}  // namespace wend::detail
