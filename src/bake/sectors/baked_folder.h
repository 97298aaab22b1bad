#pragma once

#include <optional>
#include <span>
#include <string>
#include <utility>

#include "bake/sectors/divided_level.h"
#include "bake/sectors/sector_file.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// How some squares of a folder stand against the level.
struct FolderSurvey {
    Vector<SectorSquare> unbaked;   ///< Missing, damaged or made from other input.
    Vector<SectorSquare> obsolete;  ///< Baked once, but the level has no floor there now.
    Vector<SectorSquare> trimmed;   ///< Up to date as baked, with ground that seed points took away.
    std::size_t upToDate = 0;
    bool hasGround = false;  ///< Whether any that is up to date has triangles.
};

/// A folder, as the home of one level's sectors.
class BakedFolder {
public:
    using Rewrites = Vector<std::pair<SectorSquare, BakedSector>>;

    BakedFolder(std::string path, const DividedLevel& level) : path_(std::move(path)), level_(&level) {}

    /// Looks at one square, or at all. Fails if the name of a sector is taken by a file of someone else's.
    [[nodiscard]] Result<FolderSurvey> Survey(std::optional<SectorSquare> only) const;
    /// The sectors that the seeds leave other than they are stored. None while any of `squares` needs a bake.
    [[nodiscard]] Result<Rewrites> ApplySeeds(std::span<const SectorSquare> squares,
                                              std::span<const Vec3f> seeds) const;

    [[nodiscard]] Status Create() const;
    [[nodiscard]] Status Write(SectorSquare square, const BakedSector& sector) const;
    [[nodiscard]] Status Remove(SectorSquare square) const;

private:
    [[nodiscard]] std::string PathOf(SectorSquare square) const;
    [[nodiscard]] Result<Vector<SectorSquare>> ListSquares() const;
    [[nodiscard]] bool HoldsBakedSector() const;
    [[nodiscard]] bool IsUpToDate(SectorSquare square, const SectorFile& file) const;
    Status SurveySquare(SectorSquare square, FolderSurvey& survey) const;

    std::string path_;
    const DividedLevel* level_;
};

}  // namespace wend::detail
