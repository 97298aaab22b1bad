#include "mesh/patch_table.h"

#include <algorithm>

#include "core/disjoint_sets.h"
#include "core/spread.h"

namespace wend::detail {
namespace {

/// The centre of the largest of some triangles, which is well clear of any rim.
Vec3f PlaceWithin(const NavDataStorage& stored, std::span<const std::uint32_t> triangles) {
    const std::uint32_t largest = std::ranges::max(triangles, {}, [&](std::uint32_t triangle) {
        return Orient(stored.From(3 * triangle).plan, stored.From(3 * triangle + 1).plan,
                      stored.From(3 * triangle + 2).plan);
    });
    const auto corner = [&](std::uint32_t k) {
        return ToMetres(stored.From(3 * largest + k).plan, stored.From(3 * largest + k).y);
    };
    return corner(0) + ((corner(1) - corner(0)) + (corner(2) - corner(0))) * (1.0F / 3);
}

}  // namespace

std::uint32_t PatchTable::AddPart(Vec3f place) {
    if (freeParts_.empty()) {
        freeParts_.push_back(static_cast<std::uint32_t>(parts_.size()));
        parts_.emplace_back();
    }
    const std::uint32_t part = freeParts_.back();
    freeParts_.pop_back();
    parts_[part] = {++lastGeneration_, part, place};
    return part;
}

std::vector<std::uint32_t> PatchTable::AddSector(const NavDataStorage& stored) {
    const auto isLabelled = [](const NavTag& tag) { return !tag.GetLabel().empty(); };
    if (std::ranges::none_of(stored.tags, isLabelled)) return {};

    const auto neighbours = [&](std::uint32_t triangle, const auto& offer) {
        for (const std::uint32_t twin : stored.triangles[triangle].twin) {
            if (twin != kNone && stored.triangles[twin / 3].tag == stored.triangles[triangle].tag)
                offer(twin / 3);
        }
    };
    std::vector<std::uint32_t> parts(stored.triangles.size(), kNone);
    std::vector<bool> isSeen(parts.size());
    std::vector<std::uint32_t> found;
    for (std::uint32_t seed = 0; seed < parts.size(); ++seed) {
        if (isSeen[seed] || !isLabelled(stored.tags[stored.triangles[seed].tag])) continue;
        Spread(seed, found, ClaimIn(isSeen), neighbours);
        const std::uint32_t part = AddPart(PlaceWithin(stored, found));
        for (const std::uint32_t triangle : found) parts[triangle] = part;
    }
    return parts;
}

void PatchTable::RemoveSector(std::span<const std::uint32_t> parts) {
    if (parts.empty()) return;
    for (const std::uint32_t part : parts) {
        if (part != kNone && std::exchange(parts_[part].generation, 0) != 0) freeParts_.push_back(part);
    }
    const auto isGone = [this](const auto& seam) {
        return parts_[seam.first].generation == 0 || parts_[seam.second].generation == 0;
    };
    if (std::erase_if(seams_, isGone) != 0) haveSeamsChanged_ = true;
}

void PatchTable::Place(std::uint32_t triangle, std::uint32_t part) {
    if (part == PartOf(triangle)) return;
    if (triangle >= partOfTriangle_.size()) partOfTriangle_.resize(triangle + 1, kNone);
    partOfTriangle_[triangle] = part;
}

void PatchTable::Join(std::uint32_t triangle, std::uint32_t other) {
    const std::uint32_t a = PartOf(triangle);
    const std::uint32_t b = PartOf(other);
    if (a != b && seams_.emplace(std::min(a, b), std::max(a, b)).second) haveSeamsChanged_ = true;
}

void PatchTable::Commit() {
    if (!std::exchange(haveSeamsChanged_, false)) return;
    const auto count = static_cast<std::uint32_t>(parts_.size());
    DisjointSets patches(count);
    for (const auto& [a, b] : seams_) patches.union_set(a, b);
    std::vector<std::uint32_t> oldest(count, kNone);
    for (std::uint32_t part = 0; part < count; ++part) {
        std::uint32_t& best = oldest[patches.find_set(part)];
        if (best == kNone || parts_[part].generation < parts_[best].generation) best = part;
    }
    for (std::uint32_t part = 0; part < count; ++part) parts_[part].oldest = oldest[patches.find_set(part)];
}

PatchId PatchTable::Find(PatchId id) const {
    const bool isLive = id && !IsForeign(id, owner_) && id.index < parts_.size() &&
                        parts_[id.index].generation == id.generation;
    return isLive ? IdOf(id.index) : PatchId{};
}

std::vector<PatchAnchor> PatchTable::AnchorsOf(PatchId id) const {
    std::vector<PatchAnchor> anchors;
    const PatchId patch = Find(id);
    for (std::uint32_t index = 0; patch && index < parts_.size(); ++index) {
        const Part& part = parts_[index];
        if (part.generation != 0 && part.oldest == patch.index)
            anchors.push_back({{index, part.generation, owner_}, part.place, id});
    }
    return anchors;
}

std::size_t PatchTable::GetMemoryUsage() const {
    constexpr std::size_t kBytesPerSeam = 48;
    return parts_.capacity() * sizeof(Part) + seams_.size() * kBytesPerSeam +
           (freeParts_.capacity() + partOfTriangle_.capacity()) * sizeof(std::uint32_t);
}

}  // namespace wend::detail
