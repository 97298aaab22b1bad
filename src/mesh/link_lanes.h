#pragma once

#include <optional>

#include "mesh/locate.h"

// The ways across a wide link at any place along it. Searches see only some of them, as nodes and arcs.
namespace wend::detail {

/// The lanes that have nodes and arcs are at most this far apart, in metres.
inline constexpr float kLaneSpacing = 1;

/// By how much the radius of a mesh's body is over that of its database's own.
inline float ExcessRadius(const Mesh& mesh) {
    return std::max(0.0F, mesh.body.radius - mesh.Home().body.radius);
}

/// How far in plan the end of a link may lie from where it does for the database's own body.
float ShiftOfLinkEnds(const Mesh& mesh);

/// The floor of an end of any link. A larger body stands back from where the database's own would.
Location HookLinkEnd(const LiveMesh& mesh, Vec3f place, const HookingTolerance& tolerance);

/// A wide link in one direction, at one place, with both ends on the ground.
struct LinkLane {
    LinkId id;
    const WideLink* link = nullptr;
    bool isBackward = false;
    double share = 0;
    Location entry;
    Location exit;

    [[nodiscard]] const LinkEdge& EntryEdge() const { return isBackward ? link->to : link->from; }
    [[nodiscard]] const LinkEdge& ExitEdge() const { return isBackward ? link->from : link->to; }
    [[nodiscard]] bool IsOpen() const { return link->isEnabled && (link->isTwoWay || !isBackward); }
    /// Before the multiplier.
    [[nodiscard]] float Cost() const {
        return link->cost.value_or(Distance(entry.Position(), exit.Position()));
    }
    [[nodiscard]] NavGraphEdge View() const {
        return {id, *link->tag, entry.Position(), exit.Position(), link->traversal};
    }
};

/// The lane of the same link and direction at another share. None if an end has no floor.
std::optional<LinkLane> HookLane(const LiveMesh& mesh, LinkLane lane, double share);

/// The lane, in either direction, that is nearest to a crossing between two positions. None if the link is
/// not wide, or has no floor there.
std::optional<LinkLane> FindLane(const LiveMesh& mesh, LinkId id, Vec3f entry, Vec3f exit);

/// A path keeps only the two ends. Where they are about to lose their floor, those may not lead back to a
/// lane.
bool IsKnownByItsEnds(const LiveMesh& mesh, const LinkLane& lane);

}  // namespace wend::detail
