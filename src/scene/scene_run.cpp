#include "scene/scene_run.h"

#include <limits>

#include "core/format_number.h"
#include "core/system/paths.h"
#include "io/text/input_limits.h"
#include "io/text/text.h"
#include "scene/rule_policies.h"

namespace wend::detail {
namespace {

std::string DescribeRules(const SceneBots& bots, std::string profile) {
    std::string text = std::move(profile);
    const auto add = [&](const std::string& part) { text += (text.empty() ? "" : ", ") + part; };
    for (const std::string& key : bots.keys) add("key " + key);
    for (const TagCost& cost : bots.costs) {
        add(cost.multiplier < HUGE_VALF ? cost.tag + " x" + FormatNumber(cost.multiplier) : "no " + cost.tag);
    }
    if (bots.slopes.uphill) add("uphill " + FormatNumber(*bots.slopes.uphill));
    if (bots.slopes.downhill) add("downhill " + FormatNumber(*bots.slopes.downhill));
    return text.empty() ? "no rules" : text;
}

/// Equal only for equal rules, whatever the names hold.
std::string IdentifyRules(const SceneBots& bots) {
    std::string text = std::to_string(HashTagName(bots.profile));
    for (const std::string& key : bots.keys) text += "+" + std::to_string(HashTagName(key));
    for (const TagCost& cost : bots.costs)
        text += "," + std::to_string(HashTagName(cost.tag)) + "=" + FormatNumber(cost.multiplier);
    for (const std::optional<float>& slope : {bots.slopes.uphill, bots.slopes.downhill})
        text += "/" + (slope ? FormatNumber(*slope) : "");
    return text;
}

float TurnRadiusOf(const SceneBots& bots, const BotRules& rules) {
    return bots.turnRadius.value_or(
        rules.profile == ProfileKind::Vehicle ? profiles::VehicleProfile::kTurnRadius : 0);
}

/// Gives a query the ground and the rules that such a bot has.
void BindAsBot(IQuery& query, const Database& database, const NavigationProfileBase& profile,
               const BotSettings& settings) {
    const auto asked = [](float size, float ofMesh) { return size == ofMesh ? 0 : size; };
    query.BindToDatabase(&database);
    Access::SetLogic(query, Access::Bind(profile, BotUserData()));
    Access::AskFor(query, Body{asked(settings.radius, kRadiusOfMesh), asked(settings.height, kHeightOfMesh)},
                   true);
}

/// The direction in which the bot's route sets off, if it could turn on the spot.
Vec3f WayOfRoute(const Database& database, const BotDesc& desc, Vec3f goal) {
    AStarQuery<> search;
    BindAsBot(search, database, *desc.profile, desc.settings);
    search.SetClosestDistance(kMaxCoordinate);
    search.Initialize(desc.position, goal);
    search.PerformQueryBlocking();
    const std::span<const PathPoint> points = search.GetPath().Points();
    const auto far = std::ranges::find_if(points, [&](const PathPoint& point) {
        return PlanDistance(point.position, points[0].position) > desc.settings.turnRadius / 4;
    });
    const Vec3f way = far != points.end() ? far->position - points[0].position : goal - desc.position;
    return way * (1 / std::max(1.0F, Length(way)));
}

}  // namespace

SceneRun::SceneRun(const Scene& scene, unsigned threads)
    : tick_(scene.tick), tickCount_(scene.tickCount), sceneWorld_(scene, {}), world_({.threads = threads}) {
    Require(world_.AddDatabase(sceneWorld_.GetDatabase()));
    const KnownTags tags = sceneWorld_.ListTags();
    CrowdPlacer placer;
    for (const SceneBots& bots : scene.bots) {
        const BotType& type = TypeOf(bots, tags);
        if (!bots.crowd) {
            AddRunner(bots, type, {bots.from, bots.to});
            continue;
        }
        ReachabilityQuery<> search;
        BindAsBot(search, *sceneWorld_.GetDatabase(), *type.profile, bots.settings);
        for (const TripEnds& ends : placer.Place(bots, search, TurnRadiusOf(bots, type.rules) > 0))
            AddRunner(bots, type, ends);
    }
    Update(0);
}

const SceneRun::BotType& SceneRun::TypeOf(const SceneBots& bots, const KnownTags& tags) {
    const auto [entry, isNew] = types_.try_emplace(IdentifyRules(bots));
    BotType& type = entry->second;
    if (!isNew) return type;
    CheckLimit(bots.place, types_.size(), kMaxSceneBotTypes, "different sets of rules");

    type.name = DescribeRules(bots, FileNameOf(bots.profile));
    type.rules.threats = &sceneWorld_.GetThreats();
    if (!bots.profile.empty()) type.rules.SetProfile(bots.profile, bots.place);
    for (const std::string& key : bots.keys) type.rules.AddKey(key, bots.place);
    for (const TagCost& cost : bots.costs) {
        tags.Check(cost.tag, cost.place);
        type.rules.SetCost(cost.tag, cost.multiplier);
    }
    type.rules.slopes = bots.slopes.Over(type.rules.slopes);
    type.profile = WithPolicy(type.rules, []<class Logic>(std::type_identity<Logic>, auto* userData) {
        return std::shared_ptr<const NavigationProfileBase>(
            std::make_shared<NavigationProfile<Logic>>(userData));
    });
    return type;
}

void SceneRun::AddRunner(const SceneBots& bots, const BotType& type, const TripEnds& ends) {
    BotDesc desc{
        .position = ends.from, .profile = type.profile, .settings = bots.settings, .updatesPosition = true};
    desc.settings.turnRadius = TurnRadiusOf(bots, type.rules);
    if (bots.facing) {
        desc.facing = *bots.facing;
    } else if (desc.settings.turnRadius > 0) {
        desc.facing = WayOfRoute(*sceneWorld_.GetDatabase(), desc, ends.to);
    }
    Runner& runner = runners_.emplace_back(Require(world_.AddBot(desc), bots.place), type);

    // Nobody is there to give a new order, so a bot keeps trying for as long as the run lasts.
    NavigatorSettings settings{.waitForRoute = HUGE_VALF,
                               .maxRetries = std::numeric_limits<std::uint32_t>::max()};
    settings.closest = bots.closest.value_or(settings.closest);
    Require(runner.navigator.SetSettings(settings), bots.place);
    runner.navigator.SetOnFinished([this, &runner](const Navigator& navigator) {
        if (navigator.GetState() != NavigatorState::Arrived) return;
        runner.arrivedAt = Time();
        ++arrivedCount_;
    });
    Require(runner.navigator.MoveTo(ends.to), bots.place);
}

double SceneRun::Time() const {
    return std::round(static_cast<double>(ticksDone_) * tick_ * 1e9) / 1e9;
}

void SceneRun::Tick() {
    const double begin = Time();
    ++ticksDone_;
    sceneWorld_.PrepareTick(begin, Time());
    Update(static_cast<float>(tick_));
}

void SceneRun::Update(float seconds) {
    Require(world_.Update(seconds, {.database = DatabaseBudget(), .queries = QueryBudget()}));
}

}  // namespace wend::detail
