#pragma once

#include <cstdint>
#include <vector>

#include "database/observers.h"
#include "mesh/live_mesh.h"
#include "wend/database/database.h"
#include "wend/database/triangle_cost_map.h"

namespace wend::detail {

/// The workings of an ITriangleCostMap: its area, and telling the mesh where its multipliers changed.
class CostMapState final : public DatabaseObserver {
public:
    explicit CostMapState(ITriangleCostMap& map) : map_(&map) {}
    ~CostMapState() override { Bind(nullptr); }
    CostMapState(const CostMapState&) = delete;
    CostMapState& operator=(const CostMapState&) = delete;

    void Bind(Database* database);
    [[nodiscard]] Database* GetDatabase() const { return database_; }
    void RequestRecompute() { isRequested_ = true; }

    /// Leaves no area.
    void Clear();
    /// The rest need a database.
    void AddToArea(const Box3f& box);
    /// False if the triangle is outside the area.
    bool Set(std::uint32_t triangle, float multiplier);
    /// Visits the triangles of the area.
    void Browse(ITriangleCostMap::Visitor visit);
    /// Visits `first` and the triangles that can be reached from it inside the volume.
    void Propagate(std::uint32_t first, const Prism& volume, ITriangleCostMap::Visitor visit);

    void DropStaleData() override;
    void AfterEdits() override;
    void OnDatabaseDestroyed() override;
    [[nodiscard]] bool IsPending() const override {
        return isRequested_ || (isRecomputing_ && !isInCallback_);
    }

private:
    [[nodiscard]] LiveMesh& GetMesh() const;
    [[nodiscard]] bool HasGroundChanged() const;
    void FinishRecomputing();
    void CoverArea();
    std::uint32_t CoverTriangle(std::uint32_t triangle);
    void EmptyTable();
    void MarkChanged(std::uint32_t cell);
    void MarkDifferences(const CostTable& table, const CostTable& other);
    void SetLeast(float least);
    void VisitFound(ITriangleCostMap::Visitor visit);

    ITriangleCostMap* map_;
    Database* database_ = nullptr;
    std::vector<Box3f> area_;
    std::size_t coveredBoxes_ = 0;  ///< How many boxes of the area the table covers so far.
    std::vector<bool> isInArea_;    ///< By slot.
    std::uint64_t seenRevision_ = 0;
    bool isRequested_ = false;

    /// While the database has the map recomputed, the old multipliers wait here. Only the cells in which
    /// the new ones differ count as changed, so searches elsewhere carry on.
    CostTable before_;
    float leastBefore_ = 1;
    bool isRecomputing_ = false;
    bool isInCallback_ = false;

    std::vector<std::uint32_t> found_;
    std::vector<bool> isFound_;  ///< By slot; all false between calls.
};

}  // namespace wend::detail
