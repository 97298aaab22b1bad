#include "wend/debug/svg_picture.h"

#include <algorithm>

#include "core/files.h"
#include "core/maths/standard_floats.h"
#include "debug/svg_view.h"
#include "wend/core/detail/lattice.h"

namespace wend {
namespace detail {
namespace {

constexpr float kPageMargin = 20;
constexpr float kCaptionHeight = 24;
constexpr Pixel kMainViewRoom{900, 900};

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

std::string SvgPicture::ToString() const {
    const detail::StandardFloats floats;
    using detail::kPageMargin;
    using detail::Pixel;
    const detail::SvgScene scene(shapes_);
    Box3f bounds;
    for (const detail::DrawnShape& shape : shapes_) bounds.Include(BoundsOf(shape));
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
