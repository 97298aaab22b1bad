#pragma once

#include <algorithm>
#include <utility>

#include "core/memory/containers.h"
#include "core/memory/heap_bytes.h"
#include "core/slot_map.h"
#include "core/sort_unique.h"
#include "database/links/lane_planner.h"
#include "database/links/link_table_writer.h"
#include "mesh/link_lanes.h"
#include "wend/core/detail/memory.h"
#include "wend/database/nav_graph.h"

namespace wend::detail {

/// An edge as one of its two vertices lists it.
struct EdgeEnd {
    LinkId link;
    std::uint32_t other = 0;
    bool isStart = false;
    float share = 0.5F;
};

/// The edges at each vertex, oldest first. A vertex's number is the index of its id, and of its node in the
/// link table.
using LinkTopology = Vector<Vector<EdgeEnd>>;

struct GraphVertex {
    bool belongsToLink = false;  ///< AddLink() made it, so its id is not the game's to use.
    bool needsFloor = false;
    GraphVertexId original;  ///< In a graph that follows another, the vertex that it stands for.
};

/// An edge of the graph, which is a link or one lane of a wide link.
struct GraphLane {
    GraphVertexId from;
    GraphVertexId to;
    LinkId link;
    float share = 0.5F;
};

struct GraphLink {
    LinkDesc desc;
    GraphLane middle;
    Vector<GraphLane> others;      ///< Of a wide link, by share.
    std::uint64_t addedAfter = 0;  ///< How many updates had run when it was added.
    bool isEnabled = true;

    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(others); }
};

}  // namespace wend::detail

namespace wend {

struct NavGraph::State {
    using GraphLink = detail::GraphLink;
    using GraphVertex = detail::GraphVertex;
    using Lane = detail::GraphLane;

    explicit State(detail::LiveMesh& liveMesh)
        : mesh(&liveMesh), vertices(liveMesh.owner), links(liveMesh.owner), writer(liveMesh) {}

    template <class Kind>
    [[nodiscard]] Error Stale(Id<Kind> id, const char* what) const {
        return detail::StaleIdError(id, mesh->owner, what);
    }

    [[nodiscard]] bool IsGamesVertex(GraphVertexId id) const {
        const GraphVertex* vertex = vertices.Find(id);
        return vertex != nullptr && !vertex->belongsToLink;
    }

    GraphVertexId InsertVertex(Vec3f position, bool needsFloor, bool belongsToLink,
                               std::optional<float> hookingRadius = {}) {
        const GraphVertexId id = vertices.Insert({belongsToLink, needsFloor});
        if (id.index == topology.size()) topology.emplace_back();
        writer.AddNode(id.index, position, needsFloor, hookingRadius);
        return id;
    }

    void EraseVertex(GraphVertexId id) {
        vertices.Erase(id);
        writer.RemoveNode(id.index);
    }

    Lane Join(LinkId id, GraphVertexId from, GraphVertexId to, float share) {
        writer.NoteLinkChange(from.index);
        writer.NoteLinkChange(to.index);
        writer.NoteGrowth();
        topology[from.index].push_back({id, to.index, true, share});
        topology[to.index].push_back({id, from.index, from == to, share});
        return {from, to, id, share};
    }

    Lane InsertLane(LinkId id, const LinkDesc& desc, float share) {
        const auto insertAt = [&](const detail::LinkEdge& edge) {
            return InsertVertex(edge.At(share), true, true, desc.hookingRadius);
        };
        const GraphVertexId from = insertAt(detail::LinkEdge::From(desc));
        return Join(id, from, insertAt(detail::LinkEdge::To(desc)), share);
    }

    void EraseLane(const Lane& lane) {
        for (const GraphVertexId end : {lane.to, lane.from}) {
            std::erase_if(topology[end.index],
                          [&](const detail::EdgeEnd& edge) { return edge.link == lane.link; });
            writer.NoteLinkChange(end.index);
            if (!IsGamesVertex(end)) EraseVertex(end);
        }
    }

    /// A graph that follows another gives the link the id that it has there.
    LinkId Enlist(const LinkDesc& desc, LinkId given) {
        GraphLink link{desc, {}, {}, updateCount};
        return changedLinks.emplace_back(given ? links.InsertAs(given, std::move(link))
                                               : links.Insert(std::move(link)));
    }

    LinkId InsertEdge(GraphVertexId from, GraphVertexId to, const LinkDesc& desc, LinkId given = {}) {
        const LinkId id = Enlist(desc, given);
        links.Find(id)->middle = Join(id, from, to, 0.5F);
        return id;
    }

    LinkId InsertLink(const LinkDesc& desc, LinkId given = {}) {
        const LinkId id = Enlist(desc, given);
        links.Find(id)->middle = InsertLane(id, desc, 0.5F);
        if (!desc.IsWide()) return id;
        planner.Add(id.index, desc);
        wideLinks[id.index] = id;
        changedWideLinks.push_back(id);
        return id;
    }

    bool EraseLink(LinkId id) {
        const GraphLink* link = links.Find(id);
        if (link == nullptr) return false;
        EraseLane(link->middle);
        for (const Lane& lane : link->others) EraseLane(lane);
        if (wideLinks.erase(id.index) != 0) {
            planner.Remove(id.index, link->desc);
            changedWideLinks.push_back(id);
        }
        changedLinks.push_back(id);
        return links.Erase(id);
    }

    void NoteChange(const GraphLink& link) {
        const auto note = [&](const Lane& lane) {
            writer.NoteLinkChange(lane.from.index);
            writer.NoteLinkChange(lane.to.index);
        };
        note(link.middle);
        std::ranges::for_each(link.others, note);
        changedLinks.push_back(link.middle.link);
        if (link.desc.IsWide()) changedWideLinks.push_back(changedLinks.back());
    }

    void HookAgain(const GraphLink& link) {
        const auto hook = [&](const Lane& lane) {
            writer.HookAgain(lane.from.index);
            writer.HookAgain(lane.to.index);
        };
        hook(link.middle);
        std::ranges::for_each(link.others, hook);
        if (link.desc.IsWide()) changedWideLinks.push_back(link.middle.link);
    }

    /// Rewrites the wide links that have changed or whose ground has, and gives them their lanes.
    void RenewWideLinks(std::span<const std::uint32_t> rebuiltCells) {
        detail::Vector<std::uint32_t> indices;
        for (const std::uint32_t cell : wideLinks.empty() ? rebuiltCells.first(0) : rebuiltCells) {
            if (mesh->cellDetails[cell].sector != detail::kNone)
                planner.FindLinksOver(mesh->cellDetails[cell],
                                      writer.GetTolerance().sideways + detail::ShiftOfLinkEnds(*mesh),
                                      indices);
        }
        for (const std::uint32_t index : indices) changedWideLinks.push_back(wideLinks[index]);
        detail::SortUnique(changedWideLinks);
        for (const LinkId id : changedWideLinks) {
            GraphLink* link = links.Find(id);
            if (link == nullptr) {
                mesh->links.wide.erase(id);
                continue;
            }
            const LinkDesc& desc = link->desc;
            const detail::WideLink& wide =
                mesh->links.wide[id] = {detail::LinkEdge::From(desc),
                                        detail::LinkEdge::To(desc),
                                        writer.ToleranceWithin(desc.hookingRadius.value_or(HUGE_VALF)),
                                        nullptr,
                                        desc.cost,
                                        desc.traversal,
                                        link->isEnabled,
                                        desc.twoWay};
            SetLanes(id, *link, detail::LanePlanner::Plan(*mesh, wide));
        }
    }

    /// Lanes that stay keep their nodes, so that tables and landmarks see no change there.
    void SetLanes(LinkId id, GraphLink& link, std::span<const float> shares) {
        if (std::ranges::equal(link.others, shares, {}, &Lane::share)) return;
        const detail::Vector<Lane> old = std::exchange(link.others, {});
        for (const float share : shares) {
            const auto kept = std::ranges::lower_bound(old, share, {}, &Lane::share);
            link.others.push_back(
                kept != old.end() && kept->share == share ? *kept : InsertLane(id, link.desc, share));
        }
        for (const Lane& lane : old) {
            if (!std::ranges::binary_search(shares, lane.share)) EraseLane(lane);
        }
    }

    /// The mesh has a tag only once the arcs have been written.
    void NameTagsOfWideLinks() {
        for (const LinkId id : changedWideLinks) {
            if (const GraphLink* link = links.Find(id))
                mesh->links.wide[id].tag = mesh->links.nodes[link->middle.from.index].arcs.front().tag;
        }
        changedWideLinks.clear();
    }

    /// Writes down the size limits of the links that have changed, and keeps those for graphs that follow.
    void ApplyLimits() {
        constexpr Body kAnySize{HUGE_VALF, HUGE_VALF};
        detail::Vector<Body>& limits = mesh->linkLimits;
        for (const LinkId id : changedLinks) {
            const GraphLink* link = links.Find(id);
            const Body limit = link != nullptr ? Body{link->desc.maxRadius, link->desc.maxHeight} : kAnySize;
            if (id.index >= limits.size() && limit != kAnySize) limits.resize(id.index + 1, kAnySize);
            if (id.index < limits.size()) limits[id.index] = limit;
        }
        appliedLinks.insert(appliedLinks.end(), changedLinks.begin(), changedLinks.end());
        changedLinks.clear();
    }

    void ListLinks(std::uint32_t node, detail::Vector<detail::NodeLink>& list) const {
        for (const detail::EdgeEnd& edge : topology[node]) {
            const GraphLink& link = *links.Find(edge.link);
            list.push_back({edge.other, edge.link, &link.desc,
                            link.isEnabled && (edge.isStart || link.desc.twoWay), edge.isStart, edge.share});
        }
    }

    /// The lane nearest to the middle that has both its floors, or else the middle.
    [[nodiscard]] const Lane& ChiefLane(const GraphLink& link) const {
        const auto rank = [&](const Lane& lane) {
            return writer.IsWaiting(lane.from.index) || writer.IsWaiting(lane.to.index)
                       ? 1
                       : std::abs(lane.share - 0.5F);
        };
        if (link.others.empty() || rank(link.middle) == 0) return link.middle;
        const Lane& best = *std::ranges::min_element(link.others, {}, rank);
        return rank(best) < 1 ? best : link.middle;
    }

    [[nodiscard]] LinkEnd DescribeEnd(GraphVertexId vertex) const {
        const detail::LinkNode& node = mesh->links.nodes[vertex.index];
        return {node.position, node.ground ? mesh->IdOf(node.ground.triangle) : TriangleId{},
                writer.IsWaiting(vertex.index)};
    }

    [[nodiscard]] LinkInfo Describe(const GraphLink& link) const {
        const LinkDesc& desc = link.desc;
        if (link.addedAfter == updateCount) {
            return {LinkState::Pending,
                    &desc,
                    {desc.from},
                    {desc.to},
                    desc.cost.value_or(Distance(desc.from, desc.to))};
        }
        const Lane& lane = ChiefLane(link);
        LinkInfo info{LinkState::Open, &desc, DescribeEnd(lane.from), DescribeEnd(lane.to),
                      writer.CostOf(desc, lane.from.index, lane.to.index)};
        if (info.from.isWaiting || info.to.isWaiting) info.state = LinkState::WaitingForFloor;
        if (!link.isEnabled) info.state = LinkState::Disabled;
        return info;
    }

    detail::LiveMesh* mesh;
    detail::LinkTopology topology;
    detail::SlotMap<GraphVertexId, GraphVertex> vertices;
    detail::SlotMap<LinkId, GraphLink> links;
    detail::HashMap<SectorId, detail::Vector<LinkId>> linksOfSector;
    detail::LinkTableWriter writer;
    detail::LanePlanner planner;
    detail::HashMap<std::uint32_t, LinkId> wideLinks;  ///< By index.
    detail::Vector<LinkId> changedWideLinks;           ///< Since the last update.
    detail::Vector<LinkId> changedLinks;  ///< Likewise, in order: all that came, went or changed.
    detail::Vector<LinkId> appliedLinks;  ///< The same once they have been applied, until the update ends.
    std::uint64_t updateCount = 0;

    const NavGraph* leader = nullptr;  ///< The graph that it follows, in the ground of a larger body.
    std::uint64_t leaderRevision = 0;
    float excess = 0;  ///< The ExcessRadius() that its links were made for.
    detail::HashMap<GraphVertexId, GraphVertexId> copyOfVertex;
};

}  // namespace wend
