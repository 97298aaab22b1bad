#include <algorithm>
#include <map>

#include "bake/link_ends.h"
#include "bake/sectors/divided_level.h"
#include "cli/command.h"
#include "cli/console.h"
#include "cli/folder_bake.h"
#include "cli/nav_files.h"
#include "database/links/match_links.h"
#include "io/settings/bake_numbers.h"
#include "io/text/input_error.h"
#include "io/text/text.h"
#include "scene/scene_world.h"
#include "wend/bake/bake.h"
#include "wend/io/bake_config.h"
#include "wend/navdata/sector_folder.h"

namespace wend::cli {
namespace {

class BakeCommand final : public Command {
public:
    void Declare(Options& options) override {
        options_ = &options;
        options.Required("LEVEL", "An .obj, .gltf or .glb level, or a RecastDemo .gset", level_);
        options.Required("-o,--output", "The .wnav file to write, or with --sector-size the folder", output_);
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
        options.Number("--sector-size", "M",
                       "Bake the level into a folder of square sectors, skipping those that are up to date",
                       sectorSize_);
        options.Flag(
            "--list-jobs",
            "With --sector-size: print a shell command for each sector that is out of date, and bake nothing",
            listJobs_);
        DeclareJob(options, job_);
        options.Repeated("--keep", "X,Y,Z",
                         "Keep only the ground that can be reached from here; may be repeated", keep_);
        options.Threads("How many threads bake (default: one a core)", threads_);
    }

    int Run() override {
        BakeConfig config = Configure({});
        CheckUsage(config);
        auto [level, settingsOfSet] = ReadLevelToBake(level_, config, axes_);
        if (detail::ExtensionOf(level_) == ".gset")
            config = Configure({.settings = std::move(settingsOfSet)});
        config.settings = detail::Require(detail::PlaceLinkEnds(level, config.settings), level_);
        MakeOutput(level, config);
        return kExitDone;
    }

private:
    void CheckUsage(const BakeConfig& config) const {
        if (listJobs_ && job_) detail::Refuse({}, "give either --list-jobs or --job");
        if (config.settings.sectorSize == 0) {
            if (config.listJobs || job_)
                detail::Refuse(job_ ? "--job" : "--list-jobs", "it needs --sector-size");
            CheckOutput(output_, level_);
        } else if (config.settings.sector) {
            // All sectors outside the rectangle would be removed.
            detail::Refuse({}, "give either --sector or --sector-size; --job bakes one sector of a folder");
        }
    }

    void MakeOutput(const LevelGeometry& level, const BakeConfig& config) const {
        BakeSettings settings = config.settings;
        if (config.listJobs && !job_) {
            PrintJobs(level, level_, settings, output_, *options_);
            return;
        }
        const std::unique_ptr<IJobRunner> pool = MakeThreadPool(threads_);
        settings.jobs = pool.get();
        // A sector's links may well end in another.
        const bool checksLinks = !settings.links.empty() && !settings.sector && !job_;
        if (settings.sectorSize > 0) {
            BakeFolder(level, level_, settings, output_, job_);
            if (!checksLinks) return;
            if (const Result<std::vector<NavData>> sectors = LoadSectors(output_))
                WarnOfLooseLinks(*sectors, settings);
            return;
        }
        const NavData navData = BakeWithProgress(level, settings);
        if (checksLinks) WarnOfLooseLinks({navData}, settings);
        SaveNav(navData, output_);
    }

    [[nodiscard]] BakeConfig Configure(BakeConfig config) const {
        if (config_) config = detail::Require(ReadBakeConfig(*config_, std::move(config)));
        axes_.ApplyTo(config.coords);
        for (const detail::BakeNumber& number : detail::BakeNumbersOf(config)) {
            *number.value = numbers_.at(number.name).value_or(*number.value);
        }
        config.flip = config.flip || flip_;
        config.encoding = encoding_.value_or(config.encoding);
        std::ranges::copy(unwalkable_, std::back_inserter(config.settings.unwalkableTags));
        for (const std::string& text : keep_) {
            const std::vector<float> n = ParseCoordinates("--keep", text, "X,Y,Z", 3, 3);
            config.settings.keep.push_back({n[0], n[1], n[2]});
        }
        if (sectorSize_) detail::Require(detail::CheckSectorSize(*sectorSize_), "--sector-size");
        config.settings.sectorSize = sectorSize_.value_or(config.settings.sectorSize);
        config.listJobs = config.listJobs || listJobs_;
        if (sector_) {
            const std::vector<float> n = ParseCoordinates("--sector", *sector_, "X,Z,X,Z", 4, 4);
            config.settings.sector = {{std::min(n[0], n[2]), std::min(n[1], n[3])},
                                      {std::max(n[0], n[2]), std::max(n[1], n[3])}};
        }
        return config;
    }

    void WarnOfLooseLinks(const std::vector<NavData>& sectors, const BakeSettings& settings) const {
        Database database({.useLandmarks = false});
        for (const NavData& sector : sectors) {
            // Only a file of the user's in the folder can be refused.
            if (const Result<SectorId> id = database.AddNavData(sector); !id)
                Warn(output_ + ": " + id.GetError().message);
        }
        database.Update({.upkeepSteps = 0});
        std::vector<LinkDesc> loose;
        std::vector<std::string> faults;
        database.GetNavGraph().ForEachLink([&](LinkId /*id*/, const LinkInfo& link) {
            if (const auto fault = detail::DescribeMissingFloor(link)) {
                loose.push_back(*link.desc);
                faults.push_back(*fault);
            }
        });
        std::size_t number = 0;
        for (const std::optional<std::size_t> place : detail::MatchLinks(loose, settings.links)) {
            ++number;
            if (place) Warn(config_.value_or(level_) + ": link " + std::to_string(number) + faults[*place]);
        }
    }

    [[nodiscard]] NavData BakeWithProgress(const LevelGeometry& level, BakeSettings settings) const {
        ProgressBar bar("baking");
        // Warnings wait for success, so that a failure is one line.
        std::vector<std::string> warnings;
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

    const Options* options_ = nullptr;
    std::string level_;
    std::string output_;
    std::optional<std::string> config_;
    std::optional<std::string> sector_;
    std::optional<std::string> encoding_;
    std::map<std::string, std::optional<float>> numbers_;
    std::vector<std::string> unwalkable_;
    std::vector<std::string> keep_;
    std::optional<float> sectorSize_;
    std::optional<SectorSquare> job_;
    AxisOptions axes_;
    bool listJobs_ = false;
    bool flip_ = false;
    unsigned threads_ = 0;
};

}  // namespace

std::unique_ptr<Command> MakeBakeCommand() {
    return std::make_unique<BakeCommand>();
}

}  // namespace wend::cli
