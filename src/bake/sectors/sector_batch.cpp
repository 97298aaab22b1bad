#include "bake/sectors/sector_batch.h"

#include <algorithm>

#include "bake/bake_excerpt.h"
#include "bake/level/guarded.h"
#include "bake/sectors/input_digest.h"
#include "core/run_jobs.h"
#include "navdata/validate.h"

namespace wend::detail {
namespace {

/// A sector without ground still holds its links, whose ends may hook onto the ground of its neighbours.
Result<NavData> BakeSector(const SectorInput& input) {
    Result<NavData> ground = BakeExcerpt(input.level, input.shells, input.settings);
    const bool isEmpty =
        ground ? ground->GetTriangleCount() == 0 : ground.GetError().code == ErrorCode::NoWalkableGround;
    return isEmpty ? SealStorage({.links = ToVector(input.settings.links), .agent = input.settings.agent})
                   : ground;
}

}  // namespace

Status SectorBatch::Run(std::span<const SectorSquare> squares, bool needsGround) {
    total_ = static_cast<double>(squares.size());
    needsGround_ = needsGround;
    // Joining a sector's tiles is serial, so a thread for each sector is best while there are enough of them.
    const std::size_t workers = WorkerCount(settings_.jobs);
    const std::size_t lastRound = squares.size() % workers;
    const std::size_t sideBySide = squares.size() - (2 * lastRound > workers ? 0 : lastRound);
    RunJobs(settings_.jobs, sideBySide,
            [&](std::size_t index, unsigned /*worker*/) { BakeOne(squares[index], nullptr); });
    for (const SectorSquare square : squares.subspan(sideBySide)) BakeOne(square, settings_.jobs);
    return status_ && needsGround_ ? level_.NoGround() : status_;
}

void SectorBatch::BakeOne(SectorSquare square, IJobRunner* jobs) {
    if (!Advance(0)) return;
    const Status status = Guarded([&] { return BakeAndStore(square, jobs); });
    const std::scoped_lock lock(lock_);
    if (status_) status_ = status;
}

Status SectorBatch::BakeAndStore(SectorSquare square, IJobRunner* jobs) {
    SectorInput input = level_.InputOf(square);
    float done = 0;
    input.settings.jobs = jobs;
    input.settings.onProgress = [&](float fraction) {
        // A sector that is finished is worth writing, even if the batch stops.
        return Advance(fraction - std::exchange(done, fraction)) || fraction == 1;
    };
    const Result<NavData> ground = BakeSector(input);
    if (!ground) {
        return Error{ground.GetError().code, "sector " + std::to_string(square.x) + "," +
                                                 std::to_string(square.z) + ": " + ground.GetError().message};
    }
    return Store(square, {DigestOf(input), *ground});
}

bool SectorBatch::Advance(double gain) {
    // The rest is for removing sectors and applying seed points.
    constexpr double kShareOfBaking = 0.99;
    const std::scoped_lock lock(lock_);
    done_ += std::max(gain, 0.0);
    if (status_) status_ = ReportProgress(settings_, static_cast<float>(kShareOfBaking * done_ / total_));
    return static_cast<bool>(status_);
}

// Empty sectors wait for the first with ground, so that a bake for a body that fits nowhere spoils nothing.
Status SectorBatch::Store(SectorSquare square, const BakedSector& sector) {
    const std::scoped_lock lock(lock_);
    unwritten_.emplace_back(square, sector);
    needsGround_ = needsGround_ && sector.ground.GetTriangleCount() == 0;
    if (needsGround_) return {};
    if (Status status = folder_.Create(); !status) return status;
    for (const auto& [place, baked] : std::exchange(unwritten_, {})) {
        if (Status status = folder_.Write(place, baked); !status) return status;
        if (options_.onBaked) options_.onBaked(place, baked.ground);
    }
    return {};
}

}  // namespace wend::detail
