// Rays, shapes, fields and the tools for paths.

#include <array>

#include "inputs.h"
#include "stages.h"
#include "wend/query/astar_query.h"
#include "wend/query/clearance_queries.h"
#include "wend/query/field_queries.h"
#include "wend/query/move_on_nav_mesh_query.h"
#include "wend/query/multi_destination_query.h"
#include "wend/query/path_cost_query.h"
#include "wend/query/path_tools.h"
#include "wend/query/random_point_query.h"
#include "wend/query/ray_can_go_query.h"
#include "wend/query/ray_cast_query.h"
#include "wend/query/reachability_query.h"
#include "wend/query/sweep_queries.h"
#include "wend/query/travel_cost_query.h"

namespace lockstep {
namespace {

constexpr std::array kCostModes{wend::ComputeCostMode::Along3dAxis, wend::ComputeCostMode::AlongSurface};

template <class Query>
Query Bound(const wend::Database& database) {
    Query query;
    query.BindToDatabase(&database);
    query.SetTraverseLogicUserData(&kFares);
    return query;
}

template <class Query, class... Arguments>
void Ask(Digest& digest, Query& query, const Arguments&... arguments) {
    query.Initialize(arguments...);
    query.PerformQueryBlocking();
    digest.Add(query.GetResult());
}

template <class Logic>
void AddRays(Digest& digest, const wend::Database& database, Dice& dice) {
    auto canGo = Bound<wend::RayCanGoQuery<Logic>>(database);
    auto cast = Bound<wend::RayCastQuery<Logic>>(database);
    constexpr int kCount = 400;
    int clear = 0;
    for (int ray = 0; ray < kCount; ++ray) {
        const wend::Vec3f from = dice.PlaceOn(database);
        canGo.SetComputeCostMode(kCostModes[ray % 2]);
        cast.SetComputeCostMode(kCostModes[ray % 2]);
        digest.Mark("ray", ray);
        Ask(digest, canGo, from, dice.PlaceOn(database));
        Ask(digest, cast, from, dice.Move(15));
        digest.Add(canGo.GetComputedCost(), canGo.GetHit(), cast.GetComputedCost(), cast.GetHit());
        clear += canGo.GetResult() == wend::RayResult::Clear ? 1 : 0;
    }
    Require(clear > kCount / 10 && clear < kCount * 9 / 10, "some rays pass, and some do not");
}

}  // namespace

void CastRays(Digest& digest) {
    wend::Database database;
    AddLand(database);
    Dice dice(20);
    AddRays<Trader>(digest, database, dice);
    AddRays<Hiker>(digest, database, dice);
}

void SweepShapes(Digest& digest) {
    wend::Database database;
    AddLand(database);
    Dice dice(21);
    auto border = Bound<wend::NearestBorderQuery<Trader>>(database);
    auto collision = Bound<wend::DiskCollisionQuery<Trader>>(database);
    auto expansion = Bound<wend::DiskExpansionQuery<Trader>>(database);
    auto disk = Bound<wend::DiskCastQuery<Trader>>(database);
    auto segment = Bound<wend::SegmentCastQuery<Trader>>(database);
    auto slide = Bound<wend::MoveOnNavMeshQuery<Trader>>(database);
    for (int place = 0; place < 100; ++place) {
        const wend::Vec3f from = dice.PlaceOn(database);
        const wend::Vec2f move = dice.Move(12);
        const float radius = dice.Between(0, 1);
        digest.Mark("place", place);
        Ask(digest, border, from);
        Ask(digest, collision, from, radius);
        Ask(digest, expansion, from, 6.0F);
        Ask(digest, disk, from, move, radius);
        Ask(digest, segment, from, move, radius);
        Ask(digest, slide, from, move);
        digest.Add(border.GetBorder(), border.GetDistance(), collision.GetPenetration(),
                   expansion.GetCentre(), expansion.GetRadius(), disk.GetArrivalPos(), disk.GetDistance(),
                   disk.GetHit(), segment.GetArrivalPos(), segment.GetHit(), slide.GetArrivalPos(),
                   slide.GetHitNormal());
    }
}

void SpreadFields(Digest& digest) {
    wend::Database database;
    AddLand(database);
    Dice dice(22);
    const wend::Vec3f centre = dice.PlaceOn(database);
    auto flow = Bound<wend::FlowFieldQuery<Trader>>(database);
    auto range = Bound<wend::CostRangeQuery<Hiker>>(database);
    Ask(digest, flow, centre);
    Ask(digest, range, centre, 40.0F);
    Require(flow.GetResult() == wend::PathResult::Found, "the field spreads");
    digest.Add(
        range.ForEachOutlineSegment([&](wend::Vec3f from, wend::Vec3f to) { digest.Add(from, to); }, 1));

    auto cost = Bound<wend::TravelCostQuery<Trader>>(database);
    auto reach = Bound<wend::ReachabilityQuery<Trader>>(database);
    std::array<wend::Vec3f, 20> goals;
    for (wend::Vec3f& goal : goals) {
        goal = dice.PlaceOn(database);
        const wend::FlowSample sample = flow.Sample(goal);
        Ask(digest, cost, centre, goal);
        Ask(digest, reach, centre, goal);
        digest.Add(sample.cost, sample.direction, sample.distance, range.GetCostAt(goal), cost.GetCost());
    }
    auto several = Bound<wend::MultiDestinationQuery<Trader>>(database);
    several.SetMode(wend::DestinationMode::Each);
    Ask(digest, several, centre, goals);
    for (const wend::Destination& goal : several.GetDestinations()) digest.Add(goal.cost, goal.path);

    auto random = Bound<wend::RandomPointQuery<Trader>>(database);
    const auto draw = [&] {
        random.PerformQueryBlocking();
        Require(!random.GetPoints().empty(), "random points are found");
        digest.Add(random.GetPoints());
    };
    random.SetCount(40);
    random.Initialize(1);
    draw();
    random.InitializeInCircle(2, centre, 9);
    draw();
    random.InitializeWithinCost(3, centre, 25);
    draw();
}

void ShapeSteps(Digest& digest) {
    wend::Database database;
    AddLand(database);
    Dice dice(23);
    auto price = Bound<wend::PathCostQuery<Hiker>>(database);
    for (int trip = 0; trip < 20; ++trip) {
        const wend::Vec3f from = dice.PlaceOn(database);
        const wend::Path path = wend::FindPath<Trader>(database, from, dice.PlaceOn(database), &kFares).path;
        digest.Mark("path", trip);
        price.SetComputeCostMode(kCostModes[trip % 2]);
        Ask(digest, price, path);
        const wend::PathSteps steps = wend::Resample(wend::ReadSteps<Trader>(database, path, &kFares), 0.7F);
        const float degrees = dice.Between(1, 40);
        digest.Add(price.GetCost(), steps, wend::Simplify(steps, degrees),
                   wend::Simplify<Trader>(database, steps, &kFares, degrees));
    }
}

}  // namespace lockstep
