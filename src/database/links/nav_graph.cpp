#include "wend/database/nav_graph.h"

#include <boost/graph/adjacency_list.hpp>
#include <unordered_map>
#include <utility>
#include <vector>

#include "core/slot_map.h"
#include "database/links/link_table_writer.h"
#include "navdata/validate.h"

namespace wend {
namespace {

/// A vertex's number is the index of its id, and of its node in the link table.
using LinkTopology =
    boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::no_property, LinkId>;

struct GraphVertex {
    bool belongsToLink = false;  ///< AddLink() made it, so its id is not the game's to use.
};

struct GraphLink {
    LinkDesc desc;
    GraphVertexId from;
    GraphVertexId to;
    LinkTopology::edge_descriptor edge;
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

    GraphVertexId InsertVertex(Vec3f position, bool needsFloor, bool belongsToLink) {
        const GraphVertexId id = vertices.Insert({belongsToLink});
        if (id.index == boost::num_vertices(topology)) boost::add_vertex(topology);
        writer.AddNode(id.index, position, needsFloor);
        return id;
    }

    void EraseVertex(GraphVertexId id) {
        vertices.Erase(id);
        writer.RemoveNode(id.index);
    }

    LinkId InsertEdge(GraphVertexId from, GraphVertexId to, const LinkDesc& desc) {
        const LinkId id = links.Insert({desc, from, to, {}, updateCount});
        GraphLink& link = *links.Find(id);
        link.edge = boost::add_edge(from.index, to.index, id, topology).first;
        NoteChange(link);
        writer.NoteGrowth();
        return id;
    }

    LinkId InsertLink(const LinkDesc& desc) {
        const GraphVertexId from = InsertVertex(desc.from, true, true);
        return InsertEdge(from, InsertVertex(desc.to, true, true), desc);
    }

    bool EraseLink(LinkId id) {
        const GraphLink* link = links.Find(id);
        if (link == nullptr) return false;
        boost::remove_edge(link->edge, topology);
        NoteChange(*link);
        for (const GraphVertexId end : {link->to, link->from}) {
            if (!IsGamesVertex(end)) EraseVertex(end);
        }
        return links.Erase(id);
    }

    void NoteChange(const GraphLink& link) {
        writer.NoteLinkChange(link.from.index);
        writer.NoteLinkChange(link.to.index);
    }

    void ListLinks(std::uint32_t node, std::vector<detail::NodeLink>& list) const {
        for (const auto edge : boost::make_iterator_range(boost::out_edges(node, topology))) {
            const GraphLink& link = *links.Find(topology[edge]);
            const bool isForward = link.from.index == node;
            list.push_back({isForward ? link.to.index : link.from.index, topology[edge], &link.desc,
                            link.isEnabled && (isForward || link.desc.twoWay)});
        }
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
        LinkInfo info{LinkState::Open, &desc, DescribeEnd(link.from), DescribeEnd(link.to),
                      writer.CostOf(desc, link.from.index, link.to.index)};
        if (info.from.isWaiting || info.to.isWaiting) info.state = LinkState::WaitingForFloor;
        if (!link.isEnabled) info.state = LinkState::Disabled;
        return info;
    }

    const detail::LiveMesh* mesh;
    LinkTopology topology;
    detail::SlotMap<GraphVertexId, GraphVertex> vertices;
    detail::SlotMap<LinkId, GraphLink> links;
    std::unordered_map<SectorId, std::vector<LinkId>> linksOfSector;
    detail::LinkTableWriter writer;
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
        state_->EraseLink(topology[*boost::out_edges(vertex.index, topology).first]);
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
    if (state_->Describe(*found).cost < before) state_->writer.NoteGrowth();
    state_->NoteChange(*found);
    return {};
}

Status NavGraph::SetHookingTolerance(const HookingTolerance& tolerance) {
    if (!tolerance.IsValid())
        return Error{ErrorCode::InvalidArgument, "a hooking distance is negative or NaN"};
    state_->writer.SetTolerance(tolerance);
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
    state_->writer.Apply(rebuiltCells, [this](std::uint32_t node, std::vector<detail::NodeLink>& list) {
        state_->ListLinks(node, list);
    });
    ++state_->updateCount;
}

bool NavGraph::IsPending() const {
    return state_->writer.IsPending();
}

std::size_t NavGraph::GetMemoryUsage() const {
    // Boost.Graph keeps a list for each vertex, and for each edge a node and an entry at both ends.
    const std::size_t topology = 4 * sizeof(void*) * num_vertices(state_->topology) +
                                 (8 * sizeof(void*) + sizeof(LinkId)) * GetLinkCount();
    return sizeof(State) + topology +
           detail::HeapBytes(state_->vertices, state_->links, state_->linksOfSector, state_->writer);
}

}  // namespace wend
