#include "mesh/rim_matcher.h"
#include "core/maths/ordering.h"
#include "core/memory/small_vector.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>
#include <utility>

namespace wend::detail {
namespace {

/// The step in height between edges with the same ends, or infinity if they must not be joined.
float StepBetween(const RimEdge& a, const RimEdge& b) {
    const bool isKin = a.isOuter == b.isOuter && a.isOuter == (a.sector != b.sector);
    const float step = std::max(std::fabs(a.lowY - b.lowY), std::fabs(a.highY - b.highY));
    const bool fits = a.startsLow != b.startsLow && isKin && step <= std::min(a.joinHeight, b.joinHeight);
    return fits ? step : HUGE_VALF;
}

}  // namespace

void RimMatcher::Expect(std::size_t count) {
    buckets_.assign(std::bit_ceil(std::max<std::size_t>(count, 256)), kNone);
}

std::uint32_t& RimMatcher::BucketOf(const RimEdge& edge) {
    std::uint64_t hash = 0;
    for (const std::int32_t number : {edge.low.x, edge.low.z, edge.high.x, edge.high.z})
        hash = (hash + static_cast<std::uint32_t>(number)) * 0x9E3779B97F4A7C15U;
    return buckets_[(hash >> 32) * buckets_.size() >> 32];
}

void RimMatcher::Add(const RimEdge& edge) {
    const std::uint32_t next = std::exchange(BucketOf(edge), Size());
    entries_.push_back({edge, next});
}

void RimMatcher::Match(std::uint32_t index, FunctionRef<void(const RimEdge&, const RimEdge&)> join) {
    const Entry& own = entries_[index];
    if (own.isDone) return;
    SmallVector<const RimEdge*, 4> open;
    for (std::uint32_t other = BucketOf(own.edge); other != kNone;) {
        Entry& entry = entries_[other];
        if (entry.edge.low == own.edge.low && entry.edge.high == own.edge.high) {
            entry.isDone = true;
            open.push_back(&entry.edge);
        }
        other = entry.next;
    }
    if (open.size() > 2)
        Sort(open, {}, [](const RimEdge* e) { return std::pair(e->lowY + e->highY, e->startsLow); });
    for (std::size_t first = 0; first < open.size(); ++first) {
        std::size_t partner = first;
        float least = HUGE_VALF;
        for (std::size_t other = first + 1; other < open.size(); ++other) {
            if (const float step = StepBetween(*open[first], *open[other]); step < least)
                std::tie(least, partner) = std::pair(step, other);
        }
        if (partner == first) continue;
        join(*open[first], *open[partner]);
        open.erase(open.begin() + static_cast<std::ptrdiff_t>(partner));
    }
}

bool RimMatcher::Shrink(std::size_t count) {
    entries_.resize(entries_.size() - std::min(count, entries_.size()));
    if (!entries_.empty()) return false;
    if (buckets_.size() > 256) *this = {};
    return true;
}

}  // namespace wend::detail
