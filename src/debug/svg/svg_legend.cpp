#include "debug/svg/svg_legend.h"
#include "core/maths/elementary.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace wend::detail {
namespace {

constexpr std::size_t kMostLegendRows = 32;
constexpr float kLegendRowHeight = 24;
constexpr Pixel kSwatchSize{26, 16};
constexpr float kHeightKeyWidth = 234;
constexpr const char* kPlainGroundColour = "#eee9df";

}  // namespace

// Pale, so that routes stand out. Common names get the colour that a reader expects.
std::string TagColour(const std::string& name, std::size_t& othersSoFar) {
    switch (HashTagName(name)) {
        case HashTagName("ground"):
        case HashTagName("pavement"): return kPlainGroundColour;
        case HashTagName("street"):
        case HashTagName("road"): return "#b4b9c2";
        case HashTagName("crosswalk"): return "#fff2ae";
        case HashTagName("grass"):
        case HashTagName("park"): return "#b9dea0";
        case HashTagName("water"):
        case HashTagName("river"): return "#9fcdee";
        case HashTagName("swamp"): return "#9cb596";
        case HashTagName("sand"): return "#f0dc9f";
        case HashTagName("mud"): return "#b9987a";
        case HashTagName("bridge"): return "#d9b88f";
        case HashTagName("fire"): return "#f7a072";
        default: break;
    }
    constexpr std::array kOthers{"#f3cdb4", "#d4c4ea", "#a9dcd3", "#f2bfd3", "#d8dc9a", "#b7c6ee",
                                 "#e8b0a6", "#c5d8c0", "#e6c878", "#c9a9c9", "#8fc3c9", "#cfc3b0"};
    const std::size_t index = othersSoFar++;
    if (index < kOthers.size()) return kOthers[index];
    // Steps of the golden angle keep any number of hues apart.
    return "hsl(" + std::to_string(index * 1375 / 10 % 360) + ",45%," + std::to_string(66 + index % 3 * 7) +
           "%)";
}

struct SvgLegend::Rows {
    std::string& svg;
    Pixel at;

    [[nodiscard]] Pixel Middle() const { return {at.x + kSwatchSize.x / 2, at.y + kSwatchSize.y / 2}; }

    void Add(const std::string& symbol, std::string_view text) {
        // Long text goes on below, since SVG does not wrap it.
        constexpr std::size_t kLettersPerLine = 32;
        svg += symbol;
        while (!text.empty()) {
            const std::size_t space = text.rfind(' ', kLettersPerLine);
            const bool wraps = text.size() > kLettersPerLine && space != std::string_view::npos;
            svg += SvgText({at.x + kSwatchSize.x + 10, at.y + 13}, wraps ? text.substr(0, space) : text);
            text = wraps ? text.substr(space + 1) : std::string_view();
            if (!text.empty()) at.y += 17;
        }
        at.y += kLegendRowHeight;
    }
    void AddLine(const std::string& attributes, std::string_view text) {
        const float y = Middle().y;
        Add(SvgPath(SvgStep('M', {at.x, y}) + SvgStep('L', {at.x + kSwatchSize.x, y}), attributes), text);
    }
    void EndGroup(std::size_t entryCount) {
        if (entryCount > kMostLegendRows)
            Add("", "and " + std::to_string(entryCount - kMostLegendRows) + " more");
        if (entryCount > 0) at.y += kLegendRowHeight / 2;
    }
};

SvgLegend::SvgLegend(std::span<const DrawnShape> shapes, bool hasStackedFloors, const HeightBands& heights)
    : hasStackedFloors_(hasStackedFloors), heights_(heights) {
    for (const DrawnShape& shape : shapes) Notice(shape);
    std::size_t otherTags = 0;
    for (auto& [name, look] : tags_) look.colour = TagColour(name, otherTags);

    // None is red, which stands for refusal and danger.
    constexpr std::array kRouteColours{"#1259c9", "#f08c00", "#b5179e", "#0a7d4f", "#5c4023", "#00a3b4"};
    const bool isFew = routes_.size() <= 4;
    for (std::size_t index = 0; index < routes_.size(); ++index) {
        routes_[index].colour = kRouteColours[index % kRouteColours.size()];
        routes_[index].width = isFew ? 2.5F + 1.5F * static_cast<float>(routes_.size() - 1 - index) : 2;
    }
}

void SvgLegend::Notice(const DrawnShape& shape) {
    seen_.emplace(shape.meaning, shape.refused);
    if (shape.kind == ShapeKind::Triangle) {
        TagLook& look = tags_[shape.tagName];
        if (shape.refused) return;
        look.lowestCost = std::min(look.lowestCost, shape.costMultiplier);
        look.highestCost = std::max(look.highestCost, shape.costMultiplier);
    } else if (IsRouteLine(shape)) {
        const auto hasLabel = [&](const Route& route) { return route.label == shape.label; };
        if (std::none_of(routes_.rbegin(), routes_.rend(), hasLabel)) routes_.push_back({shape.label});
    }
}

const std::string& SvgLegend::ColourOf(const DrawnShape& ground) const {
    return tags_.find(ground.tagName)->second.colour;
}

float SvgLegend::HeatOf(const DrawnShape& ground) const {
    const TagLook& look = tags_.find(ground.tagName)->second;
    if (ground.refused || !(look.lowestCost > 0 && look.lowestCost < look.highestCost)) return 0;
    return Logarithm(ground.costMultiplier / look.lowestCost) / Logarithm(look.highestCost / look.lowestCost);
}

float SvgLegend::Append(Pixel corner, std::string& svg) const {
    Rows rows{svg, corner};
    for (const Route& route : std::span(routes_).first(std::min(routes_.size(), kMostLegendRows))) {
        rows.AddLine(SvgStroke(route.colour, route.width), route.label.empty() ? "path" : route.label);
    }
    rows.EndGroup(routes_.size());
    AppendTags(rows);
    AppendHeights(rows);
    AppendSymbols(rows);
    return rows.at.y - corner.y;
}

void SvgLegend::AppendTags(Rows& rows) const {
    std::size_t shown = 0;
    for (const auto& [name, look] : tags_) {
        if (shown++ == kMostLegendRows) break;
        std::string swatch = SvgRectangle(rows.at, kSwatchSize, SvgAttribute("fill", look.colour));
        std::string text = name;
        if (look.lowestCost > look.highestCost) {
            swatch += SvgRectangle(rows.at, kSwatchSize, kRefusedFill);
            text += ", forbidden";
        } else if (look.lowestCost != 1 || look.highestCost != 1) {
            text += " \xC3\x97" + SvgNumber(look.lowestCost);
            if (look.lowestCost < look.highestCost) text += " to " + SvgNumber(look.highestCost) + " (red)";
        }
        rows.Add(swatch + SvgRectangle(rows.at, kSwatchSize, SvgStroke(kInkColour, 0.5F)), text);
    }
    rows.EndGroup(tags_.size());
}

void SvgLegend::AppendHeights(Rows& rows) const {
    const int count = heights_.GetCount();
    if (count == 0) return;
    const auto metres = [](float height) { return SvgNumber(height) + " m"; };
    const Pixel strip{rows.at.x, rows.at.y + 20};
    const Pixel stripSize{kHeightKeyWidth, kSwatchSize.y};
    const float bandWidth = kHeightKeyWidth / static_cast<float>(count);
    rows.svg += SvgText({strip.x, strip.y - 7}, "height, in steps of " + metres(heights_.GetStep())) +
                SvgRectangle(strip, stripSize, SvgAttribute("fill", kPlainGroundColour));
    for (int band = 0; band < count; ++band) {
        if (!heights_.IsShaded(band)) continue;
        rows.svg += SvgRectangle({strip.x + bandWidth * static_cast<float>(band), strip.y},
                                 {bandWidth, stripSize.y}, heights_.ShadeOf(band));
    }
    const float baseline = strip.y + stripSize.y + 15;
    rows.svg += SvgRectangle(strip, stripSize, SvgStroke(kInkColour, 0.5F)) +
                SvgText({strip.x, baseline}, metres(heights_.HeightOf(0))) +
                SvgText({strip.x + stripSize.x, baseline}, metres(heights_.HeightOf(count - 1)),
                        SvgAttribute("text-anchor", "end"));
    rows.at.y = baseline + kLegendRowHeight * 0.75F;
}

void SvgLegend::AppendSymbols(Rows& rows) const {
    for (const auto& [meaning, text] : {std::pair{DrawMeaning::Start, "start"},
                                        {DrawMeaning::Goal, "goal"},
                                        {DrawMeaning::Hit, "stopped here"}}) {
        if (seen_.contains({meaning, false})) rows.Add(SvgMarker(meaning, rows.Middle()), text);
    }
    if (seen_.contains({DrawMeaning::Link, false}))
        rows.AddLine(SvgStroke(kLinkColour, 1.5F) + kLinkDashes, "link");
    if (seen_.contains({DrawMeaning::Link, true})) {
        rows.AddLine(SvgStroke(kRefusedColour, 1.5F) + kLinkDashes, "forbidden link");
    }
    if (seen_.contains({DrawMeaning::TagBorder, true})) {
        rows.AddLine(SvgStroke(kRefusedColour, 7) + kTeethDashes, "no entry from the toothed side");
    }
    if (hasStackedFloors_ && !routes_.empty()) {
        rows.AddLine(SvgStroke(kInkColour, 3) + kHiddenDashes, "under another floor");
    }
}

std::string SvgMarker(DrawMeaning meaning, Pixel at) {
    if (meaning == DrawMeaning::Hit) {
        return SvgPath(SvgStep('M', {at.x - 5, at.y - 5}) + "l10 10m0 -10l-10 10", SvgStroke(kInkColour, 3));
    }
    const std::string ring = SvgCircle(
        at, 6,
        SvgAttribute("fill", "#fff") + SvgAttribute("stroke", kInkColour) + SvgAttribute("stroke-width", 2));
    return meaning == DrawMeaning::Goal ? ring + SvgCircle(at, 3, SvgAttribute("fill", kInkColour)) : ring;
}

}  // namespace wend::detail
