#pragma once

#include <optional>
#include <span>
#include <string>

#include "debug/svg/floor_stack.h"
#include "debug/svg/svg_legend.h"

namespace wend::detail {

/// Everything that a picture shows.
struct SvgScene {
    /// The shapes have been clipped to `cropBox`, if there is one.
    SvgScene(std::span<const DrawnShape> drawn, const std::optional<Box3f>& cropBox, bool shadesHeights)
        : shapes(drawn),
          crop(cropBox),
          floors(drawn),
          heights(shadesHeights ? HeightBands(drawn) : HeightBands()),
          legend(drawn, floors.GetLevelCount() > 1, heights) {}

    std::span<const DrawnShape> shapes;
    std::optional<Box3f> crop;  ///< No view reaches beyond it.
    FloorStack floors;
    HeightBands heights;
    SvgLegend legend;
};

/// One map on the page: a rectangle of the world, with the floors above `topLevel` lifted off.
class SvgView {
public:
    /// As large as fits in `room` pixels.
    SvgView(const SvgScene& scene, const Box3f& area, int topLevel, Pixel room);

    [[nodiscard]] Pixel GetSize() const { return size_; }
    /// The map with its top left at `corner`.
    [[nodiscard]] std::string Draw(Pixel corner) const;
    /// A bar of a round length, with its left end at `at`.
    [[nodiscard]] std::string DrawScaleBar(Pixel at) const;

private:
    struct JoinedLines;

    [[nodiscard]] Pixel ToPixel(Vec3f position) const;
    [[nodiscard]] bool Shows(const DrawnShape& shape) const;
    [[nodiscard]] std::string LineData(Vec3f from, Vec3f to) const;
    [[nodiscard]] std::string OutlineData(std::span<const Vec3f> corners) const;
    [[nodiscard]] std::string ArrowData(const DrawnShape& line) const;
    [[nodiscard]] bool IsGroundOf(int level, std::size_t shape) const;
    [[nodiscard]] std::string DrawGround(int level) const;
    [[nodiscard]] std::string DrawHeights(int level) const;
    [[nodiscard]] std::string DrawBorders(int level) const;
    void AddWalkedLine(Vec3f from, Vec3f to, JoinedLines& open, JoinedLines& covered) const;
    [[nodiscard]] std::string DrawRoute(const SvgLegend::Route& route) const;
    [[nodiscard]] std::string DrawOverlay(const DrawnShape& shape) const;

    const SvgScene& scene_;
    Box3f area_;
    int topLevel_;
    float pixelsPerMetre_;
    Pixel size_;
};

}  // namespace wend::detail
