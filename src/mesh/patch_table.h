#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <utility>

#include "core/effort.h"
#include "core/memory/containers.h"
#include "wend/core/detail/memory.h"
#include "wend/database/ids.h"
#include "wend/navdata/detail/nav_data_storage.h"

namespace wend::detail {

/// One part of a patch, and a point on its ground by which to find it again after its sector is replaced.
struct PatchAnchor {
    PatchId id;
    Vec3f place;
    PatchId first;  ///< The id by which it was first asked for.
};

/// The connected pieces of a sector's ground that have one labelled tag.
struct StoredPatches {
    Vector<std::uint32_t> ofTriangle;  ///< For each stored triangle its piece, or kNone.
    Vector<Vec3f> places;              ///< For each piece, a point well inside it.
};

/// Finds the StoredPatches of a sector, a slice at a time.
class PatchFinder {
public:
    /// True when it is done. Every call must be for the same sector.
    bool Advance(const NavDataStorage& stored, Effort& effort);
    /// Null for a sector without labels.
    std::shared_ptr<const StoredPatches> Take() { return std::move(found_); }

private:
    void Visit(const NavDataStorage& stored, std::uint32_t triangle);

    std::shared_ptr<StoredPatches> found_;
    std::uint32_t seed_ = 0;
    Vector<std::uint32_t> waiting_;
    std::int64_t largestArea_ = 0;  ///< Of the triangles of the last piece.
};

/// Gives an id to each patch: connected stored ground with one labelled tag.
///
/// A sector's share of a patch is a part. Parts are found in the stored triangles, so no edit changes them.
/// Those that have met at a seam are one patch, which goes by the id of its oldest part.
class PatchTable {
public:
    explicit PatchTable(std::uint32_t owner) : owner_(owner) {}

    /// Returns the part that each piece becomes.
    Vector<std::uint32_t> AddSector(const StoredPatches& stored);
    /// Takes what AddSector() returned.
    void RemoveSector(std::span<const std::uint32_t> parts);
    /// Says which part a live triangle is of, or kNone.
    void Place(std::uint32_t triangle, std::uint32_t part);
    /// Says that two live triangles with one stored tag are neighbours.
    void Join(std::uint32_t triangle, std::uint32_t other);
    /// Brings the ids in line with the calls since the last time.
    void Commit();

    /// Null on ground without a label.
    [[nodiscard]] PatchId PatchOf(std::uint32_t triangle) const {
        return PartOf(triangle) != kNone ? IdOf(PartOf(triangle)) : PatchId{};
    }
    /// The id that a patch goes by now, which differs if it has joined an older one. Null for a stale id.
    [[nodiscard]] PatchId Find(PatchId id) const;
    /// One for each part of the patch. None for a stale id.
    [[nodiscard]] Vector<PatchAnchor> AnchorsOf(PatchId id) const;
    [[nodiscard]] std::size_t GetMemoryUsage() const;

private:
    struct Part {
        std::uint32_t generation = 0;  ///< Grows from part to part. Zero in an unused slot.
        std::uint32_t oldest = 0;      ///< Of the parts of its patch.
        Vec3f place;
    };

    std::uint32_t AddPart(Vec3f place);
    [[nodiscard]] std::uint32_t PartOf(std::uint32_t triangle) const {
        return triangle < partOfTriangle_.size() ? partOfTriangle_[triangle] : kNone;
    }
    [[nodiscard]] PatchId IdOf(std::uint32_t part) const {
        return {parts_[part].oldest, parts_[parts_[part].oldest].generation, owner_};
    }

    std::uint32_t owner_;
    std::uint32_t lastGeneration_ = 0;
    Vector<Part> parts_;
    Vector<std::uint32_t> freeParts_;
    Vector<std::uint32_t> partOfTriangle_;  ///< As long as the last labelled triangle needs.
    OrderedSet<std::pair<std::uint32_t, std::uint32_t>> seams_;
    bool haveSeamsChanged_ = false;
};

}  // namespace wend::detail
