#pragma once

#include <vector>

#include "routing/corridor_pricing.h"
#include "search/point_search.h"
#include "walk/sliding.h"

namespace wend::detail {

/// Turns what the point search found into the cheapest route through the same faces, or through their
/// neighbours where that route presses against a vertex in open ground.
class CorridorRefiner {
public:
    /// Says that no ground is cheaper than this, which saves rays. Zero is always safe.
    void SetLeastMultiplier(float multiplier) { leastMultiplier_ = multiplier; }
    /// Sets `route` to the refined way to `end` in `face`, whose last crossing is `reference`. More
    /// `rounds` of trying the other side of vertices find cheaper routes.
    void Trace(const PointSearch& search, const Rules& rules, std::uint32_t reference, std::uint32_t face,
               const Location& end, int rounds, Route& route);

private:
    [[nodiscard]] Vec2d Fine(Point p) const {
        return {static_cast<double>(p.x - start_.plan.x), static_cast<double>(p.z - start_.plan.z)};
    }
    [[nodiscard]] Vec2d PositionOf(Bend bend) const {
        const Gate& gate = gates_[bend.gate];
        return Fine(gate.right) + (Fine(gate.left) - Fine(gate.right)) * bend.along;
    }
    [[nodiscard]] Gate MakeGate(std::uint32_t face, std::uint32_t edge, float before, double along) const;

    void Refine(int rounds);
    void DropDetours();
    double Settle();
    double PullTaut();
    void PullRunTaut(Vec2d apex, std::uint32_t first, std::uint32_t end, Vec2d target);
    void Slide();
    [[nodiscard]] const Edge* EndAt(const Gate& gate, double along) const;
    [[nodiscard]] bool IsCrossedAt(const Gate& gate, const Edge& corner) const;
    bool TryOtherSides();
    bool GoAround(std::uint32_t first, std::uint32_t last, Point vertex);

    const Rules* rules_ = nullptr;
    Location start_;
    Location end_;
    float firstMultiplier_ = 1;
    float leastMultiplier_ = 0;
    std::vector<Gate> gates_;
    std::vector<Gate> otherGates_;
    std::vector<Bend> bends_;
    std::vector<Bend> earlierBends_;
    std::vector<Bend> bestBends_;
    std::vector<std::uint32_t> triedVertices_;
    std::vector<Slider> chain_;
    SlidingSolver solver_;
};

}  // namespace wend::detail
