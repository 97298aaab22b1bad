#include "database/links/link_table_writer.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "core/describe_place.h"
#include "core/hooks/log.h"
#include "core/maths/ordering.h"
#include "core/sort_unique.h"
#include "mesh/link_lanes.h"
#include "mesh/locate.h"
#include "navdata/tag_order.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// A re-cut cell rounds a hooked point differently. Up to this far, in metres, that is no move.
constexpr float kRehookSlack = 0.003F;

auto PositionOrder(Vec3f position) {
    return std::tuple(position.x, position.z, position.y);
}

auto ArcOrder(const LinkTable& table, const LinkArc& arc) {
    const LinkNode& end = table.nodes[arc.to];
    return std::tuple(PositionOrder(end.position), static_cast<bool>(end.ground), arc.cost,
                      TagOrder(*arc.tag), arc.isOpen);
}

/// Nodes at one spot are told apart by their arcs.
bool NodeComesFirst(const LinkTable& table, const LinkNode& a, const LinkNode& b) {
    if (a.position != b.position) return PositionOrder(a.position) < PositionOrder(b.position);
    const auto order = [&table](const LinkArc& arc) { return ArcOrder(table, arc); };
    return std::ranges::lexicographical_compare(a.arcs, b.arcs, {}, order, order);
}

bool IsShortcut(const LinkTable& table, const LinkNode& node, const LinkArc& arc) {
    return arc.isOpen && arc.cost < PlanDistance(node.position, table.nodes[arc.to].position);
}

}  // namespace

void LinkTableWriter::AddNode(std::uint32_t node, Vec3f position, bool needsFloor,
                              std::optional<float> hookingRadius) {
    if (node >= nodes_.size()) nodes_.resize(node + 1);
    nodes_[node].place = position;
    nodes_[node].hookingRadius = hookingRadius.value_or(HUGE_VALF);
    nodes_[node].needsFloor = needsFloor;
    if (needsFloor) groundNodes_.Insert(ToLattice(position), node);
    toHook_.push_back(node);
    changed_.push_back(node);
}

void LinkTableWriter::RemoveNode(std::uint32_t node) {
    groundNodes_.Erase(ToLattice(nodes_[node].place), node);
    AddNode(node, {}, false);
}

void LinkTableWriter::SetTolerance(const HookingTolerance& tolerance) {
    if (std::exchange(tolerance_, tolerance) == tolerance) return;
    for (std::uint32_t node = 0; node < nodes_.size(); ++node) toHook_.push_back(node);
}

float LinkTableWriter::CostOf(const LinkDesc& link, std::uint32_t node, std::uint32_t other) const {
    return link.cost.value_or(
        Distance(mesh_->links.nodes[node].position, mesh_->links.nodes[other].position));
}

void LinkTableWriter::Apply(std::span<const std::uint32_t> rebuiltCells, LinksOf linksOf) {
    if (!nodes_.empty()) FindNodesNear(rebuiltCells);
    if (!IsPending()) return;
    mesh_->links.nodes.resize(nodes_.size());

    SortUnique(toHook_);
    for (const std::uint32_t node : toHook_) HookNode(node, linksOf);
    SortUnique(changed_);
    for (const std::uint32_t node : changed_) WriteArcs(node, linksOf);
    WriteShortcuts();
    WriteCells();

    if (std::exchange(hasGrown_, false)) ++mesh_->links.growth;
    const std::uint64_t before = mesh_->revision;
    mesh_->Commit();
    // Nodes that stand on no cell give the mesh nothing to commit.
    if (!changed_.empty()) mesh_->shapeRevision = mesh_->revision = before + 1;
    toHook_.clear();
    changed_.clear();
}

/// A node that has a floor is hooked again too, as a nearer floor may have come. That keeps the result
/// free of the order of loading.
void LinkTableWriter::FindNodesNear(std::span<const std::uint32_t> rebuiltCells) {
    const double reach =
        (std::min(tolerance_.sideways, 4 * kMaxCoordinate) + ShiftOfLinkEnds(*mesh_)) * kUnitsPerMetre;
    for (const std::uint32_t cell : rebuiltCells) {
        if (const auto listed = nodesOfCell_.find(cell); listed != nodesOfCell_.end()) {
            toHook_.insert(toHook_.end(), listed->second.begin(), listed->second.end());
            changedCells_.push_back(cell);
        }
        const CellDetail& detail = mesh_->cellDetails[cell];
        if (detail.sector == kNone) continue;
        groundNodes_.ForEachNear(detail.reach,
                                 static_cast<std::int64_t>(reach + SlackAt(detail.reach.min)) + 1,
                                 [this](std::uint32_t node) { toHook_.push_back(node); });
    }
}

void LinkTableWriter::HookNode(std::uint32_t node, LinksOf linksOf) {
    Node& own = nodes_[node];
    LinkNode& live = mesh_->links.nodes[node];
    const Location ground =
        own.needsFloor ? HookLinkEnd(*mesh_, own.place, ToleranceWithin(own.hookingRadius)) : Location{};
    const Vec3f position = ground ? ground.Position() : own.place;
    if (ground && (!live.ground || Distance(position, own.settledAt) > kRehookSlack)) {
        own.settledAt = position;
        hasGrown_ = true;
    }
    if (position != live.position || static_cast<bool>(ground) != static_cast<bool>(live.ground)) {
        if (own.needsFloor && !ground && mesh_->base == nullptr)
            Log(LogLevel::Info,
                [&] { return "the end of a link waits for a floor at " + DescribePlace(position); });
        changed_.push_back(node);
        links_.clear();
        linksOf(node, links_);
        for (const NodeLink& link : links_) changed_.push_back(link.other);
    }
    const std::uint32_t cell = ground ? mesh_->triangles.faces[ground.triangle].cell : kNone;
    if (cell != own.cell || ground.triangle != live.ground.triangle) MoveToCell(node, cell);
    live.position = position;
    live.ground = ground;
}

void LinkTableWriter::MoveToCell(std::uint32_t node, std::uint32_t cell) {
    if (const std::uint32_t old = std::exchange(nodes_[node].cell, cell); old != kNone) {
        std::erase(nodesOfCell_[old], node);
        changedCells_.push_back(old);
    }
    if (cell == kNone) return;
    nodesOfCell_[cell].push_back(node);
    changedCells_.push_back(cell);
}

void LinkTableWriter::WriteArcs(std::uint32_t node, LinksOf linksOf) {
    LinkTable& table = mesh_->links;
    links_.clear();
    linksOf(node, links_);
    arcs_.clear();
    for (const NodeLink& link : links_) {
        const NavTag& tag = mesh_->tags.Hold(link.desc->tag);
        const bool isOpen = link.isUsable && !IsWaiting(node) && !IsWaiting(link.other);
        arcs_.push_back({{link.other, link.id, &tag, CostOf(*link.desc, node, link.other), isOpen,
                          link.desc->traversal, link.isStart, link.share},
                         link.desc});
    }
    Sort(arcs_, {}, [&table](const SortedArc& sorted) {
        return std::tuple(ArcOrder(table, sorted.arc), sorted.desc->traversal, sorted.desc->capacity,
                          sorted.arc.id.index);
    });

    LinkNode& live = table.nodes[node];
    for (const LinkArc& arc : live.arcs) {
        CountTagUse(arc.tag, false);
        mesh_->tags.Release(*arc.tag);
    }
    live.arcs.clear();
    if (std::exchange(nodes_[node].hasShortcuts, false)) losesShortcuts_ = true;
    for (const SortedArc& sorted : arcs_) {
        if (IsShortcut(table, live, sorted.arc)) {
            newShortcuts_.push_back({node, static_cast<std::uint32_t>(live.arcs.size())});
            nodes_[node].hasShortcuts = true;
        }
        CountTagUse(sorted.arc.tag, true);
        live.arcs.push_back(sorted.arc);
    }
    live.revision = mesh_->revision + 1;
    if (live.ground) changedCells_.push_back(nodes_[node].cell);
}

void LinkTableWriter::CountTagUse(const NavTag* tag, bool isAdded) {
    Vector<LinkTable::TagUse>& uses = mesh_->links.tags;
    const auto [entry, isNew] = placeOfTagUse_.try_emplace(tag, uses.size());
    if (isNew) uses.push_back({tag, 0});
    const std::size_t place = entry->second;
    if (isAdded) {
        ++uses[place].arcCount;
    } else if (--uses[place].arcCount == 0) {
        placeOfTagUse_[uses.back().tag] = place;
        uses[place] = uses.back();
        uses.pop_back();
        placeOfTagUse_.erase(tag);
    }
}

void LinkTableWriter::WriteShortcuts() {
    LinkTable& table = mesh_->links;
    if (std::exchange(losesShortcuts_, false)) {
        std::erase_if(table.shortcuts, [&](LinkTable::ArcRef shortcut) {
            return table.nodes[shortcut.node].revision > mesh_->revision;
        });
    }
    if (newShortcuts_.empty()) return;
    const auto order = [&table](LinkTable::ArcRef shortcut) {
        const LinkNode& node = table.nodes[shortcut.node];
        return std::tuple(PositionOrder(node.position), ArcOrder(table, node.arcs[shortcut.arc]));
    };
    Sort(newShortcuts_, {}, order);
    Vector<LinkTable::ArcRef> merged(table.shortcuts.size() + newShortcuts_.size());
    std::ranges::merge(table.shortcuts, newShortcuts_, merged.begin(), {}, order, order);
    table.shortcuts = std::move(merged);
    newShortcuts_.clear();
}

void LinkTableWriter::WriteCells() {
    const LinkTable& table = mesh_->links;
    SortUnique(changedCells_);
    for (const std::uint32_t cell : changedCells_) {
        Vector<std::uint32_t> nodes = nodesOfCell_[cell];
        if (nodes.empty()) nodesOfCell_.erase(cell);
        if (mesh_->cellDetails[cell].sector == kNone) continue;
        Sort(nodes, [&table](std::uint32_t a, std::uint32_t b) {
            if (NodeComesFirst(table, table.nodes[a], table.nodes[b])) return true;
            return a < b && !NodeComesFirst(table, table.nodes[b], table.nodes[a]);
        });
        mesh_->SetLinkNodes(cell, std::move(nodes));
    }
    changedCells_.clear();
}

std::size_t LinkTableWriter::GetMemoryUsage() const {
    return HeapBytes(nodes_, groundNodes_, nodesOfCell_, placeOfTagUse_, toHook_, changed_, changedCells_,
                     newShortcuts_, links_, arcs_);
}

}  // namespace wend::detail
