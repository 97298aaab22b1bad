#include "grid/cell_search.h"

#include <algorithm>
#include <cstdlib>
#include <numbers>
#include <span>
#include <tuple>

#include "core/maths/ordering.h"
#include "grid/jump_scan.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// The four straight moves come first.
constexpr std::array<GridCell, 8> kGridMoves{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
/// Sums of the same moves in another order differ by less than this share.
constexpr double kGridRounding = 1e-11;

double OctileDistance(GridCell a, GridCell b) {
    const int across = std::abs(a.column - b.column);
    const int along = std::abs(a.row - b.row);
    return std::max(across, along) + (std::numbers::sqrt2 - 1) * std::min(across, along);
}

/// The last move on the way from `parent` to `cell`.
GridCell LastMove(GridCell parent, GridCell cell) {
    const int across = cell.column - parent.column;
    const int along = cell.row - parent.row;
    return {std::abs(across) >= std::abs(along) ? std::clamp(across, -1, 1) : 0,
            std::abs(along) >= std::abs(across) ? std::clamp(along, -1, 1) : 0};
}

}  // namespace

bool CellSearch::Candidate::IsWorseThan(const Candidate& other) const {
    return std::tie(estimate, other.cost, cell.row, cell.column) >
           std::tie(other.estimate, cost, other.cell.row, other.cell.column);
}

GridResult CellSearch::Begin(const Request& request) {
    ++serial_;
    from_ = request.from;
    to_ = request.to;
    revision_ = request.cells.revision;
    if (request.logic.kind == LogicKind::PerTriangle) return GridResult::InvalidLogic;
    const CostRange range =
        rules_.Begin(request.cells, request.logic, request.userData, request.closed, request.radius);
    if (range.hasInvalid) return GridResult::InvalidCost;
    if (const GridResult fault = CheckEnds(); fault != GridResult::NotDone) return fault;

    leastMultiplier_ = range.least;
    const bool isUniform = range.least == range.greatest && !rules_.ChecksTransitions();
    method_ = isUniform && rules_.Body().Span() == 1 ? Method::Jumping : Method::EveryNeighbour;
    if (request.search == GridSearch::BreadthFirst) method_ = Method::BreadthFirst;
    if (++stamp_ == 0) {
        pages_.clear();
        stamp_ = 1;
    }
    pages_.resize(std::max(pages_.size(), request.cells.ChunkCount()));
    open_.clear();
    nextOpen_ = 0;
    Offer(from_, from_, 0);
    return GridResult::NotDone;
}

GridResult CellSearch::CheckEnds() const {
    const GridCells& cells = rules_.Cells();
    if (!cells.Layout().Contains(from_)) return GridResult::StartOutside;
    if (!cells.Layout().Contains(to_)) return GridResult::GoalOutside;
    if (!rules_.Body().HasRoom(cells, from_)) return GridResult::StartBlocked;
    if (!rules_.Body().HasRoom(cells, to_)) return GridResult::GoalBlocked;
    if (!rules_.Allows(from_)) return GridResult::StartForbidden;
    return rules_.Allows(to_) ? GridResult::NotDone : GridResult::GoalForbidden;
}

CellSearch::Node& CellSearch::NodeAt(GridCell cell) {
    Owned<NodePage>& page = pages_[rules_.Cells().ChunkOf(cell)];
    if (!page) page = MakeOwned<NodePage>();
    return (*page)[(cell.row & (kChunkSide - 1)) * kChunkSide + (cell.column & (kChunkSide - 1))];
}

void CellSearch::Offer(GridCell cell, GridCell parent, double cost) {
    Node& node = NodeAt(cell);
    if (node.stamp == stamp_ && cost >= node.cost * (1 - kGridRounding)) return;
    node = {cost, stamp_, static_cast<std::int16_t>(parent.column), static_cast<std::int16_t>(parent.row)};
    // Slightly too high, so that rounding cannot make the search spread over all routes of equal cost.
    const double remaining = OctileDistance(cell, to_) * leastMultiplier_ * (1 + 100 * kGridRounding);
    open_.push_back({cost + remaining, cost, cell});
    if (method_ == Method::BreadthFirst) return;
    PushHeap(open_, [](const Candidate& a, const Candidate& b) { return a.IsWorseThan(b); });
}

CellSearch::Candidate CellSearch::TakeBest() {
    if (method_ == Method::BreadthFirst) return open_[nextOpen_++];
    PopHeap(open_, [](const Candidate& a, const Candidate& b) { return a.IsWorseThan(b); });
    const Candidate best = open_.back();
    open_.pop_back();
    return best;
}

GridResult CellSearch::Run(std::uint64_t& steps) {
    while (nextOpen_ < open_.size()) {
        if (steps == 0) return GridResult::NotDone;
        const Candidate best = TakeBest();
        if (best.cost > NodeAt(best.cell).cost) continue;
        if (best.cell == to_) return GridResult::Found;
        steps -= std::min(steps, method_ == Method::Jumping ? OfferJumps(best) : OfferNeighbours(best));
    }
    return GridResult::Unreachable;
}

std::uint64_t CellSearch::OfferNeighbours(const Candidate& from) {
    const bool countsMoves = method_ == Method::BreadthFirst;
    for (const GridCell move : std::span(kGridMoves).first(countsMoves ? 4 : 8)) {
        if (!rules_.MayMove(from.cell, move)) continue;
        Offer(Moved(from.cell, move), from.cell,
              from.cost + (countsMoves ? 1 : rules_.CostOf(from.cell, move)));
    }
    return 1;
}

/// Diagonal jumps offer what their scans find, so every cell here but the ends was come to straight.
std::uint64_t CellSearch::OfferJumps(const Candidate& from) {
    std::uint64_t steps = 0;
    if (from.cell == from_) {
        for (const GridCell move : kGridMoves) steps += Jump(from, move);
        return steps;
    }
    const GridCell ahead = LastMove(NodeAt(from.cell).Parent(), from.cell);
    const GridCell behind = Moved(from.cell, {-ahead.column, -ahead.row});
    steps = Jump(from, ahead);
    for (const GridCell aside : {GridCell{ahead.row, ahead.column}, {-ahead.row, -ahead.column}}) {
        const bool isPastCorner =
            rules_.Allows(Moved(from.cell, aside)) && !rules_.Allows(Moved(behind, aside));
        if (isPastCorner) steps += Jump(from, aside) + Jump(from, Moved(ahead, aside));
    }
    return steps;
}

std::uint64_t CellSearch::Jump(const Candidate& from, GridCell move) {
    const auto offer = [&](std::optional<GridCell> cell) {
        if (cell) Offer(*cell, from.cell, from.cost + OctileDistance(from.cell, *cell) * leastMultiplier_);
    };
    if (move.column == 0 || move.row == 0) {
        offer(ScanToJumpPoint(rules_, from.cell, move, to_));
        return 1;
    }
    std::uint64_t steps = 1;
    for (GridCell cell = from.cell; rules_.MayMove(cell, move); ++steps) {
        cell = Moved(cell, move);
        if (cell == to_) {
            offer(cell);
            break;
        }
        offer(ScanToJumpPoint(rules_, cell, {move.column, 0}, to_));
        offer(ScanToJumpPoint(rules_, cell, {0, move.row}, to_));
    }
    return steps;
}

void CellSearch::WriteRoute(Vector<GridCell>& cells, Path& path) {
    cells.assign(1, to_);
    while (cells.back() != from_) {
        const GridCell parent = NodeAt(cells.back()).Parent();
        while (cells.back() != parent) {
            const GridCell move = LastMove(parent, cells.back());
            cells.push_back(Moved(cells.back(), {-move.column, -move.row}));
        }
    }
    std::ranges::reverse(cells);

    const GridLayout& layout = rules_.Cells().Layout();
    const CellBody& body = rules_.Body();
    std::size_t end = 0;
    while (end + 1 < cells.size()) {
        const GridCell corner = cells[end];
        const GridCell move = LastMove(corner, cells[end + 1]);
        double cost = 0;
        for (; end + 1 < cells.size() && Moved(cells[end], move) == cells[end + 1]; ++end)
            cost += rules_.CostOf(cells[end], move);
        path.Append(
            {.position = body.PlaceOf(layout, corner), .cost = static_cast<float>(cost * layout.cellSize)});
    }
    if (path.IsEmpty()) path.Append({body.PlaceOf(layout, from_)});
    path.Append({body.PlaceOf(layout, to_)});
}

}  // namespace wend::detail
