#include "debug/svg/svg_view.h"
#include "core/memory/containers.h"
#include "debug/svg/clipping.h"

#include <algorithm>
#include <cmath>

namespace wend::detail {
namespace {

constexpr const char* kSolidColour = "#4b525e";
constexpr float kHeatSteps = 8;
// As shares of the area shown. A detail needs its surroundings to be recognised.
constexpr float kMainMargin = 0.008F;
constexpr float kDetailMargin = 0.12F;

// The area with a margin around it, at any height, as far as the crop box allows.
Box3f WithMargin(Box3f area, float share, const std::optional<Box3f>& crop) {
    const bool isCropped = crop && !area.IsEmpty();
    if (area.IsEmpty()) area = {{}, {}};
    const float margin = share * std::max(area.max.x - area.min.x, area.max.z - area.min.z) + 0.1F;
    area = {{area.min.x - margin, -HUGE_VALF, area.min.z - margin},
            {area.max.x + margin, HUGE_VALF, area.max.z + margin}};
    if (!isCropped) return area;
    return {{std::max(area.min.x, crop->min.x), -HUGE_VALF, std::max(area.min.z, crop->min.z)},
            {std::min(area.max.x, crop->max.x), HUGE_VALF, std::min(area.max.z, crop->max.z)}};
}

Vec3f PlanDirection(const DrawnShape& line) {
    const Vec2f along = (line.corners[1] - line.corners[0]).Plan();
    const float length = Length(along);
    return length > 0 ? Vec3f{along.x / length, 0, along.z / length} : Vec3f{1, 0, 0};
}

}  // namespace

// Path data in which lines that follow on from each other are joined, so that dashes run on evenly.
struct SvgView::JoinedLines {
    std::string data;
    Pixel end{-HUGE_VALF, 0};

    void Add(Pixel from, Pixel to) {
        if (from.x != end.x || from.y != end.y) data += SvgStep('M', from);
        data += SvgStep('L', to);
        end = to;
    }
};

SvgView::SvgView(const SvgScene& scene, const Box3f& area, int topLevel, Pixel room)
    : scene_(scene),
      area_(WithMargin(area, topLevel + 1 == scene.floors.GetLevelCount() ? kMainMargin : kDetailMargin,
                       scene.crop)),
      topLevel_(topLevel),
      pixelsPerMetre_(std::min(room.x / (area_.max.x - area_.min.x), room.y / (area_.max.z - area_.min.z))),
      size_(ToPixel(area_.max)) {}

std::string SvgView::Draw(Pixel corner) const {
    // A nested <svg> cuts off what lies outside it.
    std::string svg = "<svg" + SvgAttribute("x", corner.x) + SvgAttribute("y", corner.y) +
                      SvgAttribute("width", size_.x) + SvgAttribute("height", size_.y) + ">\n" +
                      SvgRectangle({}, size_, SvgAttribute("fill", kSolidColour));
    for (int level = 0; level <= topLevel_; ++level) svg += DrawGround(level) + DrawBorders(level);
    for (const SvgLegend::Route& route : scene_.legend.GetRoutes()) svg += DrawRoute(route);
    for (std::size_t index = 0; index < scene_.shapes.size(); ++index) {
        const DrawnShape& shape = scene_.shapes[index];
        if (scene_.floors.LevelOf(index) <= topLevel_ && Shows(shape)) svg += DrawOverlay(shape);
    }
    return svg + "</svg>\n";
}

std::string SvgView::DrawScaleBar(Pixel at) const {
    const float longest = 150 / pixelsPerMetre_;
    double power = 1e-6;
    while (power < 1e9 && power * 10 <= longest) power *= 10;
    auto metres = static_cast<float>(power);
    metres *= 5 * metres <= longest ? 5 : 2 * metres <= longest ? 2 : 1;
    const float length = metres * pixelsPerMetre_;
    return SvgPath(SvgStep('M', {at.x, at.y - 5}) + "v5h" + SvgNumber(length) + "v-5",
                   SvgStroke(kInkColour, 1.5F)) +
           SvgText({at.x + length + 8, at.y + 2}, SvgNumber(metres) + " m");
}

Pixel SvgView::ToPixel(Vec3f position) const {
    return {(position.x - area_.min.x) * pixelsPerMetre_, (position.z - area_.min.z) * pixelsPerMetre_};
}

bool SvgView::Shows(const DrawnShape& shape) const {
    return BoundsOf(shape).Overlaps(area_);
}

std::string SvgView::LineData(Vec3f from, Vec3f to) const {
    return SvgStep('M', ToPixel(from)) + SvgStep('L', ToPixel(to));
}

std::string SvgView::OutlineData(std::span<const Vec3f> corners) const {
    std::string data;
    for (const Vec3f corner : corners) data += SvgStep(data.empty() ? 'M' : 'L', ToPixel(corner));
    return data.empty() ? data : data + 'Z';
}

std::string SvgView::ArrowData(const DrawnShape& line) const {
    const Vec3f back = PlanDirection(line) * (-7 / pixelsPerMetre_);
    const Vec3f side = Vec3f{back.z, 0, -back.x} * 0.5F;
    const Vec3f tip = line.corners[1];
    return LineData(tip + back + side, tip) + SvgStep('L', ToPixel(tip + back - side));
}

bool SvgView::IsGroundOf(int level, std::size_t shape) const {
    return scene_.shapes[shape].kind == ShapeKind::Triangle && scene_.floors.LevelOf(shape) == level &&
           Shows(scene_.shapes[shape]);
}

// Triangles of one colour share an element, which keeps the file small and leaves no seams between them.
std::string SvgView::DrawGround(int level) const {
    OrderedMap<std::string, std::string> byColour;
    OrderedMap<float, std::string> byHeat;
    std::string refused;
    for (std::size_t index = 0; index < scene_.shapes.size(); ++index) {
        const DrawnShape& shape = scene_.shapes[index];
        if (!IsGroundOf(level, index)) continue;
        // The pieces of a cropped triangle get one outline, so that no edge shows which the mesh lacks.
        Vector<Vec3f> outline(shape.corners.begin(), shape.corners.end());
        while (index + 1 < scene_.shapes.size() && scene_.shapes[index + 1].continuesFan &&
               IsGroundOf(level, index + 1)) {
            outline.push_back(scene_.shapes[++index].corners[2]);
        }
        const std::string data = OutlineData(outline);
        byColour[scene_.legend.ColourOf(shape)] += data;
        if (shape.refused) refused += data;
        const float heat = std::round(scene_.legend.HeatOf(shape) * kHeatSteps) / kHeatSteps;
        if (heat > 0) byHeat[heat] += data;
    }
    std::string svg;
    for (const auto& [colour, data] : byColour) {
        svg += SvgPath(data, SvgAttribute("fill", colour) +
                                 R"( stroke="#000" stroke-opacity="0.09" stroke-width="0.5")");
    }
    svg += DrawHeights(level);
    for (const auto& [heat, data] : byHeat) {
        svg += SvgPath(data, SvgAttribute("fill", "#e5383b") + SvgAttribute("fill-opacity", 0.6F * heat));
    }
    return svg + SvgPath(refused, kRefusedFill);
}

// Triangles are cut where bands meet, so that a slope shows as contours however large its triangles are.
std::string SvgView::DrawHeights(int level) const {
    const HeightBands& heights = scene_.heights;
    if (heights.GetCount() == 0) return {};
    Vector<std::string> byBand(heights.GetCount());
    for (std::size_t index = 0; index < scene_.shapes.size(); ++index) {
        if (!IsGroundOf(level, index)) continue;
        const DrawnShape& shape = scene_.shapes[index];
        const Box3f bounds = BoundsOf(shape);
        const int lowest = heights.BandAt(bounds.min.y);
        const int highest = heights.BandAt(bounds.max.y);
        for (int band = lowest; band <= highest; ++band) {
            if (!heights.IsShaded(band)) continue;
            byBand[band] += lowest == highest
                                ? OutlineData(shape.corners)
                                : OutlineData(ClipTriangle(shape.corners, heights.SlabOf(band)));
        }
    }
    std::string svg;
    for (int band = 0; band < heights.GetCount(); ++band) svg += SvgPath(byBand[band], heights.ShadeOf(band));
    return svg;
}

std::string SvgView::DrawBorders(int level) const {
    std::string walls;
    std::string teeth;
    std::string refused;
    for (std::size_t index = 0; index < scene_.shapes.size(); ++index) {
        const DrawnShape& shape = scene_.shapes[index];
        if (shape.kind != ShapeKind::Line || scene_.floors.LevelOf(index) != level || !Shows(shape)) continue;
        if (shape.meaning == DrawMeaning::Wall) walls += LineData(shape.corners[0], shape.corners[1]);
        if (shape.meaning == DrawMeaning::TagBorder && shape.refused) {
            const Vec3f along = PlanDirection(shape);
            const Vec3f towardComer = Vec3f{along.z, 0, -along.x} * (4 / pixelsPerMetre_);
            refused += LineData(shape.corners[0], shape.corners[1]);
            teeth += LineData(shape.corners[0] + towardComer, shape.corners[1] + towardComer);
        }
    }
    const float wallWidth = std::clamp(0.12F * pixelsPerMetre_, 0.3F, 1.2F) * (level > 0 ? 1.5F : 1);
    return SvgPath(walls, SvgStroke(kInkColour, wallWidth)) + SvgPath(refused, SvgStroke(kRefusedColour, 2)) +
           SvgPath(teeth, SvgStroke(kRefusedColour, 7) + kTeethDashes);
}

void SvgView::AddWalkedLine(Vec3f from, Vec3f to, JoinedLines& open, JoinedLines& covered) const {
    // Samples a few pixels apart find where the line passes under a floor or onto a lifted one.
    const float samples = std::clamp(PlanDistance(from, to) * pixelsPerMetre_ / 3, 1.0F, 1000.0F);
    const int count = scene_.floors.GetLevelCount() > 1 ? static_cast<int>(samples) : 1;
    const auto at = [&](float step) { return step >= count ? to : Lerp(from, to, step / count); };
    const auto linesFor = [&](int piece) -> JoinedLines* {
        const FloorStack::Levels levels = scene_.floors.LevelsAt(at(piece + 0.5F));
        return levels.own > topLevel_ ? nullptr : levels.lowestCover <= topLevel_ ? &covered : &open;
    };
    for (int first = 0, last = 1; first < count; first = last++) {
        JoinedLines* lines = linesFor(first);
        while (last < count && linesFor(last) == lines) ++last;
        if (lines != nullptr) lines->Add(ToPixel(at(first)), ToPixel(at(last)));
    }
}

std::string SvgView::DrawRoute(const SvgLegend::Route& route) const {
    JoinedLines open;
    JoinedLines covered;
    JoinedLines links;
    for (const DrawnShape& shape : scene_.shapes) {
        if (!IsRouteLine(shape) || shape.label != route.label || !Shows(shape)) continue;
        const Vec3f from = shape.corners[0];
        const Vec3f to = shape.corners[1];
        if (shape.meaning == DrawMeaning::PathLink) {
            links.Add(ToPixel(from), ToPixel(to));
        } else {
            AddWalkedLine(from, to, open, covered);
        }
    }
    const std::string stroke = SvgStroke(route.colour, route.width);
    return SvgPath(open.data, stroke) + SvgPath(covered.data, stroke + kHiddenDashes) +
           SvgPath(links.data, stroke + kLinkDashes);
}

std::string SvgView::DrawOverlay(const DrawnShape& shape) const {
    const Pixel at = ToPixel(shape.corners[0]);
    switch (shape.meaning) {
        case DrawMeaning::Link: {
            const std::string stroke = SvgStroke(shape.refused ? kRefusedColour : kLinkColour, 1.5F);
            return SvgPath(LineData(shape.corners[0], shape.corners[1]), stroke + kLinkDashes) +
                   SvgPath(ArrowData(shape), stroke);
        }
        case DrawMeaning::Velocity:
            return SvgPath(LineData(shape.corners[0], shape.corners[1]) + ArrowData(shape),
                           SvgStroke(kInkColour, 1));
        case DrawMeaning::Start:
        case DrawMeaning::Goal:
        case DrawMeaning::Hit: return SvgMarker(shape.meaning, at);
        case DrawMeaning::Bot:
            return SvgCircle(at, std::max(shape.radius * pixelsPerMetre_, 2.0F),
                             R"( fill="#1259c9" stroke="#fff")");
        case DrawMeaning::Note: {
            const std::string centred = R"( text-anchor="middle" font-style="italic")";
            return SvgText(at, shape.label, centred + SvgStroke("#fff", 3) + SvgAttribute("opacity", 0.8F)) +
                   SvgText(at, shape.label, centred);
        }
        default: return {};
    }
}

}  // namespace wend::detail
