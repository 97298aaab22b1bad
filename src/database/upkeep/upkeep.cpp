#include "database/upkeep/upkeep.h"

#include <algorithm>
#include <string>

#include "core/memory/heap_bytes.h"
#include "database/landmarks/landmark_builder.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// A step of a search takes about as long as this many of upkeep.
constexpr std::uint64_t kStepsPerSearchStep = 8;
/// In a larger world even the first search must not go without tables.
constexpr std::size_t kMostTrianglesWithoutTables = 50000;
/// No set's tables take less for each stored vertex.
constexpr std::size_t kLeastBytesPerVertex = 32;

/// Landmarks are measured without volumes, so they need the costs of stored tags only.
TagCosts StoredCostsOf(const CostSet& set, const LiveMesh& mesh) {
    TagCosts costs{Vector<float>(mesh.TagCount(), TagCosts::kUnknown), HUGE_VALF};
    for (std::size_t index = 0; index < mesh.surfaces.size(); ++index) {
        const Surface& surface = mesh.surfaces[index];
        if (surface.triangleCount == 0 || set.costs.At(index) == GroundCosts::kUnknown) continue;
        if (surface.volumes.empty()) costs.byTag[surface.storedTag] = set.costs.At(index);
        costs.fallback = std::min(costs.fallback, set.costs.At(index));
    }
    if (costs.fallback == HUGE_VALF) costs.fallback = 1;
    return costs;
}

void AskForLandmarks(CostSet& set) {
    set.hasHadLandmarks = false;
    set.needsLandmarks = true;
}

}  // namespace

Upkeep::Upkeep(const DatabaseSettings& settings) : sets(settings.useLandmarks, settings.maxPreparedBytes) {}

Upkeep::~Upkeep() = default;

Status Upkeep::Prepare(const LiveMesh& mesh, const GroundCosts* costs, bool withLandmarks) {
    const std::size_t leastBytes = kLeastBytesPerVertex * std::max(mesh.StoredVertexCount(), 1U);
    if (costs != nullptr && leastBytes > sets.MostBytes()) {
        return Error{ErrorCode::LimitExceeded, "prepared costs need more than " + std::to_string(leastBytes) +
                                                   " bytes; raise DatabaseSettings::maxPreparedBytes"};
    }
    sets.Review(mesh, store_, regions);
    CostSet& set = sets.Prepare(costs, store_, regions);
    ++version_;
    if (withLandmarks) AskForLandmarks(set);
    return {};
}

void Upkeep::PreparePlainLandmarks() {
    AskForLandmarks(sets.AdmitPlain());
}

/// On level ground, and where it is open and gentle, the straight line is estimate enough for short routes.
void Upkeep::ExpectShortRoutes(const LiveMesh& mesh) const {
    if (!IsSmall(mesh) || mesh.IsLevel()) return;
    std::uint32_t meadows = 0;
    for (std::uint32_t index = 0; index < regions.Size(); ++index)
        meadows += regions[index].IsLeaf() && regions[index].isWideOpen && regions[index].isGentle ? 1 : 0;
    if (2 * meadows < regions.LeafCount()) sets.Plain().needsLandmarks = true;
}

bool Upkeep::KeepsTables() const {
    return regions.Size() != 0 || std::ranges::any_of(sets.All(), &CostSet::hasTables);
}

void Upkeep::Advance(LiveMesh& mesh, std::uint64_t& steps) {
    if (mesh.TriangleCount() > kMostTrianglesWithoutTables && !KeepsTables()) ExpectSearches();
    sets.Review(mesh, store_, regions);
    if (KeepsTables()) {
        const auto outdate = [this](std::uint32_t region) {
            ++version_;
            for (const std::shared_ptr<CostSet>& set : sets.All()) store_.Outdate(*set, regions, region);
        };
        regions.Notice(mesh, outdate);
        regions.Advance(mesh, steps, outdate);
        if (!regions.IsPending()) AdvanceTables(mesh, steps);
    }
    components.Advance(mesh, steps);
    AdvanceLandmarks(mesh, steps);
}

/// Each set is finished before the next is begun, so that memory never holds several halves.
void Upkeep::AdvanceTables(const LiveMesh& mesh, std::uint64_t& steps) {
    for (std::size_t passed = 0; passed < sets.All().size(); ++turn_, ++passed) {
        turn_ %= sets.All().size();
        const std::shared_ptr<CostSet> set = sets.All()[turn_];
        while (!set->chores.IsEmpty()) {
            if (steps == 0) return;
            const std::size_t before = store_.TableBytes();
            store_.Advance(*set, mesh, regions, steps);
            if (store_.TableBytes() > before || set->chores.IsEmpty()) sets.MakeRoomFor(*set, store_);
            ++version_;
            passed = 0;
        }
    }
    store_.Rest();
}

void Upkeep::AdvanceLandmarks(LiveMesh& mesh, std::uint64_t& steps) {
    if (uncut_ && (!uncut_->Matches(mesh) || (building_ && !building_->isAdmitted))) {
        builder_.reset();
        building_.reset();
        uncut_.reset();
    }
    while (true) {
        if (!building_) {
            const auto set = std::ranges::find_if(
                sets.All(), [&](const auto& other) { return CostSets::WantsLandmarks(*other, mesh); });
            if (set == sets.All().end()) {
                uncut_.reset();
                return;
            }
            if (steps == 0) return;
            building_ = *set;
            building_->landmarks.reset();
            building_->hasHadLandmarks = true;
            building_->stepsForLandmarks = 0;
            if (!uncut_) uncut_ = MakeOwned<UncutMesh>(mesh);
        }
        if (steps == 0) return;
        const std::uint64_t granted = (steps - 1) / kStepsPerSearchStep + 1;
        std::uint64_t left = granted;
        if (!builder_ && uncut_->Advance(mesh, left))
            builder_ = MakeOwned<LandmarkBuilder>(*uncut_, mesh, StoredCostsOf(*building_, mesh));
        if (builder_) building_->landmarks = builder_->Advance(left);
        Spend(steps, (granted - left) * kStepsPerSearchStep);
        if (!building_->landmarks) return;
        builder_.reset();
        building_->stepsForLandmarks = 0;
        sets.MakeRoomFor(*std::exchange(building_, nullptr), store_);
        ++version_;
    }
}

bool Upkeep::IsPending(const LiveMesh& mesh) const {
    return !components.IsFresh(mesh) || building_ || sets.WantsReview(mesh) ||
           (KeepsTables() && (!regions.HasNoticed(mesh) || regions.IsPending())) ||
           std::ranges::any_of(sets.All(), [&](const auto& set) {
               return !set->chores.IsEmpty() || CostSets::WantsLandmarks(*set, mesh);
           });
}

std::size_t Upkeep::GetMemoryUsage() const {
    return HeapBytes(components, regions, sets, store_, uncut_, builder_);
}

}  // namespace wend::detail
