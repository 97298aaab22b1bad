#include "routing/refining/route_finisher.h"

#include <algorithm>

#include "logic/policy_ground.h"
#include "routing/refining/chord.h"
#include "walk/own_side.h"

namespace wend::detail {
namespace {

/// A point this near to the segment between its neighbours is well within a ray's slack of it.
constexpr double kStraightEnough = 1.5;
constexpr float kNoDearer = 1.00002F;

bool AreOnSegment(std::span<const RoutePoint> points, Point from, Point to) {
    return std::ranges::all_of(points, [&](const RoutePoint& point) {
        return IsNearSegment(from, to, point.location.plan, kStraightEnough);
    });
}

/// Drops each walked-through point for which `mayJoin(anchor, dropped, next)` holds, where `dropped` are
/// the points after the last one kept, `anchor`.
template <class MayJoin>
void DropPoints(Route& route, const MayJoin& mayJoin) {
    std::size_t kept = 0;
    std::size_t firstDropped = 1;
    for (std::size_t index = 1; index < route.size(); ++index) {
        const bool isInner = index + 1 < route.size() && !route[kept].link && !route[index].link;
        const std::span<const RoutePoint> dropped(&route[firstDropped], index + 1 - firstDropped);
        if (isInner && mayJoin(route[kept], dropped, route[index + 1])) continue;
        route[++kept] = route[index];
        firstDropped = index + 1;
    }
    route.resize(kept + 1);
}

/// Whether a bend is worth a ray. One around a wall is not, nor one that plainly refracts.
bool MayBeNeedless(const Mesh& mesh, const RoutePoint& before, const RoutePoint& bend,
                   const RoutePoint& after) {
    if (bend.vertex != kNone) {
        const std::uint8_t flags = mesh.vertices[bend.vertex].flags;
        if (flags != Vertex::kOnBorder) return flags == 0;
    }
    constexpr double kSlightBend = 1.0001;
    const double in = Norm(bend.location.plan - before.location.plan);
    const double out = Norm(after.location.plan - bend.location.plan);
    return in + out <= kSlightBend * Norm(after.location.plan - before.location.plan) ||
           std::min(in, out) < 8 * kSlack;
}

/// What going straight would save, if it were over ground as dear as the two edges are on average.
double PossibleGain(const RoutePoint& before, const RoutePoint& bend, const RoutePoint& after) {
    const double around =
        Norm(bend.location.plan - before.location.plan) + Norm(after.location.plan - bend.location.plan);
    return (before.cost + bend.cost) *
           (1 - Norm(after.location.plan - before.location.plan) / std::max(around, 1.0));
}

/// The ray along an edge of a route, from the side that its start is on to that of its end.
Ray RayBetween(const Rules& rules, const Location& from, const Location& to) {
    const std::uint32_t toFace = rules.ChecksTransitions() ? rules.FaceOf(to.triangle) : kNone;
    return {rules.FaceOf(from.triangle), from.plan, to.plan, true, true, toFace};
}

/// Whether one can step from a face onto that of a location within its slack. One cannot from another floor,
/// or where two walls touch.
bool IsBeside(const Rules& rules, std::uint32_t face, const Location& location) {
    const std::uint32_t own = rules.FaceOf(location.triangle);
    if (face == own) return true;
    const auto isOpen = [&](std::uint32_t from, std::uint32_t edge) {
        return IsUsable(rules.CostAcross(from, edge));
    };
    return std::ranges::count(FacesAround(rules.Layer(), face, location.plan, SlackAt(location.plan), isOpen),
                              own) != 0;
}

/// Walks the edge between two locations with `shoot(ray)`, and returns what it costs.
template <class Shoot>
float CostByRay(const Rules& rules, const Location& from, const Location& to, const Shoot& shoot) {
    Ray ray = RayBetween(rules, from, to);
    Walk walk = shoot(ray);
    if (walk.outcome == WalkOutcome::Arrived && !IsBeside(rules, walk.face, to)) {
        // From the corner of a ramp, one line in plan can lead onto two floors.
        ray.toFace = rules.FaceOf(to.triangle);
        walk = shoot(ray);
    }
    return walk.outcome == WalkOutcome::Arrived ? CostOfEdge(rules, walk.cost, from, to) : kForbidden;
}

float RayCost(const Rules& rules, const Location& from, const Location& to) {
    return CostByRay(rules, from, to, [&](const Ray& ray) { return WalkRayCompiled(rules, ray); });
}

float TraceEdge(const Rules& rules, const Location& from, const Location& to, GroundProfile& profile) {
    return CostByRay(rules, from, to, [&](const Ray& ray) { return profile.Trace(rules, ray); });
}

bool IsLevel(const GroundProfile& profile) {
    const std::span<const GroundProfile::Station> stations = profile.Stations();
    return std::ranges::all_of(stations,
                               [&](const auto& station) { return station.y == stations.front().y; });
}

}  // namespace

void RoundBendsToOwnSides(Route& route, const Rules& rules) {
    for (std::size_t index = 1; index + 1 < route.size(); ++index) {
        RoutePoint& before = route[index - 1];
        RoutePoint& bend = route[index];
        if (before.link || bend.link) continue;
        const Location rounded = RoundToOwnSide(rules, bend.location);
        if (rounded.plan == bend.location.plan) continue;
        const float in = RayCost(rules, before.location, rounded);
        const float out = RayCost(rules, rounded, route[index + 1].location);
        constexpr float kRounding = 1.001F;
        if (in + out > kRounding * (before.cost + bend.cost)) continue;
        before.cost = in;
        bend = {rounded, {}, out};
    }
}

bool RouteFinisher::FinishUniform(Route& route, const Rules& rules, float multiplier) {
    DropPoints(route,
               [](const RoutePoint& anchor, std::span<const RoutePoint> dropped, const RoutePoint& next) {
                   return AreOnSegment(dropped, anchor.location.plan, next.location.plan);
               });
    bool isLevel = true;
    if (!Live(*rules.mesh).IsLevel()) {
        draped_.clear();
        for (std::size_t index = 0; index < route.size(); ++index) {
            draped_.push_back(route[index]);
            if (route[index].link || index + 1 == route.size()) continue;
            TraceEdge(rules, route[index].location, route[index + 1].location, profile_);
            isLevel = isLevel && IsLevel(profile_);
            Drape(rules, route[index].location, route[index + 1].location);
        }
        route = draped_;
    }
    for (std::size_t index = 0; index + 1 < route.size(); ++index) {
        if (!route[index].link)
            route[index].cost =
                CostOfEdge(rules, multiplier, route[index].location, route[index + 1].location);
    }
    return isLevel;
}

void RouteFinisher::Drape(const Rules& rules, const Location& from, const Location& to) {
    const LiveMesh& mesh = Live(*rules.mesh);
    const std::span<const GroundProfile::Station> stations = profile_.Stations();
    const float allowance = mesh.HeightAllowance(mesh.triangles.faces[from.triangle].cell);
    const auto spotOf = [&](std::size_t index) {
        return Spot{Spot::Of(to.plan, to.y, from).plan * stations[index].at,
                    stations[index].y * kUnitsPerMetre};
    };
    for (std::size_t anchor = 0; anchor + 2 < stations.size();) {
        Chord chord(rules, allowance, spotOf(anchor));
        const auto extend = [&](std::size_t index) {
            return chord.Extend(spotOf(index), stations[index].multiplier,
                                stations[index].y != stations[index - 1].y);
        };
        extend(++anchor);
        while (anchor + 1 < stations.size() && extend(anchor + 1)) ++anchor;
        const Point at = PointAlong(from.plan, to.plan, stations[anchor].at);
        if (anchor + 1 < stations.size() && at != draped_.back().location.plan && at != to.plan)
            draped_.push_back({LocateInFace(mesh, rules.Layer(), stations[anchor].face, at)});
    }
}

float RouteFinisher::CostOfLevelRay(const Rules& rules, const Location& from, const Location& to) {
    if (Live(*rules.mesh).IsLevel()) return RayCost(rules, from, to);
    const float cost = TraceEdge(rules, from, to, profile_);
    return IsLevel(profile_) ? cost : kForbidden;
}

void RouteFinisher::FinishPriced(Route& route, const Rules& rules, float tolerance) {
    for (std::size_t index = 0; index + 1 < route.size(); ++index) {
        if (!route[index].isEstimate) continue;
        const float cost = RayCost(rules, route[index].location, route[index + 1].location);
        if (cost != kForbidden) route[index].cost = cost;
    }
    // The search may have settled for the wrong side of something small, which shows as a plain detour.
    double worthARay = 0;
    for (const RoutePoint& point : route) worthARay += 0.5 * tolerance * point.cost;
    const auto join = [&](RoutePoint& anchor, const RoutePoint& bend, const RoutePoint& next) {
        if (anchor.location.y != bend.location.y || bend.location.y != next.location.y) return false;
        const float cost = CostOfLevelRay(rules, anchor.location, next.location);
        if (cost > kNoDearer * (anchor.cost + bend.cost)) return false;
        anchor.cost = cost;
        return true;
    };
    const auto joinsInLine = [&](RoutePoint& anchor, std::span<const RoutePoint> dropped,
                                 const RoutePoint& next) {
        return AreOnSegment(dropped, anchor.location.plan, next.location.plan) &&
               join(anchor, dropped.back(), next);
    };
    const std::size_t count = route.size();
    DropPoints(route, [&](RoutePoint& anchor, std::span<const RoutePoint> dropped, const RoutePoint& next) {
        const RoutePoint& bend = dropped.back();
        const bool mayGain =
            PossibleGain(anchor, bend, next) > worthARay || MayBeNeedless(*rules.mesh, anchor, bend, next);
        return mayGain ? join(anchor, bend, next) : joinsInLine(anchor, dropped, next);
    });
    // With one point gone, the one before it may be in line with the next.
    if (route.size() < count) DropPoints(route, joinsInLine);
    if (rules.ChecksTransitions()) RoundBendsToOwnSides(route, rules);
}

double RouteFinisher::CostOfWalk(const Rules& rules, const Location& from, const Location& to) {
    if (TraceEdge(rules, from, to, profile_) == kForbidden) return kForbidden;
    const double cost = profile_.Cost(rules);
    return cost >= 0 ? cost : kForbidden;
}

void RouteFinisher::AppendWalk(const Rules& rules, const Location& from, const Location& to, Route& route) {
    draped_.assign(1, {from});
    if (TraceEdge(rules, from, to, profile_) != kForbidden) Drape(rules, from, to);
    for (std::size_t index = 0; index < draped_.size(); ++index) {
        const Location& next = index + 1 < draped_.size() ? draped_[index + 1].location : to;
        route.push_back({draped_[index].location, {}, RayCost(rules, draped_[index].location, next)});
    }
}

void RouteFinisher::GoStraightIfCheaper(Route& route, const Rules& rules, const Location& from,
                                        const Location& to) {
    const bool isLevel = Live(*rules.mesh).IsLevel();
    Ray ray = RayBetween(rules, from, to);
    ray.continues = from.hasSide;
    if (!to.hasSide) ray.toFace = kNone;
    if (isLevel) {
        const Walk walk = WalkRayCompiled(rules, ray);
        if (walk.outcome != WalkOutcome::Arrived ||
            CostOfEdge(rules, walk.cost, from, to) * kNoDearer >= CostOf(route))
            return;
    }
    const Walk walk = profile_.Trace(rules, ray);
    if (walk.outcome != WalkOutcome::Arrived) return;
    if (!IsBeside(rules, walk.face, to) && std::ranges::count(FacesOfGoal(rules, to), walk.face) == 0) return;
    if (const double cost = profile_.Cost(rules); cost < 0 || cost * kNoDearer >= CostOf(route)) return;
    const std::uint32_t firstFace = profile_.Stations().front().face;
    if (!IsBeside(rules.Reversed(), firstFace, from) &&
        std::ranges::count(FacesOfStart(rules, from), firstFace) == 0)
        return;

    draped_.assign(1, {EndInFace(*rules.mesh, rules.Layer(), from, firstFace)});
    Drape(rules, from, to);
    draped_.push_back({EndInFace(*rules.mesh, rules.Layer(), to, walk.face)});
    for (std::size_t index = 0; index + 1 < draped_.size(); ++index)
        draped_[index].cost = RayCost(rules, draped_[index].location, draped_[index + 1].location);
    if (CostOf(draped_) < CostOf(route)) route = draped_;
}

}  // namespace wend::detail
