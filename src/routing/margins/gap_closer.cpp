#include "routing/margins/gap_closer.h"

#include <algorithm>
#include <tuple>

#include "core/maths/ordering.h"
#include "routing/margins/berths.h"

namespace wend::detail {
namespace {

constexpr std::uint32_t kMostSearchesForRoom = 64;

Location PointOfBorder(const BandBorder& border, double share) {
    return {kNone, PointAlong(border.a, border.b, share), border.HeightAt(share)};
}

/// The points of two borders that are nearest to each other.
std::pair<Location, Location> NearestPoints(const BandBorder& one, const BandBorder& other) {
    const auto nearestOn = [](const BandBorder& border, Point to) {
        return PointOfBorder(border, NearestAlong(border.a, border.b, to));
    };
    return std::ranges::min({std::pair(PointOfBorder(one, 0), nearestOn(other, one.a)),
                             std::pair(PointOfBorder(one, 1), nearestOn(other, one.b)),
                             std::pair(nearestOn(one, other.a), PointOfBorder(other, 0)),
                             std::pair(nearestOn(one, other.b), PointOfBorder(other, 1))},
                            {}, [](const auto& pair) { return Norm(pair.first.plan - pair.second.plan); });
}

auto OrderOfBarrier(const Barrier& barrier) {
    const auto& [left, right] = barrier;
    return std::tuple(left.x, left.z, left.y, right.x, right.z, right.y);
}

}  // namespace

void GapCloser::Begin(const Rules& rules, std::span<const Barrier> given, bool isStartTight) {
    const double radius = rules.body.radius * kUnitsPerMetre;
    halfWidth_ = radius + Berth::Of(radius).dip;
    isStartTight_ = isStartTight;
    searches_ = 0;
    steps_ = 0;
    givenCount_ = given.size();
    barriers_.assign(given.begin(), given.end());
    static const ClosedSet kNothingClosed;
    closed_ = rules.closed != nullptr ? *rules.closed : kNothingClosed;
}

GapCloser::Verdict GapCloser::SendBack() {
    return ++searches_ > kMostSearchesForRoom ? Verdict::Hopeless : Verdict::SearchAgain;
}

bool GapCloser::CloseTightLinks(const Rules& rules, const Route& route) {
    const std::size_t before = closed_.links.size();
    const auto isTight = [&](const RoutePoint& end) {
        return end.location && TouchesAt(rules, end.location);
    };
    for (std::size_t index = 0; index + 1 < route.size(); ++index) {
        if (route[index].link && (isTight(route[index]) || isTight(route[index + 1])))
            closed_.links.push_back(route[index].link);
    }
    return closed_.links.size() > before;
}

GapCloser::Verdict GapCloser::CheckTautRoute(const Rules& rules, ReadLog& log, const Route& route) {
    start_ = route.front().location.plan;
    const bool hasClosedLinks = CloseTightLinks(rules, route);
    if (HasShutAny()) {
        GatherAround(rules, route);
        ShutGapsInBand(rules, log);
    }
    for (std::size_t index = 0; !HasShutAny() && index + 1 < route.size(); ++index) {
        if (route[index].link) continue;
        const std::uint32_t face = rules.FaceOf(route[index].location.triangle);
        band_.Gather(rules, {&face, 1}, {route[index].location.plan, route[index + 1].location.plan},
                     2 * halfWidth_);
        ShutGapsInBand(rules, log);
    }
    const auto found = std::ranges::subrange(barriers_).next(static_cast<std::ptrdiff_t>(givenCount_));
    Sort(found, {}, OrderOfBarrier);
    barriers_.erase(std::ranges::unique(found, {}, OrderOfBarrier).begin(), barriers_.end());
    set_.Assign(std::span(barriers_).subspan(givenCount_));
    return hasClosedLinks || set_.Stops(route) ? SendBack() : Verdict::Fits;
}

void GapCloser::GatherAround(const Rules& rules, const Route& route) {
    PlanBox box;
    starts_.clear();
    for (const RoutePoint& point : route) {
        box.Include(point.location.plan);
        if (point.location) starts_.push_back(rules.FaceOf(point.location.triangle));
    }
    const Point centre = PointAlong(box.min, box.max, 0.5);
    const double half = std::max(box.max.x - centre.x, box.max.z - centre.z) + 2 * halfWidth_ + 1;
    band_.Gather(rules, starts_, {centre, centre}, std::ldexp(half, static_cast<int>(searches_) - 1));
}

void GapCloser::ShutGapsInBand(const Rules& rules, ReadLog& log) {
    steps_ += band_.Faces().size();
    for (const std::uint32_t face : band_.Faces()) log.Read(rules.Layer().faces[face]);
    borders_.clear();
    for (const BandBorder& border : band_.Borders()) {
        if (border.kind <= BandBorder::Kind::Forbidden) borders_.push_back(border);
    }
    const auto lowX = [](const BandBorder& border) { return std::min(border.a.x, border.b.x); };
    Sort(borders_, {},
         [&](const BandBorder& border) { return std::tuple(lowX(border), border.a, border.b); });
    for (auto one = borders_.begin(); one != borders_.end(); ++one) {
        const PlanBox near = PlanBox::Between(one->a, one->b).Grown(2 * halfWidth_);
        for (auto other = one + 1; other != borders_.end() && lowX(*other) <= near.max.x; ++other) {
            if (near.Overlaps(PlanBox::Between(other->a, other->b))) ShutIfTight(rules, *one, *other);
        }
    }
}

void GapCloser::ShutIfTight(const Rules& rules, const BandBorder& one, const BandBorder& other) {
    const auto roomBeside = [&](const BandBorder& border) {
        return border.kind == BandBorder::Kind::Forbidden ? halfWidth_ : 0;
    };
    const double needed = roomBeside(one) + roomBeside(other);
    if (needed == 0) return;
    const auto [here, there] = NearestPoints(one, other);
    if (Norm(there.plan - here.plan) >= needed) return;
    // Two borders of one outline have the forbidden ground itself between them, or nothing.
    const auto faces = [](const BandBorder& border, Point point) {
        return static_cast<double>(Orient(border.a, border.b, point)) > Norm(border.b - border.a);
    };
    if (!faces(one, there.plan) || !faces(other, here.plan)) return;
    if (isStartTight_ && IsNearSegment(here.plan, there.plan, start_, halfWidth_)) return;
    ++steps_;
    const Walk walk = WalkRayCompiled(rules, {one.face, here.plan, there.plan});
    if (walk.outcome == WalkOutcome::Arrived &&
        MayBeOneFloor(LocateInFace(*rules.mesh, rules.Layer(), walk.face, there.plan).y - there.y, 0))
        barriers_.push_back({here.Position(), there.Position()});
}

GapCloser::Verdict GapCloser::CheckMovedRoute(const Rules& rules, const Route& route) {
    double toLeave = isStartTight_ ? halfWidth_ / Berths::kEase : 0;
    const std::size_t before = barriers_.size();
    for (std::size_t index = 0; index + 1 < route.size(); ++index) {
        const Location& from = route[index].location;
        const Location& to = route[index + 1].location;
        const bool isLeaving = toLeave > 0;
        toLeave -= Norm(to.plan - from.plan);
        if (route[index].link) continue;
        const auto touch = sweep_.Find(rules, {rules.FaceOf(from.triangle), from.plan, to.plan, true, true});
        steps_ += sweep_.Faces().size();
        if (!touch || (isLeaving && touch->share == 0)) continue;
        // What no gap explains, such as two corners that meet in a point, is shut as wide as the body.
        const Point centre = PointAlong(from.plan, to.plan, touch->share);
        barriers_.push_back({touch->border.Position(), ToMetres(centre, touch->border.y)});
    }
    return barriers_.size() > before ? SendBack() : Verdict::Fits;
}

}  // namespace wend::detail
