#pragma once

#include <span>

#include "core/memory/heap_bytes.h"
#include "core/search_support.h"
#include "walk/shapes.h"
#include "wend/core/detail/memory.h"
#include "wend/logic/detail/rules.h"

namespace wend::detail {

/// An edge that a walker may want to keep away from. The ground that it bounds is on its left.
struct BandBorder {
    enum class Kind : std::uint8_t {
        Wall,
        Forbidden,
        OneWay,  ///< It may be crossed in one direction at most.
        Dearer,
    };

    Point a;
    Point b;
    float heightOfA = 0;
    float heightOfB = 0;
    Kind kind = Kind::Wall;
    float costBefore = 1;
    float costBeyond = kForbidden;
    const NavTag* tagBeyond = nullptr;
    std::uint32_t face = kNone;  ///< The one on its left.

    [[nodiscard]] float HeightAt(double share) const {
        return heightOfA + (heightOfB - heightOfA) * static_cast<float>(share);
    }
};

/// Whether two places are on one floor, going by the metres that one is above the other, and the lattice
/// units between them in plan. A ramp can lead a flood onto a storey that lies over the place where it began.
inline bool MayBeOneFloor(float rise, double run) {
    constexpr double kStep = 0.75;
    return std::fabs(rise) <= kStep + run / kUnitsPerMetre;
}

/// Gathers the borders beside a straight walk, by flooding the allowed ground in a band along it.
class BorderBand {
public:
    /// Ground that is dearer by less than this factor has no border.
    static constexpr float kDearer = 1.1F;

    /// Finds all within `reach` lattice units of the walk, and some beyond. `starts` are the faces that it
    /// crosses. Returns false, with a part of them, if there are more than `most`.
    bool Gather(const Rules& rules, std::span<const std::uint32_t> starts, const StraightMove& walk,
                double reach, std::size_t most = SIZE_MAX);
    [[nodiscard]] std::span<const BandBorder> Borders() const { return borders_; }
    /// The faces that it flooded, and those beyond their borders.
    [[nodiscard]] std::span<const std::uint32_t> Faces() const { return faces_; }
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(costs_, faces_, borders_); }

private:
    float Enter(const Rules& rules, std::uint32_t face, float knownCost = 0);
    void LookAcross(const Rules& rules, std::uint32_t face, std::uint32_t edge);

    StampedArray<float> costs_;
    Vector<std::uint32_t> faces_;
    Vector<BandBorder> borders_;
};

}  // namespace wend::detail
