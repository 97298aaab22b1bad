#pragma once

#include "routing/curves/curve_smoother.h"
#include "routing/curves/pose_search.h"
#include "wend/core/detail/memory.h"
#include "wend/database/hooking.h"
#include "wend/query/detail/path_request.h"

namespace wend::detail {

/// All that a CurveQuery does once it has an ordinary route, and keeps between slices.
class CurveSearch {
public:
    /// What one slice works with.
    struct Context {
        const Rules& rules;
        const CurveRequest& request;
        /// That of a body which turns on the spot. Null with waypoints, and for getting off tracks.
        const Path* route = nullptr;
        bool isRoutePartial = false;
        bool awaitsSector = false;
        bool leavesForbiddenGround = false;
        float closestDistance = 0;
        std::uint64_t maxSteps = kUnlimitedSteps;
        HookingTolerance hooking{};
        TriangleId startTriangle{};
    };

    /// Returns NotDone if there is searching to do. `taken` are the steps of the route.
    PathResult Begin(const Context& context, std::uint64_t taken);
    bool HasDataChanged(const Rules& rules);
    /// Returns NotDone if the steps ran out. Sets `curve` with Found or Partial.
    PathResult Run(const Context& context, std::uint64_t& steps, Curve& curve);

    /// Once a search has ended, frees its field and poses if they are large beside the mesh.
    void FreeIfLarge(const Rules& rules);

    [[nodiscard]] std::uint64_t StepsTaken() const { return taken_; }
    [[nodiscard]] SearchTicket Ticket() const { return {this, serial_}; }
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(sweep_, guide_, poses_, smoother_, arcs_);
    }

private:
    enum class Phase : std::uint8_t {
        Field,
        Poses,
        Smoothing,
        Blaming,  ///< There is no curve. It looks whether the same body would have one if it were nimble.
    };

    [[nodiscard]] CarSweep::Setup SetupFor(const Context& context) const;
    PathResult PlaceStart(const Context& context);
    PathResult PlaceGoal(const Context& context, CarPlace& goal);
    [[nodiscard]] bool MayBeHastier() const;
    void BeginPoses(const Context& context);
    PathResult RunField(const Context& context, std::uint64_t& steps);
    PathResult BeginBlaming(const Context& context);
    PathResult StepPoses(const Context& context);
    PathResult StepSmoothing(Curve& curve);

    std::uint64_t serial_ = 0;
    std::uint64_t taken_ = 0;
    Phase phase_ = Phase::Field;
    bool heedsObstacles_ = true;
    bool isPartial_ = false;
    PoseSearch::Plan plan_;

    CarSweep sweep_;
    CurveGuide guide_;
    PoseSearch poses_;
    CurveSmoother smoother_;
    Vector<CarArc> arcs_;
};

}  // namespace wend::detail
