#include "bake/short_walk.h"

#include <algorithm>
#include <functional>

namespace wend::detail {
namespace {

/// The point of a segment by which the way from `from` to `to` is shortest.
Vec3f BestCrossing(Vec3f a, Vec3f b, Vec3f from, Vec3f to) {
    const Vec3f along = b - a;
    const float fromShare = Dot(from - a, along) / Dot(along, along);
    const float toShare = Dot(to - a, along) / Dot(along, along);
    const float fromGap = Distance(from, a + along * fromShare);
    const float gaps = fromGap + Distance(to, a + along * toShare);
    const float share = gaps > 0 ? fromShare + (toShare - fromShare) * fromGap / gaps : fromShare;
    return a + along * std::clamp(share, 0.0F, 1.0F);
}

}  // namespace

bool ShortWalk::Exists(const End& from, const End& to, float longest) {
    // Positions count from the start, to keep their precision far from the origin.
    const auto corner = [&](std::uint32_t vertex) {
        return ToMetres(mesh_->vertices[vertex].plan, mesh_->vertices[vertex].y) - from.position;
    };
    const Vec3f goal = to.position - from.position;
    leastEstimates_.clear();
    open_.assign(1, {Length(goal), 0, {}, from.triangle});
    while (!open_.empty()) {
        std::ranges::pop_heap(open_, std::greater(), &Step::estimate);
        const Step step = open_.back();
        open_.pop_back();
        if (step.triangle == to.triangle) return step.estimate <= longest;
        for (std::uint32_t edge = 3 * step.triangle; edge < 3 * step.triangle + 3; ++edge) {
            const std::uint32_t twin = mesh_->Twin(edge);
            if (twin == kNone || edge == step.edge) continue;
            const Vec3f crossing =
                BestCrossing(corner(mesh_->From(edge)), corner(mesh_->To(edge)), step.position, goal);
            const float length = step.length + Distance(step.position, crossing);
            const float estimate = length + Distance(crossing, goal);
            if (!(estimate <= longest)) continue;
            float& least = leastEstimates_.try_emplace(twin, HUGE_VALF).first->second;
            if (estimate >= least) continue;
            least = estimate;
            open_.push_back({estimate, length, crossing, twin / 3, twin});
            std::ranges::push_heap(open_, std::greater(), &Step::estimate);
        }
    }
    return false;
}

}  // namespace wend::detail
