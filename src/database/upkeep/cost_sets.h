#pragma once

#include <memory>

#include "database/upkeep/table_store.h"
#include "database/upkeep/wishes.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Decides which costs a database keeps tables and landmarks for, from what searches report.
///
/// The first few sets are admitted at once. A later one must first have cost its searches a part of what it
/// takes to make. When memory is full, only sets that have lain idle make room, so nothing thrashes.
class CostSets {
public:
    /// The set that suits some costs best.
    struct Match {
        const CostSet* set = nullptr;
        bool isWhole = false;  ///< Otherwise it lacks some of the tags, or differs on some of the triangles.
    };

    /// With `learns` false it keeps only what Prepare() is given.
    CostSets(bool learns, std::size_t mostBytes);

    // These may be called from any thread between updates.
    [[nodiscard]] Match Find(const GroundCosts& costs) const;
    [[nodiscard]] const CostSet& Plain() const { return *sets_.front(); }
    void Report(const CostSet& set, Need need) const;
    void Wish(const GroundCosts& costs, Need need) const;

    /// Admits a set whatever its use. Null stands for plain distance.
    CostSet& Prepare(const GroundCosts* costs, TableStore& store, const RegionMap& map);
    /// The same for plain distance, without asking for its tables.
    CostSet& AdmitPlain();
    /// Acts on what has been reported since the last time, and then follows the mesh's surfaces.
    void Review(const LiveMesh& mesh, TableStore& store, const RegionMap& map);
    /// Call after a set has grown. Drops others, or failing that this one, until all fit.
    void MakeRoomFor(CostSet& set, TableStore& store);

    [[nodiscard]] bool KnowsSurfacesOf(const LiveMesh& mesh) const { return revision_ == mesh.shapeRevision; }
    [[nodiscard]] bool WantsReview(const LiveMesh& mesh) const;
    [[nodiscard]] static bool WantsLandmarks(const CostSet& set, const LiveMesh& mesh);
    [[nodiscard]] const Vector<std::shared_ptr<CostSet>>& All() const { return sets_; }
    [[nodiscard]] std::uint64_t Removals() const { return removals_; }
    [[nodiscard]] std::size_t MostBytes() const { return mostBytes_; }
    [[nodiscard]] std::size_t GetMemoryUsage() const;

private:
    CostSet* Adopt(const GroundCosts& costs, TableStore& store, const RegionMap& map);
    [[nodiscard]] bool Deserves(const CostSet& set, const LiveMesh& mesh) const;
    [[nodiscard]] bool IsIdle(const CostSet& set) const;
    /// The set that was used longest ago among those that are accepted, or null.
    [[nodiscard]] CostSet* Oldest(FunctionRef<bool(const CostSet&)> accepts) const;
    void Remove(const CostSet& set, TableStore& store);
    void FollowSurfaces(const LiveMesh& mesh);

    bool learns_;
    std::size_t mostBytes_;
    Vector<std::shared_ptr<CostSet>> sets_;  ///< The first is for plain distance.
    mutable Wishes wishes_;
    mutable std::atomic<bool> hasReports_ = false;
    mutable std::atomic<bool> hasWishes_ = false;
    std::uint64_t round_ = 1;  ///< Counts the updates that followed a search.
    std::uint64_t removals_ = 0;
    bool isFull_ = false;
    std::uint64_t revision_ = 0;
    Vector<std::uint64_t> tagOfSurface_;  ///< A hash of the tag that each had last.
};

}  // namespace wend::detail
