#include "database/ground/tile_plan.h"

#include <algorithm>
#include <utility>

#include "core/memory/heap_bytes.h"
#include "database/ground/cell_selection.h"
#include "database/ground/crowding.h"
#include "database/ground/long_edges.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

void TilePlan::Replace(std::uint32_t home, const Overlay* old, const Overlay* added) {
    tasks_.push_back({Task::Kind::ReplaceOnCell, home, old, added});
}

void TilePlan::Remove(std::uint32_t home) {
    tasks_.push_back({Task::Kind::RemoveCell, home});
}

// What a task adds is done before any older one, so each finds whole trees.
bool TilePlan::Advance(Effort& effort) {
    while (!tasks_.empty() && effort.IsLeft()) {
        const Task task = tasks_.back();
        tasks_.pop_back();
        effort.Spend(100);
        switch (task.kind) {
            case Task::Kind::ReplaceOnCell: ReplaceOnCell(task, effort); break;
            case Task::Kind::RemoveCell: RemoveCell(task.target); break;
            case Task::Kind::Replace: ReplaceInNode(task, effort); break;
            case Task::Kind::Drop: Drop(task.target); break;
            case Task::Kind::Settle:
                const Node& node = nodes_[task.target];
                if (IsCrowded(mesh_, node.home, node.box, node.overlays, effort)) {
                    Divide(task.target, effort);
                } else {
                    MakeLeaf(task.target);
                }
                break;
        }
    }
    return tasks_.empty();
}

std::uint32_t TilePlan::AddNode(std::uint32_t home, const PlanBox& box) {
    if (freeNodes_.empty()) {
        freeNodes_.push_back(static_cast<std::uint32_t>(nodes_.size()));
        nodes_.emplace_back();
    }
    const std::uint32_t index = freeNodes_.back();
    freeNodes_.pop_back();
    nodes_[index] = {box, home};
    return index;
}

void TilePlan::FreeNode(std::uint32_t index) {
    if (roots_[nodes_[index].home] == index) roots_[nodes_[index].home] = kNone;
    nodes_[index] = {};
    freeNodes_.push_back(index);
}

void TilePlan::ReplaceOnCell(const Task& task, Effort& effort) {
    const std::uint32_t home = task.target;
    const auto ifOver = [&](const Overlay* overlay) {
        return overlay != nullptr && IsUnder(mesh_, home, *overlay) ? overlay : nullptr;
    };
    const Overlay* old = ifOver(task.old);
    const Overlay* added = ifOver(task.added);
    effort.Spend(500);
    if (old == nullptr && added == nullptr) return;
    if (RootOf(home) == kNone) {
        roots_.resize(mesh_.cells.size(), kNone);
        roots_[home] = AddNode(home, mesh_.cellDetails[home].reach);
        nodes_[roots_[home]].cell = home;
    }
    ReplaceInNode({Task::Kind::Replace, roots_[home], old, added}, effort);
    if (nodes_[roots_[home]].overlays.empty()) FreeNode(roots_[home]);
}

void TilePlan::RemoveCell(std::uint32_t home) {
    fates_.Set(home, Fate::Removed);
    if (RootOf(home) != kNone) Drop(RootOf(home));
}

// Ground that is fine enough already is not rebuilt for a cost map, so its ids and its searches last.
bool TilePlan::MayShape(std::uint32_t cell, const Overlay* overlay) const {
    if (overlay == nullptr) return false;
    if (overlay->kind != Overlay::Kind::FineBox || fates_[cell].hasFinePieces) return true;
    const Cell& live = mesh_.cells[cell];
    const Vector<Edge>& edges = mesh_.triangles.edges;
    for (std::uint32_t edge = 3 * live.firstTriangle; edge < 3 * (live.firstTriangle + live.triangleCount);
         ++edge) {
        if (IsTooLongFor(*overlay, edges[edge].from, edges[NextEdge(edge)].from)) return true;
    }
    return false;
}

void TilePlan::ReplaceInNode(const Task& task, Effort& effort) {
    Node& node = nodes_[task.target];
    if (task.old != nullptr) std::erase(node.overlays, task.old);
    if (task.added != nullptr) node.overlays.push_back(task.added);
    const bool isCrowded = IsCrowded(mesh_, node.home, node.box, node.overlays, effort);
    if (isCrowded && node.isDivided) {
        for (const std::uint32_t side : node.sides) {
            if (side == kNone) continue;
            const auto ifOver = [&](const Overlay* overlay) {
                return overlay != nullptr && overlay->reach.Overlaps(nodes_[side].box) ? overlay : nullptr;
            };
            const Task onward{Task::Kind::Replace, side, ifOver(task.old), ifOver(task.added)};
            if (onward.old != nullptr || onward.added != nullptr) tasks_.push_back(onward);
        }
    } else if (isCrowded) {
        fates_.Set(node.cell, node.cell == node.home ? Fate::Divided : Fate::Removed);
        Divide(task.target, effort);
    } else if (node.isDivided) {
        Unite(node);
        MakeLeaf(task.target);
    } else if (MayShape(node.cell, task.old) || MayShape(node.cell, task.added)) {
        fates_.Set(node.cell, Fate::Stale);
    }
}

void TilePlan::Divide(std::uint32_t index, Effort& effort) {
    Node& node = nodes_[index];
    node.cell = kNone;
    node.isDivided = true;
    node.border = TileBorder::Of(node.box);
    borders_.push_back({node.home, node.border.Within(node.box)});
    for (std::size_t side = 0; side < 2; ++side) {
        const PlanBox box = node.border.Side(node.box, side);
        if (!HasGroundNear(mesh_, node.home, box)) continue;
        node.sides[side] = AddNode(node.home, box);
        for (const Overlay* overlay : node.overlays) {
            if (overlay->reach.Overlaps(box)) nodes_[node.sides[side]].overlays.push_back(overlay);
        }
        tasks_.push_back({Task::Kind::Settle, node.sides[side]});
    }
    effort.Spend(1000 + 10 * node.overlays.size());
}

void TilePlan::Unite(Node& node) {
    node.isDivided = false;
    borders_.push_back({node.home, node.border.Within(node.box)});
    for (std::uint32_t& side : node.sides) {
        if (side != kNone) tasks_.push_back({Task::Kind::Drop, std::exchange(side, kNone)});
    }
}

void TilePlan::MakeLeaf(std::uint32_t index) {
    Node& node = nodes_[index];
    node.cell = roots_[node.home] == index ? node.home : change_.AddTile(node.home, node.box);
    fates_.Set(node.cell, Fate::Stale);
}

void TilePlan::Drop(std::uint32_t index) {
    Node& node = nodes_[index];
    if (node.isDivided) {
        Unite(node);
    } else {
        fates_.Set(node.cell, Fate::Removed);
    }
    FreeNode(index);
}

bool TilePlan::MarkEndsOfBorders(Effort& effort) {
    for (; !borders_.empty() && effort.IsLeft(); borders_.pop_front()) {
        const std::uint32_t home = borders_.front().home;
        const PlanBox line = borders_.front().line;
        change_.IndexSectors(effort).ForEachCell(line.Grown(TileMargin(line)), [&](std::uint32_t other) {
            if (MayMeetInHeight(mesh_, home, other)) MarkStale(other, line);
            effort.Spend(1500);
        });
    }
    return borders_.empty();
}

void TilePlan::MarkStale(std::uint32_t home, const PlanBox& box) {
    if (RootOf(home) != kNone) {
        MarkLeaves(RootOf(home), box.Grown(TileMargin(box)));
    } else if (HasGroundNear(mesh_, home, box)) {
        fates_.Set(home, Fate::Stale);
    }
}

void TilePlan::MarkLeaves(std::uint32_t index, const PlanBox& box) {
    if (index == kNone || !nodes_[index].box.Overlaps(box)) return;
    const Node& node = nodes_[index];
    if (node.isDivided) {
        for (const std::uint32_t side : node.sides) MarkLeaves(side, box);
    } else if (fates_[node.cell].fate != Fate::Stale &&
               HasGroundNear(mesh_, node.home, node.box.CommonWith(box))) {
        fates_.Set(node.cell, Fate::Stale);
    }
}

std::size_t TilePlan::GetMemoryUsage() const {
    std::size_t bytes = HeapBytes(roots_, freeNodes_, tasks_, borders_, nodes_);
    for (const Node& node : nodes_) bytes += HeapBytes(node.overlays);
    return bytes;
}

}  // namespace wend::detail
