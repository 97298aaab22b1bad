#include "routing/margins/cross_section.h"
#include "wend/core/detail/arithmetic.h"

#include <algorithm>
#include <optional>

namespace wend::detail {
namespace {

/// A border that is this near to the route may seem to be on the wrong side of it, by rounding.
constexpr double kTouching = 2.5 * kSlack;

/// Where a segment crosses the z axis.
std::optional<double> CrossingOfAxis(Vec2d a, Vec2d b) {
    if ((a.x > 0) == (b.x > 0)) return {};
    return a.z + (b.z - a.z) * a.x / (a.x - b.x);
}

Vec2d NearestOnLimit(const CrossSection::Limit& limit, Vec2d point) {
    return NearestOnChord(point, limit.a, limit.b);
}

bool RunsBeside(const CrossSection::Limit& limit) {
    const Vec2d along = limit.b - limit.a;
    return std::fabs(along.z) <= std::min(kTouching, 0.5 * std::fabs(along.x)) + 0.02 * std::fabs(along.x);
}

/// The side, 1 or -1, that leads away from a limit whose nearest point to the route is `nearest`.
double SideAwayFrom(const CrossSection::Limit& limit, Vec2d nearest) {
    if (std::fabs(nearest.z) > kTouching) return -std::copysign(1.0, nearest.z);
    // The route grazes it, and so it is the way that the border runs that tells.
    if (RunsBeside(limit)) return std::copysign(1.0, limit.b.x - limit.a.x);
    return -std::copysign(1.0, limit.a.z + limit.b.z);
}

}  // namespace

void CrossSection::Clear() {
    constexpr std::size_t kUsual = 64;
    entries_.reserve(kUsual);
    entries_.clear();
    fences_ = {-HUGE_VAL, HUGE_VAL};
}

void CrossSection::Add(const Limit& limit) {
    Room covered{HUGE_VAL, -HUGE_VAL};
    const auto cover = [&](double z) { covered = {std::min(covered.right, z), std::max(covered.left, z)}; };
    for (const Vec2d end : {limit.a, limit.b}) {
        if (std::fabs(end.x) >= limit.width) continue;
        const double half = Sqrt(limit.width * limit.width - end.x * end.x);
        cover(end.z - half);
        cover(end.z + half);
    }
    const Vec2d along = limit.b - limit.a;
    const Vec2d aside = LeftOf(along) * (limit.width / Length(along));
    if (const auto z = CrossingOfAxis(limit.a + aside, limit.b + aside)) cover(*z);
    if (const auto z = CrossingOfAxis(limit.a - aside, limit.b - aside)) cover(*z);
    if (covered.right >= covered.left) return;
    const Vec2d nearest = NearestOnLimit(limit, {});
    entries_.push_back(
        {limit, covered, SideAwayFrom(limit, nearest), Dot(nearest, nearest) <= kTouching * kTouching});
}

void CrossSection::AddFence(Vec2d a, Vec2d b) {
    // A corner that is all but on the line counts too.
    std::optional<double> z = CrossingOfAxis(a, b);
    if (!z && std::min(std::fabs(a.x), std::fabs(b.x)) <= kTouching)
        z = std::fabs(a.x) < std::fabs(b.x) ? a.z : b.z;
    if (!z) return;
    if (SideAwayFrom({a, b}, {0, *z}) > 0) {
        fences_.right = std::max(fences_.right, std::min(*z, 0.0));
    } else {
        fences_.left = std::min(fences_.left, std::max(*z, 0.0));
    }
}

CrossSection::Pressure CrossSection::PressureAt(double z) const {
    // However great its lead, a border leaves the others this share of a gap.
    constexpr double kLeastShare = 0.03;
    Pressure most;
    double leastEase = HUGE_VAL;
    for (const Entry& entry : entries_) {
        if (z <= entry.covered.right || z >= entry.covered.left) continue;
        const Vec2d nearest = NearestOnLimit(entry, {0, z});
        const double distance = Length(nearest - Vec2d{0, z});
        const double ease = distance < entry.least ? distance - entry.least
                                                   : std::max(distance - entry.lead, kLeastShare * distance);
        if (ease >= leastEase) continue;
        leastEase = ease;
        most = {&entry, nearest};
    }
    return most;
}

double CrossSection::WayOut(const Pressure& pressure, double outside) const {
    double side = 0;
    bool isDisputed = false;
    bool areAllFlat = true;
    for (const Entry& entry : entries_) {
        // The way that a border as short as the end of a thin wall runs says nothing.
        if (!entry.isTouched || Length(entry.b - entry.a) <= 2 * kTouching) continue;
        isDisputed = isDisputed || side == -entry.away;
        areAllFlat = areAllFlat && RunsBeside(entry);
        side = entry.away;
    }
    if (side == 0) return pressure.entry->away;
    // Two sides of a wall without thickness leave a choice. Between two corners that meet there is none.
    if (isDisputed) side = areAllFlat ? outside : 0;
    return pressure.entry->isTouched || pressure.entry->away == side ? side : 0;
}

double CrossSection::Retreat(double side, double reach) const {
    const auto isBehind = [&](const Entry& entry) { return entry.away == side || entry.isTouched; };
    double clear = 0;
    for (const Entry& entry : entries_) {
        if (entry.Presses() && isBehind(entry))
            clear = std::max(clear, side > 0 ? entry.covered.left : -entry.covered.right);
        const std::optional<double> crossing = CrossingOfAxis(entry.a, entry.b);
        if (crossing && side * *crossing > kTouching) reach = std::min(reach, side * *crossing);
    }
    if (clear > 0 && clear < reach && PressureAt(side * clear).entry == nullptr) return clear;

    const auto gainsByGoingOn = [&](double distance) {
        const Pressure pressure = PressureAt(side * distance);
        // Where a border from across the route takes over is the middle, even if the line slips past it.
        return pressure.entry != nullptr && side * pressure.nearest.z < distance - 1e-6 &&
               isBehind(*pressure.entry);
    };
    // Strides first, so as to stop before the first thing in the way and not beyond it.
    constexpr int kStrides = 6;
    double near = 0;
    double far = reach;
    for (int stride = 1; stride < kStrides && far == reach; ++stride) {
        const double distance = reach * stride / kStrides;
        (gainsByGoingOn(distance) ? near : far) = distance;
    }
    while (far - near > 0.5 + near / 512) {
        const double middle = (near + far) / 2;
        (gainsByGoingOn(middle) ? near : far) = middle;
    }
    return PressureAt(side * far).entry == nullptr ? far : near;
}

CrossSection::Room CrossSection::RoomAround(double z, double reach) const {
    Room room{std::max(-reach, fences_.right), std::min(reach, fences_.left)};
    for (const Entry& entry : entries_) {
        if (entry.covered.left <= z) {
            room.right = std::max(room.right, entry.covered.left);
        } else {
            room.left = std::min(room.left, entry.covered.right);
        }
    }
    return {std::min(room.right, z), std::max(room.left, z)};
}

CrossSection::Finding CrossSection::FindRoom(double reach, double outside) const {
    const Pressure pressure = PressureAt(0);
    if (pressure.entry == nullptr) return {RoomAround(0, reach)};
    const double side = WayOut(pressure, outside);
    if (side == 0) return {{}, true, 0};
    const double toFence = side > 0 ? fences_.left : -fences_.right;
    const double z =
        side *
        Retreat(side, pressure.entry->yieldsToFences ? std::clamp(toFence - kSlack, 0.0, reach) : reach);

    const bool isNarrow = PressureAt(z).entry != nullptr;
    Finding finding{isNarrow ? Room{z, z} : RoomAround(z, reach), isNarrow};
    for (const Entry& entry : entries_) {
        if (!entry.Presses()) continue;
        const double distance = Length(NearestOnLimit(entry, {0, z}) - Vec2d{0, z});
        finding.spare = std::min(finding.spare, std::max(0.0, distance - std::max(entry.least, entry.lead)));
    }
    return finding;
}

}  // namespace wend::detail
