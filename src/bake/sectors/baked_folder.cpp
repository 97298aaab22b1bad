#include "bake/sectors/baked_folder.h"

#include <algorithm>
#include <filesystem>

#include "bake/keep_reachable.h"
#include "bake/sectors/input_digest.h"
#include "core/files.h"
#include "core/sort_unique.h"
#include "core/system/paths.h"
#include "wend/core/detail/memory.h"
#include "wend/navdata/wnav.h"

namespace wend::detail {

std::string BakedFolder::PathOf(SectorSquare square) const {
    return JoinPath(path_, square.GetFileName());
}

Result<Vector<SectorSquare>> BakedFolder::ListSquares() const {
    Vector<SectorSquare> squares;
    std::error_code unknown;
    if (!std::filesystem::exists(ToPath(path_), unknown)) return squares;
    const Result<std::vector<std::string>> names = ListFiles(path_);
    if (!names) return names.GetError();
    for (const std::string& name : *names) {
        if (const std::optional<SectorSquare> square = SquareOfFileName(name)) squares.push_back(*square);
    }
    return squares;
}

bool BakedFolder::HoldsBakedSector() const {
    const Result<Vector<SectorSquare>> squares = ListSquares();
    return squares && std::ranges::any_of(*squares, [this](SectorSquare square) {
               const Result<SectorFile> file = ReadSectorFile(PathOf(square));
               return file && file->kind == SectorFile::Kind::Baked;
           });
}

bool BakedFolder::IsUpToDate(SectorSquare square, const SectorFile& file) const {
    return file.kind == SectorFile::Kind::Baked && file.sector.digest == DigestOf(level_->InputOf(square));
}

Status BakedFolder::SurveySquare(SectorSquare square, FolderSurvey& survey) const {
    using Kind = SectorFile::Kind;
    const Result<SectorFile> file = ReadSectorFile(PathOf(square));
    if (!file) return file.GetError();
    if (!std::ranges::binary_search(level_->Squares(), square)) {
        if (file->kind == Kind::Baked) survey.obsolete.push_back(square);
        return {};
    }
    // Among baked sectors, one that is unreadable from its first byte on is still one of them.
    if (file->kind == Kind::OtherNavMesh || (file->kind == Kind::NoNavMesh && !HoldsBakedSector())) {
        return Error{ErrorCode::FileAccess,
                     PathOf(square) +
                         ": a sector needs this name, and the file is not from the bake of a folder; "
                         "move it away"};
    }
    if (!IsUpToDate(square, *file)) {
        survey.unbaked.push_back(square);
        return {};
    }
    ++survey.upToDate;
    const BakedSector& sector = file->sector;
    if (sector.whole) survey.trimmed.push_back(square);
    survey.hasGround = survey.hasGround || sector.whole.value_or(sector.ground).GetTriangleCount() != 0;
    return {};
}

Result<FolderSurvey> BakedFolder::Survey(std::optional<SectorSquare> only) const {
    std::error_code unknown;
    const std::filesystem::file_status status = std::filesystem::status(ToPath(path_), unknown);
    if (path_.empty()) return Error{ErrorCode::FileAccess, "the name of the output folder is empty"};
    if (exists(status) && !is_directory(status))
        return Error{ErrorCode::FileAccess, path_ + ": cannot write sectors: it is not a folder"};

    Result<Vector<SectorSquare>> squares = only ? Vector<SectorSquare>{*only} : ListSquares();
    if (!squares) return squares.GetError();
    if (!only) std::ranges::copy(level_->Squares(), std::back_inserter(*squares));
    SortUnique(*squares);
    FolderSurvey survey;
    for (const SectorSquare square : *squares) {
        if (const Status read = SurveySquare(square, survey); !read) return read.GetError();
    }
    return survey;
}

Result<BakedFolder::Rewrites> BakedFolder::ApplySeeds(std::span<const SectorSquare> squares,
                                                      std::span<const Vec3f> seeds) const {
    Vector<BakedSector> stored;
    Vector<NavData> wholes;
    for (const SectorSquare square : squares) {
        const Result<SectorFile> file = ReadSectorFile(PathOf(square));
        if (!file) return file.GetError();
        if (!IsUpToDate(square, *file)) return Rewrites();
        stored.push_back(file->sector);
        wholes.push_back(file->sector.whole.value_or(file->sector.ground));
    }
    const Result<Vector<NavData>> kept = KeepReachable(wholes, seeds);
    if (!kept) return kept.GetError();

    Rewrites rewrites;
    for (std::size_t index = 0; index < squares.size(); ++index) {
        const std::vector<std::byte> wanted = EncodeNavData((*kept)[index]);
        if (wanted == EncodeNavData(stored[index].ground)) continue;
        BakedSector sector{stored[index].digest, (*kept)[index]};
        if (wanted != EncodeNavData(wholes[index])) sector.whole = wholes[index];
        rewrites.emplace_back(squares[index], sector);
    }
    return rewrites;
}

Status BakedFolder::Create() const {
    std::error_code cause;
    std::filesystem::create_directories(ToPath(path_), cause);
    if (!cause) return {};
    return Error{ErrorCode::FileAccess, path_ + ": cannot make the folder: " + DescribeCause(cause)};
}

Status BakedFolder::Write(SectorSquare square, const BakedSector& sector) const {
    return WriteSectorFile(PathOf(square), sector);
}

Status BakedFolder::Remove(SectorSquare square) const {
    std::error_code cause;
    std::filesystem::remove(ToPath(PathOf(square)), cause);
    if (!cause) return {};
    return Error{ErrorCode::FileAccess, PathOf(square) + ": cannot remove: " + DescribeCause(cause)};
}

}  // namespace wend::detail
