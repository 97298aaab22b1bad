#include "routing/refining/link_slider.h"

#include <algorithm>

namespace wend::detail {
namespace {

/// Steps along a link, in metres. The first is half the distance between the lanes that searches see.
constexpr float kFirstStep = 0.5F;
constexpr float kShortStep = 0.04F;  ///< Its gain still shows above the rounding of the lattice.
constexpr float kLastStep = 0.003F;
constexpr int kMostSteps = 64;
/// Once a crossing has moved, a corner before or after it may be needless.
constexpr int kMostRounds = 3;
/// A straight walk stands for a part of a route if it is dearer by no more than this factor.
constexpr double kAsCheap = 1.002;
/// Two links are parts of one ledge if they are no further apart than this, in metres.
constexpr float kSameLedge = 0.5F;

double CostBetween(const Route& route, std::size_t first, std::size_t last) {
    double cost = 0;
    for (std::size_t point = first; point < last; ++point) cost += route[point].cost;
    return cost;
}

/// Far from the origin, the floats of a path are coarser than the lattice. The best lane is often the last
/// that can be seen past a corner, so it has to be seen from where the path will say.
Location AsInPath(Location location) {
    location.plan = ToLattice(location.Position());
    return location;
}

}  // namespace

float CostOfLane(const Rules& rules, const LinkLane& lane) {
    if (!lane.IsOpen()) return kForbidden;
    const LiveMesh& mesh = Live(*rules.mesh);
    const auto tagAt = [&](const Location& end) -> const NavTag& {
        return mesh.TagOf(mesh.triangles.faces[end.triangle]);
    };
    const float multiplier = rules.LinkCost(lane.View());
    const bool isAllowed = IsUsable(multiplier) &&
                           IsUsable(rules.FaceCost(rules.FaceOf(lane.entry.triangle))) &&
                           IsUsable(rules.FaceCost(rules.FaceOf(lane.exit.triangle))) &&
                           rules.MayEnter(tagAt(lane.entry), *lane.link->tag, lane.entry.Position()) &&
                           rules.MayEnter(*lane.link->tag, tagAt(lane.exit), lane.exit.Position());
    return isAllowed ? lane.Cost() * multiplier : kForbidden;
}

void LinkSlider::Slide(Route& route, const Rules& rules, RouteFinisher& finisher) {
    const LinkTable& links = Live(*rules.mesh).links;
    if (links.wide.empty()) return;
    rules_ = &rules;
    finisher_ = &finisher;
    bool hasMoved = true;
    for (int round = 0; round < kMostRounds && std::exchange(hasMoved, false); ++round) {
        for (std::size_t point = 1; point + 1 < route.size();) {
            const bool isWide = route[point].link && links.FindWide(route[point].link) != nullptr;
            point = isWide ? SlideChain(route, point, hasMoved) : point + 1;
        }
    }
}

std::size_t LinkSlider::SlideChain(Route& route, std::size_t first, bool& hasMoved) {
    crossings_.clear();
    if (!AddCrossing(route, first)) return first + 1;
    std::size_t exit = first + 1;
    std::size_t end = Reach(route, exit, true);
    while (route[end].link && AddCrossing(route, end)) {
        exit = end + 1;
        end = Reach(route, exit, true);
    }
    const std::size_t start = Reach(route, first, false);
    if (start == first || end == exit) return exit;

    const std::size_t pointsAfter = route.size() - end;
    if (!Settle(AsInPath(route[start].location), AsInPath(route[end].location)) ||
        !Rewrite(route, start, end))
        return exit;
    hasMoved = hasMoved || (start != 0 && !route[start - 1].link) || pointsAfter > 1;
    return route.size() - pointsAfter;
}

bool LinkSlider::AddCrossing(const Route& route, std::size_t point) {
    const RoutePoint& entry = route[point];
    const Location& exit = route[point + 1].location;
    std::optional<LinkLane> lane =
        FindLane(Live(*rules_->mesh), entry.link, entry.location.Position(), exit.Position());
    if (!lane || !lane->IsOpen()) return false;
    lane->entry = entry.location;
    lane->exit = exit;
    crossings_.push_back({Option{*lane, entry.cost}});
    return true;
}

bool LinkSlider::IsStraight(const Route& route, std::size_t first, std::size_t last) const {
    return last == first + 1 || finisher_->CostOfWalk(*rules_, route[first].location, route[last].location) <=
                                    kAsCheap * CostBetween(route, first, last);
}

std::size_t LinkSlider::Reach(const Route& route, std::size_t point, bool isForward) const {
    const auto edgeAt = [&](std::size_t count) { return isForward ? point + count : point - count - 1; };
    const std::size_t edgeCount = isForward ? route.size() - 1 - point : point;
    std::size_t walked = 0;
    while (walked < edgeCount && !route[edgeAt(walked)].link) ++walked;

    // On hills a straight walk has many points, so they are tried by halves.
    std::size_t straight = 0;
    for (std::size_t tried = walked, bent = walked + 1; tried > straight; tried = (straight + bent) / 2) {
        const bool holds =
            isForward ? IsStraight(route, point, point + tried) : IsStraight(route, point - tried, point);
        (holds ? straight : bent) = tried;
    }
    return isForward ? point + straight : point - straight;
}

bool LinkSlider::Settle(const Location& from, const Location& to) {
    double cost = HUGE_VAL;
    TryStep(from, to, 0, cost);
    const double before = cost;
    // Most crossings are at a side of their link, and gain by neither a long step nor a short one.
    const bool isAtSides = std::ranges::all_of(
        crossings_, [](const Options& options) { return std::abs(options[0].lane.share - 0.5) > 0.499; });
    if (!TryStep(from, to, kFirstStep, cost) && isAtSides && !TryStep(from, to, kShortStep, cost))
        return false;
    float step = kFirstStep / 2;
    for (int count = 0; count < kMostSteps && step >= kLastStep; ++count) {
        if (!TryStep(from, to, step, cost)) step /= 3;
    }
    return cost < before;
}

bool LinkSlider::TryStep(const Location& from, const Location& to, float step, double& cost) {
    const Options start{Option{{.exit = from}, 0, 0}};
    const auto arrive = [&](const Options& before, Option& option) {
        option.cost = HUGE_VAL;
        for (std::size_t index = 0; index < before.size() && option.lane.entry; ++index) {
            if (before[index].cost == HUGE_VAL) continue;
            const double total = before[index].cost + option.linkCost +
                                 finisher_->CostOfWalk(*rules_, before[index].lane.exit, option.lane.entry);
            if (total < option.cost) std::tie(option.cost, option.before) = std::pair(total, index);
        }
    };
    const Options* before = &start;
    for (Options& options : crossings_) {
        if (step > 0) {
            options[1] = OptionBeside(options[0].lane, -step);
            options[2] = OptionBeside(options[0].lane, step);
        }
        for (Option& option : options) arrive(*before, option);
        before = &options;
    }
    Option end{{.entry = to}};
    arrive(*before, end);
    if (end.cost >= cost) return false;

    cost = end.cost;
    std::size_t chosen = end.before;
    for (std::size_t index = crossings_.size(); index-- > 0;) {
        Options& options = crossings_[index];
        options[0] = options[chosen];
        chosen = options[0].before;
    }
    return true;
}

LinkSlider::Option LinkSlider::OptionBeside(const LinkLane& lane, float offset) const {
    const double share = lane.share + offset / lane.link->Width();
    std::optional<LinkLane> beside = share < 0 || share > 1 ? LaneOfNeighbour(lane, share) : std::nullopt;
    if (!beside && std::clamp(share, 0.0, 1.0) != lane.share)
        beside = HookLane(Live(*rules_->mesh), lane, share);
    if (!beside || !IsKnownByItsEnds(Live(*rules_->mesh), *beside)) return {};
    const float cost = CostOfLane(*rules_, *beside);
    return cost != kForbidden ? Option{*beside, cost} : Option{};
}

/// The lane of another link that lies where this one's would, at a share beyond its side.
std::optional<LinkLane> LinkSlider::LaneOfNeighbour(const LinkLane& lane, double share) const {
    const LiveMesh& mesh = Live(*rules_->mesh);
    const Vec3f entry = lane.EntryEdge().At(share);
    const Vec3f exit = lane.ExitEdge().At(share);
    std::optional<LinkLane> best;
    float least = Distance(entry, lane.EntryEdge().At(std::clamp(share, 0.0, 1.0))) + kMetresPerUnit;
    const float reach = PlanDistance(lane.entry.Position(), entry) + kSameLedge;
    const auto consider = [&](std::uint32_t node) {
        if (Distance(mesh.links.nodes[node].position, lane.entry.Position()) > reach) return;
        for (const LinkArc& arc : mesh.links.nodes[node].arcs) {
            if (!arc.isOpen || arc.id == lane.id || arc.tag != lane.link->tag) continue;
            const std::optional<LinkLane> other = FindLane(mesh, arc.id, entry, exit);
            const float gap = other ? PlanDistance(other->entry.Position(), entry) : HUGE_VALF;
            if (gap < least) std::tie(least, best) = std::pair(gap, other);
        }
    };
    const FaceLayer& layer = mesh.polygons;
    for (const std::uint32_t face : FacesAround(layer, mesh.polygonOfTriangle[lane.entry.triangle],
                                                lane.entry.plan, reach * kUnitsPerMetre))
        mesh.ForEachLinkNode(layer, face, consider);
    return best;
}

/// Puts the chain in place of the route between two points, unless it would be dearer, or blocked
/// once its points are floats.
bool LinkSlider::Rewrite(Route& route, std::size_t first, std::size_t last) {
    slid_.clear();
    Location from = route[first].location;
    for (const Options& options : crossings_) {
        const LinkLane& lane = options[0].lane;
        finisher_->AppendWalk(*rules_, from, lane.entry, slid_);
        slid_.push_back({lane.entry, lane.id, options[0].linkCost});
        from = lane.exit;
    }
    finisher_->AppendWalk(*rules_, from, route[last].location, slid_);
    // Near the best place, the gain is less than the rounding of the costs.
    constexpr double kRounding = 1.00002;
    if (CostBetween(slid_, 0, slid_.size()) > kRounding * CostBetween(route, first, last)) return false;
    for (std::size_t point = 0; point < slid_.size(); ++point) {
        const Location& start = slid_[point].location;
        const Location& end = (point + 1 < slid_.size() ? slid_[point + 1] : route[last]).location;
        const bool isExact = AsInPath(start).plan == start.plan && AsInPath(end).plan == end.plan;
        if (!isExact && !slid_[point].link &&
            finisher_->CostOfWalk(*rules_, AsInPath(start), AsInPath(end)) == kForbidden)
            return false;
    }
    const auto at = [&](std::size_t point) { return route.begin() + static_cast<std::ptrdiff_t>(point); };
    route.insert(route.erase(at(first), at(last)), slid_.begin(), slid_.end());
    return true;
}

}  // namespace wend::detail
