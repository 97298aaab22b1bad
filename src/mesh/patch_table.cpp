#include "mesh/patch_table.h"

#include <algorithm>

#include "core/disjoint_sets.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

bool PatchFinder::Advance(const NavDataStorage& stored, Effort& effort) {
    const auto isLabelled = [](const NavTag& tag) { return !tag.GetLabel().empty(); };
    if (!found_) {
        if (std::ranges::none_of(stored.tags, isLabelled)) return true;
        found_ = MakeShared<StoredPatches>();
        found_->ofTriangle.assign(stored.triangles.size(), kNone);
    }
    while (seed_ < stored.triangles.size() || !waiting_.empty()) {
        if (!effort.IsLeft()) return false;
        if (!waiting_.empty()) {
            const std::uint32_t triangle = waiting_.back();
            waiting_.pop_back();
            Visit(stored, triangle);
            effort.Spend(25);
            continue;
        }
        if (found_->ofTriangle[seed_] == kNone && isLabelled(stored.tags[stored.triangles[seed_].tag])) {
            found_->ofTriangle[seed_] = static_cast<std::uint32_t>(found_->places.size());
            found_->places.emplace_back();
            waiting_.push_back(seed_);
            largestArea_ = 0;
        }
        ++seed_;
        effort.Spend(3);
    }
    return true;
}

// The centre of a piece's largest triangle is well clear of any rim.
void PatchFinder::Visit(const NavDataStorage& stored, std::uint32_t triangle) {
    const auto corner = [&](std::uint32_t k) -> const StoredVertex& { return stored.From(3 * triangle + k); };
    if (const std::int64_t area = Orient(corner(0).plan, corner(1).plan, corner(2).plan);
        area > largestArea_) {
        largestArea_ = area;
        const auto at = [&](std::uint32_t k) { return ToMetres(corner(k).plan, corner(k).y); };
        found_->places.back() = at(0) + ((at(1) - at(0)) + (at(2) - at(0))) * (1.0F / 3);
    }
    for (const std::uint32_t twin : stored.triangles[triangle].twin) {
        if (twin == kNone || found_->ofTriangle[twin / 3] != kNone ||
            stored.triangles[twin / 3].tag != stored.triangles[triangle].tag)
            continue;
        found_->ofTriangle[twin / 3] = found_->ofTriangle[triangle];
        waiting_.push_back(twin / 3);
    }
}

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

Vector<std::uint32_t> PatchTable::AddSector(const StoredPatches& stored) {
    Vector<std::uint32_t> parts;
    parts.reserve(stored.places.size());
    for (const Vec3f place : stored.places) parts.push_back(AddPart(place));
    return parts;
}

void PatchTable::RemoveSector(std::span<const std::uint32_t> parts) {
    if (parts.empty()) return;
    for (const std::uint32_t part : parts) parts_[part].generation = 0;
    freeParts_.insert(freeParts_.end(), parts.begin(), parts.end());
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
    for (const auto& [a, b] : seams_) patches.Join(a, b);
    Vector<std::uint32_t> oldest(count, kNone);
    for (std::uint32_t part = 0; part < count; ++part) {
        std::uint32_t& best = oldest[patches.Find(part)];
        if (best == kNone || parts_[part].generation < parts_[best].generation) best = part;
    }
    for (std::uint32_t part = 0; part < count; ++part) parts_[part].oldest = oldest[patches.Find(part)];
}

PatchId PatchTable::Find(PatchId id) const {
    const bool isLive = id && !IsForeign(id, owner_) && id.index < parts_.size() &&
                        parts_[id.index].generation == id.generation;
    return isLive ? IdOf(id.index) : PatchId{};
}

Vector<PatchAnchor> PatchTable::AnchorsOf(PatchId id) const {
    Vector<PatchAnchor> anchors;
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
