#pragma once

#include <boost/container/static_vector.hpp>

#include "bot/crowd/crowd.h"
#include "bot/crowd/velocity_obstacle.h"

namespace wend::detail {

/// A neighbour, from one bot's point of view.
struct Other {
    const Agent* agent;
    Vec2f toward;
    float gap;
    bool reacts;      ///< It avoids this bot too.
    bool goesByRank;  ///< It is near, and neither dodges the other.
};

inline constexpr std::size_t kMostBounds = Neighbours::kMost + Surroundings::kMostObstacles + 4;
using Bounds = boost::container::static_vector<HalfPlane, kMostBounds>;

/// The bounds on one bot's velocity that steer it round collisions that are still to come.
class Foresight {
public:
    /// `triesOtherSide` is for a bot that the nearer way round something has got nowhere.
    Foresight(const Agent& self, Vec2f wish, bool triesOtherSide)
        : self_(self), wish_(wish), firstWish_(wish), triesOtherSide_(triesOtherSide) {}

    /// Whether the bot would come too near if both went on as they are.
    static bool IsOnCourse(const Agent& self, Vec2f wish, const Other& other) {
        const Agent& agent = *other.agent;
        const float radii = self.radius + agent.radius;
        const Vec2f closing = wish - agent.velocity;
        const float reach = Dot(closing, other.toward) * std::min(self.horizon, agent.horizon);
        const float miss = Cross(closing, other.toward) * (other.gap + radii);
        const float room = kCrowd.comfortPairs * radii;
        return std::min(reach - std::max(0.0F, other.gap + radii - room),
                        room * room * Dot(closing, closing) - miss * miss) > 0;
    }

    /// `share` of the dodge is this bot's. Where bounds conflict the later ones are dropped.
    void Add(const Other& other, float share);
    /// `toward` is the direction of the obstacle's nearest point, and `distance` that to its rectangle.
    void Add(const ObstacleShape& shape, Vec2f toward, float distance);
    /// Taken one by one, two things that stand still may each be passed on the side where the other is.
    void FindGapAmongFixtures();

    [[nodiscard]] bool IsThreatened() const { return isThreatened_; }
    /// The wish, turned to pass what stands still.
    [[nodiscard]] Vec2f Wish() const { return wish_; }
    [[nodiscard]] const Bounds& GetBounds() const { return bounds_; }

private:
    /// Something that stands still and will not make way.
    struct Fixture {
        Silhouette body;
        float horizon;
        std::size_t bound;
        float shutSide;
    };

    /// `shutSide` is positive if a wall leaves no room on its left, and negative if on its right.
    void AddBody(const Silhouette& body, Vec2f velocity, Vec2f wish, float horizon, float share,
                 float shutSide = 0);

    const Agent& self_;
    Vec2f wish_;
    Vec2f firstWish_;
    bool triesOtherSide_;
    bool isThreatened_ = false;
    Bounds bounds_;
    boost::container::static_vector<Fixture, kMostBounds> fixtures_;
};

}  // namespace wend::detail
