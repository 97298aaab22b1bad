// What the tests of the C API share.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "wend/wend_c.h"

/// Expects a result, and shows the message if it is another.
#define EXPECT_RESULT(call, expected) \
    EXPECT_STREQ(wend_get_result_name(call), wend_get_result_name(expected)) << wend_get_last_message()
#define EXPECT_OK(call) EXPECT_RESULT(call, WEND_OK)
/// Expects a result whose message has these words.
#define EXPECT_FAILS(call, expected, words)                                        \
    do {                                                                           \
        EXPECT_RESULT(call, expected);                                             \
        EXPECT_PRED_FORMAT2(testing::IsSubstring, words, wend_get_last_message()); \
    } while (false)

namespace wend::test {

template <class Struct>
Struct Defaults(WendResult (*fill)(Struct*, size_t)) {
    Struct value{};
    EXPECT_OK(fill(&value, sizeof value));
    return value;
}

struct Rect {
    float x0, z0, x1, z1;

    [[nodiscard]] std::array<WendVec2, 4> Corners() const {
        return {{{x0, z0}, {x1, z0}, {x1, z1}, {x0, z1}}};
    }
};

/// A level of flat rectangles.
struct Floors {
    Floors& Add(Rect rect, const char* tag, float height = 0);
    /// It points into this.
    [[nodiscard]] WendLevel Level() const;
    [[nodiscard]] WendNavData Bake(const WendBakeSettings* settings = nullptr) const;

    std::vector<WendVec3> vertices;
    std::vector<uint32_t> indices;
    std::vector<uint32_t> triangleTags;
    std::vector<WendTag> tags;
};

/// 40 by 30 m of pavement. A street runs from z = 10 to 20, with a crosswalk from x = 34 on. An island lies
/// from x = 44 to 50 and z = 0 to 10.
Floors YardFloors();
/// Those, baked once for all tests.
WendNavData DecodeYard();

WendPolicy MakePolicy(std::vector<WendTagCost> costs);
WendPolicy MakePolicy(const WendPolicyDesc& desc);

inline constexpr WendVec3 kSouth{5, 0, 5};
inline constexpr WendVec3 kNorth{5, 0, 25};
inline constexpr WendVec3 kIsland{47, 0, 5};
inline constexpr float kTick = 0.05F;

inline float PlanDistance(WendVec3 a, WendVec3 b) {
    return std::hypot(a.x - b.x, a.z - b.z);
}

/// The yard in a database that is ready to query, and in a world. A test may destroy any of these.
class Yard : public testing::Test {
public:
    Yard();
    ~Yard() override;

    /// The cost of the path, or NaN if there is none.
    [[nodiscard]] float PathCost(WendPolicy policy, WendVec3 from, WendVec3 to) const;
    [[nodiscard]] WendResult FindPath(WendPolicy policy, WendVec3 from, WendVec3 to,
                                      const WendPathOptions* options = nullptr) const;
    [[nodiscard]] std::vector<WendPathPoint> LastPath() const;
    void Update() const { EXPECT_OK(wend_database_update(database, nullptr)); }
    WendVolume AddVolume(Rect rect, WendTag tag, bool isHole = false) const;
    /// From the yard to the island.
    WendLink AddBridge(WendTraversal traversal = WEND_TRAVERSAL_LINEAR) const;

    WendBot AddBot(WendVec3 position, const WendBotSettings* settings = nullptr) const {
        return AddBot(position, anywhere, settings);
    }
    WendBot AddBot(WendVec3 position, WendPolicy policy, const WendBotSettings* settings = nullptr) const;
    static WendBotStatus StatusOf(WendBot bot);
    /// Updates the world once, and returns its events.
    std::vector<WendEvent> Tick() const;
    /// Updates the world until there is an event of this kind, and fails the test if there is none for long.
    WendEvent TickUntil(WendEventKind kind) const;

    WendNavData navData = DecodeYard();
    WendDatabase database{};
    WendSector sector{};
    WendQuery query{};
    WendWorld world{};
    WendPolicy anywhere{};
    WendPolicy offStreets = MakePolicy({{"street", HUGE_VALF}});
};

/// For a test that makes yards itself.
class Scene final : public Yard {
    void TestBody() override {}
};

}  // namespace wend::test
