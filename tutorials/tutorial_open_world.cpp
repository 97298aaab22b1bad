// An open world: a loader thread prepares the sectors ahead of a walker, and no frame waits for them.

#include <deque>
#include <future>

#include "tutorial.h"
#include "wend/wend.h"

namespace {

constexpr float kSectorSide = 32;
constexpr int kSectorCount = 6;

// A game would call LoadNavData() here.
wend::NavData LoadSector(int index) {
    const float x = kSectorSide * static_cast<float>(index);
    wend::NavDataBuilder builder;
    builder.AddPolygon(
        {{x, 0, 0}, {x + kSectorSide, 0, 0}, {x + kSectorSide, 0, kSectorSide}, {x, 0, kSectorSide}});
    builder.CutHole(wend::Prism::FromBox({{x + 12, -1, 12}, {x + 20, 1, 20}}));
    return tutorial::Check(builder.Build());
}

// [prepare]
// Neither call touches a database, so the game goes on meanwhile.
std::future<wend::PreparedSector> StartLoading(int index) {
    return std::async(std::launch::async, [index] { return wend::PreparedSector(LoadSector(index)); });
}
// [/prepare]

}  // namespace

int main() {
    wend::World world;
    wend::Database& database = world.CreateDatabase();
    std::deque<wend::SectorId> loaded{tutorial::Check(database.AddNavData(LoadSector(0)))};
    database.Update();  // Behind the loading screen there is no budget.
    const wend::Bot walker = tutorial::Check(world.AddBot({.position = {2, 0, 16}, .updatesPosition = true}));

    const auto frame = [&] { tutorial::Check(world.Update(1.0F / 30)); };
    std::future<wend::PreparedSector> next = StartLoading(1);
    for (int index = 1; index < kSectorCount; ++index) {
        // [add]
        loaded.push_back(tutorial::Check(database.AddNavData(next.get())));
        // Each frame does a share of the rest. Queries see the old ground until all of the sector is there.
        while (database.HasPendingEdits()) frame();
        // [/add]
        if (index + 1 < kSectorCount) next = StartLoading(index + 1);

        const wend::Vec3f goal{kSectorSide * static_cast<float>(index) + 26, 0, 16};
        tutorial::Check(walker.RequestPath(goal));
        for (int count = 0; count < 3000 && Distance(walker.GetPosition(), goal) > 1; ++count) frame();

        tutorial::Check(database.RemoveNavData(loaded.front()));
        loaded.pop_front();
    }
    tutorial::Check(walker.GetPosition().x > kSectorSide * kSectorCount - 8,
                    "the walker crosses every sector");
    database.Update();
    tutorial::Show("Metres of ground that are left loaded",
                   database.GetBounds().max.x - database.GetBounds().min.x, kSectorSide);
}
