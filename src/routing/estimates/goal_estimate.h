#pragma once

#include <memory>

#include "core/maths/simd.h"
#include "core/memory/heap_bytes.h"
#include "core/search_support.h"
#include "database/landmarks/landmarks.h"
#include "routing/estimates/guidance.h"
#include "search/plan_length.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Lower bounds on the cost from anywhere to one goal: the larger of what the straight line and the
/// landmarks say, allowing for links that cost less than their length.
class GoalEstimate {
public:
    /// Takes the best landmarks that there are. `trust` scales those that may be high.
    void Begin(const Rules& rules, const Guidance& guidance, const CostSurvey& survey, const Location& goal,
               float trust);
    /// Takes none.
    void BeginInTheAir(const Rules& rules, const CostSurvey& survey, const Location& goal);
    /// Call before each later slice.
    void Resume(const Rules& rules) {
        rules_ = &rules;
        if (isByVertex_) byVertex_.Fit(rules.mesh->vertices.size());
    }

    /// From the vertex that an edge starts at.
    float FromVertex(const Edge& corner) {
        if (const float* known = byVertex_.Find(corner.vertex)) return *known;
        return byVertex_.Set(corner.vertex, Compute(corner));
    }
    /// The same for a caller that applies LeastPerMetre() itself. Reading the landmarks again is quicker than
    /// asking whether they were read before.
    float BesideStraightLine(const Edge& corner) {
        return LeastPerMetre() > 0 ? ByLandmarks(corner) : FromVertex(corner);
    }
    /// From the vertices of a face, to a point in it that costs `multiplier` to cross.
    float FromPoint(const FaceLayer& layer, std::uint32_t face, const Location& at, float multiplier);
    /// By the straight line alone.
    [[nodiscard]] float InTheAir(Point p) const {
        return LeastPerMetre() > 0 ? least_ * MetresOf(goal_.plan - p) : InTheAirWithShortcuts(p);
    }

    /// No route costs less than this for each metre of straight distance to the goal. It may be zero.
    [[nodiscard]] float LeastPerMetre() const { return shortcutEntries_.empty() ? least_ : 0; }
    [[nodiscard]] float LeastSlopeCost() const { return leastSlopeCost_; }
    [[nodiscard]] const Location& Goal() const { return goal_; }
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(shortcutEntries_, byVertex_); }

private:
    /// A table, and between which values the goal's own row would lie.
    struct Landmarks {
        const LandmarkTable* table = nullptr;
        float costPerUnit = 0;
        std::array<std::uint16_t, kMostLandmarks> low;
        std::array<std::uint16_t, kMostLandmarks> high;

        [[nodiscard]] float From(const std::uint16_t* row) const {
            const auto gapOf = [&](std::size_t first) {
                const Short8 here = Short8::Load(&row[first]);
                return Excess(Short8::Load(&low[first]), here) | Excess(here, Short8::Load(&high[first]));
            };
            static_assert(kMostLandmarks == 32);
            Short8 gap = Max(Max(gapOf(0), gapOf(8)), Short8::All(1));
            if (table->rows.Width() == kMostLandmarks) gap = Max(gap, Max(gapOf(16), gapOf(24)));
            // One unit is lost to rounding.
            return costPerUnit * static_cast<float>(Greatest(gap) - 1);
        }
    };

    [[nodiscard]] float ByLandmarks(const Edge& corner) const {
        if (landmarks_.table == nullptr) return 0;
        const std::uint16_t* row = landmarks_.table->rows.Find(rules_->mesh->vertices[corner.vertex].stored);
        return row != nullptr ? landmarks_.From(row) : 0;
    }
    [[nodiscard]] float Compute(const Edge& corner) const {
        const float bound = ByLandmarks(corner);
        return std::max(InTheAir(corner.from), least_ > 0 || bound == 0 ? bound : AskPolicy(bound));
    }
    /// Also for a policy that has its own estimate.
    [[nodiscard]] float InTheAirWithShortcuts(Point p) const;
    [[nodiscard]] float AskPolicy(float distance) const;
    [[nodiscard]] float ScaleFor(const LandmarkTable& table) const;
    bool Bracket(Landmarks& landmarks, const Location& goal) const;
    void FindShortcuts();

    const Rules* rules_ = nullptr;
    Location goal_;
    float leastSlopeCost_ = 1;
    float least_ = 0;  ///< Zero if the policy turns distances into bounds itself.
    Landmarks landmarks_;
    std::shared_ptr<const LandmarkTable> keptAlive_;
    /// Where the shortcuts begin, each with the least distance that is left from there on.
    Vector<std::pair<Point, float>> shortcutEntries_;
    bool hasManyShortcuts_ = false;
    bool isByVertex_ = false;
    StampedArray<float> byVertex_;
};

}  // namespace wend::detail
