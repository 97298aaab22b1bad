#include <algorithm>

#include "core/maths/standard_floats.h"
#include "path/step_tools.h"
#include "walk/ground_profile.h"
#include "walk/route_tracer.h"
#include "walk/sides.h"
#include "wend/core/detail/memory.h"
#include "wend/query/path_tools.h"

namespace wend::detail {
namespace {

/// What the steps cross and cost as they stand, to compare shortcuts with.
class ShortcutJudge {
public:
    ShortcutJudge(const Rules& rules, std::span<const PathStep> steps, std::span<const PathPoint> points)
        : rules_(rules), mesh_(Live(*rules.mesh)), points_(points), tracer_(rules) {
        for (std::size_t index = 0; index < steps.size(); ++index) {
            const PathPoint& point = points[index];
            if (index == 0 || steps[index].action != StepAction::Walk) {
                stops_.push_back({tracer_.Locate(point.position, point.triangle), 0, labelled_.size()});
                continue;
            }
            const RouteLeg leg = tracer_.Walk(stops_.back().place, point.position, point.triangle);
            for (const RouteTracer::Span& span : tracer_.Spans()) {
                if (IsLabelled(span.surface)) labelled_.emplace_back(span.surface, span.patch);
            }
            stops_.push_back({leg.end, CostAlongGround(index - 1, index, leg), labelled_.size()});
        }
    }

    bool MayJoin(std::size_t from, std::size_t to) {
        const RouteLeg leg = tracer_.Walk(stops_[from].place, points_[to].position, points_[to].triangle);
        if (leg.multiplier == kForbidden || !IsSameFloor(leg.end.ground, stops_[to].place.ground))
            return false;

        // Resampled points are rounded to the lattice, which moves each crossing of a border or a crease a
        // little.
        constexpr double kRounding = 0.002;
        const double factor = mesh_.IsLevel() ? 1.00001 : 1.0005;
        double oldCost = 0;
        for (std::size_t stop = from + 1; stop <= to; ++stop) oldCost += stops_[stop].cost;
        const double cost = CostAlongGround(from, to, leg);
        if (cost == kForbidden || cost > oldCost * factor + kRounding || LeavesGround()) return false;

        const std::span<const Labelled> crossed = std::span(labelled_).subspan(
            stops_[from].labelledSoFar, stops_[to].labelledSoFar - stops_[from].labelledSoFar);
        return std::ranges::all_of(tracer_.Spans(), [&](const RouteTracer::Span& span) {
            return !IsLabelled(span.surface) ||
                   std::ranges::find(crossed, Labelled(span.surface, span.patch)) != crossed.end();
        });
    }

private:
    /// A surface, and which door it is where several have that surface.
    using Labelled = std::pair<std::uint32_t, PatchId>;

    struct Stop {
        RoutePlace place;
        double cost = 0;  ///< Of the walk that ends here.
        std::size_t labelledSoFar = 0;
    };

    [[nodiscard]] bool IsLabelled(std::uint32_t surface) const {
        return !rules_.mesh->surfaces[surface].tag->GetLabel().empty();
    }

    [[nodiscard]] static bool IsSameFloor(const Location& a, const Location& b) {
        constexpr float kSameFloor = 0.1F;
        return a && b && std::fabs(a.y - b.y) <= kSameFloor;
    }

    /// What `leg`, which was walked between these two stops, costs over every rise and dip.
    double CostAlongGround(std::size_t from, std::size_t to, const RouteLeg& leg) {
        const RoutePlace& start = stops_[from].place;
        if (leg.multiplier == kForbidden) return kForbidden;
        if (mesh_.IsLevel()) return leg.multiplier * PlainCost(rules_, start.position, leg.end.position);
        profile_.Trace(rules_, tracer_.RayOf(start, points_[to].position, points_[to].triangle));
        const double cost = profile_.Cost(rules_);
        return cost < 0 ? kForbidden : cost;
    }

    /// Whether the straight line over the walk that was last priced is anywhere too far from the ground.
    [[nodiscard]] bool LeavesGround() const {
        const std::span<const GroundProfile::Station> stations = profile_.Stations();
        return std::ranges::any_of(stations, [&](const GroundProfile::Station& station) {
            const double line = stations.front().y + station.at * (stations.back().y - stations.front().y);
            return std::fabs(station.y - line) >
                   mesh_.HeightAllowance(rules_.Layer().faces[station.face].cell);
        });
    }

    const Rules& rules_;
    const LiveMesh& mesh_;
    std::span<const PathPoint> points_;
    RouteTracer tracer_;
    GroundProfile profile_;
    Vector<Stop> stops_;
    Vector<Labelled> labelled_;  ///< The labelled surfaces crossed, in order.
};

}  // namespace

Vector<PathStep> Simplify(const Rules& rules, std::span<const PathStep> steps, float degrees,
                          TriangleId first, TriangleId last, std::optional<float> mostStray) {
    const StandardFloats floats;
    const Vector<PathPoint> points = PointsOfSteps(rules, steps, first, last);
    ShortcutJudge judge(rules, steps, points);
    const auto staysNear = [&](std::size_t from, std::size_t to) {
        return !mostStray || std::ranges::all_of(steps.subspan(from, to - from), [&](const PathStep& step) {
            return IsNearSegment(ToLattice(steps[from].position), ToLattice(steps[to].position),
                                 ToLattice(step.position), *mostStray * kUnitsPerMetre);
        });
    };
    return SimplifyWhere(steps, degrees, [&](std::size_t from, std::size_t to) {
        return judge.MayJoin(from, to) && staysNear(from, to);
    });
}

}  // namespace wend::detail
