#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "wend/core/detail/memory.h"
#include "wend/core/export.h"
#include "wend/core/result.h"
#include "wend/debug/draw_sink.h"

namespace wend {
namespace detail {

enum class ShapeKind : std::uint8_t { Triangle, Line, Point };

/// One call to a sink, kept until the picture's extent is known.
struct DrawnShape {
    ShapeKind kind = ShapeKind::Point;
    std::array<Vec3f, 3> corners{};  ///< A line or a point repeats its last one.
    float radius = 0;
    DrawMeaning meaning = DrawMeaning::Note;
    bool refused = false;
    float costMultiplier = 1;
    std::string tagName{};
    std::string label{};
    bool continuesFan = false;  ///< It was cut from the same triangle as the shape before.
};

}  // namespace detail

/// A sink that makes a map in SVG, seen from above with +X to the right and +Z down the page.
///
/// Ground is coloured by tag, shaded by height, and hatched where it is refused. Each path label gets its own
/// colour, and a legend names them all. Where floors are stacked, further views show what the upper ones
/// hide.
class SvgPicture final : public IDrawSink {
public:
    /// Adds a triangle. Shapes that are not finite are left out.
    void DrawTriangle(Vec3f a, Vec3f b, Vec3f c, const DrawInfo& info) override {
        Add(detail::ShapeKind::Triangle, {a, b, c}, 0, info);
    }
    /// Adds a line.
    void DrawLine(Vec3f from, Vec3f to, const DrawInfo& info) override {
        Add(detail::ShapeKind::Line, {from, to, to}, 0, info);
    }
    /// Adds a point.
    void DrawPoint(Vec3f at, float radius, const DrawInfo& info) override {
        Add(detail::ShapeKind::Point, {at, at, at}, radius, info);
    }

    /// Sets a heading for the picture. By default there is none.
    void SetTitle(const std::string& title) { title_ = title; }
    /// What SetTitle() set.
    [[nodiscard]] const std::string& GetTitle() const { return title_; }

    /// Shows only what lies in the box, whenever it was drawn; no box shows all again. Its heights can choose
    /// a storey, and any of its sides may be infinite. Fails with `InvalidArgument` if it is empty, has a
    /// NaN, or is under 0.1 m wide along X or Z.
    WEND_API Status SetCropBox(const std::optional<Box3f>& box);
    /// What SetCropBox() set.
    [[nodiscard]] const std::optional<Box3f>& GetCropBox() const { return cropBox_; }

    /// Sets whether lower ground is darker, as it is by default. Level ground is never shaded.
    void SetHeightShading(bool shades) { shadesHeights_ = shades; }
    /// What SetHeightShading() set.
    [[nodiscard]] bool GetHeightShading() const { return shadesHeights_; }

    /// The SVG document.
    [[nodiscard]] WEND_API std::string ToString() const;
    /// Writes the document to a file, whole or not at all.
    WEND_API Status Save(const std::string& path) const;

private:
    WEND_API void Add(detail::ShapeKind kind, const std::array<Vec3f, 3>& corners, float radius,
                      const DrawInfo& info);

    detail::Vector<detail::DrawnShape> shapes_;
    std::string title_;
    std::optional<Box3f> cropBox_;
    bool shadesHeights_ = true;
};

}  // namespace wend
