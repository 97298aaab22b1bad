/// @file
/// Wend for C99, and for any language that can call C. Link `wend::c`. docs/c-api.md is the manual.
///
/// - Lengths are in metres, with Y up. Text is UTF-8. Arguments are copied, unless a comment says otherwise.
/// - A call that fails changes nothing, and wend_get_last_message() says why.
/// - A struct that begins with `structSize` gets its defaults from a `wend_default_` function. Where it is
///   called `settings`, `options` or `budget`, null stands for the defaults.
/// - Such structs, and those that are passed with a `size`, may gain members at their ends. Pass `sizeof`.
/// - A call that fills an array sets `count` to the number that there are. If `capacity` is too small it
///   fills nothing and fails, unless the array is null: that asks for the number alone.
#ifndef WEND_WEND_C_H
#define WEND_WEND_C_H

// NOLINTBEGIN(modernize-*, performance-enum-size, readability-identifier-naming): this is C.
#include <stddef.h>
#include <stdint.h>

/// @cond INTERNAL
#ifdef _WIN32
#define WEND_CALL __cdecl
#define WEND_C_API
#else
#define WEND_CALL
#define WEND_C_API __attribute__((visibility("default")))
#endif
/// @endcond

#ifdef __cplusplus
extern "C" {
#endif

/// The version of this header: major * 10000 + minor * 100 + patch.
#define WEND_C_VERSION 100
/// In a float that says so, leaves the value to Wend.
#define WEND_AUTO (-1.0F)

/// @name Results
/// @{

/// How a call ended. Only WEND_OK means yes. Other answers are above zero, and errors are below.
typedef int32_t WendResult;
/// The values of WendResult.
enum {
    WEND_OK = 0,  ///< It is done, the path leads to the goal, or the ray is clear.

    WEND_PARTIAL = 1,           ///< The goal cannot be reached. The path or trip ends near it.
    WEND_BLOCKED = 2,           ///< A wall, forbidden ground or a forbidden transition is in the way.
    WEND_WRONG_FLOOR = 3,       ///< The ray is clear in plan, but arrives above or below its end.
    WEND_NONE_IN_REACH = 4,     ///< No allowed ground is within the hooking tolerance.
    WEND_START_OUTSIDE = 5,     ///< No floor is under the start.
    WEND_GOAL_OUTSIDE = 6,      ///< No floor is under the goal.
    WEND_START_FORBIDDEN = 7,   ///< The policy forbids the ground at the start.
    WEND_GOAL_FORBIDDEN = 8,    ///< The policy forbids the ground at the goal.
    WEND_UNREACHABLE = 9,       ///< No route exists under the policy.
    WEND_STEP_LIMIT = 10,       ///< The search used up its steps.
    WEND_START_TOO_TIGHT = 11,  ///< The body does not fit at the start.
    WEND_GOAL_TOO_TIGHT = 12,   ///< The body does not fit at the goal.
    WEND_WAY_TOO_TIGHT = 13,    ///< Only a smaller body has a route.
    WEND_NO_ROOM_TO_TURN = 14,  ///< No route was found within the turning circle.
    WEND_CLOSED = 15,           ///< Every route leads through a step that has refused the bot.
    WEND_STUCK = 16,            ///< The bot got no further, however often it planned anew.
    WEND_TARGET_LOST = 17,      ///< The bot that it was after has been removed.
    WEND_NOT_LOADED = 18,       ///< The bot is as near as the loaded sectors let it get.
    WEND_TOO_BIG = 19,          ///< The bot does not fit where it is, at the goal or on the way.

    WEND_ERROR_INVALID_ARGUMENT = -1,  ///< A pointer is null, or a value is NaN, negative or out of range.
    WEND_ERROR_INVALID_HANDLE = -2,    ///< A handle is null, stale, of another kind or from elsewhere.
    WEND_ERROR_BUSY = -3,              ///< Another thread, or the call that called back, uses the object.
    WEND_ERROR_BUFFER_TOO_SMALL = -4,  ///< The capacity is below the count, which has been set.
    WEND_ERROR_INVALID_OUTLINE = -5,   ///< An outline has under three corners or no area, or crosses itself.
    WEND_ERROR_INVALID_MESH = -6,      ///< Triangles do not form a sound mesh.
    WEND_ERROR_INVALID_COST = -7,      ///< A multiplier is zero, negative or NaN.
    WEND_ERROR_SECTOR_OVERLAP = -8,    ///< The sector covers ground that another covers.
    WEND_ERROR_WRONG_STATE = -9,       ///< The call makes no sense just now.
    WEND_ERROR_NO_WALKABLE_GROUND = -10,  ///< The level holds nothing to stand on.
    WEND_ERROR_LIMIT_EXCEEDED = -11,      ///< A count or size is beyond what Wend can hold.
    WEND_ERROR_FILE_ACCESS = -12,         ///< A file cannot be opened, read or written.
    WEND_ERROR_BAD_FORMAT = -13,          ///< Bytes are cut off, damaged or of another kind.
    WEND_ERROR_UNSUPPORTED = -14,         ///< A file or a struct is of a later version than this library.
    WEND_ERROR_CANCELLED = -15,           ///< The progress callback asked to stop.
    WEND_ERROR_HEADROOM_UNKNOWN = -16,    ///< The body is taller than the mesh has headroom stored for.
    WEND_ERROR_SYSTEM = -17               ///< The system refused memory or a thread, or a callback threw.
};

/// The library's version, in the form of WEND_C_VERSION. It serves programs of its own and earlier versions.
WEND_C_API uint32_t WEND_CALL wend_get_version(void);
/// A result's name in snake case, or "unknown". It lasts for good.
WEND_C_API const char* WEND_CALL wend_get_result_name(WendResult result);
/// One line on this thread's last result other than WEND_OK. It lasts until the next such.
WEND_C_API const char* WEND_CALL wend_get_last_message(void);
/// @}

/// @name Handles
/// All bits zero is the null handle. The first five kinds are destroyed by the game, in any order and on any
/// thread. That ends the handle at once, and the object when nothing uses it any more.
/// @{

/// One sector of walkable ground, which never changes.
typedef struct WendNavData {
    uint64_t bits;  ///< Opaque.
} WendNavData;
/// The live mesh: sectors with their edits.
typedef struct WendDatabase {
    uint64_t bits;  ///< Opaque.
} WendDatabase;
/// Which ground a kind of bot may cross, and at what cost. It never changes.
typedef struct WendPolicy {
    uint64_t bits;  ///< Opaque.
} WendPolicy;
/// The working memory of one thread's queries on one database, and its last path.
typedef struct WendQuery {
    uint64_t bits;  ///< Opaque.
} WendQuery;
/// Bots, and the updates of the databases that they walk on.
typedef struct WendWorld {
    uint64_t bits;  ///< Opaque.
} WendWorld;

/// A sector in a database.
typedef struct WendSector {
    uint64_t owner;       ///< Opaque.
    uint32_t index;       ///< Its slot, the same in every run of a game.
    uint32_t generation;  ///< Which use of the slot, likewise. Zero in the null handle.
} WendSector;
/// A tag volume in a database.
typedef struct WendVolume {
    uint64_t owner;       ///< Opaque.
    uint32_t index;       ///< As in WendSector.
    uint32_t generation;  ///< As in WendSector.
} WendVolume;
/// An obstacle in a database.
typedef struct WendObstacle {
    uint64_t owner;       ///< Opaque.
    uint32_t index;       ///< As in WendSector.
    uint32_t generation;  ///< As in WendSector.
} WendObstacle;
/// A link in a database.
typedef struct WendLink {
    uint64_t owner;       ///< Opaque.
    uint32_t index;       ///< As in WendSector.
    uint32_t generation;  ///< As in WendSector.
} WendLink;
/// A bot in a world, with its navigator.
typedef struct WendBot {
    uint64_t owner;       ///< Opaque.
    uint32_t index;       ///< As in WendSector.
    uint32_t generation;  ///< As in WendSector.
} WendBot;
/// @}

/// @name Values
/// @{

/// Zero is false, and all else is true. Wend gives 0 or 1.
typedef uint32_t WendBool;

/// A position or direction in plan.
typedef struct WendVec2 {
    float x;  ///< Along the X axis.
    float z;  ///< Along the Z axis.
} WendVec2;

/// A position or direction.
typedef struct WendVec3 {
    float x;  ///< Along the X axis.
    float y;  ///< Upward.
    float z;  ///< Along the Z axis.
} WendVec3;

/// What a piece of ground or a link is. The text of a tag that Wend hands out lasts until the database is
/// next edited or updated, or is gone.
typedef struct WendTag {
    const char* name;   ///< Such as "street". Given to Wend, null means "ground". From Wend, no tag.
    const char* label;  ///< What a bot has to deal with on entering, such as "door". Null or empty for none.
    uint32_t smartObjectId;  ///< The game object that it belongs to, or 0.
    int32_t userValues[4];   ///< The game's own.
} WendTag;

/// The body that a mesh is made for.
typedef struct WendAgent {
    float radius;        ///< How far the mesh keeps from walls. 0.4.
    float height;        ///< The least headroom. 1.8.
    float climb;         ///< The highest step. 0.4.
    float slopeDegrees;  ///< The steepest ground. 45.
} WendAgent;

/// Who moves. A body that is larger than the mesh's own gets only the ground and links that it fits.
typedef struct WendBody {
    float radius;  ///< Zero stands for that of the mesh.
    float height;  ///< Zero stands for that of the mesh.
} WendBody;

/// How far from a position its floor may be.
typedef struct WendHooking {
    float up;        ///< Above it. 1.
    float down;      ///< Below it. 2.
    float sideways;  ///< In plan. 0.5, unless the struct that holds it says otherwise.
} WendHooking;

/// The size of a sector or a database.
typedef struct WendMeshInfo {
    uint32_t triangleCount;  ///< How many triangles it has.
    uint32_t linkCount;      ///< How many links it has.
    WendVec3 min;            ///< The lowest corner of the box around it.
    WendVec3 max;            ///< The opposite corner.
    WendAgent agent;         ///< The body that it was made for.
} WendMeshInfo;

/// A triangle of the live mesh.
typedef struct WendTriangle {
    WendTag tag;          ///< With volumes applied.
    WendVec3 corners[3];  ///< Wound to face upward.
} WendTriangle;
/// @}

/// @name Hooks
/// Each is for the whole process, and is set while no other thread is inside Wend. Its functions are called
/// on whichever threads run Wend, and must not call Wend. Null functions bring back the default.
/// @{

/// Returns `bytes` bytes, never zero, at a multiple of `alignment`. Null ends the program.
typedef void*(WEND_CALL* WendAllocate)(void* context, size_t bytes, size_t alignment);
/// Takes a block back, with the size and alignment that it was asked for with.
typedef void(WEND_CALL* WendDeallocate)(void* context, void* block, size_t bytes, size_t alignment);
/// Replaces the allocator. It fails with WEND_ERROR_WRONG_STATE while any object exists.
WEND_C_API WendResult WEND_CALL wend_set_allocator(WendAllocate allocate, WendDeallocate deallocate,
                                                   void* context);

/// Hears that a piece of work begins. `name` lasts for good, and the result comes back at the zone's end.
typedef uint64_t(WEND_CALL* WendBeginZone)(void* context, const char* name);
/// Hears that the zone which this thread began last has ended.
typedef void(WEND_CALL* WendEndZone)(void* context, uint64_t zone);
/// Replaces the profiler.
WEND_C_API WendResult WEND_CALL wend_set_profiler(WendBeginZone beginZone, WendEndZone endZone,
                                                  void* context);

/// How much a log line matters.
typedef int32_t WendLogLevel;
/// The values of WendLogLevel.
enum {
    WEND_LOG_INFO = 0,     ///< The ordinary course of things.
    WEND_LOG_WARNING = 1,  ///< Something that the game may not expect.
    WEND_LOG_ERROR = 2     ///< The program is about to end.
};
/// Takes one line, which lasts only for the call.
typedef void(WEND_CALL* WendWriteLog)(void* context, WendLogLevel level, const char* line);
/// Replaces the logger, which gets the lines of level `least` and above.
WEND_C_API WendResult WEND_CALL wend_set_logger(WendWriteLog write, WendLogLevel least, void* context);
/// @}

/// @name Volumes, obstacles and links
/// @{

/// A prism that retags the ground inside it, or takes that ground away.
typedef struct WendVolumeDesc {
    uint32_t structSize;      ///< Set by wend_default_volume_desc().
    uint32_t cornerCount;     ///< Three or more.
    const WendVec2* corners;  ///< Its outline, in either order. It must not cross itself.
    float bottom;             ///< The lowest height inside.
    float top;                ///< The highest height inside.
    int32_t priority;         ///< Where tags overlap the highest wins, and of equal ones the last.
    WendBool isHole;          ///< Takes the ground away, whatever other volumes say.
    WendTag tag;              ///< Of the ground inside.
} WendVolumeDesc;
/// Fills in the defaults.
WEND_C_API WendResult WEND_CALL wend_default_volume_desc(WendVolumeDesc* desc, size_t size);

/// The shape of an obstacle. Both stand upright.
typedef int32_t WendShape;
/// The values of WendShape.
enum {
    WEND_SHAPE_BOX = 0,      ///< It has `halfExtents` and `yaw`.
    WEND_SHAPE_CYLINDER = 1  ///< It has a `radius`.
};

/// A crate, a car or a barrel, at its real size.
typedef struct WendObstacleDesc {
    uint32_t structSize;   ///< Set by wend_default_obstacle_desc().
    WendShape shape;       ///< A box by default.
    WendVec3 position;     ///< The middle of its underside.
    WendVec2 halfExtents;  ///< Half a box's size along its own X and Z axes. 0.5 each.
    float yaw;             ///< Radians about +Y: a box's own X axis is (cos yaw, 0, -sin yaw).
    float radius;          ///< Of a cylinder. 0.5.
    float height;          ///< From its underside to its top. 1.
    WendVec3 velocity;     ///< For avoidance to look ahead. Wend never moves an obstacle.
    WendBool cutsMesh;     ///< Whether paths go round it. Otherwise only avoidance sees it.
} WendObstacleDesc;
/// Fills in the defaults.
WEND_C_API WendResult WEND_CALL wend_default_obstacle_desc(WendObstacleDesc* desc, size_t size);

/// How a bot moves along a link.
typedef int32_t WendTraversal;
/// The values of WendTraversal.
enum {
    WEND_TRAVERSAL_LINEAR = 0,  ///< In a straight line.
    WEND_TRAVERSAL_JUMP = 1,    ///< On a parabola.
    WEND_TRAVERSAL_LADDER = 2   ///< It lines up, climbs and steps off.
};

/// A way between two places that does not follow the mesh.
typedef struct WendLinkDesc {
    uint32_t structSize;      ///< Set by wend_default_link_desc().
    WendVec3 from;            ///< Where a bot enters.
    WendVec3 to;              ///< Where it comes out.
    WendBool isTwoWay;        ///< Whether it may also be taken backwards.
    float cost;               ///< Before the policy's multiplier. WEND_AUTO, the default, is its length.
    WendTraversal traversal;  ///< Linear by default.
    uint32_t capacity;        ///< How many bots may be on it at once; 0 for any number.
    WendVec3 fromSpan;    ///< Makes it wide: the edge, with `from` in its middle, along which it is entered.
    WendVec3 toSpan;      ///< The same at `to`.
    float arcHeight;      ///< How far above its higher end a jump peaks. WEND_AUTO leaves that to each bot.
    float arcStepOff;     ///< With an `arcHeight`, how much of the way is level, at the higher end.
    float hookingRadius;  ///< How far sideways its ends may hook, or WEND_AUTO.
    float maxRadius;      ///< No wider body takes it. Infinity.
    float maxHeight;      ///< No taller body takes it. Infinity.
    WendTag tag;          ///< Named "link" by default.
} WendLinkDesc;
/// Fills in the defaults.
WEND_C_API WendResult WEND_CALL wend_default_link_desc(WendLinkDesc* desc, size_t size);

/// Whether a link can be taken.
typedef int32_t WendLinkState;
/// The values of WendLinkState.
enum {
    WEND_LINK_OPEN = 0,               ///< Paths may take it, if their policy allows.
    WEND_LINK_DISABLED = 1,           ///< The game has switched it off.
    WEND_LINK_WAITING_FOR_FLOOR = 2,  ///< An end has no floor in reach.
    WEND_LINK_PENDING = 3             ///< It was added after the last update.
};

/// What is known of a link.
typedef struct WendLinkInfo {
    WendLinkState state;      ///< Whether it can be taken.
    WendTraversal traversal;  ///< How bots move along it.
    WendVec3 from;            ///< Its start, hooked onto the floor if it has one.
    WendVec3 to;              ///< Its end, likewise.
    float cost;               ///< Its own, or else its length.
    WendBool isTwoWay;        ///< Whether it may also be taken backwards.
    WendTag tag;              ///< What policies judge it by.
} WendLinkInfo;
/// @}

/// @name Loading, saving and baking
/// @{

/// A level's collision triangles. One with corners a, b, c can be stood on if (b - a) x (c - a) points up.
typedef struct WendLevel {
    uint32_t structSize;            ///< Set by wend_default_level().
    uint32_t vertexCount;           ///< Of `vertices`.
    uint32_t triangleCount;         ///< A third of the length of `indices`.
    uint32_t tagCount;              ///< Of `tags`.
    const WendVec3* vertices;       ///< They need not be welded.
    const uint32_t* indices;        ///< Three for each triangle, into `vertices`.
    const uint32_t* triangleTags;   ///< One for each triangle, into `tags`. If null, all ground is "ground".
    const WendTag* tags;            ///< Usually one for each material.
    const WendVolumeDesc* volumes;  ///< They tag or remove ground for good.
    const WendLinkDesc* links;      ///< Stored with the mesh.
    uint32_t volumeCount;           ///< Of `volumes`.
    uint32_t linkCount;             ///< Of `links`.
} WendLevel;
/// Fills in an empty level.
WEND_C_API WendResult WEND_CALL wend_default_level(WendLevel* level, size_t size);

/// Hears how much of a bake is done, from 0 to 1, and returns false to cancel. Calls never overlap.
typedef WendBool(WEND_CALL* WendProgress)(void* context, float fraction);
/// Hears a warning, which lasts only for the call.
typedef void(WEND_CALL* WendWarning)(void* context, const char* line);

/// How to bake.
typedef struct WendBakeSettings {
    uint32_t structSize;          ///< Set by wend_default_bake_settings().
    uint32_t threads;             ///< How many work; 0 for one a core. The result is the same. 1.
    WendAgent agent;              ///< The body that the mesh is for.
    WendBool hasReversedWinding;  ///< The level's triangles are wound the other way, as Godot's are.
    float cellSize;               ///< The spacing at which floors are sampled. Zero picks one.
    float cellHeight;       ///< A quarter of how far the mesh may be from slopes. Zero goes by the climb.
    float maxEdgeLength;    ///< Splits triangles with a longer edge. Zero splits none.
    float minIslandArea;    ///< Drops cut-off ground with fewer square metres. 1.
    float tallestBody;      ///< Headroom is stored up to this height. Zero picks at least 6.
    float maxDropHeight;    ///< Finds links down from ledges, tagged "drop". Zero finds none.
    float maxClimbHeight;   ///< Finds links up onto ledges, tagged "climb". Zero finds none.
    float maxJumpDistance;  ///< Finds links over gaps, tagged "jump". Zero finds none.
    float maxJumpHeight;    ///< How far above or below its start a jump may land. 0.5.
    float linkSpacing;      ///< About how far apart the links of a curved ledge are. 2.
    WendBool isSector;      ///< Bakes only the rectangle below. Sectors that share a side join.
    WendVec2 sectorMin;     ///< Its corner with the lowest x and z.
    WendVec2 sectorMax;     ///< The opposite corner.
    uint32_t unwalkableTagCount;        ///< Of `unwalkableTags`.
    uint32_t seedCount;                 ///< Of `seeds`.
    const char* const* unwalkableTags;  ///< Names of the level's tags that cannot be stood on.
    const WendVec3* seeds;              ///< If there are any, only ground that can be reached from one stays.
    WendProgress onProgress;            ///< May be null. It may be called on the bake's other threads.
    WendWarning onWarning;              ///< May be null.
    void* context;                      ///< The first argument of both.
} WendBakeSettings;
/// Fills in the defaults.
WEND_C_API WendResult WEND_CALL wend_default_bake_settings(WendBakeSettings* settings, size_t size);

/// Finds the ground of a level on which the centre of the agent fits.
WEND_C_API WendResult WEND_CALL wend_nav_data_bake(const WendLevel* level, const WendBakeSettings* settings,
                                                   WendNavData* navData);
/// Reads a `.wnav` file.
WEND_C_API WendResult WEND_CALL wend_nav_data_load(const char* path, WendNavData* navData);
/// Reads the bytes of a `.wnav` file.
WEND_C_API WendResult WEND_CALL wend_nav_data_decode(const void* bytes, size_t count, WendNavData* navData);
/// Writes a `.wnav` file, whole or not at all.
WEND_C_API WendResult WEND_CALL wend_nav_data_save(WendNavData navData, const char* path);
/// Gives the bytes of a `.wnav` file.
WEND_C_API WendResult WEND_CALL wend_nav_data_encode(WendNavData navData, void* bytes, size_t capacity,
                                                     size_t* count);
/// Does now, as on a loading thread, the work that a database would else do for this sector in its updates.
WEND_C_API WendResult WEND_CALL wend_nav_data_prepare(WendNavData navData);
/// Describes it.
WEND_C_API WendResult WEND_CALL wend_nav_data_get_info(WendNavData navData, WendMeshInfo* info, size_t size);
/// Ends the handle. Databases keep the sectors that were made from it.
WEND_C_API WendResult WEND_CALL wend_nav_data_destroy(WendNavData navData);
/// @}

/// @name Policies
/// A multiplier is what a metre costs. It is above zero, and infinity forbids. Callbacks are called on every
/// thread that runs a query or an update, any number of times. During one such call they must give the same
/// answer to the same question. Their arguments last only for the call.
/// @{

/// A row of a table of costs.
typedef struct WendTagCost {
    const char* name;  ///< Of tags, on ground and on links.
    float multiplier;  ///< For those.
} WendTagCost;

/// A link, in the direction in which it would be taken.
typedef struct WendLinkCrossing {
    WendVec3 from;            ///< Where it is entered.
    WendVec3 to;              ///< Where it is left.
    WendTraversal traversal;  ///< How bots move along it.
    uint32_t index;           ///< That of its WendLink.
    WendTag tag;              ///< Its tag.
} WendLinkCrossing;

/// Gives a multiplier for ground or a link with this tag.
typedef float(WEND_CALL* WendPriceTag)(void* context, const WendTag* tag);
/// Gives a multiplier for one link.
typedef float(WEND_CALL* WendPriceLink)(void* context, const WendLinkCrossing* link);
/// Gives a multiplier for one triangle.
typedef float(WEND_CALL* WendPriceTriangle)(void* context, const WendTriangle* triangle);
/// Gives a finite multiplier for ground that rises by this much for each metre in plan. Downhill is negative.
typedef float(WEND_CALL* WendPriceSlope)(void* context, float risePerMetre);
/// Says whether one tag may be entered from another. `at` is the border's middle, or the link's end.
typedef WendBool(WEND_CALL* WendCanEnter)(void* context, const WendTag* from, const WendTag* to,
                                          const WendVec3* at);
/// Hears that nothing will use the context again.
typedef void(WEND_CALL* WendRelease)(void* context);

/// A table of costs, callbacks, or both. Their multipliers are multiplied. By default all costs 1.
typedef struct WendPolicyDesc {
    uint32_t structSize;              ///< Set by wend_default_policy_desc().
    uint32_t costCount;               ///< Of `costs`.
    WendBool canJump;                 ///< Takes links that are jumped, or tagged "jump" or "drop". True.
    WendBool canClimb;                ///< Takes links that are ladders, or tagged "climb" or "ladder". True.
    float uphill;                     ///< A rise of r a metre costs 1 + uphill * r times as much. 0.
    float downhill;                   ///< The same for a fall. 0.
    const WendTagCost* costs;         ///< Of two rows with one name, the later counts.
    WendPriceTag priceTag;            ///< May be null.
    WendPriceLink priceLink;          ///< May be null.
    WendPriceTriangle priceTriangle;  ///< May be null. It makes searches much slower.
    WendPriceSlope priceSlope;        ///< May be null. Any price on slopes makes searches much slower.
    WendCanEnter canEnter;            ///< May be null.
    /// May be null. If the policy was made, it is called once: when that is destroyed and no bot or query
    /// uses it.
    WendRelease release;
    void* context;  ///< The first argument of all these. It must last until then.
} WendPolicyDesc;
/// Fills in the defaults.
WEND_C_API WendResult WEND_CALL wend_default_policy_desc(WendPolicyDesc* desc, size_t size);

/// Makes a policy. With a null `desc` it allows everything at cost 1.
WEND_C_API WendResult WEND_CALL wend_policy_create(const WendPolicyDesc* desc, WendPolicy* policy);
/// Ends the handle. Bots that have the policy keep it.
WEND_C_API WendResult WEND_CALL wend_policy_destroy(WendPolicy policy);
/// @}

/// @name Databases
/// Edits are checked at once, and take effect in an update. Any number of threads may query a database while
/// none edits or updates it. The handle that an edit gives may be left out, by passing null.
/// @{

/// Fixed choices for a database.
typedef struct WendDatabaseSettings {
    uint32_t structSize;        ///< Set by wend_default_database_settings().
    WendBool preparesCosts;     ///< Makes tables by itself, for the costs that searches ask about. True.
    uint64_t maxPreparedBytes;  ///< The most memory for such tables. 256 MiB.
} WendDatabaseSettings;
/// Fills in the defaults.
WEND_C_API WendResult WEND_CALL wend_default_database_settings(WendDatabaseSettings* settings, size_t size);

/// How much one update may do. UINT64_MAX steps are no limit.
typedef struct WendBudget {
    uint32_t structSize;    ///< Set by wend_default_budget().
    uint32_t microseconds;  ///< A limit beside the steps, which makes runs depend on the machine; 0 for none.
    uint64_t editSteps;     ///< For each database's edits, of about 20 microseconds each. 24.
    uint64_t upkeepSteps;   ///< For each database's tables. 12,000.
    uint64_t querySteps;    ///< For the searches of a world's bots. 50,000.
} WendBudget;
/// Fills in a budget that suits a frame of a game.
WEND_C_API WendResult WEND_CALL wend_default_budget(WendBudget* budget, size_t size);

/// What one phase of the last update did.
typedef struct WendPhaseStats {
    uint64_t nanoseconds;  ///< By the clock on the wall.
    uint64_t steps;        ///< As its budget counts them.
    uint64_t bytes;        ///< The memory that it holds.
    uint64_t waiting;      ///< How many pieces of work it has left.
} WendPhaseStats;

/// What the last update did. A database has only the first two phases.
typedef struct WendStats {
    WendPhaseStats edits;     ///< Sectors, volumes, obstacles and links. The mesh counts among its bytes.
    WendPhaseStats upkeep;    ///< The tables that make searches faster.
    WendPhaseStats planning;  ///< The searches of bots.
    WendPhaseStats bots;      ///< Steering. A step is a bot.
} WendStats;

/// Makes an empty database.
WEND_C_API WendResult WEND_CALL wend_database_create(const WendDatabaseSettings* settings,
                                                     WendDatabase* database);
/// Ends the handle, and those of its sectors, volumes, obstacles and links. Queries and worlds keep its mesh.
WEND_C_API WendResult WEND_CALL wend_database_destroy(WendDatabase database);
/// Applies waiting edits, then does upkeep. Here a null budget is no limit. A world does this for its own.
WEND_C_API WendResult WEND_CALL wend_database_update(WendDatabase database, const WendBudget* budget);
/// Applies waiting edits, and makes the tables for a policy's costs before its first searches.
WEND_C_API WendResult WEND_CALL wend_database_prepare_costs(WendDatabase database, WendPolicy policy);
/// Makes the ground for a larger body now, and keeps it. Otherwise the first query that needs it does.
WEND_C_API WendResult WEND_CALL wend_database_keep_body(WendDatabase database, WendBody body);
/// Undoes one wend_database_keep_body().
WEND_C_API WendResult WEND_CALL wend_database_release_body(WendDatabase database, WendBody body);
/// Describes the live mesh.
WEND_C_API WendResult WEND_CALL wend_database_get_info(WendDatabase database, WendMeshInfo* info,
                                                       size_t size);
/// Gives a number that grows whenever the answer to a query may have changed.
WEND_C_API WendResult WEND_CALL wend_database_get_revision(WendDatabase database, uint64_t* revision);
/// Gives the live triangles, as for drawing.
WEND_C_API WendResult WEND_CALL wend_database_get_triangles(WendDatabase database, WendTriangle* triangles,
                                                            size_t capacity, size_t* count);
/// Describes the last update.
WEND_C_API WendResult WEND_CALL wend_database_get_stats(WendDatabase database, WendStats* stats, size_t size);

/// Adds a sector with its links, and stitches it to those that it touches.
WEND_C_API WendResult WEND_CALL wend_sector_add(WendDatabase database, WendNavData navData,
                                                WendSector* sector);
/// Swaps a sector for a new version of itself, in one update.
WEND_C_API WendResult WEND_CALL wend_sector_replace(WendSector sector, WendNavData navData);
/// Gives the links that came with a sector.
WEND_C_API WendResult WEND_CALL wend_sector_get_links(WendSector sector, WendLink* links, size_t capacity,
                                                      size_t* count);
/// Removes a sector and its links.
WEND_C_API WendResult WEND_CALL wend_sector_remove(WendSector sector);

/// Cuts a volume into the ground that is there, and into any that comes later.
WEND_C_API WendResult WEND_CALL wend_volume_add(WendDatabase database, const WendVolumeDesc* desc,
                                                WendVolume* volume);
/// Changes a volume's tag without cutting anything. It fails for a hole.
WEND_C_API WendResult WEND_CALL wend_volume_set_tag(WendVolume volume, const WendTag* tag);
/// Removes a volume, which restores the ground under it.
WEND_C_API WendResult WEND_CALL wend_volume_remove(WendVolume volume);

/// Adds an obstacle.
WEND_C_API WendResult WEND_CALL wend_obstacle_add(WendDatabase database, const WendObstacleDesc* desc,
                                                  WendObstacle* obstacle);
/// Moves or reshapes an obstacle, or changes whether it cuts the mesh.
WEND_C_API WendResult WEND_CALL wend_obstacle_set(WendObstacle obstacle, const WendObstacleDesc* desc);
/// Removes an obstacle, and restores any ground that it cut.
WEND_C_API WendResult WEND_CALL wend_obstacle_remove(WendObstacle obstacle);

/// Adds a link.
WEND_C_API WendResult WEND_CALL wend_link_add(WendDatabase database, const WendLinkDesc* desc,
                                              WendLink* link);
/// Switches a link on or off.
WEND_C_API WendResult WEND_CALL wend_link_set_enabled(WendLink link, WendBool isEnabled);
/// Replaces a link's tag.
WEND_C_API WendResult WEND_CALL wend_link_set_tag(WendLink link, const WendTag* tag);
/// Replaces a link's cost. WEND_AUTO is its length.
WEND_C_API WendResult WEND_CALL wend_link_set_cost(WendLink link, float cost);
/// Describes a link.
WEND_C_API WendResult WEND_CALL wend_link_get_info(WendLink link, WendLinkInfo* info, size_t size);
/// Removes a link.
WEND_C_API WendResult WEND_CALL wend_link_remove(WendLink link);
/// @}

/// @name Queries
/// Each answers before it returns. Keep a WendQuery for each thread: once warmed up, it allocates nothing.
/// The struct that takes an answer may be null. It is filled unless the result is an error.
/// @{

/// Choices for a path.
typedef struct WendPathOptions {
    uint32_t structSize;    ///< Set by wend_default_path_options().
    WendBody body;          ///< Who moves.
    WendHooking hooking;    ///< For both ends.
    float tolerance;        ///< The cost is within 1 + this of the best. More is faster. 0.02.
    float wallMargin;       ///< Keeps this much further from walls and ledges, where there is room. 0.
    float groundMargin;     ///< The same for forbidden or much dearer ground. 0.
    float closestDistance;  ///< Accepts, as WEND_PARTIAL, a path that ends this near the goal in plan. 0.
    WendBool leavesForbiddenGround;        ///< A path that starts on such ground first leaves it.
    WendBool keepsBodyOffForbiddenGround;  ///< The whole body must clear it, and not only its centre.
    WendBool headsForUnloadedGoal;         ///< Accepts, as WEND_PARTIAL, a path toward an absent sector.
    uint32_t maxSteps;                     ///< Gives up after this many steps; 0 for no limit.
} WendPathOptions;
/// Fills in the defaults.
WEND_C_API WendResult WEND_CALL wend_default_path_options(WendPathOptions* options, size_t size);

/// A path in brief. All is zero if there is none.
typedef struct WendPathInfo {
    float cost;           ///< Under the policy.
    float length;         ///< In space, links included.
    uint32_t pointCount;  ///< A path has at least two.
} WendPathInfo;

/// A point of a path, and the edge that leaves it.
typedef struct WendPathPoint {
    WendVec3 position;  ///< Where it is.
    float cost;         ///< Of the edge to the next point; 0 at the last.
    WendLink link;      ///< The link that leads on from here. Null if the next edge is walked.
} WendPathPoint;

/// How a ray adds up its cost. Each piece costs its length times its multiplier.
typedef int32_t WendCostMode;
/// The values of WendCostMode.
enum {
    WEND_COST_OFF = 0,            ///< It only tests.
    WEND_COST_ALONG_3D_AXIS = 1,  ///< The length is that of the straight segment in space, as in a path.
    WEND_COST_ALONG_SURFACE = 2   ///< The length is that of the ground, over every rise and dip.
};

/// Choices for a ray.
typedef struct WendRayOptions {
    uint32_t structSize;    ///< Set by wend_default_ray_options().
    WendBody body;          ///< Who moves.
    WendHooking hooking;    ///< By default, 0 sideways.
    WendCostMode costMode;  ///< Along the 3D axis by default.
    /// The whole body must clear forbidden ground. Only wend_query_can_go() and wend_query_cast_ray() take
    /// it.
    WendBool keepsBodyOffForbiddenGround;
} WendRayOptions;
/// Fills in the defaults.
WEND_C_API WendResult WEND_CALL wend_default_ray_options(WendRayOptions* options, size_t size);

/// Where a ray stopped.
typedef struct WendRayHit {
    WendVec3 position;  ///< On the mesh: its end, or what it hit.
    WendVec3 normal;    ///< After WEND_BLOCKED, of the edge that was hit, in plan. Zero for a polyline.
    float cost;         ///< Of the part that was walked. Zero for a slide.
    float distance;     ///< From its start to `position`, in plan.
    WendTag tag;        ///< After WEND_BLOCKED, what could not be entered. None at a wall, and for a slide.
} WendRayHit;

/// Choices for the closest point.
typedef struct WendPointOptions {
    uint32_t structSize;  ///< Set by wend_default_point_options().
    WendBody body;        ///< Who is to stand there.
    WendHooking hooking;  ///< How far to look. By default, 5 sideways.
    float margin;         ///< The least distance from walls and forbidden ground. 0.
} WendPointOptions;
/// Fills in the defaults.
WEND_C_API WendResult WEND_CALL wend_default_point_options(WendPointOptions* options, size_t size);

/// A point on the mesh.
typedef struct WendPoint {
    WendVec3 position;  ///< The position that was asked about, if none was found.
    float distance;     ///< From the position that was asked about.
    WendTag tag;        ///< Of the ground there.
} WendPoint;

/// Makes a query, which keeps the database's ground alive.
WEND_C_API WendResult WEND_CALL wend_query_create(WendDatabase database, WendQuery* query);
/// Ends the handle.
WEND_C_API WendResult WEND_CALL wend_query_destroy(WendQuery query);
/// Finds the allowed point nearest to a position. Height counts as distance.
WEND_C_API WendResult WEND_CALL wend_query_find_closest_point(WendQuery query, WendPolicy policy,
                                                              WendVec3 position,
                                                              const WendPointOptions* options,
                                                              WendPoint* point, size_t size);
/// Finds the cheapest path, at any angle. There is one after WEND_OK and WEND_PARTIAL.
WEND_C_API WendResult WEND_CALL wend_query_find_path(WendQuery query, WendPolicy policy, WendVec3 from,
                                                     WendVec3 to, const WendPathOptions* options,
                                                     WendPathInfo* info, size_t size);
/// Gives the points of the last search's path. A search that ends with an error does not count.
WEND_C_API WendResult WEND_CALL wend_query_get_path(WendQuery query, WendPathPoint* points, size_t capacity,
                                                    size_t* count);
/// Gives the cost of the cheapest route, or infinity, and makes no path. Of the options it takes the body,
/// the hooking and the tolerance, and it fails if another is set.
WEND_C_API WendResult WEND_CALL wend_query_find_travel_cost(WendQuery query, WendPolicy policy, WendVec3 from,
                                                            WendVec3 to, const WendPathOptions* options,
                                                            float* cost);
/// Tests whether a straight segment can be walked, and what it costs.
WEND_C_API WendResult WEND_CALL wend_query_can_go(WendQuery query, WendPolicy policy, WendVec3 from,
                                                  WendVec3 to, const WendRayOptions* options, WendRayHit* hit,
                                                  size_t size);
/// Finds how far one can walk in a direction, on whatever floor the ground leads to.
WEND_C_API WendResult WEND_CALL wend_query_cast_ray(WendQuery query, WendPolicy policy, WendVec3 from,
                                                    WendVec2 move, const WendRayOptions* options,
                                                    WendRayHit* hit, size_t size);
/// Moves over the mesh, sliding along what is in the way. It is WEND_BLOCKED if it slid or stopped.
WEND_C_API WendResult WEND_CALL wend_query_slide(WendQuery query, WendPolicy policy, WendVec3 from,
                                                 WendVec2 move, const WendRayOptions* options,
                                                 WendRayHit* hit, size_t size);
/// Prices a walk through one or more points, or finds where it first fails.
WEND_C_API WendResult WEND_CALL wend_query_price_polyline(WendQuery query, WendPolicy policy,
                                                          const WendVec3* points, size_t count,
                                                          const WendRayOptions* options, WendRayHit* hit,
                                                          size_t size);
/// @}

/// @name Worlds
/// One thread at a time uses a world and its bots.
/// @{

/// Fixed choices for a world.
typedef struct WendWorldSettings {
    uint32_t structSize;        ///< Set by wend_default_world_settings().
    uint32_t threads;           ///< How many an update uses; 0 for one a core. Results are the same. 1.
    uint32_t maxActiveQueries;  ///< How many searches may be under way at once, from 1 to 4,096. 8.
} WendWorldSettings;
/// Fills in the defaults.
WEND_C_API WendResult WEND_CALL wend_default_world_settings(WendWorldSettings* settings, size_t size);

/// What happened to a bot. Later versions may add kinds, so pass over those that you do not know.
typedef int32_t WendEventKind;
/// The values of WendEventKind.
enum {
    WEND_EVENT_PATH_FOUND = 0,   ///< A search gave a path. It has a `result` and a `cost`.
    WEND_EVENT_PATH_FAILED = 1,  ///< A search gave none. It has a `result`.
    WEND_EVENT_PATH_ENDED = 2,   ///< The bot reached the end of a path, which may not be that of its trip.
    WEND_EVENT_BLOCKED = 3,  ///< Its path became impassable at `position`, by a wall, a `tag` or a `link`.
    WEND_EVENT_COST_CHANGED = 4,   ///< The rest of its path became dearer. It has a `cost`.
    WEND_EVENT_TAG_ENTERED = 5,    ///< It came onto ground with this `tag`.
    WEND_EVENT_TAG_LEFT = 6,       ///< It left ground with this `tag`.
    WEND_EVENT_STUCK = 7,          ///< It has made no progress for a while.
    WEND_EVENT_LINK_ENTERED = 8,   ///< It entered a `link`.
    WEND_EVENT_LINK_LEFT = 9,      ///< It left a `link`, at the far end unless `isAborted`.
    WEND_EVENT_STEP_REACHED = 10,  ///< It waits for wend_bot_answer_step(). The `tag` has no name.
    WEND_EVENT_TRIP_ENDED = 11     ///< It has arrived or given up. It has a `result`.
};

/// Something that happened in the last update. What its kind does not mention is zero.
typedef struct WendEvent {
    WendEventKind kind;       ///< What happened.
    WendResult result;        ///< How a search or a trip ended.
    WendBot bot;              ///< To whom. It may have been removed since.
    uint64_t userValue;       ///< That of the bot.
    WendVec3 position;        ///< Where the bot was, or where the obstruction or the step is.
    float cost;               ///< Of the rest of the path.
    WendLink link;            ///< The link, also that of a step.
    WendVolume volume;        ///< The volume that gives a step its label, if one does.
    WendVec3 linkFrom;        ///< Where the bot enters the link.
    WendVec3 linkTo;          ///< Where it leaves it.
    WendTraversal traversal;  ///< That of the link.
    WendBool isAborted;       ///< The bot did not get across.
    WendTag tag;              ///< Its text lasts until the world's next update.
} WendEvent;

/// Makes a world with no database and no bot.
WEND_C_API WendResult WEND_CALL wend_world_create(const WendWorldSettings* settings, WendWorld* world);
/// Ends the handle, and removes all bots.
WEND_C_API WendResult WEND_CALL wend_world_destroy(WendWorld world);
/// Has the world keep a database, and update it from now on.
WEND_C_API WendResult WEND_CALL wend_world_add_database(WendWorld world, WendDatabase database);
/// Lets go of a database that has no bots. It takes the handle even of one that has been destroyed.
WEND_C_API WendResult WEND_CALL wend_world_remove_database(WendWorld world, WendDatabase database);
/// Advances by `seconds`: updates the databases, plans, and steers the bots. It replaces the events.
WEND_C_API WendResult WEND_CALL wend_world_update(WendWorld world, float seconds, const WendBudget* budget);
/// Gives the number of events of the last update.
WEND_C_API WendResult WEND_CALL wend_world_get_event_count(WendWorld world, size_t* count);
/// Gives one of them. Those of one bot are in the order in which they happened.
WEND_C_API WendResult WEND_CALL wend_world_get_event(WendWorld world, size_t index, WendEvent* event,
                                                     size_t size);
/// Describes the last update.
WEND_C_API WendResult WEND_CALL wend_world_get_stats(WendWorld world, WendStats* stats, size_t size);
/// @}

/// @name Bots
/// @{

/// Where a bot begins, and what it is.
typedef struct WendBotDesc {
    uint32_t structSize;    ///< Set by wend_default_bot_desc().
    WendVec3 position;      ///< Of its feet.
    WendVec3 facing;        ///< Which way it looks at first. +X.
    WendBool isPaused;      ///< See wend_bot_set_paused().
    WendPolicy policy;      ///< It must be set.
    WendDatabase database;  ///< One of the world's. It may stay null in a world that has just one.
    uint64_t userValue;     ///< The game's own, such as an entity's id. Events carry it.
} WendBotDesc;
/// Fills in the defaults.
WEND_C_API WendResult WEND_CALL wend_default_bot_desc(WendBotDesc* desc, size_t size);

/// A bot's part in avoidance.
typedef int32_t WendAvoidance;
/// The values of WendAvoidance.
enum {
    WEND_AVOIDANCE_FULL = 0,     ///< It avoids others, and they avoid it.
    WEND_AVOIDANCE_PASSIVE = 1,  ///< Others avoid it, and it never gives way, as suits a player.
    WEND_AVOIDANCE_OFF = 2       ///< It neither avoids nor is avoided.
};

/// A bot's body and the limits of its motion, in metres, seconds and radians.
typedef struct WendBotSettings {
    uint32_t structSize;     ///< Set by wend_default_bot_settings().
    WendBool isMovedByGame;  ///< The game applies its velocity, and calls wend_bot_set_position(). False.
    /// On a link it waits while the game moves it, until wend_bot_complete_link(). False.
    WendBool areLinksCrossedByGame;
    WendBody body;          ///< By default, that of the mesh.
    float maxSpeed;         ///< In plan. 1.5.
    float maxAcceleration;  ///< Also for braking. 10.
    float maxTurnRate;      ///< Infinity.
    float margin;           ///< The room that it leaves to walls where it can, or WEND_AUTO for a little.
    float turnRadius;       ///< Above zero it is a vehicle, which drives curves no tighter than this. 0.
    WendBool mayReverse;    ///< Whether a vehicle may back up. True.
    WendBool headsForUnloadedGoals;  ///< It gets as near as it can, and goes on as sectors arrive.
    WendHooking hooking;             ///< For its position and its goal.
    WendAvoidance avoidance;         ///< Full by default.
    int32_t priority;                ///< The higher dodges less, and goes first. From -32768 to 32767.
    uint32_t groups;                 ///< The groups that it is in, one bit each. 1.
    uint32_t avoidedGroups;          ///< It avoids bots that are in any of these. All.
    float timeHorizon;               ///< How far ahead it looks for collisions. 1.5.
} WendBotSettings;
/// Fills in the defaults.
WEND_C_API WendResult WEND_CALL wend_default_bot_settings(WendBotSettings* settings, size_t size);

/// How a bot follows its path.
typedef struct WendFollowerSettings {
    uint32_t structSize;        ///< Set by wend_default_follower_settings().
    float cornerDistance;       ///< From this far before a corner it heads for the next point. 0.5.
    float maxSwing;             ///< It slows so as to swing at most about this far wide. 0.15.
    float arrivalTolerance;     ///< How near counts as there, if the game moves it or others crowd it. 0.05.
    float stuckSeconds;         ///< How long it may make no progress. 3.
    float jumpHeight;           ///< How far above the higher end a jump without an arc peaks. 0.5.
    float minJumpSeconds;       ///< No jump is quicker. 0.4.
    float climbSpeed;           ///< On a ladder. 1.
    float maxSideAcceleration;  ///< A vehicle slows for a bend so as to feel no more. 2.
    float reverseSpeedShare;    ///< Of its top speed, at which a vehicle backs up. 0.5.
} WendFollowerSettings;
/// Fills in the defaults.
WEND_C_API WendResult WEND_CALL wend_default_follower_settings(WendFollowerSettings* settings, size_t size);

/// When a bot plans, waits and gives up.
typedef struct WendNavigatorSettings {
    uint32_t structSize;         ///< Set by wend_default_navigator_settings().
    float closestDistance;       ///< How far from an unreachable goal a partial route may end. 1.2.
    float replanInterval;        ///< The least time between two plans. 0.25.
    float goalSlack;             ///< How far a goal may move before the route is planned anew. 0.5.
    WendBool replansWhenDearer;  ///< Whether a route that has only become dearer is planned anew. True.
    float replanForGain;         ///< The share of the cost that an edit must save for a new plan. 0.1.
    float waitForRoute;          ///< How long to wait when there is no route. 0.
    float waitForSector;         ///< How long to wait at one place for a sector. Infinity.
    float closeSeconds;          ///< How long a refusal closes a step. 10.
    uint32_t maxRetries;         ///< Further tries where it is stuck or refused. 3.
    float resampleSpacing;       ///< The spacing of the places at which it can stop for a step. 0.6.
    float stopBefore;            ///< It stops at the place before a step, if that is this near. 0.9.
} WendNavigatorSettings;
/// Fills in the defaults.
WEND_C_API WendResult WEND_CALL wend_default_navigator_settings(WendNavigatorSettings* settings, size_t size);

/// What a bot's body is doing.
typedef int32_t WendBotState;
/// The values of WendBotState.
enum {
    WEND_BOT_IDLE = 0,                 ///< It has no path.
    WEND_BOT_MOVING = 1,               ///< It follows its path.
    WEND_BOT_WAITING = 2,              ///< It waits at a step, in a queue or for a sector.
    WEND_BOT_TRAVERSING_LINK = 3,      ///< It is on a link.
    WEND_BOT_PAUSED = 4,               ///< The game has frozen it.
    WEND_BOT_ARRIVED = 5,              ///< It has reached the end of its path.
    WEND_BOT_BLOCKED = 6,              ///< The rest of its path cannot be walked.
    WEND_BOT_STUCK = 7,                ///< It keeps trying, but has made no progress for a while.
    WEND_BOT_ON_FORBIDDEN_GROUND = 8,  ///< It stands on ground that it may not use.
    WEND_BOT_OFF_MESH = 9              ///< No floor is within its hooking tolerance.
};

/// How far a bot has got with its order.
typedef int32_t WendTripState;
/// The values of WendTripState.
enum {
    WEND_TRIP_IDLE = 0,               ///< It has no goal.
    WEND_TRIP_PLANNING = 1,           ///< It has a goal, and no route yet.
    WEND_TRIP_MOVING = 2,             ///< It is on its way.
    WEND_TRIP_AT_STEP = 3,            ///< It waits for wend_bot_answer_step().
    WEND_TRIP_WAITING_FOR_ROUTE = 4,  ///< There is no route now. It tries again when something changes.
    WEND_TRIP_ARRIVED = 5,            ///< It is there, or with WEND_PARTIAL as near as it can get.
    WEND_TRIP_FAILED = 6              ///< It has given up.
};

/// What the game reads after each update.
typedef struct WendBotStatus {
    WendBotState state;       ///< What its body is doing.
    WendTripState tripState;  ///< How far it has got with its order.
    WendResult tripResult;    ///< Why it has failed or waits; else WEND_PARTIAL or WEND_OK.
    WendVec3 position;        ///< Where it is.
    WendVec3 velocity;        ///< For the game to apply in this tick, or the one that Wend applied.
    WendVec3 facing;          ///< A level unit vector. A vehicle that backs up moves against it.
    float remainingDistance;  ///< To the end of its path.
    float shortBy;            ///< With WEND_PARTIAL, how far from the goal it ends up.
    uint32_t nextPoint;       ///< The point of its path that it is heading for.
    WendTraversal traversal;  ///< That of the link that it is on.
    WendVec3 linkFrom;        ///< Where it entered that link.
    WendVec3 linkTo;          ///< Where it leaves it.
    WendLink link;            ///< That link. Null if it is on none.
    uint64_t userValue;       ///< From its WendBotDesc.
    WendTag tag;              ///< Of the ground that it last stood on.
} WendBotStatus;

/// Adds a bot to a world.
WEND_C_API WendResult WEND_CALL wend_bot_add(WendWorld world, const WendBotDesc* desc,
                                             const WendBotSettings* settings, WendBot* bot);
/// Removes a bot.
WEND_C_API WendResult WEND_CALL wend_bot_remove(WendBot bot);

/// Sets the goal. The bot plans in later updates, and again when it has to. Calling it every tick is fine.
WEND_C_API WendResult WEND_CALL wend_bot_go_to(WendBot bot, WendVec3 goal);
/// Goes after another bot of the world, until it is within `reach` of it along the route.
WEND_C_API WendResult WEND_CALL wend_bot_chase(WendBot bot, WendBot target, float reach);
/// Keeps a place beside another bot. `offset` is the place for a leader that faces +X, and turns with it.
WEND_C_API WendResult WEND_CALL wend_bot_follow(WendBot bot, WendBot leader, WendVec2 offset);
/// Keeps place `index` of `count` on a circle round another bot.
WEND_C_API WendResult WEND_CALL wend_bot_surround(WendBot bot, WendBot target, float radius, uint32_t index,
                                                  uint32_t count);
/// Drops the goal, and brakes to a halt.
WEND_C_API WendResult WEND_CALL wend_bot_stop(WendBot bot);
/// Plans the trip anew at once.
WEND_C_API WendResult WEND_CALL wend_bot_replan(WendBot bot);
/// Freezes the bot at once, or lets it go on. It keeps its order, and others go round it.
WEND_C_API WendResult WEND_CALL wend_bot_set_paused(WendBot bot, WendBool isPaused);
/// Puts the bot somewhere else, at rest and without a goal.
WEND_C_API WendResult WEND_CALL wend_bot_teleport(WendBot bot, WendVec3 position);
/// Tells the bot where the game has moved it. It keeps its order.
WEND_C_API WendResult WEND_CALL wend_bot_set_position(WendBot bot, WendVec3 position);

/// Ends the crossing of a link. The bot goes on from the far end.
WEND_C_API WendResult WEND_CALL wend_bot_complete_link(WendBot bot);
/// Gives up the crossing. With no floor under it, the bot is put back where it stood.
WEND_C_API WendResult WEND_CALL wend_bot_abort_link(WendBot bot);
/// Sets whether the bot stops before ground and links with this label, and raises WEND_EVENT_STEP_REACHED.
/// A link without a label goes by its tag's name.
WEND_C_API WendResult WEND_CALL wend_bot_set_stops_at(WendBot bot, const char* label, WendBool stops);
/// Lets the bot go on from its step. If it may not pass, the step closes for it and it looks for a way round.
WEND_C_API WendResult WEND_CALL wend_bot_answer_step(WendBot bot, WendBool mayPass);

/// Changes its policy, and has it check its path. Pass the same one when a callback's answers have changed.
WEND_C_API WendResult WEND_CALL wend_bot_set_policy(WendBot bot, WendPolicy policy);
/// Replaces its settings.
WEND_C_API WendResult WEND_CALL wend_bot_set_settings(WendBot bot, const WendBotSettings* settings);
/// Gives its settings.
WEND_C_API WendResult WEND_CALL wend_bot_get_settings(WendBot bot, WendBotSettings* settings, size_t size);
/// Replaces its follower settings.
WEND_C_API WendResult WEND_CALL wend_bot_set_follower_settings(WendBot bot,
                                                               const WendFollowerSettings* settings);
/// Replaces its navigator settings.
WEND_C_API WendResult WEND_CALL wend_bot_set_navigator_settings(WendBot bot,
                                                                const WendNavigatorSettings* settings);

/// Gives its state and its output.
WEND_C_API WendResult WEND_CALL wend_bot_get_status(WendBot bot, WendBotStatus* status, size_t size);
/// Gives one line on why its trip has failed or waits, or else "". It lasts until the next order or update.
WEND_C_API WendResult WEND_CALL wend_bot_get_reason(WendBot bot, const char** reason);
/// Gives the points of the path that it follows or has finished. Those of a vehicle outline its curve.
WEND_C_API WendResult WEND_CALL wend_bot_get_path(WendBot bot, WendPathPoint* points, size_t capacity,
                                                  size_t* count);
/// Gives bytes for a saved game: its settings, motion, path and trip. Any world with its ground takes them.
WEND_C_API WendResult WEND_CALL wend_bot_save(WendBot bot, void* bytes, size_t capacity, size_t* count);
/// Makes the bot what the saved one was. It keeps its own policy, follower settings, stops and user value. If
/// the saved one was after another bot, give that order again before the next update.
WEND_C_API WendResult WEND_CALL wend_bot_restore(WendBot bot, const void* bytes, size_t count);
/// @}

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*, performance-enum-size, readability-identifier-naming)

#endif
