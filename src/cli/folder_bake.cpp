#include "cli/folder_bake.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "cli/console.h"
#include "cli/nav_files.h"
#include "io/text/input_error.h"
#include "io/text/text.h"

namespace wend::cli {
namespace {

/// One word that a POSIX shell reads back as it is.
std::string ShellWord(const std::string& text) {
    if (text.find_first_of("\r\n") != std::string::npos) {
        detail::Refuse("--list-jobs",
                       "a job is one line, so it cannot hold the line break in " + detail::Quoted(text));
    }
    constexpr const char* kPlain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:";
    if (!text.empty() && text.find_first_not_of(kPlain) == std::string::npos) return text;
    std::string word = "'";
    for (const char letter : text) word += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    return word + "'";
}

/// All that was given but --list-jobs. Paths are absolute, since a farm has a working folder of its own.
std::string CommandOfJobs(const Options& options) {
    const auto absolute = [](const std::string& path) { return std::filesystem::absolute(path).string(); };
    const std::string& program = options.GetProgram();
    const bool isOnPath = !std::filesystem::path(program).has_parent_path();
    std::string command = ShellWord(isOnPath ? program : absolute(program)) + " bake";
    for (const auto& [name, value] : options.ListGiven()) {
        if (name == "--list-jobs") continue;
        if (name.starts_with('-')) command += " " + name;
        const bool isPath = name == "LEVEL" || name == "--output" || name == "--config";
        if (value) command += " " + ShellWord(isPath ? absolute(*value) : *value);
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
        say(DescribeNav(sector, (std::filesystem::path(folder) / square.GetFileName()).string()));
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
