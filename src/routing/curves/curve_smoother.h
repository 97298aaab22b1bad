#pragma once

#include <span>

#include "routing/curves/car_sweep.h"
#include "routing/curves/shots.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Takes the wiggles out of what a PoseSearch has found. It replaces ever other runs of arcs by the shortest
/// way between their ends, wherever that is clear and less of a burden.
class CurveSmoother {
public:
    struct Plan {
        CarPlace start;
        double multiplier = 1;
        double mostStray = HUGE_VAL;  ///< How far a shortcut may be from what it replaces.
    };

    void Begin(const Plan& plan, std::span<const CarArc> arcs, CarSweep& sweep);
    /// Tries the shortcuts from one place. False once it has finished.
    bool Step(CarSweep& sweep);
    [[nodiscard]] std::span<const CarArc> Arcs() const { return arcs_; }
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(arcs_, stops_); }

private:
    /// A place on the way as it was before this pass, and the arc that leaves it.
    struct Stop {
        CarPlace place;
        CarArc arc;
        double burden = 0;  ///< From the start, with the change of gear that `arc` may need.
    };

    void BeginPass(CarSweep& sweep);
    void Keep(const CarArc& arc);
    [[nodiscard]] double BurdenOfGears(bool isReverse, std::size_t end) const;
    [[nodiscard]] bool StaysNear(const Shot& shot, std::size_t end) const;
    bool TryShot(CarSweep& sweep, const Shot& shot, std::size_t end);
    bool TryShortcut(CarSweep& sweep, std::size_t end);

    Plan plan_;
    double radius_ = 1;
    Vector<CarArc> arcs_;  ///< Up to `next_`, or all of them once a pass is over.
    Vector<Stop> stops_;
    std::size_t next_ = 0;
    int passes_ = 0;
    double gain_ = 0;
};

}  // namespace wend::detail
