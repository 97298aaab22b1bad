#include "search/point_search.h"

namespace wend::detail {

void PointSearch::Begin(const LiveMesh& mesh, const FaceLayer& layer, const PointPlan& plan, float weight) {
    mesh_ = &mesh;
    layer_ = &layer;
    plan_ = plan;
    hasOneHeight_ = mesh.HasOneHeight();
    costWeight_ = 1;
    estimateWeight_ = weight;
    Clear(plan.centre);
    open_.Clear();
    stops_.Begin();
    isStopLeft_.clear();
    front_.ForgetInvalidSlope();
}

PointWay PointSearch::WayTo(Wavefront& front, Vec3f local) {
    const Wavefront::Arrivals arrivals = front.Reach(Positions4::All(local));
    std::array<float, 4> parents{};
    arrivals.parent.Store(parents.data());
    return {Least(arrivals.cost), std::bit_cast<std::uint32_t>(parents[0]), Least(arrivals.via)};
}

std::uint32_t PointSearch::PlaceManyPoints(const PointPortal& portal, float multiplier) {
    SpacingNeeds needs{plan_.error * plan_.leastCost / multiplier, plan_.error * plan_.leastPerMetre / multiplier};
    foci_.assign(1, Vec3f{});
    if (plan_.goal) foci_.push_back(*(needs.goal = Local(*plan_.goal)));
    // Routes that fan out from an end of the edge itself cost evenly along it.
    const Vec3f cheapest = front_.Cheapest();
    if (std::min(Distance(cheapest, portal.line.start), Distance(cheapest, portal.line.At(portal.line.length))) > kMetresPerUnit)
        foci_.push_back(cheapest);
    for (std::size_t side = 0; side < 2; ++side) {
        const Face& face = layer_->faces[portal.face[side]];
        for (std::uint32_t edge = face.Next(face.Next(portal.edge[side])); edge != portal.edge[side]; edge = face.Next(edge)) {
            const bool mayBend = mesh_->vertices[layer_->edges[edge].vertex].flags != 0 || mesh_->IsTriangles(*layer_) || !hasOneHeight_;
            if (mayBend) foci_.push_back(CornerAt(edge));
        }
        mesh_->ForEachLinkNode(*layer_, portal.face[side],
                               [&](std::uint32_t node) { foci_.push_back(Local(mesh_->links.nodes[node].ground)); });
    }
    needs.foci = foci_;
    return SpacePoints(portal.line, needs, std::span(along_).subspan(portal.first).first<kMostPointsOnEdge>());
}

void PointSearch::Requeue(float bound) {
    open_.Clear();
    for (std::uint32_t index = 0; index < portals_.size(); ++index) {
        PointPortal& portal = portals_[index];
        for (std::uint32_t side = 0; side < 2; ++side) {
            Float4 priorities = Float4::All(HUGE_VALF);
            const PointPortal::Range range = portal.waiting[side];
            for (std::uint32_t at = portal.first + range.begin; at < portal.first + range.end; at += 4)
                priorities = Min(priorities, PriorityOf(Float4::Load(&cost_[at]), at));
            portal.queuedAt[side] = Least(priorities);
            if (portal.queuedAt[side] < bound) open_.Push(portal.queuedAt[side], 4 * index + side);
        }
    }
}

}  // namespace wend::detail
