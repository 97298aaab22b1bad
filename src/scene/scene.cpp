#include "scene/scene.h"

#include <limits>
#include <map>

#include "io/settings/toml_tables.h"
#include "io/text/input_limits.h"
#include "io/text/text.h"
#include "scene/bot_rules.h"

namespace wend::detail {
namespace {

double ReadSeconds(const TomlValue& table, const char* key, double otherwise) {
    const TomlValue* const value = table.Find(key);
    if (value == nullptr) return otherwise;
    if (value->AnyNumber() < 0) value->Refuse("must not be negative");
    return value->AnyNumber();
}

float ReadAtMost(const TomlValue& value, float number, int most) {
    if (number > static_cast<float>(most))
        value.Refuse("is beyond the limit of " + std::to_string(most), ErrorCode::LimitExceeded);
    return number;
}

void ReadSceneClock(const TomlValue& file, Scene& scene) {
    if (const TomlValue* tick = file.Find("tick")) {
        ReadAtMost(*tick, tick->Positive(), kMaxSceneTickSeconds);
        scene.tick = tick->AnyNumber();
    }
    const double duration = ReadSeconds(file, "duration", 60);
    // 0.3 / 0.1 is a little under 3.
    const double ticks = std::floor(duration / scene.tick + 1e-6);
    if (ticks > kMaxSceneTicks) {
        file.Get(file.Find("duration") != nullptr ? "duration" : "tick")
            .Refuse("makes more than the limit of " + std::to_string(kMaxSceneTicks) + " ticks",
                    ErrorCode::LimitExceeded);
    }
    scene.tickCount = static_cast<std::uint64_t>(ticks);
}

SceneVolume ReadSceneVolume(const TomlValue& table) {
    const BakeVolume shape = ReadVolumeTable(table, {"appears", "disappears"});
    // g++ 12 destroys a nested aggregate twice if a later member's initialiser throws, so none here may.
    const double appears = ReadSeconds(table, "appears", 0);
    const double disappears = ReadSeconds(table, "disappears", HUGE_VAL);
    if (disappears < appears) table.Get("disappears").Refuse("must not come before 'appears'");
    const TagVolume volume{shape.prism, shape.tag, 0, shape.isHole};
    return {volume, appears, disappears, table.Place()};
}

Threat ReadSceneThreat(const TomlValue& table) {
    table.AllowOnly({"position", "radius", "cost"});
    Threat threat{table.Get("position").Position()};
    if (const TomlValue* radius = table.Find("radius"))
        threat.radius = ReadAtMost(*radius, radius->Positive(), kMaxThreatRadius);
    if (const TomlValue* cost = table.Find("cost")) {
        if (cost->AnyNumber() < 1) cost->Refuse("must be 1 or more");
        threat.costMultiplier = std::isinf(cost->AnyNumber()) ? HUGE_VALF : cost->Number();
    }
    return threat;
}

Vec3f ReadFacing(const TomlValue& value) {
    const std::span<const TomlValue> parts = value.Items();
    if (parts.size() != 2) value.Refuse("must be a direction in plan, as [x, z]");
    const double x = parts[0].Number();
    const double z = parts[1].Number();
    const double length = std::sqrt(x * x + z * z);
    if (length == 0) value.Refuse("must not be [0, 0]");
    return {static_cast<float>(x / length), 0, static_cast<float>(z / length)};
}

/// How much room a bot takes, beside its radius, and how it turns.
void ReadShapeKeys(const TomlValue& table, SceneBots& bots) {
    constexpr int kLongest = 1000;
    if (const TomlValue* height = table.Find("height"))
        bots.settings.height = ReadAtMost(*height, height->Positive(), kLongest);
    if (const TomlValue* margin = table.Find("margin"))
        bots.settings.margin = ReadAtMost(*margin, margin->NonNegative(), kLongest);
    if (const TomlValue* radius = table.Find("turn_radius"))
        bots.turnRadius = ReadAtMost(*radius, radius->NonNegative(), kLongest);
    if (const TomlValue* facing = table.Find("facing")) bots.facing = ReadFacing(*facing);
    if (const TomlValue* reverse = table.Find("reverse")) bots.settings.mayReverse = reverse->Bool();
}

/// The keys that a bot and a crowd share.
SceneBots ReadSharedBotKeys(const TomlValue& table, TomlKeys ownKeys, const std::string& path) {
    ownKeys.insert(ownKeys.end(),
                   {"radius", "speed", "acceleration", "closest", "profile", "cost", "forbid", "keys",
                    "uphill", "downhill", "height", "margin", "turn_radius", "facing", "reverse"});
    table.AllowOnly(ownKeys);
    SceneBots bots{.costs = ReadTagCosts(table), .place = table.Place()};
    bots.slopes = ReadSlopeCosts(table);
    BotSettings& settings = bots.settings;
    if (const TomlValue* radius = table.Find("radius"))
        settings.radius = ReadAtMost(*radius, radius->NonNegative(), kMaxBotRadius);
    ReadShapeKeys(table, bots);
    if (const TomlValue* speed = table.Find("speed"))
        settings.maxSpeed = ReadAtMost(*speed, speed->Positive(), kMaxBotSpeed);
    const TomlValue* const acceleration = table.Find("acceleration");
    settings.maxAcceleration = acceleration == nullptr || acceleration->AnyNumber() == HUGE_VAL
                                   ? HUGE_VALF
                                   : acceleration->Positive();
    if (const TomlValue* closest = table.Find("closest")) bots.closest = closest->NonNegative();
    if (const TomlValue* profile = table.Find("profile")) {
        if (profile->Text().empty()) profile->Refuse("must not be empty");
        bots.profile =
            NamesProfileFile(profile->Text()) ? PathBeside(path, profile->Text()) : profile->Text();
    }
    if (const TomlValue* keys = table.Find("keys")) {
        for (const TomlValue& key : keys->Items()) bots.keys.push_back(key.Text());
    }
    return bots;
}

SceneBots ReadSceneBots(const TomlValue& table, const std::string& path) {
    if (table.Key() == "bot") {
        SceneBots bot = ReadSharedBotKeys(table, {"from", "to"}, path);
        bot.from = table.Get("from").Position();
        bot.to = table.Get("to").Position();
        return bot;
    }
    SceneBots bots = ReadSharedBotKeys(table, {"count", "from_box", "to_box", "seed"}, path);
    using Range = std::numeric_limits<std::int64_t>;
    const TomlValue* const seed = table.Find("seed");
    bots.crowd = {
        static_cast<std::size_t>(table.Get("count").Integer(0, kMaxSceneBots)),
        ReadRectangle(table.Get("from_box")), ReadRectangle(table.Get("to_box")),
        static_cast<std::uint64_t>(seed != nullptr ? seed->Integer(Range::min(), Range::max()) : 0)};
    return bots;
}

std::vector<SceneBots> ReadAllBots(const TomlValue& file, const std::string& path) {
    std::multimap<std::uint32_t, const TomlValue*> byLine;
    for (const char* key : {"bot", "crowd"}) {
        for (const TomlValue& table : file.Tables(key)) byLine.emplace(table.Line(), &table);
    }
    std::vector<SceneBots> all;
    std::size_t count = 0;
    for (const auto& [line, table] : byLine) {
        all.push_back(ReadSceneBots(*table, path));
        count += all.back().crowd ? all.back().crowd->count : 1;
        CheckLimit(table->Place(), count, kMaxSceneBots, "bots");
    }
    return all;
}

std::span<const TomlValue> SceneTables(const TomlValue& file, const char* key, std::size_t limit,
                                       const char* what) {
    const std::span<const TomlValue> tables = file.Tables(key);
    if (tables.size() > limit) CheckLimit(tables[limit].Place(), tables.size(), limit, what);
    return tables;
}

}  // namespace

Scene ReadScene(const TomlValue& file, const std::string& path) {
    file.AllowOnly({"navdata", "tick", "duration", "link", "volume", "threat", "bot", "crowd"});
    const TomlValue& navData = file.Get("navdata");
    if (navData.Text().empty()) navData.Refuse("must name a .wnav file or a folder of sectors");
    Scene scene{PathBeside(path, navData.Text()), navData.Place()};
    ReadSceneClock(file, scene);
    for (const TomlValue& table : SceneTables(file, "link", kMaxSceneLinks, "links")) {
        scene.links.push_back({ReadLinkTable(table), table.Place()});
    }
    for (const TomlValue& table : SceneTables(file, "volume", kMaxSceneVolumes, "volumes"))
        scene.volumes.push_back(ReadSceneVolume(table));
    for (const TomlValue& table : SceneTables(file, "threat", kMaxSceneThreats, "threats"))
        scene.threats.push_back(ReadSceneThreat(table));
    scene.bots = ReadAllBots(file, path);
    return scene;
}

}  // namespace wend::detail
