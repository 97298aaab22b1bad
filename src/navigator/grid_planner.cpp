#include <algorithm>
#include <tuple>

#include "bot/bot_access.h"
#include "core/maths/ordering.h"
#include "core/memory/heap_bytes.h"
#include "core/spread.h"
#include "grid/grid_patches.h"
#include "navigator/plan_failure.h"
#include "query/queue_state.h"
#include "wend/bot/bot.h"
#include "wend/bot/planners.h"
#include "wend/core/detail/memory.h"

namespace wend {
namespace {

NavigationFailure FailureOnGrid(GridResult result) {
    switch (result) {
        case GridResult::StartOutside:
        case GridResult::StartBlocked: return NavigationFailure::StartOutside;
        case GridResult::GoalOutside:
        case GridResult::GoalBlocked: return NavigationFailure::GoalOutside;
        case GridResult::StartForbidden: return NavigationFailure::StartForbidden;
        case GridResult::GoalForbidden: return NavigationFailure::GoalForbidden;
        case GridResult::Unreachable: return NavigationFailure::Unreachable;
        case GridResult::MissingUserData: return NavigationFailure::MissingUserData;
        default: return NavigationFailure::InvalidInput;
    }
}

class GridPlanner final : public IPlanner, public detail::HookAllocated {
public:
    GridPlanner(const WalkGrid& grid, GridSearch search) : grid_(grid) {
        query_.BindToGrid(&grid);
        query_.SetSearch(search);
    }

    [[nodiscard]] std::string GetName() const override { return "grid"; }
    [[nodiscard]] std::uint64_t GetRevision() const override { return grid_.GetRevision(); }

    [[nodiscard]] bool IsBarred(const Bot& bot, Vec3f from, Vec3f to) const override {
        constexpr float kLooksPerCell = 4;
        constexpr float kMostLooks = 4096;
        const detail::Rules rules = detail::RulesOf(bot);
        const int looks = 1 + static_cast<int>(std::min(
                                  kLooksPerCell * PlanDistance(from, to) / Layout().cellSize, kMostLooks));
        for (int look = 1; look <= looks; ++look) {
            const GridCell cell =
                Layout().CellAt(Lerp(from, to, static_cast<float>(look) / static_cast<float>(looks)));
            if (grid_.IsBlocked(cell)) return true;
            if (rules.logic->kind != detail::LogicKind::PerTriangle &&
                !detail::IsUsable(rules.logic->tagCost(rules.userData, grid_.GetTag(cell))))
                return true;
        }
        return false;
    }

    std::optional<Plan> MakePlan(const PlanRequest& request) override {
        if (!profile_) Begin(request);
        while (HasAnswer(request.bot)) {
            const bool isPartial = failure_ != GridResult::NotDone;
            if (query_.GetResult() == GridResult::Found) {
                const Vec3f end = isPartial ? Layout().CentreOf(query_.GetDestCell()) : request.to;
                return Conclude({.steps = StepsOfCells(request.from, end), .isPartial = isPartial});
            }
            if (isPartial) {
                DropCellsLike(query_.GetDestCell(), nearby_);
            } else {
                failure_ = query_.GetResult();
                nearby_ = OpenCellsNear(request);
            }
            if (nearby_.empty()) return Conclude(detail::FailedPlan(FailureOnGrid(failure_), request));
            query_.Initialize(query_.GetStartCell(), nearby_.front());
        }
        return std::nullopt;
    }

    void Cancel() override {
        detail::Access::GetQueuePlace(query_).Leave();
        profile_.reset();
    }
    [[nodiscard]] std::size_t GetMemoryUsage() const override {
        return sizeof(*this) + query_.GetOwnMemoryUsage() + query_.GetCells().size_bytes() +
               detail::HeapBytes(nearby_);
    }

private:
    void Begin(const PlanRequest& request) {
        if (detail::BotRecord* bot = detail::RecordOf(request.bot)) BindRules(*bot, query_);
        CloseDoors(request);
        query_.Initialize(StartCell(request.from), Layout().CellAt(request.to));
        failure_ = GridResult::NotDone;
        profile_ = request.bot.GetProfile();
    }

    Plan Conclude(Plan plan) {
        Cancel();
        return plan;
    }

    /// An order from outside an update is answered at once. A search that starts inside one counts against
    /// the world's budget, beginning with what that update has left.
    bool HasAnswer(const Bot& bot) {
        QueryQueue* queue = bot.GetQueryQueue();
        const detail::BotSystem* system = detail::Access::GetSystem(bot);
        if (query_.IsFinished()) return true;
        if (queue == nullptr || (!queue->Contains(query_) && !system->IsNotifying() && !system->IsTimed())) {
            query_.PerformQueryBlocking();
            return true;
        }
        if (!queue->Contains(query_)) static_cast<void>(queue->Push(query_));
        detail::Access::GetState(*queue).RunOn(nullptr);
        if (query_.IsFinished()) queue->Cancel(query_);
        return query_.IsFinished();
    }

    [[nodiscard]] const GridLayout& Layout() const { return grid_.GetLayout(); }

    [[nodiscard]] PatchId PatchAt(GridCell cell) const {
        return detail::PatchOfCell(detail::Access::GetCells(grid_), cell);
    }

    /// By place, since the id of a patch changes when a cell is added to it.
    void CloseDoors(const PlanRequest& request) {
        detail::Vector<PatchId> patches;
        const auto close = [&](Vec3f place) {
            const PatchId patch = detail::IsInRange(place) ? PatchAt(Layout().CellAt(place)) : PatchId{};
            if (patch) patches.push_back(patch);
        };
        for (const StepSubject& subject : request.closed) {
            if (!subject.link && !subject.volume) close(subject.place);
        }
        if (const detail::Closures* closures = detail::ClosuresOf(request.bot)) {
            for (const detail::PatchAnchor& anchor : closures->GamesPatches()) close(anchor.place);
        }
        query_.SetClosedPatches(patches);
    }

    /// One who stands on the threshold of a door has yet to enter it. One who stands in a closed door leaves
    /// it by the nearest side, and does not go on through it.
    [[nodiscard]] GridCell StartCell(Vec3f from) const {
        const GridCell start = Layout().CellAt(from);
        const PatchId door = PatchAt(start);
        if (!door) return start;
        const detail::GridCells& cells = detail::Access::GetCells(grid_);
        std::pair<float, GridCell> nearest{HUGE_VALF, start};
        for (const std::uint32_t index : CellsOfPatch(cells, door)) {
            for (const GridCell next : detail::SideNeighbours(cells.CellOfIndex(index))) {
                const float distance = PlanDistance(Layout().CentreOf(next), from);
                if (distance < nearest.first && !grid_.IsBlocked(next) &&
                    grid_.GetTag(next) != grid_.GetTag(start))
                    nearest = {distance, next};
            }
        }
        constexpr float kThreshold = 0.06F;
        const Vec3f away = Layout().CentreOf(nearest.second) - from;
        const bool isOnThreshold =
            std::max(std::fabs(away.x), std::fabs(away.z)) <= Layout().cellSize / 2 + kThreshold;
        return isOnThreshold || std::ranges::count(query_.GetClosedPatches(), door) != 0 ? nearest.second
                                                                                         : start;
    }

    /// The cells at which a partial route may end, nearest first.
    [[nodiscard]] detail::Vector<GridCell> OpenCellsNear(const PlanRequest& request) const {
        constexpr float kMostCellsAway = 64;
        const float reach = std::min(request.closestDistance, kMostCellsAway * Layout().cellSize);
        const auto distanceOf = [&](GridCell cell) {
            return PlanDistance(Layout().CentreOf(cell), request.to);
        };
        const GridCell low = Layout().CellAt(request.to - Vec3f{reach, 0, reach});
        const GridCell high = Layout().CellAt(request.to + Vec3f{reach, 0, reach});
        detail::Vector<GridCell> cells;
        for (int row = low.row; row <= high.row; ++row) {
            for (int column = low.column; column <= high.column; ++column) {
                if (!grid_.IsBlocked({column, row}) && distanceOf({column, row}) < reach)
                    cells.push_back({column, row});
            }
        }
        detail::Sort(cells, {},
                     [&](GridCell cell) { return std::tuple(distanceOf(cell), cell.row, cell.column); });
        return cells;
    }

    /// Ground of one tag that joins an unreachable cell is unreachable too, which saves a search a cell.
    void DropCellsLike(GridCell failed, detail::Vector<GridCell>& cells) const {
        const auto claim = [&](GridCell cell) { return std::erase(cells, cell) != 0; };
        detail::Vector<GridCell> dropped;
        detail::Spread(failed, dropped, claim, [&](GridCell at, const auto& offer) {
            for (const GridCell next : detail::SideNeighbours(at)) {
                if (!grid_.IsBlocked(next) && grid_.GetTag(next) == grid_.GetTag(failed)) offer(next);
            }
        });
    }

    /// The true ends stand in for the centres of their cells. A straight run of cells is open a cell wide,
    /// so that is safe, and a bot that plans again does not walk back to a centre.
    [[nodiscard]] PathSteps StepsOfCells(Vec3f from, Vec3f to) const {
        const std::span<const GridCell> cells = query_.GetCells();
        const auto moveTo = [&](std::size_t index) {
            return std::pair(cells[index].column - cells[index - 1].column,
                             cells[index].row - cells[index - 1].row);
        };
        PathSteps steps{{{from.x, Layout().origin.y, from.z}}};
        const GridCell under = Layout().CellAt(from);
        const bool backsOut =
            under != cells.front() && std::ranges::count(query_.GetClosedPatches(), PatchAt(under)) != 0;
        if (backsOut) steps.push_back({Layout().CentreOf(cells.front())});
        for (std::size_t index = 1; index < cells.size(); ++index) {
            const Vec3f centre = Layout().CentreOf(cells[index]);
            const NavTag& tag = grid_.GetTag(cells[index]);
            if (!tag.GetLabel().empty() && tag != grid_.GetTag(cells[index - 1])) {
                const Vec3f border = Lerp(Layout().CentreOf(cells[index - 1]), centre, 0.5F);
                steps.push_back({border,
                                 StepAction::Walk,
                                 tag.GetLabel(),
                                 {},
                                 {centre, {}, {}, tag.GetSmartObjectId(), PatchAt(cells[index])}});
            }
            if (index + 1 < cells.size() && moveTo(index) != moveTo(index + 1)) steps.push_back({centre});
        }
        steps.push_back({{to.x, Layout().origin.y, to.z}});
        return steps;
    }

    const WalkGrid& grid_;
    /// Set while a request is under way. It may own the user data.
    std::shared_ptr<const NavigationProfileBase> profile_;
    GridQuery<> query_;
    GridResult failure_ = GridResult::NotDone;  ///< Of the search for the goal itself.
    detail::Vector<GridCell> nearby_;           ///< Where a partial route may yet end.
};

}  // namespace

std::unique_ptr<IPlanner> MakeGridPlanner(const WalkGrid& grid, GridSearch search) {
    return std::make_unique<GridPlanner>(grid, search);
}

}  // namespace wend
