// The part of NavGraph that keeps the links of a larger body's ground in line with those of its database.
#include <algorithm>

#include "database/links/nav_graph_state.h"

namespace wend {
namespace {

/// The link as it is for a body that is wider by `excess` in radius than the one that it was put there for.
LinkDesc ForWiderBody(LinkDesc link, float excess) {
    for (Vec3f* span : {&link.fromSpan, &link.toSpan}) {
        const float width = Length(*span);
        *span = width > 2 * excess ? *span * (1 - 2 * excess / width) : Vec3f{};
    }
    // It starts that much further back, and must get that much further out before it falls.
    if (link.arc && link.arc->stepOff > 0) link.arc->stepOff += 2 * excess;
    return link;
}

}  // namespace

void NavGraph::FollowLink(LinkId link) {
    State& own = *state_;
    const State& leader = *own.leader->state_;
    const detail::GraphLink* original = leader.links.Find(link);
    const detail::GraphLink* copy = own.links.Find(link);
    if (original != nullptr && copy != nullptr) {
        static_cast<void>(SetLinkTag(link, original->desc.tag));
        static_cast<void>(SetLinkCost(link, original->desc.cost));
        static_cast<void>(SetLinkEnabled(link, original->isEnabled));
    } else if (copy != nullptr) {
        const std::array ends{copy->middle.from, copy->middle.to};
        own.EraseLink(link);
        for (const GraphVertexId end : ends) {
            if (!own.IsGamesVertex(end) || !own.topology[end.index].empty()) continue;
            own.copyOfVertex.erase(own.vertices.Find(end)->original);
            own.EraseVertex(end);
        }
    } else if (original != nullptr) {
        const auto copyOf = [&](GraphVertexId vertex) {
            GraphVertexId& known = own.copyOfVertex[vertex];
            if (known) return known;
            known = own.InsertVertex(leader.writer.PlaceOf(vertex.index),
                                     leader.vertices.Find(vertex)->needsFloor, false);
            own.vertices.Find(known)->original = vertex;
            return known;
        };
        const LinkDesc desc = ForWiderBody(original->desc, own.excess);
        if (leader.IsGamesVertex(original->middle.from)) {
            const GraphVertexId from = copyOf(original->middle.from);
            own.InsertEdge(from, copyOf(original->middle.to), desc, link);
        } else {
            own.InsertLink(desc, link);
        }
        own.links.Find(link)->isEnabled = original->isEnabled;
    }
}

void NavGraph::Follow(const NavGraph& leader) {
    State& own = *state_;
    const State& theirs = *leader.state_;
    static_cast<void>(SetHookingTolerance(leader.GetHookingTolerance()));
    const float excess = detail::ExcessRadius(*own.mesh);
    const bool isFirst = std::exchange(own.leader, &leader) == nullptr;
    for (const LinkId link : isFirst ? std::span<const LinkId>() : theirs.appliedLinks) FollowLink(link);
    if (std::exchange(own.excess, excess) != excess || isFirst) {
        theirs.links.ForEach([&](LinkId id, const detail::GraphLink& link) {
            if (link.addedAfter == theirs.updateCount) return;
            own.EraseLink(id);
            FollowLink(id);
        });
    }
    // An end hooks from where the leader's has, and that may change on ground which is too near a wall for
    // this.
    const std::uint64_t seen = std::exchange(own.leaderRevision, theirs.mesh->shapeRevision);
    if (seen == own.leaderRevision || isFirst) return;
    for (const detail::LinkNode& node : theirs.mesh->links.nodes) {
        for (const detail::LinkArc& arc :
             node.revision > seen ? std::span(node.arcs) : std::span<const detail::LinkArc>()) {
            if (const detail::GraphLink* link = own.links.Find(arc.id)) own.HookAgain(*link);
        }
    }
}

}  // namespace wend
