#include "wend/path/path.h"
#include "core/maths/standard_floats.h"

namespace wend {

Path Path::FromPositions(std::span<const Vec3f> positions) {
    const detail::StandardFloats floats;
    Path path;
    for (std::size_t index = 0; index < positions.size(); ++index) {
        const bool isLast = index + 1 == positions.size();
        path.Append(
            {positions[index], {}, {}, isLast ? 0 : Distance(positions[index], positions[index + 1])});
    }
    return path;
}

float Path::Cost() const {
    const detail::StandardFloats floats;
    double cost = 0;
    for (const PathPoint& point : points_) cost += point.cost;
    return floats.Settled(static_cast<float>(cost));
}

float Path::Length() const {
    const detail::StandardFloats floats;
    double length = 0;
    for (std::size_t edge = 0; edge < EdgeCount(); ++edge) {
        length += Distance(points_[edge].position, points_[edge + 1].position);
    }
    return floats.Settled(static_cast<float>(length));
}

}  // namespace wend
