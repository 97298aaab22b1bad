#pragma once

#include <optional>

#include "core/memory/containers.h"
#include "database/database_state.h"
#include "navdata/fitting/sector_fitter.h"
#include "wend/database/database.h"

namespace wend::detail {

/// The ground of one larger body: a database of its own, whose sectors are those of another fitted to the
/// body, and which takes over every edit that the other applies.
class BodyGround {
public:
    /// Makes all of it at once. It only reads `home`.
    BodyGround(const DatabaseState& home, const FitTarget& target);

    [[nodiscard]] const Database& GetDatabase() const { return database_; }
    [[nodiscard]] DatabaseState& GetState() { return state_; }

    /// Takes note of what its database has applied in this update.
    void Follow();
    /// Fits sectors, applies edits and does upkeep.
    DatabaseStats Update(const DatabaseBudget& budget, bool isHeld);
    [[nodiscard]] bool IsFitting() const { return !waiting_.empty() || fitter_; }
    [[nodiscard]] std::size_t GetMemoryUsage() const;

    /// The update of its database in which it was last held or asked for.
    std::uint64_t usedAt = 0;

private:
    struct Sector {
        std::optional<NavData> source;  ///< None once it has gone.
        NavData fitted;
        SectorId id;  ///< In this ground. Null until it has been fitted.
        bool isWaiting = false;
    };

    void FollowOverlay(std::uint64_t serial);
    void FollowSectors();
    void RefitAround(const NavData& changed);
    void DropGoneSectors();
    void FitSectors(Effort& effort);
    void Put(SectorId original, const NavData& fitted);
    void Withdraw(Sector& sector);
    void NoteLag();
    void RenewBaseShares();

    Database database_;
    DatabaseState& state_;
    std::uint64_t seenSectorEdits_ = 0;
    OrderedMap<SectorId, Sector> sectors_;  ///< By their ids in its database.
    Deque<SectorId> waiting_;
    std::optional<SectorFitter> fitter_;
    SectorId fitting_;
    std::uint64_t mappedHomeRevision_ = 0;
    std::uint64_t mappedRevision_ = 0;
};

}  // namespace wend::detail
