// A sniper's danger map: ground that he can see costs more, so a scout goes round behind a wall.
//
// Danger does not follow tags, so it is kept for each triangle, and a per-triangle policy reads it.
// For danger that only falls off with distance, wend::ThreatCostMap is ready-made.

#include <array>
#include <functional>
#include <optional>
#include <utility>

#include "tutorial.h"
#include "wend/wend.h"

namespace {

// [map]
class SniperMap : public wend::ITriangleCostMap {
public:
    // The game's own test, such as a ray in its physics. The navmesh does not know what blocks sight.
    using SightTest = std::function<bool(wend::Vec3f from, wend::Vec3f to)>;

    explicit SniperMap(SightTest canSee) : canSee_(std::move(canSee)) {}

    void SetSniper(std::optional<wend::Vec3f> position) {
        sniper_ = position;
        RequestRecompute();
    }

    // The database also calls this when the ground under the map changes.
    void Recompute() override {
        if (!sniper_) return;
        const wend::Vec3f reach{kRange, 2, kRange};
        const auto price = [&](wend::NavTriangle triangle) {
            const wend::Vec3f centre = triangle.GetCentre();
            const float nearness = 1 - Distance(*sniper_, centre) / kRange;
            if (nearness > 0 && canSee_(*sniper_, centre)) {
                tutorial::Check(SetCostMultiplier(triangle, 1 + 20 * nearness));
            }
        };
        tutorial::Check(InitAndBrowseAllTrianglesInBox3f({*sniper_ - reach, *sniper_ + reach}, price));
    }

private:
    static constexpr float kRange = 28;
    SightTest canSee_;
    std::optional<wend::Vec3f> sniper_;
};
// [/map]

// [policy]
struct Scout : wend::TraverseLogicWithCostPerTriangle<> {
    using UserData = const SniperMap;

    static bool CanTraverseNavTriangle(const SniperMap* map, wend::NavTriangle triangle,
                                       float* costMultiplier) {
        *costMultiplier = map->GetCostMultiplier(triangle);
        return true;
    }
    // Saves the search from looking at every triangle for the smallest multiplier.
    static float GetHeuristicFromDistanceToDest(const SniperMap* map, float distance) {
        return distance * map->GetLeastCostMultiplier();
    }
};
// [/policy]

constexpr std::array kWalls{wend::Box3f{{14, -1, 21}, {46, 3, 22}}};

wend::NavData MakeYard() {
    wend::NavDataBuilder builder;
    builder.AddPolygon({{0, 0, 0}, {60, 0, 0}, {60, 0, 34}, {0, 0, 34}});
    for (const wend::Box3f& wall : kWalls) builder.CutHole(wend::Prism::FromBox(wall));
    return tutorial::Check(builder.Build());
}

}  // namespace

int main() {
    wend::Database database(MakeYard());
    const std::size_t triangleCount = database.GetTriangleCount();
    SniperMap danger(
        [](wend::Vec3f from, wend::Vec3f to) { return tutorial::HaveEyeContact(kWalls, from, to); });
    danger.BindToDatabase(&database);
    danger.SetSniper(wend::Vec3f{30, 0, 2});
    database.Update();

    const wend::Vec3f start{2, 0, 16};
    const wend::Vec3f goal{58, 0, 16};
    const wend::FoundPath wary = wend::FindPath<Scout>(database, start, goal, &danger);
    tutorial::Check(static_cast<bool>(wary), "the scout finds a way");
    std::printf("Under fire: %.1f m, at a cost of %.1f\n", wary->Length(), wary->Cost());
    tutorial::Check(wary->Length() > 2 * std::hypot(12, 6) + 32, "it goes behind the wall");
    tutorial::Check(wary->Cost() < 2 * wary->Length(), "it is out of sight for most of the way");

    wend::SvgPicture picture;
    wend::DrawDatabase<Scout>(picture, database, &danger);
    wend::DrawPath(picture, *wary, "scout");
    picture.DrawPoint({30, 0, 2}, 0, {wend::DrawMeaning::Note, "sniper"});
    tutorial::Check(picture.Save("danger_map.svg"));
    std::puts("Wrote danger_map.svg");

    danger.SetSniper(std::nullopt);
    database.Update();
    tutorial::Show("Cost once the sniper has gone",
                   wend::FindPath<Scout>(database, start, goal, &danger)->Cost(), 56, 0.3);
    tutorial::Check(database.GetTriangleCount() == triangleCount,
                    "the map has given its small triangles back");
}
