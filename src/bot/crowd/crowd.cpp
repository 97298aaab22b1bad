#include "bot/crowd/crowd.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "bot/passages/approach.h"
#include "bot/state/directions.h"
#include "core/maths/elementary.h"
#include "core/maths/simd.h"
#include "wend/core/detail/arithmetic.h"

namespace wend::detail {
namespace {

constexpr float kCellRadii = 10;
/// Bots further apart than this many radii are left for later, however fast they are.
constexpr float kSightRadii = 10;
/// The next search in a dense crowd reaches this much further than the last neighbour of this one.
constexpr float kRangeGrowth = 1.3F;
/// A bot about to stop still looks this many seconds ahead.
constexpr float kLeastHorizon = 0.2F;
/// For how many seconds ahead obstacles are looked for.
constexpr float kObstacleSeconds = 2;

/// Once the list is full, the furthest is kept last and gives way to a nearer one.
void Insert(Neighbours& found, Neighbour neighbour) {
    if (found.count < Neighbours::kMost) {
        found.nearest[found.count++] = neighbour;
        if (found.count < Neighbours::kMost) return;
    } else if (neighbour.gap < found.nearest.back().gap) {
        found.nearest.back() = neighbour;
    } else {
        return;
    }
    std::swap(*std::ranges::max_element(found.nearest, {}, &Neighbour::gap), found.nearest.back());
}

Role RoleOf(const BotRecord& bot) {
    if (bot.settings.avoidance.mode != AvoidanceMode::Full || !bot.CanWalk() || bot.isVehicle)
        return Role::Fixed;
    if (bot.encounter.ClearsLane()) return bot.encounter.isForcedAlong ? Role::Clearing : Role::Sidestepping;
    if (!bot.IsUnderway())
        return bot.wish != Vec2f{} && bot.rest.nudgeSeconds > 0 ? Role::Returning : Role::Resting;
    switch (bot.approach.wantsTurn ? bot.turn.kind : Turn::Kind::None) {
        case Turn::Kind::Committed: return Role::Holder;
        case Turn::Kind::Held: return Role::Held;
        case Turn::Kind::Granted: return Role::Queuing;
        case Turn::Kind::None: break;
    }
    const float distance = bot.approach.toNarrows;
    const bool isNear = distance < kCrowd.bayRadii * bot.settings.radius || bot.encounter.isBehindQueue;
    return distance > 0 && isNear ? Role::Queuing : Role::Free;
}

/// Where the others are to take the bot to be heading.
Vec2f ShownWish(const BotRecord& bot, Role role, Vec2f velocity) {
    if (role == Role::Fixed) {
        // A vehicle that waits for walkers has to tell them where it wants to go.
        if (bot.Drives()) return bot.wish;
        const bool isOnLink = bot.task.activity == Activity::Crossing;
        return velocity + (isOnLink ? bot.detail->crossing->blockedWay : Vec2f{});
    }
    // Only a bot that dodges is to be taken by the way that it wants to go in the end.
    const bool hasOtherIntent =
        bot.motion.isDeflected && (bot.encounter.IsPressed() || role < Role::Returning);
    return hasOtherIntent ? bot.encounter.intent : bot.wish;
}

/// Floats as whole numbers in the same order.
std::uint64_t InOrder(float value) {
    const auto bits = std::bit_cast<std::uint32_t>(value);
    return (bits >> 31) != 0 ? ~bits : bits | 0x80000000U;
}

/// By role, then priority, then size in the open, and then by how far each has to go to the place at stake.
std::uint64_t RankOf(const BotRecord& bot, Role role, std::int16_t greatestPriority) {
    std::int16_t priority = bot.settings.avoidance.priority;
    std::uint64_t smallness = 0;
    float distance = bot.approach.wantsTurn ? bot.approach.toPassage : bot.approach.toNarrows;
    if (role == Role::Free) {
        if (distance > 0) {
            distance = bot.RemainingInPlan();
            smallness = ~InOrder(bot.settings.radius) >> 20 & 0xFFFU;
            // A place by a leader is always near. Were the bot early for that, it would drive off its leader,
            // and the place too. No radius sets this bit.
            if (bot.control.hasLeader) smallness |= 0x800U;
        }
        if (distance <= 0) priority = greatestPriority;
    } else if (role == Role::Queuing || role == Role::Held) {
        priority = PriorityInQueue(bot, greatestPriority);
    } else {
        priority = 0;
        if (role != Role::Holder) distance = role == Role::Clearing ? bot.encounter.toLaneEnd : 0;
    }
    return static_cast<std::uint64_t>(role) << 60 | static_cast<std::uint64_t>(INT16_MAX - priority) << 44 |
           smallness << 32 | InOrder(distance);
}

}  // namespace

ObstacleShape ObstacleShape::Of(const Obstacle& obstacle) {
    ObstacleShape shape;
    const auto place = [&](const auto& body) {
        shape.centre = body.position.Plan();
        shape.velocity = body.velocity.Plan();
        shape.bottom = body.position.y;
        shape.top = body.position.y + body.height;
    };
    if (const auto* box = std::get_if<BoxObstacle>(&obstacle)) {
        place(*box);
        shape.axis = {Cos(box->yaw), -Sin(box->yaw)};
        shape.halfExtents = box->halfExtents;
    } else if (const auto* cylinder = std::get_if<CylinderObstacle>(&obstacle)) {
        place(*cylinder);
        shape.radius = cylinder->radius;
    }
    return shape;
}

Vec2f ObstacleShape::OffsetFrom(Vec2d position) const {
    const Vec2f offset = (position - Vec2d::Of(centre)).Narrow();
    const Vec2f across{-axis.z, axis.x};
    const float x = Dot(offset, axis);
    const float z = Dot(offset, across);
    return axis * (std::clamp(x, -halfExtents.x, halfExtents.x) - x) +
           across * (std::clamp(z, -halfExtents.z, halfExtents.z) - z);
}

Vec2f ObstacleShape::WayOutFrom(Vec2d position) const {
    const Vec2f offset = (position - Vec2d::Of(centre)).Narrow();
    const bool isEndNearer =
        halfExtents.x - std::fabs(Dot(offset, axis)) < halfExtents.z - std::fabs(Cross(axis, offset));
    const Vec2f way = isEndNearer ? axis : Vec2f{-axis.z, axis.x};
    return Dot(offset, way) > 0 ? way : -way;
}

void Crowd::Resize(std::size_t slots) {
    agents_.resize(slots);
    spots_.resize(slots);
}

void Crowd::Publish(std::uint32_t slot, BotRecord& bot, float seconds) {
    bot.surroundings.obstacleCount = 0;
    const BotSettings& settings = bot.settings;
    if (!bot.detail || settings.avoidance.mode == AvoidanceMode::Off) {
        spots_[slot] = {.radius = bot.detail ? 0.0F : -1.0F};
        return;
    }
    Agent& agent = agents_[slot];
    const Role role = RoleOf(bot);
    const bool reacts = role != Role::Fixed;
    const Encounter& met = bot.encounter;
    const Vec2f velocity =
        reacts || bot.control.updatesPosition ? bot.motion.velocity : bot.stance.shift * (1 / seconds);
    const bool isQueuing = role == Role::Queuing || role == Role::Held;
    agent = {.position = bot.stance.position,
             .velocity = velocity,
             .wish = ShownWish(bot, role, velocity),
             .goal = isQueuing ? bot.approach.mouth : bot.task.pathEnd,
             .way = bot.approach.way,
             .heading = std::min(bot.approach.toNarrows, bot.approach.toPassage) <= 0
                            ? WithLength(bot.wish, 1)
                            : Vec2f{},
             .rank = RankOf(bot, role, greatestPriority_),
             .bottom = bot.stance.y,
             .top = bot.stance.y + settings.height,
             .radius = settings.radius,
             .horizon = settings.avoidance.timeHorizon,
             .pressure = reacts ? met.pressure : 0,
             .toMouth = role == Role::Holder ? bot.approach.toPassage : -1,
             .stillSeconds = bot.headway.stillSeconds,
             .oncomingSeconds = met.oncomingSeconds,
             .groups = settings.avoidance.groups,
             .avoidedGroups = reacts ? settings.avoidance.avoidedGroups : 0,
             .priority = settings.avoidance.priority,
             .role = role,
             .isUnderway = bot.IsUnderway() || bot.task.activity == Activity::Crossing,
             .isSettled = bot.task.activity == Activity::Arrived,
             .isQueuing = isQueuing,
             .isInFile = isQueuing && met.isBehindQueue,
             .isInKnot = bot.approach.isInKnot,
             .standsItsGround = bot.turn.IsHeld() && bot.headway.GoesInCircles(),
             .isForcing = reacts && met.isForcing,
             .isJammed = reacts && met.isJammed,
             .isParked = bot.isVehicle && !bot.IsFollowing() && !bot.IsShunting()};
    if (bot.Drives()) {
        agent.toWall = bot.detail->drive->toWall;
        agent.isUnderway = bot.IsDriving();
        // Walkers go round a vehicle that waits, since it may be waiting for them.
        if (bot.detail->drive->road.stoodSeconds > kCrowd.waitingSeconds) agent.isUnderway = false;
    }
    if (agent.isUnderway && !bot.IsShunting() && bot.course.aim.isStop && settings.maxSpeed > 0) {
        const float toGo = Length(bot.OffsetTo(bot.course.aim.point)) / settings.maxSpeed;
        agent.horizon = std::min(agent.horizon, std::max(toGo, kLeastHorizon));
    }
    spots_[slot] = {bot.stance.position.Narrow(), settings.radius, settings.maxSpeed,
                    settings.avoidance.priority};
}

std::int64_t Crowd::LineOf(float coordinate) const {
    // The bias makes the conversion round down for negative coordinates too.
    constexpr double kBias = 0x1p40;
    return static_cast<std::int64_t>(static_cast<double>(coordinate) * cellsPerMetre_ + kBias);
}

void Crowd::Index(float seconds) {
    constexpr float kLeastCellSize = 0.05F;
    obstacles_.clear();
    std::uint32_t count = 0;
    double radii = 0;
    greatestRadius_ = greatestSpeed_ = 0;
    greatestPriority_ = INT16_MIN;
    for (const Spot& spot : spots_) {
        if (spot.radius <= 0) continue;
        ++count;
        radii += spot.radius;
        greatestRadius_ = std::max(greatestRadius_, spot.radius);
        greatestSpeed_ = std::max(greatestSpeed_, spot.speed);
        greatestPriority_ = std::max(greatestPriority_, spot.priority);
    }
    count_ = count;
    ++ticks_;
    glanceTicks_ =
        static_cast<std::uint32_t>(std::clamp(1.01F * kCrowd.glanceSeconds / seconds, 1.0F, 16.0F));
    greatestStep_ = greatestSpeed_ * seconds;
    cellsPerMetre_ =
        1 / std::max(kLeastCellSize, kCellRadii * static_cast<float>(radii / std::max(count, 1U)));
    side_ = std::bit_ceil(static_cast<std::uint32_t>(Sqrt(count)) + 1);

    // A counting sort. Bots that take no part go into one more cell, which no search reaches.
    const std::uint32_t outside = side_ * side_;
    const std::uint32_t mask = side_ - 1;
    cellStarts_.assign(outside + 3, 0);
    cellOfSlot_.resize(spots_.size());
    for (std::size_t slot = 0; slot < spots_.size(); ++slot) {
        const Spot& spot = spots_[slot];
        if (spot.radius < 0) continue;
        const auto cell = (LineOf(spot.position.z) & mask) * side_ + (LineOf(spot.position.x) & mask);
        cellOfSlot_[slot] = spot.radius > 0 ? static_cast<std::uint32_t>(cell) : outside;
        ++cellStarts_[cellOfSlot_[slot] + 2];
    }
    std::partial_sum(cellStarts_.begin(), cellStarts_.end(), cellStarts_.begin());
    order_.resize(cellStarts_.back());
    xs_.resize(order_.size() + 4);
    zs_.resize(order_.size() + 4);
    for (std::uint32_t slot = 0; slot < spots_.size(); ++slot) {
        if (spots_[slot].radius < 0) continue;
        const std::uint32_t place = cellStarts_[cellOfSlot_[slot] + 1]++;
        order_[place] = slot;
        xs_[place] = spots_[slot].position.x;
        zs_[place] = spots_[slot].position.z;
    }
}

template <class Visit>
void Crowd::ForEachNear(Vec2f centre, float range, const Visit& visit) const {
    const Float4 x = Float4::All(centre.x);
    const Float4 z = Float4::All(centre.z);
    const Float4 limit = Float4::All(range * range);
    // Whether a bot is near cannot be predicted, so they are gathered without a branch and visited in
    // batches.
    constexpr std::size_t kBatch = 64;
    std::array<std::uint32_t, kBatch + 4> places;
    std::size_t count = 0;
    bool goesOn = true;
    const auto flush = [&] {
        for (std::size_t index = 0; index < count && goesOn; ++index) goesOn = visit(order_[places[index]]);
        count = 0;
    };
    const auto scan = [&](std::uint32_t firstCell, std::uint32_t endCell) {
        const std::uint32_t end = cellStarts_[endCell];
        std::uint32_t first = cellStarts_[firstCell];
        do {
            const Float4 dx = Float4::Load(&xs_[first]) - x;
            const Float4 dz = Float4::Load(&zs_[first]) - z;
            const unsigned near =
                (dx * dx + dz * dz < limit).Bits() & ((1U << std::min(end - first, 4U)) - 1);
            for (unsigned lane = 0; lane < 4; ++lane) {
                places[count] = first + lane;
                count += (near >> lane) & 1U;
            }
            if (count >= kBatch) flush();
            first += 4;
        } while (first < end && goesOn);
    };
    range = std::min(range, 2 * kMaxCoordinate);
    const std::uint32_t mask = side_ - 1;
    const auto countFrom = [&](std::int64_t first, float last) {
        return static_cast<std::uint32_t>(std::min<std::int64_t>(LineOf(last) - first + 1, side_));
    };
    const std::int64_t firstRow = LineOf(centre.z - range);
    const std::int64_t firstColumn = LineOf(centre.x - range);
    const std::uint32_t rows = countFrom(firstRow, centre.z + range);
    const auto begin = static_cast<std::uint32_t>(firstColumn & mask);
    const std::uint32_t end = begin + countFrom(firstColumn, centre.x + range);
    for (std::uint32_t row = 0; row < rows; ++row) {
        const auto base = static_cast<std::uint32_t>((firstRow + row) & mask) * side_;
        scan(base + begin, base + std::min(end, side_));
        if (end > side_) scan(base, base + end - side_);
    }
    flush();
}

void Crowd::FindNeighbours(std::uint32_t slot, BotRecord& bot, Neighbours& found) const {
    const Agent& self = agents_[slot];
    const float sight =
        std::min((bot.settings.maxSpeed + greatestSpeed_) * self.horizon, kSightRadii * greatestRadius_);
    // One that goes by rank alone has no use for those further off.
    const bool isShortSighted = self.isJammed || self.role == Role::Held;
    const float wanted = isShortSighted ? std::min(sight, kCrowd.bystanderRadii * greatestRadius_) : sight;
    const float gap =
        std::max(2 * greatestStep_, std::min(std::max(wanted, self.radius), bot.surroundings.range));
    ForEachNear(spots_[slot].position, self.radius + greatestRadius_ + gap, [&](std::uint32_t otherSlot) {
        const Agent& other = agents_[otherSlot];
        if (otherSlot == slot || (other.groups & self.avoidedGroups) == 0) return true;
        if (other.bottom >= self.top || other.top <= self.bottom) return true;
        const float apart = Length((other.position - self.position).Narrow()) - self.radius - other.radius;
        if (apart <= gap) Insert(found, {otherSlot, apart});
        // In a heap, any that overlap deeply will do.
        return found.count < Neighbours::kMost || found.nearest.back().gap > -self.radius / 2;
    });
    found.range = gap;
    const bool isFull = found.count == Neighbours::kMost;
    bot.surroundings.range = kRangeGrowth * (isFull ? std::max(found.nearest.back().gap, self.radius) : gap);
}

void Crowd::ForEachAround(Vec2f centre, float range, FunctionRef<void(std::uint32_t)> visit) const {
    if (count_ == 0) return;
    ForEachNear(centre, range + greatestRadius_, [&](std::uint32_t slot) {
        visit(slot);
        return true;
    });
}

bool Crowd::IsTaken(std::uint32_t slot, const BotRecord& bot, Vec3f place) const {
    const BotSettings& settings = bot.settings;
    const auto depthAt = [&](Vec3f at, const Agent& other) {
        const bool isLevel = other.bottom < at.y + settings.height && other.top > at.y;
        const float pair = (settings.radius + other.radius) * (1 - kCrowd.leanPairs);
        return isLevel ? std::max(0.0F, pair - Length((other.position - Vec2d::Of(at)).Narrow())) : 0;
    };
    bool isTaken = false;
    ForEachNear(place.Plan(), settings.radius + greatestRadius_, [&](std::uint32_t otherSlot) {
        const Agent& other = agents_[otherSlot];
        isTaken = isTaken || (otherSlot != slot && other.role != Role::Fixed &&
                              (other.groups & settings.avoidance.avoidedGroups) != 0 &&
                              depthAt(place, other) > depthAt(bot.stance.reported, other));
        return !isTaken;
    });
    return isTaken;
}

void Crowd::AddObstacles(const Database& database, std::span<BotRecord> bots) {
    database.ForEachObstacle([&](ObstacleId /*id*/, const Obstacle& obstacle) {
        const auto* box = std::get_if<BoxObstacle>(&obstacle);
        const auto* cylinder = std::get_if<CylinderObstacle>(&obstacle);
        if ((box != nullptr && box->cutsMesh) || (cylinder != nullptr && cylinder->cutsMesh)) return;
        ObstacleShape& shape = obstacles_.emplace_back(ObstacleShape::Of(obstacle));
        shape.database = &database;
        const float range = Length(shape.halfExtents) + shape.radius + greatestRadius_ + greatestStep_ +
                            (Length(shape.velocity) + greatestSpeed_) * kObstacleSeconds;
        ForEachNear(shape.centre, range, [&](std::uint32_t slot) {
            const Agent& agent = agents_[slot];
            const bool isLevel = shape.bottom < agent.top && shape.top > agent.bottom;
            if (isLevel && bots[slot].detail->database == &database) OfferObstacle(bots[slot]);
            return true;
        });
    });
}

/// Gives the bot the newest obstacle, in place of its furthest if it has no room.
void Crowd::OfferObstacle(BotRecord& bot) const {
    Surroundings& memory = bot.surroundings;
    const auto newest = static_cast<std::uint32_t>(obstacles_.size() - 1);
    if (memory.obstacleCount < memory.obstacles.size()) {
        memory.obstacles[memory.obstacleCount++] = newest;
        return;
    }
    const auto gapTo = [&](std::uint32_t index) {
        return Length(obstacles_[index].OffsetFrom(bot.stance.position)) - obstacles_[index].radius;
    };
    std::uint32_t& furthest = *std::ranges::max_element(memory.obstacles, {}, gapTo);
    if (gapTo(newest) < gapTo(furthest)) furthest = newest;
}

std::size_t Crowd::GetMemoryUsage() const {
    const auto bytes = [](const auto&... lists) { return ((lists.capacity() * sizeof(lists[0])) + ...); };
    return bytes(agents_, spots_, obstacles_, cellOfSlot_, cellStarts_, order_, xs_, zs_);
}

}  // namespace wend::detail
