#include "mesh/link_lanes.h"

namespace wend::detail {
namespace {

/// A share that is worked out from one end gives the other only to within rounding, which may cross a border.
void SnapTo(const LiveMesh& mesh, Vec3f position, Location& end) {
    const Point plan = ToLattice(position);
    if (plan == end.plan || Norm(plan - end.plan) > 2 * SlackAt(plan)) return;
    constexpr float kSameFloor = 0.05F;
    if (const Location there = Hook(mesh, ToMetres(plan, end.y), {kSameFloor, kSameFloor, 0})) end = there;
}

}  // namespace

float ShiftOfLinkEnds(const Mesh& mesh) {
    if (mesh.base == nullptr) return 0;
    // A right angle takes the root of two. Any ground beyond a wall is two of the smaller radii further away.
    constexpr float kCornerShare = 0.42F;
    constexpr float kRoundedCorners = 0.035F;
    const float excess = ExcessRadius(mesh);
    return excess + kRoundedCorners + std::min(kCornerShare * excess, mesh.base->body.radius);
}

Location HookLinkEnd(const LiveMesh& mesh, Vec3f place, const HookingTolerance& tolerance) {
    if (mesh.base == nullptr) return Hook(mesh, place, tolerance);
    const Location end = Hook(Live(*mesh.base), place, tolerance);
    if (!end) return {};
    const float shift = ShiftOfLinkEnds(mesh);
    const float rise = std::min(shift + mesh.base->body.height / 4, 0.9F * mesh.base->body.height);
    return Hook(mesh, end.Position(), {rise, rise, shift});
}

std::optional<LinkLane> HookLane(const LiveMesh& mesh, LinkLane lane, double share) {
    lane.share = std::clamp(share, 0.0, 1.0);
    lane.entry = HookLinkEnd(mesh, lane.EntryEdge().At(lane.share), lane.link->hooking);
    if (!lane.entry) return {};
    lane.exit = HookLinkEnd(mesh, lane.ExitEdge().At(lane.share), lane.link->hooking);
    if (!lane.exit) return {};
    return lane;
}

std::optional<LinkLane> FindLane(const LiveMesh& mesh, LinkId id, Vec3f entry, Vec3f exit) {
    LinkLane lane{id, mesh.links.FindWide(id)};
    if (lane.link == nullptr) return {};
    const auto gapTo = [](const LinkEdge& edge, Vec3f point) {
        return Distance(edge.At(std::clamp(edge.ShareAt(point), 0.0, 1.0)), point);
    };
    lane.isBackward = gapTo(lane.link->to, entry) + gapTo(lane.link->from, exit) <
                      gapTo(lane.link->from, entry) + gapTo(lane.link->to, exit);

    // Hooking may have moved either end along its edge.
    std::optional<LinkLane> best;
    float least = HUGE_VALF;
    for (const auto& [edge, end] : {std::pair(lane.EntryEdge(), entry), std::pair(lane.ExitEdge(), exit)}) {
        if (edge.span == Vec3f{} || least <= 2 * kMetresPerUnit) continue;
        std::optional<LinkLane> found = HookLane(mesh, lane, edge.ShareAt(end));
        if (!found) continue;
        SnapTo(mesh, entry, found->entry);
        SnapTo(mesh, exit, found->exit);
        const float gap = Distance(found->entry.Position(), entry) + Distance(found->exit.Position(), exit);
        if (gap < least) std::tie(least, best) = std::pair(gap, found);
    }
    return best;
}

bool IsKnownByItsEnds(const LiveMesh& mesh, const LinkLane& lane) {
    if (lane.entry.plan == ToLattice(lane.EntryEdge().At(lane.share)) &&
        lane.exit.plan == ToLattice(lane.ExitEdge().At(lane.share)))
        return true;
    const std::optional<LinkLane> found =
        FindLane(mesh, lane.id, lane.entry.Position(), lane.exit.Position());
    return found && found->entry.plan == lane.entry.plan && found->exit.plan == lane.exit.plan;
}

}  // namespace wend::detail
