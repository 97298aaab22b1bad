#pragma once

#include <numbers>

#include "routing/search_scenes.h"
#include "support/storeys.h"

// What the tests of margins share. Distances are measured by brute force, with FloorPlan.
namespace wend::test {

/// The path with these margins, whose edges are checked with rays.
template <class Logic = DefaultTraverseLogic>
Path PathWithMargins(const Database& database, Vec3f from, Vec3f to, float fromWalls, float fromGround,
                     UserDataOf<Logic>* userData = nullptr) {
    AStarQuery<Logic> search = Prepared<Logic>(database, from, to, userData);
    search.SetMargins(fromWalls, fromGround);
    search.PerformQueryBlocking();
    EXPECT_EQ(search.GetResult(), PathResult::Found);
    EXPECT_TRUE(PassesRays<Logic>(database, search.GetPath(), userData));
    return search.GetPath();
}

inline constexpr float kSampleSpacing = 0.05F;

/// Points along the walked edges, but for those within `spared` metres of an end.
inline std::vector<Vec2f> SamplesOf(const Path& path, float spared = 0) {
    std::vector<Vec2f> samples;
    float along = 0;
    const float end = path.Length() - spared;
    for (std::size_t edge = 0; edge < path.EdgeCount(); ++edge) {
        const Vec3f from = path.Points()[edge].position;
        const Vec3f to = path.Points()[edge + 1].position;
        const float length = Distance(from, to);
        for (int index = 0; !path.IsLink(edge) && static_cast<float>(index) * kSampleSpacing < length;
             ++index) {
            const float part = static_cast<float>(index) * kSampleSpacing;
            if (along + part >= spared && along + part <= end)
                samples.push_back(Lerp(from, to, part / length).Plan());
        }
        along += length;
    }
    return samples;
}

inline float LeastClearance(const FloorPlan& plan, const Path& path, float spared = 0) {
    float least = HUGE_VALF;
    for (const Vec2f sample : SamplesOf(path, spared)) least = std::min(least, plan.Clearance(sample));
    return least;
}

/// The same from the outline of a rectangle.
inline float LeastDistance(const Placement& at, Rect rect, const Path& path, float spared = 0) {
    const Database database(SceneBuilder(at).Floor(rect).Build());
    return LeastClearance(FloorPlan(database, at.shift.y, {}), path, spared);
}

inline double SharpestTurnInDegrees(const Path& path) {
    double sharpest = 0;
    for (std::size_t index = 1; index < path.EdgeCount(); ++index) {
        const Vec2f in = (path.Points()[index].position - path.Points()[index - 1].position).Plan();
        const Vec2f out = (path.Points()[index + 1].position - path.Points()[index].position).Plan();
        sharpest =
            std::max(sharpest, std::fabs(std::atan2(Cross(in, out), Dot(in, out))) * 180 / std::numbers::pi);
    }
    return sharpest;
}

}  // namespace wend::test
