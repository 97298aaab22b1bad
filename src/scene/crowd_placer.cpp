#include "scene/crowd_placer.h"

#include <algorithm>

#include "core/random.h"
#include "wend/query/clearance_queries.h"
#include "wend/query/triangle_from_pos_query.h"

namespace wend::detail {
namespace {

constexpr int kTriesForGround = 100'000;
constexpr int kTriesForRoom = 30;
constexpr int kTriesForRoute = 30;
constexpr float kVehiclesRoom = 0.05F;

std::uint64_t SquareOf(Vec3f point, float width, int right = 0, int down = 0) {
    const auto index = [&](float value, int shift) {
        return static_cast<std::uint32_t>(static_cast<std::int64_t>(std::floor(value / width)) + shift);
    };
    return (std::uint64_t{index(point.x, right)} << 32) | index(point.z, down);
}

void BindLike(const IQuery& rules, IQuery& query) {
    query.BindToDatabase(rules.GetDatabase());
    Access::SetLogic(query, Access::GetLogic(rules));
    Access::AskFor(query, rules.GetBody(), true);
}

/// Draws points of allowed ground in a box, on any floor.
class GroundDraw {
public:
    GroundDraw(const IQuery& rules, const BakeRectangle& box, std::string complaint, std::string place)
        : box_(rules.GetDatabase()->GetBounds()), complaint_(std::move(complaint)), place_(std::move(place)) {
        box_.min = {std::max(box_.min.x, box.min.x), box_.min.y, std::max(box_.min.z, box.min.z)};
        box_.max = {std::min(box_.max.x, box.max.x), box_.max.y, std::min(box_.max.z, box.max.z)};
        const float height = box_.max.y - box_.min.y + 1;
        BindLike(rules, query_);
        query_.SetHookingTolerance({height, height, 0});
    }

    Vec3f Next(Random& random) {
        for (int tries = 0; tries < kTriesForGround && !box_.IsEmpty(); ++tries) {
            query_.Initialize({random.Between(box_.min.x, box_.max.x), random.Between(box_.min.y, box_.max.y),
                               random.Between(box_.min.z, box_.max.z)});
            query_.PerformQueryBlocking();
            if (query_.GetResult() == TriangleFromPosResult::Found) return query_.GetPosOnMesh();
            if (query_.GetResult() == TriangleFromPosResult::HeadroomUnknown)
                Refuse(place_, "these bots are taller than the navmesh has headroom stored for",
                       ErrorCode::HeadroomUnknown);
        }
        Refuse(place_, complaint_, ErrorCode::NoWalkableGround);
    }

private:
    Box3f box_;
    std::string complaint_;
    std::string place_;
    TriangleFromPosQuery<> query_;
};

}  // namespace

bool CrowdPlacer::Spots::IsFree(Vec3f point, float width) const {
    for (int square = 0; square < 9; ++square) {
        const auto [first, last] =
            bySquare_.equal_range(SquareOf(point, width, square % 3 - 1, square / 3 - 1));
        if (std::any_of(first, last,
                        [&](const auto& taken) { return Distance(taken.second, point) < width; }))
            return false;
    }
    return true;
}

void CrowdPlacer::Spots::Take(Vec3f point, float width) {
    if (IsFree(point, width)) bySquare_.emplace(SquareOf(point, width), point);
}

std::vector<TripEnds> CrowdPlacer::Place(const SceneBots& bots, ReachabilityQueryBase& search,
                                         bool areVehicles) {
    const SceneCrowd& crowd = *bots.crowd;
    const float ofMesh = search.GetDatabase()->GetAgentShape().radius;
    const float radius = bots.settings.radius == kRadiusOfMesh && ofMesh > 0 ? ofMesh : bots.settings.radius;
    const float width = 2 * radius + 0.02F;
    Spots& starts = starts_[width];
    Spots& goals = goals_[width];
    GroundDraw fromBox(search, crowd.fromBox, "'from_box' holds no ground that these bots may use",
                       bots.place);
    GroundDraw toBox(search, crowd.toBox, "'to_box' holds no ground that these bots may use", bots.place);
    Random random(crowd.seed);
    DiskCollisionQuery<> disk;
    BindLike(search, disk);
    const auto isCramped = [&](Vec3f point) {
        disk.Initialize(point, radius + kVehiclesRoom);
        disk.PerformQueryBlocking();
        return disk.GetResult() == RayResult::Blocked;
    };
    const auto draw = [&](GroundDraw& box, const Spots& taken) {
        Vec3f point = box.Next(random);
        for (int tries = 1;
             tries < kTriesForRoom && (!taken.IsFree(point, width) || (areVehicles && isCramped(point)));
             ++tries)
            point = box.Next(random);
        return point;
    };

    std::vector<TripEnds> all(crowd.count);
    for (TripEnds& ends : all) {
        for (int tries = 0; tries < kTriesForRoute; ++tries) {
            ends = {draw(fromBox, starts), draw(toBox, goals)};
            search.Initialize(ends.from, ends.to);
            search.PerformQueryBlocking();
            if (search.GetResult() != PathResult::Unreachable &&
                search.GetResult() != PathResult::WayTooTight)
                break;
        }
        starts.Take(ends.from, width);
        goals.Take(ends.to, width);
    }
    return all;
}

}  // namespace wend::detail
