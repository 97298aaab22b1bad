#include "routing/curves/car_sweep.h"

#include "routing/curves/curve_obstacles.h"
#include "walk/move_on_mesh.h"
#include "walk/standing.h"
#include "wend/core/detail/arithmetic.h"

namespace wend::detail {
namespace {

// What these multiply the burden of a metre by, less one.
constexpr double kFullLockDislike = 0.1;
constexpr double kReverseDislike = 1;
constexpr double kNoMarginDislike = 1;
constexpr double kOnTrackDislike = 4;
constexpr double kOverlapDislike = 4;

/// Distances to an arc are worked out to this many metres.
constexpr double kArcPrecision = 2e-4;
/// Heights are read at least this often on ground that has slopes.
constexpr double kLongestChordOnHills = 1.5;

/// Whether an arc stays this far from a border. `distance` is that of its chord.
bool KeepsFrom(const NearBorder& border, const CarPose& pose, const CarArc& arc, double distance,
               double least) {
    const double bulge = arc.Bulge();
    if (distance - bulge >= least) return true;
    if (distance + bulge < least) return false;
    if (bulge < kArcPrecision) return true;
    const CarArc half = arc.Part(0.5);
    const auto keeps = [&](const CarPose& from) {
        const double apart =
            DistanceBetweenChords(border.a, border.b, from.position, After(from, half).position);
        return KeepsFrom(border, from, half, apart, least);
    };
    return keeps(pose) && keeps(After(pose, half));
}

/// From right on a border no distance can be kept, so only the side tells.
bool SetsOffInto(const NearBorder& border, const CarPose& pose, const CarArc& arc) {
    constexpr double kAlong = 0.01;
    const Vec2d edge = border.b - border.a;
    return Cross(edge, pose.facing) * (arc.IsReverse() ? -1 : 1) < -kAlong * Length(edge);
}

Vec2d AwayFrom(const NearBorder& border, Vec2d point) {
    const Vec2d edge = border.b - border.a;
    const Vec2d foot = NearestOnChord(point, border.a, border.b);
    const Vec2d away = border.distance > 2 * kSlack / kUnitsPerMetre ? point - foot : LeftOf(edge);
    return away * (1 / Length(away));
}

}  // namespace

void CarSweep::Begin(const Setup& setup) {
    Resume(setup);
    sawInvalidCost_ = hasMetForbiddenGround_ = false;
    steps_ = 0;
    if (setup.rules.mesh == nullptr) return;
    ground_.Begin(*setup.rules.mesh);
    home_.Begin(*homeRules_.mesh);
}

void CarSweep::Resume(const Setup& setup) {
    setup_ = setup;
    homeRules_ = setup.rules;
    if (homeRules_.mesh != nullptr) homeRules_.mesh = &homeRules_.mesh->Home();
}

double CarSweep::RoomFor(const NearBorder& border) const {
    return setup_.chassis.pad + (border.beyond != nullptr ? setup_.chassis.bodyRadius : 0);
}

void CarSweep::FindBorders(const CarPlace& place, Vec2d to, double extra) {
    near_.clear();
    if (setup_.rules.mesh == nullptr) return;
    const double walls = setup_.chassis.pad + extra;
    const double forbidden = walls + setup_.chassis.bodyRadius;
    const auto add = [&](BorderProbe& probe, const Rules& rules, std::uint32_t face,
                         BorderProbe::Reach reach) {
        if (!IsUsable(rules.FaceCost(face))) reach.forbidden = -1;
        const std::span<const NearBorder> found =
            probe.Find(rules, face, place.pose.position, to, place.y, reach);
        near_.insert(near_.end(), found.begin(), found.end());
    };
    // A larger body's ground stops short of the walls, and so lacks any forbidden ground along them.
    const bool asksHome = HasOwnGround() && place.homeFace != kNone;
    add(ground_, setup_.rules, place.face, {walls, asksHome ? -1 : forbidden});
    if (asksHome) add(home_, homeRules_, place.homeFace, {-1, forbidden});
}

CarPlace CarSweep::Stand(const CarPose& pose, const Location& ground) {
    CarPlace place{pose, ground.y};
    if (setup_.rules.mesh == nullptr) return place;
    place.face = setup_.rules.FaceOf(ground.triangle);
    if (HasOwnGround()) {
        const Location home = Hook(Live(*homeRules_.mesh), ground.Position(), HookingTolerance{});
        if (home) place.homeFace = homeRules_.FaceOf(home.triangle);
    }
    FindBorders(place, pose.position, 0);
    const bool overlaps = std::ranges::any_of(near_, [&](const NearBorder& border) {
        return border.beyond != nullptr && border.distance < setup_.chassis.bodyRadius;
    });
    if (overlaps || !IsUsable(setup_.rules.FaceCost(place.face)))
        place.overlapLeft = static_cast<float>(setup_.chassis.WayToGetClear());
    return place;
}

bool CarSweep::MoveClear(CarPlace& place) {
    constexpr int kMostPushes = 24;
    const double spare = 0.2 * setup_.chassis.pad;
    for (int push = 0; push < kMostPushes; ++push) {
        FindBorders(place, place.pose.position, 0);
        if (near_.empty()) return true;
        const auto lack = [&](const NearBorder& border) { return RoomFor(border) - border.distance; };
        const NearBorder& worst = *std::ranges::max_element(near_, {}, lack);
        const Vec2d to = place.pose.position + AwayFrom(worst, place.pose.position) * (lack(worst) + spare);
        const MoveEnd moved = MoveOnMesh(setup_.rules, {place.face, place.pose.position, to});
        const CarPose pose{moved.position};
        place = Stand(pose, LocateInFace(*setup_.rules.mesh, setup_.rules.Layer(), moved.face,
                                         moved.position.Lattice()));
    }
    return false;
}

Vec2d CarSweep::FindWall(std::uint32_t face, Vec2d point, float y, double reach) {
    const std::span<const NearBorder> walls =
        ground_.Find(WithoutPolicy(setup_.rules), face, point, point, y, {reach});
    if (walls.empty()) return {};
    const NearBorder& nearest = *std::ranges::min_element(walls, {}, &NearBorder::distance);
    return AwayFrom(nearest, point) * -std::max(nearest.distance, setup_.chassis.pad);
}

float CarSweep::WalkOffForbidden(const CarPlace& start, CarPlace& end) {
    const Rules& rules = setup_.rules;
    const Ray ray{start.face, start.pose.position.Lattice(), end.pose.position.Lattice(), false, true};
    const Walk walk = TraceRay(WithoutPolicy(rules), ray, pieces_);
    const auto tagOf = [&](std::uint32_t face) { return &rules.mesh->TagOf(rules.Layer().faces[face]); };
    const bool keepsToItsOwn = std::ranges::all_of(pieces_, [&](const RayPiece& piece) {
        return IsUsable(rules.FaceCost(piece.face)) ||
               (tagOf(piece.face) == tagOf(start.face) &&
                rules.IsClosed(piece.face) == rules.IsClosed(start.face));
    });
    end.face = walk.face;
    return walk.outcome == WalkOutcome::Arrived && keepsToItsOwn ? 1 : kForbidden;
}

float CarSweep::WalkCentre(const CarPlace& start, CarPlace& end) {
    const Rules& rules = setup_.rules;
    if (rules.mesh == nullptr) return 1;
    const Point from = start.pose.position.Lattice();
    const Point to = end.pose.position.Lattice();
    float multiplier = rules.FaceCost(start.face);
    if (!IsUsable(multiplier)) {
        multiplier = WalkOffForbidden(start, end);
    } else if (from != to && !Holds(rules.Layer(), start.face, to)) {
        const bool hasCosts = rules.logic->kind != LogicKind::Simple;
        const Walk walk = WalkRayCompiled(rules, {start.face, from, to, hasCosts, true});
        sawInvalidCost_ = sawInvalidCost_ || walk.outcome == WalkOutcome::InvalidCost;
        if (walk.outcome != WalkOutcome::Arrived) return kForbidden;
        end.face = walk.face;
        if (hasCosts) multiplier = static_cast<float>(walk.cost);
    }
    if (!IsUsable(multiplier)) return multiplier;
    end.y = LocateInFace(*rules.mesh, rules.Layer(), end.face, to).y;
    if (start.homeFace != kNone && !Holds(homeRules_.Layer(), start.homeFace, to)) {
        const Walk walk = WalkRayCompiled(WithoutPolicy(homeRules_), {start.homeFace, from, to, false, true});
        end.homeFace = walk.outcome == WalkOutcome::Arrived
                           ? walk.face
                           : Stand(end.pose, LocateInFace(*rules.mesh, rules.Layer(), end.face, to)).homeFace;
    }
    return multiplier;
}

void CarSweep::PassBorders(const CarPlace& start, const CarArc& arc, Vec2d to, Passing& passing) {
    const Chassis& chassis = setup_.chassis;
    for (const NearBorder& border : near_) {
        const double room = RoomFor(border);
        if (const double spare = std::max(0.0, border.distance - room); spare < chassis.margin) {
            const double lack = 1 - spare / chassis.margin;
            passing.dislike = std::max(passing.dislike, kNoMarginDislike * lack * lack);
        }
        if (border.distance - arc.Bulge() >= room) continue;
        if (border.beyond != nullptr && start.overlapLeft > 0) {
            const double atEnd = DistanceToChord(to, border.a, border.b);
            passing.endsOverlapping = passing.endsOverlapping || atEnd < room;
            passing.dislike =
                std::max(passing.dislike, kNoMarginDislike + kOverlapDislike * (1 - atEnd / room));
            continue;
        }
        // One that starts too near only has to get no nearer.
        const double atStart = DistanceToChord(start.pose.position, border.a, border.b);
        const bool isOnIt = atStart < kSlack / kUnitsPerMetre;
        if (KeepsFrom(border, start.pose, arc, border.distance, std::min(room, atStart - kArcPrecision)) &&
            !(isOnIt && SetsOffInto(border, start.pose, arc)))
            continue;
        obstruction_ = border.beyond;
        hasMetForbiddenGround_ = hasMetForbiddenGround_ || border.beyond != nullptr;
        passing.isClear = false;
        return;
    }
}

void CarSweep::PassObstacles(const CarPlace& start, Vec2d to, Passing& passing) const {
    const Vec2d from = start.pose.position;
    const Chassis& chassis = setup_.chassis;
    const double room = chassis.bodyRadius + 2 * chassis.pad;
    const double reach = room + chassis.margin + Length(to - from);
    for (const CurveObstacle& obstacle : setup_.obstacles) {
        if ((obstacle.isTrack && !setup_.heedsTracks) || !MayBeWithin(obstacle, from, reach)) continue;
        if (setup_.rules.mesh != nullptr && !IsLevelWith(obstacle, start.y, setup_.rules.body.height))
            continue;
        const double gap = GapTo(obstacle, from, to);
        if (obstacle.isTrack) {
            if (gap >= room) continue;
            const double depth = (room - gap) / (room + obstacle.radius);
            passing.dislike = std::max(passing.dislike, kNoMarginDislike + kOnTrackDislike * depth);
        } else if (gap < room && gap < GapTo(obstacle, from) - kArcPrecision) {
            passing.isClear = false;
        } else if (gap < room + chassis.margin) {
            const double lack = gap > room ? 1 - (gap - room) / chassis.margin : 1;
            passing.dislike = std::max(passing.dislike, kNoMarginDislike * lack * lack);
        }
    }
}

bool CarSweep::DriveChord(CarPlace& place, const CarArc& arc, CarFare& fare, double most) {
    const Chassis& chassis = setup_.chassis;
    const Rules& rules = setup_.rules;
    ++steps_;
    CarPlace end = place;
    end.pose = After(place.pose, arc);
    obstruction_ = nullptr;
    if (!IsInRange(end.pose.position.At(0))) return false;
    const bool isOnForbidden = place.overlapLeft > 0 && !IsUsable(rules.FaceCost(place.face));
    Passing passing{.endsOverlapping = isOnForbidden,
                    .dislike = isOnForbidden ? kNoMarginDislike + kOverlapDislike : 0};
    PassObstacles(place, end.pose.position, passing);
    const float multiplier = passing.isClear ? WalkCentre(place, end) : kForbidden;
    if (!IsUsable(multiplier)) return false;
    FindBorders(place, end.pose.position, std::max(chassis.margin, arc.Bulge()));
    PassBorders(place, arc, end.pose.position, passing);
    if (!passing.isClear) return false;

    // A long straight is disliked only where it is near something.
    const bool isLong = arc.Metres() > std::max(chassis.turnRadius / 2, chassis.margin);
    if (isLong && passing.dislike > 0)
        return DriveChord(place, arc.Part(0.5), fare, most) && DriveChord(place, arc.Part(0.5), fare, most);
    if (!isOnForbidden)
        end.overlapLeft = passing.endsOverlapping ? place.overlapLeft - static_cast<float>(arc.Metres()) : 0;
    if (passing.endsOverlapping && end.overlapLeft <= 0) return false;

    const double rise = end.y - place.y;
    const float slopeCost = rules.mesh != nullptr ? rules.SlopeCost(arc.Metres(), rise) : 1;
    sawInvalidCost_ = sawInvalidCost_ || slopeCost == kInvalidCost;
    if (!IsUsable(slopeCost)) return false;
    const double cost = Sqrt(arc.length * arc.length + rise * rise) * multiplier * slopeCost;
    const double lock = arc.curvature * chassis.turnRadius;
    fare.cost += cost;
    fare.burden +=
        (setup_.heedsCosts ? cost : arc.Metres()) *
        (1 + passing.dislike + kFullLockDislike * lock * lock + (arc.IsReverse() ? kReverseDislike : 0));
    place = end;
    return fare.burden <= most;
}

bool CarSweep::Drive(CarPlace& place, const CarArc& arc, CarFare& fare, double most) {
    if (arc.length == 0) return true;
    int chords = setup_.chassis.ChordsOf(arc);
    if (setup_.rules.mesh != nullptr && !Live(*setup_.rules.mesh).IsLevel())
        chords = std::max(chords, static_cast<int>(std::ceil(arc.Metres() / kLongestChordOnHills)));
    for (int chord = 0; chord < chords; ++chord) {
        if (!DriveChord(place, arc.Part(1.0 / chords), fare, most)) return false;
    }
    return true;
}

}  // namespace wend::detail
