#include "routing/regions/climb.h"
#include "wend/core/detail/memory.h"

#include <algorithm>

namespace wend::detail {
namespace {

/// One of the rows of a table, and the cost of getting to it.
struct Offer {
    float base;
    const float* row;
};

/// Lowers `costs` to each of `offerCount` offers. Four at a time spare most loads and stores of the sums, and
/// it does no harm to make up the last four with a repeat.
template <class OfferAt>
void LowerByAll(float* costs, std::size_t count, std::size_t offerCount, const OfferAt& offerAt) {
    for (std::size_t first = 0; first < offerCount; first += 4) {
        const auto next = [&](std::size_t which) { return offerAt(std::min(first + which, offerCount - 1)); };
        const std::array<Offer, 4> offers{offerAt(first), next(1), next(2), next(3)};
        for (std::size_t at = 0; at < count; at += 4) {
            const auto sum = [&](std::size_t which) {
                return Float4::All(offers[which].base) + Float4::Load(offers[which].row + at);
            };
            Min(Min(Min(sum(0), sum(1)), Min(sum(2), sum(3))), Float4::Load(costs + at)).Store(costs + at);
        }
    }
}

template <class Item>
[[gnu::always_inline]] inline void PrefetchStart(const Vector<Item>& items, std::size_t mostBytes) {
    constexpr std::size_t kCacheLine = 64;
    const std::size_t count = std::min(items.size(), mostBytes / sizeof(Item));
    for (std::size_t at = 0; at < count; at += kCacheLine / sizeof(Item)) Prefetch(&items[at]);
}

/// Lets what a climb will read arrive in the cache while its leaf is swept. It must be inlined, since g++
/// drops the call of a function that only prefetches.
[[gnu::always_inline]] inline void PrefetchTables(const Tables& tables, std::uint32_t leaf) {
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
    FillWithNoWay(costs, region.FirstPivot());
    LowerByAll(costs, region.FirstPivot(), seen.size(), [&](std::size_t index) {
        return Offer{seen[index].cost, table.NodeRow(region, seen[index].node)};
    });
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
    FillWithNoWay(costs, width);
    gather(side == 0 ? 0 : region.pointsOfFirstChild,
           side == 0 ? region.pointsOfFirstChild : region.pointCount);
    gather(firstPivot, firstPivot + region.pivotCount);
    float* const fromBelow =
        std::copy(costs + firstPivot, costs + width, costs + width) - (width - firstPivot);
    const float* const rows = table.costs.data();
    LowerByAll(costs, count, region.pivotCount,
               [&](std::size_t pivot) { return Offer{fromBelow[pivot], rows + pivot * width}; });
}

float Climb::LeastCost() const {
    return LeastOf(Costs(), (*tables_.map)[Top()].FirstPivot());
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
