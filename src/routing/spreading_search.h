#pragma once

#include "core/memory/heap_bytes.h"
#include "logic/policy_ground.h"
#include "routing/refining/corridor_refiner.h"
#include "routing/refining/extra_lanes.h"
#include "routing/refining/link_slider.h"
#include "wend/query/path_result.h"

namespace wend::detail {

/// A way to some point of a face. In a search by cones it comes from a root.
struct SpreadWay : PointWay {
    std::uint32_t face = kNone;

    explicit operator bool() const { return from != kNone; }
};

/// A search from one origin that serves many places at once: by cones for as long as the ground is level and
/// costs the same, and else by points. What it is for is up to an `Aim`, which has:
///   void Clear(const Rules&, SpreadingSearch&);  // the search starts, or starts over
///   void Resume(const Rules&);  float Bound();  bool Wants(face);
///   void Visit(const ConeView&);  void Visit(ground, face);
///   float Priority(ground, cost, vertex or node);  float Priority(ground, const ConeOnEdge&);
///   void Estimate(ground, const EdgeEstimate&);  void AddLanes(ExtraLanes&);
class SpreadingSearch {
public:
    struct Plan {
        Location origin;
        bool isInward = false;  ///< Routes lead to the origin, and the search runs against their direction.
        CostSurvey survey;
        float leastCost = 1;  ///< Costs below this need be no more precise than it.
    };

    /// Starts the log of what is read. Call it before Begin().
    void Reset(const LiveMesh& mesh) { log_.Begin(mesh); }
    template <class Aim>
    void Begin(const Rules& rules, const Plan& plan, Aim& aim);
    /// Returns Found once it is over, InvalidCost, or NotDone if the steps ran out.
    template <class Aim>
    PathResult Run(const Rules& rules, Aim& aim, std::uint64_t& steps);
    /// Whether what it has read changed since the last call.
    bool HasDataChanged(const Rules& rules) {
        return log_.HasChanged(Live(*rules.mesh), rules.IsPerTriangle());
    }

    /// Sets `path` to the finished route between the origin and `place`, in the direction of travel.
    void WritePath(const Rules& rules, const SpreadWay& way, const Location& place, Path& path);

    [[nodiscard]] Rules AsSearched(const Rules& rules) const {
        return plan_.isInward ? rules.Reversed() : rules;
    }
    [[nodiscard]] const Plan& GetPlan() const { return plan_; }
    [[nodiscard]] bool UsesCones() const { return plan_.survey.uniform > 0; }
    [[nodiscard]] const ConeSearch& Cones() const { return cones_; }
    [[nodiscard]] const PointSearch& Points() const { return points_; }
    [[nodiscard]] PointSearch& Points() { return points_; }
    [[nodiscard]] ReadLog& Log() { return log_; }
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(log_, cones_, points_, refiner_, finisher_, slider_, route_);
    }

private:
    template <class Aim>
    class Client;

    template <class Aim>
    void BeginByPoints(const Rules& rules, Aim& aim);

    Plan plan_;
    ReadLog log_;
    ConeSearch cones_;
    PointSearch points_;
    CorridorRefiner refiner_;
    RouteFinisher finisher_;
    LinkSlider slider_;
    Route route_;
};

/// The part of an Aim that spreads evenly in all directions.
class EvenSpread {
public:
    template <class Place>
    static float Priority(PolicyGround& /*ground*/, float cost, const Place& /*place*/) {
        return cost;
    }
    [[nodiscard]] float Priority(PolicyGround& /*ground*/, const ConeOnEdge& part) const {
        const Vec2f right = ToMetres(part.right->from - part.origin);
        const Vec2f edge = ToMetres(part.left->from - part.right->from);
        const float along = std::max(part.first, std::min(part.last, -Dot(right, edge) / Dot(edge, edge)));
        return part.cost + search_->GetPlan().survey.uniform * Length(right + edge * along);
    }
    static void Estimate(PolicyGround& /*ground*/, const EdgeEstimate& points) {
        std::ranges::fill(points.remaining, 0.0F);
    }

protected:
    SpreadingSearch* search_ = nullptr;
};

}  // namespace wend::detail
