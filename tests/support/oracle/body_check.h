#pragma once

#include <array>
#include <map>
#include <vector>

#include "wend/bake/level_geometry.h"
#include "wend/navdata/nav_data.h"

namespace wend::test {

/// Measures how far a body cuts into a level's own triangles. It shares no code with the baker.
///
/// The body is an upright cylinder of the agent's radius, from the climb height to the full height.
class BodyCheck {
public:
    BodyCheck(const LevelGeometry& level, const AgentShape& agent);

    /// How much the cylinder must shrink, on every side, to be clear of all triangles. Good to 1 mm.
    [[nodiscard]] double DepthAt(Vec3f feet) const;

private:
    using Triangle = std::array<Vec3f, 3>;

    [[nodiscard]] bool Touches(const Triangle& triangle, Vec3f feet, double shrink) const;

    AgentShape agent_;
    std::vector<Triangle> triangles_;
    std::map<std::pair<int, int>, std::vector<std::size_t>> squares_;
};

}  // namespace wend::test
