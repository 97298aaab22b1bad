#pragma once

#include <span>

#include "core/memory/heap_bytes.h"
#include "mesh/locate.h"
#include "wend/core/detail/memory.h"
#include "wend/path/path.h"
#include "wend/path/path_steps.h"
#include "wend/query/detail/ray_walk.h"

// The sides of borders that may not be crossed both ways. A side is the ground around a point that one can
// move about on, and come back from, without leaving that point.
namespace wend::detail {

/// `face`, and the others on its side within `reach` lattice units of `p`.
FaceList FacesOnSameSide(const Rules& rules, std::uint32_t face, Point p, double reach);

/// The allowed ones of `faces`, and the others on their sides within the slack of `p`.
FaceList WholeSides(const Rules& rules, const FaceList& faces, Point p);

/// Where a position is, on the side of `triangle`. None if that triangle is to be ignored.
Location HookOnSide(const Rules& rules, Vec3f position, TriangleId triangle, const HookingTolerance& hooking);

/// The same, or else the floor in reach of the bare position.
inline Location Hook(const Rules& rules, Vec3f position, TriangleId triangle, const HookingTolerance& hooking,
                     Point heading = kUsualHeading) {
    const Location sided = triangle ? HookOnSide(rules, position, triangle, hooking) : Location{};
    return sided ? sided : Hook(Live(*rules.mesh), position, hooking, heading);
}

/// The Ray::toFace of a ray that is to end at a position on the side of `triangle`.
inline std::uint32_t FaceToEndIn(const Rules& rules, Vec3f position, TriangleId triangle,
                                 const HookingTolerance& hooking) {
    if (!rules.ChecksTransitions() || !HookOnSide(rules, position, triangle, hooking)) return kNone;
    return rules.FaceOf(triangle.index);
}

/// Finds the side on which a route is at each of its points, where they do not say so or no longer do.
class SideChooser {
public:
    /// Under transitions, gives the points triangles between which rays are clear, as far as any are.
    ///
    /// The ends of a walk keep their sides. Other points keep theirs unless the route cannot pass so. A point
    /// without a live triangle likewise keeps to the tag that `formerTags` has for it, if any. What is still
    /// open is settled by cost.
    void Choose(const Rules& rules, const HookingTolerance& hooking, std::span<PathPoint> points,
                std::span<const NavTag* const> formerTags = {});
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(choices_, firsts_); }

private:
    /// One side of one point, and the best way to it.
    struct Choice {
        std::uint32_t triangle = kNone;
        bool isChange = false;          ///< The point had another side.
        std::uint32_t changes = kNone;  ///< On the way here. kNone if there is no way.
        double cost = 0;
        std::uint32_t previous = kNone;

        [[nodiscard]] auto Rank() const { return std::pair(changes, cost); }
    };

    void AddSides(const Rules& rules, const HookingTolerance& hooking, const PathPoint& point,
                  const NavTag* formerTag, bool isEnd);
    void Join(const Rules& rules, std::size_t point, Vec3f from, Vec3f to);
    [[nodiscard]] std::span<Choice> ChoicesOf(std::size_t point) {
        return std::span(choices_).subspan(firsts_[point], firsts_[point + 1] - firsts_[point]);
    }

    Vector<Choice> choices_;
    Vector<std::uint32_t> firsts_;  ///< Where each point's choices begin.
};

/// A point for each step, with its side under transitions. `first` and `last` are those of the two ends.
Vector<PathPoint> PointsOfSteps(const Rules& rules, std::span<const PathStep> steps, TriangleId first,
                                TriangleId last);

}  // namespace wend::detail
