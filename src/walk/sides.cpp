#include "walk/sides.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

FaceList FacesOnSameSide(const Rules& rules, std::uint32_t face, Point p, double reach) {
    return FacesAround(rules.Layer(), face, p, reach, [&](std::uint32_t from, std::uint32_t edge) {
        return IsUsable(rules.CostAcross(from, edge)) && rules.Reversed().MayEnter(from, edge);
    });
}

FaceList WholeSides(const Rules& rules, const FaceList& faces, Point p) {
    FaceList whole;
    for (const std::uint32_t face : faces) {
        if (std::ranges::find(whole, face) != whole.end() || !IsUsable(rules.FaceCost(face))) continue;
        const FaceList side = FacesOnSameSide(rules, face, p, SlackAt(p));
        whole.insert(whole.end(), side.begin(), side.end());
    }
    return whole;
}

Location HookOnSide(const Rules& rules, Vec3f position, TriangleId triangle,
                    const HookingTolerance& hooking) {
    const Location location = HookOnTriangle(*rules.mesh, position, triangle, hooking);
    return location && rules.FaceCost(rules.FaceOf(location.triangle)) != kForbidden ? location : Location{};
}

void SideChooser::Choose(const Rules& rules, const HookingTolerance& hooking, std::span<PathPoint> points,
                         std::span<const NavTag* const> formerTags) {
    if (!rules.ChecksTransitions()) return;
    choices_.clear();
    firsts_.assign(1, 0);
    for (std::size_t index = 0; index < points.size(); ++index) {
        const PathPoint& point = points[index];
        const bool isWalkedTo = index > 0 && !points[index - 1].link;
        const bool isWalkedFrom = index + 1 < points.size() && !point.link;
        if ((isWalkedTo || isWalkedFrom) && IsInRange(point.position)) {
            AddSides(rules, hooking, point, index < formerTags.size() ? formerTags[index] : nullptr,
                     isWalkedTo != isWalkedFrom);
        }
        firsts_.push_back(static_cast<std::uint32_t>(choices_.size()));
        if (isWalkedTo) Join(rules, index, points[index - 1].position, point.position);
        // Beyond a link or an obstacle the route starts afresh.
        const auto hasNoWay = [](const Choice& choice) { return choice.changes == kNone; };
        if (!std::ranges::all_of(ChoicesOf(index), hasNoWay)) continue;
        for (Choice& choice : ChoicesOf(index)) choice.changes = choice.isChange ? 1 : 0;
    }
    std::uint32_t previous = kNone;
    for (std::size_t index = points.size(); index-- > 0;) {
        if (ChoicesOf(index).empty()) continue;
        const Choice& choice = previous != kNone
                                   ? choices_[previous]
                                   : *std::ranges::min_element(ChoicesOf(index), {}, &Choice::Rank);
        points[index].triangle = rules.mesh->IdOf(choice.triangle);
        previous = choice.previous;
    }
}

void SideChooser::AddSides(const Rules& rules, const HookingTolerance& hooking, const PathPoint& point,
                           const NavTag* formerTag, bool isEnd) {
    const LiveMesh& mesh = Live(*rules.mesh);
    const FaceLayer& layer = rules.Layer();
    const Point plan = ToLattice(point.position);
    const Location ground = Hook(rules, point.position, point.triangle, {hooking.up, hooking.down, 0});
    if (!ground) return;
    if (ground.hasSide) choices_.push_back({ground.triangle});
    if (ground.hasSide && isEnd) return;

    const auto allowedAmong = [&](FaceList faces) {
        const auto isBarred = [&](std::uint32_t face) { return !IsUsable(rules.FaceCost(face)); };
        faces.erase(std::ranges::remove_if(faces, isBarred).begin(), faces.end());
        return faces;
    };
    const std::uint32_t under = rules.FaceOf(ground.triangle);
    FaceList faces;
    if (isEnd && formerTag == nullptr) faces = allowedAmong(FacesTouching(layer, under, plan));
    if (faces.empty()) faces = allowedAmong(FacesAt(mesh, layer, {ground.triangle, plan, ground.y}));

    FaceList known = ground.hasSide ? FacesOnSameSide(rules, under, plan, SlackAt(plan)) : FaceList{};
    for (const std::uint32_t face : faces) {
        if (std::ranges::find(known, face) != known.end()) continue;
        const FaceList side = FacesOnSameSide(rules, face, plan, SlackAt(plan));
        known.insert(known.end(), side.begin(), side.end());
        const auto hasFormerTag = [&](std::uint32_t other) {
            return &mesh.TagOf(layer.faces[other]) == formerTag;
        };
        choices_.push_back({LocateInFace(mesh, layer, face, plan).triangle,
                            ground.hasSide || std::ranges::none_of(side, hasFormerTag)});
    }
}

void SideChooser::Join(const Rules& rules, std::size_t point, Vec3f from, Vec3f to) {
    const std::span<Choice> starts = ChoicesOf(point - 1);
    const std::span<Choice> ends = ChoicesOf(point);
    // With one side at each end there is nothing to choose, and the route may as well start afresh.
    if (starts.size() == 1 && ends.size() == 1) return;
    for (const Choice& start : starts) {
        if (start.changes == kNone) continue;
        for (Choice& end : ends) {
            const Walk walk = WalkRayCompiled(rules, {rules.FaceOf(start.triangle), ToLattice(from),
                                                      ToLattice(to), true, true, rules.FaceOf(end.triangle)});
            const Choice way{end.triangle, end.isChange, start.changes + (end.isChange ? 1 : 0),
                             start.cost + walk.cost * PlanDistance(from, to),
                             static_cast<std::uint32_t>(&start - choices_.data())};
            if (walk.outcome == WalkOutcome::Arrived && way.Rank() < end.Rank()) end = way;
        }
    }
}

Vector<PathPoint> PointsOfSteps(const Rules& rules, std::span<const PathStep> steps, TriangleId first,
                                TriangleId last) {
    Vector<PathPoint> points;
    points.reserve(steps.size());
    for (const PathStep& step : steps) points.push_back({step.position});
    if (points.empty() || !rules.ChecksTransitions()) return points;
    points.back().triangle = last;
    points.front().triangle = first;
    SideChooser chooser;
    for (std::size_t begin = 0, end = 1; begin < steps.size(); ++end) {
        if (end < steps.size() && steps[end].action == StepAction::Walk) continue;
        chooser.Choose(rules, {}, std::span(points).subspan(begin, end - begin));
        begin = end;
    }
    return points;
}

}  // namespace wend::detail
