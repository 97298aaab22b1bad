#include "io/detour/detour_judge.h"

#include <DetourAlloc.h>

#include <array>
#include <cstring>

#include "io/io_test.h"
#include "wend/query/ray_can_go_query.h"

namespace wend::test {
namespace {

/// The length of the ground under a polyline. A segment that the import has no ground for counts as it is.
float LengthOnGround(const Database& database, std::span<const Vec3f> points) {
    RayCanGoQuery<> ray;
    ray.BindToDatabase(&database);
    ray.SetComputeCostMode(ComputeCostMode::AlongSurface);
    float length = 0;
    for (std::size_t k = 1; k < points.size(); ++k) {
        ray.Initialize(points[k - 1], points[k]);
        ray.PerformQueryBlocking();
        length +=
            ray.GetResult() == RayResult::Clear ? ray.GetComputedCost() : Distance(points[k - 1], points[k]);
    }
    return length;
}

}  // namespace

DetourJudge::DetourJudge(const std::string& path) {
    const std::string bytes = ReadBytes(path);
    std::size_t at = 0;
    const auto read = [&](void* into, std::size_t size) {
        at += bytes.copy(static_cast<char*>(into), size, at);
    };
    std::array<int, 3> header{};
    dtNavMeshParams params{};
    read(header.data(), sizeof header);
    read(&params, sizeof params);
    EXPECT_TRUE(dtStatusSucceed(mesh_.init(&params)));
    for (int k = 0; k < header[2]; ++k) {
        // As RecastDemo declares it.
        struct {
            dtTileRef reference;
            int size;
        } record{};
        read(&record, sizeof record);
        const auto [reference, size] = record;
        auto* const data = static_cast<unsigned char*>(dtAlloc(size, DT_ALLOC_PERM));
        read(data, size);
        EXPECT_TRUE(dtStatusSucceed(mesh_.addTile(data, size, DT_TILE_FREE_DATA, reference, nullptr)));
    }
    Attach(mesh_);
}

void DetourJudge::Attach(const dtNavMesh& mesh) {
    for (int slot = 0; slot < mesh.getMaxTiles(); ++slot) {
        const dtMeshTile* const tile = mesh.getTile(slot);
        const int count = tile->header != nullptr ? tile->header->offMeshBase : 0;
        for (int polygon = 0; polygon < count; ++polygon)
            ground_.push_back(mesh.getPolyRefBase(tile) + polygon);
    }
    query_.init(&mesh, 65535);
}

Vec3f DetourJudge::RandomPoint() {
    const dtPolyRef reference = ground_[random_() % ground_.size()];
    const dtMeshTile* tile = nullptr;
    const dtPoly* polygon = nullptr;
    query_.getAttachedNavMesh()->getTileAndPolyByRefUnsafe(reference, &tile, &polygon);
    Vec3f sum;
    float total = 0;
    for (int k = 0; k < polygon->vertCount; ++k) {
        const float* const corner = &tile->verts[3 * polygon->verts[k]];
        const auto weight = static_cast<float>(1 + random_() % 20);
        sum = sum + Vec3f{corner[0], corner[1], corner[2]} * weight;
        total += weight;
    }
    Vec3f point = sum * (1 / total);
    query_.getPolyHeight(reference, &point.x, &point.y);
    return point;
}

std::vector<Vec3f> DetourJudge::StraightPath(Vec3f from, Vec3f to) {
    constexpr int kRoom = 4096;
    const Vec3f reach{0.1F, 0.5F, 0.1F};
    dtPolyRef start = 0;
    dtPolyRef goal = 0;
    query_.findNearestPoly(&from.x, &reach.x, &filter_, &start, nullptr);
    query_.findNearestPoly(&to.x, &reach.x, &filter_, &goal, nullptr);
    EXPECT_TRUE(start != 0 && goal != 0);
    std::vector<dtPolyRef> corridor(kRoom);
    int count = 0;
    query_.findPath(start, goal, &from.x, &to.x, &filter_, corridor.data(), &count, kRoom);
    if (count == 0 || corridor[count - 1] != goal) return {};
    std::vector<Vec3f> points(kRoom);
    query_.findStraightPath(&from.x, &to.x, corridor.data(), count, &points[0].x, nullptr, nullptr, &count,
                            kRoom);
    points.resize(count);
    return points;
}

int DetourJudge::ExpectAgreement(const NavData& navData, int pairs) {
    const Database database(navData, {.useLandmarks = false});
    int connected = 0;
    for (int pair = 0; pair < pairs; ++pair) {
        const Vec3f from = RandomPoint();
        const Vec3f to = RandomPoint();
        const std::vector<Vec3f> theirs = StraightPath(from, to);
        const Path path = ShortestPath(database, from, to);
        EXPECT_EQ(theirs.empty(), path.IsEmpty()) << "pair " << pair;
        if (theirs.empty() || path.IsEmpty()) continue;
        ++connected;
        EXPECT_LE(path.Length(), LengthOnGround(database, theirs) * 1.001F + 0.003F) << "pair " << pair;
        EXPECT_NEAR(path.Points()[0].position.y, from.y, navData.GetAgentShape().climb) << "pair " << pair;
    }
    return connected;
}

}  // namespace wend::test
