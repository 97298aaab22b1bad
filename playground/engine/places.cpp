#include "places.h"

#include <algorithm>
#include <cmath>

#include "wend/query/random_point_query.h"
#include "wend/query/triangle_from_pos_query.h"

namespace wend::playground {
namespace {

constexpr std::uint64_t kSeed = 1;

float DiagonalOf(const Database& database) {
    return Distance(database.GetBounds().min, database.GetBounds().max);
}

}  // namespace

void Walker::Prepare(IQuery& query) const {
    query.BindToDatabase(database);
    query.SetBody(body);
    detail::Access::SetLogic(query, GetLogic());
}

bool Walker::MayStandAt(Vec3f place) const {
    TriangleFromPosQuery<> floor;
    Prepare(floor);
    floor.SetHookingTolerance({.sideways = 0});
    floor.Initialize(place);
    floor.PerformQueryBlocking();
    return floor.GetResult() == TriangleFromPosResult::Found;
}

std::vector<Vec3f> ScatterAround(const Walker& walker, Vec3f centre, std::size_t count, float spacing,
                                 std::span<const Vec3f> taken) {
    constexpr std::size_t kDrawsPerPlace = 8;
    RandomPointQuery<> draw;
    walker.Prepare(draw);
    draw.SetCount(kDrawsPerPlace * (count + taken.size()) + 1);

    std::vector<Vec3f> places;
    const auto isFree = [&](Vec3f place) {
        const auto isNear = [&](Vec3f other) { return Distance(place, other) < spacing; };
        return std::ranges::none_of(places, isNear) && std::ranges::none_of(taken, isNear);
    };
    const float widest = 2 * (DiagonalOf(*walker.database) + spacing);
    for (float radius = spacing; places.size() < count && radius < widest;) {
        draw.InitializeInCircle(kSeed, centre, radius);
        draw.PerformQueryBlocking();
        for (const Vec3f place : draw.GetPoints()) {
            if (places.size() < count && isFree(place)) places.push_back(place);
        }
        radius *= 1.3F;
    }
    return places;
}

std::pair<Vec3f, Vec3f> PickEnds(const Database& database) {
    constexpr std::size_t kTries = 8;
    RandomPointQuery<> draw;
    draw.BindToDatabase(&database);
    draw.SetCount(2 * kTries);
    draw.Initialize(kSeed);
    draw.PerformQueryBlocking();

    AStarQuery<> search;
    search.BindToDatabase(&database);
    // Between two islands, the route goes as far as the first one reaches.
    search.SetClosestDistance(DiagonalOf(database));
    std::pair ends{draw.GetPoint(), draw.GetPoint()};
    float longest = 0;
    for (std::size_t index = 0; index + 1 < draw.GetPoints().size(); index += 2) {
        search.Initialize(draw.GetPoints()[index], draw.GetPoints()[index + 1]);
        search.PerformQueryBlocking();
        const Path& path = search.GetPath();
        if (path.Length() <= longest) continue;
        longest = path.Length();
        ends = {path.Points().front().position, path.Points().back().position};
    }
    return ends;
}

}  // namespace wend::playground
