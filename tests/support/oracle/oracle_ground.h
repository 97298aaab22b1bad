#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <set>
#include <utility>
#include <vector>

#include "wend/database/database.h"

/// A judge of paths. It shares no code with the library's searches or geometry.
namespace wend::test::oracle {

inline constexpr std::size_t kNone = ~std::size_t{0};
/// Ground that differs by more than this in height at one place is on another floor.
inline constexpr double kFloorThickness = 0.25;

struct Point {
    double x = 0;
    double y = 0;
    double z = 0;

    static Point Of(Vec3f p) { return {p.x, p.y, p.z}; }
    [[nodiscard]] Vec3f Rounded() const {
        return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
    }
    [[nodiscard]] Point Flat() const { return {x, 0, z}; }
    friend auto operator<=>(const Point&, const Point&) = default;
    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend Point operator*(Point a, double k) { return {a.x * k, a.y * k, a.z * k}; }
};

inline double Inner(Point a, Point b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
inline double Norm(Point a) {
    return std::sqrt(Inner(a, a));
}
/// Twice the signed area of a triangle in plan.
inline double Turn(Point a, Point b, Point p) {
    return (b.x - a.x) * (p.z - a.z) - (b.z - a.z) * (p.x - a.x);
}
/// The share of the way from `a` to `b` at which the line comes nearest to `p` in plan.
double FootShare(Point a, Point b, Point p);
/// The distance in plan from `p` to a segment.
double DistanceToSegment(Point a, Point b, Point p);

/// A way off the mesh, in one direction.
struct Link {
    Point from;
    Point to;
    std::size_t tag = 0;
    double cost = 0;  ///< Before its tag's multiplier.
};

/// What moves cost. Tags are numbers.
struct Rules {
    std::vector<double> multipliers;  ///< One for each tag. Infinity forbids.
    std::set<std::pair<std::size_t, std::size_t>> noEntry;
    /// A metre in space costs 1 + `uphill` * rise per metre in plan, or 1 + `downhill` * fall. Where either
    /// times the cube of the gradient exceeds 1, zigzags within a triangle may pay. The oracle makes none.
    double uphill = 0;
    double downhill = 0;

    [[nodiscard]] bool HasSlopeCosts() const { return uphill != 0 || downhill != 0; }
    [[nodiscard]] bool MayEnter(std::size_t from, std::size_t to) const {
        return multipliers[from] != HUGE_VAL && multipliers[to] != HUGE_VAL && !noEntry.contains({from, to});
    }
    /// The cost of a straight move at multiplier 1.
    [[nodiscard]] double Effort(Point move) const {
        const double planSquared = move.x * move.x + move.z * move.z;
        const double length = std::sqrt(planSquared + move.y * move.y);
        if (!HasSlopeCosts() || planSquared == 0) return length;
        return length * (1 + (move.y > 0 ? uphill : -downhill) * move.y / std::sqrt(planSquared));
    }
};

struct Triangle {
    std::array<Point, 3> corners{};
    std::size_t tag = 0;
};

/// Triangles, joined where they share two corners, and links. Side 3 * t + k of triangle t runs from its
/// corner k to the next.
class Ground {
public:
    /// `tags` names the tags' numbers. Triangles may have either winding.
    Ground(std::vector<Triangle> triangles, std::vector<Link> links, std::vector<NavTag> tags);
    static Ground Of(const NavData& navData);
    /// The live triangles and the open links.
    static Ground Of(const Database& database);

    [[nodiscard]] const std::vector<Triangle>& Triangles() const { return triangles_; }
    [[nodiscard]] const std::vector<Link>& Links() const { return links_; }
    [[nodiscard]] const std::vector<NavTag>& Tags() const { return tags_; }

    [[nodiscard]] std::size_t SideCount() const { return twins_.size(); }
    [[nodiscard]] Point Tail(std::size_t side) const { return triangles_[side / 3].corners[side % 3]; }
    [[nodiscard]] Point Head(std::size_t side) const { return triangles_[side / 3].corners[(side + 1) % 3]; }
    /// The same edge as a side of the neighbour; kNone at a wall.
    [[nodiscard]] std::size_t Twin(std::size_t side) const { return twins_[side]; }
    [[nodiscard]] bool MayCross(std::size_t side, const Rules& rules) const {
        return twins_[side] != kNone &&
               rules.MayEnter(triangles_[side / 3].tag, triangles_[twins_[side] / 3].tag);
    }

    /// The point of a triangle that is nearest to `p` in plan.
    [[nodiscard]] Point Nearest(std::size_t triangle, Point p) const;
    /// How much a triangle's plane rises over a move in plan.
    [[nodiscard]] double Rise(std::size_t triangle, Point move) const;
    /// The triangles within `slack` of `p` in plan, on the floor that is nearest in height.
    [[nodiscard]] std::vector<std::size_t> Under(Point p, double slack) const;

private:
    std::vector<Triangle> triangles_;
    std::vector<Link> links_;
    std::vector<NavTag> tags_;
    std::vector<std::size_t> twins_;
};

}  // namespace wend::test::oracle
