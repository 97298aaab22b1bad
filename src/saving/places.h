#pragma once

#include "core/memory/containers.h"
#include "saving/saved_bot.h"
#include "wend/core/detail/memory.h"
#include "wend/database/database.h"

// From the ids of one world to places, and from those to the ids of another. A database may be null.
namespace wend::detail {

class PlaceNamer {
public:
    /// It lists in `saved` the links and volumes that it is asked about.
    PlaceNamer(const Database* database, SavedBot& saved);

    SavedRef Name(LinkId link);
    SavedRef Name(VolumeId volume);
    [[nodiscard]] SavedSide Name(TriangleId triangle) const;
    SavedPath Name(const Path& path, const FollowOptions& options);
    SavedSubject Name(const StepSubject& subject);
    SavedStep Name(const PathStep& step);

private:
    const Database* database_;
    const Mesh* mesh_;
    SavedBot& saved_;
    OrderedMap<LinkId, SavedRef> links_;
    OrderedMap<VolumeId, SavedRef> volumes_;
};

/// What it does not find gets a stale id, just as if an edit had taken it away.
class PlaceFinder {
public:
    PlaceFinder(const Database* database, const SavedBot& saved);

    [[nodiscard]] LinkId Link(SavedRef ref) const { return links_[ref]; }
    [[nodiscard]] VolumeId Volume(SavedRef ref) const { return volumes_[ref]; }
    [[nodiscard]] TriangleId Find(Vec3f position, const SavedSide& side) const;
    [[nodiscard]] Path Find(const SavedPath& path) const;
    [[nodiscard]] StepSubject Find(const SavedSubject& subject) const;
    [[nodiscard]] PathStep Find(const SavedStep& step) const;

private:
    const Mesh* mesh_;
    Vector<LinkId> links_;  ///< By reference, so the first is null.
    Vector<VolumeId> volumes_;
};

}  // namespace wend::detail
