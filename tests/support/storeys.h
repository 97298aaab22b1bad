#pragma once

#include <algorithm>
#include <vector>

#include "support/patchwork.h"
#include "wend/database/database.h"

namespace wend::test {

/// Two different patchworks, one 3 m above the other, in one database.
struct Storeys {
    Storeys(std::uint64_t seed, int side, const Placement& placement)
        : floors{Patchwork(seed, side, seed % 2 == 0, placement),
                 Patchwork(seed + 1000, side, seed % 2 == 0, Raised(placement))},
          database({.useLandmarks = seed % 3 == 0}) {
        for (const Patchwork& floor : floors) EXPECT_TRUE(database.AddNavData(floor.Build()));
        database.Update();
    }

    static Placement Raised(Placement placement) {
        placement.shift.y += 3;
        return placement;
    }

    std::array<Patchwork, 2> floors;
    Database database;
};

/// One level floor as plain lists of allowed triangles and of borders, to be searched by brute force.
struct FloorPlan {
    struct Side {
        Vec2f a;
        Vec2f b;
    };

    FloorPlan(const Database& database, float y, const Prices& prices) {
        const auto isAllowed = [&](NavTriangle one) { return one && prices.Of(one.GetNavTag()) != kNever; };
        database.ForEachTriangle([&](NavTriangle triangle) {
            const std::array<Vec3f, 3> corners = triangle.GetCorners();
            if (std::fabs(corners[0].y - y) > 1 || !isAllowed(triangle)) return;
            triangles.push_back({corners[0].Plan(), corners[1].Plan(), corners[2].Plan()});
            for (unsigned k = 0; k < 3; ++k) {
                if (!isAllowed(triangle.GetNeighbour(k)))
                    borders.push_back({corners[k].Plan(), corners[(k + 1) % 3].Plan()});
            }
        });
    }

    static float DistanceTo(Side side, Vec2f p) {
        const Vec2f along = side.b - side.a;
        const float share =
            std::clamp(Dot(p - side.a, along) / std::max(Dot(along, along), 1e-12F), 0.0F, 1.0F);
        return Length(p - side.a - along * share);
    }
    static float DistanceTo(Side one, Side other) {
        const auto straddles = [](Side line, Side ends) {
            return Cross(line.b - line.a, ends.a - line.a) * Cross(line.b - line.a, ends.b - line.a) < 0;
        };
        if (straddles(one, other) && straddles(other, one)) return 0;
        return std::min({DistanceTo(one, other.a), DistanceTo(one, other.b), DistanceTo(other, one.a),
                         DistanceTo(other, one.b)});
    }
    /// From a point or a segment to the nearest border.
    template <class Thing>
    [[nodiscard]] float Clearance(Thing thing) const {
        float least = HUGE_VALF;
        for (const Side& border : borders) least = std::min(least, DistanceTo(border, thing));
        return least;
    }
    [[nodiscard]] bool Holds(Vec2f p) const {
        return std::ranges::any_of(triangles, [&](const std::array<Vec2f, 3>& t) {
            return Cross(t[1] - t[0], p - t[0]) <= 0 && Cross(t[2] - t[1], p - t[1]) <= 0 &&
                   Cross(t[0] - t[2], p - t[2]) <= 0;
        });
    }

    std::vector<std::array<Vec2f, 3>> triangles;
    std::vector<Side> borders;
};

/// A query that is bound, and has the prices as its user data.
template <class Query, class PricesOrNull = std::nullptr_t>
Query Bound(const Database& database, PricesOrNull prices = nullptr) {
    Query query;
    query.BindToDatabase(&database);
    query.SetTraverseLogicUserData(prices);
    return query;
}

/// Initializes and performs a query, and returns its result.
template <class Query, class... Arguments>
auto Ask(Query& query, const Arguments&... arguments) {
    query.Initialize(arguments...);
    query.PerformQueryBlocking();
    return query.GetResult();
}

/// The plan of a move in a test's own coordinates.
inline Vec2f MoveAt(const Placement& placement, double x, double z) {
    return Placement{"", placement.degrees, {}}.At(x, z).Plan();
}

}  // namespace wend::test
