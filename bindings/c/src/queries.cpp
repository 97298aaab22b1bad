#include <cfloat>

#include "objects.h"
#include "wend/query/inside_pos_from_outside_pos_query.h"
#include "wend/query/move_on_nav_mesh_query.h"
#include "wend/query/path_cost_query.h"
#include "wend/query/ray_can_go_query.h"
#include "wend/query/ray_cast_query.h"
#include "wend/query/travel_cost_query.h"

using namespace wend;
using namespace wend::c;

namespace {

struct QueryObject final : Object {
    static constexpr Kind kKind = Kind::Query;

    Ref<DatabaseObject> home;  ///< First, so that it goes last.
    WorkingMemory memory;
    // Each is given its policy before it runs.
    InsidePosFromOutsidePosQuery<> closestPoint;
    AStarQuery<> search;
    TravelCostQuery<> travelCost;
    RayCanGoQuery<> canGo;
    RayCastQuery<> rayCast;
    MoveOnNavMeshQuery<> slide;
    PathCostQuery<> polylineCost;
    Path polyline;
    Path lastPath;  ///< A copy, since a search clears its own before it can end with an error.
};

/// What one call of a query has, once its handles and options have been checked.
template <class Options>
struct Asking {
    QueryObject& own;
    const PolicyObject& policy;
    const Options& options;

    template <class Query>
    WendResult Run(Query& query) const {
        const Database& database = *own.home->database;
        query.BindToDatabase(&database);
        query.SetBody(FromC(options.body));
        query.SetHookingTolerance(FromC(options.hooking));
        detail::Access::SetLogic(query, policy.profile->GetLogic());
        query.PerformQueryBlocking(&own.memory);
        const WendResult result = ToResult(query.GetResult());
        if (result == WEND_OK) return result;
        if ((result == WEND_START_OUTSIDE || result == WEND_NONE_IN_REACH) &&
            database.GetTriangleCount() == 0)
            return Fail(result, {"the database has no ground; add a sector, and update it"});
        return Answer(result);
    }
};

template <class Options, class Call>
WendResult Ask(WendQuery query, WendPolicy policy, const Options* options, const Call& call) {
    Ref<PolicyObject> rules;
    return With<QueryObject>(query.bits, Need::Write, [&](QueryObject& own) {
        WEND_TRY(rules.Find(policy.bits));
        Options given;
        WEND_TRY(TakeOrDefault(options, "options", given));
        if (!FromC(given.body).IsValid())
            return Fail(WEND_ERROR_INVALID_ARGUMENT,
                        {"'body' has a size that is negative, NaN or over 1,000 m"});
        if (!FromC(given.hooking).IsValid())
            return Fail(WEND_ERROR_INVALID_ARGUMENT, {"'hooking' has a distance that is negative or NaN"});
        return Inside(*own.home, Need::Read, [&] { return call(Asking<Options>{own, *rules, given}); });
    });
}

WendResult CheckPoint(WendVec3 point, const char* name) {
    return detail::IsInRange(FromC(point))
               ? WEND_OK
               : Fail(WEND_ERROR_INVALID_ARGUMENT, {"'", name, "' is NaN or out of range"});
}

WendResult CheckMove(WendVec3 from, WendVec2 move) {
    WEND_TRY(CheckPoint(from, "from"));
    return CheckPoint({move.x, 0, move.z}, "move");
}

WendResult CheckLength(float length, const char* name) {
    return length >= 0 ? WEND_OK : Fail(WEND_ERROR_INVALID_ARGUMENT, {"'", name, "' is negative or NaN"});
}

WendResult CheckLengthUpTo(float most, float length, const char* name) {
    WEND_TRY(CheckLength(length, name));
    return length <= most ? WEND_OK
                          : Fail(WEND_ERROR_INVALID_ARGUMENT, {"'", name, "' is infinite or too large"});
}

WendResult CheckTrip(WendVec3 from, WendVec3 to, const WendPathOptions& options) {
    WEND_TRY(CheckPoint(from, "from"));
    WEND_TRY(CheckPoint(to, "to"));
    WEND_TRY(CheckLengthUpTo(FLT_MAX, options.tolerance, "tolerance"));
    WEND_TRY(CheckLengthUpTo(detail::Margins::kWidest, options.wallMargin, "wallMargin"));
    WEND_TRY(CheckLengthUpTo(detail::Margins::kWidest, options.groundMargin, "groundMargin"));
    return CheckLength(options.closestDistance, "closestDistance");
}

/// Runs the query, and unless that is an error hands `describe()` to the game, if it wants it.
template <class Options, class Query, class Reply, class Describe>
WendResult RunAndReply(const Asking<Options>& asking, Query& query, Reply* reply, std::size_t size,
                       const Describe& describe) {
    if (reply != nullptr) {
        WEND_TRY(CheckSize<Reply>(size, "the answer"));
    }
    const WendResult result = asking.Run(query);
    if (result >= 0 && reply != nullptr) Give(describe(), reply, size, "");
    return result;
}

WendResult TakeCostMode(const WendRayOptions& options, ComputeCostMode& mode) {
    static_assert(static_cast<int>(ComputeCostMode::AlongSurface) == WEND_COST_ALONG_SURFACE);
    return TakeEnum(options.costMode, WEND_COST_ALONG_SURFACE, "costMode", mode);
}

WendResult RefuseBodyRule(const WendRayOptions& options) {
    if (options.keepsBodyOffForbiddenGround == 0) return WEND_OK;
    return Fail(WEND_ERROR_INVALID_ARGUMENT, {"this query does not take 'keepsBodyOffForbiddenGround'"});
}

WendRayHit HitAt(Vec3f from, Vec3f arrival, Vec3f normal, float cost, const NavTag* tag) {
    return {ToC(arrival), ToC(normal), cost, PlanDistance(from, arrival), ToC(tag)};
}

template <class Ray>
WendResult Shoot(const Asking<WendRayOptions>& asking, Ray& ray, WendRayHit* hit, std::size_t size) {
    ComputeCostMode mode{};
    WEND_TRY(TakeCostMode(asking.options, mode));
    ray.SetComputeCostMode(mode);
    ray.SetKeepBodyOffForbiddenGround(asking.options.keepsBodyOffForbiddenGround != 0);
    return RunAndReply(asking, ray, hit, size, [&] {
        return HitAt(ray.GetStartPos(), ray.GetArrivalPos(), ray.GetHitNormal(), ray.GetComputedCost(),
                     ray.GetHitNavTag());
    });
}

}  // namespace

WendResult wend_query_create(WendDatabase database, WendQuery* query) {
    return Create(query, [&](std::uint64_t& bits) {
        auto object = std::make_unique<QueryObject>();
        WEND_TRY(object->home.Find(database.bits));
        return Register(std::move(object), Kind::Query, bits);
    });
}

WendResult wend_query_destroy(WendQuery query) {
    return Retire(query.bits, Kind::Query);
}

WendResult wend_query_find_closest_point(WendQuery query, WendPolicy policy, WendVec3 position,
                                         const WendPointOptions* options, WendPoint* point, size_t size) {
    return Ask(query, policy, options, [&](const Asking<WendPointOptions>& asking) {
        WEND_TRY(CheckPoint(position, "position"));
        WEND_TRY(CheckLengthUpTo(detail::kMaxCoordinate, asking.options.margin, "margin"));
        auto& lookup = asking.own.closestPoint;
        lookup.Initialize(FromC(position));
        lookup.SetMargin(asking.options.margin);
        return RunAndReply(asking, lookup, point, size, [&] {
            const NavTriangle floor = lookup.GetDatabase()->GetTriangle(lookup.GetInsideTriangle());
            return WendPoint{ToC(lookup.GetInsidePos()), Distance(FromC(position), lookup.GetInsidePos()),
                             ToC(floor ? &floor.GetNavTag() : nullptr)};
        });
    });
}

WendResult wend_query_find_path(WendQuery query, WendPolicy policy, WendVec3 from, WendVec3 to,
                                const WendPathOptions* options, WendPathInfo* info, size_t size) {
    return Ask(query, policy, options, [&](const Asking<WendPathOptions>& asking) {
        const WendPathOptions& given = asking.options;
        auto& search = asking.own.search;
        WEND_TRY(CheckTrip(from, to, given));
        search.Initialize(FromC(from), FromC(to));
        search.SetTolerance(given.tolerance);
        search.SetMargins(given.wallMargin, given.groundMargin);
        search.SetClosestDistance(given.closestDistance);
        search.SetLeaveForbiddenGround(given.leavesForbiddenGround != 0);
        search.SetKeepBodyOffForbiddenGround(given.keepsBodyOffForbiddenGround != 0);
        search.SetHeadForUnloadedGoal(given.headsForUnloadedGoal != 0);
        search.SetMaxSteps(given.maxSteps != 0 ? given.maxSteps : kUnlimitedSteps);
        const WendResult result = RunAndReply(asking, search, info, size, [&] {
            const Path& path = search.GetPath();
            return WendPathInfo{path.Cost(), path.Length(), static_cast<std::uint32_t>(path.Points().size())};
        });
        if (result >= 0) asking.own.lastPath = search.GetPath();
        return result;
    });
}

WendResult wend_query_get_path(WendQuery query, WendPathPoint* points, size_t capacity, size_t* count) {
    return With<QueryObject>(query.bits, Need::Read, [&](const QueryObject& own) {
        return GivePath(own.lastPath, own.home->bits, points, capacity, count);
    });
}

WendResult wend_query_find_travel_cost(WendQuery query, WendPolicy policy, WendVec3 from, WendVec3 to,
                                       const WendPathOptions* options, float* cost) {
    return Ask(query, policy, options, [&](const Asking<WendPathOptions>& asking) {
        const WendPathOptions& given = asking.options;
        WEND_TRY(CheckTrip(from, to, given));
        if (given.wallMargin != 0 || given.groundMargin != 0 || given.closestDistance != 0 ||
            (given.leavesForbiddenGround | given.keepsBodyOffForbiddenGround | given.headsForUnloadedGoal |
             given.maxSteps) != 0)
            return Fail(WEND_ERROR_INVALID_ARGUMENT,
                        {"a travel cost takes no option but the body, the hooking and the tolerance"});
        auto& search = asking.own.travelCost;
        search.Initialize(FromC(from), FromC(to));
        search.SetTolerance(given.tolerance);
        return RunAndReply(asking, search, cost, sizeof(float), [&] { return search.GetCost(); });
    });
}

WendResult wend_query_can_go(WendQuery query, WendPolicy policy, WendVec3 from, WendVec3 to,
                             const WendRayOptions* options, WendRayHit* hit, size_t size) {
    return Ask(query, policy, options, [&](const Asking<WendRayOptions>& asking) {
        WEND_TRY(CheckPoint(from, "from"));
        WEND_TRY(CheckPoint(to, "to"));
        asking.own.canGo.Initialize(FromC(from), FromC(to));
        return Shoot(asking, asking.own.canGo, hit, size);
    });
}

WendResult wend_query_cast_ray(WendQuery query, WendPolicy policy, WendVec3 from, WendVec2 move,
                               const WendRayOptions* options, WendRayHit* hit, size_t size) {
    return Ask(query, policy, options, [&](const Asking<WendRayOptions>& asking) {
        WEND_TRY(CheckMove(from, move));
        asking.own.rayCast.Initialize(FromC(from), FromC(move));
        return Shoot(asking, asking.own.rayCast, hit, size);
    });
}

WendResult wend_query_slide(WendQuery query, WendPolicy policy, WendVec3 from, WendVec2 move,
                            const WendRayOptions* options, WendRayHit* hit, size_t size) {
    return Ask(query, policy, options, [&](const Asking<WendRayOptions>& asking) {
        ComputeCostMode unused{};
        WEND_TRY(CheckMove(from, move));
        WEND_TRY(TakeCostMode(asking.options, unused));
        WEND_TRY(RefuseBodyRule(asking.options));
        auto& slide = asking.own.slide;
        slide.Initialize(FromC(from), FromC(move));
        return RunAndReply(asking, slide, hit, size, [&] {
            return HitAt(FromC(from), slide.GetArrivalPos(), slide.GetHitNormal(), 0, nullptr);
        });
    });
}

WendResult wend_query_price_polyline(WendQuery query, WendPolicy policy, const WendVec3* points, size_t count,
                                     const WendRayOptions* options, WendRayHit* hit, size_t size) {
    return Ask(query, policy, options, [&](const Asking<WendRayOptions>& asking) {
        std::span<const WendVec3> given;
        ComputeCostMode mode{};
        WEND_TRY(TakeArray(points, count, "points", given));
        WEND_TRY(TakeCostMode(asking.options, mode));
        WEND_TRY(RefuseBodyRule(asking.options));
        if (given.empty()) return Fail(WEND_ERROR_INVALID_ARGUMENT, {"a polyline needs at least one point"});
        Path& polyline = asking.own.polyline;
        polyline.Clear();
        for (const WendVec3 point : given) {
            WEND_TRY(CheckPoint(point, "points"));
            polyline.Append({FromC(point)});
        }
        auto& pricing = asking.own.polylineCost;
        pricing.Initialize(polyline);
        pricing.SetComputeCostMode(mode);
        return RunAndReply(asking, pricing, hit, size, [&] {
            return HitAt(FromC(given.front()), pricing.GetArrivalPos(), {}, pricing.GetCost(),
                         pricing.GetHitNavTag());
        });
    });
}
