#pragma once

#include <span>

#include "walk/ray_pieces.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// How a route stands at one of its points.
struct RoutePlace {
    Vec3f position;
    Location ground;  ///< None off the mesh. With a side, the transition at the joint counts.
};

/// One straight walk of a route.
struct RouteLeg {
    RoutePlace end;
    float multiplier = kForbidden;  ///< The mean, without slopes. kForbidden if the rules do not let it pass.
};

/// What a straight walk costs on ground whose multiplier is 1. An invalid price of its slope is left out.
inline float PlainCost(const Rules& rules, Vec3f from, Vec3f to) {
    const float slopeCost = rules.SlopeCost(PlanDistance(from, to), to.y - from.y);
    return Distance(from, to) * (IsUsable(slopeCost) ? slopeCost : 1);
}

/// Follows a route from face to face. Points on a long edge may lie far above or below a hilly floor, so
/// looking each up afresh would lose the floor.
class RouteTracer {
public:
    /// A part of the last leg with one surface and one multiplier.
    struct Span {
        std::uint32_t surface = 0;
        double begin = 0;
        double end = 0;
        float multiplier = 1;
        PatchId patch;
    };

    explicit RouteTracer(const Rules& rules) : rules_(rules) {}

    /// Where a route begins, or comes out of a link. `triangle` is used if it is still live.
    [[nodiscard]] RoutePlace Locate(Vec3f position, TriangleId triangle = {}) const;
    /// Walks on, to the side of `triangle` if that is live. Where the rules forbid that, the spans are those
    /// of a walk that ignores them.
    RouteLeg Walk(const RoutePlace& from, Vec3f to, TriangleId triangle = {});
    /// The ray that Walk() tries first.
    [[nodiscard]] Ray RayOf(const RoutePlace& from, Vec3f to, TriangleId triangle) const;
    /// What the last Walk() crossed. Empty if a wall is in its way.
    [[nodiscard]] std::span<const Span> Spans() const { return spans_; }

private:
    bool Trace(const Rules& rules, const Ray& ray, RouteLeg& leg);

    Rules rules_;
    Vector<RayPiece> pieces_;
    Vector<Span> spans_;
};

}  // namespace wend::detail
