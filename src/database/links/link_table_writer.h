#pragma once

#include <cstdint>
#include <span>

#include "core/memory/containers.h"
#include "core/point_index.h"
#include "mesh/live_mesh.h"
#include "wend/core/detail/memory.h"
#include "wend/core/function_ref.h"
#include "wend/database/hooking.h"

namespace wend::detail {

/// A link as seen from one of its nodes.
struct NodeLink {
    std::uint32_t other = 0;
    LinkId id;
    const LinkDesc* desc = nullptr;
    bool isUsable = true;  ///< False if it is disabled, or this is its wrong way.
    bool isStart = true;
    float share = 0.5F;
};

/// Keeps a mesh's LinkTable in line with a graph. It notes what changes, and Apply() rewrites only that.
class LinkTableWriter {
public:
    /// Appends the links of a node to the list.
    using LinksOf = FunctionRef<void(std::uint32_t node, Vector<NodeLink>& links)>;

    explicit LinkTableWriter(LiveMesh& mesh) : mesh_(&mesh) {}

    /// It hooks no further sideways than `hookingRadius`.
    void AddNode(std::uint32_t node, Vec3f position, bool needsFloor,
                 std::optional<float> hookingRadius = {});
    /// Its links must be gone.
    void RemoveNode(std::uint32_t node);
    /// A link of this node came, went or changed.
    void NoteLinkChange(std::uint32_t node) { changed_.push_back(node); }
    void HookAgain(std::uint32_t node) { toHook_.push_back(node); }
    /// A link came or got cheaper.
    void NoteGrowth() { hasGrown_ = true; }
    void SetTolerance(const HookingTolerance& tolerance);
    [[nodiscard]] const HookingTolerance& GetTolerance() const { return tolerance_; }
    [[nodiscard]] HookingTolerance ToleranceWithin(float radius) const {
        return {tolerance_.up, tolerance_.down, std::min(tolerance_.sideways, radius)};
    }

    void Apply(std::span<const std::uint32_t> rebuiltCells, LinksOf linksOf);
    [[nodiscard]] bool IsPending() const { return !toHook_.empty() || !changed_.empty(); }

    /// Where a node was put.
    [[nodiscard]] Vec3f PlaceOf(std::uint32_t node) const { return nodes_[node].place; }
    /// The next two need nodes that have been applied.
    [[nodiscard]] bool IsWaiting(std::uint32_t node) const {
        return nodes_[node].needsFloor && !mesh_->links.nodes[node].ground;
    }
    [[nodiscard]] float CostOf(const LinkDesc& link, std::uint32_t node, std::uint32_t other) const;
    [[nodiscard]] std::size_t GetMemoryUsage() const;

private:
    struct Node {
        Vec3f place;
        float hookingRadius = HUGE_VALF;
        bool needsFloor = false;
        bool hasShortcuts = false;
        std::uint32_t cell = kNone;  ///< The cell that lists it.
        Vec3f settledAt;             ///< Where it was hooked when it last counted as growth.
    };
    struct SortedArc {
        LinkArc arc;
        const LinkDesc* desc = nullptr;
    };

    void FindNodesNear(std::span<const std::uint32_t> rebuiltCells);
    void HookNode(std::uint32_t node, LinksOf linksOf);
    void MoveToCell(std::uint32_t node, std::uint32_t cell);
    void WriteArcs(std::uint32_t node, LinksOf linksOf);
    void CountTagUse(const NavTag* tag, bool isAdded);
    void WriteShortcuts();
    void WriteCells();

    LiveMesh* mesh_;
    HookingTolerance tolerance_;
    Vector<Node> nodes_;
    PointIndex groundNodes_;
    /// The mesh forgets a cell's nodes when it rebuilds the cell, so they are listed here too.
    HashMap<std::uint32_t, Vector<std::uint32_t>> nodesOfCell_;
    HashMap<const NavTag*, std::size_t> placeOfTagUse_;

    Vector<std::uint32_t> toHook_;
    Vector<std::uint32_t> changed_;
    Vector<std::uint32_t> changedCells_;
    bool hasGrown_ = false;
    bool losesShortcuts_ = false;
    Vector<LinkTable::ArcRef> newShortcuts_;
    Vector<NodeLink> links_;
    Vector<SortedArc> arcs_;
};

}  // namespace wend::detail
