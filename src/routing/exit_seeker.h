#pragma once

#include "logic/policy_ground.h"
#include "search/cone_search.h"
#include "search/flood.h"
#include "wend/core/detail/arithmetic.h"

namespace wend::detail {

/// The forbidden ground that a way out may cross.
struct EscapeGround {
    std::uint64_t nameHash = 0;  ///< Of the tag under the start.
    bool startsClosed = false;   ///< The start lies on ground that is closed for the query.
    bool isEnclosed = false;     ///< The ground with that name borders on none that is allowed.

    [[nodiscard]] bool Includes(const Rules& rules, std::uint32_t face) const {
        const NavTag& tag = rules.mesh->TagOf(rules.Layer().faces[face]);
        if (tag.GetNameHash() == nameHash) return startsClosed || !rules.IsClosed(face);
        const bool mayBeADoor = !tag.GetLabel().empty() || tag.GetSmartObjectId() != 0;
        return isEnclosed && !mayBeADoor && !rules.IsClosed(face);
    }
};

/// The nearest way out of forbidden ground that has been found so far.
struct ExitState {
    float distance = HUGE_VALF;
    std::uint32_t root = kNone;
    Location exit;  ///< On the allowed side.
};

/// Steers a cone search over forbidden ground to its nearest allowed border. It passes over exits to
/// faces that `useless` has reached.
class ExitSeeker {
public:
    ExitSeeker(PolicyGround& ground, const EscapeGround& crossable, ExitState& state,
               const ConeSearch& search, const Flood& useless)
        : ground_(ground),
          layer_(ground.Layer()),
          crossable_(crossable),
          state_(state),
          search_(search),
          useless_(useless) {}

    float FaceCost(std::uint32_t face) {
        return ground_.FaceCost(face) == kForbidden && crossable_.Includes(ground_.GetRules(), face)
                   ? 1
                   : kForbidden;
    }
    float CostAcross(std::uint32_t /*face*/, std::uint32_t edge) {
        return FaceCost(layer_.edges[edge].neighbour);
    }
    static float LinkCost(std::uint32_t /*node*/, const LinkArc& /*arc*/) { return kForbidden; }
    static bool MayEnter(const NavTag& /*from*/, const NavTag& /*to*/, const Vec3f& /*at*/) { return true; }
    void Read(const Face& face) { ground_.Read(face); }
    static bool IsRestricted() { return true; }

    [[nodiscard]] float Bound() const { return state_.distance; }
    static bool Wants(std::uint32_t /*face*/) { return true; }
    static float Priority(float cost, const Edge& /*corner*/) { return cost; }
    static float Priority(float cost, const LinkNode& /*node*/) { return cost; }
    static float Priority(const ConeOnEdge& part) {
        const double nearest = SquaredDistanceToSegment(part.right->from, part.left->from, part.origin);
        return part.cost + static_cast<float>(Sqrt(nearest)) * kMetresPerUnit;
    }

    void Visit(const ConeView& view) {
        const Face& face = layer_.faces[view.face];
        for (std::uint32_t edge = face.firstEdge; edge < face.EndEdge(); ++edge) {
            const Edge& side = layer_.edges[edge];
            if (side.IsWall() || useless_.HasReached(side.neighbour)) continue;
            if (ground_.CostAcross(view.face, edge) != kForbidden)
                Consider(view, side, layer_.edges[side.twin].from);
        }
    }

private:
    void Consider(const ConeView& view, const Edge& side, Point end) {
        double first = 0;
        double last = 1;
        // Keeps the part of the edge where a value that is linear along it is not negative.
        const auto keep = [&](std::int64_t atStart, std::int64_t atEnd) {
            if (atStart >= 0 && atEnd >= 0) return;
            if (atStart < 0 && atEnd < 0) last = -1;
            if (last < 0) return;
            const double zero = static_cast<double>(atStart) / static_cast<double>(atStart - atEnd);
            if (atStart < 0) first = std::max(first, zero);
            if (atEnd < 0) last = std::min(last, zero);
        };
        keep(Cross(view.right, side.from - view.origin), Cross(view.right, end - view.origin));
        keep(Cross(side.from - view.origin, view.left), Cross(end - view.origin, view.left));
        if (first > last) return;
        const Point at =
            PointAlong(side.from, end, std::clamp(NearestAlong(side.from, end, view.origin), first, last));
        const float distance = search_.CostTo(view, at);
        if (distance >= state_.distance) return;
        const Mesh& mesh = *ground_.GetRules().mesh;
        state_ = {distance, view.root, NearestInTriangle(mesh, mesh.TriangleEdge(layer_, side.twin) / 3, at)};
    }

    PolicyGround& ground_;
    const FaceLayer& layer_;
    const EscapeGround& crossable_;
    ExitState& state_;
    const ConeSearch& search_;
    const Flood& useless_;
};

}  // namespace wend::detail
