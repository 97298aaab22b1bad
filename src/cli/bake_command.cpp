#include <algorithm>
#include <map>

#include "bake/link_ends.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/nav_files.h"
#include "io/settings/bake_numbers.h"
#include "io/text/input_error.h"
#include "io/text/text.h"
#include "scene/scene_world.h"
#include "wend/bake/bake.h"
#include "wend/io/bake_config.h"
#include "wend/io/import.h"

namespace wend::cli {
namespace {

class BakeCommand final : public Command {
public:
    void Declare(Options& options) override {
        options.Required("LEVEL", "An .obj, .gltf or .glb level, or a RecastDemo .gset", level_);
        options.Required("-o,--output", "The .wnav file to write", output_);
        options.Text("--config", "FILE", "Settings, volumes and links in TOML; flags win over it", config_);
        BakeConfig defaults;
        for (const detail::BakeNumber& number : detail::BakeNumbersOf(defaults)) {
            std::string flag = std::string("--") + number.name;
            std::ranges::replace(flag, '_', '-');
            options.Number(flag, number.unit, number.help + (" (default " + Rounded(*number.value) + ")"),
                           numbers_[number.name]);
        }
        axes_.Declare(options);
        options.Encoding("LEVEL", encoding_);
        options.Flag("--flip", "Turn every triangle over, for a level that is inside out", flip_);
        options.Repeated("--unwalkable", "TAG", "A material that cannot be stood on; may be repeated",
                         unwalkable_);
        options.Text("--sector", "X,Z,X,Z", "Bake only the rectangle with these corners", sector_);
        options.Threads("How many threads bake (default: one a core)", threads_);
    }

    int Run() override {
        CheckOutput(output_, level_);
        BakeConfig config = Configure({});
        LevelGeometry level;
        if (detail::ExtensionOf(level_) == ".gset") {
            if (config.coords != CoordSystem{.metresPerUnit = config.coords.metresPerUnit}) {
                detail::Refuse(level_,
                               "a .gset is always right-handed with Y up, and wound as Recast's levels are");
            }
            GeometrySet set =
                detail::Require(ReadGeometrySet(level_, config.coords.metresPerUnit, config.encoding));
            level = std::move(set.level);
            config = Configure({.settings = std::move(set.settings)});
        } else {
            level = detail::Require(ReadLevel(level_, config.coords, config.encoding));
            axes_.WarnIfGltf(level_, config.coords);
        }
        if (config.flip) FlipTriangles(level);
        config.settings = detail::Require(detail::PlaceLinkEnds(level, config.settings), level_);
        const NavData navData = BakeWithProgress(level, config.settings);
        WarnOfLooseLinks(navData, config.settings);
        SaveNav(navData, output_);
        return kExitDone;
    }

private:
    [[nodiscard]] BakeConfig Configure(BakeConfig config) const {
        if (config_) config = detail::Require(ReadBakeConfig(*config_, std::move(config)));
        axes_.ApplyTo(config.coords);
        for (const detail::BakeNumber& number : detail::BakeNumbersOf(config)) {
            *number.value = numbers_.at(number.name).value_or(*number.value);
        }
        config.flip = config.flip || flip_;
        config.encoding = encoding_.value_or(config.encoding);
        std::ranges::copy(unwalkable_, std::back_inserter(config.settings.unwalkableTags));
        if (sector_) {
            const std::vector<float> n = ParseCoordinates("--sector", *sector_, "X,Z,X,Z", 4, 4);
            config.settings.sector = {{std::min(n[0], n[2]), std::min(n[1], n[3])},
                                      {std::max(n[0], n[2]), std::max(n[1], n[3])}};
        }
        return config;
    }

    /// A sector's links may well end in another.
    void WarnOfLooseLinks(const NavData& navData, const BakeSettings& settings) const {
        if (settings.links.empty() || settings.sector) return;
        Database database(navData, {.useLandmarks = false});
        std::vector<LinkId> ids;
        ids.reserve(settings.links.size());
        for (const LinkDesc& link : settings.links)
            ids.push_back(detail::Require(database.GetNavGraph().AddLink(link)));
        database.Update();
        for (std::size_t index = 0; index < ids.size(); ++index) {
            if (const auto fault = detail::DescribeMissingFloor(database.GetNavGraph().GetLink(ids[index])))
                Warn(config_.value_or(level_) + ": link " + std::to_string(index + 1) + *fault);
        }
    }

    [[nodiscard]] NavData BakeWithProgress(const LevelGeometry& level, BakeSettings settings) const {
        const std::unique_ptr<IJobRunner> pool = MakeThreadPool(threads_);
        ProgressBar bar("baking");
        // Warnings wait for success, so that a failure is one line.
        std::vector<std::string> warnings;
        settings.jobs = pool.get();
        settings.onWarning = [&](std::string_view message) { warnings.emplace_back(message); };
        settings.onProgress = [&](float fraction) {
            bar.Show(fraction);
            return true;
        };
        NavData navData = detail::Require(Bake(level, settings), level_);
        bar.Hide();
        for (const std::string& warning : warnings) Warn(level_ + ": " + warning);
        return navData;
    }

    std::string level_;
    std::string output_;
    std::optional<std::string> config_;
    std::optional<std::string> sector_;
    std::optional<std::string> encoding_;
    std::map<std::string, std::optional<float>> numbers_;
    std::vector<std::string> unwalkable_;
    AxisOptions axes_;
    bool flip_ = false;
    unsigned threads_ = 0;
};

}  // namespace

std::unique_ptr<Command> MakeBakeCommand() {
    return std::make_unique<BakeCommand>();
}

}  // namespace wend::cli
