#include "routing/border_sides.h"

#include <array>

namespace wend::detail {
namespace {
float CostOfWalk(const Rules& rules, const Walk& walk, const Location& from, const Location& to) {
    return walk.outcome != WalkOutcome::Arrived ? kForbidden : CostOfEdge(rules, walk.cost, from, to);
}

/// No place is further than this from the point that it replaces.
constexpr double kMarginInSlacks = 5;

/// Whether a transition between two allowed faces is forbidden within the slack of `p`, a point of `face`.
bool IsByOneWayBorder(const Rules& rules, std::uint32_t face, Point p) {
    const FaceLayer& layer = rules.Layer();
    const double reach = SlackAt(p) + 1;
    for (const std::uint32_t index : FacesAround(layer, face, p, reach)) {
        const Face& shape = layer.faces[index];
        for (std::uint32_t edge = shape.firstEdge; edge < shape.EndEdge(); ++edge) {
            const Edge& side = layer.edges[edge];
            if (side.IsWall() || layer.faces[side.neighbour].surface == shape.surface) continue;
            if (IsNearSegment(side.from, layer.edges[shape.Next(edge)].from, p, reach) &&
                IsUsable(rules.FaceCost(index)) && IsUsable(rules.FaceCost(side.neighbour)) &&
                !rules.MayEnter(index, edge))
                return true;
        }
    }
    return false;
}

/// The faces that can be entered from a location over edges within so many slacks of it.
FaceList OpenFaces(const Rules& rules, const Location& location, double slacks) {
    return FacesAround(
        rules.Layer(), rules.FaceOf(location.triangle), location.plan, slacks * SlackAt(location.plan),
        [&](std::uint32_t face, std::uint32_t edge) { return IsUsable(rules.CostAcross(face, edge)); });
}

bool IsAmbiguous(const Rules& rules, const Location& location) {
    // Rounding may have put it over the border, where a query would know nothing of its own side.
    if (rules.ChecksTransitions() && !Holds(rules.Layer(), rules.FaceOf(location.triangle), location.plan))
        return true;
    const FaceList open = OpenFaces(rules, location, 1);
    return std::ranges::any_of(FacesAt(Live(*rules.mesh), rules.Layer(), location), [&](std::uint32_t face) {
        return std::ranges::find(open, face) == open.end() && IsUsable(rules.FaceCost(face));
    });
}

/// Of `first` and a ring of points around a location, those that lie in allowed ones of these faces.
boost::container::small_vector<Location, 9> PlacesAround(const Rules& rules, const Location& location,
                                                         const FaceList& faces, Point first) {
    constexpr std::array<Point, 8> kRing{
        {{4, 0}, {3, 3}, {0, 4}, {-3, 3}, {-4, 0}, {-3, -3}, {0, -4}, {3, -3}}};
    const FaceLayer& layer = rules.Layer();
    boost::container::small_vector<Location, 9> places;
    const auto offer = [&](Point at) {
        const auto holder =
            std::ranges::find_if(faces, [&](std::uint32_t face) { return Holds(layer, face, at); });
        if (holder != faces.end() && IsUsable(rules.FaceCost(*holder)))
            places.push_back(LocateInFace(*rules.mesh, layer, *holder, at));
    };
    offer(first);
    const auto slack = static_cast<std::int32_t>(std::ceil(SlackAt(location.plan)));
    for (const Point step : kRing) offer(location.plan + Point{step.x * slack, step.z * slack});
    return places;
}

/// Finds the cheapest choice of places for a run of bends, working back from the fixed point after it.
class BendPlacer {
public:
    BendPlacer(const Rules& rules, const Location& end) : rules_(rules), choices_{{end, 0}} {}

    void AddBefore(const Location& bend) {
        const std::size_t first = choices_.size();
        if (hasMoved_ || DependsOnSide(bend)) {
            hasMoved_ = true;
            for (const Location& place :
                 PlacesAround(rules_, bend, FacesNear(bend, kMarginInSlacks), bend.plan)) {
                if (!IsByOneWayBorder(rules_, rules_.FaceOf(place.triangle), place.plan))
                    Keep(WayOn(place, false));
            }
        }
        if (choices_.size() == first) Keep(WayOn(bend, false));
        onwardBegin_ = first;
        onwardEnd_ = choices_.size();
    }

    /// `points` are the fixed point before the run, and the run.
    bool Apply(std::span<RoutePoint> points, SideMatters purpose) const {
        if (!hasMoved_) return false;
        Choice choice = WayOn(points.front().location, false);
        // The margins themselves add less than this.
        float sameCost = 0.05F;
        for (const RoutePoint& point : points) sameCost += 1.01F * point.cost;
        if (choice.rest == kForbidden || (purpose == SideMatters::ForPrice && choice.rest <= sameCost))
            return false;
        for (RoutePoint& point : points) {
            point.location = choice.place;
            point.cost = choice.cost;
            choice = choices_[choice.next];
        }
        return true;
    }

private:
    /// A way that keeps clear of vertices, and so of borders, is worth this many metres more.
    static constexpr float kGrazeMetres = 0.02F;

    struct Choice {
        Location place;
        float rest = kForbidden;  ///< The cost to the end of the run.
        float cost = 0;           ///< That of the first edge.
        float reluctance = 0;     ///< What grazing counts for, on top of the cost.
        std::size_t next = 0;
    };

    [[nodiscard]] FaceList FacesNear(const Location& bend, double slacks) const {
        return FacesAround(rules_.Layer(), rules_.FaceOf(bend.triangle), bend.plan,
                           slacks * SlackAt(bend.plan));
    }

    void Keep(const Choice& choice) {
        if (choice.rest != kForbidden) choices_.push_back(choice);
    }

    [[nodiscard]] Choice WayOn(const Location& place, bool keepsSide) const {
        Choice best{place};
        for (std::size_t next = onwardBegin_; next < onwardEnd_; ++next) {
            const Choice& onward = choices_[next];
            const Walk walk = WalkRayCompiled(
                rules_, {rules_.FaceOf(place.triangle), place.plan, onward.place.plan, true, keepsSide});
            const float cost = CostOfWalk(rules_, walk, place, onward.place);
            const float reluctance =
                onward.reluctance + (walk.grazed ? static_cast<float>(walk.cost) * kGrazeMetres : 0);
            if (cost + onward.rest + reluctance < best.rest + best.reluctance)
                best = {place, cost + onward.rest, cost, reluctance, next};
        }
        return best;
    }

    [[nodiscard]] bool DependsOnSide(const Location& bend) const {
        constexpr float kSameCost = 1.001F;
        const float cheapest = WayOn(bend, false).rest;
        const FaceLayer& layer = rules_.Layer();
        return std::ranges::any_of(FacesNear(bend, 1), [&](std::uint32_t face) {
            return IsUsable(rules_.FaceCost(face)) &&
                   WayOn(LocateInFace(*rules_.mesh, layer, face, bend.plan), true).rest >
                       kSameCost * cheapest;
        });
    }

    const Rules& rules_;
    boost::container::small_vector<Choice, 256> choices_;
    /// The choices for the point after the one that is being placed.
    std::size_t onwardBegin_ = 0;
    std::size_t onwardEnd_ = 1;
    bool hasMoved_ = false;
};

}  // namespace

Location OnOwnSide(const Rules& rules, const Location& location, Vec2f inward) {
    if (!rules.ChecksTransitions() && !IsByCorner(*rules.mesh, location)) return location;
    if (!IsAmbiguous(rules, location)) return location;
    const FaceList open = OpenFaces(rules, location, kMarginInSlacks);
    const Point straightIn =
        location.plan + ToLattice(inward * static_cast<float>(2 * SlackAt(location.plan) / kUnitsPerMetre));
    for (const Location& place : PlacesAround(rules, location, open, straightIn)) {
        const std::vector<Face>& triangles = rules.mesh->triangles.faces;
        if (triangles[place.triangle].surface == triangles[location.triangle].surface &&
            !IsAmbiguous(rules, place))
            return place;
    }
    return location;
}

Point BesideTurn(const Rules& rules, const Location& from, Point turn,
                 FunctionRef<float(const Location&)> costLeft) {
    const auto walkTo = [&](Point to) {
        return WalkRayCompiled(rules, {rules.FaceOf(from.triangle), from.plan, to, true, true});
    };
    const Walk walk = walkTo(turn);
    if (walk.outcome != WalkOutcome::Arrived || !IsByOneWayBorder(rules, walk.face, turn)) return turn;
    const FaceList near = FacesAround(rules.Layer(), walk.face, turn, kMarginInSlacks * SlackAt(turn));
    Point best = turn;
    float least = costLeft(from);
    for (const Location& place :
         PlacesAround(rules, LocateInFace(*rules.mesh, rules.Layer(), walk.face, turn), near, turn)) {
        const float left = costLeft(place);
        if (left >= least || IsByOneWayBorder(rules, rules.FaceOf(place.triangle), place.plan)) continue;
        const Walk beside = walkTo(place.plan);
        constexpr double kNoDearer = 1.01;
        if (beside.outcome != WalkOutcome::Arrived || beside.cost > kNoDearer * walk.cost) continue;
        if (beside.grazed) continue;
        best = place.plan;
        least = left;
    }
    return best;
}

bool KeepOffOneWayBorders(const Rules& rules, std::span<RoutePoint> route, SideMatters purpose) {
    if (!rules.ChecksTransitions()) return false;
    const auto mayMove = [&](std::size_t index) {
        const Location& at = route[index].location;
        return index > 0 && !route[index].link && !route[index - 1].link && at && route[index - 1].location &&
               route[index + 1].location && IsByOneWayBorder(rules, rules.FaceOf(at.triangle), at.plan);
    };
    bool hasMoved = false;
    for (std::size_t end = route.size() - 1; end > 0;) {
        BendPlacer placer(rules, route[end].location);
        std::size_t first = end - 1;
        for (; mayMove(first); --first) placer.AddBefore(route[first].location);
        hasMoved |= placer.Apply(route.subspan(first, end - first), purpose);
        end = first;
    }
    return hasMoved;
}

}  // namespace wend::detail
