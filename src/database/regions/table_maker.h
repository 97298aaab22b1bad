#pragma once

#include "database/regions/leaf_sweep.h"
#include "database/regions/region_table.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Computes one RegionTable at a time, in slices. The region must not change meanwhile.
class TableMaker {
public:
    /// Returns false if the leaf is too intricate to have a table.
    bool BeginLeaf(const LiveMesh& mesh, const RegionMap& map, std::uint32_t leaf, const LeafCosts& costs,
                   std::uint64_t& steps);
    void BeginParent(const RegionMap& map, std::uint32_t parent, std::array<const RegionTable*, 2> children,
                     std::uint64_t& steps);
    /// Returns true once the table is finished.
    bool Advance(const LiveMesh& mesh, const Region& region, std::uint64_t& steps);
    [[nodiscard]] const RegionTable& Table() const { return table_; }
    [[nodiscard]] std::size_t GetMemoryUsage() const;

private:
    bool AdvanceLeaf(const LeafView& leaf, std::uint64_t& steps);
    bool AdvanceParent(const Region& parent, std::uint64_t& steps);

    RegionTable table_;
    bool isByTriangle_ = false;
    std::uint32_t cursor_ = 0;
    LeafSweep sweep_;
    Vector<LeafSweep::Sighting> arcs_;
    Vector<std::uint32_t> firstArc_;
    std::array<bool, kNoByte>
        hasGained_{};  ///< For each node, whether its neighbours have yet to hear of it.
    std::uint32_t gainCount_ = 0;
};

}  // namespace wend::detail
