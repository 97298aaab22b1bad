#pragma once

#include <cstdint>
#include <span>

#include "wend/core/detail/memory.h"
#include "wend/debug/svg_picture.h"

namespace wend::detail {

/// Sorts triangles into levels for drawing from above. A triangle that covers nothing is on level 0, and
/// any other is one level above the highest that it covers, so those of one level never overlap.
class FloorStack {
public:
    /// The levels at a position.
    struct Levels {
        int own = 0;          ///< Of the floor nearest in height.
        int lowestCover = 0;  ///< Of the next floor above that one; GetLevelCount() if there is none.
    };

    /// Looks only at the triangles. The shapes must outlive this.
    explicit FloorStack(std::span<const DrawnShape> shapes);

    [[nodiscard]] int GetLevelCount() const { return static_cast<int>(levelBounds_.size()); }
    [[nodiscard]] const Box3f& GetLevelBounds(int level) const { return levelBounds_[level]; }
    /// The level of a triangle, or of the floor under the middle of another shape.
    [[nodiscard]] int LevelOf(std::size_t shape) const { return levels_[shape]; }
    [[nodiscard]] Levels LevelsAt(Vec3f position) const;

private:
    [[nodiscard]] int ColumnOf(float x) const;
    [[nodiscard]] int RowOf(float z) const;
    void Stack(std::uint32_t triangle);

    std::span<const DrawnShape> shapes_;
    Vector<int> levels_;
    Vector<Box3f> levelBounds_{Box3f{}};
    Box3f bounds_;
    int side_ = 1;
    Vector<Vector<std::uint32_t>> buckets_;  ///< A square grid of triangle lists.
};

/// The box around a shape's corners.
Box3f BoundsOf(const DrawnShape& shape);

}  // namespace wend::detail
