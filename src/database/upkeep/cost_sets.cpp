#include "database/upkeep/cost_sets.h"

#include <algorithm>
#include <span>
#include <tuple>
#include <utility>

#include "core/memory/heap_bytes.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

constexpr std::ptrdiff_t kSetsAdmittedAtOnce = 8;
/// Each search compares its costs with every set.
constexpr std::size_t kMostSets = 128;
/// Costs by triangle are large, and a moving cost map makes new ones in every frame.
constexpr std::ptrdiff_t kMostWaitingByTriangle = 4;
/// After this many rounds without use a set may lose its room, and after ten times as many it is dropped.
constexpr std::uint64_t kIdleRounds = 300;

/// On how many of some evenly spread triangles they differ.
std::size_t CountDifferences(const GroundCosts& known, const GroundCosts& asked) {
    std::size_t count = 0;
    const std::size_t stride = asked.multipliers.size() / 256 + 1;
    for (std::size_t index = 0; index < asked.multipliers.size(); index += stride)
        count += known.At(index) != asked.multipliers[index] ? 1 : 0;
    return count;
}

bool AgreeWhereKnown(const GroundCosts& known, const GroundCosts& asked, bool& isWhole) {
    isWhole = true;
    for (std::size_t surface = 0; surface < asked.multipliers.size(); ++surface) {
        if (asked.multipliers[surface] == known.At(surface) ||
            asked.multipliers[surface] == GroundCosts::kUnknown)
            continue;
        if (known.At(surface) != GroundCosts::kUnknown) return false;
        isWhole = false;
    }
    return true;
}

std::size_t OwnBytesOf(const CostSet& set) {
    return sizeof(CostSet) + HeapBytes(set.costs.multipliers, set.tables, set.isFresh) +
           set.chores.GetMemoryUsage() + (set.landmarks ? set.landmarks->rows.GetMemoryUsage() : 0);
}

}  // namespace

CostSets::CostSets(bool learns, std::size_t mostBytes) : learns_(learns), mostBytes_(mostBytes) {
    CostSet& plain = *sets_.emplace_back(MakeShared<CostSet>());
    plain.isPlain = true;
    plain.isAdmitted = learns;
}

CostSets::Match CostSets::Find(const GroundCosts& costs) const {
    Match best;
    std::size_t least = SIZE_MAX;
    for (const std::shared_ptr<CostSet>& set : std::span(sets_).subspan(1)) {
        if (!set->costs.IsOfKind(costs)) continue;
        std::size_t differences = 0;
        if (bool isWhole = false; !costs.isByTriangle) {
            if (!AgreeWhereKnown(set->costs, costs, isWhole)) continue;
            if (isWhole) return {set.get(), true};
        } else {
            differences = CountDifferences(set->costs, costs);
            if (!set->hasTables) continue;
            if (differences == 0 && set->costs.multipliers == costs.multipliers) return {set.get(), true};
        }
        if (differences < least) std::tie(least, best) = std::pair(differences, Match{set.get()});
    }
    return best;
}

void CostSets::Report(const CostSet& set, Need need) const {
    // Reading first spares threads a fight over these lines of the cache.
    if (set.usedAt.load(std::memory_order_relaxed) != round_) {
        set.usedAt.store(round_, std::memory_order_relaxed);
        hasReports_.store(true, std::memory_order_relaxed);
    }
    if (!learns_ && !set.isPrepared) return;
    if (need.tables != 0 && !set.hasTables)
        set.stepsForTables.fetch_add(need.tables, std::memory_order_relaxed);
    // Other searches have tables to hope for, so their steps count for less.
    if (const std::uint64_t steps = need.urgentLandmarks + need.landmarks / 4; steps != 0)
        set.stepsForLandmarks.fetch_add(steps, std::memory_order_relaxed);
    if (need.urgentLandmarks != 0) set.needsLandmarks.store(true, std::memory_order_relaxed);
}

void CostSets::Wish(const GroundCosts& costs, Need need) const {
    if (!learns_ || need.tables + need.landmarks + need.urgentLandmarks == 0) return;
    wishes_.Add(costs, need);
    hasWishes_.store(true, std::memory_order_relaxed);
}

bool CostSets::IsIdle(const CostSet& set) const {
    return set.usedAt + kIdleRounds < round_;
}

CostSet* CostSets::Oldest(FunctionRef<bool(const CostSet&)> accepts) const {
    CostSet* oldest = nullptr;
    for (const std::shared_ptr<CostSet>& set : std::span(sets_).subspan(1)) {
        if (accepts(*set) && (oldest == nullptr || set->usedAt < oldest->usedAt)) oldest = set.get();
    }
    return oldest;
}

void CostSets::Remove(const CostSet& set, TableStore& store) {
    const auto place = std::ranges::find(sets_, &set, &std::shared_ptr<CostSet>::get);
    isFull_ = isFull_ && !set.isAdmitted;
    (*place)->isAdmitted = false;
    store.Release(**place);
    sets_.erase(place);
    ++removals_;
}

/// Returns the set that has these costs from now on; null if there is no room for another.
CostSet* CostSets::Adopt(const GroundCosts& costs, TableStore& store, const RegionMap& map) {
    const Match match = costs.isByTriangle ? Match{} : Find(costs);
    for (const std::shared_ptr<CostSet>& set : sets_) {
        if (costs.isByTriangle && set->costs.IsOfKind(costs) && set->costs.multipliers == costs.multipliers)
            return set.get();
        if (set.get() != match.set) continue;
        Vector<float>& known = set->costs.multipliers;
        known.resize(std::max(known.size(), costs.multipliers.size()));
        for (std::size_t surface = 0; surface < known.size(); ++surface)
            known[surface] = std::max(known[surface], costs.At(surface));
        if (!match.isWhole && set->hasTables) store.Renew(*set, map);
        return set.get();
    }
    const auto waitsByTriangle = [](const CostSet& set) { return !set.isAdmitted && set.costs.isByTriangle; };
    if (costs.isByTriangle && std::ranges::count_if(sets_, [&](const auto& set) {
                                  return waitsByTriangle(*set);
                              }) == kMostWaitingByTriangle) {
        Remove(*Oldest(waitsByTriangle), store);
    } else if (sets_.size() == kMostSets) {
        const CostSet* spare = Oldest([&](const CostSet& set) { return !set.isAdmitted || IsIdle(set); });
        if (spare == nullptr) return nullptr;
        Remove(*spare, store);
    }
    sets_.push_back(MakeShared<CostSet>());
    sets_.back()->costs = costs;
    return sets_.back().get();
}

CostSet& CostSets::Prepare(const GroundCosts* costs, TableStore& store, const RegionMap& map) {
    CostSet* set = costs != nullptr ? Adopt(*costs, store, map) : sets_.front().get();
    if (set == nullptr) {
        Remove(*Oldest([](const CostSet& /*set*/) { return true; }), store);
        set = Adopt(*costs, store, map);
    }
    set->usedAt = round_++;
    set->isPrepared = set->isAdmitted = true;
    if (!set->hasTables) {
        set->isUrgent = true;
        store.Renew(*set, map);
    }
    return *set;
}

CostSet& CostSets::AdmitPlain() {
    CostSet& plain = *sets_.front();
    plain.isPrepared = plain.isAdmitted = true;
    return plain;
}

bool CostSets::Deserves(const CostSet& set, const LiveMesh& mesh) const {
    const std::uint64_t steps = set.stepsForTables + set.stepsForLandmarks;
    if (set.isAdmitted || steps == 0) return false;
    if (isFull_)
        return set.usedAt + 1 >= round_ &&
               Oldest([&](const CostSet& other) { return other.isAdmitted && IsIdle(other); }) != nullptr;
    return steps >= mesh.TriangleCount() / 2 || std::ranges::count_if(sets_, [](const auto& other) {
                                                    return other->isAdmitted;
                                                }) <= kSetsAdmittedAtOnce;
}

bool CostSets::WantsReview(const LiveMesh& mesh) const {
    return hasWishes_ || (hasReports_ && std::ranges::any_of(sets_, [&](const auto& set) {
                              return Deserves(*set, mesh) ||
                                     (set->isAdmitted && !set->hasTables && set->stepsForTables != 0);
                          }));
}

/// But for the first that are needed, landmarks are made only once searches have missed them for a while.
bool CostSets::WantsLandmarks(const CostSet& set, const LiveMesh& mesh) {
    constexpr std::uint64_t kStepsPerVertex = 4;
    return set.isAdmitted && mesh.TriangleCount() != 0 && set.LandmarksFor(mesh) == nullptr &&
           ((set.needsLandmarks && !set.hasHadLandmarks) ||
            set.stepsForLandmarks > kStepsPerVertex * mesh.StoredVertexCount());
}

void CostSets::Review(const LiveMesh& mesh, TableStore& store, const RegionMap& map) {
    if (hasWishes_.exchange(false)) {
        wishes_.Take([&](const Wishes::Wish& wish) {
            if (const CostSet* set = Adopt(wish.costs, store, map)) Report(*set, wish.need);
        });
    }
    if (hasReports_.exchange(false)) {
        ++round_;
        while (const CostSet* unused = Oldest([&](const CostSet& set) {
                   return !set.isPrepared && set.usedAt + 10 * kIdleRounds < round_;
               }))
            Remove(*unused, store);
        for (const std::shared_ptr<CostSet>& set : sets_) {
            set->isAdmitted = set->isAdmitted || Deserves(*set, mesh);
            if (set->isAdmitted && !set->hasTables && set->stepsForTables != 0) store.Renew(*set, map);
        }
    }
    if (std::exchange(revision_, mesh.shapeRevision) != mesh.shapeRevision) FollowSurfaces(mesh);
}

/// A surface that has another tag now costs what any other with that tag does, or is not known.
void CostSets::FollowSurfaces(const LiveMesh& mesh) {
    tagOfSurface_.resize(std::max(tagOfSurface_.size(), mesh.surfaces.size()));
    for (std::size_t surface = 0; surface < mesh.surfaces.size(); ++surface) {
        if (mesh.surfaces[surface].triangleCount == 0) continue;
        const std::uint64_t tag = NavTagHash()(*mesh.surfaces[surface].tag);
        if (tag == tagOfSurface_[surface]) continue;
        const auto alike =
            sets_.size() == 1
                ? 0
                : static_cast<std::size_t>(std::ranges::find(tagOfSurface_, tag) - tagOfSurface_.begin());
        tagOfSurface_[surface] = tag;
        for (const std::shared_ptr<CostSet>& set : std::span(sets_).subspan(1)) {
            if (set->costs.isByTriangle) continue;
            set->costs.multipliers.resize(tagOfSurface_.size());
            set->costs.multipliers[surface] = set->costs.At(alike);
        }
    }
}

void CostSets::MakeRoomFor(CostSet& set, TableStore& store) {
    const auto usedBytes = [&] {
        std::size_t bytes = store.TableBytes() - std::min(store.TableBytes(), Plain().tableBytes);
        for (const std::shared_ptr<CostSet>& other : std::span(sets_).subspan(1))
            bytes += other->isAdmitted ? OwnBytesOf(*other) : 0;
        return bytes;
    };
    while (!set.isPlain && usedBytes() > mostBytes_) {
        const CostSet* spare = Oldest([&](const CostSet& other) {
            return &other != &set && other.isAdmitted && (set.isUrgent || IsIdle(other));
        });
        if (spare == nullptr) {
            store.Release(set);
            ++removals_;
            set.landmarks.reset();
            set.isAdmitted = set.isUrgent = false;
            isFull_ = true;
            return;
        }
        Remove(*spare, store);
    }
    set.isUrgent = set.isUrgent && !set.chores.IsEmpty();
}

std::size_t CostSets::GetMemoryUsage() const {
    std::size_t bytes =
        sets_.capacity() * sizeof(sets_[0]) + HeapBytes(tagOfSurface_) + wishes_.GetMemoryUsage();
    for (const std::shared_ptr<CostSet>& set : sets_) bytes += OwnBytesOf(*set);
    return bytes;
}

}  // namespace wend::detail
