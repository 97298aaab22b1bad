#include "bake/level/umbrella.h"
#include "wend/core/detail/arithmetic.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

Umbrella::Umbrella(const Facet& facet) : lowest_(std::ranges::min(facet.y)), underside_{.y = lowest_} {
    if (AddProfile(facet)) {
        Facet upward = facet;
        if (facet.AreaNormal()[1] < 0) {
            for (auto* at : {&upward.x, &upward.y, &upward.z}) std::swap((*at)[0], (*at)[1]);
        }
        underside_ = upward.Plane();
        // With its own edges first, the other sides seldom have anything left to cut.
        sides_.insert(sides_.begin(),
                      {HalfSpace::InsideEdge(upward, 0, kOverlap),
                       HalfSpace::InsideEdge(upward, 1, kOverlap),
                       HalfSpace::InsideEdge(upward, 2, kOverlap),
                       {-underside_.slopeX, 1, -underside_.slopeZ, kOverlap - underside_.At(0, 0)}});
    }
    sides_.push_back({0, 1, 0, kOverlap - lowest_});
    ownSides_ = sides_.size();
}

void Umbrella::SeeFrom(const SpaceOverGround& space) {
    sides_.resize(ownSides_);
    // Where it comes down to the ground it is a floor or a step, and hides nothing.
    if (!space.IsOverhead(lowest_)) sides_.push_back(space.WhereOverhead(underside_));
}

// These also keep the overlap from growing long at a sharp corner, or deep beside a steep triangle.
bool Umbrella::AddProfile(const Facet& facet) {
    const auto squaredLength = [&](std::size_t k) {
        const double x = facet.x[(k + 1) % 3] - facet.x[k];
        const double z = facet.z[(k + 1) % 3] - facet.z[k];
        return x * x + z * z;
    };
    const std::size_t first = std::ranges::max({0U, 1U, 2U}, {}, squaredLength);
    const std::size_t last = (first + 1) % 3;
    const std::size_t middle = (first + 2) % 3;
    const double length = Sqrt(squaredLength(first));
    const double x = length > 0 ? (facet.x[last] - facet.x[first]) / length : 1;
    const double z = length > 0 ? (facet.z[last] - facet.z[first]) / length : 0;
    const auto along = [&](std::size_t k) { return x * facet.x[k] + z * facet.z[k]; };
    const auto across = [&](std::size_t k) { return x * facet.z[k] - z * facet.x[k]; };
    sides_.push_back({x, 0, z, kOverlap - along(first)});
    sides_.push_back({-x, 0, -z, kOverlap + along(last)});

    const auto addAbove = [&](std::size_t from, std::size_t to) {
        if (along(to) - along(from) < kOverlap) return;
        const double slope = (facet.y[to] - facet.y[from]) / (along(to) - along(from));
        sides_.push_back({-slope * x, 1, -slope * z, kOverlap + slope * along(from) - facet.y[from]});
    };
    if ((facet.y[middle] - facet.y[first]) * length <
        (facet.y[last] - facet.y[first]) * (along(middle) - along(first))) {
        addAbove(first, middle);
        addAbove(middle, last);
    } else {
        addAbove(first, last);
    }

    if (std::abs(across(middle) - across(first)) > kOverlap / 2) return true;
    sides_.push_back({-z, 0, x, kOverlap - across(first)});
    sides_.push_back({z, 0, -x, kOverlap + across(first)});
    return false;
}

bool Umbrella::MayHide(const Facet& facet, const FacetCorner& point) {
    bool isLeftOfAny = false;
    bool isRightOfAny = false;
    for (std::size_t k = 0, before = 2; k < 3; before = k++) {
        const double x = facet.x[k] - facet.x[before];
        const double z = facet.z[k] - facet.z[before];
        const double side = x * (point.z - facet.z[k]) - z * (point.x - facet.x[k]);
        const double slack = 2 * kOverlap * (std::abs(x) + std::abs(z));
        isLeftOfAny = isLeftOfAny || side > slack;
        isRightOfAny = isRightOfAny || side < -slack;
    }
    return !isLeftOfAny || !isRightOfAny;
}

bool Umbrella::Hides(const FacetCorner& point) const {
    return std::ranges::all_of(sides_, [&](const HalfSpace& side) { return side(point) > kOverlap / 4; });
}

void Umbrella::Subtract(OverheadPiece& piece, Vector<OverheadPiece>& rest) const {
    for (const HalfSpace& side : sides_) {
        if (!piece.IsAllWhere(side)) piece.Split(side, rest.emplace_back());
    }
}

}  // namespace wend::detail
