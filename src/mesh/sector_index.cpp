#include "mesh/sector_index.h"

#include <algorithm>
#include <tuple>

#include "core/maths/ordering.h"
#include "wend/core/detail/memory.h"
#include "wend/navdata/detail/nav_data_storage.h"

namespace wend::detail {

BoxTree IndexStoredCells(const NavData& data) {
    const Vector<StoredCell>& cells = Access::GetStorage(data).cells;
    Vector<PlanBox> boxes;
    boxes.reserve(cells.size());
    for (const StoredCell& cell : cells) boxes.push_back(ReachOf(cell.bounds));
    BoxTree tree;
    tree.Build(boxes);
    return tree;
}

void SectorIndex::Build(std::span<const LiveSector* const> sectors) {
    struct Placed {
        Box3f bounds;
        const LiveSector* sector = nullptr;
    };
    Vector<Placed> placed;
    placed.reserve(sectors.size());
    for (const LiveSector* sector : sectors) placed.push_back({sector->data.GetBounds(), sector});
    // Sectors do not overlap, so their first triangles differ.
    const auto firstTriangle = [](const Placed& one) {
        const NavDataStorage& stored = Access::GetStorage(one.sector->data);
        return std::tuple(stored.From(0).plan, stored.From(1).plan, stored.From(2).plan, stored.From(0).y);
    };
    Sort(placed, [&](const Placed& a, const Placed& b) {
        const auto corner = [](const Placed& one) { return std::pair(one.bounds.min.x, one.bounds.min.z); };
        return corner(a) != corner(b) ? corner(a) < corner(b) : firstTriangle(a) < firstTriangle(b);
    });
    entries_.clear();
    Vector<PlanBox> boxes;
    boxes.reserve(placed.size());
    Box3f all;
    for (const auto& [bounds, sector] : placed) {
        entries_.push_back({sector->cellTree.get(), sector->firstCell});
        boxes.push_back(ReachOf(bounds));
        all.Include(bounds);
    }
    tree_.Build(boxes);
    hasOneStorey_ = all.min.y >= all.max.y;
}

}  // namespace wend::detail
