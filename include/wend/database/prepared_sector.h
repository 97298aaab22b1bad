#pragma once

#include <cstddef>
#include <memory>

#include "wend/core/detail/access.h"
#include "wend/core/export.h"
#include "wend/navdata/nav_data.h"

namespace wend {
namespace detail {
struct SectorWork;
}

/// A sector with all that a Database would otherwise work out for it during updates.
///
/// Make it on any thread, such as the one that loads the NavData, and give it to Database::AddNavData() or
/// ReplaceNavData(). It never changes, copies share their memory, and it may go to several databases. The
/// ground comes out the same as from the bare NavData.
class PreparedSector {
public:
    /// A sector with no ground.
    PreparedSector() : PreparedSector(NavData()) {}
    /// Does the work, and touches no database.
    WEND_API explicit PreparedSector(const NavData& navData);
    /// There is no move, which would leave one without a sector.
    PreparedSector(const PreparedSector&) = default;
    PreparedSector& operator=(const PreparedSector&) = default;  ///< Shares the other's memory.
    ~PreparedSector() = default;

    /// What it was made from.
    [[nodiscard]] WEND_API const NavData& GetNavData() const;
    /// The bytes of memory that it holds beside its NavData. A database needs few of them once the sector is
    /// in.
    [[nodiscard]] WEND_API std::size_t GetMemoryUsage() const;

private:
    friend struct detail::Access;

    [[nodiscard]] const std::shared_ptr<const detail::SectorWork>& GetState() const { return work_; }

    std::shared_ptr<const detail::SectorWork> work_;
};

}  // namespace wend
