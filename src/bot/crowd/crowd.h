#pragma once

#include <array>
#include <span>

#include "bot/crowd/agent.h"
#include "bot/state/bot_record.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

struct Neighbour {
    std::uint32_t slot;
    float gap;  ///< Between the two rims.
};

/// The nearest others, in no order. Ten are more than can touch a bot of their own size.
struct Neighbours {
    static constexpr std::size_t kMost = 10;

    std::array<Neighbour, kMost> nearest;
    std::size_t count = 0;
    float range = 0;  ///< The greatest gap that was looked at.
};

/// A box or a cylinder, as a rectangle in plan that is grown by `radius`.
struct ObstacleShape {
    Vec2f centre;
    Vec2f axis{1, 0};
    Vec2f halfExtents;
    float radius = 0;
    Vec2f velocity;
    float bottom = 0;
    float top = 0;
    const Database* database = nullptr;

    static ObstacleShape Of(const Obstacle& obstacle);
    /// From `position` to the nearest point of the rectangle.
    [[nodiscard]] Vec2f OffsetFrom(Vec2d position) const;
    /// From inside the rectangle, the direction of its nearest side.
    [[nodiscard]] Vec2f WayOutFrom(Vec2d position) const;
};

/// All bots as avoidance sees them during one tick, in a spatial hash.
///
/// The hash is a grid that wraps around, so a world may be of any size, and the cells of one row are one
/// run of memory.
class Crowd {
public:
    void Resize(std::size_t slots);
    /// Records a bot, or an unused slot. Different slots may be published at once.
    void Publish(std::uint32_t slot, BotRecord& bot, float seconds);
    /// Sorts the published bots into the grid.
    void Index(float seconds);
    /// Tells the bots near each obstacle of a database that does not cut its mesh. Call after Index().
    void AddObstacles(const Database& database, std::span<BotRecord> bots);

    /// The slots of all bots, with those that are near each other close together.
    [[nodiscard]] std::span<const std::uint32_t> Order() const { return order_; }
    /// As of the last Index().
    [[nodiscard]] float GreatestRadius() const { return greatestRadius_; }
    /// The same, or zero if no bot has another to meet.
    [[nodiscard]] float OthersRadius() const { return count_ > 1 ? greatestRadius_ : 0; }
    [[nodiscard]] float GreatestSpeed() const { return greatestSpeed_; }
    /// Whether bots at a place look around in this tick, even if nobody is near. Districts take turns, so
    /// that two who meet decide together.
    [[nodiscard]] bool IsGlanceDue(Vec2d place) const {
        constexpr std::uint32_t kDistrictBits = 15;
        const auto district = [](std::int32_t units) {
            return (static_cast<std::uint32_t>(units) + (1U << (kDistrictBits - 1))) >> kDistrictBits;
        };
        const Point point = place.Lattice();
        return (ticks_ + district(point.x) + district(point.z)) % glanceTicks_ == 0;
    }
    [[nodiscard]] const Agent& AgentAt(std::uint32_t slot) const { return agents_[slot]; }
    [[nodiscard]] const ObstacleShape& ObstacleAt(std::uint32_t index) const { return obstacles_[index]; }
    [[nodiscard]] std::span<const ObstacleShape> Obstacles() const { return obstacles_; }
    /// Calls `visit(slot)` for all bots that take part and have their rims within `range`, and for a few
    /// more.
    void ForEachAround(Vec2f centre, float range, FunctionRef<void(std::uint32_t)> visit) const;
    /// The nearest bots on the same floor that this one avoids. Updates Surroundings::range.
    void FindNeighbours(std::uint32_t slot, BotRecord& bot, Neighbours& found) const;
    /// Whether a bot that went to `place` would get deeper into another that it avoids.
    [[nodiscard]] bool IsTaken(std::uint32_t slot, const BotRecord& bot, Vec3f place) const;
    [[nodiscard]] std::size_t GetMemoryUsage() const;

private:
    /// What Index() reads, apart from the agents so that it reads little.
    struct Spot {
        Vec2f position;
        float radius = -1;  ///< Zero for a bot that takes no part, and negative in an unused slot.
        float speed = 0;
        std::int16_t priority = 0;
    };

    [[nodiscard]] std::int64_t LineOf(float coordinate) const;
    /// Calls `visit(slot)` for the bots within `range` of `centre`, until it returns false.
    template <class Visit>
    void ForEachNear(Vec2f centre, float range, const Visit& visit) const;
    void OfferObstacle(BotRecord& bot) const;

    Vector<Agent> agents_;
    Vector<Spot> spots_;
    Vector<ObstacleShape> obstacles_;
    std::uint32_t ticks_ = 0;
    std::uint32_t glanceTicks_ = 1;
    std::uint32_t count_ = 0;
    std::int16_t greatestPriority_ = 0;
    float greatestRadius_ = 0;
    float greatestStep_ = 0;
    float greatestSpeed_ = 0;

    float cellsPerMetre_ = 1;
    std::uint32_t side_ = 1;  ///< Cells along each axis; a power of two.
    Vector<std::uint32_t> cellOfSlot_;
    Vector<std::uint32_t> cellStarts_;
    Vector<std::uint32_t> order_;
    Vector<float> xs_;  ///< In the same order, and padded for loads of four.
    Vector<float> zs_;
};

}  // namespace wend::detail
