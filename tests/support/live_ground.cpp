#include "support/live_ground.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "mesh/locate.h"
#include "wend/query/astar_query.h"

namespace wend::test {

NavData TiledSector(const Placement& at, Vec2f low, Vec2f high, int columns, int rows, float agentRadius) {
    NavDataBuilder builder;
    builder.SetAgentShape({.radius = agentRadius});
    AddTiles(builder, at, low, high, columns, rows);
    return *builder.Build();
}

Box3f BoxAround(const Placement& at, Vec2f low, Vec2f high) {
    Box3f box;
    for (const double y : {-1, 1}) {
        for (const Vec3f corner : PlacedRectangle(at, low, high, y)) box.Include(corner);
    }
    return box;
}

void UpdateAndValidate(Database& database, const DatabaseBudget& budget) {
    database.Update(budget);
    const Status status = database.Validate();
    EXPECT_TRUE(status) << status.GetError().message;
}

float ShortestLength(const Database& database, Vec3f from, Vec3f to) {
    AStarQuery<> search;
    search.BindToDatabase(&database);
    search.SetTolerance(0);
    search.Initialize(from, to);
    search.PerformQueryBlocking();
    return search.GetResult() == PathResult::Found ? search.GetPath().Length() : -1;
}

std::string LiveTagAt(const Database& database, Vec3f position) {
    const detail::Mesh& mesh = detail::Access::GetMesh(database);
    const detail::Location ground = detail::Hook(detail::Live(mesh), position, {0.3F, 0.3F, 0});
    return ground ? detail::Access::Make<NavTriangle>(mesh, ground.triangle).GetNavTag().GetName() : "";
}

double LiveWallLength(const Database& database) {
    double length = 0;
    database.ForEachTriangle([&](NavTriangle triangle) {
        const std::array<Vec3f, 3> corners = triangle.GetCorners();
        for (unsigned side = 0; side < 3; ++side) {
            if (!triangle.GetNeighbour(side)) length += PlanDistance(corners[side], corners[(side + 1) % 3]);
        }
    });
    return length;
}

std::vector<TriangleRecord> RecordGround(const Database& database) {
    std::vector<TriangleRecord> records;
    database.ForEachTriangle([&](NavTriangle triangle) {
        const auto [a, b, c] = triangle.GetCorners();
        const auto wall = [&](unsigned side) { return triangle.GetNeighbour(side) ? 0.0F : 1.0F; };
        records.push_back({{a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z, wall(0), wall(1), wall(2)},
                           triangle.GetNavTag().GetName()});
    });
    std::ranges::sort(records);
    return records;
}

}  // namespace wend::test
