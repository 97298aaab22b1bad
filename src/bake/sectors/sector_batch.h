#pragma once

#include <mutex>
#include <span>
#include <vector>

#include "bake/sectors/baked_folder.h"

namespace wend::detail {

/// Bakes some sectors of a level, and writes each as it is done.
class SectorBatch {
public:
    SectorBatch(const DividedLevel& level, const BakedFolder& folder, const BakeSettings& settings,
                const SectorBakeOptions& options)
        : level_(level), folder_(folder), settings_(settings), options_(options) {}

    /// With `needsGround`, it fails and writes nothing if none of them has any.
    Status Run(std::span<const SectorSquare> squares, bool needsGround);

private:
    void BakeOne(SectorSquare square, IJobRunner* jobs);
    Status BakeAndStore(SectorSquare square, IJobRunner* jobs);
    /// Says that `gain` more of one sector is done. False if the batch is to stop.
    bool Advance(double gain);
    Status Store(SectorSquare square, const BakedSector& sector);

    const DividedLevel& level_;
    const BakedFolder& folder_;
    const BakeSettings& settings_;
    const SectorBakeOptions& options_;

    std::mutex lock_;  ///< For all below, and for the game's callbacks.
    Status status_;    ///< The first failure.
    double done_ = 0;
    double total_ = 0;
    bool needsGround_ = false;
    BakedFolder::Rewrites unwritten_;
};

}  // namespace wend::detail
