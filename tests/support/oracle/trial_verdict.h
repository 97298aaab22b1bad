#pragma once

#include "support/oracle/trial_subject.h"

namespace wend::test::oracle {

/// How an answer compares with the oracle's. Gaps and excesses are shares, such as 0.02.
struct Verdict {
    bool disagreesOnReach = false;  ///< Only one of them found a route, or the query failed.
    bool leavesGround = false;      ///< The path cannot be walked under the rules, or misses an end.
    bool isScored = false;          ///< Both found a route, and the members below hold.
    double groundCost = 0;
    double excess = 0;         ///< Of the cost along the ground over the best.
    double statedGap = 0;      ///< Between the path's own cost and its cost along the ground, either way.
    double quotedGap = 0;      ///< Between Answer::quotedCost and the best, either way.
    double heightGap = 0;      ///< In metres.
    double excessOverRay = 0;  ///< Of the path's own cost over its straight ray, if that is clear.
    int failedRays = 0;  ///< Edges whose ray is blocked or costs something else, in the mode that fits best.
    int needlessPoints = 0;  ///< Points in line on level ground, whose neighbours a ray joins as cheaply.
};

/// The question for a trip whose best cost is known. Ranges get a budget a little above that.
Question QuestionFor(QueryKind kind, std::size_t trip, float tolerance, double bestCost);

Verdict Judge(const TrialWorld& world, Subject& subject, const Trip& trip, const Answer& answer,
              double bestCost);

}  // namespace wend::test::oracle
