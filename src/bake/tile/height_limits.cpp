#include "bake/tile/height_limits.h"

namespace wend::detail {
namespace {

// How far a level floor may be from the mesh, and how far the body may reach into a step or a ceiling.
constexpr float kLevelTolerance = 0.015F;
constexpr double kGraze = 0.025;

/// Leaves a band beside each step and slope in which the mesh may depart from a level floor, so that it
/// can make a ramp of stairs and run straight along a slanted kerb.
void LoosenFloorsNearSteps(FloorGrid& grid) {
    constexpr double kBandWidth = 0.75;
    constexpr float kLeastStep = 0.005F;
    const int bandCells = std::clamp(static_cast<int>(std::ceil(kBandWidth / grid.cellSize)), 2, 255);
    std::vector<std::uint8_t> distance(grid.floors.size(), static_cast<std::uint8_t>(bandCells));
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
        gradient_ = std::hypot(plane_->slopeX, plane_->slopeZ);
    }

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
            const double enter = std::max(middle - std::sqrt(room), 0.0) / squared;
            const double leave = std::min((middle + std::sqrt(room)) / squared, 1.0);
            if (enter > leave) continue;
            for (const double t : {enter, leave}) include(facet_.y[before] + (facet_.y[k] - facet_.y[before]) * t);
        }
        if (!plane_) return range;
        const double scale = gradient_ > 0 ? radius / gradient_ : 0;
        for (const double uphill : {scale, -scale}) {
            if (const auto y = facet_.HeightOver(x + plane_->slopeX * uphill, z + plane_->slopeZ * uphill)) include(*y);
        }
        return range;
    }

private:
    Facet facet_;
    std::optional<HeightPlane> plane_;
    double gradient_ = 0;
};

void LimitByFacet(const BakePlan& plan, const Facet& facet, const Clearance& clearance, std::span<const float> looseFeet, FloorGrid& grid) {
    const CircleProbe probe(facet);
    const std::ranges::min_max_result<double> whole = std::ranges::minmax(facet.y);
    const double knee = plan.agent.climb + kGraze;
    const double head = plan.agent.height - kGraze;
    const std::array feet{whole.min - head - plan.heightTolerance, whole.max - knee + plan.heightTolerance};
    grid.ForEachFloorNear(facet, plan.agent.radius, looseFeet, feet, [&](std::uint32_t index, int column, int row) {
        GridFloor& floor = grid.floors[index];
        if (whole.max <= floor.lowest + knee || whole.min >= floor.highest + head) return;
        const double x = column * grid.cellSize;
        const double z = row * grid.cellSize;
        const auto [bottom, top] = probe.HeightsNear(x, z, plan.agent.radius);
        if (top <= floor.lowest + knee || bottom >= floor.highest + head) return;
        // A node that is too near to a wall stands for the room beside it.
        const double radius = plan.agent.radius + std::min(clearance.DepthAt(index, {}), 0.0F) * grid.cellSize;
        const auto [low, high] = probe.HeightsWithin(x, z, std::max(radius, 0.0));
        if (low >= floor.y + head) {
            floor.highest = std::min(floor.highest, static_cast<float>(low - head));
        } else if (high <= floor.y + plan.stairsRise) {
            floor.lowest = std::max(floor.lowest, static_cast<float>(high - knee));
        }
    });
}

}  // namespace

void LimitHeights(const BakePlan& plan, std::span<const Facet> facets, const Clearance& clearance,
                  FloorGrid& grid) {
    LoosenFloorsNearSteps(grid);
    std::vector<float> looseFeet(grid.floors.size(), HUGE_VALF);
    for (std::uint32_t index = 0; index < looseFeet.size(); ++index) {
        GridFloor& floor = grid.floors[index];
        const float tolerance = floor.isLevel ? kLevelTolerance : plan.heightTolerance;
        floor.lowest = floor.y - tolerance;
        floor.highest = floor.y + tolerance;
        if (!floor.isLevel && !clearance.IsShut(index)) looseFeet[index] = floor.y;
    }
    if (std::ranges::all_of(looseFeet, [](float y) { return y == HUGE_VALF; })) return;
    for (const Facet& facet : facets) LimitByFacet(plan, facet, clearance, looseFeet, grid);
    for (GridFloor& floor : grid.floors) {
        floor.lowest = std::min(floor.lowest, floor.highest - kLevelTolerance);
        floor.y = std::max(floor.y, floor.lowest + kLevelTolerance / 2);
    }
}

}  // namespace wend::detail
