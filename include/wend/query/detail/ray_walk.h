#pragma once

#include <cstdint>

#include "wend/core/detail/prefetch.h"
#include "wend/core/export.h"
#include "wend/logic/detail/rules.h"

// Walks a segment through the faces. Ordinary rays take the exact walk here. Those that come within the
// slack of a vertex or border, where that could matter, are settled by SweepRay().
namespace wend::detail {

struct Ray {
    std::uint32_t face = kNone;  ///< A face of Rules::Layer() within the slack of `from`.
    Point from;
    Point to;
    bool wantsCost = false;
    /// The ray carries on from one that ended in `face`, so transitions at the joint count. Otherwise it
    /// may start on any allowed ground within the slack; or under transitions, on any that touches `from`.
    bool continues = false;
    /// The face that it must end in. Without one any will do, or under transitions any that touches `to`.
    std::uint32_t toFace = kNone;
};

enum class WalkOutcome : std::uint8_t { Arrived, Blocked, StartForbidden, InvalidCost };

struct Walk {
    WalkOutcome outcome = WalkOutcome::Arrived;
    bool grazed = false;         ///< It passed within the slack of a vertex.
    std::uint32_t face = kNone;  ///< Where it ended.
    std::uint32_t edge = kNone;  ///< The edge of `face` that blocked it.
    double reached = 1;          ///< How far it got, from 0 to 1.
    double cost = 0;             ///< The sum of each piece's share of the segment times its multiplier.
};

/// Settles any ray, with the slack applied.
WEND_API Walk SweepRay(const Rules& rules, const Ray& ray);

/// Whether there is ground whose multiplier is not `cost` within the slack of `p`, a point of `face`.
WEND_API bool IsNearOtherCost(const Rules& rules, std::uint32_t face, Point p, CostBits cost);

// ExactWalk is compiled into the game with its policy, so all its arithmetic on floats is in these.

WEND_API Vec3f EndOfMove(Vec3f from, Vec2f move);
/// The slack at the ray's start, times its length.
WEND_API std::int64_t BandOf(const Ray& ray);
/// Whether an end of the ray is within the slack of the segment ab.
WEND_API bool HasEndNear(const Ray& ray, Point a, Point b);

/// Where a ray leaves a face, by exact sides: of the edge's ends to the ray, and of the ray's end to the
/// edge.
struct WalkExit {
    std::int64_t right = 0;
    std::int64_t left = 1;
    std::int64_t beyond = 0;

    /// For the library's own code: where that is along the edge and along the ray, each from 0 to 1.
    [[nodiscard]] double AlongEdge() const {
        return static_cast<double>(-right) / static_cast<double>(left - right);
    }
    [[nodiscard]] double AlongRay() const {
        return 1 + static_cast<double>(beyond) / static_cast<double>(left - right);
    }
};

/// Takes the walk on to the exit. The default one is the ray's end.
WEND_API void PayUpTo(const WalkExit& exit, CostBits multiplier, Walk& walk);

/// The exact walk. It gives up wherever the slack might change the answer.
template <class AnyRules>
class ExactWalk {
public:
    ExactWalk(const AnyRules& rules, const Ray& ray)
        : rules_(rules),
          layer_(rules.Layer()),
          ray_(ray),
          direction_(ray.to - ray.from),
          band_(BandOf(ray)),
          sidesMatter_(ray.wantsCost && rules.logic->kind != LogicKind::Simple),
          multiplier_(rules.AskFace(ray.face)) {}

    /// False if it gave up.
    bool Run(Walk& walk) {
        return Run(walk, [](const auto&...) {});
    }
    /// The same, calling `cross(face, multiplier, edge, exit)` wherever it leaves a face or is stopped.
    template <class OnCrossing>
    bool Run(Walk& walk, const OnCrossing& cross) {
        walk = {.face = ray_.face, .reached = 0};
        if (!multiplier_.IsUsable() || !Holds(layer_, ray_.face, ray_.from)) return false;
        if (IsBesideOtherCost(ray_.face, ray_.from) || !FindVertexOnRight()) return false;
        while (true) {
            const Face& face = layer_.faces[walk.face];
            FindExit(face);
            const Edge& exit = layer_.edges[edge_];
            const Edge& next = layer_.edges[face.Next(edge_)];
            if (IsGrazing() && !NoteGraze(exit, next, walk)) return false;
            const std::int64_t beyond = Orient(exit.from, next.from, ray_.to);
            if (beyond >= 0) {
                PayUpTo({}, multiplier_, walk);
                return !IsBesideOtherCost(walk.face, ray_.to) && MayEndIn(walk.face);
            }
            cross(walk.face, multiplier_, edge_, WalkExit{right_, left_, beyond});
            const CostBits ahead = MultiplierAcross(walk.face, exit);
            if (ahead.bits != multiplier_.bits) {
                PayUpTo({right_, left_, beyond}, multiplier_, walk);
                multiplier_ = ahead;
                if (!ahead.IsUsable()) return Stop(exit.from, next.from, walk);
            }
            walk.face = exit.neighbour;
            edge_ = layer_.faces[walk.face].Next(exit.twin);
        }
    }

private:
    [[nodiscard]] std::int64_t SideOf(std::uint32_t edge) const {
        return Cross(direction_, layer_.edges[edge].from - ray_.from);
    }
    [[nodiscard]] bool IsGrazing() const { return -right_ <= band_ || left_ <= band_; }
    [[nodiscard]] bool IsBesideOtherCost(std::uint32_t face, Point p) const {
        return sidesMatter_ && IsNearOtherCost(rules_, face, p, multiplier_);
    }
    [[nodiscard]] bool MayEndIn(std::uint32_t face) const {
        return ray_.toFace == kNone || ray_.toFace == face;
    }

    bool FindVertexOnRight() {
        const Face& face = layer_.faces[ray_.face];
        for (edge_ = face.firstEdge; edge_ < face.EndEdge(); ++edge_) {
            right_ = SideOf(edge_);
            if (right_ < 0) return true;
        }
        return false;
    }

    /// The ray leaves a face by the edge that runs from its right to its left, with "on" counting as left.
    void FindExit(const Face& face) {
        for (left_ = SideOf(face.Next(edge_)); left_ < 0; left_ = SideOf(face.Next(edge_))) {
            edge_ = face.Next(edge_);
            right_ = left_;
        }
    }

    /// False if there may be cheaper ground on the other side of a vertex that the ray grazes.
    bool NoteGraze(const Edge& exit, const Edge& next, Walk& walk) {
        walk.grazed = true;
        if (-right_ <= band_) grazedFlags_ |= rules_.mesh->vertices[exit.vertex].flags;
        if (left_ <= band_) grazedFlags_ |= rules_.mesh->vertices[next.vertex].flags;
        return !sidesMatter_ || (!rules_.IsPerTriangle() && (grazedFlags_ & Vertex::kOnBorder) == 0);
    }

    [[nodiscard]] CostBits MultiplierAcross(std::uint32_t face, const Edge& exit) const {
        if (exit.IsWall()) return kForbiddenBits;
        Prefetch(&layer_.edges[exit.twin]);
        const bool isAlike =
            !rules_.IsPerTriangle() && layer_.faces[exit.neighbour].surface == layer_.faces[face].surface;
        if (isAlike) return multiplier_;
        const CostBits cost = rules_.AskFace(exit.neighbour);
        return cost.IsUsable() && !rules_.MayEnter(face, edge_) ? kForbiddenBits : cost;
    }

    [[nodiscard]] bool StartsAtSharpCorner() const {
        const Face& face = layer_.faces[ray_.face];
        for (std::uint32_t edge = face.firstEdge; edge < face.EndEdge(); ++edge) {
            const Edge& corner = layer_.edges[edge];
            if (corner.from == ray_.from)
                return (rules_.mesh->vertices[corner.vertex].flags & Vertex::kSharp) != 0;
        }
        return false;
    }

    /// False if the slack might get the ray past the edge ab after all.
    bool Stop(Point a, Point b, Walk& walk) const {
        walk.outcome = multiplier_.IsForbidden() ? WalkOutcome::Blocked : WalkOutcome::InvalidCost;
        walk.edge = edge_;
        return !IsGrazing() && (grazedFlags_ & Vertex::kSharp) == 0 && !StartsAtSharpCorner() &&
               !HasEndNear(ray_, a, b);
    }

    const AnyRules& rules_;
    const FaceLayer& layer_;
    const Ray ray_;
    const Point direction_;
    const std::int64_t band_;  ///< The slack, in the units of SideOf().
    const bool sidesMatter_;
    CostBits multiplier_;
    std::uint32_t edge_ = kNone;
    std::int64_t right_ = 0;  ///< The sides of the ends of `edge_`.
    std::int64_t left_ = 0;
    std::uint8_t grazedFlags_ = 0;
};

template <class AnyRules>
Walk WalkRay(const AnyRules& rules, const Ray& ray) {
    Walk walk;
    return ExactWalk<AnyRules>(rules, ray).Run(walk) ? walk : SweepRay(rules, ray);
}

using RayWalker = Walk (*)(const Rules&, const Ray&);

template <class Logic>
Walk WalkRayInlined(const Rules& rules, const Ray& ray) {
    return WalkRay(InlinedRules<Logic>(rules), ray);
}

/// WalkRay() for a policy that is known only as a value.
Walk WalkRayCompiled(const Rules& rules, const Ray& ray);

}  // namespace wend::detail
