#include "wend/database/nav_graph.h"

#include "core/maths/standard_floats.h"
#include "database/links/nav_graph_state.h"
#include "navdata/validate.h"
#include "wend/core/detail/memory.h"

namespace wend {

using detail::GraphLink;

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

NavGraph::NavGraph(detail::LiveMesh& mesh) : state_(detail::MakeOwned<State>(mesh)) {}

NavGraph::~NavGraph() = default;

Result<LinkId> NavGraph::AddLink(const LinkDesc& link) {
    const detail::StandardFloats floats;
    if (const Status status = detail::CheckLink(link); !status) return status.GetError();
    // A copy, since `link` may be one that GetLink() gave, and adding may move those.
    return state_->InsertLink(LinkDesc(link));
}

Result<GraphVertexId> NavGraph::AddVertex(Vec3f position, VertexPlacement placement) {
    const detail::StandardFloats floats;
    if (!detail::IsInRange(position)) {
        return Error{ErrorCode::InvalidArgument, "the vertex is not finite or lies beyond 500 km"};
    }
    return state_->InsertVertex(position, placement == VertexPlacement::OnGround, false);
}

Result<LinkId> NavGraph::AddEdge(GraphVertexId from, GraphVertexId to, const LinkDesc& link) {
    const detail::StandardFloats floats;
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
    const detail::StandardFloats floats;
    if (!state_->EraseLink(link)) return state_->Stale(link, "link");
    return {};
}

Status NavGraph::RemoveVertex(GraphVertexId vertex) {
    const detail::StandardFloats floats;
    if (!state_->IsGamesVertex(vertex)) return state_->Stale(vertex, "vertex");
    const auto& edges = state_->topology[vertex.index];
    while (!edges.empty()) state_->EraseLink(edges.front().link);
    state_->EraseVertex(vertex);
    return {};
}

Status NavGraph::SetLinkEnabled(LinkId link, bool enabled) {
    const detail::StandardFloats floats;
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
    const detail::StandardFloats floats;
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
    const detail::StandardFloats floats;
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
    const detail::StandardFloats floats;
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
    const detail::StandardFloats floats;
    const GraphLink* found = state_->links.Find(link);
    return found != nullptr ? state_->Describe(*found) : LinkInfo{};
}

std::size_t NavGraph::GetLinkCount() const {
    return state_->links.Size();
}

void NavGraph::ForEachLink(FunctionRef<void(LinkId, const LinkInfo&)> visit) const {
    const detail::StandardFloats floats;
    state_->links.ForEach([&](LinkId id, const GraphLink& link) { visit(id, state_->Describe(link)); });
}

std::span<const LinkId> NavGraph::GetSectorLinks(SectorId sector) const {
    if (state_->leader != nullptr) return state_->leader->GetSectorLinks(sector);
    if (detail::IsForeign(sector, state_->mesh->owner)) return {};
    const auto entry = state_->linksOfSector.find(sector);
    return entry != state_->linksOfSector.end() ? entry->second : std::span<const LinkId>();
}

void NavGraph::AddSectorLinks(SectorId sector, std::span<const LinkDesc> links) {
    for (const LinkDesc& link : links) state_->linksOfSector[sector].push_back(state_->InsertLink(link));
}

void NavGraph::ReplaceSectorLinks(SectorId sector, std::span<const LinkDesc> links,
                                  std::span<const std::optional<std::size_t>> kept) {
    detail::Vector<LinkId>& ids = state_->linksOfSector[sector];
    detail::Vector<LinkId> old = std::exchange(ids, {});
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
    state_->writer.Apply(rebuiltCells, [this](std::uint32_t node, detail::Vector<detail::NodeLink>& list) {
        state_->ListLinks(node, list);
    });
    state_->NameTagsOfWideLinks();
    state_->ApplyLimits();
    ++state_->updateCount;
}

void NavGraph::EndUpdate() {
    state_->appliedLinks.clear();
}

bool NavGraph::IsPending() const {
    return state_->writer.IsPending();
}

std::size_t NavGraph::GetMemoryUsage() const {
    return sizeof(State) + detail::HeapBytes(state_->topology, state_->vertices, state_->links,
                                             state_->linksOfSector, state_->writer, state_->planner,
                                             state_->wideLinks, state_->changedWideLinks,
                                             state_->changedLinks, state_->appliedLinks, state_->copyOfVertex,
                                             state_->mesh->linkLimits);
}

}  // namespace wend
