#include "wend/database/nav_graph.h"

#include <boost/graph/adjacency_list.hpp>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/slot_map.h"
#include "core/sort_unique.h"
#include "database/links/lane_planner.h"
#include "database/links/link_table_writer.h"
#include "navdata/validate.h"

namespace wend {
namespace {

/// Names the link that an edge belongs to, and says which way it points.
struct EdgeOwner {
    LinkId link;
    std::uint32_t start = 0;
};

/// A vertex's number is the index of its id, and of its node in the link table.
using LinkTopology =
    boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::no_property, EdgeOwner>;

struct GraphVertex {
    bool belongsToLink = false;  ///< AddLink() made it, so its id is not the game's to use.
};

/// An edge of the graph, which is a link or one lane of a wide link.
struct Lane {
    GraphVertexId from;
    GraphVertexId to;
    LinkTopology::edge_descriptor edge;
    float share = 0.5F;
};

struct GraphLink {
    LinkDesc desc;
    Lane middle;
    std::vector<Lane> others;      ///< Of a wide link, by share.
    std::uint64_t addedAfter = 0;  ///< How many updates had run when it was added.
    bool isEnabled = true;
};

}  // namespace

struct NavGraph::State {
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
        const GraphVertexId id = vertices.Insert({belongsToLink});
        if (id.index == boost::num_vertices(topology)) boost::add_vertex(topology);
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
        return {from, to, boost::add_edge(from.index, to.index, {id, from.index}, topology).first, share};
    }

    Lane InsertLane(LinkId id, const LinkDesc& desc, float share) {
        const auto insertAt = [&](const detail::LinkEdge& edge) {
            return InsertVertex(edge.At(share), true, true, desc.hookingRadius);
        };
        const GraphVertexId from = insertAt(detail::LinkEdge::From(desc));
        return Join(id, from, insertAt(detail::LinkEdge::To(desc)), share);
    }

    void EraseLane(const Lane& lane) {
        boost::remove_edge(lane.edge, topology);
        for (const GraphVertexId end : {lane.to, lane.from}) {
            writer.NoteLinkChange(end.index);
            if (!IsGamesVertex(end)) EraseVertex(end);
        }
    }

    LinkId InsertEdge(GraphVertexId from, GraphVertexId to, const LinkDesc& desc) {
        const LinkId id = links.Insert({desc, {}, {}, updateCount});
        links.Find(id)->middle = Join(id, from, to, 0.5F);
        return id;
    }

    LinkId InsertLink(const LinkDesc& desc) {
        const LinkId id = links.Insert({desc, {}, {}, updateCount});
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
        return links.Erase(id);
    }

    void NoteChange(const GraphLink& link) {
        const auto note = [&](const Lane& lane) {
            writer.NoteLinkChange(lane.from.index);
            writer.NoteLinkChange(lane.to.index);
        };
        note(link.middle);
        std::ranges::for_each(link.others, note);
        if (link.desc.IsWide()) changedWideLinks.push_back(topology[link.middle.edge].link);
    }

    /// Rewrites the wide links that have changed or whose ground has, and gives them their lanes.
    void RenewWideLinks(std::span<const std::uint32_t> rebuiltCells) {
        std::vector<std::uint32_t> indices;
        for (const std::uint32_t cell : wideLinks.empty() ? rebuiltCells.first(0) : rebuiltCells) {
            if (mesh->cellDetails[cell].sector != detail::kNone)
                planner.FindLinksOver(mesh->cellDetails[cell], writer.GetTolerance().sideways, indices);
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
        const std::vector<Lane> old = std::exchange(link.others, {});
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

    void ListLinks(std::uint32_t node, std::vector<detail::NodeLink>& list) const {
        for (const auto edge : boost::make_iterator_range(boost::out_edges(node, topology))) {
            const EdgeOwner& owner = topology[edge];
            const GraphLink& link = *links.Find(owner.link);
            list.push_back({static_cast<std::uint32_t>(boost::target(edge, topology)), owner.link, &link.desc,
                            link.isEnabled && (owner.start == node || link.desc.twoWay)});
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
    LinkTopology topology;
    detail::SlotMap<GraphVertexId, GraphVertex> vertices;
    detail::SlotMap<LinkId, GraphLink> links;
    std::unordered_map<SectorId, std::vector<LinkId>> linksOfSector;
    detail::LinkTableWriter writer;
    detail::LanePlanner planner;
    std::unordered_map<std::uint32_t, LinkId> wideLinks;  ///< By index.
    std::vector<LinkId> changedWideLinks;                 ///< Since the last update.
    std::uint64_t updateCount = 0;
};

const char* ToString(LinkState state) {
    switch (state) {
        case LinkState::Open: return "open";
        case LinkState::Disabled: return "disabled";
        case LinkState::WaitingForFloor: return "waiting_for_floor";
        case LinkState::Pending: return "pending";
        case LinkState::Removed: break;
    }
    return "removed";
}

NavGraph::NavGraph(detail::LiveMesh& mesh) : state_(std::make_unique<State>(mesh)) {}

NavGraph::~NavGraph() = default;

Result<LinkId> NavGraph::AddLink(const LinkDesc& link) {
    if (const Status status = detail::CheckLink(link); !status) return status.GetError();
    // A copy, since `link` may be one that GetLink() gave, and adding may move those.
    return state_->InsertLink(LinkDesc(link));
}

Result<GraphVertexId> NavGraph::AddVertex(Vec3f position, VertexPlacement placement) {
    if (!detail::IsInRange(position)) {
        return Error{ErrorCode::InvalidArgument, "the vertex is not finite or lies beyond 500 km"};
    }
    return state_->InsertVertex(position, placement == VertexPlacement::OnGround, false);
}

Result<LinkId> NavGraph::AddEdge(GraphVertexId from, GraphVertexId to, const LinkDesc& link) {
    for (const GraphVertexId end : {from, to}) {
        if (!state_->IsGamesVertex(end)) return state_->Stale(end, "vertex");
    }
    if (from == to) return Error{ErrorCode::InvalidArgument, "an edge needs two different vertices"};
    LinkDesc placed = link;
    placed.from = state_->writer.PlaceOf(from.index);
    placed.to = state_->writer.PlaceOf(to.index);
    if (placed.IsWide() || placed.hookingRadius)
        return Error{ErrorCode::InvalidArgument,
                     "an edge between vertices cannot be wide or have a hooking radius"};
    if (const Status status = detail::CheckLink(placed); !status) return status.GetError();
    return state_->InsertEdge(from, to, placed);
}

Status NavGraph::RemoveLink(LinkId link) {
    if (!state_->EraseLink(link)) return state_->Stale(link, "link");
    return {};
}

Status NavGraph::RemoveVertex(GraphVertexId vertex) {
    if (!state_->IsGamesVertex(vertex)) return state_->Stale(vertex, "vertex");
    LinkTopology& topology = state_->topology;
    while (boost::out_degree(vertex.index, topology) != 0) {
        state_->EraseLink(topology[*boost::out_edges(vertex.index, topology).first].link);
    }
    state_->EraseVertex(vertex);
    return {};
}

Status NavGraph::SetLinkEnabled(LinkId link, bool enabled) {
    GraphLink* found = state_->links.Find(link);
    if (found == nullptr) return state_->Stale(link, "link");
    if (std::exchange(found->isEnabled, enabled) != enabled) state_->NoteChange(*found);
    return {};
}

bool NavGraph::IsLinkEnabled(LinkId link) const {
    const GraphLink* found = state_->links.Find(link);
    return found != nullptr && found->isEnabled;
}

Status NavGraph::SetLinkTag(LinkId link, const NavTag& tag) {
    GraphLink* found = state_->links.Find(link);
    if (found == nullptr) return state_->Stale(link, "link");
    if (found->desc.tag == tag) return {};
    found->desc.tag = tag;
    state_->NoteChange(*found);
    // Landmarks that were prepared for some costs priced the link by its old tag.
    state_->writer.NoteGrowth();
    return {};
}

Status NavGraph::SetLinkCost(LinkId link, std::optional<float> cost) {
    GraphLink* found = state_->links.Find(link);
    if (found == nullptr) return state_->Stale(link, "link");
    if (Status status = detail::CheckLink({.cost = cost}); !status) return status;
    if (found->desc.cost == cost) return {};
    const float before = state_->Describe(*found).cost;
    found->desc.cost = cost;
    // The lanes of a wide link may differ in length.
    if (state_->Describe(*found).cost < before || found->desc.IsWide()) state_->writer.NoteGrowth();
    state_->NoteChange(*found);
    return {};
}

Status NavGraph::SetHookingTolerance(const HookingTolerance& tolerance) {
    if (!tolerance.IsValid())
        return Error{ErrorCode::InvalidArgument, "a hooking distance is negative or NaN"};
    if (tolerance == GetHookingTolerance()) return {};
    state_->writer.SetTolerance(tolerance);
    for (const auto& entry : state_->wideLinks) state_->changedWideLinks.push_back(entry.second);
    return {};
}

const HookingTolerance& NavGraph::GetHookingTolerance() const {
    return state_->writer.GetTolerance();
}

LinkInfo NavGraph::GetLink(LinkId link) const {
    const GraphLink* found = state_->links.Find(link);
    return found != nullptr ? state_->Describe(*found) : LinkInfo{};
}

std::size_t NavGraph::GetLinkCount() const {
    return state_->links.Size();
}

void NavGraph::ForEachLink(FunctionRef<void(LinkId, const LinkInfo&)> visit) const {
    state_->links.ForEach([&](LinkId id, const GraphLink& link) { visit(id, state_->Describe(link)); });
}

std::span<const LinkId> NavGraph::GetSectorLinks(SectorId sector) const {
    if (detail::IsForeign(sector, state_->mesh->owner)) return {};
    const auto entry = state_->linksOfSector.find(sector);
    return entry != state_->linksOfSector.end() ? entry->second : std::span<const LinkId>();
}

void NavGraph::AddSectorLinks(SectorId sector, std::span<const LinkDesc> links) {
    for (const LinkDesc& link : links) state_->linksOfSector[sector].push_back(state_->InsertLink(link));
}

void NavGraph::ReplaceSectorLinks(SectorId sector, std::span<const LinkDesc> links,
                                  std::span<const std::optional<std::size_t>> kept) {
    std::vector<LinkId>& ids = state_->linksOfSector[sector];
    std::vector<LinkId> old = std::exchange(ids, {});
    for (std::size_t index = 0; index < links.size(); ++index)
        ids.push_back(kept[index] ? std::exchange(old[*kept[index]], {}) : state_->InsertLink(links[index]));
    for (const LinkId link : old) state_->EraseLink(link);
}

void NavGraph::RemoveSectorLinks(SectorId sector) {
    for (const LinkId link : GetSectorLinks(sector)) state_->EraseLink(link);
    state_->linksOfSector.erase(sector);
}

void NavGraph::Apply(std::span<const std::uint32_t> rebuiltCells) {
    state_->RenewWideLinks(rebuiltCells);
    state_->writer.Apply(rebuiltCells, [this](std::uint32_t node, std::vector<detail::NodeLink>& list) {
        state_->ListLinks(node, list);
    });
    state_->NameTagsOfWideLinks();
    ++state_->updateCount;
}

bool NavGraph::IsPending() const {
    return state_->writer.IsPending();
}

std::size_t NavGraph::GetMemoryUsage() const {
    // Boost.Graph keeps a list for each vertex, and for each edge a node and an entry at both ends.
    const std::size_t topology = 4 * sizeof(void*) * num_vertices(state_->topology) +
                                 (8 * sizeof(void*) + sizeof(EdgeOwner)) * num_edges(state_->topology) +
                                 sizeof(Lane) * (num_edges(state_->topology) - GetLinkCount());
    return sizeof(State) + topology +
           detail::HeapBytes(state_->vertices, state_->links, state_->linksOfSector, state_->writer,
                             state_->planner, state_->wideLinks, state_->changedWideLinks);
}

}  // namespace wend
