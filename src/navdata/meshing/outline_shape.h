#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/box_tree.h"
#include "navdata/meshing/work_mesh.h"

namespace wend::detail {

/// Says where points and triangles lie with respect to an outline, allowing for rounding.
///
/// The allowance is lopsided. A vertex just outside counts as on the outline, so no sliver of ground is
/// left between it and a wall that it was meant to touch. A vertex inside must be much nearer, so the two
/// sides of a thin outline never meet.
class OutlineShape {
public:
    /// The inside is on the left. The corners must outlive this.
    explicit OutlineShape(std::span<const Point> corners);

    [[nodiscard]] std::size_t CornerCount() const { return corners_.size(); }
    /// Side k runs from Corner(k) to Corner(k + 1).
    [[nodiscard]] Point Corner(std::size_t k) const {
        return corners_[k < corners_.size() ? k : k % corners_.size()];
    }
    [[nodiscard]] const PlanBox& Bounds() const { return bounds_; }
    /// How far outside a vertex may be and still count as on the outline, in lattice units.
    [[nodiscard]] double Reach() const { return reach_; }

    [[nodiscard]] bool IsOnSide(std::size_t side, Point point) const;
    [[nodiscard]] bool IsAtCorner(std::size_t corner, Point point) const;
    /// True if a triangle that no side crosses is inside.
    bool Holds(const WorkMesh& mesh, std::uint32_t triangle);

private:
    enum class Place : std::uint8_t { Inside, On, Outside };

    struct Located {
        Point point{INT32_MIN, INT32_MIN};
        Place place = Place::Outside;
    };

    [[nodiscard]] Place Locate(Point point) const;

    std::span<const Point> corners_;
    PlanBox bounds_;
    double reach_ = 0;
    BoxTree sides_;
    std::array<Located, 64> lastLocated_;  ///< By a vertex's low bits, since several triangles share each.
};

}  // namespace wend::detail
