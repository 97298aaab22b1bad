// Streaming: sectors come and go while searches run a slice at a time.
//
// A sector is one NavData. A game would bake each by itself and load it with LoadNavData(), on any thread.

#include <vector>

#include "tutorial.h"
#include "wend/wend.h"

namespace {

constexpr float kSectorSide = 32;

wend::NavData MakeSector(int index) {
    const float x = kSectorSide * static_cast<float>(index);
    wend::NavDataBuilder builder;
    builder.AddPolygon(
        {{x, 0, 0}, {x + kSectorSide, 0, 0}, {x + kSectorSide, 0, kSectorSide}, {x, 0, kSectorSide}});
    builder.CutHole(wend::Prism::FromBox({{x + 12, -1, 12}, {x + 20, 1, 20}}));
    return tutorial::Check(builder.Build());
}

void SliceByHand(wend::Database& database, wend::AStarQuery<>& search, wend::SectorId middle) {
    search.Advance(1);
    tutorial::Check(database.RemoveNavData(middle));
    database.Update();
    // [slices]
    while (!search.IsFinished()) search.Advance(100);  // In a game, one call a frame.
    if (search.GetResult() == wend::PathResult::DataChanged) search.Restart();
    // [/slices]
    tutorial::Check(search.GetStatus() == wend::QueryStatus::Ready,
                    "the search notices that a sector has gone");
    search.PerformQueryBlocking();
    std::printf("Without the middle sector: %s\n", ToString(search.GetResult()));
    tutorial::Check(search.GetResult() == wend::PathResult::Unreachable, "there is no way across");
}

void UseQueue(wend::Database& database, wend::AStarQuery<>& search) {
    float cost = 0;
    // [queue]
    const std::unique_ptr<wend::IJobRunner> jobs = wend::MakeThreadPool(2);
    wend::QueryQueue queue;
    const wend::Status pushed = queue.Push(search, [&](wend::IQuery&) { cost = search.GetPath().Cost(); });
    while (queue.GetSize() != 0) {  // The game loop.
        database.Update({.editSteps = 16, .upkeepSteps = 5000});
        queue.Update({.steps = 2000}, jobs.get());
    }
    // [/queue]
    tutorial::Check(pushed);
    tutorial::Show("With it back, through the queue", cost, 92);
}

void UseBatch(const wend::Database& database) {
    // [batch]
    std::vector<wend::RayCanGoQuery<>> rays(32);
    float z = 0.5F;
    for (wend::RayCanGoQuery<>& ray : rays) {
        ray.BindToDatabase(&database);
        ray.Initialize({2, 0, z}, {94, 0, z});
        z += 1;
    }
    const std::unique_ptr<wend::IJobRunner> jobs = wend::MakeThreadPool(2);
    wend::QueryBatch batch(jobs.get());
    batch.Perform(rays);
    // [/batch]
    int blocked = 0;
    for (const wend::RayCanGoQuery<>& ray : rays)
        blocked += ray.GetResult() == wend::RayResult::Blocked ? 1 : 0;
    tutorial::Show("Lanes that a house blocks", blocked, 8);
}

}  // namespace

int main() {
    // The order of loading makes no difference.
    wend::Database database;
    tutorial::Check(database.AddNavData(MakeSector(2)));
    tutorial::Check(database.AddNavData(MakeSector(0)));
    const wend::SectorId middle = tutorial::Check(database.AddNavData(MakeSector(1)));
    database.Update();
    tutorial::Show("Across three sectors", wend::FindPath(database, {2, 0, 5}, {94, 0, 5})->Cost(), 92);

    const wend::Result<wend::SectorId> twice = database.AddNavData(MakeSector(1));
    tutorial::Check(!twice, "a sector that overlaps another is refused");
    std::printf("Loading one twice: %s\n", twice.GetError().message.c_str());

    wend::AStarQuery<> search;
    search.BindToDatabase(&database);
    search.Initialize({2, 0, 5}, {94, 0, 5});
    SliceByHand(database, search, middle);

    tutorial::Check(database.AddNavData(MakeSector(1)));
    UseQueue(database, search);
    UseBatch(database);
}
