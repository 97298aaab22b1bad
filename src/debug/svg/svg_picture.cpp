#include "wend/debug/svg_picture.h"

#include <algorithm>

#include "core/files.h"
#include "core/maths/standard_floats.h"
#include "debug/svg/clipping.h"
#include "debug/svg/svg_view.h"
#include "wend/core/detail/lattice.h"

namespace wend {
namespace detail {
namespace {

constexpr float kPageMargin = 20;
constexpr float kCaptionHeight = 24;
constexpr Pixel kMainViewRoom{900, 900};
// In metres. The scale bar could not name its length in a smaller picture.
constexpr float kLeastCropWidth = 0.1F;

std::string SvgDocument(Pixel size, const std::string& body) {
    return R"(<svg xmlns="http://www.w3.org/2000/svg")" + SvgAttribute("width", size.x) +
           SvgAttribute("height", size.y) +
           SvgAttribute("viewBox", "0 0 " + SvgNumber(size.x) + ' ' + SvgNumber(size.y)) +
           R"( font-family="sans-serif" font-size="13" stroke-linecap="round" stroke-linejoin="round")" +
           SvgAttribute("fill", kInkColour) + ">\n" +
           R"svg(<pattern id="refused" width="7" height="7" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">)svg" +
           SvgPath("M3 0v7", SvgStroke(kRefusedColour, 1) + SvgAttribute("opacity", 0.6F)) + "</pattern>\n" +
           SvgRectangle({}, size, SvgAttribute("fill", "#fff")) + body + "</svg>\n";
}

// What the main view is to hold: all shapes, or as much of the crop box as they span in plan.
Box3f ExtentOf(std::span<const DrawnShape> shapes, const std::optional<Box3f>& crop) {
    Box3f all;
    for (const DrawnShape& shape : shapes) all.Include(BoundsOf(shape));
    if (!crop) return all;
    return {{std::max(all.min.x, crop->min.x), 0, std::max(all.min.z, crop->min.z)},
            {std::min(all.max.x, crop->max.x), 0, std::min(all.max.z, crop->max.z)}};
}

// Lifts off one level after another, and shows what each hid. A view that needs no more than the
// legend's width goes under the legend; the others go under the main view. Each column's end moves down.
void AppendHiddenFloors(const SvgScene& scene, Pixel mainSize, float mainWidthInMetres, Pixel& underMain,
                        Pixel& underLegend, std::string& svg) {
    const int levelCount = scene.floors.GetLevelCount();
    for (int lifted = 1; lifted < levelCount; ++lifted) {
        const Box3f& area = scene.floors.GetLevelBounds(levelCount - lifted);
        const float share = (area.max.x - area.min.x) / mainWidthInMetres;
        const bool isSmall = share * mainSize.x <= SvgLegend::kWidth;
        Pixel& at = isSmall ? underLegend : underMain;
        const SvgView view(scene, area, levelCount - lifted - 1,
                           isSmall ? Pixel{SvgLegend::kWidth, SvgLegend::kWidth} : mainSize);
        const std::string floors = lifted == 1 ? "floor" : std::to_string(lifted) + " floors";
        svg += SvgText({at.x, at.y + 16}, "Beneath the top " + floors) +
               view.Draw({at.x, at.y + kCaptionHeight});
        at.y += kCaptionHeight + view.GetSize().y + kPageMargin / 2;
    }
}

}  // namespace
}  // namespace detail

void SvgPicture::Add(detail::ShapeKind kind, const std::array<Vec3f, 3>& corners, float radius,
                     const DrawInfo& info) {
    const detail::StandardFloats floats;
    if (!std::all_of(corners.begin(), corners.end(), detail::IsInRange) || !detail::IsFiniteNumber(radius))
        return;
    const bool hasCost = info.costMultiplier > 0 && detail::IsFiniteNumber(info.costMultiplier);
    shapes_.push_back({kind, corners, radius, info.meaning, info.refused || !hasCost, info.costMultiplier,
                       info.tag != nullptr ? info.tag->GetName() : "ground", std::string(info.label)});
}

Status SvgPicture::SetCropBox(const std::optional<Box3f>& box) {
    const detail::StandardFloats floats;
    if (box && box->IsEmpty()) {
        return Error{ErrorCode::InvalidArgument,
                     "the crop box is empty: no coordinate of its min may be NaN or above that of its max"};
    }
    // The allowance is for a width such as that from 5 to 5.1, which rounds down.
    const auto isWide = [](float from, float to) { return to - from > 0.99F * detail::kLeastCropWidth; };
    if (box && !(isWide(box->min.x, box->max.x) && isWide(box->min.z, box->max.z))) {
        return Error{ErrorCode::InvalidArgument,
                     "the crop box must be at least 0.1 m wide along X and along Z"};
    }
    cropBox_ = box;
    return {};
}

std::string SvgPicture::ToString() const {
    const detail::StandardFloats floats;
    using detail::kPageMargin;
    using detail::Pixel;
    detail::Vector<detail::DrawnShape> clipped;
    if (cropBox_) clipped = detail::ClipShapes(shapes_, *cropBox_);
    const detail::SvgScene scene(cropBox_ ? clipped : shapes_, cropBox_, shadesHeights_);
    const Box3f bounds = detail::ExtentOf(shapes_, cropBox_);
    const detail::SvgView view(scene, bounds, scene.floors.GetLevelCount() - 1, detail::kMainViewRoom);

    std::string svg;
    Pixel corner{kPageMargin, kPageMargin};
    if (!title_.empty()) {
        svg += detail::SvgText({corner.x, corner.y + 14}, title_, R"( font-size="18" font-weight="bold")");
        corner.y += 30;
    }
    Pixel underMain{corner.x, corner.y + view.GetSize().y + detail::kCaptionHeight};
    svg += view.Draw(corner) + view.DrawScaleBar({underMain.x, underMain.y - 6});
    Pixel underLegend{corner.x + std::max(view.GetSize().x, 220.0F) + kPageMargin, corner.y};
    underLegend.y += scene.legend.Append(underLegend, svg);
    detail::AppendHiddenFloors(scene, view.GetSize(), bounds.max.x - bounds.min.x, underMain, underLegend,
                               svg);

    const Pixel size{underLegend.x + detail::SvgLegend::kWidth + kPageMargin,
                     std::max(underMain.y, underLegend.y) + kPageMargin / 2};
    return detail::SvgDocument({std::ceil(size.x), std::ceil(size.y)}, svg);
}

Status SvgPicture::Save(const std::string& path) const {
    return detail::WriteFileWhole(path, ToString());
}

}  // namespace wend
