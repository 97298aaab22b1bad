#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "wend/logic/detail/closed_set.h"
#include "wend/path/path_steps.h"

namespace wend::detail {

/// Whether two labelled steps, perhaps of different routes, speak of one door or link. `mesh` may be null.
bool IsSameSubject(const Mesh* mesh, const StepSubject& a, const StepSubject& b);

/// The closed set of one bot, and who wants each part closed: the game until it says otherwise, or the
/// navigator until a time.
class Closures {
public:
    [[nodiscard]] const ClosedSet& All() const { return all_; }

    /// Replaces one of the game's lists. `ids` may come from All(), so what only the navigator holds stays
    /// the navigator's.
    template <class Kind>
    void SetList(std::vector<Id<Kind>> ClosedSet::* list, std::span<const Id<Kind>> ids) {
        const auto isNavigators = [&](Id<Kind> id) {
            return Lists(all_.*list, id) && !Lists(ofGame_.*list, id);
        };
        std::vector<Id<Kind>> kept;
        std::ranges::remove_copy_if(ids, std::back_inserter(kept), isNavigators);
        ofGame_.*list = std::move(kept);
        Gather();
    }

    void CloseStep(const Mesh* mesh, const StepSubject& subject, double until);
    /// Reopens the steps whose time is up.
    void Expire(double now);
    /// Leaves the steps out of the set, or puts them back.
    void SetStepsInForce(bool inForce);
    /// Finds the ground of closed steps again where its sector has been replaced. True if the set changed.
    bool FindLostPatches(const Mesh& mesh);

    [[nodiscard]] bool HasStep(const Mesh* mesh, const StepSubject& subject) const;
    [[nodiscard]] std::size_t StepCount() const { return steps_.size(); }
    [[nodiscard]] bool IsAnyStepDue(double now) const;
    [[nodiscard]] std::vector<StepSubject> Subjects() const;

private:
    struct Step {
        StepSubject subject;
        double until = 0;
        PatchId patch;  ///< The subject's ground on the mesh, as last found.
    };

    template <class Kind>
    static bool Lists(const std::vector<Id<Kind>>& list, Id<Kind> id) {
        return std::ranges::any_of(list, [id](Id<Kind> listed) { return kIsSameId(listed, id); });
    }
    void Gather();

    ClosedSet ofGame_;
    std::vector<Step> steps_;
    bool areStepsInForce_ = true;
    ClosedSet all_;
};

}  // namespace wend::detail
