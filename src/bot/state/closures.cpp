#include "bot/state/closures.h"

#include <algorithm>

#include "grid/grid_patches.h"
#include "mesh/locate.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

bool IsGround(const StepSubject& subject) {
    return !subject.link && !subject.volume;
}

PatchId FindPatch(const Mesh* mesh, PatchId id) {
    return mesh != nullptr ? Live(mesh->Home()).patches.Find(id) : PatchId{};
}

/// A subject without a live id, as from a grid or a planner of the game's, is looked up by its place.
PatchId PatchOnMesh(const Mesh* mesh, const StepSubject& subject) {
    if (!IsGround(subject)) return {};
    const PatchId patch = FindPatch(mesh, subject.patch);
    return patch ? patch : PatchAt(mesh, subject.place);
}

template <class Kind>
bool Lists(const Vector<Id<Kind>>& list, Id<Kind> id) {
    return std::ranges::any_of(list, [id](Id<Kind> listed) { return kIsSameId(listed, id); });
}

template <class Kind>
void AddOnce(Vector<Id<Kind>>& list, Id<Kind> id) {
    if (id && !Lists(list, id)) list.push_back(id);
}

/// `ids`, less those that are among `all` only for the navigator's sake.
template <class Kind>
Vector<Id<Kind>> GamesShare(std::span<const Id<Kind>> ids, const Vector<Id<Kind>>& all,
                            const Vector<Id<Kind>>& games) {
    Vector<Id<Kind>> kept;
    std::ranges::copy_if(ids, std::back_inserter(kept),
                         [&](Id<Kind> id) { return Lists(games, id) || !Lists(all, id); });
    return kept;
}

void AddPatches(const Mesh* mesh, std::span<const PatchAnchor> anchors, Vector<PatchId>& list) {
    for (const PatchAnchor& anchor : anchors) {
        const PatchId live = FindPatch(mesh, anchor.id);
        AddOnce(list, live ? live : anchor.id);
    }
}

/// Looks stale anchors up by their places. True if any was stale.
bool FindAgain(const Mesh& mesh, std::span<PatchAnchor> anchors) {
    bool isAnyLost = false;
    for (PatchAnchor& anchor : anchors) {
        if (FindPatch(&mesh, anchor.id)) continue;
        if (const PatchId found = PatchAt(&mesh, anchor.place)) anchor.id = found;
        isAnyLost = true;
    }
    return isAnyLost;
}

}  // namespace

PatchId PatchAt(const Mesh* mesh, Vec3f place) {
    if (mesh == nullptr || !IsInRange(place)) return {};
    // On a hill, the place of a step lies on the path's straight edge and not on the ground.
    const Location ground = Hook(Live(*mesh), place, {2, 2, 0});
    return ground ? mesh->PatchOf(ground.triangle) : PatchId{};
}

bool IsSameSubject(const Mesh* mesh, const StepSubject& a, const StepSubject& b) {
    if (a.link != b.link || a.volume != b.volume || a.smartObjectId != b.smartObjectId) return false;
    if (!IsGround(a)) return true;
    if (a.patch.generation == kGridPatchGeneration && b.patch.generation == kGridPatchGeneration)
        return a.patch == b.patch;
    const PatchId first = PatchOnMesh(mesh, a);
    const PatchId second = PatchOnMesh(mesh, b);
    constexpr float kSizeOfADoor = 1.5F;
    return first && second ? first == second : Distance(a.place, b.place) <= kSizeOfADoor;
}

Closures::Step::Step(const Mesh* mesh, const StepSubject& closed, double time)
    : subject(closed), until(time) {
    if (const PatchId patch = PatchOnMesh(mesh, subject)) {
        anchors = Live(mesh->Home()).patches.AnchorsOf(patch);
    } else if (IsGround(subject)) {
        anchors = {{{}, subject.place}};
    }
}

bool Closures::Step::Is(const Mesh* mesh, const StepSubject& other) const {
    const PatchId patch = PatchOnMesh(mesh, other);
    const auto isThatPatch = [&](const PatchAnchor& anchor) { return FindPatch(mesh, anchor.id) == patch; };
    return (patch && std::ranges::any_of(anchors, isThatPatch)) || IsSameSubject(mesh, subject, other);
}

void Closures::Step::AddTo(const Mesh* mesh, ClosedSet& set) const {
    AddOnce(set.links, subject.link);
    AddOnce(set.volumes, subject.volume);
    AddPatches(mesh, anchors, set.patches);
}

void Closures::SetList(const Mesh* mesh, std::span<const VolumeId> ids) {
    volumes_ = GamesShare(ids, all_.volumes, volumes_);
    Gather(mesh);
}

void Closures::SetList(const Mesh* mesh, std::span<const LinkId> ids) {
    links_ = GamesShare(ids, all_.links, links_);
    Gather(mesh);
}

void Closures::SetList(const Mesh* mesh, std::span<const PatchId> ids) {
    Vector<PatchId> before;
    AddPatches(mesh, patches_, before);
    Vector<PatchAnchor> anchors;
    for (const PatchId id : GamesShare(ids, all_.patches, before)) {
        const std::size_t known = anchors.size();
        if (mesh != nullptr)
            std::ranges::copy(Live(mesh->Home()).patches.AnchorsOf(id), std::back_inserter(anchors));
        // The game may give an id again that has gone stale since it first closed it.
        if (anchors.size() == known)
            std::ranges::copy_if(patches_, std::back_inserter(anchors), [&](const PatchAnchor& old) {
                return kIsSameId(old.first, id) || kIsSameId(old.id, id);
            });
        if (anchors.size() == known) anchors.push_back({id, {NAN, NAN, NAN}, id});
    }
    patches_ = std::move(anchors);
    Gather(mesh);
}

void Closures::SetList(const Mesh* mesh, std::span<const Vec3f> places) {
    patches_.clear();
    for (const Vec3f place : places) {
        const PatchId id = PatchAt(mesh, place);
        patches_.push_back({id, place, id});
    }
    Gather(mesh);
}

void Closures::CloseStep(const Mesh* mesh, const StepSubject& subject, double until) {
    std::erase_if(steps_, [&](const Step& step) { return step.Is(mesh, subject); });
    steps_.emplace_back(mesh, subject, until);
    Gather(mesh);
}

void Closures::Await(const Mesh* mesh, const std::optional<StepSubject>& subject) {
    awaited_.reset();
    if (subject) awaited_.emplace(mesh, *subject, HUGE_VAL);
    Gather(mesh);
}

void Closures::Expire(const Mesh* mesh, double now) {
    std::erase_if(steps_, [&](const Step& step) { return step.until <= now; });
    Gather(mesh);
}

void Closures::SetStepsInForce(const Mesh* mesh, bool inForce) {
    areStepsInForce_ = inForce;
    Gather(mesh);
}

bool Closures::FindLostPatches(const Mesh& mesh) {
    bool isAnyLost = FindAgain(mesh, patches_);
    for (Step& step : steps_) isAnyLost = FindAgain(mesh, step.anchors) || isAnyLost;
    if (awaited_) isAnyLost = FindAgain(mesh, awaited_->anchors) || isAnyLost;
    if (!isAnyLost) return false;
    const ClosedSet before = all_;
    Gather(&mesh);
    return !all_.IsSameAs(before);
}

bool Closures::HasStep(const Mesh* mesh, const StepSubject& subject) const {
    return std::ranges::any_of(steps_, [&](const Step& step) { return step.Is(mesh, subject); });
}

bool Closures::IsAnyStepDue(double now) const {
    return std::ranges::any_of(steps_, [&](const Step& step) { return step.until <= now; });
}

Vector<StepSubject> Closures::Subjects() const {
    Vector<StepSubject> subjects(steps_.size());
    std::ranges::transform(steps_, subjects.begin(), &Step::subject);
    return subjects;
}

void Closures::Gather(const Mesh* mesh) {
    ++revision_;
    all_.volumes = volumes_;
    all_.links = links_;
    all_.patches.clear();
    AddPatches(mesh, patches_, all_.patches);
    for (const Step& step : steps_) {
        if (areStepsInForce_) step.AddTo(mesh, all_);
    }
    if (!awaited_) return;
    withAwaited_ = all_;
    awaited_->AddTo(mesh, withAwaited_);
}

}  // namespace wend::detail
