#include "cli/folder_bake.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "cli/console.h"
#include "cli/nav_files.h"
#include "cli/system/terminal.h"
#include "core/system/paths.h"
#include "io/text/input_error.h"
#include "io/text/text.h"

namespace wend::cli {
namespace {

std::string JobWord(const std::string& text) {
    return ShellWord(text, "--list-jobs");
}

std::string AbsolutePath(const std::string& path) {
    // MinGW would put a drive before the name of a network share.
    if (path.starts_with("//") ||
        (std::filesystem::path::preferred_separator == '\\' && path.starts_with("\\\\")))
        return path;
    return detail::FromPath(std::filesystem::absolute(detail::ToPath(path)));
}

/// All that was given but --list-jobs. Paths are absolute, since a farm has a working folder of its own.
std::string CommandOfJobs(const Options& options) {
    const std::string& program = options.GetProgram();
    const bool isOnPath = !detail::ToPath(program).has_parent_path();
    std::string command = JobWord(isOnPath ? program : AbsolutePath(program)) + " bake";
    for (const auto& [name, value] : options.ListGiven()) {
        if (name == "--list-jobs") continue;
        if (name.starts_with('-')) command += " " + name;
        const bool isPath = name == "LEVEL" || name == "--output" || name == "--config";
        if (value) command += " " + JobWord(isPath ? AbsolutePath(*value) : *value);
    }
    return command;
}

/// The messages of files name their own place.
template <class T>
T RequireOfLevel(Result<T> result, const std::string& levelPath) {
    const bool isOfFile = !result && result.GetError().code == ErrorCode::FileAccess;
    return detail::Require(std::move(result), isOfFile ? "" : levelPath);
}

}  // namespace

void DeclareJob(Options& options, std::optional<SectorSquare>& job) {
    options.Add({Option::Kind::Optional, "--job", "X,Z",
                 "With --sector-size: deal only with the sector of these numbers",
                 [&job](const std::string& text) {
                     const std::size_t comma = std::min(text.find(','), text.size());
                     const auto x = detail::ParseInteger(text.substr(0, comma));
                     const auto z = detail::ParseInteger(text.substr(std::min(comma + 1, text.size())));
                     if (!x || !z || !std::in_range<std::int32_t>(*x) || !std::in_range<std::int32_t>(*z)) {
                         detail::Refuse("--job", "expected two whole numbers, such as 3,-1, but found " +
                                                     detail::Quoted(text));
                     }
                     job = {static_cast<std::int32_t>(*x), static_cast<std::int32_t>(*z)};
                 }});
}

void BakeFolder(const LevelGeometry& level, const std::string& levelPath, BakeSettings settings,
                const std::string& folder, std::optional<SectorSquare> job) {
    ProgressBar bar("baking");
    // Warnings wait for a first success, so that a refusal is one line.
    std::vector<std::string> warnings;
    const auto say = [&](const std::string& line) {
        bar.Hide();
        for (const std::string& warning : std::exchange(warnings, {})) Warn(levelPath + ": " + warning);
        PrintNow(line);
    };
    settings.onWarning = [&](std::string_view message) { warnings.emplace_back(message); };
    settings.onProgress = [&](float fraction) {
        bar.Show(fraction);
        return true;
    };
    const auto onBaked = [&](SectorSquare square, const NavData& sector) {
        say(DescribeNav(sector, detail::JoinPath(folder, square.GetFileName())));
    };
    const SectorBakeReport report =
        RequireOfLevel(BakeSectors(level, settings, folder, {job, onBaked}), levelPath);
    say(detail::OnOneLine(folder) + ": " + Counted(report.baked, "sector") + " baked, " +
        std::to_string(report.upToDate) + " up to date, " + std::to_string(report.removed) + " removed\n");
}

void PrintJobs(const LevelGeometry& level, const std::string& levelPath, BakeSettings settings,
               const std::string& folder, const Options& options) {
    const std::string command = CommandOfJobs(options);
    settings.onWarning = [&](std::string_view message) { Warn(levelPath + ": " + std::string(message)); };
    for (const SectorSquare square : RequireOfLevel(ListStaleSectors(level, settings, folder), levelPath))
        Print(command + " --job " + std::to_string(square.x) + "," + std::to_string(square.z) + "\n");
}

}  // namespace wend::cli
