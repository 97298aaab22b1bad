#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "wend/bake/bake_settings.h"
#include "wend/bake/level_geometry.h"
#include "wend/core/export.h"
#include "wend/core/result.h"
#include "wend/navdata/nav_data.h"

namespace wend {

/// One square of a world, counted in BakeSettings::sectorSize from the origin.
struct SectorSquare {
    std::int32_t x = 0;  ///< It reaches from x to x + 1 times the size.
    std::int32_t z = 0;  ///< The same along z.

    /// The name of its file in the folder, such as `sector_3_-1.wnav`.
    [[nodiscard]] WEND_TOOLS_API std::string GetFileName() const;
    /// By x, and then by z.
    friend auto operator<=>(const SectorSquare&, const SectorSquare&) = default;
};

/// What one call of BakeSectors() is to do, beside its settings.
struct SectorBakeOptions {
    /// Deals with this sector alone, as one job of a build farm. Such calls may run at once and in any order.
    std::optional<SectorSquare> only{};
    /// Hears of each baked sector once it is on disk, before seed points are applied to it. Calls never
    /// overlap, but may come from the threads of BakeSettings::jobs.
    std::function<void(SectorSquare square, const NavData& sector)> onBaked{};
};

/// What BakeSectors() did.
struct SectorBakeReport {
    std::size_t baked = 0;     ///< Sectors that were missing, damaged or made from other input.
    std::size_t upToDate = 0;  ///< Sectors that needed no bake.
    std::size_t removed = 0;   ///< Sectors that the level no longer has.
};

/// Bakes a level into a folder of `.wnav` files, one for each square of BakeSettings::sectorSize that has a
/// floor. It makes the folder if need be, and bakes only the sectors whose input or settings have changed.
/// Each is written as soon as it is done, so a call that fails or is cancelled loses none.
///
/// Fails as Bake() does, and with FileAccess, as when another navmesh has the name of a sector.
WEND_TOOLS_API Result<SectorBakeReport> BakeSectors(const LevelGeometry& level, const BakeSettings& settings,
                                                    const std::string& folder,
                                                    const SectorBakeOptions& options = {});

/// The jobs that bring the folder up to date, each for SectorBakeOptions::only. Writes nothing.
WEND_TOOLS_API Result<std::vector<SectorSquare>> ListStaleSectors(const LevelGeometry& level,
                                                                  const BakeSettings& settings,
                                                                  const std::string& folder);

}  // namespace wend
