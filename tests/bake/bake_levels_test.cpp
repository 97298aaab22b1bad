#include <map>
#include <random>

#include "bake/level_maker.h"
#include "bake/plain_recast.h"
#include "core/disjoint_sets.h"
#include "support/oracle/body_check.h"
#include "support/path_checks.h"
#include "support/public_data.h"
#include "wend/io/import.h"
#include "wend/io/queries.h"
#include "wend/navdata/detail/nav_data_storage.h"
#include "wend/query/astar_query.h"
#include "wend/query/ray_can_go_query.h"

namespace wend::test {
namespace {

struct PublicLevel {
    const char* name;
    const char* file;
    float scale = 1;

    friend void PrintTo(const PublicLevel& level, std::ostream* out) { *out << level.file; }
};

LevelGeometry ReadPublicLevel(const PublicLevel& level) {
    Result<LevelGeometry> read =
        ReadLevel(DataPath(std::string("levels/") + level.file), {.metresPerUnit = level.scale});
    EXPECT_TRUE(read) << read.GetError().message;
    return read ? *std::move(read) : LevelGeometry{};
}

/// Seeded points of a mesh, spread evenly over its area.
class MeshSampler {
public:
    struct Sample {
        Vec3f point;
        std::size_t triangle;
    };

    explicit MeshSampler(const NavData& navData) : navData_(&navData) {
        for (std::size_t index = 0; index < navData.GetTriangleCount(); ++index) {
            const auto [a, b, c] = navData.GetTriangle(index);
            areaUpTo_.push_back((index > 0 ? areaUpTo_.back() : 0) + Cross(b - a, c - a).y);
        }
    }
    Sample Next() {
        const auto triangle = static_cast<std::size_t>(
            std::ranges::lower_bound(areaUpTo_, Unit() * areaUpTo_.back()) - areaUpTo_.begin());
        const auto [a, b, c] = navData_->GetTriangle(triangle);
        const float across = Unit();
        return {Lerp(a, Lerp(b, c, across), std::sqrt(Unit())), triangle};
    }

private:
    float Unit() { return static_cast<float>(random_() >> 8U) / 16777216.0F; }

    const NavData* navData_;
    std::vector<double> areaUpTo_;
    std::mt19937 random_{11};
};

/// For each triangle, a number that those connected to it share.
std::vector<std::size_t> NumberIslands(const NavData& navData) {
    std::vector<std::size_t> island(navData.GetTriangleCount());
    detail::DisjointSets sets(island.size());
    for (std::uint32_t triangle = 0; triangle < island.size(); ++triangle) {
        for (const std::uint32_t twin : detail::Access::GetStorage(navData).triangles[triangle].twin) {
            if (twin != detail::kNone) sets.Join(triangle, twin / 3);
        }
    }
    for (std::uint32_t triangle = 0; triangle < island.size(); ++triangle)
        island[triangle] = sets.Find(triangle);
    return island;
}

/// The level's triangles, by the square metres that their boxes reach into.
class LevelSurface {
public:
    explicit LevelSurface(const LevelGeometry& level) : level_(&level) {
        for (std::size_t triangle = 0; triangle < level.indices.size() / 3; ++triangle) {
            const auto [a, b, c] = Corners(triangle);
            if (Cross(b - a, c - a).y <= 0) continue;
            Box3f box;
            for (const Vec3f corner : {a, b, c}) box.Include(corner);
            for (int x = Square(box.min).first; x <= Square(box.max).first; ++x) {
                for (int z = Square(box.min).second; z <= Square(box.max).second; ++z)
                    squares_[{x, z}].push_back(triangle);
            }
        }
    }

    /// Whether the point is within `reach` in height of a surface, with this tag if one is given. It
    /// may be up to `aside` away in plan.
    bool Has(Vec3f point, float reach, float aside, const NavTag* tag) {
        for (const Vec3f shift :
             {Vec3f{}, Vec3f{1, 0, 1}, Vec3f{1, 0, -1}, Vec3f{-1, 0, 1}, Vec3f{-1, 0, -1}}) {
            const Vec3f at = point + shift * aside;
            for (const std::size_t triangle : squares_[Square(at)]) {
                const std::optional<double> y = HeightOfTriangle(Corners(triangle), at);
                if (y && std::abs(*y - at.y) <= reach && (tag == nullptr || TagOf(triangle) == *tag))
                    return true;
            }
        }
        return false;
    }

private:
    static std::pair<int, int> Square(Vec3f p) { return {static_cast<int>(p.x), static_cast<int>(p.z)}; }
    [[nodiscard]] NavTag TagOf(std::size_t triangle) const {
        return level_->triangleTags.empty() ? NavTag() : level_->tags[level_->triangleTags[triangle]];
    }
    [[nodiscard]] std::array<Vec3f, 3> Corners(std::size_t triangle) const {
        const auto corner = [&](std::size_t k) {
            return level_->vertices[level_->indices[3 * triangle + k]];
        };
        return {corner(0), corner(1), corner(2)};
    }

    const LevelGeometry* level_;
    std::map<std::pair<int, int>, std::vector<std::size_t>> squares_;
};

void ExpectTrueHeightsAndTags(const LevelGeometry& level, const NavData& navData) {
    LevelSurface surface(level);
    MeshSampler sampler(navData);
    const float climb = navData.GetAgentShape().climb;
    for (int k = 0; k < 10000; ++k) {
        const auto [point, triangle] = sampler.Next();
        const NavTag* tag = &navData.GetTriangleTag(triangle);
        // Cracks that are narrower than a cell are bridged on purpose.
        const bool isOverCrack = !surface.Has(point, climb, 0, nullptr);
        ASSERT_TRUE(isOverCrack ? surface.Has(point, climb, 0.1F, nullptr)
                                : surface.Has(point, 1.6F * climb, 0.002F, tag))
            << point.x << ' ' << point.y << ' ' << point.z;
    }
}

/// A seam that was not joined would leave two walls facing each other with nothing between them.
void ExpectNoFalseWalls(const NavData& navData, const Database& database) {
    const detail::NavDataStorage& mesh = detail::Access::GetStorage(navData);
    RayCanGoQuery<> ray;
    ray.BindToDatabase(&database);
    ray.SetHookingTolerance({.up = 0.3F, .down = 0.3F, .sideways = 0});
    for (const detail::StoredTriangle& triangle : mesh.triangles) {
        for (std::size_t k = 0; k < 3; ++k) {
            if (triangle.twin[k] != detail::kNone) continue;
            const detail::StoredVertex& a = mesh.vertices[triangle.vertex[k]];
            const detail::StoredVertex& b = mesh.vertices[triangle.vertex[(k + 1) % 3]];
            const Vec3f from = detail::ToMetres(a.plan, a.y);
            const Vec3f to = detail::ToMetres(b.plan, b.y);
            if (PlanDistance(from, to) < 0.1F) continue;
            const Vec3f beyond = Lerp(from, to, 0.5F) +
                                 Vec3f{to.z - from.z, 0, from.x - to.x} * (0.01F / PlanDistance(from, to));
            ray.Initialize(beyond, beyond);
            ray.PerformQueryBlocking();
            ASSERT_EQ(ray.GetResult(), RayResult::StartOutside)
                << beyond.x << ' ' << beyond.y << ' ' << beyond.z;
        }
    }
}

void ExpectRoomAlong(const Path& path, const BodyCheck& body) {
    for (std::size_t edge = 0; edge < path.EdgeCount(); ++edge) {
        const Vec3f from = path.Points()[edge].position;
        const Vec3f to = path.Points()[edge + 1].position;
        const auto steps = static_cast<int>(Distance(from, to) / 0.1F) + 1;
        for (int step = 0; step < steps; ++step) {
            const Vec3f feet = Lerp(from, to, static_cast<float>(step) / static_cast<float>(steps));
            ASSERT_LE(body.DepthAt(feet), 0.05) << feet.x << ' ' << feet.y << ' ' << feet.z;
        }
    }
}

/// Paths keep to the walls, and few of a level's walls are on any one of them.
void ExpectRoomAlongWalls(const NavData& navData, const BodyCheck& body) {
    const detail::NavDataStorage& mesh = detail::Access::GetStorage(navData);
    for (std::uint32_t edge = 0; edge < 3 * mesh.triangles.size(); ++edge) {
        if (mesh.Twin(edge) != detail::kNone) continue;
        const auto end = [&](std::uint32_t k) {
            const detail::StoredVertex& vertex = mesh.From(edge / 3 * 3 + (edge + k) % 3);
            return detail::ToMetres(vertex.plan, vertex.y);
        };
        for (const float t : {0.0F, 0.25F, 0.5F, 0.75F}) {
            const Vec3f feet = Lerp(end(0), end(1), t);
            ASSERT_LE(body.DepthAt(feet), 0.05) << feet.x << ' ' << feet.y << ' ' << feet.z;
        }
    }
}

void ExpectValidPaths(const NavData& navData, const Database& database, const BodyCheck& body) {
    const std::vector<std::size_t> island = NumberIslands(navData);
    MeshSampler sampler(navData);
    AStarQuery<> search;
    search.BindToDatabase(&database);
    for (int pairs = 0; pairs < 1000;) {
        const MeshSampler::Sample from = sampler.Next();
        const MeshSampler::Sample to = sampler.Next();
        if (island[from.triangle] != island[to.triangle]) continue;
        search.Initialize(from.point, to.point);
        search.PerformQueryBlocking();
        ASSERT_EQ(search.GetResult(), PathResult::Found) << "pair " << pairs;
        ASSERT_TRUE(PassesRays(database, search.GetPath())) << "pair " << pairs;
        if (++pairs % 10 == 0) ExpectRoomAlong(search.GetPath(), body);
    }
}

class PublicLevels : public ::testing::TestWithParam<PublicLevel> {};

TEST_P(PublicLevels, BakeToGroundThatIsTrueWholeAndSearchable) {
    WEND_SKIP_WITHOUT_PUBLIC_DATA();
    const LevelGeometry level = ReadPublicLevel(GetParam());
    const NavData navData =
        MustBake(level, {.onWarning = [](std::string_view warning) { ADD_FAILURE() << warning; }});
    ASSERT_GT(navData.GetTriangleCount(), 0U);
    const Database database(navData);
    ExpectTrueHeightsAndTags(level, navData);
    ExpectNoFalseWalls(navData, database);
    const BodyCheck body(level, navData.GetAgentShape());
    ExpectRoomAlongWalls(navData, body);
    ExpectValidPaths(navData, database, body);
}

INSTANTIATE_TEST_SUITE_P(
    Every, PublicLevels,
    ::testing::Values(PublicLevel{"NavTest", "nav_test.obj"}, PublicLevel{"Dungeon", "dungeon.obj"},
                      PublicLevel{"DungeonGltf", "dungeon.gltf"}, PublicLevel{"House", "house.obj"},
                      PublicLevel{"Undulating", "undulating.obj"},
                      PublicLevel{"Pandora", "pandora.obj", 0.1F}, PublicLevel{"Proto", "proto-level.glb"},
                      PublicLevel{"Develer", "develer.obj"}, PublicLevel{"Tower", "tower-big.glb", 4}),
    [](const auto& level) { return std::string(level.param.name); });

TEST(PublicTower, GetsAHintAsItStands) {
    WEND_SKIP_WITHOUT_PUBLIC_DATA();
    std::string heard;
    MustBake(ReadPublicLevel({"", "tower-big.glb"}),
             {.onWarning = [&](std::string_view line) { heard += line; }});
    EXPECT_NE(heard.find("try --scale"), std::string::npos) << heard;
}

/// Returns how many of the pairs Detour solves.
int ExpectToSolveWhatDetourSolves(const LevelGeometry& level, const BakeSettings& settings,
                                  std::span<const QueryRecord> pairs) {
    const NavData navData = MustBake(level, settings);
    const Database database(navData);
    PlainRecast untiled(level, settings, 0);
    // Recast takes up to a cell too much from each wall, so its area is right only with fine cells.
    const double area = PlainRecast(level, {settings.agent, 0.4F / 3, 0.4F / 6}, 0).ComputeArea();
    EXPECT_NEAR(AreaOfTag(navData, navData.GetTags()[0].GetName()), area, 0.05 * area);
    AStarQuery<> search;
    search.BindToDatabase(&database);
    search.SetHookingTolerance({.up = 4, .down = 4, .sideways = 2});
    int solved = 0;
    for (const QueryRecord& pair : pairs) {
        const std::optional<PlainRecast::Route> route = untiled.FindRoute(pair.from, pair.to, {2, 4, 2});
        if (!route) continue;
        ++solved;
        search.Initialize(pair.from, pair.to);
        search.PerformQueryBlocking();
        EXPECT_EQ(search.GetResult(), PathResult::Found) << "pair " << &pair - pairs.data();
        EXPECT_LT(search.GetPath().Length(), 1.1 * route->length + 4) << "pair " << &pair - pairs.data();
    }
    return solved;
}

TEST(RecastsCases, AreSolvedWheneverDetourSolvesThem) {
    WEND_SKIP_WITHOUT_PUBLIC_DATA();
    const LevelGeometry level = ReadPublicLevel({"", "nav_test.obj"});
    const Result<std::vector<QueryRecord>> pairs = ReadQueries(DataPath("levels/nav_test.csv"));
    ASSERT_TRUE(pairs);
    const BakeSettings demo{.agent = {0.6F, 2, 0.9F, 45}, .cellSize = 0.3F, .cellHeight = 0.2F};
    EXPECT_GE(ExpectToSolveWhatDetourSolves(level, demo, *pairs), 15);
    EXPECT_GE(ExpectToSolveWhatDetourSolves(level, {.cellSize = 0.4F / 3, .cellHeight = 0.4F / 6}, *pairs),
              5);
}

}  // namespace
}  // namespace wend::test
