#pragma once

#include <memory>

#include "core/effort.h"
#include "mesh/cell_layout.h"
#include "mesh/patch_table.h"
#include "wend/core/detail/memory.h"
#include "wend/navdata/nav_data.h"

namespace wend::detail {

struct RegionPlan;

/// All that a database needs for a sector and that follows from its NavData alone. A PreparedSector is one of
/// these. For a bare NavData, the database fills one during its updates.
struct SectorWork {
    NavData data;
    std::shared_ptr<const BoxTree> cellTree;
    std::shared_ptr<const StoredPatches> patches;  ///< Null without labels.
    Vector<CellLayout> layouts;                    ///< Of each cell as it is stored.
    std::shared_ptr<const RegionPlan>
        regionPlan;  ///< If it is null, upkeep makes one when tables are wanted.

    [[nodiscard]] std::size_t GetMemoryUsage() const;
};

/// Fills a SectorWork, a slice at a time. It reads nothing but the NavData.
class SectorPreparer {
public:
    explicit SectorPreparer(const NavData& data, std::shared_ptr<const RegionPlan> regionPlan = nullptr);

    /// Null until it is done. It must not be called again then.
    std::shared_ptr<const SectorWork> Advance(Effort& effort);
    [[nodiscard]] std::size_t GetMemoryUsage() const { return work_->GetMemoryUsage(); }

private:
    std::shared_ptr<SectorWork> work_;
    PatchFinder patchFinder_;
    CellGeometry geometry_;
};

}  // namespace wend::detail
