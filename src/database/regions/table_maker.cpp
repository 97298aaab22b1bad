#include "database/regions/table_maker.h"

#include "core/memory/heap_bytes.h"
#include "core/search_support.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

float WithNote(float cost, std::uint32_t note) {
    return std::bit_cast<float>((std::bit_cast<std::uint32_t>(std::max(cost, kNoCost)) & ~0xFFU) | note);
}

/// As LowerBy(), for entries with notes. Returns whether any gained.
///
/// Costs are rounded up before they are added, and only a gain beyond the note's byte counts. So no route is
/// cheaper than a part of it, and following notes never leads in a circle.
bool LowerAndNote(float* entries, float base, const float* row, std::size_t count, std::uint32_t note) {
    const Float4 lastByte = Float4::OfBits(0xFF);
    const Float4 bases = Float4::All(WithNote(base, 0xFF));
    const Float4 keep = Float4::OfBits(~0xFFU | note);
    Float4 gains = Float4::All(0);
    for (std::size_t at = 0; at < count; at += 4) {
        const Float4 known = Float4::Load(entries + at);
        const Float4 offer = (bases + (Float4::Load(row + at) | lastByte)) | lastByte;
        const Float4 isLess = offer < known;
        Select(isLess, offer & keep, known).Store(entries + at);
        gains = gains | isLess;
    }
    return gains.Bits() != 0;
}

/// What it takes to lower some rows, in steps.
std::uint64_t StepsFor(std::size_t rows, std::size_t width) {
    return 1 + rows * (width + 8) / 96;
}

}  // namespace

bool TableMaker::BeginLeaf(const LiveMesh& mesh, const RegionMap& map, std::uint32_t leaf,
                           const LeafCosts& costs, std::uint64_t& steps) {
    const LeafGraph& graph = table_.graph;
    const bool fits = MakeLeafGraph(mesh, map, leaf, costs, table_.graph);
    Spend(steps, 1 + 2 * graph.sides.size());
    if (!fits) return false;
    isByTriangle_ = mesh.IsTriangles(costs.layer);
    const std::size_t width = map[leaf].FirstPivot();
    table_.costs.assign((graph.nodes.size() + 1) * width, WithNote(kNoWay, 0));
    hasGained_.fill(false);
    gainCount_ = 0;
    for (std::size_t point = 0; point < graph.nodeOfPoint.size(); ++point) {
        const std::uint8_t node = graph.nodeOfPoint[point];
        if (node == graph.nodes.size()) continue;
        table_.costs[node * width + point] = WithNote(0, node);
        gainCount_ += std::exchange(hasGained_[node], true) ? 0 : 1;
    }
    arcs_.clear();
    firstArc_.assign(1, 0);
    cursor_ = 0;
    return true;
}

/// Finds what each node sees, and then passes costs on from node to node until none gains.
bool TableMaker::AdvanceLeaf(const LeafView& leaf, std::uint64_t& steps) {
    const Vector<LeafGraph::Node>& nodes = table_.graph.nodes;
    while (firstArc_.size() <= nodes.size()) {
        if (steps == 0) return false;
        const auto node = static_cast<std::uint8_t>(firstArc_.size() - 1);
        sweep_.BeginAt(leaf, node, nodes[node].tile);
        const std::span<const LeafSweep::Sighting> seen = sweep_.SeeAll();
        arcs_.insert(arcs_.end(), seen.begin(), seen.end());
        firstArc_.push_back(static_cast<std::uint32_t>(arcs_.size()));
        Spend(steps,
              2 + sweep_.ViewCount() + seen.size() / (table_.graph.hasOneCost && leaf.leaf->isLevel ? 4 : 2));
    }
    const std::size_t width = leaf.leaf->FirstPivot();
    while (gainCount_ > 0 && steps > 0) {
        cursor_ = (cursor_ == 0 ? static_cast<std::uint32_t>(nodes.size()) : cursor_) - 1;
        if (!std::exchange(hasGained_[cursor_], false)) continue;
        --gainCount_;
        const auto arcs =
            std::span(arcs_).subspan(firstArc_[cursor_], firstArc_[cursor_ + 1] - firstArc_[cursor_]);
        for (const auto [node, cost] : arcs) {
            if (LowerAndNote(&table_.costs[node * width], cost, &table_.costs[cursor_ * width], width,
                             cursor_))
                gainCount_ += std::exchange(hasGained_[node], true) ? 0 : 1;
        }
        Spend(steps, StepsFor(arcs.size(), width));
    }
    return gainCount_ == 0;
}

void TableMaker::BeginParent(const RegionMap& map, std::uint32_t parent,
                             std::array<const RegionTable*, 2> children, std::uint64_t& steps) {
    const Region& region = map[parent];
    const std::size_t width = region.inChildren.size();
    table_.graph = {};
    table_.costs.assign(region.pivotCount * width + std::size_t{region.pointCount} * region.FirstPivot(),
                        WithNote(kNoWay, 0));
    const auto fill = [&](float* row, std::size_t point, std::size_t count) {
        for (std::size_t side = 0; side < 2; ++side) {
            if (region.inChildren[point][side] == kNoByte) continue;
            const float* inChild =
                children[side]->BorderRow(map[region.children[side]], region.inChildren[point][side]);
            for (std::size_t other = 0; other < count; ++other) {
                if (const std::uint8_t place = region.inChildren[other][side]; place != kNoByte)
                    row[other] = std::min(row[other], WithNote(inChild[place], 0));
            }
        }
    };
    float* row = table_.costs.data();
    for (std::size_t pivot = 0; pivot < region.pivotCount; ++pivot, row += width)
        fill(row, region.FirstPivot() + pivot, width);
    for (std::size_t point = 0; point < region.pointCount; ++point, row += region.FirstPivot())
        fill(row, point, region.FirstPivot());
    Spend(steps, 1 + table_.costs.size() / 16);
    cursor_ = 0;
}

/// Floyd and Warshall's method over the pivots' rows, and then one pass over those of the border.
bool TableMaker::AdvanceParent(const Region& parent, std::uint64_t& steps) {
    const std::size_t width = parent.inChildren.size();
    const std::size_t firstPivot = parent.FirstPivot();
    float* const rows = table_.costs.data();
    const std::uint32_t end = parent.pivotCount + parent.pointCount;
    for (; cursor_ < end && steps > 0; ++cursor_) {
        const bool isPivot = cursor_ < parent.pivotCount;
        const std::size_t point = cursor_ - parent.pivotCount;
        for (std::uint32_t pivot = 0; pivot < parent.pivotCount; ++pivot) {
            float* const own = rows + pivot * width;
            if (isPivot && IsWay(own[firstPivot + cursor_])) {
                LowerAndNote(own, own[firstPivot + cursor_], rows + cursor_ * width, width, cursor_ + 1);
            } else if (!isPivot && IsWay(own[point])) {
                LowerAndNote(rows + parent.pivotCount * width + point * firstPivot, own[point], own,
                             firstPivot, pivot + 1);
            }
        }
        Spend(steps, StepsFor(parent.pivotCount, isPivot ? width : firstPivot));
    }
    return cursor_ == end;
}

bool TableMaker::Advance(const LiveMesh& mesh, const Region& region, std::uint64_t& steps) {
    if (!region.IsLeaf()) return AdvanceParent(region, steps);
    return AdvanceLeaf({&mesh, isByTriangle_ ? &mesh.triangles : &mesh.polygons, &region, &table_.graph},
                       steps);
}

std::size_t TableMaker::GetMemoryUsage() const {
    return table_.GetMemoryUsage() + HeapBytes(arcs_, firstArc_, sweep_);
}

}  // namespace wend::detail
