#include "database/body_ground.h"

#include <algorithm>
#include <bit>

#include "core/format_number.h"
#include "core/hooks/log.h"
#include "core/hooks/zone.h"
#include "core/memory/containers.h"
#include "core/sort_unique.h"
#include "database/edits/obstacle_prism.h"
#include "database/ground/sector_overlap.h"
#include "database/update_budget.h"
#include "mesh/base_shares.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

std::uint32_t SaltOf(const FitTarget& target) {
    constexpr std::uint64_t kMixer = 0x9E3779B97F4A7C15U;
    const std::uint64_t sizes = std::uint64_t{std::bit_cast<std::uint32_t>(target.body.radius)} * kMixer +
                                std::bit_cast<std::uint32_t>(target.body.height);
    return static_cast<std::uint32_t>((2 * sizes + (target.keepsTriangles ? 1 : 0)) * kMixer >> 32U);
}

bool IsSameData(const NavData& a, const NavData& b) {
    return &Access::GetStorage(a) == &Access::GetStorage(b);
}

}  // namespace

BodyGround::BodyGround(const DatabaseState& home, const FitTarget& target)
    : database_(Access::Make<Database>(MakeOwned<DatabaseState>(home, target, SaltOf(target)))),
      state_(Access::GetState(database_)) {
    const Zone zone("Wend new body size");
    Follow();
    for (const auto& entry : home.ground.GetRebuilder().GetOverlays()) FollowOverlay(entry.first);
    Log(LogLevel::Info, [&] {
        return "making the ground for a body of radius " + FormatNumber(state_.mesh.body.radius) +
               " m and height " + FormatNumber(state_.mesh.body.height) + " m";
    });
    if (home.upkeep.KeepsTables()) state_.upkeep.ExpectSearches();
    Update({}, false);
    if (!home.upkeep.KeepsTables()) return;
    state_.upkeep.ExpectShortRoutes(state_.mesh);
    Update({}, false);
}

void BodyGround::Follow() {
    const DatabaseState& home = state_.Home();
    const Body& own = home.mesh.body;
    state_.mesh.body = {std::max(own.radius, state_.target.body.radius),
                        std::max(own.height, state_.target.body.height)};
    if (std::exchange(seenSectorEdits_, home.ground.CountSectorEdits()) != home.ground.CountSectorEdits())
        FollowSectors();
    for (const std::uint64_t serial : home.ground.GetRebuilder().GetChangedOverlays()) FollowOverlay(serial);
    Access::Follow(state_.graph, home.graph);
}

void BodyGround::FollowOverlay(std::uint64_t serial) {
    const GroundEditor& editor = state_.Home().ground;
    const auto found = editor.GetRebuilder().GetOverlays().find(serial);
    std::optional<Overlay> overlay;
    if (found != editor.GetRebuilder().GetOverlays().end()) overlay = found->second;
    if (overlay && overlay->obstacle) {
        const Body& body = state_.mesh.body;
        overlay->prism =
            MakeObstaclePrism(*overlay->obstacle, {body.radius, body.height, editor.GetAgentShape().climb});
    }
    state_.ground.QueueOverlay(serial, std::move(overlay));
}

void BodyGround::FollowSectors() {
    const DatabaseState& home = state_.Home();
    Vector<NavData> changed;
    for (auto& [id, sector] : sectors_) {
        if (sector.source && !home.ground.GetSlots().contains(id))
            changed.push_back(*std::exchange(sector.source, {}));
    }
    const auto& slots = home.ground.GetSlots();
    for (const auto& [id, slot] : OrderedMap<SectorId, std::uint32_t>(slots.begin(), slots.end())) {
        const NavData& data = home.mesh.SectorAt(slot).data;
        Sector& sector = sectors_[id];
        if (sector.source && IsSameData(*sector.source, data)) continue;
        if (sector.source) changed.push_back(*sector.source);
        changed.push_back(sector.source.emplace(data));
        if (!std::exchange(sector.isWaiting, true)) waiting_.push_back(id);
    }
    for (const NavData& data : changed) RefitAround(data);
    DropGoneSectors();
}

void BodyGround::RefitAround(const NavData& changed) {
    for (auto& [id, sector] : sectors_) {
        if (!sector.source || sector.isWaiting ||
            !ReachOfFit(*sector.source, state_.target.body).Overlaps(changed.GetBounds()))
            continue;
        sector.isWaiting = true;
        waiting_.push_back(id);
    }
}

/// One whose place another is about to take stays until then, or bots would lose their ground meanwhile.
void BodyGround::DropGoneSectors() {
    std::erase_if(waiting_, [this](SectorId id) { return !sectors_[id].source; });
    for (auto entry = sectors_.begin(); entry != sectors_.end();) {
        Sector& sector = entry->second;
        const auto succeeds = [&](SectorId id) {
            const auto other = sectors_.find(id);
            return other != sectors_.end() && other->second.source &&
                   FindOverlap(*other->second.source, sector.fitted);
        };
        if (sector.source ||
            (sector.id && (std::ranges::any_of(waiting_, succeeds) || (fitter_ && succeeds(fitting_))))) {
            ++entry;
        } else {
            Withdraw(sector);
            entry = sectors_.erase(entry);
        }
    }
}

void BodyGround::Withdraw(Sector& sector) {
    if (sector.id) static_cast<void>(state_.ground.RemoveSector(std::exchange(sector.id, {})));
    sector.fitted = {};
}

void BodyGround::Put(SectorId original, const NavData& fitted) {
    const auto found = sectors_.find(original);
    if (found == sectors_.end() || !found->second.source) return;
    Sector& sector = found->second;
    for (auto& [id, other] : sectors_) {
        if (id == original || !other.id || !FindOverlap(other.fitted, fitted)) continue;
        // One of the two is out of date, and is to be fitted again.
        if (sector.isWaiting) return;
        if (other.isWaiting || !other.source) Withdraw(other);
    }
    sector.fitted = fitted;
    if (sector.id) {
        static_cast<void>(state_.ground.ReplaceSector(sector.id, fitted, nullptr));
    } else if (const Result<SectorId> id = state_.ground.AddSector(fitted, nullptr)) {
        sector.id = *id;
    }
}

void BodyGround::FitSectors(Effort& effort) {
    while (IsFitting() && effort.IsLeft()) {
        if (!fitter_) {
            // New ground matters more than a wider seam.
            auto next = std::ranges::find_if(waiting_, [this](SectorId id) { return !sectors_[id].id; });
            if (next == waiting_.end()) next = waiting_.begin();
            fitting_ = *next;
            waiting_.erase(next);
            Sector& sector = sectors_[fitting_];
            sector.isWaiting = false;
            const NavData source = sector.source.value_or(NavData());
            const Box3f reach = ReachOfFit(source, state_.target.body);
            Vector<NavData> neighbours;
            for (const auto& [id, other] : sectors_) {
                if (id != fitting_ && other.source && reach.Overlaps(other.source->GetBounds()))
                    neighbours.push_back(*other.source);
            }
            fitter_.emplace(source, std::move(neighbours), state_.target);
        }
        const std::optional<NavData> fitted = fitter_->Advance(effort);
        if (!fitted) return;
        fitter_.reset();
        Put(fitting_, *fitted);
        DropGoneSectors();
    }
}

DatabaseStats BodyGround::Update(const DatabaseBudget& budget, bool isHeld) {
    PhaseStats fitting;
    DatabaseBudget rest = budget;
    if (IsFitting()) {
        // A door that shuts must not wait for a sector, so edits that are ready keep half of the budget.
        const int sharers = database_.HasPendingEdits() ? 2 : 1;
        const std::uint64_t steps =
            budget.editSteps == kUnlimitedSteps ? kUnlimitedSteps : budget.editSteps / sharers;
        TimeAccount account(ShareOf(ToTimeLimit(budget.time), {}, 1, sharers));
        const auto counting = account.Count();
        const auto fit = [this](std::uint64_t granted) {
            Effort effort(granted);
            FitSectors(effort);
            return effort.CountSteps();
        };
        fitting.steps = RunInSlices(steps, kEditSlice, account, fit, [this] { return IsFitting(); });
        fitting.time = account.Spent();
        rest = LessWhatWasSpent(budget, {.edits = fitting});
    }
    DatabaseStats stats = UpdateMesh(state_, rest, isHeld);
    stats.edits.time += fitting.time;
    stats.edits.steps += fitting.steps;
    NoteLag();
    state_.ground.EndUpdate();
    Access::EndUpdate(state_.graph);
    if (state_.target.keepsTriangles) RenewBaseShares();
    return stats;
}

/// Catching up counts as a change of sectors, on which those who wait for one try again.
void BodyGround::NoteLag() {
    LiveMesh& mesh = state_.mesh;
    if (!std::exchange(mesh.isBehind, IsFitting() || state_.ground.HasSectorEdits()) || mesh.isBehind) return;
    mesh.sectorRevision = mesh.shapeRevision = ++mesh.revision;
}

/// Keeps Mesh::CostOnBase() quick. It is right without this.
void BodyGround::RenewBaseShares() {
    LiveMesh& mesh = state_.mesh;
    const LiveMesh& home = state_.Home().mesh;
    if (mappedHomeRevision_ == home.shapeRevision && mappedRevision_ == mesh.shapeRevision) return;
    Vector<std::uint32_t> cells;
    for (std::uint32_t cell = 0; cell < home.cells.size(); ++cell) {
        if (home.cells[cell].triangleCount == 0 || home.cells[cell].revision <= mappedHomeRevision_) continue;
        mesh.ForEachCell(home.cellDetails[cell].reach, [&](std::uint32_t over) { cells.push_back(over); });
    }
    for (std::uint32_t cell = 0; cell < mesh.cells.size(); ++cell) {
        if (mesh.cells[cell].revision > mappedRevision_) cells.push_back(cell);
    }
    SortUnique(cells);
    mesh.baseShares.resize(mesh.cells.size());
    for (const std::uint32_t cell : cells) mesh.baseShares[cell] = FindBaseShares(mesh, cell);
    mappedHomeRevision_ = home.shapeRevision;
    mappedRevision_ = mesh.shapeRevision;
}

std::size_t BodyGround::GetMemoryUsage() const {
    return sizeof(BodyGround) + database_.GetMemoryUsage() +
           HeapBytes(state_.mesh.baseShares, waiting_, fitter_) +
           sectors_.size() * (sizeof(Sector) + 4 * sizeof(void*));
}

}  // namespace wend::detail
