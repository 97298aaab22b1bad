#pragma once

#include "routing/curves/claimed_cells.h"
#include "routing/curves/curve_guide.h"
#include "routing/curves/shots.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// A* over the poses that arcs lead to, which keeps one pose for each cell of position and heading. That is
/// the hybrid A* of Dolgov, Thrun, Montemerlo and Diebel (2008).
///
/// Moves and cells come in levels, each half as large as the one before. A pose from which some move is
/// blocked is tried again on the next level, but later. So open ground is searched coarsely, and a tight
/// place as finely as it needs.
class PoseSearch {
public:
    struct Plan {
        CarPlace start;
        bool mayReverse = true;
        double multiplier = 1;  ///< Of the ground at large. Changing gear and going finer are priced by it.
        double startCost = 0;   ///< Stands in for the guide's, should that not know the start.
        Vec2d wanted;           ///< The goal as it was asked for.
        double closest = 0;     ///< How near to that a pose may do, if the goal cannot be reached.
        /// How much more the cost that is left counts than that so far. The guide knows nothing of what a
        /// driver dislikes, and smoothing mends what haste gets wrong.
        double haste = 1.5;
        /// It gives up after trying this many poses without getting nearer.
        std::uint32_t patience = 0;
    };
    enum class Outcome : std::uint8_t { Searching, Reached, Near, Failed };

    void Begin(const Plan& plan, CarSweep& sweep, const CurveGuide& guide);
    /// Tries one pose.
    Outcome Step(CarSweep& sweep, const CurveGuide& guide);
    /// After Reached or Near.
    void Trace(Vector<CarArc>& arcs) const;
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(nodes_, open_, cells_); }

private:
    static constexpr int kMostLevels = 5;

    enum class Status : std::uint8_t { Open, Tried, Beaten, AtGoal };

    struct Node {
        CarPlace place;
        std::array<CarArc, 2> arcs{};  ///< From its parent.
        Vec2d aim;
        float burden = 0;
        float costLeft = 0;
        float priority = 0;  ///< On the coarsest level.
        std::uint32_t parent = kNone;
        std::uint32_t leg = 0;
        std::uint8_t level = 0;
        Status status = Status::Open;

        [[nodiscard]] bool IsReverse() const { return arcs[0].length + arcs[1].length < 0; }
    };

    [[nodiscard]] double StepOn(int level) const;
    [[nodiscard]] std::uint64_t CellOf(const Node& node, double heading, int level) const;
    [[nodiscard]] double CostOfTurning(const Node& node) const;
    void Expand(std::uint32_t index);
    bool TryMove(std::uint32_t parent, const CarArc& first, const CarArc& second = {}, bool isShot = false);
    void HeadForAim(std::uint32_t index);
    void ShootAtGoal(std::uint32_t index);
    void Estimate(Node& node, double costIfUnknown) const;
    bool Claim(Node& node);
    void NoteIfNearest(std::uint32_t index);
    void Wait(std::uint32_t index);
    /// Null if all are empty.
    OpenList* ChooseList();

    Plan plan_;
    CarSweep* sweep_ = nullptr;
    const CurveGuide* guide_ = nullptr;
    double radius_ = 1;
    int finestLevel_ = 0;
    Vector<Node> nodes_;
    std::array<OpenList, kMostLevels + 1> open_;
    ClaimedCells cells_;
    float leastCostLeft_ = 0;
    std::uint32_t triesInVain_ = 0;
    std::uint32_t end_ = kNone;  ///< The node at the goal, or so far the nearest that may do.
    double endMiss_ = 0;
};

}  // namespace wend::detail
