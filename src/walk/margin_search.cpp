#include "walk/margin_search.h"
#include "core/maths/ordering.h"
#include "wend/core/detail/arithmetic.h"

#include <tuple>

namespace wend::detail {

Location MarginSearch::Find(const Rules& rules, ShapeFlood& flood, Vec3f position,
                            const HookingTolerance& reach, const Location& nearest, float margin) {
    rules_ = &rules;
    flood_ = &flood;
    position_ = ToLattice(position);
    y_ = position.y;
    lowest_ = std::min(y_ - reach.down, nearest.y) - kMetresPerUnit;
    highest_ = std::max(y_ + reach.up, nearest.y) + kMetresPerUnit;
    margin_ = margin * kUnitsPerMetre;
    best_ = {};
    bestScore_ = HUGE_VAL;

    const double farthest =
        std::min(reach.sideways, 4 * kMaxCoordinate) * kUnitsPerMetre + SlackAt(position_);
    range_ = farthest;
    Try(Local(nearest.plan));
    if (best_ && best_.triangle == nearest.triangle) return best_;

    for (range_ = Norm(nearest.plan - position_) + 2 * margin_;; range_ *= 3) {
        range_ = std::min(range_, farthest);
        Gather();
        TryEach();
        TryPairs();
        if (bestScore_ <= range_ * range_ || range_ == farthest) return best_;
    }
}

Vec2d MarginSearch::Local(Point p) const {
    return {static_cast<double>(p.x - position_.x), static_cast<double>(p.z - position_.z)};
}

MarginSearch::Rail MarginSearch::RailOf(const Obstruction& edge) const {
    const double length = Norm(edge.b - edge.a);
    const Vec2d direction = (Local(edge.b) - Local(edge.a)) * (1 / length);
    return {Local(edge.a) + Vec2d{-direction.z, direction.x} * margin_, direction, length};
}

bool MarginSearch::Matters(const Obstruction& obstruction) const {
    const double reach = Range() + margin_;
    return SquaredDistanceToSegment(obstruction.a, obstruction.b, position_) <= reach * reach;
}

void MarginSearch::Gather() {
    const LiveMesh& mesh = Live(*rules_->mesh);
    const FaceLayer& layer = rules_->Layer();
    // A border at the margin may be higher or lower than the point, by as much as ground can slope.
    const auto climb = static_cast<float>(4 * margin_ / kUnitsPerMetre);
    obstructions_.clear();
    const auto visit = [&](std::uint32_t triangle) {
        const std::uint32_t index = rules_->FaceOf(triangle);
        const Face& face = layer.faces[index];
        if (!IsUsable(rules_->FaceCost(index))) return;
        for (std::uint32_t edge = face.firstEdge; edge < face.EndEdge(); ++edge) {
            if (mesh.TriangleEdge(layer, edge) / 3 != triangle) continue;
            const Obstruction whole{layer.edges[edge].from, layer.edges[face.Next(edge)].from};
            if (!Matters(whole) || IsUsable(rules_->CostAcross(index, edge))) continue;
            obstructions_.insert(obstructions_.end(), {whole, {whole.a, whole.a}, {whole.b, whole.b}});
        }
    };
    mesh.ForEachTriangle(PlanBox::Around(position_, Range() + margin_), lowest_ - climb, highest_ + climb,
                         visit);
    Sort(obstructions_, {},
         [](const Obstruction& one) { return std::tuple(one.LowX(), one.a.x, one.a.z, one.b.x, one.b.z); });
    obstructions_.erase(std::unique(obstructions_.begin(), obstructions_.end()), obstructions_.end());
}

void MarginSearch::TryEach() {
    Try({});
    for (const Obstruction& obstruction : obstructions_) {
        if (!obstruction.IsCorner()) {
            const Rail rail = RailOf(obstruction);
            Try(rail.start + rail.direction * std::clamp(-Dot(rail.start, rail.direction), 0.0, rail.length));
        } else if (obstruction.a != position_) {
            const Vec2d corner = Local(obstruction.a);
            Try(corner * (1 - margin_ / Length(corner)));
        }
    }
}

void MarginSearch::TryPairs() {
    std::erase_if(obstructions_, [&](const Obstruction& one) { return !Matters(one); });
    for (auto one = obstructions_.begin(); one != obstructions_.end(); ++one) {
        const PlanBox near = PlanBox::Between(one->a, one->b).Grown(2 * margin_);
        for (auto other = one + 1; other != obstructions_.end() && other->LowX() <= near.max.x; ++other) {
            if (!near.Overlaps(PlanBox::Between(other->a, other->b))) continue;
            const auto [first, second] = one->IsCorner() ? std::pair(other, one) : std::pair(one, other);
            if (first->IsCorner()) {
                TryMeeting(Local(first->a), Local(second->a));
            } else if (!second->IsCorner()) {
                TryMeeting(RailOf(*first), RailOf(*second));
            } else if (second->a != first->a && second->a != first->b) {
                TryMeeting(RailOf(*first), Local(second->a));
            }
        }
    }
}

void MarginSearch::TryMeeting(const Rail& rail, const Rail& other) {
    const double turn = Cross(rail.direction, other.direction);
    if (turn == 0) return;
    const double along = Cross(other.start - rail.start, other.direction) / turn;
    const double alongOther = Cross(other.start - rail.start, rail.direction) / turn;
    if (along >= 0 && along <= rail.length && alongOther >= 0 && alongOther <= other.length)
        Try(rail.start + rail.direction * along);
}

void MarginSearch::TryMeeting(const Rail& rail, Vec2d corner) {
    const double aside = Cross(rail.direction, corner - rail.start);
    if (std::fabs(aside) > margin_) return;
    const double foot = Dot(rail.direction, corner - rail.start);
    const double half = Sqrt(margin_ * margin_ - aside * aside);
    for (const double along : {foot - half, foot + half}) {
        if (along >= 0 && along <= rail.length) Try(rail.start + rail.direction * along);
    }
}

void MarginSearch::TryMeeting(Vec2d corner, Vec2d other) {
    const Vec2d half = (other - corner) * 0.5;
    const double squaredRise = margin_ * margin_ / Dot(half, half) - 1;
    if (squaredRise < 0) return;
    const Vec2d rise = Vec2d{-half.z, half.x} * Sqrt(squaredRise);
    Try(corner + half + rise);
    Try(corner + half - rise);
}

void MarginSearch::Try(Vec2d local) {
    const double squaredDistance = Dot(local, local);
    if (squaredDistance >= bestScore_ || squaredDistance > range_ * range_) return;
    constexpr double kRim = kMaxCoordinate * kUnitsPerMetre;
    if (std::fabs(position_.x + local.x) > kRim || std::fabs(position_.z + local.z) > kRim) return;
    const Point at = position_ + Point{RoundUnits(local.x), RoundUnits(local.z)};
    const LiveMesh& mesh = Live(*rules_->mesh);
    mesh.ForEachTriangle({at, at}, lowest_, highest_, [&](std::uint32_t triangle) {
        if (!Holds(mesh.triangles, triangle, at)) return;
        const float y = HeightAt(mesh, triangle, at);
        // As in hooking, a small step counts for nothing.
        constexpr double kSmallStep = 0.3;
        const double rise = std::max(0.0, std::fabs(y - y_) - kSmallStep) * kUnitsPerMetre;
        const double score = squaredDistance + rise * rise;
        const std::uint32_t face = rules_->FaceOf(triangle);
        if (y < lowest_ || y > highest_ || score >= bestScore_ || !IsUsable(rules_->FaceCost(face))) return;
        if (FindNearestBorder(*flood_, *rules_, face, at, margin_ - kSlack / 2)) return;
        best_ = {triangle, at, y};
        bestScore_ = score;
    });
}

}  // namespace wend::detail
