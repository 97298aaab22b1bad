#pragma once

#include "bake/level/facet.h"

namespace wend::detail {

/// What is left of a triangle after up to five straight cuts.
class FacetPiece {
public:
    struct Corner {
        double x;
        double y;
        double z;
    };

    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): only `count_` corners are ever read.
    explicit FacetPiece(const Facet& facet) {
        for (std::size_t k = 0; k < 3; ++k) corners_[k] = {facet.x[k], facet.y[k], facet.z[k]};
    }

    /// Keeps the part where `depth`, a linear function of a Corner, is at least zero.
    template <class Depth>
    FacetPiece& KeepWhere(const Depth& depth) {
        if (std::all_of(begin(), end(), [&](const Corner& corner) { return depth(corner) >= 0; }))
            return *this;
        const FacetPiece whole = *this;
        count_ = 0;
        const Corner* from = whole.end() - 1;
        double fromDepth = depth(*from);
        for (const Corner& to : whole) {
            const double toDepth = depth(to);
            if ((fromDepth < 0) != (toDepth < 0)) {
                const double t = fromDepth / (fromDepth - toDepth);
                Add({from->x + (to.x - from->x) * t, from->y + (to.y - from->y) * t,
                     from->z + (to.z - from->z) * t});
            }
            if (toDepth >= 0) Add(to);
            from = &to;
            fromDepth = toDepth;
        }
        return *this;
    }
    FacetPiece& KeepBetweenHeights(double bottom, double top) {
        KeepWhere([&](const Corner& corner) { return corner.y - bottom; });
        return KeepWhere([&](const Corner& corner) { return top - corner.y; });
    }

    [[nodiscard]] bool IsEmpty() const { return count_ == 0; }
    [[nodiscard]] const Corner* begin() const { return corners_.data(); }
    [[nodiscard]] const Corner* end() const { return corners_.data() + count_; }

private:
    void Add(const Corner& corner) {
        if (count_ < corners_.size()) corners_[count_++] = corner;
    }

    std::array<Corner, 8> corners_;
    std::size_t count_ = 3;
};

}  // namespace wend::detail
