#pragma once

#include <optional>
#include <string>

#include "cli/command.h"
#include "wend/bake/bake_sectors.h"

// What `wend bake` does with --sector-size.
namespace wend::cli {

/// `--job X,Z`.
void DeclareJob(Options& options, std::optional<SectorSquare>& job);

/// Prints a line for each sector as it is baked, and then a summary. `levelPath` is for messages.
void BakeFolder(const LevelGeometry& level, const std::string& levelPath, BakeSettings settings,
                const std::string& folder, std::optional<SectorSquare> job);

/// Prints the command line of `options` for a POSIX shell, once for each job.
void PrintJobs(const LevelGeometry& level, const std::string& levelPath, BakeSettings settings,
               const std::string& folder, const Options& options);

}  // namespace wend::cli
