#pragma once

#include "routing/margins/rib_string.h"
#include "routing/margins/rib_survey.h"
#include "routing/refining/barrier_set.h"
#include "routing/refining/route_finisher.h"
#include "wend/core/detail/memory.h"
#include "wend/query/detail/path_request.h"

namespace wend::detail {

/// Moves a finished route off corners and borders, as far as there is room.
///
/// Each walk between links gets ribs across it, which say where there is room. A string is pulled taut
/// through those, and laid on the ground by rays. Where a ray is blocked after all, the ribs give up room,
/// down to the taut route itself. So there is always an answer.
class MarginKeeper {
public:
    struct Context {
        const Rules& rules;
        ReadLog& log;
        std::span<const Barrier> barriers;
        const BarrierSet* barrierSet = nullptr;  ///< Those, and any that it need keep no distance from.
    };

    /// The route is copied. `bodyRadius`, if above zero, is to be kept from forbidden ground before all else.
    void Begin(const Rules& rules, ReadLog& log, const Route& taut, const Margins& margins, float bodyRadius);
    /// Returns false if the steps ran out.
    bool Run(const Context& context, std::uint64_t& steps);
    /// Ends the work early, and leaves the rest of the route as it was.
    void GiveUp();
    /// Since Begin(). The count is the same however the work is sliced.
    [[nodiscard]] std::uint64_t StepsTaken() const { return taken_; }
    [[nodiscard]] const Route& GetRoute() const { return route_; }
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(taut_, route_, walk_, survey_, ribs_, spareRibs_, string_, finisher_, pieces_);
    }

private:
    enum class Phase : std::uint8_t { NextWalk, Survey, Pull, Lay };

    /// Each returns the steps that it took.
    std::uint64_t Advance(const Context& context);
    std::uint64_t BeginWalk(const Context& context);
    std::uint64_t SurveyLeg(const Context& context);
    std::uint64_t Pull();
    std::uint64_t LayEdge(const Context& context);

    [[nodiscard]] Berths ChooseBerths(const Rules& rules) const;
    [[nodiscard]] Location WalkTo(const Rules& rules, const RibString::Knot& knot) const;
    [[nodiscard]] bool AreNewEdgesSound(const Context& context, std::size_t first, const Location& to) const;
    [[nodiscard]] bool IsSameWithoutSides(const Rules& rules, const RoutePoint& from,
                                          const Location& to) const;
    [[nodiscard]] bool IsFarDearer(const Rules& rules, const Location& to) const;
    void GiveUpRoom();
    void KeepWalkAsItWas();

    Margins margins_;
    float bodyRadius_ = 0;
    Phase phase_ = Phase::NextWalk;
    std::uint64_t taken_ = 0;
    Route taut_;
    Route route_;

    std::size_t first_ = 0;  ///< The points of `taut_` at which the present walk begins and ends.
    std::size_t last_ = 0;
    std::size_t finished_ = 0;  ///< The size of `route_` before this walk.
    std::uint32_t next_ = 0;    ///< The leg to survey, or the knot to walk to.
    std::uint32_t attemptsLeft_ = 0;
    double stray_ = 0;
    Location reached_;

    TautWalk walk_;
    RibSurvey survey_;
    Vector<Rib> ribs_;
    Vector<Rib> spareRibs_;
    RibString string_;
    std::span<const RibString::Knot> knots_;
    RouteFinisher finisher_;
    Vector<RayPiece> pieces_;
};

}  // namespace wend::detail
