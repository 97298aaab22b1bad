#pragma once

#include "core/memory/containers.h"
#include "database/upkeep/cost_set.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

class TableMaker;

/// Makes and owns the region tables of all cost sets. Each is kept once, under a key of the ground and costs
/// that it is for, so policies share all that they agree on.
class TableStore {
public:
    TableStore();
    ~TableStore();

    /// Takes a region's table out of use, and queues its renewal. If the region is gone, so is the table.
    void Outdate(CostSet& set, const RegionMap& map, std::uint32_t region);
    /// Queues every region that has no fresh table.
    void Renew(CostSet& set, const RegionMap& map);
    void Release(CostSet& set);
    /// Works until it has dealt with one region, or the steps run out. The map must have nothing pending.
    void Advance(CostSet& set, const LiveMesh& mesh, const RegionMap& map, std::uint64_t& steps);
    /// Gives back the working memory.
    void Rest();

    [[nodiscard]] std::size_t TableBytes() const { return bytes_; }
    [[nodiscard]] std::size_t GetMemoryUsage() const;

private:
    struct Entry {
        RegionTable table;
        std::uint32_t users = 0;
    };

    void Begin(CostSet& set, const LiveMesh& mesh, const RegionMap& map, std::uint64_t& steps);
    /// Null leaves the region without one.
    void SetTable(CostSet& set, const RegionMap& map, std::uint32_t region, Entry* entry);
    void Drop(CostSet& set, std::uint32_t region);

    OrderedMap<std::uint64_t, Entry> entries_;
    std::size_t bytes_ = 0;
    Owned<TableMaker> maker_;
    const CostSet* busyWith_ = nullptr;  ///< The set whose table is half made.
    std::uint32_t region_ = 0;
    std::uint64_t key_ = 0;
};

}  // namespace wend::detail
