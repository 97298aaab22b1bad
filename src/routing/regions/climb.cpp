#include "routing/regions/climb.h"
#include "wend/core/detail/memory.h"

#include <algorithm>

namespace wend::detail {
namespace {

/// Collects rows, and applies them four at a time, which spares most loads and stores of the sums.
class RowAdder {
public:
    RowAdder(float* costs, std::size_t count) : costs_(costs), count_(count) {}

    void Add(float base, const float* row) {
        bases_[waiting_] = base;
        rows_[waiting_] = row;
        if (++waiting_ < 4) return;
        waiting_ = 0;
        const std::array bases{Float4::All(bases_[0]), Float4::All(bases_[1]), Float4::All(bases_[2]),
                               Float4::All(bases_[3])};
        const std::array rows = rows_;
        float* const costs = costs_;
        for (std::size_t at = 0, count = count_; at < count; at += 4) {
            const auto sum = [&](std::size_t which) { return bases[which] + Float4::Load(rows[which] + at); };
            Min(Min(Min(sum(0), sum(1)), Min(sum(2), sum(3))), Float4::Load(costs + at)).Store(costs + at);
        }
    }
    void Finish() {
        for (std::size_t which = 0; which < waiting_; ++which)
            LowerBy(costs_, bases_[which], rows_[which], count_);
    }

private:
    float* costs_;
    std::size_t count_;
    std::array<float, 4> bases_{};
    std::array<const float*, 4> rows_{};
    std::size_t waiting_ = 0;
};

template <class Item>
void PrefetchStart(const Vector<Item>& items, std::size_t mostBytes) {
    constexpr std::size_t kCacheLine = 64;
    const std::size_t count = std::min(items.size(), mostBytes / sizeof(Item));
    for (std::size_t at = 0; at < count; at += kCacheLine / sizeof(Item)) Prefetch(&items[at]);
}

/// Lets what a climb will read arrive in the cache while its leaf is swept.
void PrefetchTables(const Tables& tables, std::uint32_t leaf) {
    const RegionTable& own = *tables.set->tables[leaf];
    PrefetchStart(own.graph.sides, 512);
    PrefetchStart(own.graph.tiles, 512);
    PrefetchStart(own.graph.nodes, 512);
    for (std::uint32_t above = (*tables.map)[leaf].parent; tables.set->TableOf(above) != nullptr;
         above = (*tables.map)[above].parent) {
        PrefetchStart((*tables.map)[above].inChildren, 256);
        PrefetchStart(tables.set->tables[above]->costs, 128);
    }
}

}  // namespace

float* Climb::Push(Level level, std::size_t count) {
    levels_.resize(height_ - 1);
    level.costs = levels_.empty() ? 0 : levels_.back().end;
    level.fromBelow += level.costs;
    level.end = level.costs + static_cast<std::uint32_t>(count);
    if (level.end >= costs_.size()) costs_.resize(2 * level.end + 1024);
    levels_.push_back(level);
    return &costs_[level.costs];
}

void Climb::Begin(const Tables& tables, std::uint32_t leaf, const Location& place, const FaceList& faces,
                  FunctionRef<LeafSweep&()> see) {
    constexpr std::size_t kWorkOfView = 256;
    tables_ = tables;
    height_ = 1;
    work_ = leafWork_;
    const RegionTable& table = *tables.set->tables[leaf];
    if (place.plan == place_.plan && place.y == place_.y && !levels_.empty() && levels_[0].region == leaf &&
        levels_[0].key == table.key && faces == faces_)
        return;

    PrefetchTables(tables, leaf);
    place_ = place;
    faces_ = faces;
    LeafSweep& sweep = see();
    const std::span<const LeafSweep::Sighting> seen = sweep.SeeAll(true);
    seen_.assign(seen.begin(), seen.end());
    const Region& region = (*tables.map)[leaf];
    float* const costs = Push({.region = leaf, .key = table.key}, region.FirstPivot());
    std::fill_n(costs, region.FirstPivot(), kNoWay);
    RowAdder adder(costs, region.FirstPivot());
    for (const auto [node, cost] : seen) adder.Add(cost, table.NodeRow(region, node));
    adder.Finish();
    work_ = leafWork_ = seen.size() * region.FirstPivot() + (4 + sweep.ViewCount()) * kWorkOfView;
}

void Climb::Rise(bool withPivots) {
    const Level below = levels_[height_++ - 1];
    const std::uint32_t index = (*tables_.map)[below.region].parent;
    const Region& region = (*tables_.map)[index];
    const RegionTable& table = *tables_.set->tables[index];
    const auto width = static_cast<std::uint32_t>(region.inChildren.size());
    const std::uint32_t firstPivot = region.FirstPivot();
    const std::uint32_t side = region.children[1] == below.region ? 1 : 0;
    const std::size_t count = withPivots ? width : firstPivot;
    work_ += (region.pivotCount + 4U) * count;
    const bool isKnown = height_ <= levels_.size() && levels_[height_ - 1].region == index &&
                         levels_[height_ - 1].key == table.key && levels_[height_ - 1].side == side;
    if (isKnown && (!withPivots || levels_[height_ - 1].hasPivots)) return;
    if (!isKnown) Push({index, 0, width, side, 0, withPivots, table.key}, 2 * width - firstPivot);
    levels_[height_ - 1].hasPivots = withPivots;

    float* const costs = &costs_[levels_[height_ - 1].costs];
    const float* const inChild = &costs_[below.costs];
    const std::array<std::uint8_t, 2>* const places = region.inChildren.data();
    const auto gather = [&](std::size_t first, std::size_t end) {
        for (std::size_t point = first; point < end; ++point) costs[point] = inChild[places[point][side]];
    };
    for (std::size_t point = 0; point < width; point += 4) Float4::All(kNoWay).Store(costs + point);
    gather(side == 0 ? 0 : region.pointsOfFirstChild,
           side == 0 ? region.pointsOfFirstChild : region.pointCount);
    gather(firstPivot, firstPivot + region.pivotCount);
    float* const fromBelow =
        std::copy(costs + firstPivot, costs + width, costs + width) - (width - firstPivot);
    RowAdder adder(costs, count);
    const float* row = table.costs.data();
    for (std::size_t pivot = 0; pivot < region.pivotCount; ++pivot, row += width)
        adder.Add(fromBelow[pivot], row);
    adder.Finish();
}

float Climb::LeastCost() const {
    Float4 least = Float4::All(kNoWay);
    for (std::size_t at = 0; at < (*tables_.map)[Top()].FirstPivot(); at += 4)
        least = Min(least, Float4::Load(Costs() + at));
    return Least(least);
}

bool Climb::Unpack(std::size_t height, std::uint8_t point, Vector<Waypoint>& way) const {
    for (; height > 1; --height) {
        const Level& level = levels_[height - 1];
        const Region& region = (*tables_.map)[level.region];
        const RegionTable& table = *tables_.set->tables[level.region];
        const float cost = costs_[level.costs + point];
        std::uint8_t place = region.inChildren[point][level.side];
        if (place == kNoByte || costs_[levels_[height - 2].costs + place] != cost) {
            std::uint32_t pivot = 0;
            while (costs_[level.fromBelow + pivot] + table.PivotRow(region, pivot)[point] != cost) {
                if (++pivot == region.pivotCount) return false;
            }
            pivot += region.FirstPivot();
            if (!tables_.Unpack(level.region, point, static_cast<std::uint8_t>(pivot), way)) return false;
            place = region.inChildren[pivot][level.side];
        }
        point = place;
    }
    const std::uint32_t leaf = levels_.front().region;
    const RegionTable& table = *tables_.set->tables[leaf];
    const auto nearest = std::ranges::find_if(seen_, [&](const LeafSweep::Sighting& seen) {
        return seen.cost + table.NodeRow((*tables_.map)[leaf], seen.node)[point] == costs_[point];
    });
    const auto first = static_cast<std::ptrdiff_t>(way.size());
    if (nearest == seen_.end() || !tables_.UnpackFromNode(leaf, nearest->node, point, way)) return false;
    std::reverse(way.begin() + first, way.end());
    return true;
}

}  // namespace wend::detail
