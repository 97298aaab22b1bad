#include "wend/database/prepared_sector.h"

#include "core/hooks/zone.h"
#include "core/maths/standard_floats.h"
#include "database/edits/sector_work.h"
#include "database/regions/region_plan.h"

namespace wend {

PreparedSector::PreparedSector(const NavData& navData) {
    const detail::StandardFloats floats;
    const detail::Zone zone("Wend prepare sector");
    detail::Effort unlimited;
    std::uint64_t steps = ~std::uint64_t{0};
    work_ = detail::SectorPreparer(navData, detail::RegionPlanner(navData).Advance(steps)).Advance(unlimited);
}

const NavData& PreparedSector::GetNavData() const {
    return work_->data;
}

std::size_t PreparedSector::GetMemoryUsage() const {
    return work_->GetMemoryUsage() + work_->regionPlan->GetMemoryUsage();
}

}  // namespace wend
