#pragma once

#include <memory>
#include <mutex>

#include "database/body_sizes.h"
#include "wend/core/detail/memory.h"
#include "wend/database/database.h"

namespace wend::detail {

class BodyGround;

/// The grounds of the larger bodies that have been asked for on one database. One lasts while anybody holds
/// it, and for some time after.
class BodyGrounds {
public:
    BodyGrounds();
    BodyGrounds(const BodyGrounds&) = delete;
    BodyGrounds& operator=(const BodyGrounds&) = delete;
    ~BodyGrounds();

    // These may be called from any thread between updates.
    [[nodiscard]] const BodySizes& GetSizes() const { return sizes_; }
    /// Finds or makes the ground for a size that BodySizes gave.
    [[nodiscard]] std::shared_ptr<const Database> Get(const DatabaseState& home, const Body& size,
                                                      bool keepsTriangles) const;
    /// Whether `ground` is what Get() would give.
    [[nodiscard]] bool Serves(const Database& ground, const DatabaseState& home, const Body& size,
                              bool keepsTriangles) const;
    /// The mesh that has this triangle, or null.
    [[nodiscard]] const Mesh* FindMeshOf(TriangleId triangle) const;
    /// How many of them have edits that are yet to take effect, or upkeep to do.
    [[nodiscard]] std::size_t CountBusy() const;
    [[nodiscard]] bool HasPendingEdits() const;
    [[nodiscard]] bool HasPendingUpkeep() const;
    [[nodiscard]] std::size_t GetMemoryUsage() const;

    [[nodiscard]] bool IsEmpty() const { return grounds_.empty(); }
    void ForEach(FunctionRef<void(DatabaseState&)> visit);
    /// Brings them in line with their database, which has just been updated. Adds what that took to `stats`,
    /// which has what the database took of the same budget.
    void Update(DatabaseState& home, const DatabaseBudget& budget, bool isHeld, DatabaseStats& stats);
    /// A cost map has changed in a cell of the database, or with kNone, in its least multiplier.
    void NoteCostChange(DatabaseState& home, std::uint32_t cell);

private:
    template <class Test>
    std::size_t CountIf(const Test& test) const;

    BodySizes sizes_;
    std::uint64_t sizesRevision_ = 0;
    std::uint64_t updateCount_ = 0;
    mutable std::mutex mutex_;
    mutable Vector<std::shared_ptr<BodyGround>> grounds_;  ///< By size, whichever thread came first.
};

}  // namespace wend::detail
