#include "database/landmarks/upkeep.h"

#include <algorithm>
#include <string>

#include "database/landmarks/landmark_builder.h"

namespace wend::detail {
namespace {

/// Each search weighs every set, so there may not be many, however small the mesh.
constexpr std::size_t kMostPreparedSets = 16;

std::size_t BytesPerTable(const LiveMesh& mesh) {
    const std::size_t rows = std::max(mesh.StoredVertexCount(), 1U);
    return rows * LandmarkRows::WidthFor(rows) * sizeof(std::uint16_t);
}

bool NeedsTable(const Upkeep::CostSet& set, const LiveMesh& mesh) {
    return mesh.TriangleCount() != 0 && (!set.table || set.isOutdated || !set.table->IsValidFor(mesh));
}

bool AgreeWhereKnown(const TagCosts& a, const TagCosts& b) {
    for (std::size_t tag = 0; tag < std::min(a.byTag.size(), b.byTag.size()); ++tag) {
        const bool isKnown = a.byTag[tag] != TagCosts::kUnknown && b.byTag[tag] != TagCosts::kUnknown;
        if (isKnown && a.byTag[tag] != b.byTag[tag]) return false;
    }
    return true;
}

}  // namespace

Upkeep::Upkeep(const DatabaseSettings& settings) : maxPreparedBytes_(settings.maxPreparedBytes) {
    if (settings.useLandmarks) sets_.emplace_back();
}

Upkeep::~Upkeep() = default;

std::size_t Upkeep::MostPreparedSets(const LiveMesh& mesh) const {
    return std::min(kMostPreparedSets, maxPreparedBytes_ / BytesPerTable(mesh));
}

Status Upkeep::Prepare(const LiveMesh& mesh, TagCosts costs) {
    if (MostPreparedSets(mesh) == 0) {
        return Error{ErrorCode::LimitExceeded, "prepared costs need " + std::to_string(BytesPerTable(mesh)) +
                                                   " bytes; raise DatabaseSettings::maxPreparedBytes"};
    }
    auto set = std::ranges::find_if(sets_, [&](const CostSet& other) {
        return other.askedAt != 0 && AgreeWhereKnown(other.costs, costs);
    });
    if (set == sets_.end()) set = sets_.insert(set, {.costs = {{}, costs.fallback}});
    set->askedAt = ++requestCount_;
    std::vector<float>& known = set->costs.byTag;
    known.resize(std::max(known.size(), costs.byTag.size()), TagCosts::kUnknown);
    for (std::uint32_t tag = 0; tag < costs.byTag.size(); ++tag) {
        if (costs.byTag[tag] == TagCosts::kUnknown || known[tag] != TagCosts::kUnknown) continue;
        set->isOutdated = set->isOutdated || costs.byTag[tag] != set->costs.fallback;
        known[tag] = costs.byTag[tag];
    }
    DropBeyondCap(mesh);
    return {};
}

void Upkeep::DropBeyondCap(const LiveMesh& mesh) {
    while (true) {
        const auto first = std::ranges::find_if(sets_, [](const CostSet& set) { return set.askedAt != 0; });
        if (static_cast<std::size_t>(sets_.end() - first) <= MostPreparedSets(mesh)) return;
        const auto oldest = std::ranges::min_element(first, sets_.end(), {}, &CostSet::askedAt);
        const auto index = static_cast<std::size_t>(oldest - sets_.begin());
        if (index == building_) builder_.reset();
        if (index < building_) --building_;
        sets_.erase(oldest);
    }
}

void Upkeep::Advance(LiveMesh& mesh, std::uint64_t& steps) {
    if (steps > 0 && !components.IsFresh(mesh)) {
        // In a world that changes every frame, this must not take the landmarks' whole share.
        Spend(steps, std::min(steps / 2, components.Rebuild(mesh)));
    }
    DropBeyondCap(mesh);
    if (uncut_ && !uncut_->Matches(mesh)) {
        builder_.reset();
        uncut_.reset();
    }
    while (steps > 0) {
        if (!builder_) {
            const auto set =
                std::ranges::find_if(sets_, [&](const CostSet& other) { return NeedsTable(other, mesh); });
            if (set == sets_.end()) break;
            if (!uncut_) uncut_ = std::make_unique<UncutMesh>(mesh);
            if (!uncut_->Advance(mesh, steps)) return;
            building_ = static_cast<std::size_t>(set - sets_.begin());
            set->isOutdated = false;
            builder_ = std::make_unique<LandmarkBuilder>(*uncut_, mesh, set->costs);
        }
        std::shared_ptr<const LandmarkTable> table = builder_->Advance(steps);
        if (!table) return;
        sets_[building_].table = std::move(table);
        builder_.reset();
    }
    if (!IsPending(mesh)) uncut_.reset();
}

bool Upkeep::IsPending(const LiveMesh& mesh) const {
    return !components.IsFresh(mesh) || builder_ ||
           std::ranges::any_of(sets_, [&](const CostSet& set) { return NeedsTable(set, mesh); });
}

std::size_t Upkeep::GetMemoryUsage() const {
    std::size_t bytes = uncut_ ? uncut_->Get().GetMemoryUsage() : 0;
    for (const CostSet& set : sets_) bytes += set.table ? set.table->rows.GetMemoryUsage() : 0;
    return bytes;
}

}  // namespace wend::detail
