#include "support/oracle/oracle_ground.h"

#include <algorithm>
#include <map>

namespace wend::test::oracle {
namespace {

/// Gathers ground from the library's types, and numbers its tags.
class GroundReader {
public:
    void AddTriangle(const std::array<Vec3f, 3>& corners, const NavTag& tag) {
        triangles_.push_back(
            {{Point::Of(corners[0]), Point::Of(corners[1]), Point::Of(corners[2])}, Number(tag)});
    }
    void AddLink(const LinkDesc& link) {
        const Point from = Point::Of(link.from);
        const Point to = Point::Of(link.to);
        const double cost = link.cost ? *link.cost : Norm(to - from);
        links_.push_back({from, to, Number(link.tag), cost});
        if (link.twoWay) links_.push_back({to, from, Number(link.tag), cost});
    }
    [[nodiscard]] Ground Finish() const { return {triangles_, links_, tags_}; }

private:
    std::size_t Number(const NavTag& tag) {
        const auto number = static_cast<std::size_t>(std::ranges::find(tags_, tag) - tags_.begin());
        if (number == tags_.size()) tags_.push_back(tag);
        return number;
    }

    std::vector<Triangle> triangles_;
    std::vector<Link> links_;
    std::vector<NavTag> tags_;
};

bool IsOutsideBox(const Triangle& triangle, Point p, double slack) {
    const auto& [a, b, c] = triangle.corners;
    return p.x + slack < std::min({a.x, b.x, c.x}) || p.x - slack > std::max({a.x, b.x, c.x}) ||
           p.z + slack < std::min({a.z, b.z, c.z}) || p.z - slack > std::max({a.z, b.z, c.z});
}

}  // namespace

double FootShare(Point a, Point b, Point p) {
    const Point along = (b - a).Flat();
    const double squared = Inner(along, along);
    return squared > 0 ? Inner(p - a, along) / squared : 0;
}

double DistanceToSegment(Point a, Point b, Point p) {
    return Norm((a + (b - a) * std::clamp(FootShare(a, b, p), 0.0, 1.0) - p).Flat());
}

Ground::Ground(std::vector<Triangle> triangles, std::vector<Link> links, std::vector<NavTag> tags)
    : triangles_(std::move(triangles)),
      links_(std::move(links)),
      tags_(std::move(tags)),
      twins_(3 * triangles_.size(), kNone) {
    for (auto& [corners, tag] : triangles_) {
        if (Turn(corners[0], corners[1], corners[2]) < 0) std::swap(corners[1], corners[2]);
    }
    std::map<std::pair<Point, Point>, std::size_t> lone;
    for (std::size_t side = 0; side < SideCount(); ++side) {
        const auto twin = lone.find({Head(side), Tail(side)});
        if (twin == lone.end()) {
            lone[{Tail(side), Head(side)}] = side;
            continue;
        }
        twins_[side] = twin->second;
        twins_[twin->second] = side;
        lone.erase(twin);
    }
}

Ground Ground::Of(const NavData& navData) {
    GroundReader reader;
    for (std::size_t index = 0; index < navData.GetTriangleCount(); ++index)
        reader.AddTriangle(navData.GetTriangle(index), navData.GetTriangleTag(index));
    for (const LinkDesc& link : navData.GetLinks()) reader.AddLink(link);
    return reader.Finish();
}

Ground Ground::Of(const Database& database) {
    GroundReader reader;
    database.ForEachTriangle(
        [&](NavTriangle triangle) { reader.AddTriangle(triangle.GetCorners(), triangle.GetNavTag()); });
    database.GetNavGraph().ForEachLink([&](LinkId /*id*/, const LinkInfo& link) {
        if (link.state != LinkState::Open) return;
        reader.AddLink({link.from.position, link.to.position, link.desc->tag, link.desc->twoWay, link.cost});
    });
    return reader.Finish();
}

Point Ground::Nearest(std::size_t triangle, Point p) const {
    const Point origin = triangles_[triangle].corners[0];
    Point nearest{p.x, origin.y + Rise(triangle, p - origin), p.z};
    double least = HUGE_VAL;
    for (std::size_t side = 3 * triangle; side < 3 * triangle + 3; ++side) {
        const Point a = Tail(side);
        const Point b = Head(side);
        if (Turn(a, b, p) >= 0) continue;
        const Point foot = a + (b - a) * std::clamp(FootShare(a, b, p), 0.0, 1.0);
        const double distance = Norm((foot - p).Flat());
        if (distance < least) nearest = foot;
        least = std::min(least, distance);
    }
    return nearest;
}

double Ground::Rise(std::size_t triangle, Point move) const {
    const auto& [a, b, c] = triangles_[triangle].corners;
    const Point u = b - a;
    const Point v = c - a;
    return (Turn({}, move, v) * u.y + Turn({}, u, move) * v.y) / Turn({}, u, v);
}

std::vector<std::size_t> Ground::Under(Point p, double slack) const {
    std::vector<std::size_t> found;
    double leastGap = HUGE_VAL;
    for (std::size_t triangle = 0; triangle < triangles_.size(); ++triangle) {
        if (IsOutsideBox(triangles_[triangle], p, slack)) continue;
        const Point offset = Nearest(triangle, p) - p;
        if (Norm(offset.Flat()) > slack) continue;
        found.push_back(triangle);
        leastGap = std::min(leastGap, std::fabs(offset.y));
    }
    std::erase_if(found, [&](std::size_t triangle) {
        return std::fabs(Nearest(triangle, p).y - p.y) > leastGap + kFloorThickness;
    });
    return found;
}

}  // namespace wend::test::oracle
