#include "walk/move_on_mesh.h"

#include <algorithm>
#include <utility>

#include "mesh/fan.h"
#include "wend/query/detail/ray_walk.h"

namespace wend::detail {
namespace {

/// A target this near to an edge, in metres, does not cross it. It absorbs the rounding of doubles.
constexpr double kOnEdge = 1e-7;
/// Bounds the slides and turns of one move, which only a long move along a curved wall uses up.
constexpr int kMostDeflections = 64;
/// Two corners a few millimetres apart can hand a move back and forth, so after so many it only slides.
constexpr int kMostTurns = kMostDeflections / 2;

class MeshMover {
public:
    MeshMover(const Rules& rules, const Move& move)
        : rules_(rules), layer_(rules.Layer()), move_(move), target_(move.to), end_{move.face, move.from} {}

    MoveEnd Run() {
        int deflections = 0;
        for (std::size_t crossings = 0; crossings <= layer_.faces.size() + kMostDeflections; ++crossings) {
            const Exit exit = FindExit();
            if (exit.edge == kNone) {
                end_.position = target_;
                break;
            }
            end_.position = exit.point;
            const float cost = rules_.CostAcross(end_.face, exit.edge);
            if (IsWithinLimit(cost) && HasWayBack(exit.edge)) {
                end_.face = layer_.edges[exit.edge].neighbour;
                continue;
            }
            ++deflections;
            if (deflections > kMostDeflections || !Deflect(exit.edge, cost, deflections <= kMostTurns)) break;
        }
        return end_;
    }

private:
    struct Exit {
        std::uint32_t edge = kNone;
        Vec2d point;
    };

    [[nodiscard]] bool IsWithinLimit(float cost) const { return IsUsable(cost) && cost <= move_.costLimit; }
    [[nodiscard]] bool HasWayBack(std::uint32_t edge) const {
        const Edge& side = layer_.edges[edge];
        return !move_.needsWayBack || rules_.MayEnter(side.neighbour, side.twin);
    }
    [[nodiscard]] Vec2d CornerAt(std::uint32_t edge) const { return Vec2d::Of(layer_.edges[edge].from); }

    [[nodiscard]] bool IsTargetBeyond(Vec2d a, Vec2d b) const {
        const double side = Cross(b - a, target_ - a);
        return side < 0 && side * side > kOnEdge * kOnEdge * Dot(b - a, b - a);
    }

    /// Of the edges that the target lies beyond, the one whose own stretch the move crosses.
    [[nodiscard]] Exit FindExit() const {
        const Face& face = layer_.faces[end_.face];
        Exit exit;
        double leastMiss = HUGE_VAL;
        Vec2d b = CornerAt(face.firstEdge);
        for (std::uint32_t edge = face.firstEdge; edge < face.EndEdge(); ++edge) {
            const Vec2d a = std::exchange(b, CornerAt(face.Next(edge)));
            if (!IsTargetBeyond(a, b)) continue;
            const Vec2d along = b - a;
            const double before = std::max(0.0, Cross(along, end_.position - a));
            const double share = before / (before - Cross(along, target_ - a));
            const Vec2d crossing = end_.position + (target_ - end_.position) * share;
            const Vec2d onEdge =
                a + along * std::clamp(Dot(crossing - a, along) / Dot(along, along), 0.0, 1.0);
            const double miss = Dot(onEdge - crossing, onEdge - crossing);
            if (miss >= leastMiss) continue;
            leastMiss = miss;
            exit = {edge, onEdge};
        }
        return exit;
    }

    /// Deals with an edge that may not be crossed. False if the move ends here.
    bool Deflect(std::uint32_t edge, float cost, bool mayTurn) {
        const std::uint32_t next = layer_.faces[end_.face].Next(edge);
        if (mayTurn && (TurnAround({end_.face, edge}) || TurnAround({end_.face, next}))) return true;
        const Vec2d along = (CornerAt(next) - CornerAt(edge)) * (1 / Length(CornerAt(next) - CornerAt(edge)));
        if (!end_.hasHit) {
            end_.hasHit = true;
            end_.hitNormal = Vec2d{-along.z, along.x}.Narrow();
            end_.hitDistance = static_cast<float>(std::max(0.0, Cross(along, move_.from - CornerAt(edge))));
            end_.hitCost = cost;
        }
        const Vec2d slide = along * Dot(target_ - end_.position, along);
        target_ = end_.position + slide;
        // A slide that leads back against the move means that it has run into a corner.
        return move_.slides && Dot(slide, move_.to - move_.from) > 0 && Length(slide) > kOnEdge;
    }

    /// Paths run exactly through corners. At one, this goes round it to the face that the target is in.
    /// A ray takes corners within the slack of each other for one, and so does this.
    bool TurnAround(Spoke start, bool triesNeighbours = true) {
        const Point corner = layer_.edges[start.edge].from;
        if (Length(Vec2d::Of(corner) - end_.position) > (SlackAt(corner) + 1) / kUnitsPerMetre) return false;
        for (const bool turnsLeft : {true, false}) {
            for (Spoke spoke = start;;) {
                const std::uint32_t edge = turnsLeft ? LeftEdge(layer_, spoke) : spoke.edge;
                const float cost = rules_.CostAcross(spoke.face, edge);
                if (!IsUsable(cost) || !HasWayBack(edge)) break;
                spoke = turnsLeft ? TurnLeft(layer_, spoke) : TurnRight(layer_, spoke);
                if (spoke.edge == start.edge) break;
                if (IsWithinLimit(cost) && LeaveBy(spoke, triesNeighbours)) return true;
            }
        }
        return false;
    }

    bool LeaveBy(Spoke spoke, bool triesNeighbours) {
        if (OpensToTarget(spoke) || AlignWithSide(spoke)) {
            end_.face = spoke.face;
            end_.position = CornerAt(spoke.edge);
            return true;
        }
        return triesNeighbours &&
               (TurnAround({spoke.face, layer_.faces[spoke.face].Next(spoke.edge)}, false) ||
                TurnAround({spoke.face, LeftEdge(layer_, spoke)}, false));
    }

    [[nodiscard]] bool OpensToTarget(Spoke spoke) const {
        const Vec2d corner = CornerAt(spoke.edge);
        return !IsTargetBeyond(corner, CornerAt(layer_.faces[spoke.face].Next(spoke.edge))) &&
               !IsTargetBeyond(CornerAt(LeftEdge(layer_, spoke)), corner);
    }

    /// A move that runs along a side of the face, but for rounding, is put exactly onto that side.
    bool AlignWithSide(Spoke spoke) {
        constexpr double kGreatestSlope = 0.05;
        const Vec2d corner = CornerAt(spoke.edge);
        const Vec2d rest = target_ - end_.position;
        for (const std::uint32_t far : {layer_.faces[spoke.face].Next(spoke.edge), LeftEdge(layer_, spoke)}) {
            const Vec2d along = (CornerAt(far) - corner) * (1 / Length(CornerAt(far) - corner));
            const double allowed = std::min(kGreatestSlope * Dot(along, rest), 2 * kSlack / kUnitsPerMetre);
            if (std::fabs(Cross(along, rest)) >= allowed) continue;
            target_ = corner + along * Dot(along, rest);
            return true;
        }
        return false;
    }

    const Rules& rules_;
    const FaceLayer& layer_;
    const Move& move_;
    Vec2d target_;
    MoveEnd end_;
};

}  // namespace

MoveEnd MoveOnMesh(const Rules& rules, const Move& move) {
    return MeshMover(rules, move).Run();
}

MoveEnd MoveLikeRay(const Rules& rules, const Move& move, bool hasSide) {
    const MoveEnd end = MoveOnMesh(rules, move);
    const Ray ray{move.face, move.from.Lattice(), move.to.Lattice(), false, hasSide};
    if (!end.hasHit || !rules.ChecksTransitions() || ray.from == ray.to) return end;
    const Walk walk = WalkRayCompiled(rules, ray);
    const bool isClear = walk.outcome == WalkOutcome::Arrived && Holds(rules.Layer(), walk.face, ray.to);
    return isClear ? MoveEnd{walk.face, move.to} : end;
}

}  // namespace wend::detail
