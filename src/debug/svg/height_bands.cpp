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
constexpr float kMostSteps = 12;
// In steps. Floors tend to lie at round heights, and one that lay just where two bands meet would be
// speckled.
constexpr float kBandBelowItsHeight = 0.46F;
// Any darker, and tags would be mistaken for each other or for the lack of ground.
constexpr float kDarkestShade = 0.4F;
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

std::string HeightBands::ShadeOf(int band) const {
    const float perBand = std::min(kMostShadePerBand, kDarkestShade / static_cast<float>(count_ - 1));
    return SvgAttribute("fill", "#2b2118") +
           SvgAttribute("fill-opacity", perBand * static_cast<float>(count_ - 1 - band));
}

}  // namespace wend::detail
