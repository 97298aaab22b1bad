#pragma once

#include <vector>

#include "support/oracle/oracle_gates.h"
#include "support/oracle/oracle_pricer.h"

namespace wend::test::oracle {

struct Route {
    double cost = HUGE_VAL;  ///< Infinite if there is none.
    std::vector<Waypoint> polyline;
};

/// How hard the oracle tries.
struct Thoroughness {
    int piecesPerEdge = 5;
    int rounds = 3;
    int rivalsPerRound = 5;
    double margin = 0.08;  ///< How much dearer than the best a rival may seem in the first round.
};

/// Finds the cheapest route along the ground, from above: what it returns can be walked at that cost.
///
/// It searches a graph of points on the edges, and polishes the best route and its nearest rivals. Each
/// further round keeps only the points near those, adds more between them, and does the same again.
class Oracle {
public:
    /// The ground and the rules must outlive it.
    Oracle(const Ground& ground, const Rules& rules, const Thoroughness& thoroughness = {});

    Route BestRoute(Point from, Point to);
    double BestCost(Vec3f from, Vec3f to) { return BestRoute(Point::Of(from), Point::Of(to)).cost; }

private:
    void AddAcrossSlivers(std::size_t side, double share);
    [[nodiscard]] std::vector<double> FirstShares(std::size_t side, Point from, Point to) const;

    Gates gates_;
    Thoroughness thoroughness_;
    std::vector<std::vector<double>> shares_;  ///< Of the points that each side has on every trip.
};

}  // namespace wend::test::oracle
