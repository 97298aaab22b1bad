#include "routing/nearest_ground.h"

#include <tuple>

namespace wend::detail {
namespace {

/// In square metres. As in hooking, a small rise only settles ties.
double ScoreOfOffset(Point aside, double rise) {
    constexpr double kSmallRise = 0.3;
    const double excess = std::max(0.0, rise - kSmallRise);
    return static_cast<double>(Dot(aside, aside)) / (kUnitsPerMetre * kUnitsPerMetre) + excess * excess +
           1e-7 * rise;
}

}  // namespace

void NearestGround::Begin(const LiveMesh& mesh, Vec3f position, float reach) {
    plan_ = ToLattice(position);
    y_ = position.y;
    reach_ = reach * kUnitsPerMetre + SlackAt(plan_);
    next_ = end_ = 0;
    best_ = {};
    bestScore_ = HUGE_VAL;
    cells_.Clear();
    mesh.ForEachCell(PlanBox::Around(plan_, reach_), [&](std::uint32_t cell) {
        const CellDetail& detail = mesh.cellDetails[cell];
        if (mesh.cells[cell].triangleCount == 0) return;
        const PlanBox& box = detail.reach;
        const Point nearest{std::clamp(plan_.x, box.min.x, box.max.x),
                            std::clamp(plan_.z, box.min.z, box.max.z)};
        const double rise = std::max({0.0, double{detail.lowest} - y_, double{y_} - detail.highest});
        cells_.Push(static_cast<float>(ScoreOfOffset(nearest - plan_, rise)) * (1 - kCostRounding), cell);
    });
}

bool NearestGround::Run(const LiveMesh& mesh, ReadLog& log, Accepts accepts, std::uint64_t& steps) {
    for (;; --steps, ++next_) {
        while (next_ == end_) {
            if (cells_.IsEmpty() || cells_.LeastKey() > bestScore_) return true;
            const Cell& cell = mesh.cells[cells_.Pop()];
            next_ = cell.firstTriangle;
            end_ = next_ + cell.triangleCount;
            if (next_ != end_) log.Read(mesh.triangles.faces[next_]);
        }
        if (steps == 0) return false;
        if (accepts(next_)) Consider(NearestInTriangle(mesh, next_, plan_));
    }
}

void NearestGround::Consider(const Location& candidate) {
    if (Norm(candidate.plan - plan_) > reach_) return;
    const double score = ScoreOfOffset(candidate.plan - plan_, std::fabs(double{candidate.y} - y_));
    if (std::tie(score, candidate.plan, candidate.y) >= std::tie(bestScore_, best_.plan, best_.y)) return;
    bestScore_ = score;
    best_ = candidate;
}

Location NearestGround::Get(const LiveMesh& mesh, Accepts accepts) const {
    if (!best_) return {};
    // Hooking chooses among the triangles that meet there without regard to their numbers.
    const Location hooked = Hook(mesh, best_.Position(), {0.01F, 0.01F, 0}, accepts);
    return hooked && hooked.plan == best_.plan ? hooked : best_;
}

}  // namespace wend::detail
