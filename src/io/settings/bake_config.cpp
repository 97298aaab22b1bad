#include "wend/io/bake_config.h"

#include "bake/level/bake_plan.h"
#include "bake/sectors/divided_level.h"
#include "core/files.h"
#include "core/maths/standard_floats.h"
#include "io/settings/bake_numbers.h"
#include "io/settings/toml_tables.h"
#include "io/soup/engines.h"
#include "io/soup/parse.h"
#include "io/text/input_limits.h"
#include "io/text/to_utf8.h"

namespace wend {
namespace detail {
namespace {

void ReadWorldKeys(const TomlValue& root, BakeConfig& config) {
    BakeSettings& settings = config.settings;
    if (const TomlValue* sector = root.Find("sector")) settings.sector = ReadRectangle(*sector);
    if (const TomlValue* size = root.Find("sector_size")) {
        settings.sectorSize = size->Number();
        Require(CheckSectorSize(settings.sectorSize), size->Place());
    }
    if (const TomlValue* listJobs = root.Find("list_jobs")) config.listJobs = listJobs->Bool();
    if (const TomlValue* seeds = root.Find("keep")) {
        for (const TomlValue& seed : seeds->Items()) settings.keep.push_back(seed.Position());
    }
}

}  // namespace
}  // namespace detail

BakeConfig detail::ParseBakeConfig(std::string bytes, const std::string& file, BakeConfig config) {
    const TomlValue root = TomlValue::Parse(std::move(bytes), file);
    TomlKeys keys{"engine", "up",          "left_handed", "flip", "encoding", "unwalkable",
                  "sector", "sector_size", "list_jobs",   "keep", "volume",   "link"};
    for (const BakeNumber& number : BakeNumbersOf(config)) keys.emplace_back(number.name);
    root.AllowOnly(keys);
    if (const TomlValue* engine = root.Find("engine"))
        config.coords = EngineNamed(engine->Text(), engine->Place());

    // Numbers go into sound defaults too, so that one out of range is blamed on its own line.
    BakeConfig probe;
    const auto numbers = BakeNumbersOf(config);
    const auto probed = BakeNumbersOf(probe);
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        const TomlValue* const value = root.Find(numbers[index].name);
        if (value == nullptr) continue;
        *numbers[index].value = *probed[index].value =
            value->Key() == "scale" ? value->Positive() : value->NonNegative();
        Require(CheckRanges(probe.settings), value->Place());
    }
    if (const TomlValue* up = root.Find("up")) config.coords.up = static_cast<UpAxis>(up->OneOf({"y", "z"}));
    if (const TomlValue* leftHanded = root.Find("left_handed")) config.coords.leftHanded = leftHanded->Bool();
    if (const TomlValue* flip = root.Find("flip")) config.flip = flip->Bool();
    if (const TomlValue* encoding = root.Find("encoding")) {
        config.encoding = encoding->Text();
        CheckEncoding(config.encoding, encoding->Place());
    }

    BakeSettings& settings = config.settings;
    ReadWorldKeys(root, config);
    if (const TomlValue* names = root.Find("unwalkable")) {
        for (const TomlValue& name : names->Items()) settings.unwalkableTags.push_back(name.Text());
    }
    for (const TomlValue& table : root.Tables("volume")) settings.volumes.push_back(ReadVolumeTable(table));
    for (const TomlValue& table : root.Tables("link")) settings.links.push_back(ReadLinkTable(table));
    return config;
}

Result<BakeConfig> ReadBakeConfig(const std::string& path, BakeConfig base) {
    const detail::StandardFloats floats;
    using namespace detail;
    return Guarded<Result<BakeConfig>>(path, [&] {
        return ParseBakeConfig(Require(ReadFile(path, kMaxSettingsBytes)), path, std::move(base));
    });
}

void FlipTriangles(LevelGeometry& level) {
    std::vector<std::uint32_t>& indices = level.indices;
    for (std::size_t k = 0; k + 2 < indices.size(); k += 3) std::swap(indices[k + 1], indices[k + 2]);
}

}  // namespace wend
