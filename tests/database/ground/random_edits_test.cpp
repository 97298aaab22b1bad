#include <gtest/gtest.h>

#include <array>
#include <thread>

#include "support/live_ground.h"
#include "wend/database/nav_graph.h"

namespace wend::test {
namespace {

constexpr float kEditedSize = 24;

// Makes random edits, and keeps a list from which the same state can be built afresh.
class EditedWorld {
public:
    EditedWorld(const Placement& at, std::uint64_t seed)
        : at_(at), random_(seed), outlines_(seed, kEditedSize), sectors_(MakeSectors(at)) {
        for (std::size_t index = 0; index < sectors_.size(); ++index) ToggleSector(index);
    }

    Database& Live() { return live_; }

    void Edit() {
        const std::uint32_t kind = random_.Below(20);
        if (kind == 0) {
            const std::size_t index = random_.Below(sectors_.size());
            if (!sectorIds_[index] || random_.Below(3) == 0) ToggleSector(index);
        } else if (kind < 3) {
            EditLinks();
        } else if (kind == 3 && !volumes_.empty()) {
            const VolumeId id = volumes_[random_.Below(volumes_.size())];
            EXPECT_NE(static_cast<bool>(live_.SetTagVolumeTag(id, AnyTag())), live_.GetTagVolume(id)->isHole);
        } else if (random_.Below(24) < volumes_.size()) {
            EXPECT_TRUE(live_.RemoveTagVolume(TakeAny(volumes_)));
        } else {
            AddVolume();
        }
    }

    void BuildAfresh(Database& fresh) const {
        for (const VolumeId id : volumes_) EXPECT_TRUE(fresh.AddTagVolume(*live_.GetTagVolume(id)));
        for (const auto& [id, link] : links_) EXPECT_TRUE(fresh.GetNavGraph().AddLink(link));
        for (std::size_t index = sectors_.size(); index-- > 0;) {
            if (sectorIds_[index]) {
                EXPECT_TRUE(fresh.AddNavData(sectors_[index]));
            }
        }
        UpdateAndValidate(fresh);
    }

    Vec3f AnyPosition() {
        const float x = random_.Between(0, kEditedSize);
        return at_.At(x, random_.Between(0, kEditedSize));
    }

private:
    // Four with seams that do not match, one of them in several cells, and a ramp up from the edge.
    static std::array<NavData, 5> MakeSectors(const Placement& at) {
        NavDataBuilder ramp;
        ramp.AddPolygon({at.At(24, 2), at.At(28, 2), at.At(28, 9), at.At(24, 9)});
        ramp.AddPolygon({at.At(28, 2), at.At(28, 9), at.At(30, 9, 1), at.At(30, 2, 1)});
        ramp.AddPolygon({at.At(26, 3, 0.6), at.At(26, 8, 0.6), at.At(4, 8, 4), at.At(4, 3, 4)});
        return {TiledSector(at, {0, 0}, {12, 12}, 15, 14), TiledSector(at, {12, 0}, {24, 12}, 4, 3),
                TiledSector(at, {0, 12}, {9, 24}, 1, 1), TiledSector(at, {9, 12}, {24, 24}, 5, 6),
                *ramp.Build()};
    }

    template <class Item>
    Item TakeAny(std::vector<Item>& items) {
        const auto place = items.begin() + random_.Below(items.size());
        Item item = std::move(*place);
        items.erase(place);
        return item;
    }

    NavTag AnyTag() { return std::to_string(random_.Below(4)); }

    void ToggleSector(std::size_t index) {
        if (sectorIds_[index]) {
            EXPECT_TRUE(live_.RemoveNavData(std::exchange(sectorIds_[index], {})));
        } else {
            sectorIds_[index] = *live_.AddNavData(sectors_[index]);
        }
    }

    void EditLinks() {
        if (random_.Below(6) < links_.size()) {
            EXPECT_TRUE(live_.GetNavGraph().RemoveLink(TakeAny(links_).first));
            return;
        }
        const LinkDesc link{.from = AnyPosition(), .to = AnyPosition(), .twoWay = random_.Below(2) == 0};
        links_.emplace_back(*live_.GetNavGraph().AddLink(link), link);
    }

    void AddVolume() {
        const Prism prism = PlacedPrism(at_, outlines_.Next(), -1, 0.3 + random_.Below(3));
        const Result<VolumeId> id =
            live_.AddTagVolume({prism, AnyTag(), static_cast<int>(random_.Below(2)), random_.Below(2) == 0});
        if (id) volumes_.push_back(*id);
        EXPECT_TRUE(id || id.GetError().code == ErrorCode::InvalidOutline);
    }

    Placement at_;
    detail::Random random_;
    AwkwardOutlines outlines_;
    Database live_;
    std::array<NavData, 5> sectors_;
    std::array<SectorId, 5> sectorIds_;
    std::vector<VolumeId> volumes_;
    std::vector<std::pair<LinkId, LinkDesc>> links_;
};

struct Errand {
    Vec3f from;
    Vec3f to;
    float length = 0;
};

// Runs the searches on the edited database, each on a thread of its own if asked.
void ExpectSameAsAfresh(EditedWorld& world, bool useThreads) {
    Database fresh({.useLandmarks = false});
    world.BuildAfresh(fresh);
    EXPECT_NEAR(LiveWallLength(world.Live()), LiveWallLength(fresh), 0.02);
    std::array<Errand, 4> errands;
    std::vector<std::thread> readers;
    for (Errand& errand : errands) {
        errand = {world.AnyPosition(), world.AnyPosition()};
        const auto search = [&] { errand.length = ShortestLength(world.Live(), errand.from, errand.to); };
        if (useThreads) {
            readers.emplace_back(search);
        } else {
            search();
        }
    }
    for (std::thread& reader : readers) reader.join();
    for (const Errand& errand : errands) {
        EXPECT_NEAR(errand.length, ShortestLength(fresh, errand.from, errand.to), 0.005);
        EXPECT_EQ(LiveTagAt(world.Live(), errand.from), LiveTagAt(fresh, errand.from));
    }
}

void RunRandomEdits(const Placement& at, std::uint64_t seed, int editCount, bool useThreads) {
    EditedWorld world(at, seed);
    for (int edit = 1; edit <= editCount && !::testing::Test::HasFailure(); ++edit) {
        SCOPED_TRACE("seed " + std::to_string(seed) + ", edit " + std::to_string(edit));
        world.Edit();
        if (edit % 7 == 0) world.Edit();
        // Landmarks are mostly left behind, as in a busy game, and now and then allowed to catch up.
        UpdateAndValidate(world.Live(), {.upkeepSteps = edit % 100 == 50 ? kUnlimitedSteps : 200});
        if (edit % 5 == 0) ExpectSameAsAfresh(world, useThreads);
    }
}

WEND_PLACED_SUITE(RandomEdits);

TEST_P(RandomEdits, LeaveWhatAFreshDatabaseHas) {
    // Run with --gtest_shuffle and --gtest_repeat to try other seeds.
    const int seed = GTEST_FLAG_GET(shuffle) ? ::testing::UnitTest::GetInstance()->random_seed() : 1;
    RunRandomEdits(GetParam(), static_cast<std::uint64_t>(seed), 500, false);
}

TEST(RandomEditing, ReaderThreadsBetweenUpdatesGetTheAnswersOfAFreshDatabase) {
    RunRandomEdits(kPlacements[2], 2, 300, true);
}

}  // namespace
}  // namespace wend::test
