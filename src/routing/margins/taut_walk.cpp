#include "routing/margins/taut_walk.h"

#include <algorithm>

#include "core/maths/elementary.h"
#include "walk/border_band.h"
#include "wend/core/detail/arithmetic.h"

namespace wend::detail {
namespace {

/// The last of the points that are in line in plan with the first.
std::size_t EndOfStraightRun(std::span<const RoutePoint> points) {
    const auto isStraightTo = [&](std::size_t end) {
        return std::ranges::all_of(points.subspan(1, end - 1), [&](const RoutePoint& point) {
            return IsNearSegment(points[0].location.plan, points[end].location.plan, point.location.plan,
                                 kSlack);
        });
    };
    std::size_t end = 1;
    while (end + 1 < points.size() && isStraightTo(end + 1)) ++end;
    return end;
}

}  // namespace

double AngleBetween(Vec2d a, Vec2d b) {
    double cosine = std::clamp(Dot(a, b), -1.0, 1.0);
    for (int halving = 0; halving < 3; ++halving) cosine = Sqrt((1 + cosine) / 2);
    return 16 * Sqrt((1 - cosine) / (1 + cosine));
}

bool TautWalk::Measure(const Rules& rules, std::span<const RoutePoint> points) {
    ReserveForUsualRoute(legs_, faces_, stretches_, changes_, heights_, pieces_);
    legs_.clear();
    faces_.clear();
    stretches_.clear();
    changes_.clear();
    heights_.assign(1, {0, points.front().location.y});
    while (points.size() > 1) {
        const std::size_t end = EndOfStraightRun(points);
        if (!AddLeg(rules, points.first(end + 1))) return false;
        points = points.subspan(end);
    }
    return !legs_.empty() && !stretches_.empty();
}

bool TautWalk::AddLeg(const Rules& rules, std::span<const RoutePoint> points) {
    Leg leg{.from = points.front().location.plan,
            .to = points.back().location.plan,
            .begin = legs_.empty() ? 0 : GetLength(),
            .ahead = {},
            .firstFace = static_cast<std::uint32_t>(faces_.size())};
    if (leg.from == leg.to) return true;
    leg.length = Norm(leg.to - leg.from);
    leg.ahead = {(leg.to.x - leg.from.x) / leg.length, (leg.to.z - leg.from.z) / leg.length};
    for (std::size_t edge = 0; edge + 1 < points.size(); ++edge) {
        const Location& from = points[edge].location;
        const Location& to = points[edge + 1].location;
        Ray ray{rules.FaceOf(from.triangle), from.plan, to.plan, true, true};
        Walk walk = TraceRay(rules, ray, pieces_);
        // From the corner of a ramp, one line in plan can lead onto two floors.
        if (walk.outcome == WalkOutcome::Arrived && walk.face != rules.FaceOf(to.triangle) &&
            !MayBeOneFloor(LocateInFace(*rules.mesh, rules.Layer(), walk.face, to.plan).y - to.y, 0)) {
            ray.toFace = rules.FaceOf(to.triangle);
            walk = TraceRay(rules, ray, pieces_);
        }
        if (walk.outcome != WalkOutcome::Arrived) return false;
        const double begin = heights_.back().along;
        const double end = std::max(begin, leg.begin + leg.length * NearestAlong(leg.from, leg.to, to.plan));
        AddPieces(rules, from, to, begin, end);
        heights_.push_back({end, to.y});
    }
    leg.endFace = static_cast<std::uint32_t>(faces_.size());
    legs_.push_back(leg);
    return true;
}

void TautWalk::AddPieces(const Rules& rules, const Location& from, const Location& to, double begin,
                         double end) {
    for (const RayPiece& piece : pieces_) {
        faces_.push_back(piece.face);
        // Ground that the walk only touches, as at a corner, does not count.
        if ((piece.end - piece.begin) * (end - begin) <= 2 * kSlack) continue;
        Stretch stretch{Blend(begin, end, piece.end), piece.multiplier,
                        &rules.mesh->TagOf(rules.Layer().faces[piece.face])};
        if (!stretches_.empty()) {
            Stretch& last = stretches_.back();
            if (last.tag == stretch.tag && last.multiplier == stretch.multiplier) {
                last.end = stretch.end;
                continue;
            }
            const Vec3f border = Lerp(from.Position(), to.Position(), static_cast<float>(piece.begin));
            stretch.hasNoWayBack = !rules.MayEnter(*stretch.tag, *last.tag, border);
            const auto [cheaper, dearer] = std::minmax(last.multiplier, stretch.multiplier);
            if (stretch.hasNoWayBack || dearer >= BorderBand::kDearer * cheaper) changes_.push_back(last.end);
        }
        stretches_.push_back(stretch);
    }
}

double TautWalk::Turning() const {
    double sum = 0;
    for (std::size_t leg = 1; leg < legs_.size(); ++leg)
        sum += AngleBetween(legs_[leg - 1].ahead, legs_[leg].ahead);
    return sum;
}

TautWalk::Ground TautWalk::GroundAt(double along, double near) const {
    constexpr double kNearBorder = 3 * kSlack;
    const auto after =
        std::ranges::lower_bound(heights_.begin() + 1, heights_.end() - 1, along, {}, &Height::along);
    const Height& before = after[-1];
    const double share = (along - before.along) / std::max(after->along - before.along, 1.0);
    Ground ground{.y = Blend(before.y, after->y, static_cast<float>(share))};

    const auto first =
        std::ranges::lower_bound(stretches_.begin(), stretches_.end() - 1, along - near, {}, &Stretch::end);
    for (auto stretch = first; stretch != stretches_.end(); ++stretch) {
        ground.dearest = std::max(ground.dearest, stretch->multiplier);
        const double begin = stretch == first ? -HUGE_VAL : stretch[-1].end;
        const double end = stretch + 1 == stretches_.end() ? HUGE_VAL : stretch->end;
        if (begin < along) ground.tag = stretch->tag;
        if (begin - kNearBorder <= along && along <= end + kNearBorder)
            ground.own = std::min(ground.own, stretch->multiplier);
        if (stretch != first && stretch->hasNoWayBack) ground.isByOneWayCrossing = true;
        if (stretch->end > along + near) break;
    }
    return ground;
}

double TautWalk::MeanMultiplier(double begin, double end) const {
    auto stretch =
        std::ranges::lower_bound(stretches_.begin(), stretches_.end() - 1, begin, {}, &Stretch::end);
    if (end <= begin) return stretch->multiplier;
    double sum = 0;
    double reached = begin;
    for (; stretch->end < end && stretch + 1 != stretches_.end(); ++stretch) {
        sum += stretch->multiplier * (stretch->end - reached);
        reached = stretch->end;
    }
    return (sum + stretch->multiplier * (end - reached)) / (end - begin);
}

double TautWalk::NextChange(double along, double near) const {
    double next = HUGE_VAL;
    for (const double offset : {-near - 1, near + 1}) {
        const auto change = std::ranges::upper_bound(changes_, along - offset + 1);
        if (change != changes_.end()) next = std::min(next, *change + offset);
    }
    return next;
}

}  // namespace wend::detail
