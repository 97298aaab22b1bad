#pragma once

#include <optional>
#include <span>

#include "core/memory/heap_bytes.h"
#include "mesh/patch_table.h"
#include "wend/core/detail/memory.h"
#include "wend/logic/detail/closed_set.h"
#include "wend/path/path_steps.h"

namespace wend::detail {

/// Whether two labelled steps, perhaps of different routes, speak of one door or link. `mesh` may be null.
bool IsSameSubject(const Mesh* mesh, const StepSubject& a, const StepSubject& b);

/// The patch at a place that may lie a little over or under the ground. Null if there is none, or no mesh.
PatchId PatchAt(const Mesh* mesh, Vec3f place);

/// The closed set of one bot, and who wants each part closed: the game until it says otherwise, or the
/// navigator until a time. Every call takes the bot's mesh, which may be null.
class Closures {
public:
    [[nodiscard]] const ClosedSet& All() const { return all_; }
    /// What the bot may not be pushed into: All(), and the door that it has yet to ask about. Null without
    /// one.
    [[nodiscard]] const ClosedSet* WithAwaited() const { return awaited_ ? &withAwaited_ : nullptr; }

    /// @name The game's lists
    /// The ids may come from All(), so what only the navigator holds stays the navigator's.
    /// @{
    void SetList(const Mesh* mesh, std::span<const VolumeId> ids);
    void SetList(const Mesh* mesh, std::span<const PatchId> ids);
    void SetList(const Mesh* mesh, std::span<const LinkId> ids);
    /// Sets the patches that lie at these places now, or come to lie there.
    void SetList(const Mesh* mesh, std::span<const Vec3f> places);
    /// @}

    void CloseStep(const Mesh* mesh, const StepSubject& subject, double until);
    void Await(const Mesh* mesh, const std::optional<StepSubject>& subject);
    /// Reopens the steps whose time is up.
    void Expire(const Mesh* mesh, double now);
    /// Leaves the steps out of the set, or puts them back.
    void SetStepsInForce(const Mesh* mesh, bool inForce);
    /// Finds closed patches again where their sector has been replaced. True if any has changed.
    bool FindLostPatches(const Mesh& mesh);

    [[nodiscard]] bool HasStep(const Mesh* mesh, const StepSubject& subject) const;
    [[nodiscard]] std::size_t StepCount() const { return steps_.size(); }
    /// It changes whenever anything here does.
    [[nodiscard]] std::uint64_t Revision() const { return revision_; }
    [[nodiscard]] bool IsAnyStepDue(double now) const;
    [[nodiscard]] Vector<StepSubject> Subjects() const;
    [[nodiscard]] std::span<const PatchAnchor> GamesPatches() const { return patches_; }
    [[nodiscard]] std::span<const VolumeId> GamesVolumes() const { return volumes_; }
    [[nodiscard]] std::span<const LinkId> GamesLinks() const { return links_; }
    /// When the step of this index in Subjects() reopens.
    [[nodiscard]] double EndOfStep(std::size_t index) const { return steps_[index].until; }
    [[nodiscard]] const StepSubject* Awaited() const { return awaited_ ? &awaited_->subject : nullptr; }
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(volumes_, patches_, links_, steps_, all_.volumes, all_.patches, all_.links,
                         withAwaited_.volumes, withAwaited_.patches, withAwaited_.links);
    }

private:
    struct Step {
        Step(const Mesh* mesh, const StepSubject& closed, double time);
        [[nodiscard]] bool Is(const Mesh* mesh, const StepSubject& other) const;
        void AddTo(const Mesh* mesh, ClosedSet& set) const;

        StepSubject subject;
        double until;
        Vector<PatchAnchor> anchors;  ///< Of the subject's ground on the mesh.
    };

    void Gather(const Mesh* mesh);

    Vector<VolumeId> volumes_;
    Vector<PatchAnchor> patches_;
    Vector<LinkId> links_;
    Vector<Step> steps_;
    std::optional<Step> awaited_;
    bool areStepsInForce_ = true;
    std::uint64_t revision_ = 0;
    ClosedSet all_;
    ClosedSet withAwaited_;
};

}  // namespace wend::detail
