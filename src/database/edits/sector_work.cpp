#include "database/edits/sector_work.h"

#include <utility>

#include "mesh/sector_index.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

std::size_t SectorWork::GetMemoryUsage() const {
    std::size_t bytes = sizeof(*this) + layouts.capacity() * sizeof(CellLayout);
    for (const CellLayout& layout : layouts) bytes += layout.GetMemoryUsage();
    if (cellTree) bytes += cellTree->GetMemoryUsage();
    if (patches) bytes += patches->ofTriangle.capacity() * sizeof(std::uint32_t);
    return bytes;
}

SectorPreparer::SectorPreparer(const NavData& data, std::shared_ptr<const RegionPlan> regionPlan)
    : work_(MakeShared<SectorWork>()) {
    work_->regionPlan = std::move(regionPlan);
    work_->data = data;
    work_->layouts.reserve(Access::GetStorage(data).cells.size());
}

std::shared_ptr<const SectorWork> SectorPreparer::Advance(Effort& effort) {
    const NavDataStorage& stored = Access::GetStorage(work_->data);
    Vector<CellLayout>& layouts = work_->layouts;
    while (layouts.size() < stored.cells.size()) {
        if (!effort.IsLeft()) return nullptr;
        ReadStoredCell(stored, static_cast<std::uint32_t>(layouts.size()), geometry_);
        effort.Spend(layouts.emplace_back(LayOutCell(geometry_, stored.agent)).CountTicks());
    }
    if (!patchFinder_.Advance(stored, effort)) return nullptr;
    work_->patches = patchFinder_.Take();
    work_->cellTree = MakeShared<const BoxTree>(IndexStoredCells(work_->data));
    effort.Spend(200 * stored.cells.size());
    return std::move(work_);
}

}  // namespace wend::detail
