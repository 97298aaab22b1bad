// Wend from C: bake a street from arrays, find paths under two policies, shut a gate, and walk a bot through
// it.
//
// usage: tutorial_c [FILE]    writes the baked street to FILE, or to street.wnav

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// [check]
#include <wend/wend_c.h>

static void Check(WendResult result) {
    if (result == WEND_OK) return;
    fprintf(stderr, "%s: %s\n", wend_get_result_name(result), wend_get_last_message());
    exit(1);
}
// [/check]

static void Expect(int holds, const char* claim) {
    if (holds) return;
    fprintf(stderr, "It is not so that %s.\n", claim);
    exit(1);
}

static const WendVec3 kHome = {5, 0, 5};
static const WendVec3 kShop = {5, 0, 25};

// 40 by 30 m of pavement. A street runs across it from z = 10 to 20, and has a crosswalk from x = 34 on.
static WendNavData BakeStreet(void) {
    // [bake]
    const WendVec3 vertices[] = {{0, 0, 0}, {40, 0, 0}, {40, 0, 30}, {0, 0, 30}};
    const uint32_t indices[] = {0, 2, 1, 0, 3, 2};
    const WendVec2 street[] = {{0, 10}, {34, 10}, {34, 20}, {0, 20}};

    WendVolumeDesc paint;
    Check(wend_default_volume_desc(&paint, sizeof paint));
    paint.corners = street;
    paint.cornerCount = 4;
    paint.bottom = -1;
    paint.top = 1;
    paint.tag.name = "street";

    WendLevel level;
    Check(wend_default_level(&level, sizeof level));
    level.vertices = vertices;
    level.vertexCount = 4;
    level.indices = indices;
    level.triangleCount = 2;
    level.volumes = &paint;
    level.volumeCount = 1;

    WendNavData navData;
    Check(wend_nav_data_bake(&level, NULL, &navData));
    // [/bake]
    return navData;
}

static WendDatabase Load(const char* file) {
    // [load]
    WendNavData navData;
    WendDatabase database;
    Check(wend_nav_data_load(file, &navData));
    Check(wend_database_create(NULL, &database));
    Check(wend_sector_add(database, navData, NULL));
    Check(wend_database_update(database, NULL));
    Check(wend_nav_data_destroy(navData));  // The database keeps the ground.
    // [/load]
    return database;
}

static WendPolicy MakeAdult(void) {
    // [table]
    const WendTagCost costs[] = {{"street", 4}, {"water", INFINITY}};
    WendPolicyDesc desc;
    Check(wend_default_policy_desc(&desc, sizeof desc));
    desc.costs = costs;
    desc.costCount = 2;

    WendPolicy adult;
    Check(wend_policy_create(&desc, &adult));
    // [/table]
    return adult;
}

// [callback]
static float WEND_CALL NeverOnStreet(void* context, const WendTag* tag) {
    (void)context;
    return strcmp(tag->name, "street") == 0 ? INFINITY : 1;
}

static WendPolicy MakeChild(void) {
    WendPolicyDesc desc;
    Check(wend_default_policy_desc(&desc, sizeof desc));
    desc.priceTag = NeverOnStreet;

    WendPolicy child;
    Check(wend_policy_create(&desc, &child));
    return child;
}
// [/callback]

static float PrintPath(WendQuery query, WendPolicy policy) {
    // [path]
    WendPathInfo info;
    WendPathPoint points[64];
    size_t count = 0;
    Check(wend_query_find_path(query, policy, kHome, kShop, NULL, &info, sizeof info));
    Check(wend_query_get_path(query, points, 64, &count));
    for (size_t index = 0; index < count; ++index)
        printf("(%.1f, %.1f) ", points[index].position.x, points[index].position.z);
    printf("costs %.1f\n", info.cost);
    // [/path]
    return info.cost;
}

static void AddGate(WendDatabase database) {
    // [edit]
    const WendVec2 corners[] = {{34, 14}, {41, 14}, {41, 15}, {34, 15}};
    WendVolumeDesc gate;
    Check(wend_default_volume_desc(&gate, sizeof gate));
    gate.corners = corners;
    gate.cornerCount = 4;
    gate.bottom = -1;
    gate.top = 1;
    gate.tag = (WendTag){.name = "gate", .label = "door", .smartObjectId = 7};
    Check(wend_volume_add(database, &gate, NULL));
    // [/edit]
}

// Returns the id of the door that the bot came through.
static uint32_t Walk(WendDatabase database, WendPolicy policy) {
    // [bot]
    WendWorld world;
    Check(wend_world_create(NULL, &world));
    Check(wend_world_add_database(world, database));

    WendBotDesc desc;
    Check(wend_default_bot_desc(&desc, sizeof desc));
    desc.position = kHome;
    desc.policy = policy;

    WendBot bot;
    Check(wend_bot_add(world, &desc, NULL, &bot));
    Check(wend_bot_set_stops_at(bot, "door", 1));
    Check(wend_bot_go_to(bot, kShop));
    // [/bot]

    uint32_t door = 0;
    WendBotStatus status = {0};
    for (int tick = 0; status.tripState != WEND_TRIP_ARRIVED; ++tick) {
        Expect(tick < 2000, "the bot arrives");
        // [tick]
        size_t count = 0;
        Check(wend_world_update(world, 0.05F, NULL));
        Check(wend_world_get_event_count(world, &count));
        for (size_t index = 0; index < count; ++index) {
            WendEvent event;
            Check(wend_world_get_event(world, index, &event, sizeof event));
            if (event.kind == WEND_EVENT_STEP_REACHED) {
                door = event.tag.smartObjectId;  // A game would open it, and answer when it is open.
                Check(wend_bot_answer_step(event.bot, 1));
            }
        }
        Check(wend_bot_get_status(bot, &status, sizeof status));
        // [/tick]
    }
    printf("The child is at (%.1f, %.1f), by door %u\n", status.position.x, status.position.z,
           (unsigned)door);
    Check(wend_world_destroy(world));
    return door;
}

int main(int argc, char** argv) {
    const char* file = argc > 1 ? argv[1] : "street.wnav";
    const WendNavData baked = BakeStreet();
    Check(wend_nav_data_save(baked, file));
    Check(wend_nav_data_destroy(baked));

    const WendDatabase database = Load(file);
    const WendPolicy adult = MakeAdult();
    const WendPolicy child = MakeChild();
    // [query]
    WendQuery query;
    Check(wend_query_create(database, &query));
    // [/query]
    // 10 m of pavement, and 10 m of street at 4 each.
    const float straight = PrintPath(query, adult);
    Expect(straight > 49.9F && straight < 50.1F, "the adult crosses the street");
    // Twice the 29.4 m to the crosswalk, and 10 m over it.
    const float detour = PrintPath(query, child);
    Expect(detour > 68.7F && detour < 69, "the child takes the crosswalk");

    AddGate(database);
    Expect(Walk(database, child) == 7, "the child stops at the gate");

    Check(wend_query_destroy(query));
    Check(wend_policy_destroy(adult));
    Check(wend_policy_destroy(child));
    Check(wend_database_destroy(database));
    return 0;
}
