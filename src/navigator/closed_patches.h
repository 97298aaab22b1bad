#pragma once

#include <span>
#include <vector>

#include "logic/logic_wrapper.h"
#include "wend/bot/bot.h"
#include "wend/grid/walk_grid.h"
#include "wend/path/path_steps.h"
#include "wend/query/query.h"

namespace wend::detail {

/// Gives a query the database, policy, user data and closed lists of a bot.
void ApplyRulesOf(const Bot& bot, IQuery& query);

/// Closes doors that are part of a mesh or a grid, and so have no volume to close. Each is the connected
/// ground with one tag around a place, and a query that it is applied to may not enter that.
class ClosedPatches {
public:
    /// Applies to a query that has its policy and its database. This object must outlive the query's runs.
    void Apply(std::span<const StepSubject> closed, IQuery& query);
    /// The same for a query on a grid.
    void Apply(std::span<const StepSubject> closed, const WalkGrid& grid, IQuery& query);

private:
    struct Patch {
        const NavTag* tag = nullptr;
        Box3f bounds;
    };
    struct KeepOut {
        std::vector<Patch> patches;

        [[nodiscard]] float Price(float multiplier) const { return multiplier; }
        [[nodiscard]] bool MayEnter(bool isAllowed, const NavTag& to, const Vec3f& at) const;
    };

    void Wrap(std::span<const StepSubject> closed, IQuery& query, FunctionRef<Patch(Vec3f place)> patchAt);

    LogicWrapper<KeepOut> wrapper_;
    LogicTable table_{};
};

}  // namespace wend::detail
