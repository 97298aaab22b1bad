#include "bake/floors/height_limits.h"
#include "wend/core/detail/arithmetic.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

// How far a level floor may be from the mesh, and how far the body may reach into a step or a ceiling.
constexpr float kLevelTolerance = 0.015F;
constexpr double kGraze = 0.01;
constexpr float kHalfCell = 0.5F;

/// Leaves a band beside each step and slope in which the mesh may depart from a level floor, so that it
/// can make a ramp of stairs and run straight along a slanted kerb.
void LoosenFloorsNearSteps(FloorGrid& grid) {
    constexpr double kBandWidth = 0.75;
    constexpr float kLeastStep = 0.005F;
    const int bandCells = std::clamp(static_cast<int>(std::ceil(kBandWidth / grid.cellSize)), 2, 255);
    Vector<std::uint8_t> distance(grid.floors.size(), static_cast<std::uint8_t>(bandCells));
    const auto spread = [&](std::size_t floor, std::array<CellSide, 2> sides) {
        int nearest = grid.floors[floor].isLevel ? distance[floor] : 0;
        for (const CellSide side : sides) {
            const std::uint32_t other = grid.floors[floor].neighbour[side];
            if (other == kNone) continue;
            const bool isStep = std::abs(grid.floors[other].y - grid.floors[floor].y) > kLeastStep;
            nearest = std::min(nearest, isStep ? 0 : distance[other] + 1);
        }
        distance[floor] = static_cast<std::uint8_t>(nearest);
    };
    for (std::size_t floor = 0; floor < distance.size(); ++floor) spread(floor, {kMinusX, kMinusZ});
    for (std::size_t floor = distance.size(); floor-- > 0;) {
        spread(floor, {kPlusX, kPlusZ});
        grid.floors[floor].isLevel = distance[floor] == bandCells;
    }
}

/// Finds the heights of a triangle within a circle in plan.
class CircleProbe {
public:
    explicit CircleProbe(const Facet& facet) : facet_(facet) {
        if (facet.AreaNormal()[1] < 0) {
            for (auto* corners : {&facet_.x, &facet_.y, &facet_.z}) std::swap((*corners)[0], (*corners)[1]);
        }
        if (!facet_.FacesUp(kLeastUpwardNormal / 10)) return;
        plane_ = facet_.Plane();
        gradient_ = Sqrt(plane_->slopeX * plane_->slopeX + plane_->slopeZ * plane_->slopeZ);
    }

    [[nodiscard]] bool IsUpright() const { return !plane_; }

    /// Quickly, and generously.
    [[nodiscard]] std::array<double, 2> HeightsNear(double x, double z, double radius) const {
        if (!plane_) return {-HUGE_VAL, HUGE_VAL};
        return {plane_->At(x, z) - gradient_ * radius, plane_->At(x, z) + gradient_ * radius};
    }

    /// The lowest and the highest. The first is the greater if the triangle is outside the circle.
    [[nodiscard]] std::array<double, 2> HeightsWithin(double x, double z, double radius) const {
        std::array<double, 2> range{HUGE_VAL, -HUGE_VAL};
        const auto include = [&](double y) { range = {std::min(range[0], y), std::max(range[1], y)}; };
        for (std::size_t k = 0, before = 2; k < 3; before = k++) {
            const double alongX = facet_.x[k] - facet_.x[before];
            const double alongZ = facet_.z[k] - facet_.z[before];
            const double toX = x - facet_.x[before];
            const double toZ = z - facet_.z[before];
            const double squared = alongX * alongX + alongZ * alongZ;
            const double aside = alongX * toZ - alongZ * toX;
            const double room = radius * radius * squared - aside * aside;
            if (room <= 0) continue;
            const double middle = alongX * toX + alongZ * toZ;
            const double enter = std::max(middle - Sqrt(room), 0.0) / squared;
            const double leave = std::min((middle + Sqrt(room)) / squared, 1.0);
            if (enter > leave) continue;
            for (const double t : {enter, leave})
                include(facet_.y[before] + (facet_.y[k] - facet_.y[before]) * t);
        }
        if (!plane_) return range;
        const double scale = gradient_ > 0 ? radius / gradient_ : 0;
        for (const double uphill : {scale, -scale}) {
            if (const auto y = facet_.HeightOver(x + plane_->slopeX * uphill, z + plane_->slopeZ * uphill))
                include(*y);
        }
        return range;
    }

private:
    Facet facet_;
    std::optional<HeightPlane> plane_;
    double gradient_ = 0;
};

/// The circle that the body covers as it moves round a node, without the part that is beyond a wall.
struct Stance {
    Vec2f offset;  ///< From the node, in metres.
    float radius = 0;
    bool isBesideCeiling = false;  ///< One that is lower than the head, so the mesh had better not rise.
};

/// The floors whose heights the mesh may leave by more than a hair.
struct LooseFloors {
    FloorIndex index;
    Vector<Stance> stances;
};

/// How far round a floor the ground is kept out of the body. Further out, a wide one stands in a steep slope:
/// the mesh would have to float to prevent that.
double KneeReach(const BakePlan& plan) {
    return std::min<double>(plan.agent.radius, plan.agent.climb / (plan.gradient + 1e-9));
}

/// The most that the mesh may be above a floor.
float MostLift(const BakePlan& plan) {
    return std::max(plan.heightTolerance,
                    std::min(plan.agent.climb, static_cast<float>(plan.stairsRise - plan.step)));
}

void LimitByFacet(const BakePlan& plan, const Facet& facet, LooseFloors& loose, FloorGrid& grid) {
    const CircleProbe probe(facet);
    const std::ranges::min_max_result<double> whole = std::ranges::minmax(facet.y);
    const double knee = plan.agent.climb + kGraze;
    const double head = plan.agent.height - kGraze;
    const std::array feet{whole.min - head - MostLift(plan), whole.max - knee + plan.heightTolerance};
    // A ceiling also counts if the body comes under it on the way to the next node.
    const bool isCeiling = !probe.IsUpright() && facet.AreaNormal()[1] < 0;
    // What a slope asks of the body changes smoothly from node to node.
    const bool isSlope = facet.FacesUp(plan.minNormalY) && whole.min < whole.max;
    const double kneeReach = KneeReach(plan);
    const double between = grid.cellSize / 2;
    const double slopeEase = isSlope ? between : 0;
    const double margin = plan.agent.radius + between + (isCeiling ? between : 0);
    const auto limit = [&](std::uint32_t index, int column, int row) {
        GridFloor& floor = grid.floors[index];
        if (whole.max <= floor.lowest + knee || whole.min >= floor.highest + head) return;
        Stance& stance = loose.stances[index];
        const double x = column * grid.cellSize + stance.offset.x;
        const double z = row * grid.cellSize + stance.offset.z;
        const bool isOverhead = isCeiling && whole.min > floor.y + plan.stairsRise;
        const bool isAbove = isOverhead || (!isSlope && whole.min >= floor.y + head);
        const double radius =
            isAbove ? stance.radius + (isOverhead ? between : 0)
                    : std::max(std::min<double>(stance.radius, kneeReach + between) - slopeEase, 0.0);
        const auto [bottom, top] = probe.HeightsNear(x, z, radius);
        if (top <= floor.lowest + knee || bottom >= floor.highest + head) return;
        const auto [low, high] = probe.HeightsWithin(x, z, radius);
        if (low >= floor.y + head) {
            floor.highest = std::min(floor.highest, static_cast<float>(low - head));
        } else if (isOverhead) {
            stance.isBesideCeiling = true;
        } else if (high <= floor.y + plan.stairsRise) {
            floor.lowest = std::max(floor.lowest, static_cast<float>(high - knee));
        }
    };
    // A wall matters only to the floors that it is over, and to those that it is a step for.
    const double under = whole.min - head;
    const double over = whole.max - plan.stairsRise;
    if (probe.IsUpright() && under < over) {
        loose.index.ForEachNear(facet, margin, {feet[0], under}, limit);
        loose.index.ForEachNear(facet, margin, {over, feet[1]}, limit);
    } else {
        loose.index.ForEachNear(facet, margin, feet, limit);
    }
}

/// The heights along a wall are read between the floors on both sides of it, so those beyond it must not
/// allow more than those before it.
void CarryLimitsBeyondWalls(const GridFloor& floor, const Clearance& clearance, FloorGrid& grid) {
    for (const std::uint32_t other : floor.neighbour) {
        if (other == kNone || !clearance.IsShut(other)) continue;
        GridFloor& beyond = grid.floors[other];
        beyond.lowest = std::max(beyond.lowest, std::min(beyond.y, floor.y) + floor.lowest - floor.y);
    }
}

}  // namespace

void LimitHeights(const BakePlan& plan, std::span<const Facet> facets, Clearance& clearance,
                  FloorGrid& grid) {
    LoosenFloorsNearSteps(grid);
    LooseFloors loose{clearance.Unshut(), Vector<Stance>(grid.floors.size())};
    const auto cell = static_cast<float>(grid.cellSize);
    for (std::uint32_t index = 0; index < grid.floors.size(); ++index) {
        GridFloor& floor = grid.floors[index];
        const float tolerance = floor.isLevel ? kLevelTolerance : plan.heightTolerance;
        floor.lowest = floor.y - tolerance;
        floor.highest = floor.y + tolerance;
        if (floor.isLevel) loose.index.Remove(index);
        if (!loose.index.Holds(index)) continue;
        const Vec2f offset = clearance.TowardRoom(index, kHalfCell);
        const float radius = plan.agent.radius + std::min(clearance.DepthAt(index, offset), kHalfCell) * cell;
        floor.highest = floor.y + MostLift(plan);
        loose.stances[index] = {offset * cell, std::max(radius, 0.0F)};
    }
    loose.index.Refresh();
    for (const Facet& facet : facets) LimitByFacet(plan, facet, loose, grid);
    for (std::uint32_t index = 0; index < grid.floors.size(); ++index) {
        if (!loose.index.Holds(index)) continue;
        GridFloor& floor = grid.floors[index];
        const float tolerance = plan.heightTolerance;
        floor.lowest = std::min(floor.lowest, floor.y + MostLift(plan) - tolerance / 8);
        const float leeway = loose.stances[index].isBesideCeiling ? kLevelTolerance : tolerance;
        floor.highest = std::min(
            floor.highest, std::max(floor.y + leeway, floor.lowest + std::max(leeway / 2, kLevelTolerance)));
        // Between a step and a ceiling the body may graze both a little more.
        const float lack = std::max(floor.lowest + kLevelTolerance - floor.highest, 0.0F);
        if (lack > 4 * kGraze) {
            clearance.Shut(index);
            floor.lowest = floor.y - tolerance;
            floor.highest = floor.y + MostLift(plan);
            continue;
        }
        floor.lowest -= lack / 2;
        floor.highest += lack / 2;
        CarryLimitsBeyondWalls(floor, clearance, grid);
        floor.y =
            std::max(floor.y, floor.lowest + std::min((floor.highest - floor.lowest) / 2, tolerance / 6));
    }
}

}  // namespace wend::detail
