#include "wend/path/curve.h"

#include <algorithm>

#include "core/maths/elementary.h"
#include "core/maths/standard_floats.h"
#include "path/arcs.h"

namespace wend {

float Curve::Cost() const {
    const detail::StandardFloats floats;
    double cost = 0;
    for (const CurvePoint& point : points_) cost += point.cost;
    return floats.Settled(static_cast<float>(cost));
}

std::size_t Curve::IndexAt(double distance) const {
    const detail::StandardFloats floats;
    const auto beyond = std::ranges::upper_bound(points_, distance, {}, &CurvePoint::distance);
    return beyond == points_.begin() ? 0 : static_cast<std::size_t>(beyond - points_.begin()) - 1;
}

CurvePoint Curve::Sample(double distance) const {
    const detail::StandardFloats floats;
    if (points_.empty()) return {};
    distance = distance > 0 ? std::min(distance, Length()) : 0;
    const std::size_t index = IndexAt(distance);
    CurvePoint sample = points_[index];
    sample.triangle = {};
    if (index + 1 == points_.size() || distance == sample.distance) return sample;
    const CurvePoint& next = points_[index + 1];
    const auto share = static_cast<float>((distance - sample.distance) / (next.distance - sample.distance));
    const detail::CarPose pose = detail::PoseAt(*this, distance);
    sample.position = pose.position.At(detail::Blend(sample.position.y, next.position.y, share));
    sample.facing = pose.facing.Narrow();
    sample.distance = distance;
    sample.cost *= 1 - share;
    return sample;
}

void Curve::ToPath(Path& path) const {
    path.Clear();
    for (const CurvePoint& point : points_) path.Append({point.position, point.triangle, {}, point.cost});
}

}  // namespace wend
