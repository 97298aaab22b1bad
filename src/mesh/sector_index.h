#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "core/box_tree.h"
#include "mesh/patch_table.h"
#include "wend/core/detail/memory.h"
#include "wend/navdata/nav_data.h"

namespace wend::detail {

/// How far rounding may move the points that edits put on a cell's rim, in lattice units.
inline constexpr std::int32_t kRimMargin = 8;

/// The box that holds stored ground with these bounds, whatever edits do to it.
inline PlanBox ReachOf(const Box3f& bounds) {
    const PlanBox plan = PlanBox::Of(bounds);
    return {plan.min - Point{kRimMargin, kRimMargin}, plan.max + Point{kRimMargin, kRimMargin}};
}

/// The reach of each stored cell of a sector, by its number there.
BoxTree IndexStoredCells(const NavData& data);

struct RegionPlan;

struct LiveSector {
    NavData data;
    std::uint32_t firstCell = 0;  ///< Stored cell c is the live cell firstCell + c.
    std::uint32_t cellCount = 0;  ///< Zero in an unused slot.
    std::uint32_t firstStoredVertex = 0;
    std::shared_ptr<const BoxTree> cellTree;       ///< From IndexStoredCells().
    std::shared_ptr<const StoredPatches> patches;  ///< Null without labels.
    std::shared_ptr<const RegionPlan> regionPlan;  ///< Null unless it came prepared.
    Vector<std::uint32_t> tagIds;                  ///< For each tag of `data`, its id here.
    Vector<std::uint32_t> patchParts;              ///< What PatchTable::AddSector() gave.
};

/// Finds the stored cells of some sectors by place. Each sector brings its own tree, so one that comes or
/// goes costs nothing for the cells of the others.
class SectorIndex {
public:
    /// The sectors may move afterwards, but must stay alive. Their order leaves no trace.
    void Build(std::span<const LiveSector* const> sectors);

    template <class Visit>
    void ForEachCell(const PlanBox& box, const Visit& visit) const {
        const auto search = [&](std::uint32_t index) {
            const Entry& entry = entries_[index];
            entry.cells->ForEachOverlap(box, [&](std::uint32_t cell) { visit(entry.firstCell + cell); });
        };
        if (entries_.size() == 1) {
            search(0);
        } else {
            tree_.ForEachOverlap(box, search);
        }
    }
    /// Whether all their ground is at one height.
    [[nodiscard]] bool HasOneStorey() const { return hasOneStorey_; }
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return entries_.capacity() * sizeof(Entry) + tree_.GetMemoryUsage();
    }

private:
    struct Entry {
        const BoxTree* cells = nullptr;
        std::uint32_t firstCell = 0;
    };

    Vector<Entry> entries_;
    BoxTree tree_;
    bool hasOneStorey_ = true;
};

}  // namespace wend::detail
