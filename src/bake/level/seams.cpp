#include "bake/level/seams.h"
#include "core/maths/elementary.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <limits>

// Integrating any field along a seam gives nothing, however its two sides are divided. Round an opening, a
// plane wave gives about the opening's area times the wave number. So no segments need to be matched up.
namespace wend::detail {
namespace {

using WaveVector = std::array<double, 3>;

/// The size of the integral of exp(i wave . p) dp.
double IntegrateWave(std::span<const RimSegment> rim, const WaveVector& wave) {
    const auto phase = [&](Vec3f p) { return wave[0] * p.x + wave[1] * p.y + wave[2] * p.z; };
    std::array<std::complex<double>, 3> sum{};
    for (const auto& [from, to] : rim) {
        const double half = (phase(to) - phase(from)) / 2;
        const double middle = phase(from) + half;
        const std::complex<double> mean =
            std::complex(Cos(middle), Sin(middle)) * (half == 0 ? 1 : Sin(half) / half);
        sum[0] += mean * (double{to.x} - from.x);
        sum[1] += mean * (double{to.y} - from.y);
        sum[2] += mean * (double{to.z} - from.z);
    }
    const auto size = [&](std::size_t axis) { return Hypot(sum[axis].real(), sum[axis].imag()); };
    return Hypot(size(0), size(1), size(2));
}

}  // namespace

bool AreOnlySeams(std::span<const RimSegment> rim) {
    Box3f bounds;
    double length = 0;
    for (const auto& [from, to] : rim) {
        bounds.Include(from);
        length += Distance(from, to);
    }
    if (!(IsFiniteNumber(length) && length > 0)) return false;
    constexpr float kWrittenPrecision = 2e-4F;
    const double rounding = kWrittenPrecision + std::numeric_limits<float>::epsilon() *
                                                    std::max(Length(bounds.min), Length(bounds.max));
    const double side = length / static_cast<double>(rim.size());
    // Openings in a regular pattern cancel each other but for a few, so rounding must not excuse even one.
    const double allowed = std::min(length * rounding, side * side / 1000);
    // The short waves show fine patterns, and the long ones an opening with a finely divided rim.
    for (const double scale : {side / 3, side, double{Distance(bounds.min, bounds.max)}}) {
        for (const auto& [x, y, z] : {WaveVector{0.83, 0.29, 0.47}, WaveVector{-0.37, 0.71, 0.59}}) {
            if (!(IntegrateWave(rim, {x / scale, y / scale, z / scale}) * scale <= allowed)) return false;
        }
    }
    return true;
}

}  // namespace wend::detail
