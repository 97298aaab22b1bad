#include "navigator/rounded_steps.h"

#include <optional>

#include "walk/route_tracer.h"

namespace wend::detail {
namespace {

/// In halves of the slack, nearest first. Two make up for the rounding of both ends of a walk.
constexpr auto kShifts = std::to_array<Point>(
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}, {2, 0}, {0, 2}, {-2, 0}, {0, -2}});

class StepRounder {
public:
    StepRounder(const Rules& rules, std::span<PathStep> steps) : tracer_(rules), steps_(steps) {}

    void Run(TriangleId first) {
        RoutePlace before;
        RoutePlace here = tracer_.Locate(steps_.front().position, first);
        for (std::size_t next = 1; next < steps_.size(); ++next) {
            const Vec3f to = steps_[next].position;
            std::optional<RoutePlace> end = steps_[next].link ? tracer_.Locate(to) : Walk(here, to);
            if (!end) end = Shift(next, [&](Vec3f shifted) { return Walk(here, shifted); });
            if (!end) {
                end = Shift(next - 1, [&](Vec3f shifted) -> std::optional<RoutePlace> {
                    const std::optional<RoutePlace> between = Walk(before, shifted);
                    if (!between) return {};
                    here = *between;
                    return Walk(here, to);
                });
            }
            // More than rounding is in the way, as the bot will report.
            if (!end) return;
            before = std::exchange(here, *end);
        }
    }

private:
    /// Sides are chosen later, so either will do.
    std::optional<RoutePlace> Walk(RoutePlace from, Vec3f to) {
        from.ground.hasSide = false;
        const RouteLeg leg = tracer_.Walk(from, to);
        return leg.multiplier != kForbidden ? std::optional(leg.end) : std::nullopt;
    }

    /// Moves a step to the nearest point for which `walk` arrives.
    template <class TryWalk>
    std::optional<RoutePlace> Shift(std::size_t index, const TryWalk& walk) {
        if (index == 0 || index + 1 == steps_.size() || steps_[index].link || steps_[index + 1].link)
            return {};
        Vec3f& position = steps_[index].position;
        if (!IsInRange(position)) return {};
        const Point plan = ToLattice(position);
        const auto unit = static_cast<std::int32_t>(SlackAt(plan) / 2);
        for (const Point shift : kShifts) {
            const Vec3f shifted = ToMetres(plan + Point{shift.x * unit, shift.z * unit}, position.y);
            if (const std::optional<RoutePlace> end = walk(shifted)) {
                position = shifted;
                return end;
            }
        }
        return {};
    }

    RouteTracer tracer_;
    std::span<PathStep> steps_;
};

}  // namespace

void RoundToOpenSide(const Rules& rules, std::span<PathStep> steps, TriangleId first) {
    if (!steps.empty()) StepRounder(rules, steps).Run(first);
}

}  // namespace wend::detail
