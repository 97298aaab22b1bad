#pragma once

#include <cstdint>
#include <optional>

#include "database/cost_maps/fineness.h"
#include "database/cost_maps/kept_costs.h"
#include "database/observers.h"
#include "mesh/live_mesh.h"
#include "wend/core/detail/memory.h"
#include "wend/database/database.h"
#include "wend/database/triangle_cost_map.h"

namespace wend::detail {

/// The workings of an ITriangleCostMap: its area, the triangles that it asks for, and telling the mesh where
/// its multipliers changed.
class CostMapState final : public DatabaseObserver {
public:
    explicit CostMapState(ITriangleCostMap& map) : map_(&map) {}
    ~CostMapState() override { Bind(nullptr); }
    CostMapState(const CostMapState&) = delete;
    CostMapState& operator=(const CostMapState&) = delete;

    void Bind(Database* database);
    [[nodiscard]] Database* GetDatabase() const { return database_; }
    void RequestRecompute() { isRequested_ = true; }
    [[nodiscard]] const Fineness& GetFineness() const { return fineness_; }
    void SetMaxEdgeLength(std::optional<float> metres);
    void SetEdgesAcross(float count) { fineness_.edgesAcross = count; }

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
    void BeforeSplitting() override;
    void AfterSplitting() override;
    void OnDatabaseDestroyed() override;
    [[nodiscard]] std::size_t GetMemoryUsage() const override;
    [[nodiscard]] bool IsPending() const override {
        return isRequested_ || mayWantOtherBoxes_ || (isRecomputing_ && !isInCallback_);
    }

private:
    /// Why the map is being recomputed.
    enum class Reason : std::uint8_t {
        Due,    ///< It was asked for, or the game changed the ground.
        Trial,  ///< The game gave it a new area, and may or may not have done so by calling Recompute().
        Split,  ///< Triangles were split or joined for cost maps. It asks for no more, so this cannot go on.
    };
    /// What has been changed outside Database::Update(). Recompute() may be unable to do that again, so it
    /// is kept through all but a Reason::Due.
    enum class ByHand : std::uint8_t { Nothing, Multipliers, Area };

    [[nodiscard]] LiveMesh& GetMesh() const;
    [[nodiscard]] bool HasGroundChanged() const;
    void StartRecomputing(Reason reason);
    void CallRecompute();
    void FinishRecomputing();
    void NoteAreaChange();
    void KeepCosts();
    void RestoreCosts();
    void ReviewFineBoxes();
    void AskForFineBoxes();
    void HoldWantedBoxes();
    void CoverArea();
    std::uint32_t CoverTriangle(std::uint32_t triangle);
    void EmptyTable();
    void MarkChanged(std::uint32_t cell);
    void MarkDifferences(const CostTable& table, const CostTable& other);
    void SetLeast(float least);
    void VisitFound(ITriangleCostMap::Visitor visit);

    ITriangleCostMap* map_;
    Database* database_ = nullptr;
    Vector<AreaBox> area_;
    std::size_t coveredBoxes_ = 0;  ///< How many boxes of the area the table covers so far.
    Vector<bool> isInArea_;         ///< By slot.
    std::uint64_t seenRevision_ = 0;
    bool isRequested_ = false;

    /// While the database has the map recomputed, the old multipliers wait here. Only the cells in which
    /// the new ones differ count as changed, so searches elsewhere carry on.
    CostTable before_;
    float leastBefore_ = 1;
    bool isRecomputing_ = false;
    bool isInCallback_ = false;
    Reason reason_ = Reason::Due;
    bool hasNamedArea_ = false;  ///< Whether Recompute() has set or cleared the area.
    bool hasSetCosts_ = false;   ///< Whether it has changed a multiplier.

    ByHand byHand_ = ByHand::Nothing;
    std::optional<KeptCosts> kept_;

    Fineness fineness_;
    bool mayWantOtherBoxes_ = false;
    Vector<FineBox> held_;    ///< What the database has been asked for.
    Vector<FineBox> wanted_;  ///< Kept for its memory.
    Vector<FineBox> tried_;   ///< What the last trial was for, if it failed.

    Vector<std::uint32_t> found_;
    Vector<bool> isFound_;  ///< By slot; all false between calls.
};

}  // namespace wend::detail
