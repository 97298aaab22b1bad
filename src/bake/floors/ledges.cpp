#include "bake/floors/ledges.h"

#include "bake/level/facet_piece.h"
#include "bake/level/shared_edges.h"
#include "core/maths/elementary.h"
#include "core/maths/ordering.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

// Ground has to reach this far beyond a rim to count, and a ledge has to be this long.
constexpr double kHair = 0.003;

/// Measures along one rim where there is ground beyond it.
class RimGauge {
public:
    explicit RimGauge(const BakePlan& plan) : plan_(&plan) {}

    void Start(const Facet& rim) {
        rim_ = rim;
        length_ = Hypot(rim.x[1] - rim.x[0], rim.z[1] - rim.z[0]);
        alongX_ = (rim.x[1] - rim.x[0]) / length_;
        alongZ_ = (rim.z[1] - rim.z[0]) / length_;
        covered_.clear();
        near_.clear();
    }

    /// Returns true if this triangle leaves nothing of the rim.
    bool Cover(const Facet& ground) {
        // Here x runs along the rim, y is the height over it, and z points away from its ground.
        Facet local;
        for (std::size_t k = 0; k < 3; ++k) {
            const double x = ground.x[k] - rim_.x[0];
            const double z = ground.z[k] - rim_.z[0];
            local.x[k] = x * alongX_ + z * alongZ_;
            local.y[k] = ground.y[k] - rim_.y[0] - (rim_.y[1] - rim_.y[0]) * local.x[k] / length_;
            local.z[k] = z * alongX_ - x * alongZ_;
        }
        if (std::ranges::max(local.z) < kHair || std::ranges::min(local.z) > plan_->widestCrack) return false;
        near_.push_back(local);
        // A rim that is buried under other ground is no ledge of that ground.
        return CoverWith(local, -plan_->step, plan_->step, plan_->widestCrack) ||
               CoverWith(local, plan_->step, plan_->headroom, 2 * kHair);
    }

    void TakeLedges(Vector<Facet>& ledges) {
        covered_.push_back({length_, length_});
        Sort(covered_);
        double reached = 0;
        for (const auto& [from, to] : covered_) {
            if (from - reached > kHair && !IsEndOfCrack(reached, from))
                ledges.push_back(rim_.PartOfEdge(reached / length_, from / length_));
            reached = std::max(reached, to);
        }
    }

private:
    /// The first and last x of the part of a triangle between two heights and two distances from the rim.
    static std::optional<std::array<double, 2>> ExtentOf(const Facet& local, std::array<double, 2> heights,
                                                         std::array<double, 2> distances) {
        if (std::ranges::max(local.y) < heights[0] || std::ranges::min(local.y) > heights[1]) return {};
        FacetPiece piece(local);
        piece.KeepBetweenHeights(heights[0], heights[1])
            .KeepWhere([&](const FacetPiece::Corner& corner) { return corner.z - distances[0]; })
            .KeepWhere([&](const FacetPiece::Corner& corner) { return distances[1] - corner.z; });
        if (piece.IsEmpty()) return {};
        const auto [first, last] = std::ranges::minmax(piece, {}, &FacetPiece::Corner::x);
        return std::array{first.x, last.x};
    }

    bool CoverWith(const Facet& local, double bottom, double top, double width) {
        const std::optional<std::array<double, 2>> extent = ExtentOf(local, {bottom, top}, {kHair, width});
        if (!extent) return false;
        const auto [first, last] = *extent;
        if (last > 0 && first < length_) covered_.push_back(*extent);
        return first <= kHair && last >= length_ - kHair;
    }

    /// Whether a short stretch with nothing beyond it has ground close on both sides there. That is judged
    /// some way out, where a round hole is wider than at its rim.
    [[nodiscard]] bool IsEndOfCrack(double from, double to) const {
        const double widest = plan_->widestCrack;
        if (to - from > widest) return false;
        const double middle = (from + to) / 2;
        double before = -HUGE_VAL;
        double after = HUGE_VAL;
        for (const Facet& local : near_) {
            const auto extent = ExtentOf(local, {-plan_->step, plan_->step}, {widest / 2, widest});
            if (!extent) continue;
            if ((*extent)[0] < middle) before = std::max(before, (*extent)[1]);
            if ((*extent)[1] > middle) after = std::min(after, (*extent)[0]);
        }
        return after - before <= widest;
    }

    const BakePlan* plan_;
    Facet rim_;
    double length_ = 0;
    double alongX_ = 0;
    double alongZ_ = 0;
    Vector<std::array<double, 2>> covered_;
    Vector<Facet> near_;  ///< The ground beyond the rim, in its frame.
};

}  // namespace

Vector<Facet> FindRims(std::span<const Facet> walkable) {
    const auto count = static_cast<std::uint32_t>(walkable.size());
    const SharedEdges edges(count, [&](std::uint32_t facet) { return walkable[facet]; });
    Vector<Facet> rims;
    for (std::uint32_t edge = 0; edge < 3 * count; ++edge) {
        if (edges.Next(edge) == kNone) continue;
        if (!edges.AnyBeside(edge, [&](std::uint32_t other) { return edges.AreOpposed(edge, other); }))
            rims.push_back(walkable[edge / 3].Edge(edge % 3));
    }
    return rims;
}

Vector<Facet> FindLedges(const BakePlan& plan, const SquareRange& cells, std::span<const Facet> walkable,
                         std::span<const Facet> rims) {
    const PlanBins bins = PlanBins::Over(cells, plan.cellSize, walkable);
    Vector<Box3f> bounds(walkable.size());
    std::ranges::transform(walkable, bounds.begin(), &Facet::Bounds);
    Vector<std::uint32_t> lastMetBy(walkable.size(), kNone);
    RimGauge gauge(plan);
    Vector<Facet> ledges;
    for (std::uint32_t rim = 0; rim < rims.size(); ++rim) {
        const Box3f reach =
            Grown(rims[rim].Bounds(), static_cast<float>(plan.widestCrack), plan.agent.height);
        gauge.Start(rims[rim]);
        const bool isCovered = bins.AnyNear(reach, [&](std::uint32_t facet) {
            return std::exchange(lastMetBy[facet], rim) != rim && bounds[facet].Overlaps(reach) &&
                   gauge.Cover(walkable[facet]);
        });
        if (!isCovered) gauge.TakeLedges(ledges);
    }
    return ledges;
}

}  // namespace wend::detail
