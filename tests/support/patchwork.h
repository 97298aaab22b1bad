#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/random.h"
#include "support/oracle/oracle_pricer.h"
#include "support/scene_builder.h"
#include "wend/path/path.h"

namespace wend::test {

/// A seeded level mesh with holes, patches of four tags and vertices in open ground, and brute-force
/// answers on it. The answers use its own triangles and none of the library's geometry.
class Patchwork {
public:
    static constexpr std::array<const char*, 4> kTags{"ground", "grass", "mud", "water"};

    /// A grid of `side` by `side` squares of 4 m. Without `jitter` very many vertices are in line.
    Patchwork(std::uint64_t seed, int side, bool jitter, const Placement& placement);

    [[nodiscard]] NavData Build() const;
    /// A point well inside a triangle that the prices allow.
    Vec3f RandomPoint(const Prices& prices);
    /// A vertex, or the middle of an edge, that only allowed triangles of one fan touch.
    Vec3f RandomAwkwardPoint(const Prices& prices);

    /// The exact shortest length by a visibility graph, for prices that are 1 or infinite. Infinity if
    /// there is no route.
    [[nodiscard]] double ShortestLength(Vec3f from, Vec3f to, const Prices& prices) const;
    /// The cost of the oracle's route: a very little above the best.
    [[nodiscard]] double DenseCost(Vec3f from, Vec3f to, const Prices& prices) const;
    /// The cost of a polyline, or infinity if it leaves allowed ground or makes a forbidden transition.
    /// It may stray from a triangle by `slack`, by default a little more than the library allows.
    [[nodiscard]] double CostOf(const Path& path, const Prices& prices, double slack = oracle::kSlack) const;

private:
    struct Spot {
        double x = 0;
        double z = 0;
    };
    struct Triangle {
        std::array<std::size_t, 3> corner{};
        std::array<std::size_t, 3> neighbour{};
        NavTag tag;
    };
    class RouteGraph;
    static constexpr std::size_t kWall = ~std::size_t{0};

    void Connect();
    [[nodiscard]] Spot Corner(std::size_t triangle, std::size_t k) const {
        return spots_[triangles_[triangle].corner[k % 3]];
    }
    [[nodiscard]] double DistanceTo(std::size_t triangle, Spot p) const;
    [[nodiscard]] bool MayCross(std::size_t triangle, std::size_t side, const Prices& prices) const;
    [[nodiscard]] std::size_t WalkStraight(std::size_t triangle, Spot from, Spot to,
                                           const Prices& prices) const;
    [[nodiscard]] oracle::Ground AsGround() const;

    detail::Random random_;
    float y_;
    std::vector<Spot> spots_;
    std::vector<Triangle> triangles_;
};

}  // namespace wend::test
