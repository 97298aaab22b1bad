#include "walk/walkers_aim.h"

#include <array>

#include "walk/own_side.h"
#include "walk/standing.h"

namespace wend::detail {
namespace {

/// The distance that counts as being at the centre of the ring of places that are tried.
constexpr double kNearInSlacks = 7;

class AimFinder {
public:
    AimFinder(const Rules& rules, const Location& from)
        : rules_(rules), from_(from), face_(rules.FaceOf(from.triangle)), slack_(SlackAt(from.plan)) {}

    [[nodiscard]] bool IsNear(Point p) const { return Norm(p - from_.plan) <= kNearInSlacks * slack_; }

    /// Where the way to `to` first runs along a border, passes a corner of one or ends on one. None if it
    /// only crosses them.
    [[nodiscard]] Location FirstTouch(Point to) const {
        if (!IsNear(to) && IsOnBorder(from_)) {
            const Location ahead =
                GroundAt(PointAlong(from_.plan, to, (kNearInSlacks - 1) * slack_ / Norm(to - from_.plan)));
            if (ahead && IsOnBorder(ahead)) return ahead;
        }
        if (const Location corner = FirstCorner(to)) return corner;
        const Location end = GroundAt(to);
        return end && IsOnBorder(end) ? end : Location{};
    }

    /// Of the places round `centre` that are clear of borders and in straight reach, the one that leads on
    /// best.
    [[nodiscard]] Point BestPlaceAround(const Location& centre,
                                        FunctionRef<float(const Location&)> costLeft) const {
        constexpr std::array<Point, 8> kRing{
            {{3, 0}, {2, 2}, {0, 3}, {-2, 2}, {-3, 0}, {-2, -2}, {0, -3}, {2, -2}}};
        const auto scale = static_cast<std::int32_t>(slack_);
        const FaceList faces =
            FacesAround(rules_.Layer(), rules_.FaceOf(centre.triangle), centre.plan, 3 * scale);
        const float leftNow = costLeft(from_);
        Point best = centre.plan;
        double least = HUGE_VAL;
        for (const Point step : kRing) {
            const Location place = PlaceAt(faces, centre.plan + Point{step.x * scale, step.z * scale});
            const float left = place ? costLeft(place) : kForbidden;
            if (left >= leftNow || left >= least) continue;
            const Walk walk = WalkRayCompiled(
                rules_, {face_, from_.plan, place.plan, true, true, rules_.FaceOf(place.triangle)});
            // The way there counts for less than what is left, so that a place further on is better.
            const double rank = left + 0.5 * walk.cost * Norm(place.plan - from_.plan) / kUnitsPerMetre;
            if (walk.outcome != WalkOutcome::Arrived || rank >= least || FirstCorner(place.plan)) continue;
            least = rank;
            best = place.plan;
        }
        return best;
    }

private:
    /// Whether it is within the slack of a border that may not be crossed both ways, or of ground beyond a
    /// pinch.
    [[nodiscard]] bool IsOnBorder(const Location& location) const {
        const auto isAllowed = [&](std::uint32_t face) { return IsUsable(rules_.FaceCost(face)); };
        const FaceList around = FacesAt(Live(*rules_.mesh), rules_.Layer(), location);
        const auto first = std::ranges::find_if(around, isAllowed);
        if (around.size() == 1 || first == around.end()) return false;
        const FaceList side = FacesOnSameSide(rules_, *first, location.plan, slack_);
        return std::ranges::any_of(around, [&](std::uint32_t face) {
            return isAllowed(face) &&
                   (std::ranges::find(side, face) == side.end() || IsShutAt(face, location.plan));
        });
    }

    /// Whether a transition out of `face` is forbidden within the slack of `p`.
    [[nodiscard]] bool IsShutAt(std::uint32_t face, Point p) const {
        const FaceLayer& layer = rules_.Layer();
        const Face& shape = layer.faces[face];
        for (std::uint32_t edge = shape.firstEdge; edge < shape.EndEdge(); ++edge) {
            const Edge& side = layer.edges[edge];
            if (!side.IsWall() && IsNearSegment(side.from, layer.edges[shape.Next(edge)].from, p, slack_) &&
                IsUsable(rules_.FaceCost(side.neighbour)) && !rules_.MayEnter(face, edge))
                return true;
        }
        return false;
    }

    /// The ground at a point of the way. None if the way is blocked well before that.
    [[nodiscard]] Location GroundAt(Point p) const {
        const Walk walk = WalkRayCompiled(rules_, {face_, from_.plan, p, false, true});
        if (!IsNearFace(rules_.Layer(), walk.face, p, slack_)) return {};
        return LocateInFace(*rules_.mesh, rules_.Layer(), walk.face, p);
    }

    /// The first vertex of a border that the way to `to` grazes, other than at the walker itself.
    [[nodiscard]] Location FirstCorner(Point to) const {
        const FaceLayer& layer = rules_.Layer();
        Location first;
        double least = HUGE_VAL;
        const auto look = [&](std::uint32_t face, auto... /*crossing*/) {
            const Face& shape = layer.faces[face];
            for (const Edge& side : std::span(layer.edges).subspan(shape.firstEdge, shape.edgeCount)) {
                if (!IsNearSegment(from_.plan, to, side.from, slack_)) continue;
                const double distance = Norm(side.from - from_.plan);
                if (distance <= slack_ || distance >= least) continue;
                const Location corner = LocateInFace(*rules_.mesh, layer, face, side.from);
                if (IsOnBorder(corner)) std::tie(first, least) = std::pair(corner, distance);
            }
        };
        const Rules open = WithoutPolicy(rules_);
        // A way along an edge is walked only from the face on its right.
        for (const std::uint32_t face : FacesTouching(layer, face_, from_.plan)) {
            Walk walk;
            ExactWalk<Rules>(open, {face, from_.plan, to}).Run(walk, look);
            look(walk.face);
        }
        return first;
    }

    /// `p` rounded away from borders, if an allowed one of these faces holds it and has the room.
    [[nodiscard]] Location PlaceAt(const FaceList& faces, Point p) const {
        const FaceLayer& layer = rules_.Layer();
        const auto holder =
            std::ranges::find_if(faces, [&](std::uint32_t face) { return Holds(layer, face, p); });
        if (holder == faces.end() || !IsUsable(rules_.FaceCost(*holder))) return {};
        const Location place = RoundToOwnSide(rules_, LocateInFace(*rules_.mesh, layer, *holder, p),
                                              static_cast<int>(slack_) + 1);
        return IsOnBorder(place) ? Location{} : place;
    }

    const Rules& rules_;
    Location from_;
    std::uint32_t face_;
    double slack_;
};

}  // namespace

Point WalkersAim(const Rules& rules, const Location& from, Point turn, bool isExact,
                 FunctionRef<float(const Location&)> costLeft) {
    const AimFinder finder(rules, from);
    if (isExact && finder.IsNear(turn)) return turn;
    const Location touch = finder.FirstTouch(turn);
    return touch ? finder.BestPlaceAround(touch, costLeft) : turn;
}

}  // namespace wend::detail
