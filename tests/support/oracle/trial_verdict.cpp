#include "support/oracle/trial_verdict.h"

#include <algorithm>

#include "support/oracle/oracle_pricer.h"

namespace wend::test::oracle {
namespace {

/// The share by which `cost` exceeds `base`, less what moving a bend by a step of the lattice may cost.
double ShareOver(double cost, double base, const Rules& rules) {
    double dearest = 0;
    for (const double multiplier : rules.multipliers) {
        if (multiplier != HUGE_VAL) dearest = std::max(dearest, multiplier);
    }
    const double rounding = dearest / 1024;
    return (cost - base - std::clamp(cost - base, -rounding, rounding)) / std::max(base, rounding);
}

int CountFailedRays(Subject& subject, const Path& path, bool followsSurface) {
    int count = 0;
    for (std::size_t edge = 0; edge < path.EdgeCount(); ++edge) {
        if (path.IsLink(edge)) continue;
        const PathPoint& from = path.Points()[edge];
        const std::optional<double> cost =
            subject.RayCost(from.position, path.Points()[edge + 1].position, followsSurface);
        if (!cost || std::fabs(*cost - from.cost) > 1e-4 * (1 + from.cost)) ++count;
    }
    return count;
}

bool IsLevel(const Ground& ground) {
    const double height = ground.Tail(0).y;
    for (std::size_t side = 0; side < ground.SideCount(); ++side) {
        if (ground.Tail(side).y != height) return false;
    }
    return true;
}

int CountNeedlessPoints(const TrialWorld& world, Subject& subject, const Path& path, double groundCost) {
    constexpr double kInLine = 0.0005;
    int count = 0;
    for (std::size_t index = 1; index < path.EdgeCount(); ++index) {
        const PathPoint& before = path.Points()[index - 1];
        const PathPoint& point = path.Points()[index];
        const Vec3f after = path.Points()[index + 1].position;
        if (before.link || point.link ||
            DistanceToSegment(Point::Of(before.position), Point::Of(after), Point::Of(point.position)) >
                kInLine)
            continue;
        const std::optional<double> direct = subject.RayCost(before.position, after, true);
        if (!direct || *direct > (before.cost + point.cost) * (1 + 1e-6)) continue;
        // A ray may start on either side of a border, where the path is on one.
        std::vector<Waypoint> without = WaypointsOf(path);
        without.erase(without.begin() + index);
        if (PriceAlongGround(world.ground, world.rules, without).cost <= groundCost * (1 + 1e-6)) ++count;
    }
    return count;
}

bool JoinsEnds(const Path& path, const Trip& trip) {
    const auto isAt = [](const PathPoint& point, Vec3f end) {
        return Norm(Point::Of(point.position) - Point::Of(end)) < 0.02;
    };
    return !path.IsEmpty() && isAt(path.Points().front(), trip.from) && isAt(path.Points().back(), trip.to);
}

}  // namespace

Question QuestionFor(QueryKind kind, std::size_t trip, float tolerance, double bestCost) {
    Question question{kind, trip, tolerance};
    if (bestCost != HUGE_VAL)
        question.budget = static_cast<float>(bestCost * (trip % 3 == 0 ? 1.05 : 4) + 0.1);
    return question;
}

Verdict Judge(const TrialWorld& world, Subject& subject, const Trip& trip, const Answer& answer,
              double bestCost) {
    Verdict verdict;
    verdict.disagreesOnReach =
        answer.result != (bestCost == HUGE_VAL ? PathResult::Unreachable : PathResult::Found);
    if (answer.result != PathResult::Found || verdict.disagreesOnReach) return verdict;
    const Price price = PriceAlongGround(world.ground, world.rules, WaypointsOf(answer.path));
    verdict.leavesGround = price.cost == HUGE_VAL || !JoinsEnds(answer.path, trip);
    if (verdict.leavesGround) return verdict;

    verdict.isScored = true;
    verdict.groundCost = price.cost;
    verdict.excess = ShareOver(price.cost, bestCost, world.rules);
    verdict.statedGap = std::fabs(ShareOver(answer.path.Cost(), price.cost, world.rules));
    verdict.quotedGap = std::fabs(ShareOver(answer.quotedCost, bestCost, world.rules));
    verdict.heightGap = price.heightGap;
    if (const std::optional<double> straight = subject.RayCost(trip.from, trip.to, true))
        verdict.excessOverRay = ShareOver(answer.path.Cost(), *straight, world.rules);
    verdict.failedRays =
        std::min(CountFailedRays(subject, answer.path, false), CountFailedRays(subject, answer.path, true));
    if (IsLevel(world.ground))
        verdict.needlessPoints = CountNeedlessPoints(world, subject, answer.path, price.cost);
    return verdict;
}

}  // namespace wend::test::oracle
