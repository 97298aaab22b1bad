// A rat, a soldier and an ogre in one keep, on one mesh.
//
// The keep is baked once, for the rat. Each larger body gets only the ways that it fits, and whatever is
// added to the database holds for all of them.

#include <array>
#include <memory>
#include <tuple>
#include <vector>

#include "tutorial.h"
#include "wend/bake/bake.h"
#include "wend/wend.h"

namespace {

// [bodies]
constexpr wend::Body kRat{.radius = 0.15F, .height = 0.3F};
constexpr wend::Body kSoldier{.radius = 0.4F, .height = 1.8F};
constexpr wend::Body kOgre{.radius = 0.9F, .height = 3};
// [/bodies]

constexpr wend::Vec3f kYard{4, 0, 3};
constexpr wend::Vec3f kHall{17, 0, 3};

struct Opening {
    float middle;
    float width;
    float height;
};

// In the wall between the yard and the hall: a rat hole, a door, a low arch and the gate.
constexpr std::array<Opening, 4> kOpenings{{{3, 0.5F, 0.5F}, {8, 1.2F, 2.1F}, {13, 3, 2.4F}, {20, 3, 4}}};

void AddBox(wend::LevelGeometry& level, wend::Vec3f low, wend::Vec3f high) {
    const auto first = static_cast<std::uint32_t>(level.vertices.size());
    for (unsigned corner = 0; corner < 8; ++corner) {
        level.vertices.push_back({(corner & 1U) != 0 ? high.x : low.x, (corner & 2U) != 0 ? high.y : low.y,
                                  (corner & 4U) != 0 ? high.z : low.z});
    }
    for (const std::uint32_t corner : {2, 6, 7, 2, 7, 3, 0, 1, 5, 0, 5, 4, 0, 4, 6, 0, 6, 2,
                                       1, 3, 7, 1, 7, 5, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6})
        level.indices.push_back(first + corner);
}

wend::NavData BakeKeep() {
    wend::LevelGeometry level;
    AddBox(level, {0, -1, 0}, {21, 0, 24});
    float wallFrom = 0;
    for (const Opening& opening : kOpenings) {
        const float near = opening.middle - opening.width / 2;
        AddBox(level, {10, 0, wallFrom}, {11, 5, near});
        wallFrom = near + opening.width;
        AddBox(level, {10, opening.height, near}, {11, 5, wallFrom});
    }
    AddBox(level, {10, 0, wallFrom}, {11, 5, 24});
    // [bake]
    // Bake for the smallest body. The headroom for taller ones is stored by default.
    wend::BakeSettings settings{.agent = {.radius = kRat.radius, .height = kRat.height, .climb = 0.15F}};
    // [/bake]
    settings.keep = {kYard};
    return tutorial::Check(wend::Bake(level, settings));
}

/// Where along the wall a path goes through it.
float OpeningOf(const wend::Path& path) {
    const std::span<const wend::PathPoint> points = path.Points();
    const auto beyond =
        std::ranges::find_if(points, [](const wend::PathPoint& point) { return point.position.x > 10.5F; });
    return beyond->position.z;
}

}  // namespace

int main() {
    wend::World world;
    wend::Database& keep = world.CreateDatabase(BakeKeep());

    // [prepare]
    // While the level loads, and not in the frame in which the first ogre thinks.
    const std::shared_ptr<const wend::Database> ogresGround = tutorial::Check(keep.ForBody(kOgre));
    // [/prepare]

    // [query]
    wend::AStarQuery<> search;
    search.BindToDatabase(&keep);
    search.SetBody(kOgre);
    search.Initialize(kYard, kHall);
    search.PerformQueryBlocking();
    // [/query]
    tutorial::Show("The ogre goes by the gate, at z =", OpeningOf(search.GetPath()), 19.4, 0.1);

    wend::SvgPicture picture;
    wend::DrawDatabase(picture, keep);
    std::vector<wend::Bot> bots;
    for (const auto& [name, body, opening] :
         {std::tuple("rat", kRat, 0), {"soldier", kSoldier, 1}, {"ogre", kOgre, 3}}) {
        // [bot]
        const wend::Bot bot = tutorial::Check(world.AddBot({
            .position = kYard,
            .settings = {.radius = body.radius, .height = body.height},
            .updatesPosition = true,
        }));
        // [/bot]
        tutorial::Check(bot.RequestPathBlocking(kHall) == wend::PathResult::Found, "each has a way");
        tutorial::Show(name, OpeningOf(bot.GetPath()), kOpenings[opening].middle,
                       kOpenings[opening].width / 2);
        wend::DrawPath(picture, bot.GetPath(), name);
        bots.push_back(bot);
    }
    for (int tick = 0; tick < 1200; ++tick) tutorial::Check(world.Update(0.05F));
    for (const wend::Bot& bot : bots)
        tutorial::Check(bot.GetState() == wend::BotState::Arrived, "each arrives");

    // One barrel in the gate leaves room for a soldier at its side, and none for an ogre.
    tutorial::Check(keep.AddObstacle(
        wend::CylinderObstacle{.position = {10.5F, 0, 20}, .radius = 0.4F, .cutsMesh = true}));
    keep.Update();
    tutorial::Check(wend::RayCanGo(*tutorial::Check(keep.ForBody(kSoldier)), {8, 0, 19.05F}, {13, 0, 19.05F}),
                    "the soldier gets past the barrel");
    search.PerformQueryBlocking();
    tutorial::Check(search.GetResult() == wend::PathResult::WayTooTight, "the ogre does not");
    const wend::Obstructions why = wend::FindObstructions(search);
    tutorial::Check(!why.inTheWay.empty(), "it is told why");
    tutorial::Show("The rat's way is this wide", why.inTheWay.front().width, 0.5, 0.05);

    tutorial::Check(picture.Save("bodies.svg"));
    std::puts("Wrote bodies.svg");
}
