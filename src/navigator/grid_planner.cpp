#include <algorithm>
#include <tuple>

#include "bot/bot_access.h"
#include "bot/follow/grid_ground.h"
#include "core/maths/ordering.h"
#include "core/memory/heap_bytes.h"
#include "core/spread.h"
#include "grid/grid_patches.h"
#include "navigator/grid_ends.h"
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

/// Where a move between the places of two neighbouring cells leaves the first.
Vec3f BorderBetween(Vec3f from, Vec3f to, const detail::CellBody& body) {
    if (body.Span() % 2 != 0) return Lerp(from, to, 0.5F);
    // These places lie at the cells' far corners.
    return to.x > from.x || to.z > from.z ? from : to;
}

class GridPlanner final : public IPlanner, public detail::HookAllocated {
public:
    GridPlanner(const WalkGrid& grid, GridSearch search) : grid_(grid) {
        query_.BindToGrid(&grid);
        query_.SetSearch(search);
    }

    [[nodiscard]] std::string GetName() const override { return "grid"; }
    [[nodiscard]] std::uint64_t GetRevision() const override { return grid_.GetRevision(); }
    [[nodiscard]] const WalkGrid* GetGridOfRoute() const override { return &grid_; }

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
        const detail::CellWalls walls = WallsFor(bot);
        return walls.body.Half() > 0 && !detail::CellWalls{walls.cells, walls.body}.IsWalkable(
                                            detail::Vec2d::Of(from), detail::Vec2d::Of(to));
    }

    std::optional<Plan> MakePlan(const PlanRequest& request) override {
        if (!profile_ && !Begin(request))
            return Conclude(detail::FailedPlan(NavigationFailure::TooBig, request));
        while (HasAnswer(request.bot)) {
            const bool isFound = query_.GetResult() == GridResult::Found;
            if (stage_ == Stage::Blame)
                return Conclude(detail::FailedPlan(isFound ? NavigationFailure::TooBig : failure_, request));
            if (isFound)
                return Conclude({.steps = StepsOfCells(request), .isPartial = stage_ == Stage::Near});
            if (!SearchOn(request)) return Conclude(detail::FailedPlan(failure_, request));
        }
        return std::nullopt;
    }

    void Cancel() override {
        detail::Access::GetQueuePlace(query_).Leave();
        profile_.reset();
    }
    [[nodiscard]] std::size_t GetMemoryUsage() const override {
        return sizeof(*this) + query_.GetOwnMemoryUsage() + query_.GetCells().size_bytes() +
               detail::HeapBytes(nearby_, closedCells_);
    }

private:
    enum class Stage : std::uint8_t {
        Goal,
        Near,   ///< The goal is out of reach, and a cell near it may do.
        Blame,  ///< There is no route, and this finds out whether a small body would have one.
    };

    [[nodiscard]] float RadiusOf(const Bot& bot) const {
        const detail::BotRecord* record = detail::RecordOf(bot);
        return record != nullptr ? detail::RadiusOnGrid(*record, detail::Access::GetCells(grid_)) : 0;
    }

    [[nodiscard]] detail::CellWalls WallsFor(const Bot& bot) const {
        const detail::Rules rules = detail::RulesOf(bot);
        const bool readsTags = rules.logic != nullptr && rules.logic->kind != detail::LogicKind::PerTriangle;
        return {detail::Access::GetCells(grid_), detail::CellBody(Layout(), RadiusOf(bot)),
                readsTags ? rules.logic : nullptr, rules.userData, closedCells_};
    }

    /// False if the bot has no room where it is.
    bool Begin(const PlanRequest& request) {
        if (detail::BotRecord* bot = detail::RecordOf(request.bot)) BindRules(*bot, query_);
        CloseDoors(request);
        SetRadius(RadiusOf(request.bot));
        const detail::CellWalls walls = WallsFor(request.bot);
        // The search says what is wrong with an end that is left as it is.
        const detail::GridEnd start{StartCell(request.from), request.from};
        const detail::GridEnd goal{Layout().CellAt(request.to), request.to};
        const auto fit = [&](const detail::GridEnd& end, bool isGoal) {
            return grid_.IsBlocked(end.cell) ? end : FitEnd(walls, end.place, end.cell, isGoal);
        };
        const std::optional<detail::GridEnd> fitted = fit(start, false);
        if (!fitted) return false;
        start_ = *fitted;
        goal_ = fit(goal, true).value_or(goal);
        stage_ = Stage::Goal;
        query_.Initialize(start_.cell, goal_.cell);
        profile_ = request.bot.GetProfile();
        return true;
    }

    /// With no database, which would make ground for a body that is not going to walk on it.
    void SetRadius(float radius) {
        query_.BindToDatabase(nullptr);
        query_.SetBody({.radius = radius});
    }

    /// Follows a search that has failed with the next one. False if none is left.
    bool SearchOn(const PlanRequest& request) {
        const detail::CellWalls walls = WallsFor(request.bot);
        if (std::exchange(stage_, Stage::Near) == Stage::Near) {
            DropCellsLike(query_.GetDestCell(), nearby_);
        } else {
            const bool isTight =
                query_.GetResult() == GridResult::GoalBlocked && !grid_.IsBlocked(goal_.cell);
            failure_ = isTight ? NavigationFailure::TooBig : FailureOnGrid(query_.GetResult());
            nearby_ = OpenCellsNear(request, walls.body);
        }
        if (!nearby_.empty()) {
            goal_ = {nearby_.front(), walls.body.PlaceOf(Layout(), nearby_.front())};
            query_.Initialize(start_.cell, goal_.cell);
            return true;
        }
        if (failure_ != NavigationFailure::Unreachable || walls.body.Span() == 1) return false;
        stage_ = Stage::Blame;
        SetRadius(0);
        query_.Initialize(start_.cell, Layout().CellAt(request.to));
        return true;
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
        closedCells_.clear();
        for (const PatchId patch : patches)
            std::ranges::copy(CellsOfPatch(detail::Access::GetCells(grid_), patch),
                              std::back_inserter(closedCells_));
        detail::Sort(closedCells_);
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
    [[nodiscard]] detail::Vector<GridCell> OpenCellsNear(const PlanRequest& request,
                                                         const detail::CellBody& body) const {
        constexpr float kMostCellsAway = 64;
        const float reach = std::min(request.closestDistance, kMostCellsAway * Layout().cellSize);
        const auto distanceOf = [&](GridCell cell) {
            return PlanDistance(body.PlaceOf(Layout(), cell), request.to);
        };
        const GridCell low = Layout().CellAt(request.to - Vec3f{reach, 0, reach});
        const GridCell high = Layout().CellAt(request.to + Vec3f{reach, 0, reach});
        detail::Vector<GridCell> cells;
        for (int row = low.row; row <= high.row; ++row) {
            for (int column = low.column; column <= high.column; ++column) {
                if (distanceOf({column, row}) < reach &&
                    body.HasRoom(detail::Access::GetCells(grid_), {column, row}))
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

    /// A search may pass a corner by way of the one cell beside it that it may enter. A bot cannot keep to so
    /// fine a line, and goes through that cell.
    [[nodiscard]] detail::Vector<GridCell> CellsToWalk(const detail::CellWalls& walls) const {
        const auto mayMove = [&](GridCell from, GridCell to) {
            return walls.IsClear(detail::Vec2d::Of(walls.body.PlaceOf(Layout(), from)),
                                 detail::Vec2d::Of(walls.body.PlaceOf(Layout(), to)));
        };
        const bool hasBorders =
            !walls.closed.empty() || (walls.logic != nullptr && walls.logic->checksTransitions);
        detail::Vector<GridCell> cells;
        for (const GridCell to : query_.GetCells()) {
            const GridCell from = cells.empty() ? to : cells.back();
            if (hasBorders && from.column != to.column && from.row != to.row) {
                const GridCell one{to.column, from.row};
                const GridCell other{from.column, to.row};
                const bool isOneOpen = mayMove(from, one) && mayMove(one, to);
                if (isOneOpen != (mayMove(from, other) && mayMove(other, to)))
                    cells.push_back(isOneOpen ? one : other);
            }
            cells.push_back(to);
        }
        return cells;
    }

    /// The true ends stand in for the centres of their cells. A straight run of cells is open a cell wide,
    /// so that is safe for a point, and a bot that plans again does not walk back to a centre.
    [[nodiscard]] PathSteps StepsOfCells(const PlanRequest& request) const {
        const detail::CellWalls walls = WallsFor(request.bot);
        const auto placeOf = [&](GridCell cell) { return walls.body.PlaceOf(Layout(), cell); };
        const Vec3f from = request.from;
        const detail::Vector<GridCell> cells = CellsToWalk(walls);
        const auto moveTo = [&](std::size_t index) {
            return std::pair(cells[index].column - cells[index - 1].column,
                             cells[index].row - cells[index - 1].row);
        };
        PathSteps steps{{{from.x, Layout().origin.y, from.z}}};
        const GridCell under = Layout().CellAt(from);
        const bool backsOut =
            under != cells.front() && std::ranges::count(query_.GetClosedPatches(), PatchAt(under)) != 0;
        if (start_.place.Plan() != from.Plan()) steps.push_back({start_.place});
        if (backsOut) steps.push_back({placeOf(cells.front())});
        const std::size_t lastOfStart = steps.size() - 1;
        for (std::size_t index = 1; index < cells.size(); ++index) {
            const Vec3f centre = Layout().CentreOf(cells[index]);
            const NavTag& tag = grid_.GetTag(cells[index]);
            if (!tag.GetLabel().empty() && tag != grid_.GetTag(cells[index - 1])) {
                const Vec3f border =
                    BorderBetween(placeOf(cells[index - 1]), placeOf(cells[index]), walls.body);
                steps.push_back({border,
                                 StepAction::Walk,
                                 tag.GetLabel(),
                                 {},
                                 {centre, {}, {}, tag.GetSmartObjectId(), PatchAt(cells[index])}});
            }
            if (index + 1 < cells.size() && moveTo(index) != moveTo(index + 1))
                steps.push_back({placeOf(cells[index])});
        }
        steps.push_back({{goal_.place.x, Layout().origin.y, goal_.place.z}});
        // A body may catch on a corner all the same, and so may a point beside a closed door.
        const auto goByUnlessClear = [&](std::size_t leg, GridCell cell) {
            if (!walls.IsClear(detail::Vec2d::Of(steps[leg].position),
                               detail::Vec2d::Of(steps[leg + 1].position)))
                steps.insert(steps.begin() + static_cast<std::ptrdiff_t>(leg) + 1, PathStep{placeOf(cell)});
        };
        goByUnlessClear(lastOfStart, cells.front());
        goByUnlessClear(steps.size() - 2, cells.back());
        return steps;
    }

    const WalkGrid& grid_;
    /// Set while a request is under way. It may own the user data.
    std::shared_ptr<const NavigationProfileBase> profile_;
    GridQuery<> query_;
    detail::Vector<std::uint32_t> closedCells_;  ///< Of the last request, sorted.
    Stage stage_ = Stage::Goal;
    detail::GridEnd start_;
    detail::GridEnd goal_;                                 ///< Or what stands for it.
    NavigationFailure failure_ = NavigationFailure::None;  ///< Of the search for the goal itself.
    detail::Vector<GridCell> nearby_;                      ///< Where a partial route may yet end.
};

}  // namespace

std::unique_ptr<IPlanner> MakeGridPlanner(const WalkGrid& grid, GridSearch search) {
    return std::make_unique<GridPlanner>(grid, search);
}

}  // namespace wend
