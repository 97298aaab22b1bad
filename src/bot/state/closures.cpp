#include "bot/state/closures.h"

#include "grid/grid_patches.h"
#include "mesh/locate.h"

namespace wend::detail {
namespace {

bool IsGround(const StepSubject& subject) {
    return !subject.link && !subject.volume;
}

/// A subject without a live id, as from a grid or a planner of the game's, is looked up by its place.
PatchId PatchOnMesh(const Mesh* mesh, const StepSubject& subject) {
    if (mesh == nullptr || !IsGround(subject)) return {};
    if (const PatchId patch = Live(*mesh).patches.Find(subject.patch)) return patch;
    if (!IsInRange(subject.place)) return {};
    // On a hill, the place lies on the path's straight edge and not on the ground.
    const Location ground = Hook(Live(*mesh), subject.place, {2, 2, 0});
    return ground ? mesh->PatchOf(ground.triangle) : PatchId{};
}

}  // namespace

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

void Closures::CloseStep(const Mesh* mesh, const StepSubject& subject, double until) {
    std::erase_if(steps_, [&](const Step& step) { return IsSameSubject(mesh, step.subject, subject); });
    steps_.push_back({subject, until, PatchOnMesh(mesh, subject)});
    Gather();
}

void Closures::Expire(double now) {
    std::erase_if(steps_, [&](const Step& step) { return step.until <= now; });
    Gather();
}

void Closures::SetStepsInForce(bool inForce) {
    areStepsInForce_ = inForce;
    Gather();
}

bool Closures::FindLostPatches(const Mesh& mesh) {
    bool hasChanged = false;
    for (Step& step : steps_) {
        if (Live(mesh).patches.Find(step.patch)) continue;
        const PatchId found = PatchOnMesh(&mesh, step.subject);
        hasChanged = std::exchange(step.patch, found) != found || hasChanged;
    }
    if (hasChanged) Gather();
    return hasChanged;
}

bool Closures::HasStep(const Mesh* mesh, const StepSubject& subject) const {
    return std::ranges::any_of(steps_,
                               [&](const Step& step) { return IsSameSubject(mesh, step.subject, subject); });
}

bool Closures::IsAnyStepDue(double now) const {
    return std::ranges::any_of(steps_, [&](const Step& step) { return step.until <= now; });
}

std::vector<StepSubject> Closures::Subjects() const {
    std::vector<StepSubject> subjects(steps_.size());
    std::ranges::transform(steps_, subjects.begin(), &Step::subject);
    return subjects;
}

void Closures::Gather() {
    all_ = ofGame_;
    if (!areStepsInForce_) return;
    const auto add = [](auto& list, auto id) {
        if (id && !Lists(list, id)) list.push_back(id);
    };
    for (const Step& step : steps_) {
        add(all_.links, step.subject.link);
        add(all_.volumes, step.subject.volume);
        add(all_.patches, step.patch);
    }
}

}  // namespace wend::detail
