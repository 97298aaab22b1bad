#pragma once

#include <benchmark/benchmark.h>

#include <span>
#include <string>
#include <vector>

#include "bench/support/workload.h"
#include "support/oracle/oracle_ground.h"
#include "wend/logic/traverse_logic.h"
#include "wend/path/path.h"

namespace wend::bench {

/// The policy that charges what a TagCosts says.
struct ListedCosts : TraverseLogicWithCostPerNavTag<> {
    using UserData = const TagCosts;
    static bool CanTraverseNavTag(const TagCosts* costs, const NavTag& tag, float* costMultiplier) {
        *costMultiplier = costs->Of(tag);
        return true;
    }
};

/// A library's answer to a trip; empty if it did not reach the goal.
using Polyline = std::vector<Vec3f>;

void CopyPositions(const Path& path, Polyline& polyline);

/// Scores the polylines of any library by their cost along the ground, using none of Wend's queries.
class PathJudge {
public:
    /// The judge of a workload from GetWorkload(). It is made on first use, and kept.
    static const PathJudge& Of(const Workload& workload);

    /// Given an answer for each trip, sets the counters `<name>_mean%` and `<name>_worst%` to the excess
    /// over the best cost. Answers without a cost are counted apart, if there are any: `<name>_partial`
    /// did not reach the goal, and `<name>_invalid` leave allowed ground.
    void Report(benchmark::State& state, const std::string& name, std::span<const Polyline> answers) const;

private:
    /// Where the workload has no best cost, the oracle finds it.
    explicit PathJudge(const Workload& workload);

    /// Infinite if it cannot be walked.
    [[nodiscard]] double CostOf(const Polyline& polyline) const;

    test::oracle::Ground ground_;
    test::oracle::Rules rules_;
    std::vector<double> bestCosts_;
};

}  // namespace wend::bench
