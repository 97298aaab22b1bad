#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "wend/bake/bake_sectors.h"

// A sector of a baked folder is a .wnav file with one more section, which says what it was made from. So a
// sector and the record of it appear together or not at all, and jobs share no file.
namespace wend::detail {

struct BakedSector {
    std::uint64_t digest = 0;      ///< DigestOf() its input.
    NavData ground;                ///< What a game loads.
    std::optional<NavData> whole;  ///< As it was baked, if seed points have trimmed it since.
};

/// What is found under the name of a sector.
struct SectorFile {
    enum class Kind : std::uint8_t {
        Absent,
        Baked,
        Damaged,       ///< It was a .wnav file once, or is one that this build cannot read.
        OtherNavMesh,  ///< Sound, but not from the bake of a folder.
        NoNavMesh,
    };

    Kind kind = Kind::Absent;
    BakedSector sector;  ///< For Baked.
};

/// The inverse of SectorSquare::GetFileName().
std::optional<SectorSquare> SquareOfFileName(std::string_view name);

Result<SectorFile> ReadSectorFile(const std::string& path);
Status WriteSectorFile(const std::string& path, const BakedSector& sector);

}  // namespace wend::detail
