#include "cli/level_options.h"

#include <algorithm>
#include <array>

#include "io/text/input_error.h"
#include "io/text/text.h"
#include "wend/io/bake_config.h"

namespace wend::cli {

void LevelOptions::Declare(Options& options) {
    options_ = &options;
    options.Text("--level", "LEVEL", "Also show this .obj, .gltf, .glb or .gset level, faintly", level_);
    options.Text("--config", "FILE", "The level's bake settings, for its axes, scale and encoding", config_);
    options.Number("--scale", "M", "Metres for each unit of the level (default 1)", scale_);
    axes_.Declare(options);
    options.Encoding("LEVEL", encoding_);
    options.Flag("--flip", "Turn every triangle of the level over", flip_);
}

void LevelOptions::CheckOutput(const std::string& output) const {
    for (const std::optional<std::string>& input : {level_, config_}) {
        if (input) cli::CheckOutput(output, *input);
    }
}

void LevelOptions::ShowIn(ReplayRecorder& recorder) const {
    if (!level_) {
        constexpr std::array kOfLevel{"--config",      "--scale",    "--engine", "--up",
                                      "--left-handed", "--encoding", "--flip"};
        for (const Options::Given& given : options_->ListGiven()) {
            if (std::ranges::find(kOfLevel, given.name) != kOfLevel.end())
                detail::Refuse(given.name, "it needs --level");
        }
        return;
    }
    BakeConfig config = config_ ? detail::Require(ReadBakeConfig(*config_)) : BakeConfig();
    axes_.ApplyTo(config.coords);
    config.coords.metresPerUnit = scale_.value_or(config.coords.metresPerUnit);
    config.encoding = encoding_.value_or(config.encoding);
    config.flip = config.flip || flip_;
    const LevelGeometry level = ReadLevelToBake(*level_, config, axes_).level;
    detail::Require(recorder.SetLevel(level.vertices, level.indices), *level_);
}

}  // namespace wend::cli
