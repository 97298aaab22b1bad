#include "database/regions/region_plan.h"

#include <algorithm>
#include <numeric>
#include <span>
#include <tuple>
#include <utility>

#include "core/memory/heap_bytes.h"
#include "core/search_support.h"
#include "navdata/meshing/convex_merge.h"
#include "wend/core/detail/arithmetic.h"
#include "wend/core/detail/memory.h"
#include "wend/navdata/detail/nav_data_storage.h"

namespace wend::detail {
namespace {

constexpr std::uint32_t kMostPolygonsInLeaf = 32;
constexpr float kMostPointsOfLeaf = 80;
/// Openness is judged over about this many polygons. It is a leaf's border over its breadth.
constexpr std::uint32_t kPolygonsOfNeighbourhood = 128;
constexpr float kWideOpen = 2.5F;
/// Ground is gentle if slopes add no more than this share to its area.
constexpr float kGentle = 0.01F;
/// A triangle names its leaf with one byte.
constexpr std::size_t kMostLeavesInCell = 256;

}  // namespace

std::size_t RegionPlan::GetMemoryUsage() const {
    return sizeof(RegionPlan) +
           HeapBytes(nodes, leavesOfCells, firstLeafOfCell, cellsOfLeaves, firstCellOfLeaf, leafOfTriangle);
}

RegionPlanner::RegionPlanner(const NavData& data) : data_(data) {
    const std::size_t count = Access::GetStorage(data_).triangles.size();
    polygonOfTriangle_.reserve(count);
    clusters_.reserve(2 * count);
    plan_->leafOfTriangle.reserve(count);
}

std::size_t RegionPlanner::GetMemoryUsage() const {
    return plan_->GetMemoryUsage() + HeapBytes(polygonOfTriangle_, chain_) +
           clusters_.capacity() * sizeof(Cluster) + contactCount_ * sizeof(Contact);
}

std::shared_ptr<const RegionPlan> RegionPlanner::Advance(std::uint64_t& steps) {
    while (phase_ != Phase::Done && steps > 0) {
        if (cursor_ < CountOfPhase()) {
            Spend(steps, Work());
            continue;
        }
        cursor_ = 0;
        phase_ = static_cast<Phase>(static_cast<std::uint8_t>(phase_) + 1);
    }
    if (phase_ != Phase::Done) return nullptr;
    plan_->nodes.shrink_to_fit();
    plan_->leavesOfCells.shrink_to_fit();
    return plan_;
}

std::size_t RegionPlanner::CountOfPhase() const {
    const bool isByCluster = phase_ >= Phase::MergeLeaves && phase_ <= Phase::Parents;
    return isByCluster ? clusters_.size() : Access::GetStorage(data_).cells.size();
}

std::uint64_t RegionPlanner::Work() {
    switch (phase_) {
        case Phase::Polygons: return MakePolygons(cursor_++);
        case Phase::Contacts: return FindContacts(cursor_++);
        case Phase::MergeLeaves:
        case Phase::MergeParents: return FollowChain();
        case Phase::Leaves: NumberLeaf(static_cast<std::uint32_t>(clusters_.size()) - ++cursor_); break;
        case Phase::Parents: NumberParent(cursor_++); break;
        case Phase::Cells: return ListLeaves(cursor_++);
        case Phase::LeafCells: return ListCell(cursor_++);
        case Phase::Done: break;
    }
    return 1;
}

std::uint64_t RegionPlanner::MakePolygons(std::uint32_t cell) {
    const NavDataStorage& stored = Access::GetStorage(data_);
    const StoredCell& run = stored.cells[cell];
    Vector<MergeTriangle> triangles(run.triangleCount);
    for (std::uint32_t index = 0; index < run.triangleCount; ++index) {
        const StoredTriangle& source = stored.triangles[run.firstTriangle + index];
        triangles[index].surface = source.tag;
        for (std::uint32_t k = 0; k < 3; ++k) {
            triangles[index].corners[k] = stored.vertices[source.vertex[k]].plan;
            triangles[index].heights[k] = stored.vertices[source.vertex[k]].y;
            triangles[index].twin[k] =
                run.Holds(source.twin[k] / 3) ? source.twin[k] - 3 * run.firstTriangle : kNone;
        }
    }
    const ConvexMerge merge =
        MergeIntoConvexPolygons(triangles, std::clamp(stored.agent.climb, 0.02F, AgentShape{}.climb) / 4);
    polygonOfTriangle_.resize(run.firstTriangle + run.triangleCount);
    auto triangle = merge.triangles.begin();
    for (const std::uint8_t edgeCount : merge.edgeCounts) {
        Cluster& polygon = clusters_.emplace_back();
        for (int left = edgeCount - 2; left > 0; --left, ++triangle) {
            const auto& [a, b, c] = triangles[*triangle].corners;
            const auto& [ya, yb, yc] = triangles[*triangle].heights;
            const Vec3f normal = Cross(ToMetres(b - a, yb - ya), ToMetres(c - a, yc - ya));
            polygon.area += 0.5F * kMetresPerUnit * kMetresPerUnit * static_cast<float>(Orient(a, b, c));
            polygon.excess += 0.5F * std::min(Length(normal) - std::fabs(normal.y), std::fabs(normal.y));
            polygonOfTriangle_[run.firstTriangle + *triangle] =
                static_cast<std::uint32_t>(clusters_.size() - 1);
        }
        area_ += polygon.area;
    }
    return 6 * std::uint64_t{run.triangleCount} + 1;
}

std::uint64_t RegionPlanner::FindContacts(std::uint32_t cell) {
    const NavDataStorage& stored = Access::GetStorage(data_);
    const StoredCell& run = stored.cells[cell];
    const auto usualSpacing = static_cast<float>(Sqrt(area_ / static_cast<double>(clusters_.size())));
    for (std::uint32_t edge = 3 * run.firstTriangle; run.Holds(edge / 3); ++edge) {
        const std::uint32_t twin = stored.Twin(edge);
        if (twin == kNone || polygonOfTriangle_[twin / 3] == polygonOfTriangle_[edge / 3]) continue;
        const float length =
            kMetresPerUnit * static_cast<float>(Norm(stored.From(edge).plan - stored.From(twin).plan));
        Cluster& polygon = clusters_[polygonOfTriangle_[edge / 3]];
        polygon.contacts.reserve(4);
        polygon.contacts.push_back(
            {polygonOfTriangle_[twin / 3], 1.5F + std::min(length / usualSpacing, 8.0F), length});
        polygon.border += length;
        polygon.points += polygon.contacts.back().points;
        ++contactCount_;
    }
    return 2 * std::uint64_t{run.triangleCount} + 1;
}

std::uint32_t RegionPlanner::Current(std::uint32_t cluster) {
    std::uint32_t top = cluster;
    while (clusters_[top].heir != kNone) top = clusters_[top].heir;
    while (cluster != top) cluster = std::exchange(clusters_[cluster].heir, top);
    return top;
}

/// Zero if they may not merge.
float RegionPlanner::ScoreOf(const Cluster& cluster, const Contact& contact) const {
    const Cluster& other = clusters_[contact.cluster];
    const auto [small, large] = std::minmax(cluster.size, other.size);
    const float score = contact.points * (1 / static_cast<float>(small) + 1 / static_cast<float>(large)) /
                        Sqrt(static_cast<float>(small + large));
    if (phase_ == Phase::MergeParents) return score;
    // A scrap may overfill a leaf, since as a leaf of its own it would need a parent too.
    const bool isScrap = small <= kMostPolygonsInLeaf / 4;
    const float points = cluster.points + other.points - 2 * contact.points;
    const bool fits = small + large <= kMostPolygonsInLeaf + (isScrap ? kMostPolygonsInLeaf / 2 : 0) &&
                      points <= std::max({kMostPointsOfLeaf, cluster.points, other.points});
    return fits ? score : 0;
}

/// Also sums up the contacts that have come to be with one cluster.
const RegionPlanner::Contact* RegionPlanner::BestContact(std::uint32_t cluster) {
    Vector<Contact>& contacts = clusters_[cluster].contacts;
    std::uint32_t kept = 0;
    for (Contact contact : contacts) {
        contact.cluster = Current(contact.cluster);
        if (contact.cluster == cluster) continue;
        std::uint32_t& place = clusters_[contact.cluster].scratch;
        if (place == kNone) {
            place = kept;
            contacts[kept++] = contact;
        } else {
            contacts[place].points += contact.points;
            contacts[place].length += contact.length;
        }
    }
    contacts.resize(kept);
    const Contact* best = nullptr;
    float most = 0;
    for (const Contact& contact : contacts) {
        clusters_[contact.cluster].scratch = kNone;
        const float score = ScoreOf(clusters_[cluster], contact);
        if (score > most) std::tie(most, best) = std::pair(score, &contact);
    }
    return best;
}

std::uint64_t RegionPlanner::FollowChain() {
    if (chain_.empty()) {
        if (clusters_[cursor_].parent != kNone) return ++cursor_, 1;
        chain_.push_back(cursor_);
    }
    const std::uint32_t last = chain_.back();
    clusters_[last].isInChain = true;
    const Contact* best = BestContact(last);
    const std::uint64_t steps = 2 + clusters_[last].contacts.size() / 2;
    if (best == nullptr) {
        clusters_[last].isInChain = false;
        chain_.pop_back();
        cursor_ += last == cursor_ ? 1 : 0;
    } else if (!clusters_[best->cluster].isInChain) {
        chain_.push_back(best->cluster);
    } else {
        // That is the one before, unless merges further on have changed what is best.
        for (bool isLast = false; !isLast; chain_.pop_back()) {
            clusters_[chain_.back()].isInChain = false;
            isLast = chain_.back() == best->cluster;
        }
        Merge(last, *best);
    }
    return steps;
}

void RegionPlanner::Merge(std::uint32_t first, Contact second) {
    const auto index = static_cast<std::uint32_t>(clusters_.size());
    Cluster& merged = clusters_.emplace_back();
    Cluster& a = clusters_[first];
    Cluster& b = clusters_[second.cluster];
    a.parent = a.heir = b.parent = b.heir = index;
    merged.size = a.size + b.size;
    merged.isInLeaf = phase_ == Phase::MergeLeaves;
    merged.points = a.points + b.points - 2 * second.points;
    merged.excess = a.excess + b.excess;
    merged.area = a.area + b.area;
    merged.border = a.border + b.border - 2 * second.length;
    for (const Cluster* part : {&a, &b}) {
        merged.openness += !part->isInLeaf ? part->openness
                                           : static_cast<float>(part->size) * part->border / Sqrt(part->area);
    }
    if (a.contacts.capacity() < b.contacts.capacity()) a.contacts.swap(b.contacts);
    merged.contacts = std::exchange(a.contacts, {});
    merged.contacts.insert(merged.contacts.end(), b.contacts.begin(), b.contacts.end());
    b.contacts = Vector<Contact>();
}

/// Parents come first. All within a leaf get its number.
void RegionPlanner::NumberLeaf(std::uint32_t index) {
    Cluster& cluster = clusters_[index];
    const Cluster* parent = cluster.parent != kNone ? &clusters_[cluster.parent] : nullptr;
    const bool isSmall = parent != nullptr && cluster.size < kPolygonsOfNeighbourhood;
    cluster.isWideOpen =
        isSmall ? parent->isWideOpen : cluster.openness > kWideOpen * static_cast<float>(cluster.size);
    cluster.isGentle = isSmall ? parent->isGentle : cluster.excess <= kGentle * cluster.area;
    if (!cluster.isInLeaf) return;
    if (parent != nullptr && parent->isInLeaf) {
        cluster.scratch = parent->scratch;
        return;
    }
    cluster.scratch = plan_->leafCount++;
    plan_->nodes.push_back({.breadth = std::max(Sqrt(cluster.area), cluster.border / 7),
                            .isWideOpen = cluster.isWideOpen,
                            .isGentle = cluster.isGentle});
}

void RegionPlanner::NumberParent(std::uint32_t index) {
    const Cluster& cluster = clusters_[index];
    if (cluster.parent == kNone || clusters_[cluster.parent].isInLeaf) return;
    // A node is made when its second child comes, so that it follows the nodes of both.
    Cluster& parent = clusters_[cluster.parent];
    if (parent.scratch == kNone) {
        parent.scratch = cluster.scratch;
        return;
    }
    const std::array children{parent.scratch, cluster.scratch};
    parent.scratch = static_cast<std::uint32_t>(plan_->nodes.size());
    plan_->nodes.push_back({.children = children});
    for (const std::uint32_t child : children) plan_->nodes[child].parent = parent.scratch;
}

std::uint64_t RegionPlanner::ListLeaves(std::uint32_t cell) {
    const StoredCell& run = Access::GetStorage(data_).cells[cell];
    Vector<std::uint32_t>& leaves = plan_->leavesOfCells;
    if (cell == 0) {
        plan_->firstLeafOfCell.push_back(0);
        plan_->firstCellOfLeaf.resize(plan_->leafCount + 2);
    }
    const std::size_t first = leaves.size();
    for (std::uint32_t triangle = run.firstTriangle; run.Holds(triangle); ++triangle) {
        const std::uint32_t leaf = clusters_[polygonOfTriangle_[triangle]].scratch;
        const auto known = std::span(leaves).subspan(first);
        auto place = static_cast<std::size_t>(std::ranges::find(known, leaf) - known.begin());
        if (place == kMostLeavesInCell) {
            --place;
        } else if (place == known.size()) {
            leaves.push_back(leaf);
            ++plan_->firstCellOfLeaf[leaf + 2];
        }
        plan_->leafOfTriangle.push_back(static_cast<std::uint8_t>(place));
    }
    plan_->firstLeafOfCell.push_back(static_cast<std::uint32_t>(leaves.size()));
    return run.triangleCount / 2 + 1;
}

/// A counting sort, in which the entry after a leaf's own is where its next cell goes.
std::uint64_t RegionPlanner::ListCell(std::uint32_t cell) {
    Vector<std::uint32_t>& first = plan_->firstCellOfLeaf;
    if (cell == 0) {
        std::partial_sum(first.begin(), first.end(), first.begin());
        plan_->cellsOfLeaves.resize(first.back());
    }
    for (std::uint32_t at = plan_->firstLeafOfCell[cell]; at < plan_->firstLeafOfCell[cell + 1]; ++at)
        plan_->cellsOfLeaves[first[plan_->leavesOfCells[at] + 1]++] = cell;
    return 2;
}

}  // namespace wend::detail
