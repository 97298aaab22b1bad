#include "saving/places.h"

#include <algorithm>
#include <tuple>

#include "bot/state/closures.h"
#include "core/maths/ordering.h"
#include "core/memory/containers.h"
#include "grid/grid_patches.h"
#include "mesh/locate.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// A link, a volume or a floor that has moved further than this is another one.
constexpr float kSamePlace = 0.02F;
constexpr HookingTolerance kRightThere{kSamePlace, kSamePlace, 0};

const Mesh* MeshOrNull(const Database* database) {
    return database != nullptr ? &Access::GetMesh(*database) : nullptr;
}

/// No table grows so long that it has such a slot.
template <class Id>
Id StaleId(std::size_t number) {
    return {kNone - 1 - static_cast<std::uint32_t>(number), 1};
}

/// A live link or volume, as far as it is told from others.
struct Sighting {
    Vec3f first;
    Vec3f second;
    const NavTag& tag;

    [[nodiscard]] SavedObject Saved() const {
        return {false, first, second, tag.GetName(), tag.GetSmartObjectId()};
    }
};

Sighting Sight(const LinkDesc& link) {
    return {link.from, link.to, link.tag};
}

Sighting Sight(const TagVolume& volume) {
    Sighting box{
        {HUGE_VALF, volume.prism.bottom, HUGE_VALF}, {-HUGE_VALF, volume.prism.top, -HUGE_VALF}, volume.tag};
    for (const Vec2f corner : volume.prism.outline) {
        box.first = {std::min(box.first.x, corner.x), box.first.y, std::min(box.first.z, corner.z)};
        box.second = {std::max(box.second.x, corner.x), box.second.y, std::max(box.second.z, corner.z)};
    }
    return box;
}

template <class Id, class Object>
SavedRef Enlist(Id id, const Object* object, OrderedMap<Id, SavedRef>& refs, Vector<SavedObject>& list) {
    // An id from another database may equal one of this, and names nothing here.
    const auto [entry, isNew] = refs.try_emplace(object != nullptr ? id : Id{~id.index, id.generation},
                                                 static_cast<SavedRef>(list.size() + 1));
    if (isNew) list.push_back(object != nullptr ? Sight(*object).Saved() : SavedObject{true});
    return entry->second;
}

/// The greatest difference along an axis. Heights may be infinite.
float GapBetween(Vec3f a, Vec3f b) {
    const auto gap = [](float p, float q) { return p == q ? 0 : std::fabs(p - q); };
    return std::max({gap(a.x, b.x), gap(a.y, b.y), gap(a.z, b.z)});
}

/// Pairs saved objects with live ones, the likest first, and none of either twice.
template <class Id>
class Matcher {
public:
    explicit Matcher(std::span<const SavedObject> saved) : saved_(saved) {
        for (std::size_t index = 0; index < saved.size(); ++index) {
            if (!saved[index].isGone) byX_.emplace(saved[index].first.x, index);
        }
    }

    [[nodiscard]] bool IsSeeking() const { return !byX_.empty(); }

    void Offer(Id id, const Sighting& live) {
        const auto end = byX_.upper_bound(live.first.x + kSamePlace);
        for (auto entry = byX_.lower_bound(live.first.x - kSamePlace); entry != end; ++entry) {
            const SavedObject& saved = saved_[entry->second];
            const float gap =
                std::max(GapBetween(saved.first, live.first), GapBetween(saved.second, live.second));
            if (gap > kSamePlace) continue;
            pairs_.emplace_back(saved.smartObjectId != live.tag.GetSmartObjectId(),
                                saved.tagName != live.tag.GetName(), gap, entry->second, id);
        }
    }

    /// By reference.
    Vector<Id> Finish() {
        Sort(pairs_);
        Vector<Id> ids(saved_.size() + 1);
        OrderedSet<Id> taken;
        for (const auto& [isOtherObject, isOtherTag, gap, index, id] : pairs_) {
            if (!ids[index + 1] && taken.insert(id).second) ids[index + 1] = id;
        }
        for (std::size_t ref = 1; ref < ids.size(); ++ref) {
            if (!ids[ref]) ids[ref] = StaleId<Id>(ref);
        }
        return ids;
    }

private:
    std::span<const SavedObject> saved_;
    OrderedMultimap<float, std::size_t> byX_;
    Vector<std::tuple<bool, bool, float, std::size_t, Id>> pairs_;
};

}  // namespace

PlaceNamer::PlaceNamer(const Database* database, SavedBot& saved)
    : database_(database), mesh_(MeshOrNull(database)), saved_(saved) {}

SavedRef PlaceNamer::Name(LinkId link) {
    if (!link) return 0;
    const LinkInfo info = database_ != nullptr ? database_->GetNavGraph().GetLink(link) : LinkInfo{};
    return Enlist(link, info ? info.desc : nullptr, links_, saved_.links);
}

SavedRef PlaceNamer::Name(VolumeId volume) {
    if (!volume) return 0;
    return Enlist(volume, database_ != nullptr ? database_->GetTagVolume(volume) : nullptr, volumes_,
                  saved_.volumes);
}

SavedSide PlaceNamer::Name(TriangleId triangle) const {
    if (mesh_ == nullptr || !mesh_->IsLive(triangle)) return {static_cast<bool>(triangle)};
    const auto corner = [&](std::uint32_t k) { return mesh_->CornerPosition(3 * triangle.index + k); };
    return {true, Lerp(corner(0), Lerp(corner(1), corner(2), 0.5F), 2.0F / 3)};
}

SavedPath PlaceNamer::Name(const Path& path, const FollowOptions& options) {
    SavedPath saved{{},
                    static_cast<std::uint32_t>(options.escapeEdges),
                    options.ignoresMesh || mesh_ == nullptr,
                    options.keepsCorners,
                    options.awaitsSector};
    // A path from the game may state any costs.
    for (const PathPoint& point : path.Points())
        saved.points.push_back(
            {point.position, Name(point.triangle), Name(point.link), point.cost > 0 ? point.cost : 0});
    return saved;
}

SavedSubject PlaceNamer::Name(const StepSubject& subject) {
    SavedSubject saved{{}, Name(subject.link), Name(subject.volume), subject.smartObjectId};
    if (IsInRange(subject.place)) saved.place = subject.place;
    if (subject.patch.generation == kGridPatchGeneration) {
        saved.gridCell = subject.patch.index;
    } else if (subject.patch && mesh_ != nullptr) {
        // Of the parts that sectors cut it into, the nearest is the likeliest to be loaded with the door.
        const Vector<PatchAnchor> parts = Live(mesh_->Home()).patches.AnchorsOf(subject.patch);
        const auto nearest = std::ranges::min_element(parts, {}, [&](const PatchAnchor& part) {
            return Distance(part.place, saved.place.value_or(Vec3f{}));
        });
        if (nearest != parts.end()) saved.patch = nearest->place;
    }
    return saved;
}

SavedStep PlaceNamer::Name(const PathStep& step) {
    SavedStep saved{step.position, step.action, Name(step.link), step.label};
    if (step.subject != StepSubject{}) saved.subject = Name(step.subject);
    return saved;
}

PlaceFinder::PlaceFinder(const Database* database, const SavedBot& saved) : mesh_(MeshOrNull(database)) {
    Matcher<LinkId> links(saved.links);
    if (database != nullptr && links.IsSeeking())
        database->GetNavGraph().ForEachLink(
            [&](LinkId id, const LinkInfo& link) { links.Offer(id, Sight(*link.desc)); });
    links_ = links.Finish();
    Matcher<VolumeId> volumes(saved.volumes);
    if (database != nullptr && volumes.IsSeeking())
        database->ForEachTagVolume(
            [&](VolumeId id, const TagVolume& volume) { volumes.Offer(id, Sight(volume)); });
    volumes_ = volumes.Finish();
}

TriangleId PlaceFinder::Find(Vec3f position, const SavedSide& side) const {
    if (!side.isOnGround) return {};
    if (mesh_ == nullptr || !side.inside) return StaleId<TriangleId>(0);
    // Where the ground has been cut anew, the triangle on that side begins right beside the position.
    const float beside = kSamePlace / std::max(kSamePlace, Distance(position, *side.inside));
    for (const Vec3f probe : {*side.inside, Lerp(position, *side.inside, beside)}) {
        const Location ground = IsInRange(probe) ? Hook(Live(*mesh_), probe, kRightThere) : Location{};
        if (ground && HookOnTriangle(*mesh_, position, mesh_->IdOf(ground.triangle), {}))
            return mesh_->IdOf(ground.triangle);
    }
    return StaleId<TriangleId>(0);
}

Path PlaceFinder::Find(const SavedPath& path) const {
    Path found;
    for (const SavedPoint& point : path.points)
        found.Append({point.position, Find(point.position, point.side), Link(point.link), point.cost});
    return found;
}

StepSubject PlaceFinder::Find(const SavedSubject& subject) const {
    StepSubject found{subject.place.value_or(Vec3f{NAN, NAN, NAN}), Link(subject.link),
                      Volume(subject.volume), subject.smartObjectId};
    if (subject.patch) found.patch = PatchAt(mesh_, *subject.patch);
    if (subject.gridCell) found.patch = {*subject.gridCell, kGridPatchGeneration};
    return found;
}

PathStep PlaceFinder::Find(const SavedStep& step) const {
    return {step.position, step.action, step.label, Link(step.link),
            step.subject ? Find(*step.subject) : StepSubject{}};
}

}  // namespace wend::detail
