#include "database/upkeep/table_store.h"

#include <optional>

#include "core/search_support.h"
#include "database/regions/fingerprint.h"
#include "database/regions/table_maker.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// What the map and the allocator add to each table.
constexpr std::size_t kBytesPerEntry = 96;

float MultiplierOf(const CostSet& set, const FaceLayer& layer, std::uint32_t face) {
    return set.isPlain ? 1 : set.costs.At(set.costs.isByTriangle ? face : layer.faces[face].surface);
}

/// None if the leaf can have no table for these costs.
std::optional<std::uint64_t> KeyOfLeaf(const CostSet& set, const LiveMesh& mesh, const Region& leaf) {
    if (set.costs.pricesSlopes && !leaf.isLevel) return std::nullopt;
    const FaceLayer& layer = set.costs.Layer(mesh);
    Fingerprint key;
    key.Add(leaf.shape);
    for (const std::uint32_t polygon : leaf.polygons) {
        const std::uint32_t first = mesh.IsTriangles(layer) ? mesh.firstTriangleOfPolygon[polygon] : polygon;
        const std::uint32_t count = mesh.IsTriangles(layer) ? mesh.polygons.faces[polygon].edgeCount - 2U : 1;
        for (std::uint32_t face = first; face < first + count; ++face) {
            const float multiplier = MultiplierOf(set, layer, face);
            if (multiplier == GroundCosts::kUnknown) return std::nullopt;
            key.AddFloat(multiplier, mesh.IsTriangles(layer) ? 1 : 0);
        }
    }
    return key.Get();
}

std::optional<std::uint64_t> KeyOfParent(const CostSet& set, const Region& parent) {
    Fingerprint key;
    key.Add(parent.shape);
    for (const std::uint32_t child : parent.children) {
        if (set.TableOf(child) == nullptr) return std::nullopt;
        key.Add(set.TableOf(child)->key);
    }
    return key.Get();
}

void Fit(CostSet& set, const RegionMap& map) {
    if (set.tables.size() == map.Size()) return;
    set.tables.resize(map.Size());
    set.isFresh.resize(map.Size());
    set.chores.Fit(map.Size());
}

}  // namespace

TableStore::TableStore() = default;
TableStore::~TableStore() = default;

void TableStore::Rest() {
    maker_.reset();
}

std::size_t TableStore::GetMemoryUsage() const {
    return bytes_ + HeapBytes(maker_);
}

void TableStore::Outdate(CostSet& set, const RegionMap& map, std::uint32_t region) {
    if (!set.hasTables) return;
    Fit(set, map);
    if (busyWith_ == &set && region_ == region) busyWith_ = nullptr;
    if (std::exchange(set.isFresh[region], 0) != 0 && map[region].IsLeaf()) --set.freshLeaves;
    if (map[region].sector != kNone) {
        set.chores.Add(region);
        return;
    }
    set.chores.Remove(region);
    Drop(set, region);
}

void TableStore::Renew(CostSet& set, const RegionMap& map) {
    set.hasTables = true;
    Fit(set, map);
    for (std::uint32_t region = 0; region < map.Size(); ++region) {
        if (set.isFresh[region] == 0 && map[region].sector != kNone) set.chores.Add(region);
    }
}

void TableStore::Release(CostSet& set) {
    if (busyWith_ == &set) busyWith_ = nullptr;
    for (std::uint32_t region = 0; region < set.tables.size(); ++region) Drop(set, region);
    set.tables = Vector<const RegionTable*>();
    set.isFresh = Vector<std::uint8_t>();
    set.chores = {};
    set.freshLeaves = 0;
    set.hasTables = false;
}

void TableStore::Drop(CostSet& set, std::uint32_t region) {
    const RegionTable* table = std::exchange(set.tables[region], nullptr);
    if (table == nullptr) return;
    const std::size_t bytes = table->GetMemoryUsage() + kBytesPerEntry;
    set.tableBytes -= bytes;
    const auto entry = entries_.find(table->key);
    if (--entry->second.users != 0) return;
    bytes_ -= bytes;
    entries_.erase(entry);
}

void TableStore::SetTable(CostSet& set, const RegionMap& map, std::uint32_t region, Entry* entry) {
    if (entry != nullptr) ++entry->users;
    Drop(set, region);
    set.chores.Remove(region);
    if (entry == nullptr) return;
    set.tables[region] = &entry->table;
    set.tableBytes += entry->table.GetMemoryUsage() + kBytesPerEntry;
    set.isFresh[region] = 1;
    set.freshLeaves += map[region].IsLeaf() ? 1 : 0;
}

void TableStore::Begin(CostSet& set, const LiveMesh& mesh, const RegionMap& map, std::uint64_t& steps) {
    region_ = set.chores.Next();
    const Region& region = map[region_];
    Spend(steps, 1);
    if (!region.IsLeaf() && (set.chores.Has(region.children[0]) || set.chores.Has(region.children[1])))
        return;
    Spend(steps, 10 + region.polygons.size() / 4);
    std::optional<std::uint64_t> key;
    if (region.isSurveyed) key = region.IsLeaf() ? KeyOfLeaf(set, mesh, region) : KeyOfParent(set, region);
    if (!key) {
        SetTable(set, map, region_, nullptr);
        return;
    }
    if (const auto known = entries_.find(*key); known != entries_.end()) {
        SetTable(set, map, region_, &known->second);
        return;
    }

    if (!maker_) maker_ = MakeOwned<TableMaker>();
    if (region.IsLeaf()) {
        const FaceLayer& layer = set.costs.Layer(mesh);
        const auto multiplier = [&](std::uint32_t face) { return MultiplierOf(set, layer, face); };
        const auto mayLeave = [](std::uint32_t /*face*/, std::uint32_t /*edge*/) { return true; };
        if (!maker_->BeginLeaf(mesh, map, region_, {layer, multiplier, mayLeave}, steps)) {
            SetTable(set, map, region_, nullptr);
            return;
        }
    } else {
        maker_->BeginParent(map, region_, {set.TableOf(region.children[0]), set.TableOf(region.children[1])},
                            steps);
    }
    busyWith_ = &set;
    key_ = *key;
}

void TableStore::Advance(CostSet& set, const LiveMesh& mesh, const RegionMap& map, std::uint64_t& steps) {
    if (busyWith_ != &set) {
        busyWith_ = nullptr;
        Begin(set, mesh, map, steps);
    }
    if (busyWith_ == nullptr || !maker_->Advance(mesh, map[region_], steps)) return;
    busyWith_ = nullptr;
    Entry& entry = entries_[key_];
    entry.table = maker_->Table();
    entry.table.key = key_;
    bytes_ += entry.table.GetMemoryUsage() + kBytesPerEntry;
    Spend(steps, 10 + entry.table.costs.size() / 64);
    SetTable(set, map, region_, &entry);
}

}  // namespace wend::detail
