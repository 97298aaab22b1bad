// A cart in the town: it cannot turn on the spot, and its whole body keeps to the road.
//
// usage: tutorial_cart [FOLDER]    writes cart.svg there

#include <memory>
#include <string>

#include "tutorial.h"
#include "wend/bake/bake.h"
#include "wend/io/import.h"
#include "wend/profiles/vehicle.h"
#include "wend/wend.h"

namespace {

using tutorial::Check;
using wend::profiles::Vehicle;
using wend::profiles::VehicleProfile;

constexpr wend::Vec3f kYard{47, 0, 54};  // In the side street, which is a dead end.
constexpr wend::Vec3f kSouth{0, 0, 1};
constexpr wend::Vec3f kMarket{88, 0, 34};
constexpr float kTick = 0.05F;

int CountGearChanges(const wend::Curve& curve) {
    int changes = 0;
    for (std::size_t index = 1; index < curve.Points().size(); ++index)
        changes += curve.Points()[index].isReverse != curve.Points()[index - 1].isReverse ? 1 : 0;
    return changes;
}

/// A query gives the curve alone, for a game that drives or draws it itself.
void PlanCurves(const wend::Database& database) {
    // [query]
    wend::CurveQuery<Vehicle> search;
    search.BindToDatabase(&database);
    search.SetBody({.radius = 0.9F});
    search.SetTurnRadius(4);
    search.Initialize(kYard, kSouth, kMarket);
    search.PerformQueryBlocking();
    const wend::Curve& curve = search.GetCurve();
    const wend::CurvePoint halfway = curve.Sample(curve.Length() / 2);
    // [/query]
    Check(search.GetResult() == wend::PathResult::Found, "there is a curve to the market");
    std::printf("%.1f m with %d changes of gear; halfway at (%.1f, %.1f)\n", curve.Length(),
                CountGearChanges(curve), halfway.position.x, halfway.position.z);
    Check(CountGearChanges(curve) > 0, "the side street is too narrow to turn in without backing up");

    search.SetMayReverse(false);
    search.PerformQueryBlocking();
    std::printf("Without a reverse gear: %s\n", ToString(search.GetResult()));
    Check(search.GetResult() == wend::PathResult::NoRoomToTurn, "a cart that may not reverse is trapped");
}

wend::Bot AddCart(wend::World& world, wend::Vec3f position, wend::Vec3f facing) {
    // [bot]
    const wend::Bot cart = Check(world.AddBot({
        .position = position,
        .profile = std::make_shared<VehicleProfile>(),
        .settings = {.radius = 0.9F, .maxSpeed = 5, .maxAcceleration = 2, .turnRadius = 4},
        .updatesPosition = true,
        .facing = facing,
    }));
    // [/bot]
    return cart;
}

}  // namespace

int main(int argc, char** argv) {
    wend::World world;
    const wend::Database& database =
        world.CreateDatabase(Check(wend::Bake(Check(wend::ReadLevel(TUTORIAL_DIR "/town.obj")))));
    PlanCurves(database);

    // One cart goes to the market, another comes from there, and a third is parked in the way.
    const wend::Bot cart = AddCart(world, kYard, kSouth);
    const wend::Bot oncoming = AddCart(world, {96, 0, 33}, {-1, 0, 0});
    const wend::Bot parked = AddCart(world, {44, 0, 34}, {1, 0, 0});
    Check(cart.RequestPath(kMarket));
    wend::Path track;
    wend::Path otherTrack;
    float nearest = HUGE_VALF;
    const auto hasArrived = [](const wend::Bot& bot) { return bot.GetState() == wend::BotState::Arrived; };
    for (int tick = 0; !hasArrived(cart) || !hasArrived(oncoming); ++tick) {
        Check(tick < 2000, "both carts arrive");
        if (tick == 200) Check(oncoming.RequestPath({6, 0, 34}));
        const wend::Vec3f facing = cart.GetOutput().facing;
        Check(world.Update(kTick));
        const float driven = Length(cart.GetOutput().velocity) * kTick;
        Check(Distance(facing, cart.GetOutput().facing) <= driven / 4 + 1e-4F,
              "it never turns tighter than 4 m");
        nearest = std::min({nearest, Distance(cart.GetPosition(), oncoming.GetPosition()),
                            Distance(parked.GetPosition(), oncoming.GetPosition())});
        track.Append({cart.GetPosition()});
        otherTrack.Append({oncoming.GetPosition()});
    }
    std::printf("Both have arrived. The carts came within %.2f m of each other.\n", nearest - 1.8F);
    Check(nearest >= 1.8F, "no two carts touch");

    wend::SvgPicture picture;
    picture.SetTitle("Carts with a turning radius of 4 m");
    wend::DrawDatabase<Vehicle>(picture, database);
    wend::DrawPath(picture, track, "to the market");
    wend::DrawPath(picture, otherTrack, "from the market");
    picture.DrawPoint(parked.GetPosition(), 0.9F, {wend::DrawMeaning::Note, "parked"});
    if (argc > 1) Check(picture.Save(std::string(argv[1]) + "/cart.svg"));
}
