// The part of WorkCopy that divides its ground into tiles, and finds the overlays over it.
#include <algorithm>
#include <optional>

#include "database/ground/border_cut.h"
#include "database/ground/tile_plan.h"
#include "database/ground/work_copy.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

bool WorkCopy::IsNear(const PlanBox& box) const {
    return std::ranges::any_of(cells_, [&](std::uint32_t cell) {
        const CellDetail& place = mesh_.cellDetails[cell];
        return place.reach.Overlaps(box) && HasGroundNear(mesh_, place.home, place.reach.CommonWith(box));
    });
}

Vector<const Overlay*> WorkCopy::Divide(const TilePlan& plan) {
    const auto isDivided = [&](std::uint32_t home) {
        return plan.RootOf(home) != kNone && plan[plan.RootOf(home)].isDivided;
    };
    const bool hasTiles = std::ranges::any_of(homesWithRing_, isDivided);
    if (hasTiles) {
        RemoveFarFaces();
        for (const Origin& origin : origins_) nodeOfSource_.push_back(plan.RootOf(origin.home));
    }
    Vector<const Overlay*> overlays;
    BorderCutter cutter(work_, nodeOfSource_);
    Vector<std::uint32_t> waiting;
    for (const std::uint32_t home : homesWithRing_) {
        if (plan.RootOf(home) != kNone) waiting.push_back(plan.RootOf(home));
        while (!waiting.empty()) {
            const std::uint32_t index = waiting.back();
            waiting.pop_back();
            if (plan[index].isDivided) {
                DivideNode(plan, index, cutter, waiting);
                continue;
            }
            for (const Overlay* overlay : plan[index].overlays) {
                // A box of short edges splits the sides of the triangles under it, however far away those
                // are.
                if (overlay->LimitsEdges() || IsNear(overlay->reach)) overlays.push_back(overlay);
            }
        }
    }
    if (!hasTiles) return overlays;
    // An outline that reaches beyond the tiles is then not cut there for nothing.
    for (std::uint32_t triangle = 0; triangle < work_.TriangleCount(); ++triangle) {
        if (!work_.IsRemovedEdge(3 * triangle) && OriginOf(3 * triangle).cell == kNone)
            work_.Remove(triangle);
    }
    cutter.EvenOut();
    return overlays;
}

void WorkCopy::RemoveFarFaces() {
    Vector<bool> isNear(origins_.size());
    for (const std::uint32_t cell : cells_) {
        const PlanBox& reach = mesh_.cellDetails[cell].reach;
        const PlanBox around = reach.Grown(TileMargin(reach));
        for (std::uint32_t edge = 0; edge < work_.EdgeCount(); edge += 3) {
            if (!work_.IsRemovedEdge(edge) &&
                around.Meets(work_.FromPoint(edge), work_.ToPoint(edge), work_.ApexPoint(edge)))
                isNear[work_.triangles[edge / 3].source] = true;
        }
    }
    for (std::uint32_t triangle = 0; triangle < work_.TriangleCount(); ++triangle) {
        if (!isNear[work_.triangles[triangle].source]) work_.Remove(triangle);
    }
}

// Each stored triangle is a face of its own on each side.
void WorkCopy::DivideNode(const TilePlan& plan, std::uint32_t index, BorderCutter& cutter,
                          Vector<std::uint32_t>& waiting) {
    const TilePlan::Node& node = plan[index];
    const std::span<const std::uint32_t> triangles = cutter.Cut(node.border, index);
    ticks_ += 3 * std::uint64_t{work_.TriangleCount()} + 300 * triangles.size();

    std::array<std::optional<bool>, 2> isNear;
    Vector<std::array<std::uint32_t, 2>> sourcesOnSides(origins_.size(), {kNone, kNone});
    for (const std::uint32_t triangle : triangles) {
        std::int64_t across = 0;
        for (std::uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge)
            across += node.border.Across(work_.FromPoint(edge)) - node.border.at;
        const std::size_t side = across > 0 ? 1 : 0;
        const std::uint32_t child = node.sides[side];
        if (!isNear[side]) isNear[side] = child != kNone && IsNear(plan[child].box);
        std::uint32_t& source = work_.triangles[triangle].source;
        if (sourcesOnSides[source][side] == kNone) {
            sourcesOnSides[source][side] = static_cast<std::uint32_t>(origins_.size());
            Origin origin = origins_[source];
            origin.cell = *isNear[side] ? plan[child].cell : kNone;
            origin.isRing = !std::ranges::binary_search(cells_, origin.cell);
            origins_.push_back(origin);
            nodeOfSource_.push_back(child);
        }
        source = sourcesOnSides[source][side];
    }
    for (std::size_t side = 0; side < 2; ++side) {
        if (isNear[side].value_or(false)) waiting.push_back(node.sides[side]);
    }
}

bool WorkCopy::SourceReachesInto(std::uint32_t triangle, const Overlay& overlay) const {
    const Origin& origin = OriginOf(3 * triangle);
    const NavDataStorage& stored = Access::GetStorage(mesh_.SectorAt(origin.sector).data);
    const PlanBox common = overlay.reach.CommonWith(mesh_.cellDetails[origin.cell].box);
    return !common.IsEmpty() &&
           StoredTriangleReachesInto(stored, origin.triangle, common, overlay.prism.bounds);
}

}  // namespace wend::detail
