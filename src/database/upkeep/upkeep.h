#pragma once

#include <cstdint>
#include <memory>

#include "database/upkeep/cost_sets.h"
#include "mesh/components.h"
#include "wend/core/detail/memory.h"
#include "wend/core/result.h"
#include "wend/database/database_settings.h"

namespace wend::detail {

class LandmarkBuilder;
class UncutMesh;

/// What speeds searches up and may lag behind the mesh: regions and their tables, connected components, and
/// landmarks. A step of it takes about as long as adding up a hundred costs.
class Upkeep {
public:
    explicit Upkeep(const DatabaseSettings& settings);
    ~Upkeep();

    /// Keeps tables for these costs from now on, and perhaps landmarks. Null stands for plain distance.
    Status Prepare(const LiveMesh& mesh, const GroundCosts* costs, bool withLandmarks);
    /// Has the landmarks for plain distance made and kept, without the tables.
    void PreparePlainLandmarks();
    /// Asks for the tables for plain distance, as a search would.
    void ExpectSearches() const { sets.Report(sets.Plain(), {.tables = 1}); }
    /// Once those are made, asks for landmarks if the world is small and its searches will gain by them.
    void ExpectShortRoutes(const LiveMesh& mesh) const;
    /// Whether most routes are too short for tables.
    [[nodiscard]] static bool IsSmall(const LiveMesh& mesh) { return mesh.TriangleCount() <= 8000; }
    /// Takes what it spends from `steps`. Even with none, it takes out of use what edits have outdated.
    void Advance(LiveMesh& mesh, std::uint64_t& steps);

    [[nodiscard]] bool IsPending(const LiveMesh& mesh) const;
    [[nodiscard]] bool KeepsTables() const;
    /// Differs whenever a region or a table has changed.
    [[nodiscard]] std::uint64_t Version() const { return version_ + sets.Removals(); }
    [[nodiscard]] std::size_t GetMemoryUsage() const;

    Components components;
    RegionMap regions;
    CostSets sets;

private:
    void AdvanceTables(const LiveMesh& mesh, std::uint64_t& steps);
    void AdvanceLandmarks(LiveMesh& mesh, std::uint64_t& steps);

    TableStore store_;
    std::uint64_t version_ = 0;
    std::size_t turn_ = 0;  ///< The set whose tables come next.
    Owned<UncutMesh> uncut_;
    Owned<LandmarkBuilder> builder_;
    std::shared_ptr<CostSet> building_;  ///< The set that is getting landmarks.
};

}  // namespace wend::detail
