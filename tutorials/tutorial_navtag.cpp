// Tags and policies: three kinds of bot cross one town to the same goal, each by its own rules.
//
// usage: tutorial_navtag [FOLDER]    writes town.wnav and town.svg there

#include <algorithm>
#include <array>
#include <memory>
#include <string>
#include <vector>

#include "tutorial.h"
#include "wend/bake/bake.h"
#include "wend/io/import.h"
#include "wend/wend.h"

namespace {

using tutorial::Check;

// [policies]
struct NeverOnStreet : wend::SimpleTraverseLogic<> {
    static bool CanTraverseNavTag(void*, const wend::NavTag& tag) { return !tag.Is("street"); }
};

struct WaryOfStreet : wend::TraverseLogicWithCostPerNavTag<> {
    static bool CanTraverseNavTag(void*, const wend::NavTag& tag, float* costMultiplier) {
        if (tag.Is("street")) *costMultiplier = 4;
        return true;
    }
};

class Child : public wend::NavigationProfile<NeverOnStreet> {};
class Adult : public wend::NavigationProfile<WaryOfStreet> {};
class Dog : public wend::NavigationProfile<wend::DefaultTraverseLogic> {};
// [/policies]

constexpr wend::Vec3f kStart{22, 0, 54};
constexpr wend::Vec3f kGoal{80, 3.5F, 6};  // On the upper floor of the market hall.
constexpr float kTick = 0.05F;

struct Walker {
    std::string name;
    wend::Bot bot;
    wend::Path plan;
    std::vector<std::string> route{};  // The tags that it has walked on, in order.
    float arrivalTime = 0;

    [[nodiscard]] bool Crossed(const char* tag) const {
        return std::find(route.begin(), route.end(), tag) != route.end();
    }
};

template <class Profile>
Walker Send(wend::World& world, const char* name) {
    // [bot]
    const wend::Bot bot = Check(
        world.AddBot({.position = kStart, .profile = std::make_shared<Profile>(), .updatesPosition = true}));
    const wend::PathResult result = bot.RequestPathBlocking(kGoal);
    // [/bot]
    Check(result == wend::PathResult::Found, "every bot has a way to the goal");
    return {name, bot, bot.GetPath()};
}

void Watch(wend::World& world, Walker& walker, float time) {
    if (!walker.bot) return;
    // Asked under the child's policy, a point on the kerb counts as pavement, not as street.
    wend::TriangleFromPosQuery<NeverOnStreet> floor;
    floor.BindToDatabase(world.GetDatabase());
    floor.Initialize(walker.bot.GetPosition());
    floor.PerformQueryBlocking();
    Check(static_cast<bool>(floor.GetTriangle()), "bots stay on the mesh");
    const std::string& tag = floor.GetTriangle().GetNavTag().GetName();
    if (tag != "pavement" && (walker.route.empty() || walker.route.back() != tag))
        walker.route.push_back(tag);

    if (walker.bot.GetState() == wend::BotState::Arrived) {
        walker.arrivalTime = time;
        Check(world.RemoveBot(walker.bot));  // Makes room for the next to arrive.
    }
}

void Report(const Walker& walker) {
    std::printf("%-28s cost %5.1f, %5.1f m, arrives after %4.1f s\n    by", walker.name.c_str(),
                walker.plan.Cost(), walker.plan.Length(), walker.arrivalTime);
    for (const std::string& tag : walker.route)
        std::printf(" %s%s", tag.c_str(), &tag == &walker.route.back() ? "\n" : ",");
}

void DrawTown(const wend::Database& database, const std::array<Walker, 3>& walkers, const std::string& file) {
    wend::SvgPicture picture;
    picture.SetTitle("One town, one goal, three policies");
    wend::DrawDatabase(picture, database);
    for (const Walker& walker : walkers) wend::DrawPath(picture, walker.plan, walker.name);
    picture.DrawPoint({80, 0, 34.5F}, 0, {wend::DrawMeaning::Note, "High Street"});
    picture.DrawPoint({84, 3.5F, 11}, 0, {wend::DrawMeaning::Note, "upper floor"});
    Check(picture.Save(file));
    std::printf("Wrote %s\n", file.c_str());
}

}  // namespace

int main(int argc, char** argv) {
    const std::string folder = argc > 1 ? argv[1] : ".";

    // The level's material names become tags. A game bakes once, and ships the file.
    // [bake]
    const wend::LevelGeometry level = Check(wend::ReadLevel(TUTORIAL_DIR "/town.obj"));
    const wend::NavData town = Check(wend::Bake(level));
    Check(wend::SaveNavData(town, folder + "/town.wnav"));
    // [/bake]
    std::printf("Baked %zu triangles with %zu tags into %s/town.wnav\n", town.GetTriangleCount(),
                town.GetTags().size(), folder.c_str());

    wend::World world;
    const wend::Database& database = world.CreateDatabase(town);
    std::array walkers{Send<Child>(world, "child: street forbidden"),
                       Send<Adult>(world, "adult: street costs 4 times"),
                       Send<Dog>(world, "dog: street is like the rest")};
    for (int tick = 1; world.GetBotCount() > 0; ++tick) {
        const float time = static_cast<float>(tick) * kTick;
        Check(time < 300, "every bot arrives");
        Check(world.Update(kTick));
        for (Walker& walker : walkers) Watch(world, walker, time);
    }
    for (const Walker& walker : walkers) Report(walker);
    DrawTown(database, walkers, folder + "/town.svg");

    const auto& [child, adult, dog] = walkers;
    Check(child.Crossed("crosswalk") && !child.Crossed("street"), "the child keeps to the crosswalk");
    // Where it narrows the street is 4 m wide, and each metre of it costs 3 extra.
    Check(std::fabs(adult.plan.Cost() - adult.plan.Length() - 4 * 3) < 1, "the adult crosses at the narrows");
    Check(!dog.Crossed("bridge"), "the dog follows the street over the river");
    Check(dog.arrivalTime < adult.arrivalTime && adult.arrivalTime < child.arrivalTime, "freedom is faster");
}
