#include "wend/bake/bake_sectors.h"

#include <algorithm>

#include "bake/level/guarded.h"
#include "bake/sectors/sector_batch.h"
#include "core/hooks/zone.h"
#include "core/maths/ordering.h"
#include "core/maths/standard_floats.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// Seed points need the whole world. Every job tries after writing its own sector, so the last one to do so
/// finds all the others. Jobs that finish together write the same bytes.
Result<BakedFolder::Rewrites> FindRewrites(const DividedLevel& level, const BakedFolder& folder,
                                           const FolderSurvey& survey, std::span<const Vec3f> seeds) {
    return folder.ApplySeeds(seeds.empty() ? survey.trimmed : level.Squares(), seeds);
}

Result<SectorBakeReport> UpdateFolder(const LevelGeometry& geometry, const BakeSettings& settings,
                                      const std::string& path, const SectorBakeOptions& options) {
    const Result<DividedLevel> level = DividedLevel::Make(geometry, settings);
    if (!level) return level.GetError();
    const BakedFolder folder(path, *level);
    const Result<FolderSurvey> survey = folder.Survey(options.only);
    if (!survey) return survey.GetError();
    // Nobody should sit through a long bake to learn that the level is in centimetres.
    if (!options.only) {
        for (const std::string& warning : level->ListWarnings()) Warn(settings, warning);
    }

    SectorBatch batch(*level, folder, settings, options);
    if (Status status = batch.Run(survey->unbaked, !options.only && !survey->hasGround); !status)
        return status.GetError();
    for (const SectorSquare square : survey->obsolete) {
        if (const Status status = folder.Remove(square); !status) return status.GetError();
    }
    const Result<BakedFolder::Rewrites> rewrites = FindRewrites(*level, folder, *survey, settings.keep);
    if (!rewrites) return rewrites.GetError();
    for (const auto& [square, sector] : *rewrites) {
        if (const Status status = folder.Write(square, sector); !status) return status.GetError();
    }
    if (const Status status = ReportProgress(settings, 1); !status) return status.GetError();
    return SectorBakeReport{survey->unbaked.size(), survey->upToDate, survey->obsolete.size()};
}

Result<Vector<SectorSquare>> ListJobs(const LevelGeometry& geometry, const BakeSettings& settings,
                                      const std::string& path) {
    const Result<DividedLevel> level = DividedLevel::Make(geometry, settings);
    if (!level) return level.GetError();
    const BakedFolder folder(path, *level);
    const Result<FolderSurvey> survey = folder.Survey({});
    if (!survey) return survey.GetError();
    if (survey->unbaked.empty() && !survey->hasGround) return level->NoGround();

    Vector<SectorSquare> jobs = survey->unbaked;
    std::ranges::copy(survey->obsolete, std::back_inserter(jobs));
    if (settings.keep.empty()) {
        std::ranges::copy(survey->trimmed, std::back_inserter(jobs));
    } else if (jobs.empty()) {
        // Any one job applies the seed points to all sectors.
        const Result<BakedFolder::Rewrites> rewrites = FindRewrites(*level, folder, *survey, settings.keep);
        if (!rewrites) return rewrites.GetError();
        if (!rewrites->empty()) jobs.push_back(rewrites->front().first);
    }
    Sort(jobs);
    for (const std::string& warning : level->ListWarnings()) Warn(settings, warning);
    return jobs;
}

}  // namespace
}  // namespace wend::detail

namespace wend {

Result<SectorBakeReport> BakeSectors(const LevelGeometry& level, const BakeSettings& settings,
                                     const std::string& folder, const SectorBakeOptions& options) {
    const detail::StandardFloats floats;
    const detail::Zone zone("Wend bake sectors");
    return detail::Guarded([&] { return detail::UpdateFolder(level, settings, folder, options); });
}

Result<std::vector<SectorSquare>> ListStaleSectors(const LevelGeometry& level, const BakeSettings& settings,
                                                   const std::string& folder) {
    const detail::StandardFloats floats;
    return detail::Guarded([&]() -> Result<std::vector<SectorSquare>> {
        auto jobs = detail::ListJobs(level, settings, folder);
        if (!jobs) return jobs.GetError();
        return detail::ToStdVector(*std::move(jobs));
    });
}

}  // namespace wend
