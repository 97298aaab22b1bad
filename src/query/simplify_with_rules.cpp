#include <algorithm>

#include "path/simplify_where.h"
#include "walk/route_tracer.h"
#include "wend/query/path_tools.h"

namespace wend::detail {
namespace {

/// What the steps cross and cost as they stand, to compare shortcuts with.
class ShortcutJudge {
public:
    ShortcutJudge(const Rules& rules, std::span<const PathStep> steps) : rules_(rules), tracer_(rules) {
        for (const PathStep& step : steps) {
            if (stops_.empty() || step.action != StepAction::Walk) {
                stops_.push_back({tracer_.Locate(step.position), 0, labelled_.size()});
                continue;
            }
            const RouteLeg leg = tracer_.Walk(stops_.back().place, step.position);
            for (const RouteTracer::Span& span : tracer_.Spans()) {
                if (IsLabelled(span.surface)) labelled_.emplace_back(span.surface, span.patch);
            }
            stops_.push_back({leg.end, leg.cost, labelled_.size()});
        }
    }

    bool MayJoin(std::size_t from, std::size_t to) {
        const RouteLeg leg = tracer_.Walk(stops_[from].place, stops_[to].place.position);
        if (leg.cost == kForbidden || !IsSamePlace(leg.end.ground, stops_[to].place.ground)) return false;

        // Resampled points are rounded to the lattice, which moves each crossing of a border a little.
        constexpr double kRounding = 0.002;
        double oldCost = 0;
        for (std::size_t stop = from + 1; stop <= to; ++stop) oldCost += stops_[stop].cost;
        if (leg.cost > oldCost * (1 + 1e-5) + kRounding) return false;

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
        float cost = 0;  ///< Of the walk that ends here.
        std::size_t labelledSoFar = 0;
    };

    [[nodiscard]] bool IsLabelled(std::uint32_t surface) const {
        return !rules_.mesh->surfaces[surface].tag->GetLabel().empty();
    }

    /// Whether what follows the old walk can follow the new one too.
    [[nodiscard]] bool IsSamePlace(const Location& a, const Location& b) const {
        constexpr float kSameFloor = 0.1F;
        if (!a || !b || std::fabs(a.y - b.y) > kSameFloor) return false;
        const std::vector<Face>& faces = rules_.mesh->triangles.faces;
        return !rules_.ChecksTransitions() || faces[a.triangle].surface == faces[b.triangle].surface;
    }

    const Rules& rules_;
    RouteTracer tracer_;
    std::vector<Stop> stops_;
    std::vector<Labelled> labelled_;  ///< The labelled surfaces crossed, in order.
};

}  // namespace

PathSteps Simplify(const Rules& rules, std::span<const PathStep> steps, float degrees) {
    ShortcutJudge judge(rules, steps);
    return SimplifyWhere(steps, degrees,
                         [&](std::size_t from, std::size_t to) { return judge.MayJoin(from, to); });
}

}  // namespace wend::detail
