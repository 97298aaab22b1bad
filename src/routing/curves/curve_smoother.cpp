#include "routing/curves/curve_smoother.h"

namespace wend::detail {
namespace {

constexpr int kMostPasses = 4;
/// In turning radii: how far apart the stops are, and the least gain of a shortcut and of a whole pass.
constexpr double kStopSpacing = 0.6;
constexpr double kLeastShortcutGain = 0.002;
constexpr double kLeastPassGain = 0.03;
constexpr double kMostStopsOnArc = 16;
/// Where there is room, a wider bend is driven faster.
constexpr std::array kBendRadii{3.0, 1.0};

}  // namespace

void CurveSmoother::Begin(const Plan& plan, std::span<const CarArc> arcs, CarSweep& sweep) {
    plan_ = plan;
    radius_ = sweep.GetSetup().chassis.turnRadius;
    passes_ = 0;
    arcs_.clear();
    for (const CarArc& arc : arcs) Keep(arc);
    BeginPass(sweep);
}

void CurveSmoother::Keep(const CarArc& arc) {
    if (arc.length == 0) return;
    if (!arcs_.empty() && arcs_.back().curvature == arc.curvature &&
        arcs_.back().IsReverse() == arc.IsReverse()) {
        arcs_.back().length += arc.length;
    } else {
        arcs_.push_back(arc);
    }
}

void CurveSmoother::BeginPass(CarSweep& sweep) {
    stops_.clear();
    CarPlace place = plan_.start;
    CarFare fare;
    for (const CarArc& arc : arcs_) {
        const int parts =
            static_cast<int>(std::min(kMostStopsOnArc, std::ceil(arc.Metres() / (kStopSpacing * radius_))));
        if (!stops_.empty() && stops_.back().arc.IsReverse() != arc.IsReverse())
            fare.burden += kGearChange * radius_ * plan_.multiplier;
        for (int part = 0; part < parts; ++part) {
            stops_.push_back({place, arc.Part(1.0 / parts), fare.burden});
            if (sweep.Drive(place, stops_.back().arc, fare)) continue;
            // Other chords than those of the search may judge a graze otherwise. What there is then stays.
            stops_.clear();
            return;
        }
    }
    stops_.push_back({place, {}, fare.burden});
    arcs_.clear();
    next_ = 0;
    gain_ = 0;
    ++passes_;
}

/// For going from `next_` to `end` in one gear, as Stop::burden counts it.
double CurveSmoother::BurdenOfGears(bool isReverse, std::size_t end) const {
    int changes = 0;
    if (!arcs_.empty()) {
        changes += arcs_.back().IsReverse() != isReverse ? 1 : 0;
        changes -= arcs_.back().IsReverse() != stops_[next_].arc.IsReverse() ? 1 : 0;
    }
    if (end + 1 < stops_.size() && stops_[end].arc.IsReverse() != isReverse) ++changes;
    return changes * kGearChange * radius_ * plan_.multiplier;
}

bool CurveSmoother::StaysNear(const Shot& shot, std::size_t end) const {
    if (plan_.mostStray == HUGE_VAL) return true;
    // A way that doubles back lies near its own shortcut.
    double replaced = 0;
    for (std::size_t stop = next_; stop < end; ++stop) {
        replaced += stops_[stop].arc.Metres();
        const Vec2d point = stops_[stop].place.pose.position;
        CarPose pose = stops_[next_].place.pose;
        double least = HUGE_VAL;
        for (const CarArc& arc : shot.arcs) {
            least = std::min(least,
                             Length(After(pose, arc.Part(NearestShare(pose, arc, point))).position - point));
            pose = After(pose, arc);
        }
        if (least > plan_.mostStray) return false;
    }
    return replaced - shot.Metres() < 4 * plan_.mostStray;
}

bool CurveSmoother::TryShot(CarSweep& sweep, const Shot& shot, std::size_t end) {
    constexpr float kSameFloor = 0.25F;
    const bool isReverse = std::ranges::any_of(shot.arcs, &CarArc::IsReverse);
    const double before = stops_[end].burden - stops_[next_].burden - BurdenOfGears(isReverse, end);
    const double most = before - kLeastShortcutGain * radius_ * plan_.multiplier;
    double replaced = 0;
    for (std::size_t stop = next_; stop < end; ++stop) replaced += stops_[stop].arc.Metres();
    if (shot.Metres() > replaced + radius_ || !StaysNear(shot, end)) return false;
    CarPlace place = stops_[next_].place;
    CarFare fare;
    if (!std::ranges::all_of(shot.arcs,
                             [&](const CarArc& arc) { return sweep.Drive(place, arc, fare, most); }))
        return false;
    const CarPlace& former = stops_[end].place;
    const bool isAsFree =
        place.overlapLeft == 0 || (former.overlapLeft > 0 && place.overlapLeft >= former.overlapLeft);
    if (fare.burden > most || std::fabs(place.y - former.y) > kSameFloor || !isAsFree) return false;
    for (const CarArc& arc : shot.arcs) Keep(arc);
    gain_ += before - fare.burden;
    next_ = end;
    return true;
}

bool CurveSmoother::TryShortcut(CarSweep& sweep, std::size_t end) {
    const CarPose from = stops_[next_].place.pose;
    const CarPose to = stops_[end].place.pose;
    const auto tryGear = [&](bool isReverse) {
        return std::ranges::any_of(kBendRadii, [&](double radii) {
            const double radius = radii * radius_;
            if (end + 1 < stops_.size()) return TryShot(sweep, ShootAtPose(from, to, radius, isReverse), end);
            const double side = (Cross(from.facing, to.position - from.position) > 0) != isReverse ? 1 : -1;
            const std::optional<Shot> shot = ShootAtPoint(from, to.position, side / radius, isReverse);
            return shot && TryShot(sweep, *shot, end);
        });
    };
    const bool first = stops_[next_].arc.IsReverse();
    return tryGear(first) || (stops_[end - 1].arc.IsReverse() != first && tryGear(!first));
}

bool CurveSmoother::Step(CarSweep& sweep) {
    if (stops_.empty()) return false;
    if (next_ + 1 == stops_.size()) {
        if (passes_ == kMostPasses || gain_ < kLeastPassGain * radius_ * plan_.multiplier) return false;
        BeginPass(sweep);
        return true;
    }
    // Each pass reaches further with short spans, so a long curve needs no long ones from every stop.
    constexpr std::size_t kLongestSpan = 48;
    const std::size_t left = stops_.size() - 1 - next_;
    for (std::size_t span = next_ == 0 ? left : std::min(left, kLongestSpan); span >= 2;
         span = span * 3 / 5) {
        if (TryShortcut(sweep, next_ + span)) return true;
    }
    Keep(stops_[next_++].arc);
    return true;
}

}  // namespace wend::detail
