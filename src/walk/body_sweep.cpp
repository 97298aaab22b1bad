#include "walk/body_sweep.h"
#include "core/maths/elementary.h"

#include <algorithm>
#include <tuple>

namespace wend::detail {

GroundProfile::Station BodySweep::GroundAt(double share) const {
    const std::span<const GroundProfile::Station> stations = profile_.Stations();
    const auto after = std::ranges::lower_bound(stations, share, {}, &GroundProfile::Station::at);
    if (after == stations.begin()) return stations.front();
    if (after == stations.end()) return stations.back();
    const GroundProfile::Station& before = after[-1];
    const auto part = static_cast<float>((share - before.at) / (after->at - before.at));
    return {share, Blend(before.y, after->y, part), after->face, after->multiplier};
}

std::optional<BodySweep::Touch> BodySweep::Find(const Rules& rules, Ray ray) {
    // A body may overlap by a hair, as its centre may, so that rounding does not stop one that just fits.
    const double radius = rules.body.radius * kUnitsPerMetre - 2 * SlackAt(ray.from);
    if (radius <= 0) return {};
    ray.wantsCost = true;
    const Walk walk = profile_.Trace(rules, ray);
    starts_.clear();
    for (const GroundProfile::Station& station : profile_.Stations()) starts_.push_back(station.face);
    if (starts_.empty()) return {};
    const MovingDisk disk{{ray.from, ray.to}, radius};
    band_.Gather(rules, starts_, {ray.from, PointAlong(ray.from, ray.to, walk.reached)},
                 radius + 2 * SlackAt(ray.from));

    const MovingDisk wider{{ray.from, ray.to}, radius + SlackAt(ray.from)};
    double stop = disk.GetLength();
    std::optional<Touch> first;
    for (const BandBorder& border : band_.Borders()) {
        if (border.kind != BandBorder::Kind::Forbidden) continue;
        const double moved = disk.Contact(border.a, border.b);
        if (moved > walk.reached * disk.GetLength()) continue;
        const double share = moved > 0 ? moved / disk.GetLength() : 0;
        const double along = NearestAlong(border.a, border.b, PointAlong(ray.from, ray.to, share));
        const Touch touch{share,
                          0,
                          {kNone, PointAlong(border.a, border.b, along), border.HeightAt(along)},
                          border.tagBeyond};
        if (!MayBeOneFloor(touch.border.y - GroundAt(share).y, radius)) continue;
        stop = std::min(stop, wider.Contact(border.a, border.b));
        if (!first || std::tie(share, touch.border.plan) < std::tie(first->share, first->border.plan))
            first = touch;
    }
    if (first && stop > 0) first->stop = stop / disk.GetLength();
    return first;
}

}  // namespace wend::detail
