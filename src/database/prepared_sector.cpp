#include "wend/database/prepared_sector.h"

#include "database/ground/sector_work.h"

namespace wend {

PreparedSector::PreparedSector(const NavData& navData) {
    detail::Effort unlimited;
    work_ = detail::SectorPreparer(navData).Advance(unlimited);
}

const NavData& PreparedSector::GetNavData() const {
    return work_->data;
}

std::size_t PreparedSector::GetMemoryUsage() const {
    return work_->GetMemoryUsage();
}

}  // namespace wend
