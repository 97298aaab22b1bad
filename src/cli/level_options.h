#pragma once

#include <optional>
#include <string>

#include "cli/nav_files.h"
#include "wend/debug/replay_recorder.h"

namespace wend::cli {

/// `--level`, for a page that shows it, with those flags of `bake` that say how to read it.
class LevelOptions {
public:
    void Declare(Options& options);
    /// Refuses an output that would replace one of its files.
    void CheckOutput(const std::string& output) const;
    [[nodiscard]] bool IsGiven() const { return level_.has_value(); }
    /// Reads the level, if one was given, and hands it to the recorder.
    void ShowIn(ReplayRecorder& recorder) const;

private:
    const Options* options_ = nullptr;
    std::optional<std::string> level_;
    std::optional<std::string> config_;
    std::optional<std::string> encoding_;
    std::optional<float> scale_;
    AxisOptions axes_;
    bool flip_ = false;
};

}  // namespace wend::cli
