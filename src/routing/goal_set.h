#pragma once

#include <array>

#include "core/memory/heap_bytes.h"
#include "routing/goal_seeker.h"
#include "routing/spreading_search.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Aims a SpreadingSearch at several goals. A few are sought by their estimates, as AStarQuery seeks one.
/// For more, the estimates would cost more than they save, and it spreads evenly.
class GoalSet : public EvenSpread {
public:
    struct Goal {
        Location location;
        std::size_t number = 0;  ///< In the user's list.
        SpreadWay way;
    };

    /// Empties the set. With `wantsEach` the search goes on until every goal is settled.
    void Reset(const Guidance& guidance, bool wantsEach, float maxCost);
    void Add(const Location& location, std::size_t number) { goals_.push_back({location, number, {}}); }
    [[nodiscard]] std::span<const Goal> Goals() const { return goals_; }
    /// Once the search is over, whether it has found a way to this goal that is worth finishing.
    [[nodiscard]] bool IsSettled(const Goal& goal) const { return goal.way && goal.way.cost <= bound_; }

    void Clear(const Rules& rules, SpreadingSearch& search);
    void Resume(const Rules& rules);
    [[nodiscard]] float Bound() const { return bound_; }
    [[nodiscard]] bool Wants(std::uint32_t face) const { return firstEntry_.Find(face) != nullptr; }
    void AddLanes(ExtraLanes& lanes) const;
    void Visit(const ConeView& view);
    void Visit(PolicyGround& ground, std::uint32_t face);
    void Estimate(PolicyGround& ground, const EdgeEstimate& points);

    /// The least priority for any goal that the place could still improve.
    template <class... Place>
    float Priority(PolicyGround& ground, const Place&... place) {
        if (!IsGuided()) return EvenSpread::Priority(ground, place...);
        float least = HUGE_VALF;
        for (std::size_t index = 0; index < goals_.size(); ++index) {
            const float priority =
                ConeSeeker(ground.GetRules(), search_->Log(), guides_[index], search_->Cones())
                    .Priority(place...);
            if (priority < goals_[index].way.cost) least = std::min(least, priority);
        }
        return least;
    }
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(goals_, entries_, firstEntry_, guides_);
    }

private:
    static constexpr std::size_t kMostGuides = 8;

    /// One of the goals that touch a face.
    struct Entry {
        std::uint32_t goal;
        std::uint32_t next;
    };

    [[nodiscard]] bool IsGuided() const { return goals_.size() <= kMostGuides; }
    [[nodiscard]] std::uint32_t FirstEntry(std::uint32_t face) const;
    void Index(const Rules& rules, std::uint32_t goal);
    void Arrive(Goal& goal, const SpreadWay& way);

    const Guidance* guidance_ = nullptr;
    bool wantsEach_ = false;
    float maxCost_ = HUGE_VALF;
    float bound_ = HUGE_VALF;
    float doubt_ = 1;  ///< Refining may make a way cheaper by up to about this factor.
    std::size_t unreached_ = 0;
    Vector<Goal> goals_;
    Vector<Entry> entries_;
    StampedArray<std::uint32_t> firstEntry_;  ///< kNone in a dead end that only leads to a goal.
    std::array<GoalState, kMostGuides> guides_;
    std::array<float, 2 * kMostPointsOnEdge> remaining_{};
};

}  // namespace wend::detail
