#pragma once

#include <span>

#include "routing/margins/berths.h"
#include "routing/margins/rib.h"
#include "routing/margins/taut_walk.h"
#include "wend/core/detail/memory.h"
#include "wend/query/detail/barrier.h"

namespace wend::detail {

/// Puts ribs across a taut walk: a fan of them round each corner, and along its legs as closely as the
/// borders beside it call for. So a long edge in the open has none.
class RibSurvey {
public:
    /// What it works with for as long as a slice lasts.
    struct Context {
        const Rules& rules;
        ReadLog& log;
        const TautWalk& walk;
        std::span<const Barrier> barriers;
    };

    /// Each returns the steps that it took.
    std::uint64_t Begin(const Context& context, const Berths& berths, const Location& start,
                        const Location& end);
    /// Appends the ribs of a leg, and of the bend at its end.
    std::uint64_t AddLeg(const Context& context, std::uint32_t leg, Vector<Rib>& ribs);
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(band_, coming_, beside_, section_); }

private:
    /// A border in the frame of the leg.
    struct Nearby {
        Vec2d a;
        Vec2d b;
        BandBorder border;
        double begin = 0;  ///< From where on the leg it may matter.
    };
    /// What a border is to a walk on some ground.
    enum class Role : std::uint8_t { None, Fence, Limit };
    /// For each class of border, how much of its berth an end lacks.
    using Lack = std::array<double, Berths::kClassCount>;

    static Role RoleOf(const BandBorder& border, const TautWalk::Ground& ground);
    [[nodiscard]] double NearAlong() const { return berths_.of[Berths::kOtherGround].width / Berths::kEase; }
    [[nodiscard]] double WidthAt(const TautWalk& walk, Berths::Class kind, double along) const;

    void Gather(const Context& context, std::span<const std::uint32_t> faces, const StraightMove& line);
    Lack LackAt(const Context& context, const Location& end, double along);
    void MoveTo(double x);
    /// `left` is in the frame of the leg, and `x` is along it.
    Rib Measure(const TautWalk& walk, std::uint32_t leg, double x, Vec2d left, double outside);
    [[nodiscard]] double StrideFrom(const TautWalk& walk, const Rib& rib, double x) const;
    void AddBend(const TautWalk& walk, std::uint32_t leg, Vector<Rib>& ribs);

    Berths wanted_;
    Berths berths_;  ///< Those of the leg, which are less if the wanted ones take in far too much.
    Lack lackAtStart_{};
    Lack lackAtEnd_{};
    std::uint64_t steps_ = 0;

    BorderBand band_;
    Vector<Nearby> coming_;  ///< The nearest last.
    Vector<Nearby> beside_;
    CrossSection section_;
};

}  // namespace wend::detail
