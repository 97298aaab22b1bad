#pragma once

#include <span>
#include <string>

#include "core/memory/containers.h"
#include "debug/svg/height_bands.h"
#include "debug/svg/svg_text.h"
#include "wend/core/detail/memory.h"
#include "wend/debug/svg_picture.h"

namespace wend::detail {

inline constexpr const char* kInkColour = "#22272e";
inline constexpr const char* kRefusedColour = "#b3261e";
inline constexpr const char* kLinkColour = "#7b3fc4";
inline constexpr const char* kRefusedFill = " fill=\"url(#refused)\"";
inline constexpr const char* kLinkDashes = " stroke-dasharray=\"6 5\"";
inline constexpr const char* kTeethDashes = R"( stroke-dasharray="2 6" stroke-linecap="butt")";
inline constexpr const char* kHiddenDashes = " stroke-dasharray=\"0.1 8\"";

/// The colour of ground with this name. `othersSoFar` counts the names that have no colour of their own.
std::string TagColour(const std::string& name, std::size_t& othersSoFar);

/// Chooses the look of each tag and route in a picture, and explains it.
class SvgLegend {
public:
    static constexpr float kWidth = 270;

    /// All that is drawn under one path label.
    struct Route {
        std::string label;
        std::string colour;
        float width = 0;
    };

    SvgLegend(std::span<const DrawnShape> shapes, bool hasStackedFloors, const HeightBands& heights);

    [[nodiscard]] const std::string& ColourOf(const DrawnShape& ground) const;
    /// From 0 to 1: how dear the ground is beside the rest of its tag.
    [[nodiscard]] float HeatOf(const DrawnShape& ground) const;
    /// In the order of drawing. Later ones are thinner, so that those beneath still show.
    [[nodiscard]] const Vector<Route>& GetRoutes() const { return routes_; }

    /// Appends the legend with its top left at `corner`, and returns its height.
    float Append(Pixel corner, std::string& svg) const;

private:
    struct TagLook {
        std::string colour;
        float lowestCost = HUGE_VALF;  ///< Of its allowed ground.
        float highestCost = 0;
    };
    struct Rows;

    void Notice(const DrawnShape& shape);
    void AppendTags(Rows& rows) const;
    void AppendHeights(Rows& rows) const;
    void AppendSymbols(Rows& rows) const;

    OrderedMap<std::string, TagLook> tags_;
    Vector<Route> routes_;
    OrderedSet<std::pair<DrawMeaning, bool>> seen_;  ///< Meanings, and whether refused.
    bool hasStackedFloors_;
    HeightBands heights_;
};

/// The symbol for a start, a goal or a hit.
std::string SvgMarker(DrawMeaning meaning, Pixel at);

/// True for the lines of a route.
inline bool IsRouteLine(const DrawnShape& shape) {
    return shape.kind == ShapeKind::Line &&
           (shape.meaning == DrawMeaning::Path || shape.meaning == DrawMeaning::PathLink);
}

}  // namespace wend::detail
