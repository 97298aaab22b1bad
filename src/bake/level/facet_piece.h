#pragma once

#include <span>

#include "bake/level/facet.h"

namespace wend::detail {

struct FacetCorner {
    double x;
    double y;
    double z;
};

/// What is left of a triangle after straight cuts, each of which may add a corner.
template <std::size_t MostCorners>
class BasicFacetPiece {
public:
    using Corner = FacetCorner;

    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): only `count_` corners are ever read.
    explicit BasicFacetPiece(const Facet& facet) {
        for (std::size_t k = 0; k < 3; ++k) corners_[k] = {facet.x[k], facet.y[k], facet.z[k]};
    }

    BasicFacetPiece() : count_(0) {}  // NOLINT(cppcoreguidelines-pro-type-member-init): likewise.

    template <class Depth>
    [[nodiscard]] bool IsAllWhere(const Depth& depth) const {
        for (const Corner& corner : *this) {  // NOLINT(readability-use-anyofallof): that unrolls, to a loss.
            if (depth(corner) < 0) return false;
        }
        return true;
    }

    /// Keeps the part where `depth`, a linear function of a Corner, is at least zero.
    template <class Depth>
    BasicFacetPiece& KeepWhere(const Depth& depth) {
        if (!IsAllWhere(depth)) Cut(depth, [](const Corner& /*corner*/) {});
        return *this;
    }
    /// The same for a piece that is not empty, and gives the other part to `rest`, which is.
    template <class Depth>
    void Split(const Depth& depth, BasicFacetPiece& rest) {
        Cut(depth, [&](const Corner& corner) { rest.Add(corner); });
    }
    BasicFacetPiece& KeepBetweenHeights(double bottom, double top) {
        KeepWhere([&](const Corner& corner) { return corner.y - bottom; });
        return KeepWhere([&](const Corner& corner) { return top - corner.y; });
    }
    BasicFacetPiece& KeepIn(const Box3f& box) {
        const auto isInside = [&](const Corner& at) {
            return at.x >= box.min.x && at.x <= box.max.x && at.y >= box.min.y && at.y <= box.max.y &&
                   at.z >= box.min.z && at.z <= box.max.z;
        };
        if (std::all_of(begin(), end(), isInside)) return *this;
        KeepWhere([&](const Corner& corner) { return corner.x - box.min.x; });
        KeepWhere([&](const Corner& corner) { return box.max.x - corner.x; });
        KeepWhere([&](const Corner& corner) { return corner.z - box.min.z; });
        KeepWhere([&](const Corner& corner) { return box.max.z - corner.z; });
        return KeepBetweenHeights(box.min.y, box.max.y);
    }

    [[nodiscard]] std::size_t Count() const { return count_; }
    [[nodiscard]] bool HasRoomFor(std::size_t cuts) const { return count_ + cuts <= MostCorners; }
    [[nodiscard]] bool IsEmpty() const { return count_ == 0; }
    [[nodiscard]] const Corner* begin() const { return corners_.data(); }
    [[nodiscard]] const Corner* end() const { return corners_.data() + count_; }

private:
    template <class Depth, class AddToRest>
    void Cut(const Depth& depth, const AddToRest& addToRest) {
        std::array<Corner, MostCorners> before;  // NOLINT(*-member-init): only `count_` corners are read.
        const std::span whole(before.begin(), std::copy(begin(), end(), before.begin()));
        count_ = 0;
        const Corner* from = &whole.back();
        double fromDepth = depth(*from);
        for (const Corner& to : whole) {
            const double toDepth = depth(to);
            if ((fromDepth < 0) != (toDepth < 0)) {
                const double t = fromDepth / (fromDepth - toDepth);
                const Corner crossing{from->x + (to.x - from->x) * t, from->y + (to.y - from->y) * t,
                                      from->z + (to.z - from->z) * t};
                Add(crossing);
                addToRest(crossing);
            }
            if (toDepth >= 0) {
                Add(to);
            } else {
                addToRest(to);
            }
            from = &to;
            fromDepth = toDepth;
        }
    }
    void Add(const Corner& corner) {
        if (count_ < corners_.size()) corners_[count_++] = corner;
    }

    std::array<Corner, MostCorners> corners_;
    std::size_t count_ = 3;
};

/// For up to five cuts.
using FacetPiece = BasicFacetPiece<8>;

}  // namespace wend::detail
