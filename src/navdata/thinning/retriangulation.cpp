#include "navdata/thinning/retriangulation.h"

#include <algorithm>

namespace wend::detail {
namespace {

double DoubleAreaOf(const WorkVertex& a, const WorkVertex& b, const WorkVertex& c) {
    return static_cast<double>(Orient(a.plan, b.plan, c.plan));
}

/// How far d is above the plane of abc, times twice the area of abc.
double TetrahedronVolume(const WorkVertex& a, const WorkVertex& b, const WorkVertex& c, const WorkVertex& d) {
    if (a.y == d.y && b.y == d.y && c.y == d.y) return 0;
    return DoubleAreaOf(d, b, c) * (d.y - a.y) + DoubleAreaOf(a, d, c) * (d.y - b.y) +
           DoubleAreaOf(a, b, d) * (d.y - c.y);
}

}  // namespace

double DiagonalGap(const WorkVertex& a, const WorkVertex& b, const WorkVertex& c, const WorkVertex& d) {
    return std::abs(TetrahedronVolume(a, b, c, d)) / (DoubleAreaOf(a, b, c) + DoubleAreaOf(a, c, d));
}

void Retriangulation::Rank(std::uint32_t place, Aim aim) {
    RimNode& node = nodes_[place];
    node.rank = HUGE_VAL;
    if (node.previous == kNone || node.next == kNone) return;
    const WorkVertex& before = nodes_[node.previous].vertex;
    const WorkVertex& after = nodes_[node.next].vertex;
    const double area = DoubleAreaOf(before, node.vertex, after);
    if (area <= 0 || Orient(hub_.plan, before.plan, after.plan) < 0) return;

    node.gap = DiagonalGap(before, node.vertex, after, hub_);
    // Devillers: the ear in whose circle the hub lies least deep is a Delaunay triangle.
    constexpr double kAfterAllShapes = 1e100;
    node.rank = aim == Aim::KeepHeights && node.gap > kNoHeightChange
                    ? node.gap * kAfterAllShapes
                    : InCircle(before.plan, node.vertex.plan, after.plan, hub_.plan) / area;
}

void Retriangulation::Clip(std::uint32_t place) {
    RimNode& node = nodes_[place];
    RimNode& before = nodes_[node.previous];
    before.wedgeChanged = before.wedgeChanged || node.wedgeChanged || node.gap > kNoHeightChange;
    ears_.push_back({{node.previous, place, node.next}, before.wedgeChanged});
    before.next = node.next;
    nodes_[node.next].previous = node.previous;
    node.rank = HUGE_VAL;
}

void Retriangulation::AddLastEar(std::uint32_t place) {
    const RimNode& node = nodes_[place];
    const RimNode& before = nodes_[node.previous];
    const RimNode& after = nodes_[node.next];
    const double gap = std::abs(TetrahedronVolume(before.vertex, node.vertex, after.vertex, hub_)) /
                       DoubleAreaOf(before.vertex, node.vertex, after.vertex);
    ears_.push_back(
        {{node.previous, place, node.next},
         gap > kNoHeightChange || before.wedgeChanged || node.wedgeChanged || after.wedgeChanged});
}

bool Retriangulation::Find(const WorkMesh& mesh, std::uint32_t hub, std::span<const std::uint32_t> rim,
                           bool isClosed, Aim aim) {
    const auto count = static_cast<std::uint32_t>(rim.size());
    hub_ = mesh.vertices[hub];
    ears_.clear();
    nodes_.clear();
    for (std::uint32_t place = 0; place < count; ++place) {
        nodes_.push_back({mesh.vertices[rim[place]], place - 1, place + 1});
    }
    // The chord closes the rim around the hub if the fan is more than half a turn.
    const bool surroundsHub =
        isClosed || Orient(hub_.plan, nodes_.back().vertex.plan, nodes_[0].vertex.plan) > 0;
    nodes_.front().previous = surroundsHub ? count - 1 : kNone;
    nodes_.back().next = surroundsHub ? 0 : kNone;
    for (std::uint32_t place = 0; place < count; ++place) Rank(place, aim);

    std::uint32_t survivor = 0;
    for (std::uint32_t left = count; left > (surroundsHub ? 3 : 2); --left) {
        const auto best = std::ranges::min_element(nodes_, {}, &RimNode::rank);
        if (best->rank == HUGE_VAL) return false;
        Clip(static_cast<std::uint32_t>(best - nodes_.begin()));
        survivor = best->previous;
        Rank(best->previous, aim);
        Rank(best->next, aim);
    }
    if (!surroundsHub) return true;
    const RimNode& last = nodes_[survivor];
    if (DoubleAreaOf(nodes_[last.previous].vertex, last.vertex, nodes_[last.next].vertex) <= 0) return false;
    AddLastEar(survivor);
    return true;
}

}  // namespace wend::detail
