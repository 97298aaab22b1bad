#pragma once

#include <array>
#include <cstdint>

#include "core/memory/containers.h"
#include "database/ground/cell_fates.h"
#include "database/ground/overlay.h"
#include "mesh/mesh_change.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Lists the overlays over each stored cell, and divides those that they crowd into tiles. The tiles depend
/// only on the overlays that there are now. It runs ahead of the mesh: it gives cells their fates, and a
/// change then makes them so.
class TilePlan {
public:
    struct Node {
        PlanBox box;
        std::uint32_t home = kNone;
        std::uint32_t cell = kNone;  ///< Of a leaf: its tile, or the stored cell itself.
        TileBorder border;
        std::array<std::uint32_t, 2> sides{kNone, kNone};  ///< kNone in a leaf, and where there is no ground.
        Vector<const Overlay*> overlays;
        bool isDivided = false;
    };

    TilePlan(LiveMesh& mesh, MeshChange& change, CellFates& fates)
        : mesh_(mesh), change_(change), fates_(fates) {}

    /// Asks for one overlay to replace another on a stored cell. Either may be null, or not over the cell.
    /// Both must last until Advance() is done.
    void Replace(std::uint32_t home, const Overlay* old, const Overlay* added);
    /// Asks for a stored cell to be removed, with its tiles.
    void Remove(std::uint32_t home);
    /// True when all that was asked for is done.
    bool Advance(Effort& effort);
    /// Marks the cells in which borders of tiles have begun or ceased to end. True when it is done.
    bool MarkEndsOfBorders(Effort& effort);
    /// Marks the cells that have ground of a stored cell within a box.
    void MarkStale(std::uint32_t home, const PlanBox& box);

    /// The node that lists all overlays over a stored cell, or kNone if there are none.
    [[nodiscard]] std::uint32_t RootOf(std::uint32_t home) const {
        return home < roots_.size() ? roots_[home] : kNone;
    }
    [[nodiscard]] const Node& operator[](std::uint32_t node) const { return nodes_[node]; }
    [[nodiscard]] std::size_t GetMemoryUsage() const;

private:
    struct Task {
        enum class Kind : std::uint8_t { ReplaceOnCell, RemoveCell, Replace, Settle, Drop };

        Kind kind = Kind::Replace;
        std::uint32_t target = 0;  ///< A stored cell for the first two kinds, and otherwise a node.
        const Overlay* old = nullptr;
        const Overlay* added = nullptr;
    };
    struct Border {
        std::uint32_t home = 0;
        PlanBox line;
    };

    std::uint32_t AddNode(std::uint32_t home, const PlanBox& box);
    void FreeNode(std::uint32_t index);
    void ReplaceOnCell(const Task& task, Effort& effort);
    void RemoveCell(std::uint32_t home);
    void ReplaceInNode(const Task& task, Effort& effort);
    void Divide(std::uint32_t index, Effort& effort);
    void Unite(Node& node);
    void MakeLeaf(std::uint32_t index);
    void Drop(std::uint32_t index);
    void MarkLeaves(std::uint32_t index, const PlanBox& box);
    [[nodiscard]] bool MayShape(std::uint32_t cell, const Overlay* overlay) const;

    LiveMesh& mesh_;
    MeshChange& change_;
    CellFates& fates_;
    Deque<Node> nodes_;
    Vector<std::uint32_t> freeNodes_;
    Vector<std::uint32_t> roots_;
    Deque<Task> tasks_;
    Deque<Border> borders_;  ///< Those that came or went in this change.
};

}  // namespace wend::detail
