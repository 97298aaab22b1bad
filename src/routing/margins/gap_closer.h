#pragma once

#include <span>

#include "logic/policy_ground.h"
#include "routing/refining/barrier_set.h"
#include "walk/body_sweep.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Shuts the places where a body cannot pass without touching forbidden ground, as a search comes upon them.
///
/// A gap between such ground and a wall, or more such ground, gets a barrier. The first route has only its
/// own gaps looked for. After that they are shut over an area that doubles each time, so a map that is full
/// of them takes few searches.
class GapCloser {
public:
    enum class Verdict : std::uint8_t { Fits, SearchAgain, Hopeless };

    /// `given` are barriers that hold in any case. If `isStartTight`, the body may leave where it starts.
    void Begin(const Rules& rules, std::span<const Barrier> given, bool isStartTight);
    /// Judges the gaps and the ends of links that a taut route passes.
    Verdict CheckTautRoute(const Rules& rules, ReadLog& log, const Route& route);
    /// Judges the same route once it has been moved off forbidden ground.
    Verdict CheckMovedRoute(const Rules& rules, const Route& route);

    [[nodiscard]] bool TouchesAt(const Rules& rules, const Location& place) {
        return sweep_.TouchesAt(rules, place);
    }
    /// Whether it has sent the search back since Begin().
    [[nodiscard]] bool HasShutAny() const { return searches_ > 0; }
    [[nodiscard]] std::span<const Barrier> Barriers() const {
        return HasShutAny() ? std::span(barriers_) : std::span(barriers_).first(givenCount_);
    }
    /// What the rules had closed, and the links that it has closed since. Null if that is nothing.
    [[nodiscard]] const ClosedSet* Closed() const { return closed_.OrNull(); }
    /// Since the last call.
    std::uint64_t TakeSteps() { return std::exchange(steps_, 0); }
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(barriers_, closed_.volumes, closed_.patches, closed_.links, set_, band_, sweep_,
                         starts_, borders_);
    }

private:
    bool CloseTightLinks(const Rules& rules, const Route& route);
    void GatherAround(const Rules& rules, const Route& route);
    void ShutGapsInBand(const Rules& rules, ReadLog& log);
    void ShutIfTight(const Rules& rules, const BandBorder& one, const BandBorder& other);
    Verdict SendBack();

    double halfWidth_ = 0;  ///< The room that the body needs on each side, in lattice units.
    bool isStartTight_ = false;
    Point start_;
    std::uint32_t searches_ = 0;
    std::uint64_t steps_ = 0;
    std::size_t givenCount_ = 0;
    Vector<Barrier> barriers_;
    ClosedSet closed_;

    BarrierSet set_;
    BorderBand band_;
    BodySweep sweep_;
    Vector<std::uint32_t> starts_;
    Vector<BandBorder> borders_;
};

}  // namespace wend::detail
