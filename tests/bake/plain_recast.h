#pragma once

#include <memory>
#include <optional>

#include "wend/bake/bake.h"

class dtNavMesh;  // NOLINT(readability-identifier-naming): Detour names it.

namespace wend::test {

/// Recast's usual pipeline (watershed regions, six-corner polygons, detail mesh) with the demo's
/// settings, and Detour on its result: a second opinion for tests, and the baseline for the benchmark.
class PlainRecast {
public:
    /// Bakes with the agent and the cell sizes of `settings`, which must all be given. A `tileCells` of
    /// zero makes one tile.
    PlainRecast(const LevelGeometry& level, const BakeSettings& settings, int tileCells);
    ~PlainRecast();
    PlainRecast(const PlainRecast&) = delete;
    PlainRecast& operator=(const PlainRecast&) = delete;

    /// The triangles that its polygons amount to, without those of the detail mesh.
    [[nodiscard]] std::size_t CountTriangles() const;
    /// The area of its polygons in plan.
    [[nodiscard]] double ComputeArea() const;

    struct Route {
        Vec3f from;  ///< With `to`, the ends as Detour snaps them.
        Vec3f to;
        float length = 0;  ///< In plan.
    };
    /// Detour's path, if it gets all the way. The ends may be as far from the mesh as `reach`.
    std::optional<Route> FindRoute(Vec3f from, Vec3f to, Vec3f reach);
    /// Its tiles in Detour.
    const dtNavMesh& GetNavMesh();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace wend::test
