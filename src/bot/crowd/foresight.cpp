#include "bot/crowd/foresight.h"

#include <algorithm>
#include <optional>

namespace wend::detail {

void Foresight::Add(const Other& other, float share) {
    const Agent& agent = *other.agent;
    const float radii = self_.radius + agent.radius;
    AddBody(Silhouette::OfDisc(other.toward, other.gap + radii, kCrowd.comfortPairs * radii), agent.velocity,
            agent.wish, std::min(self_.horizon, agent.horizon), share,
            IsShutAtWall(agent, self_) ? Cross(other.toward, agent.toWall) : 0);
}

void Foresight::Add(const ObstacleShape& shape, Vec2f toward, float distance) {
    const Vec2f toCentre = (Vec2d::Of(shape.centre) - self_.position).Narrow();
    const Vec2f across = LeftOf(shape.axis);
    const float grown = std::min(distance, shape.radius + kCrowd.comfortPairs * self_.radius);
    Silhouette body = Silhouette::OfDisc(toward, distance, grown);
    for (const Vec2f sign : {Vec2f{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}) {
        const Vec2f corner =
            toCentre + shape.axis * (sign.x * shape.halfExtents.x) + across * (sign.z * shape.halfExtents.z);
        const Silhouette part = Silhouette::OfDisc(WithLength(corner, 1), Length(corner), grown);
        if (Dot(part.left, toward) < Dot(body.left, toward) && Cross(toward, part.left) > 0)
            body.left = part.left;
        if (Dot(part.right, toward) < Dot(body.right, toward) && Cross(toward, part.right) < 0)
            body.right = part.right;
    }
    AddBody(body, shape.velocity, shape.velocity, self_.horizon, 1);
}

void Foresight::AddBody(const Silhouette& body, Vec2f velocity, Vec2f wish, float horizon, float share,
                        float shutSide) {
    const Vec2f closing = self_.velocity - velocity;
    const bool isThreat = body.IsHitBy(wish_ - velocity, horizon);
    isThreatened_ = isThreatened_ || isThreat;
    // The course is the same sum for both bots, with its sign changed, so they choose the same side.
    Vec2f course = closing + (self_.wish - wish) * 0.5F;
    const bool isStanding =
        share == 1 && Length(wish) + Length(velocity) < kCrowd.jammedShare * Length(wish_);
    if (isStanding && triesOtherSide_)
        course = body.Pass(wish_).normal == LeftOf(body.left) ? body.right : body.left;
    HalfPlane bound = isThreat ? body.Pass(course) : body.Miss(closing, horizon);
    if (isThreat && shutSide != 0) bound = {shutSide > 0 ? -LeftOf(body.right) : LeftOf(body.left), 0};
    // Right up against the body, the two sides have one bound.
    const bool goesLeft = shutSide != 0 ? shutSide < 0 : bound.normal == LeftOf(body.left);
    // Its own wish would keep it at the wall, to be driven before a vehicle.
    const bool isCornered = shutSide != 0 && body.gap < self_.radius;
    if (isThreat && (isStanding || isCornered)) {
        const float speed = isCornered ? std::max(Length(wish_), 2 * Length(wish)) : Length(wish_);
        wish_ = (goesLeft ? body.left : body.right) * speed;
    }
    if (isStanding) fixtures_.push_back({body, horizon, bounds_.size(), shutSide});
    bounds_.push_back(TakeShare(bound, self_.velocity, velocity, share));
}

void Foresight::FindGapAmongFixtures() {
    if (fixtures_.size() < 2 || wish_ == firstWish_ || triesOtherSide_) return;
    // Leaning to the way that it is going keeps the bot from dithering between two gaps.
    const Vec2f favoured = firstWish_ + self_.velocity;
    const float speed = Length(firstWish_);
    std::optional<Vec2f> best;
    for (const Fixture& passed : fixtures_) {
        for (const Vec2f tangent : {passed.body.right, passed.body.left}) {
            if (passed.shutSide != 0 && (passed.shutSide > 0) == (tangent == passed.body.left)) continue;
            if (best && Dot(tangent * speed, favoured) <= Dot(*best, favoured)) continue;
            const auto isInTheWay = [&](const Fixture& other) {
                return &other != &passed && other.body.IsHitBy(tangent * speed, other.horizon);
            };
            if (std::ranges::none_of(fixtures_, isInTheWay)) best = tangent * speed;
        }
    }
    if (!best) return;
    wish_ = *best;
    for (const Fixture& fixture : fixtures_)
        bounds_[fixture.bound] = fixture.body.Miss(wish_, fixture.horizon);
}

}  // namespace wend::detail
