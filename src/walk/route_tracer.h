#pragma once

#include <span>
#include <vector>

#include "walk/ray_pieces.h"

namespace wend::detail {

/// How a route stands at one of its points.
struct RoutePlace {
    Vec3f position;
    Location ground;          ///< None off the mesh.
    bool isWalkedTo = false;  ///< A passable walk ended here, so the transition at the joint counts.
};

/// One straight walk of a route.
struct RouteLeg {
    RoutePlace end;
    float cost = kForbidden;  ///< kForbidden if the rules do not let it pass.
};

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
    /// Walks on. Where the rules forbid that, the spans are those of a walk that ignores them.
    RouteLeg Walk(const RoutePlace& from, Vec3f to);
    /// What the last Walk() crossed. Empty if a wall is in its way.
    [[nodiscard]] std::span<const Span> Spans() const { return spans_; }

private:
    bool Trace(const Rules& rules, const RoutePlace& from, RouteLeg& leg);

    Rules rules_;
    std::vector<RayPiece> pieces_;
    std::vector<Span> spans_;
};

}  // namespace wend::detail
