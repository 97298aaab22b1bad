#include <cstring>
#include <functional>
#include <random>

#include "yard.h"

namespace wend::test {
namespace {

/// A game that makes calls in any order, with old handles, and now and then with a wild number in a struct.
class Misuse : public Yard {
public:
    template <class Item>
    Item Any(const std::vector<Item>& items) {
        return items[random_() % items.size()];
    }
    float Number(float most) {
        if (random_() % 30 == 0) return Any<float>({NAN, HUGE_VALF, -HUGE_VALF, -1, 0, 1e-30F, 1e30F});
        return most * static_cast<float>(random_() % 1000) / 1000;
    }
    WendVec3 Place() { return {Number(50), 0, Number(30)}; }
    WendBool Coin() { return random_() % 2; }

    /// Overwrites one of the four-byte members that lie from `first` to before `end`.
    template <class Struct>
    const Struct* Spoil(Struct& value, size_t first = 4, size_t end = sizeof(Struct)) {
        const auto bits =
            Any<uint32_t>({0x7FC00000, 0x7F800000, 0xFF800000, 0xFFFFFFFF, 0x7F000000, 1, 2, 0});
        if (random_() % 3 == 0)
            std::memcpy(reinterpret_cast<char*>(&value) + first + random_() % ((end - first) / 4) * 4, &bits,
                        4);
        return &value;
    }

    std::vector<std::function<WendResult()>> Edits() {
        return {[this] {
                    const std::array<WendVec2, 4> corners =
                        Rect{Number(20), Number(15), 20 + Number(9), 15 + Number(9)}.Corners();
                    WendVolumeDesc desc{sizeof desc,
                                        4,
                                        corners.data(),
                                        -1,
                                        1,
                                        0,
                                        0,
                                        {Any<const char*>({"street", "", nullptr}), "door"}};
                    return wend_volume_add(
                        database,
                        Spoil(desc, offsetof(WendVolumeDesc, bottom), offsetof(WendVolumeDesc, tag)),
                        &volumes_.emplace_back());
                },
                [this] { return wend_volume_remove(Any(volumes_)); },
                [this] {
                    WendObstacleDesc desc = Defaults(wend_default_obstacle_desc);
                    desc.position = Place();
                    desc.cutsMesh = Coin();
                    return Coin() != 0 ? wend_obstacle_add(database, Spoil(desc), &obstacles_.emplace_back())
                                       : wend_obstacle_set(Any(obstacles_), Spoil(desc));
                },
                [this] { return wend_obstacle_remove(Any(obstacles_)); },
                [this] {
                    WendLinkDesc desc = Defaults(wend_default_link_desc);
                    desc.from = Place();
                    desc.to = Place();
                    return wend_link_add(database, Spoil(desc, 4, offsetof(WendLinkDesc, tag)),
                                         &links_.emplace_back());
                },
                [this] {
                    return Coin() != 0 ? wend_link_remove(Any(links_))
                                       : wend_link_set_cost(Any(links_), Number(9));
                },
                [this] { return wend_sector_replace(sector, navData); }};
    }

    std::vector<std::function<WendResult()>> Questions() {
        return {[this] {
                    WendPathOptions options = Defaults(wend_default_path_options);
                    return FindPath(Policy(), Place(), Place(), Spoil(options));
                },
                [this] {
                    WendRayOptions options = Defaults(wend_default_ray_options);
                    WendRayHit hit;
                    return Any<decltype(&wend_query_slide)>({wend_query_slide, wend_query_cast_ray})(
                        query, Policy(), Place(), {Number(9), Number(9)}, Spoil(options), &hit, sizeof hit);
                },
                [this] {
                    WendPointOptions options = Defaults(wend_default_point_options);
                    WendPoint point;
                    return wend_query_find_closest_point(query, Policy(), Place(), Spoil(options), &point,
                                                         sizeof point);
                }};
    }

    std::vector<std::function<WendResult()>> Orders() {
        return {
            [this] {
                WendBotDesc desc = Defaults(wend_default_bot_desc);
                WendBotSettings settings = Defaults(wend_default_bot_settings);
                desc.position = Place();
                desc.policy = Policy();
                settings.turnRadius = Any<float>({0, 0, 0, 3});
                return wend_bot_add(world, Spoil(desc), Spoil(settings), &bots_.emplace_back());
            },
            [this] { return wend_bot_go_to(Bot(), Place()); },
            [this] { return wend_bot_chase(Bot(), Bot(), Number(3)); },
            [this] { return wend_bot_follow(Bot(), Bot(), {Number(3), Number(3)}); },
            [this] { return wend_bot_surround(Bot(), Bot(), Number(3), Coin(), Coin() * 3); },
            [this] {
                return Any<decltype(&wend_bot_stop)>({wend_bot_stop, wend_bot_remove, wend_bot_replan,
                                                      wend_bot_abort_link, wend_bot_complete_link})(Bot());
            },
            [this] { return (Coin() != 0 ? wend_bot_teleport : wend_bot_set_position)(Bot(), Place()); },
            [this] {
                return Coin() != 0 ? wend_bot_set_stops_at(Bot(), "door", 1)
                                   : wend_bot_answer_step(Bot(), Coin());
            },
            [this] { return wend_bot_set_policy(Bot(), Policy()); },
            [this] {
                WendBotSettings settings = Defaults(wend_default_bot_settings);
                return wend_bot_set_settings(Bot(), Spoil(settings));
            },
            [this] {
                WendFollowerSettings settings = Defaults(wend_default_follower_settings);
                return wend_bot_set_follower_settings(Bot(), Spoil(settings));
            },
            [this] {
                WendNavigatorSettings settings = Defaults(wend_default_navigator_settings);
                return wend_bot_set_navigator_settings(Bot(), Spoil(settings));
            },
            [this] { return wend_world_update(world, Number(0.5F), nullptr); }};
    }

    void ExpectSoundBots() const {
        for (const WendBot bot : bots_) {
            WendBotStatus status{};
            if (wend_bot_get_status(bot, &status, sizeof status) != WEND_OK) continue;
            EXPECT_TRUE(std::isfinite(PlanDistance(status.position, status.velocity)));
            EXPECT_TRUE(status.tag.name == nullptr || std::strlen(status.tag.name) < 10);
        }
    }

private:
    WendPolicy Policy() { return Coin() != 0 ? anywhere : offStreets; }
    WendBot Bot() { return Any(bots_); }

    std::mt19937 random_{static_cast<uint32_t>(1 + GTEST_FLAG_GET(random_seed))};
    std::vector<WendVolume> volumes_{WendVolume{}};
    std::vector<WendObstacle> obstacles_{WendObstacle{}};
    std::vector<WendLink> links_{WendLink{}};
    std::vector<WendBot> bots_{WendBot{}};
};

// --gtest_random_seed gives other calls.
TEST_F(Misuse, EveryCallEndsInAKnownResultWithAMessageAndBotsStaySound) {
    const std::vector<std::vector<std::function<WendResult()>>> kinds{Edits(), Questions(), Orders(),
                                                                      Orders()};
    std::array<int, 2> counts{};
    for (int call = 0; call < 1500; ++call) {
        const WendResult result = Any(Any(kinds))();
        ++counts[result < 0 ? 1 : 0];
        EXPECT_STRNE(wend_get_result_name(result), "unknown");
        EXPECT_NE(result, WEND_ERROR_SYSTEM);
        EXPECT_TRUE(result == WEND_OK || *wend_get_last_message() != '\0') << result;
        if (call % 10 == 0) Tick();
        ExpectSoundBots();
    }
    EXPECT_GT(counts[0], 500);
    EXPECT_GT(counts[1], 200);
}

}  // namespace
}  // namespace wend::test
