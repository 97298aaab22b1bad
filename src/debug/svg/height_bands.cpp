#include "debug/svg/height_bands.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "debug/svg/floor_stack.h"
#include "debug/svg/svg_text.h"

namespace wend::detail {
namespace {

// In metres. Less is a kerb, or the unevenness of a bake.
constexpr float kLeastRelief = 0.25F;
constexpr float kMostSteps = 15;
// In steps. Floors tend to lie at round heights, and one that lay just where two bands meet would be
// speckled.
constexpr float kBandBelowItsHeight = 0.46F;
// Any darker, and tags would be mistaken for each other or for the lack of ground.
constexpr float kDarkestShade = 0.4F;
constexpr float kLightestShade = 0.12F;
constexpr float kShadeOfMostGround = 0.08F;
// Tags are pale, so white changes them less.
constexpr float kWhitePerDark = 3;
// Few bands stay pale, so that a doorstep does not look like a cliff.
constexpr float kMostShadePerBand = 0.08F;

float RoundStepFor(float relief) {
    for (float tenths = 1;; tenths *= 10) {
        for (const float factor : {1.0F, 2.0F, 5.0F}) {
            const float step = tenths * factor / 10;
            if (relief <= kMostSteps * step) return step;
        }
    }
}

}  // namespace

HeightBands::HeightBands(std::span<const DrawnShape> shapes) {
    Box3f ground;
    for (const DrawnShape& shape : shapes) {
        if (shape.kind == ShapeKind::Triangle) ground.Include(BoundsOf(shape));
    }
    const float relief = ground.max.y - ground.min.y;
    if (relief < kLeastRelief) return;
    step_ = RoundStepFor(relief);
    first_ = StepsTo(ground.min.y);
    count_ = StepsTo(ground.max.y) - first_ + 1;

    Vector<double> areas(count_);
    double total = 0;
    for (const DrawnShape& shape : shapes) {
        if (shape.kind != ShapeKind::Triangle) continue;
        const auto& [a, b, c] = shape.corners;
        const double weight = std::fabs(Cross((b - a).Plan(), (c - a).Plan()));
        for (const Vec3f corner : shape.corners) areas[BandAt(corner.y)] += weight;
        total += 3 * weight;
    }
    commonest_ = static_cast<int>(std::ranges::max_element(areas) - areas.begin());
    commonShare_ = total > 0 ? static_cast<float>(areas[commonest_] / total) : 0;
}

int HeightBands::StepsTo(float height) const {
    return static_cast<int>(std::floor(static_cast<double>(height) / step_ + kBandBelowItsHeight));
}

int HeightBands::BandAt(float height) const {
    return StepsTo(height) - first_;
}

Box3f HeightBands::SlabOf(int band) const {
    const auto bottomOf = [&](int which) { return HeightOf(which) - kBandBelowItsHeight * step_; };
    return {{-HUGE_VALF, bottomOf(band), -HUGE_VALF}, {HUGE_VALF, bottomOf(band + 1), HUGE_VALF}};
}

// The shades are even, unless one band has much of the ground. That then stays near the colours of the
// legend.
float HeightBands::DarknessOf(int band) const {
    const auto above = static_cast<float>(count_ - 1 - commonest_);
    const auto below = static_cast<float>(commonest_);
    const float even = above * std::min(kMostShadePerBand, kDarkestShade / (above + below));
    const float common =
        std::min(even, std::max(kShadeOfMostGround, kDarkestShade * (1 - 1.5F * commonShare_)));
    const auto rise = static_cast<float>(band - commonest_);
    if (band == commonest_) return common;
    if (rise < 0) return common - rise * std::min(kMostShadePerBand, (kDarkestShade - common) / below);
    return common - rise * std::min(even, common + kLightestShade) / above;
}

bool HeightBands::IsShaded(int band) const {
    return std::fabs(DarknessOf(band)) >= 0.005F;
}

std::string HeightBands::ShadeOf(int band) const {
    const float darkness = DarknessOf(band);
    return SvgAttribute("fill", darkness > 0 ? "#2b2118" : "#fff") +
           SvgAttribute("fill-opacity", darkness > 0 ? darkness : -kWhitePerDark * darkness);
}

}  // namespace wend::detail
