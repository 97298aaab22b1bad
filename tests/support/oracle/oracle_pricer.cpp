#include "support/oracle/oracle_pricer.h"

#include <algorithm>
#include <map>

namespace wend::test::oracle {
namespace {

/// Follows a polyline, and knows each triangle that it may be in, with the least price of being there.
class Walker {
public:
    Walker(const Ground& ground, const Rules& rules, Point start, double slack)
        : ground_(ground), rules_(rules), slack_(slack) {
        for (const std::size_t triangle : ground.Under(start, slack)) {
            if (rules.multipliers[TagOf(triangle)] != HUGE_VAL) here_[triangle] = {0, 0};
        }
    }

    void Walk(Point from, Point to) {
        const std::vector<double> stops = StopsAlong(from, to);
        for (std::size_t stop = 0; stop + 1 < stops.size(); ++stop) {
            const Point at = from + (to - from) * stops[stop];
            const Point next = from + (to - from) * stops[stop + 1];
            Spread(at);
            std::erase_if(here_, [&](const auto& entry) { return DistanceTo(entry.first, next) > slack_; });
            for (auto& [triangle, price] : here_) {
                Point move = next - at;
                move.y = ground_.Rise(triangle, move);
                price.cost += MultiplierFor(triangle, at, next) * rules_.Effort(move);
                for (const Point end : {at, next})
                    price.heightGap =
                        std::max(price.heightGap, std::fabs(ground_.Nearest(triangle, end).y - end.y));
            }
        }
        KeepToNearestFloor(to);
    }

    void TakeLink(Point from, Point to) {
        constexpr double kEndSlack = 0.05;
        Spread(from);
        const std::map<std::size_t, Price> before = std::exchange(here_, {});
        for (const Link& link : ground_.Links()) {
            if (Norm(link.from - from) > kEndSlack || Norm(link.to - to) > kEndSlack) continue;
            for (const std::size_t landing : ground_.Under(to, slack_)) {
                for (const auto& [triangle, price] : before) {
                    if (rules_.MayEnter(TagOf(triangle), link.tag) &&
                        rules_.MayEnter(link.tag, TagOf(landing)))
                        Offer(landing,
                              {price.cost + link.cost * rules_.multipliers[link.tag], price.heightGap});
                }
            }
        }
    }

    [[nodiscard]] Price Cheapest() const {
        Price least;
        for (const auto& [triangle, price] : here_) {
            if (price.cost < least.cost) least = price;
        }
        return least;
    }

private:
    [[nodiscard]] std::size_t TagOf(std::size_t triangle) const { return ground_.Triangles()[triangle].tag; }

    [[nodiscard]] double DistanceTo(std::size_t triangle, Point p) const {
        return Norm((ground_.Nearest(triangle, p) - p).Flat());
    }

    /// The slack lowers the price of running along a border, but not of a short move toward or away from it.
    [[nodiscard]] double MultiplierFor(std::size_t triangle, Point at, Point next) const {
        constexpr double kRounding = 0.001;
        double multiplier = rules_.multipliers[TagOf(triangle)];
        const double approach = std::fabs(DistanceTo(triangle, next) - DistanceTo(triangle, at));
        if (approach < std::max(kRounding, 0.25 * Norm((next - at).Flat()))) return multiplier;
        for (const auto& [other, price] : here_) {
            if (DistanceTo(other, (at + next) * 0.5) == 0)
                multiplier = std::max(multiplier, rules_.multipliers[TagOf(other)]);
        }
        return multiplier;
    }

    /// A segment along the side of a ramp is over two floors. Its end says which is meant.
    void KeepToNearestFloor(Point at) {
        const auto gapTo = [&](const auto& entry) {
            return std::fabs(ground_.Nearest(entry.first, at).y - at.y);
        };
        double least = HUGE_VAL;
        for (const auto& entry : here_) least = std::min(least, gapTo(entry));
        std::erase_if(here_, [&](const auto& entry) { return gapTo(entry) > least + kFloorThickness; });
    }

    bool Offer(std::size_t triangle, Price price) {
        Price& known = here_[triangle];
        if (price.cost >= known.cost) return false;
        known = price;
        return true;
    }

    /// Adds the triangles that can be stepped into at `at`.
    void Spread(Point at) {
        for (bool hasChanged = true; std::exchange(hasChanged, false);) {
            for (const auto& [triangle, price] : here_) {
                for (std::size_t side = 3 * triangle; side < 3 * triangle + 3; ++side) {
                    if (DistanceToSegment(ground_.Tail(side), ground_.Head(side), at) <= slack_ &&
                        ground_.MayCross(side, rules_) && Offer(ground_.Twin(side) / 3, price))
                        hasChanged = true;
                }
            }
        }
    }

    /// Adds the shares at which a segment crosses a side or passes its ends. True if it touches the side.
    bool AddStops(std::size_t side, Point from, Point to, std::vector<double>& stops) const {
        const Point a = ground_.Tail(side);
        const Point b = ground_.Head(side);
        const std::size_t earlier = stops.size();
        if (Turn(from, to, a) * Turn(from, to, b) < 0 && Turn(a, b, from) * Turn(a, b, to) < 0)
            stops.push_back(Turn(a, b, from) / (Turn(a, b, from) - Turn(a, b, to)));
        for (const Point end : {a, b}) {
            if (DistanceToSegment(from, to, end) <= slack_)
                stops.push_back(std::clamp(FootShare(from, to, end), 0.0, 1.0));
        }
        return stops.size() > earlier || DistanceToSegment(a, b, from) <= slack_ ||
               DistanceToSegment(a, b, to) <= slack_;
    }

    /// The shares of a segment, in order, between which it stays in the same triangles.
    [[nodiscard]] std::vector<double> StopsAlong(Point from, Point to) const {
        std::vector<double> stops{0, 1};
        std::set<std::size_t> seen;
        for (const auto& [triangle, price] : here_) seen.insert(triangle);
        for (std::vector<std::size_t> open(seen.begin(), seen.end()); !open.empty();) {
            const std::size_t triangle = open.back();
            open.pop_back();
            for (std::size_t side = 3 * triangle; side < 3 * triangle + 3; ++side) {
                const std::size_t twin = ground_.Twin(side);
                if (AddStops(side, from, to, stops) && twin != kNone && seen.insert(twin / 3).second)
                    open.push_back(twin / 3);
            }
        }
        std::ranges::sort(stops);
        stops.erase(std::unique(stops.begin(), stops.end()), stops.end());
        return stops;
    }

    const Ground& ground_;
    const Rules& rules_;
    double slack_;
    std::map<std::size_t, Price> here_;
};

}  // namespace

std::vector<Waypoint> WaypointsOf(const Path& path) {
    std::vector<Waypoint> polyline;
    for (const PathPoint& point : path.Points())
        polyline.push_back({Point::Of(point.position), static_cast<bool>(point.link)});
    return polyline;
}

Price PriceAlongGround(const Ground& ground, const Rules& rules, std::span<const Waypoint> polyline,
                       double slack) {
    if (polyline.empty()) return {};
    Walker walker(ground, rules, polyline[0].at, slack);
    for (std::size_t end = 1; end < polyline.size(); ++end) {
        if (polyline[end - 1].takesLink) {
            walker.TakeLink(polyline[end - 1].at, polyline[end].at);
        } else {
            walker.Walk(polyline[end - 1].at, polyline[end].at);
        }
    }
    return walker.Cheapest();
}

}  // namespace wend::test::oracle
