#include "bake/floors/clearance.h"

#include "bake/level/facet_piece.h"
#include "wend/core/detail/arithmetic.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

using PlanOffset = std::array<double, 2>;

double SquaredLength(PlanOffset offset) {
    return offset[0] * offset[0] + offset[1] * offset[1];
}

double ExtentOf(const std::array<double, 3>& values) {
    return std::ranges::max(values) - std::ranges::min(values);
}

Vec2f DirectionOf(CellSide side) {
    return {static_cast<float>(kCellSteps[side].x), static_cast<float>(kCellSteps[side].z)};
}

/// How much a limit's depth differs between a node and the corners of its square.
float SpreadOf(Vec2f away) {
    return (std::abs(away.x) + std::abs(away.z)) / 2;
}

/// Goes from a floor to the first node beyond a place that it is `away` from. For each step it calls
/// `take(from, to, isBefore)`, which says whether to go on.
template <class Take>
void WalkAcross(const FloorGrid& grid, std::uint32_t floor, PlanOffset away, const Take& take) {
    const CellSide alongX = away[0] > 0 ? kMinusX : kPlusX;
    const CellSide alongZ = away[1] > 0 ? kMinusZ : kPlusZ;
    double leftX = std::abs(away[0]) + kOnTheEdge;
    double leftZ = std::abs(away[1]) + kOnTheEdge;
    for (bool isBefore = true; leftX > 0 || leftZ > 0;) {
        const bool isAlongX = leftX > leftZ;
        isBefore = ((isAlongX ? leftX : leftZ) -= grid.cellSize) > 0 && isBefore;
        const std::uint32_t next = grid.Step(floor, isAlongX ? alongX : alongZ);
        if (next == kNone || !take(grid.floors[floor], grid.floors[next], isBefore)) return;
        floor = next;
    }
}

/// The part of a triangle between two heights, as seen from above.
class Shadow {
public:
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): only `count_` sides are ever read.
    explicit Shadow(const Facet& facet)
        : facet_(&facet),
          lowest_(std::ranges::min(facet.y)),
          highest_(std::ranges::max(facet.y)),
          runsAlongX_(ExtentOf(facet.x) > ExtentOf(facet.z)) {}

    [[nodiscard]] bool Reaches(double bottom, double top) const { return highest_ > bottom && lowest_ < top; }

    /// The heights of the floors from which it reaches between `bottom` and `top` above the feet.
    [[nodiscard]] HeightRange FeetThatMeet(double bottom, double top) const {
        return {lowest_ - top, highest_ - bottom};
    }

    /// From the nearest point of the part to a place. Infinite if there is no such part.
    PlanOffset AwayFrom(double bottom, double top, double x, double z) {
        const std::array heights{std::max(bottom, lowest_), std::min(top, highest_)};
        if (heights != heights_) Cast(heights);
        PlanOffset nearest{HUGE_VAL, HUGE_VAL};
        double least = HUGE_VAL;
        unsigned turns = 0;
        for (const Side& side : std::span(sides_).first(count_)) {
            const PlanOffset offset{x - side.x, z - side.z};
            const double t =
                std::clamp((offset[0] * side.alongX + offset[1] * side.alongZ) * side.scale, 0.0, 1.0);
            const PlanOffset away{offset[0] - side.alongX * t, offset[1] - side.alongZ * t};
            turns |= offset[0] * side.alongZ > offset[1] * side.alongX ? 1U : 2U;
            if (SquaredLength(away) >= least) continue;
            least = SquaredLength(away);
            nearest = away;
        }
        return hasArea_ && turns != 3 ? PlanOffset{} : nearest;
    }

private:
    struct Side {
        double x;
        double z;
        double alongX;
        double alongZ;
        double scale;
    };

    void Cast(const std::array<double, 2>& heights) {
        constexpr double kNothing = 1e-10;
        heights_ = heights;
        FacetPiece piece(*facet_);
        piece.KeepBetweenHeights(heights[0], heights[1]);
        count_ = 0;
        double area = 0;
        const FacetPiece::Corner* from = piece.end() - (piece.IsEmpty() ? 0 : 1);
        for (const FacetPiece::Corner& to : piece) {
            const PlanOffset along{to.x - from->x, to.z - from->z};
            const double squared = SquaredLength(along);
            if (squared > kNothing) sides_[count_++] = {from->x, from->z, along[0], along[1], 1 / squared};
            area += (from->x - piece.begin()->x) * along[1] - (from->z - piece.begin()->z) * along[0];
            from = &to;
        }
        hasArea_ = count_ > 2 && area * area > kNothing;
        if (hasArea_ || piece.IsEmpty()) return;
        // That of a wall is one line.
        const auto [first, last] =
            std::ranges::minmax(piece, {}, runsAlongX_ ? &FacetPiece::Corner::x : &FacetPiece::Corner::z);
        const PlanOffset along{last.x - first.x, last.z - first.z};
        sides_[0] = {first.x, first.z, along[0], along[1], 1 / std::max(SquaredLength(along), kNothing)};
        count_ = 1;
    }

    const Facet* facet_;
    double lowest_;
    double highest_;
    bool runsAlongX_;
    std::array<double, 2> heights_{HUGE_VAL, HUGE_VAL};
    std::array<Side, 8> sides_;
    std::size_t count_ = 0;
    bool hasArea_ = false;
};

}  // namespace

Clearance::Clearance(const BakePlan& plan, const FloorGrid& grid)
    : plan_(&plan), grid_(&grid), firstLimit_(grid.floors.size(), kNone), unshut_(grid) {
    unshut_.Refresh();
}

/// Whether something that far away takes any of the square round a node.
inline bool Clearance::IsInReach(PlanOffset away) const {
    const double squared = SquaredLength(away);
    const double beyond = squared - (std::abs(away[0]) + std::abs(away[1])) * plan_->cellSize / 2;
    return squared < plan_->reach * plan_->reach &&
           (beyond < 0 || beyond * beyond <= plan_->wallDistance * plan_->wallDistance * squared);
}

void Clearance::Limit(std::uint32_t floor, PlanOffset away) {
    // A limit that is tighter by less than this, in cells, is not worth keeping.
    constexpr float kSameLimit = 1e-4F;
    const double distance = Sqrt(SquaredLength(away));
    const double scale = distance > 0 ? 1 / distance : 0;
    const RoomLimit limit{{static_cast<float>(away[0] * scale), static_cast<float>(away[1] * scale)},
                          static_cast<float>((distance - plan_->wallDistance) / plan_->cellSize)};
    if (limit.gap <= -SpreadOf(limit.away)) {
        Shut(floor);
        return;
    }
    for (std::uint32_t* place = &firstLimit_[floor]; *place != kNone;) {
        ListedLimit& other = limits_[*place];
        const float spread = SpreadOf(other.limit.away - limit.away) - kSameLimit;
        if (limit.gap - other.limit.gap >= spread) return;
        if (other.limit.gap - limit.gap >= spread) {
            *place = other.next;
        } else {
            place = &other.next;
        }
    }
    limits_.push_back({limit, firstLimit_[floor]});
    firstLimit_[floor] = static_cast<std::uint32_t>(limits_.size() - 1);
}

/// The height of the ground that a floor belongs to, at a place that is `away` from it.
double Clearance::GroundAt(std::uint32_t floor, PlanOffset away) const {
    const GridFloor* end = &grid_->floors[floor];
    WalkAcross(*grid_, floor, away, [&](const GridFloor& /*from*/, const GridFloor& to, bool /*isBefore*/) {
        end = &to;
        return true;
    });
    return end->y;
}

/// The height up to which things belong to the ground there. Stairs and slopes rise by more than the climb
/// within the body's radius, so this walks there and takes what it meets.
double Clearance::StepTopAt(std::uint32_t floor, PlanOffset away) const {
    constexpr double kTrim = 0.05;
    const double slopeRise = plan_->cellSize * plan_->gradient;
    const double feet = grid_->floors[floor].y;
    double top = feet + plan_->step;
    WalkAcross(*grid_, floor, away, [&](const GridFloor& from, const GridFloor& to, bool isBefore) {
        const bool isLevel = from.isLevel && to.isLevel;
        if (to.y - from.y > (isLevel ? std::max(plan_->step, 2 * slopeRise) : plan_->step + slopeRise))
            return false;
        // What lies beyond the place is not climbed from.
        top = std::max(top, to.y + (isBefore ? plan_->step : kTrim));
        return true;
    });
    return std::min(top, feet + plan_->stairsRise);
}

void Clearance::KeepFromObstacle(const Facet& facet) {
    Shadow shadow(facet);
    const HeightPlane plane = facet.FacesUp(plan_->minNormalY) ? facet.Plane() : HeightPlane{.y = HUGE_VAL};
    const auto keepFrom = [&](std::uint32_t floor, int column, int row) {
        const double feet = grid_->floors[floor].y;
        const double top = feet + plan_->headroom;
        double bottom = feet + plan_->step;
        const double x = column * plan_->cellSize;
        const double z = row * plan_->cellSize;
        if (plane.At(x, z) <= bottom) return;
        while (bottom < top && shadow.Reaches(bottom, top)) {
            const PlanOffset away = shadow.AwayFrom(bottom, top, x, z);
            if (!IsInReach(away)) return;
            const double stepTop = StepTopAt(floor, away);
            if (stepTop <= bottom) {
                Limit(floor, away);
                return;
            }
            bottom = stepTop;
        }
    };
    unshut_.ForEachNear(facet, plan_->reach, shadow.FeetThatMeet(plan_->step, plan_->headroom), keepFrom);
}

void Clearance::KeepFromObstacles(std::span<const Facet> facets) {
    unshut_.Refresh();
    for (const Facet& facet : facets) KeepFromObstacle(facet);
    unshut_.Refresh();
}

void Clearance::KeepFromLedge(const Facet& edge) {
    Shadow shadow(edge);
    // Under a wide body, a slope falls and rises by more than a floor's own reach.
    const double slope = plan_->reach * plan_->gradient;
    const double beyond = slope > plan_->floorReach ? slope : 0;
    const auto keepFrom = [&](std::uint32_t floor, int column, int row) {
        const auto awayFrom = [&](double lowest, double highest) {
            return shadow.AwayFrom(lowest - plan_->floorReach, highest + plan_->headroom,
                                   column * plan_->cellSize, row * plan_->cellSize);
        };
        const double feet = grid_->floors[floor].y;
        PlanOffset away = awayFrom(feet - beyond, feet + beyond);
        if (beyond > 0 && IsInReach(away)) {
            const double ground = GroundAt(floor, away);
            away = awayFrom(std::min(feet, ground), std::max(feet, ground));
        }
        if (IsInReach(away)) Limit(floor, away);
    };
    unshut_.ForEachNear(edge, plan_->reach,
                        shadow.FeetThatMeet(-plan_->floorReach - beyond, plan_->headroom + beyond), keepFrom);
}

void Clearance::KeepFromMissingFloors() {
    const SquareRange& nodes = grid_->nodes;
    Vector<Facet> missing;
    const SquareRange inner{nodes.firstX + 1, nodes.firstZ + 1, nodes.lastX - 1, nodes.lastZ - 1};
    grid_->ForEachFloor(inner, [&](std::uint32_t floor, int column, int row) {
        if (!IsFree(floor)) return;
        for (const CellSide side : kCellSides) {
            if (grid_->Step(floor, side) != kNone) continue;
            const double x = (column + kCellSteps[side].x) * plan_->cellSize;
            const double y = grid_->floors[floor].y;
            const double z = (row + kCellSteps[side].z) * plan_->cellSize;
            missing.push_back({{x, x, x}, {y, y, y}, {z, z, z}});
        }
    });
    for (const Facet& place : missing) KeepFromLedge(place);
}

float Clearance::DepthAt(std::uint32_t floor, Vec2f offset) const {
    if (IsShut(floor)) return -HUGE_VALF;
    float depth = HUGE_VALF;
    for (std::uint32_t at = firstLimit_[floor]; at != kNone; at = limits_[at].next)
        depth = std::min(depth, limits_[at].limit.At(offset));
    return depth;
}

Vec2f Clearance::TowardRoom(std::uint32_t floor, float depth) const {
    Vec2f offset;
    for (std::uint32_t at = firstLimit_[floor]; at != kNone; at = limits_[at].next)
        offset = offset - limits_[at].limit.away * std::min(limits_[at].limit.At(offset) - depth, 0.0F);
    return offset;
}

std::optional<FreeRun> Clearance::HalfRun(std::uint32_t floor, CellSide side) const {
    if (IsShut(floor)) return {};
    FreeRun run{0, 0.5F};
    for (std::uint32_t at = firstLimit_[floor]; at != kNone; at = limits_[at].next) {
        const RoomLimit& limit = limits_[at].limit;
        const float gain = Dot(limit.away, DirectionOf(side));
        const bool barsStart = limit.gap + gain * run.from < 0;
        const bool barsEnd = limit.gap + gain * run.to < 0;
        if (barsStart && barsEnd) return {};
        if (barsStart) run = {-limit.gap / gain, run.to, limit, run.toLimit};
        if (barsEnd) run = {run.from, -limit.gap / gain, run.fromLimit, limit};
    }
    return run;
}

std::optional<FreeRun> Clearance::RunToward(std::uint32_t floor, CellSide side) const {
    const std::optional<FreeRun> first = HalfRun(floor, side);
    const std::optional<FreeRun> back = HalfRun(grid_->Step(floor, side), Opposite(side));
    if (!back) return first;
    const Vec2f start = DirectionOf(Opposite(side));
    FreeRun run{1 - back->to, 1 - back->from, back->toLimit.From(start), back->fromLimit.From(start)};
    // Anything between two free stretches is the very edge of a round corner.
    if (first) run = {first->from, run.to, first->fromLimit, run.toLimit};
    return run;
}

}  // namespace wend::detail
