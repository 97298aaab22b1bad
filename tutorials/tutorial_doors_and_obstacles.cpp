// Doors, crates and links: a world that changes under the paths.
//
// Two rooms share a wall with a door and, further along, an open arch. Every edit is checked at once,
// and takes effect in Database::Update().

#include "tutorial.h"
#include "wend/wend.h"

namespace {

// [policy]
struct Visitor : wend::SimpleTraverseLogic<> {
    static bool CanTraverseNavTag(void* /*userData*/, const wend::NavTag& tag) {
        return !tag.Is("locked_door") && !tag.Is("vent");
    }
};
// [/policy]

wend::NavData MakeRooms() {
    wend::NavDataBuilder builder;
    builder.AddPolygon({{0, 0, 0}, {9, 0, 0}, {9, 0, 20}, {0, 0, 20}});
    builder.AddPolygon({{11, 0, 0}, {20, 0, 0}, {20, 0, 20}, {11, 0, 20}});
    builder.AddPolygon({{9, 0, 4}, {11, 0, 4}, {11, 0, 6}, {9, 0, 6}});
    builder.AddPolygon({{9, 0, 14}, {11, 0, 14}, {11, 0, 16}, {9, 0, 16}});
    return tutorial::Check(builder.Build());
}

template <class Logic>
wend::FoundPath CrossRooms(const wend::Database& database) {
    return wend::FindPath<Logic>(database, {2, 0, 5}, {18, 0, 5});
}

void UseVent(wend::Database& database) {
    // [link]
    wend::NavGraph& graph = database.GetNavGraph();
    const wend::Result<wend::LinkId> vent =
        graph.AddLink({.from = {8, 0, 1}, .to = {12, 0, 1}, .tag = "vent", .twoWay = true, .cost = 9});
    database.Update();
    const bool isAttached = vent && graph.GetLink(*vent).state == wend::LinkState::Open;
    // [/link]
    tutorial::Check(isAttached, "both ends of the vent have found a floor");

    struct Rat : wend::SimpleTraverseLogic<> {
        static bool CanTraverseNavTag(void* /*userData*/, const wend::NavTag& tag) {
            return !tag.Is("locked_door");
        }
    };
    const wend::FoundPath rat = CrossRooms<Rat>(database);
    tutorial::Show("A rat, by the vent", rat->Cost(), 2 * std::hypot(6, 4) + 9);
    tutorial::Check(rat->IsLink(1), "the path says which edge is the link");
    tutorial::Check(!CrossRooms<Visitor>(database), "the visitor does not fit");
}

}  // namespace

int main() {
    wend::Database database(MakeRooms());

    // A door is a volume. Locking it changes only its tag, so nothing is cut again.
    const wend::Prism doorway = wend::Prism::FromBox({{9.5F, -1, 3}, {10.5F, 2, 7}});
    const wend::VolumeId door = tutorial::Check(database.AddTagVolume({doorway, "door"}));
    database.Update();
    tutorial::Show("Through the door", CrossRooms<Visitor>(database)->Cost(), 16);

    tutorial::Check(database.SetTagVolumeTag(door, "locked_door"));
    database.Update();
    tutorial::Show("Locked, so by the arch", CrossRooms<Visitor>(database)->Cost(), 2 * std::hypot(7, 9) + 2);

    // While a crate is being pushed, only avoidance sees it. At rest it is cut out of the mesh.
    wend::BoxObstacle crate{.position = {10, 0, 15}, .halfExtents = {0.5F, 1.2F}};
    const wend::ObstacleId crateId = tutorial::Check(database.AddObstacle(crate));
    database.Update();
    tutorial::Check(static_cast<bool>(CrossRooms<Visitor>(database)), "a loose crate blocks no path");
    crate.cutsMesh = true;
    tutorial::Check(database.SetObstacle(crateId, crate));
    database.Update();
    std::printf("With a crate in the arch: %s\n", ToString(CrossRooms<Visitor>(database).result));

    UseVent(database);

    tutorial::Check(database.RemoveObstacle(crateId));
    tutorial::Check(database.RemoveTagVolume(door));
    database.Update();
    tutorial::Show("With the door and the crate gone", CrossRooms<Visitor>(database)->Cost(), 16);
}
