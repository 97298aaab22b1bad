#pragma once

#include "core/memory/heap_bytes.h"
#include "routing/spreading_search.h"
#include "walk/ray_pieces.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// The first stretch of the way from a point back to the origin of a field.
struct Heading {
    Vec2f move;   ///< To where the way next turns, in metres.
    LinkId link;  ///< The link that it takes from there.
};

/// The cost between one origin and all ground within a budget. It is the Aim of its own SpreadingSearch,
/// and keeps for each face the sources from which straight lines run over it.
class CostField : public EvenSpread {
public:
    void Begin(const Rules& rules, const Footing& origin, bool isInward, float budget);
    /// Returns Found once the field is whole, InvalidCost, or NotDone if the steps ran out.
    PathResult Run(const Rules& rules, std::uint64_t& steps) { return spread_.Run(rules, *this, steps); }
    bool HasDataChanged(const Rules& rules) { return spread_.HasDataChanged(rules); }

    /// The faces that have sources. Some may lie wholly beyond the budget.
    [[nodiscard]] std::span<const std::uint32_t> Faces() const { return faces_; }
    [[nodiscard]] bool Has(std::uint32_t face) const { return records_.FindIfFits(face) != nullptr; }
    [[nodiscard]] float MultiplierOf(std::uint32_t face) const { return records_.Find(face)->multiplier; }
    [[nodiscard]] float Budget() const { return budget_; }
    [[nodiscard]] const Location& Origin() const { return spread_.GetPlan().origin; }
    /// A box that holds what is within the budget of a face. It may be empty.
    [[nodiscard]] PlanBox ReachIn(std::uint32_t face) const;

    /// The cheapest way to a point of a face, whatever the budget. A cone counts for points that are up to
    /// `slack` lattice units beside it.
    [[nodiscard]] SpreadWay WayIn(const Rules& rules, std::uint32_t face, const Location& at,
                                  double slack = kSlack) const;
    /// The cheapest way to a location by any face that it is on; none if that is over the budget.
    [[nodiscard]] SpreadWay WayTo(const Rules& rules, const Location& location) const;
    /// `rounding` leads from where the walker really is to `p`.
    [[nodiscard]] Heading HeadingFrom(const Rules& rules, Point p, Vec2f rounding,
                                      const SpreadWay& way) const;
    /// False, without a path, if the policy no longer prices the way as it did.
    bool WritePath(const Rules& rules, const SpreadWay& way, const Location& end, Path& path);

    void Clear(const Rules& rules, SpreadingSearch& search);
    void Resume(const Rules& rules) { records_.Fit(rules.Layer().faces.size()); }
    [[nodiscard]] float Bound() const { return bound_; }
    static bool Wants(std::uint32_t /*face*/) { return true; }
    void AddLanes(ExtraLanes& lanes) const { lanes.AddForSpreading(bound_); }
    void Visit(const ConeView& view);
    void Visit(PolicyGround& ground, std::uint32_t face);
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(spread_, records_, faces_, sources_);
    }

private:
    struct Record {
        float multiplier = 1;
        std::uint32_t lastSource = kNone;
    };
    /// A cone, or an origin of the point search. That search's other sources are the points of its portals.
    struct Source {
        ConeView view;
        std::uint32_t previous = kNone;
    };

    Record& RecordOf(std::uint32_t face, float multiplier);
    void AddSource(Record& record, const ConeView& view);
    /// Calls `visit(portal, first, end)` for each run of points at which the point search enters a face.
    template <class Visitor>
    void ForEachEntrance(std::uint32_t face, const Visitor& visit) const;
    [[nodiscard]] SpreadWay WayByPoints(const Rules& rules, std::uint32_t face, const Location& at) const;
    [[nodiscard]] Heading HeadingByCones(Point p, Vec2f rounding, std::uint32_t root) const;
    [[nodiscard]] Heading HeadingByPoints(const SlopePricer& slopes, Point p, Vec2f rounding,
                                          const SpreadWay& way) const;
    [[nodiscard]] bool IsPricedAsBefore(const Rules& rules, const SpreadWay& way) const;

    SpreadingSearch spread_;
    const FaceLayer* layer_ = nullptr;
    const Mesh* mesh_ = nullptr;
    float budget_ = 0;
    float bound_ = 0;
    float leastSlopeCost_ = 1;
    StampedArray<Record> records_;
    Vector<std::uint32_t> faces_;
    Vector<Source> sources_;
};

}  // namespace wend::detail
