#include "yard.h"

namespace wend::test {

Floors& Floors::Add(Rect rect, const char* tag, float height) {
    const auto first = static_cast<uint32_t>(vertices.size());
    for (const WendVec2 corner : rect.Corners()) vertices.push_back({corner.x, height, corner.z});
    indices.insert(indices.end(), {first, first + 2, first + 1, first, first + 3, first + 2});
    triangleTags.insert(triangleTags.end(), 2, static_cast<uint32_t>(tags.size()));
    tags.push_back({.name = tag});
    return *this;
}

WendLevel Floors::Level() const {
    WendLevel level = Defaults(wend_default_level);
    level.vertexCount = static_cast<uint32_t>(vertices.size());
    level.triangleCount = static_cast<uint32_t>(indices.size() / 3);
    level.tagCount = static_cast<uint32_t>(tags.size());
    level.vertices = vertices.data();
    level.indices = indices.data();
    level.triangleTags = triangleTags.data();
    level.tags = tags.data();
    return level;
}

WendNavData Floors::Bake(const WendBakeSettings* settings) const {
    const WendLevel level = Level();
    WendNavData navData{};
    EXPECT_OK(wend_nav_data_bake(&level, settings, &navData));
    return navData;
}

Floors YardFloors() {
    return Floors()
        .Add({0, 0, 40, 10}, "pavement")
        .Add({0, 10, 34, 20}, "street")
        .Add({34, 10, 40, 20}, "crosswalk")
        .Add({0, 20, 40, 30}, "pavement")
        .Add({44, 0, 50, 10}, "grass");
}

WendNavData DecodeYard() {
    static const std::vector<char> kBytes = [] {
        WendBakeSettings coarse = Defaults(wend_default_bake_settings);
        coarse.cellSize = 0.4F;
        const WendNavData baked = YardFloors().Bake(&coarse);
        size_t count = 0;
        EXPECT_OK(wend_nav_data_encode(baked, nullptr, 0, &count));
        std::vector<char> bytes(count);
        EXPECT_OK(wend_nav_data_encode(baked, bytes.data(), bytes.size(), &count));
        EXPECT_OK(wend_nav_data_destroy(baked));
        return bytes;
    }();
    WendNavData navData{};
    EXPECT_OK(wend_nav_data_decode(kBytes.data(), kBytes.size(), &navData));
    return navData;
}

WendPolicy MakePolicy(std::vector<WendTagCost> costs) {
    WendPolicyDesc desc = Defaults(wend_default_policy_desc);
    desc.costs = costs.data();
    desc.costCount = static_cast<uint32_t>(costs.size());
    return MakePolicy(desc);
}

WendPolicy MakePolicy(const WendPolicyDesc& desc) {
    WendPolicy policy{};
    EXPECT_OK(wend_policy_create(&desc, &policy));
    return policy;
}

Yard::Yard() {
    EXPECT_OK(wend_database_create(nullptr, &database));
    EXPECT_OK(wend_sector_add(database, navData, &sector));
    Update();
    EXPECT_OK(wend_query_create(database, &query));
    EXPECT_OK(wend_policy_create(nullptr, &anywhere));
    EXPECT_OK(wend_world_create(nullptr, &world));
    EXPECT_OK(wend_world_add_database(world, database));
}

Yard::~Yard() {
    wend_nav_data_destroy(navData);
    wend_database_destroy(database);
    wend_query_destroy(query);
    wend_world_destroy(world);
    wend_policy_destroy(anywhere);
    wend_policy_destroy(offStreets);
    // This succeeds only if no object and no byte is left.
    EXPECT_OK(wend_set_allocator(nullptr, nullptr, nullptr));
}

float Yard::PathCost(WendPolicy policy, WendVec3 from, WendVec3 to) const {
    WendPathInfo info{};
    return wend_query_find_path(query, policy, from, to, nullptr, &info, sizeof info) == WEND_OK ? info.cost
                                                                                                 : NAN;
}

WendResult Yard::FindPath(WendPolicy policy, WendVec3 from, WendVec3 to,
                          const WendPathOptions* options) const {
    return wend_query_find_path(query, policy, from, to, options, nullptr, 0);
}

std::vector<WendPathPoint> Yard::LastPath() const {
    size_t count = 0;
    EXPECT_OK(wend_query_get_path(query, nullptr, 0, &count));
    std::vector<WendPathPoint> points(count);
    EXPECT_OK(wend_query_get_path(query, points.data(), points.size(), &count));
    return points;
}

WendVolume Yard::AddVolume(Rect rect, WendTag tag, bool isHole) const {
    const std::array<WendVec2, 4> corners = rect.Corners();
    const WendVolumeDesc desc{sizeof desc, 4, corners.data(), -1, 1, 0, isHole ? 1U : 0U, tag};
    WendVolume volume{};
    EXPECT_OK(wend_volume_add(database, &desc, &volume));
    Update();
    return volume;
}

WendLink Yard::AddBridge(WendTraversal traversal) const {
    WendLinkDesc desc = Defaults(wend_default_link_desc);
    desc.from = {39, 0, 5};
    desc.to = {45, 0, 5};
    desc.traversal = traversal;
    WendLink link{};
    EXPECT_OK(wend_link_add(database, &desc, &link));
    Update();
    return link;
}

WendBot Yard::AddBot(WendVec3 position, WendPolicy policy, const WendBotSettings* settings) const {
    WendBotDesc desc = Defaults(wend_default_bot_desc);
    desc.position = position;
    desc.policy = policy;
    desc.userValue = 0x1234567890;
    WendBot bot{};
    EXPECT_OK(wend_bot_add(world, &desc, settings, &bot));
    return bot;
}

WendBotStatus Yard::StatusOf(WendBot bot) {
    WendBotStatus status{};
    EXPECT_OK(wend_bot_get_status(bot, &status, sizeof status));
    return status;
}

std::vector<WendEvent> Yard::Tick() const {
    size_t count = 0;
    EXPECT_OK(wend_world_update(world, kTick, nullptr));
    EXPECT_OK(wend_world_get_event_count(world, &count));
    std::vector<WendEvent> events(count);
    for (size_t index = 0; index < count; ++index)
        EXPECT_OK(wend_world_get_event(world, index, &events[index], sizeof(WendEvent)));
    return events;
}

WendEvent Yard::TickUntil(WendEventKind kind) const {
    for (int tick = 0; tick < 3000; ++tick) {
        for (const WendEvent& event : Tick()) {
            if (event.kind == kind) return event;
        }
    }
    ADD_FAILURE() << "no event of kind " << kind;
    return {.kind = -1, .tag = {"", ""}};
}

}  // namespace wend::test
