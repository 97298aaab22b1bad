#include "core/maths/standard_floats.h"
#include "wend/bake/level_geometry.h"
#include "wend/io/bake_config.h"

namespace wend {

LevelGeometry ToWend(LevelGeometry level, const CoordSystem& coords) {
    const detail::StandardFloats floats;
    for (Vec3f& vertex : level.vertices) vertex = coords.ToWend(vertex);
    if (coords.FlipsTriangles()) FlipTriangles(level);
    return level;
}

LevelGeometry FromWend(LevelGeometry level, const CoordSystem& coords) {
    const detail::StandardFloats floats;
    for (Vec3f& vertex : level.vertices) vertex = coords.FromWend(vertex);
    if (coords.FlipsTriangles()) FlipTriangles(level);
    return level;
}

}  // namespace wend
