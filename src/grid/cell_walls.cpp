#include "grid/cell_walls.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "grid/grid_rules.h"

namespace wend::detail {
namespace {

/// In metres. One who is no deeper than this in a wall or a door is still outside it.
constexpr double kDeepestThreshold = 0.1;

/// A column and a row, or a position in cells from the grid's origin.
template <class Number>
using ByAxis = std::array<Number, 2>;

ByAxis<double> InCells(const GridLayout& layout, Vec2d place) {
    return {(place.x - layout.origin.x) / layout.cellSize, (place.z - layout.origin.z) / layout.cellSize};
}

int WholeCells(double cells) {
    constexpr double kFarOutside = 1e6;
    return static_cast<int>(std::floor(std::clamp(cells, -kFarOutside, kFarOutside)));
}

GridCell CellOf(ByAxis<double> place, double offset = 0) {
    return {WholeCells(place[0] + offset), WholeCells(place[1] + offset)};
}

/// One move, from each line between cells that the body's front or centre comes to, to the next.
class CellMover {
public:
    CellMover(const CellWalls& walls, Vec2d from)
        : walls_(walls),
          layout_(walls.cells.Layout()),
          half_(walls.body.Half()),
          skin_(SkinAt(from) / layout_.cellSize),
          at_(InCells(layout_, from)) {}

    MoveEnd Run(const Move& move) {
        MoveEnd end{move.face, move.to};
        if (!layout_.Contains(CellOf(at_))) return end;
        // The walls give way by as much as it is in them, so it neither jumps out nor gets further in.
        const ByAxis<double> out = WayOut();
        at_ = {at_[0] + out[0], at_[1] + out[1]};
        if (!IsOpenBlock(walls_.cells, CellOf(at_, -half_), CellOf(at_, half_))) half_ = 0;
        const ByAxis<double> start = at_;
        way_ = {(move.to.x - move.from.x) / layout_.cellSize, (move.to.z - move.from.z) / layout_.cellSize};
        for (const int axis : {0, 1}) {
            sign_[axis] = way_[axis] < 0 ? -1 : 1;
            centre_[axis] = WholeCells(at_[axis]);
            front_[axis] = WholeCells(at_[axis] + sign_[axis] * half_);
        }
        while (const std::optional<int> axis = GoToWall()) {
            if (!std::exchange(end.hasHit, true)) {
                const auto back = static_cast<float>(-sign_[*axis]);
                end.hitNormal = *axis == 0 ? Vec2f{back, 0} : Vec2f{0, back};
                end.hitDistance = static_cast<float>(std::fabs(at_[*axis] - start[*axis]) * layout_.cellSize);
            }
            if (!move.slides) break;
            way_[*axis] = 0;
        }
        if (end.hasHit)
            end.position = move.from + Vec2d{at_[0] - start[0], at_[1] - start[1]} * layout_.cellSize;
        return end;
    }

private:
    struct Line {
        double share = HUGE_VAL;  ///< Of what is left of the move.
        int axis = 0;
        bool isAtFront = false;
    };

    [[nodiscard]] Line NextLine() const {
        Line next;
        for (const int axis : {0, 1}) {
            if (way_[axis] == 0) continue;
            for (const bool isAtFront : {true, false}) {
                const int line = (isAtFront ? front_ : centre_)[axis] + (sign_[axis] > 0 ? 1 : 0);
                const double gap = (line - at_[axis]) * sign_[axis] - (isAtFront ? half_ : 0) - skin_;
                const double share = std::max(0.0, gap) / std::fabs(way_[axis]);
                if (share < next.share) next = {share, axis, isAtFront};
            }
        }
        return next;
    }

    /// Returns the axis along which a wall stops it, or nothing at the end of the move.
    std::optional<int> GoToWall() {
        for (;;) {
            const Line line = NextLine();
            for (const int axis : {0, 1}) {
                const double step = way_[axis] * std::min(line.share, 1.0);
                at_[axis] += step;
                way_[axis] -= step;
            }
            if (line.share >= 1) return {};
            if (!(line.isAtFront ? HasRoomAhead(line.axis) : MayCentreCross(line.axis))) return line.axis;
            (line.isAtFront ? front_ : centre_)[line.axis] += sign_[line.axis];
        }
    }

    [[nodiscard]] bool HasRoomAhead(int axis) const {
        const int other = 1 - axis;
        const int ahead = front_[axis] + sign_[axis];
        // Within the skin of a line, the front counts as over it.
        const int back = WholeCells(at_[other] - sign_[other] * half_);
        const int low = std::min(back, front_[other]);
        const int high = std::max(back, front_[other]);
        return axis == 0 ? IsOpenBlock(walls_.cells, {ahead, low}, {ahead, high})
                         : IsOpenBlock(walls_.cells, {low, ahead}, {high, ahead});
    }

    [[nodiscard]] bool MayCentreCross(int axis) const {
        const GridCell counted{centre_[0], centre_[1]};
        // Within the skin of the other line, it may end up on either side of that.
        const GridCell real =
            axis == 0 ? GridCell{centre_[0], WholeCells(at_[1])} : GridCell{WholeCells(at_[0]), centre_[1]};
        return MayLeave(counted, axis) && (real == counted || MayLeave(real, axis));
    }

    [[nodiscard]] bool MayLeave(GridCell from, int axis) const {
        const GridCell to = Moved(from, axis == 0 ? GridCell{sign_[0], 0} : GridCell{0, sign_[1]});
        const std::uint32_t fromTag = walls_.cells.OpenTagOf(from);
        const std::uint32_t toTag = walls_.cells.OpenTagOf(to);
        // One who is deep in a closed door has to cross more of it to get out.
        if (toTag == fromTag) return toTag != kNone;
        if (!Allows(to)) return false;
        if (fromTag == kNone || walls_.logic == nullptr || !walls_.logic->checksTransitions) return true;
        const Vec3f middle = (layout_.CentreOf(from) + layout_.CentreOf(to)) * 0.5F;
        const auto mayEnter = [&](std::uint32_t left, std::uint32_t entered) {
            return walls_.logic->canEnter(walls_.userData, walls_.cells.Tag(left), walls_.cells.Tag(entered),
                                          middle);
        };
        const bool isMeant =
            !walls_.aim ||
            (WholeCells(InCells(layout_, *walls_.aim)[axis]) - centre_[axis]) * sign_[axis] > 0;
        return mayEnter(fromTag, toTag) && (isMeant || mayEnter(toTag, fromTag));
    }

    [[nodiscard]] bool Allows(GridCell cell) const {
        const std::uint32_t tag = walls_.cells.OpenTagOf(cell);
        return tag != kNone &&
               !std::ranges::binary_search(walls_.closed,
                                           static_cast<std::uint32_t>(walls_.cells.IndexOf(cell))) &&
               (walls_.logic == nullptr ||
                IsUsable(walls_.logic->tagCost(walls_.userData, walls_.cells.Tag(tag))));
    }

    [[nodiscard]] bool MayStandAt(ByAxis<double> place) const {
        return IsOpenBlock(walls_.cells, CellOf(place, -half_), CellOf(place, half_)) &&
               Allows(CellOf(place));
    }

    /// The least shift that takes it off a threshold. Zero if it is on none.
    [[nodiscard]] ByAxis<double> WayOut() const {
        if (MayStandAt(at_)) return {};
        const auto shiftsFrom = [&](double at) {
            const auto back = [&](double edge) { return std::floor(edge) - edge - skin_; };
            const auto on = [&](double edge) { return std::floor(edge) + 1 - edge + skin_; };
            return std::array{0.0, back(at), on(at), back(at + half_), on(at - half_)};
        };
        ByAxis<double> best{};
        double least = kDeepestThreshold / layout_.cellSize;
        for (const double x : shiftsFrom(at_[0])) {
            for (const double z : shiftsFrom(at_[1])) {
                const double length = Length(Vec2d{x, z});
                if (length >= least || !MayStandAt({at_[0] + x, at_[1] + z})) continue;
                best = {x, z};
                least = length;
            }
        }
        return best;
    }

    const CellWalls& walls_;
    const GridLayout& layout_;
    double half_;
    double skin_;
    ByAxis<double> at_;
    ByAxis<double> way_{};  ///< What is left of the move.
    ByAxis<int> sign_{};
    ByAxis<int> centre_{};  ///< The cell that the centre is in.
    ByAxis<int> front_{};   ///< The same for the corner that leads.
};

}  // namespace

MoveEnd CellWalls::Slide(const Move& move) const {
    return CellMover(*this, move.from).Run(move);
}

bool CellWalls::IsClear(Vec2d from, Vec2d to) const {
    return Length(Slide({kNone, from, to}).position - to) <= 4 * SkinAt(to);
}

bool CellWalls::IsWalkable(Vec2d from, Vec2d to) const {
    constexpr double kLongestBrush = 0.15;
    const MoveEnd hit = Slide({kNone, from, to, kForbidden, false});
    if (!hit.hasHit) return true;
    const Vec2d rest = to - hit.position;
    const Vec2d brush = rest * std::min(1.0, kLongestBrush / Length(rest));
    const Vec2d past = Slide({kNone, hit.position, hit.position + brush}).position;
    return IsClear(from, to) || (Length(past - hit.position) > Length(brush) / 4 && IsClear(past, to));
}

bool CellWalls::Fits(Vec2d place) const {
    const ByAxis<double> at = InCells(cells.Layout(), place);
    return IsOpenBlock(cells, CellOf(at, -body.Half()), CellOf(at, body.Half()));
}

std::optional<Vec3f> CellWalls::FindTurn(Vec2d from, Vec2d to) const {
    const int reach = 2 + body.Span();
    const GridCell wall = cells.Layout().CellAt(Slide({kNone, from, to, kForbidden, false}).position.At(0));
    std::optional<Vec3f> best;
    double least = HUGE_VAL;
    for (int row = wall.row - reach; row <= wall.row + reach; ++row) {
        for (int column = wall.column - reach; column <= wall.column + reach; ++column) {
            const Vec3f place = body.PlaceOf(cells.Layout(), {column, row});
            const Vec2d turn = Vec2d::Of(place);
            const double length = Length(turn - from) + Length(to - turn);
            if (length >= least || !IsClear(from, turn) || turn == to) continue;
            // A line that only just gets between two corners is no way for one who is a hair off it.
            const Vec2d aside = LeftOf(to - turn) * (SkinAt(turn) * 4 / Length(to - turn));
            if (!IsClear(turn + aside, to) || !IsClear(turn - aside, to)) continue;
            best = place;
            least = length;
        }
    }
    return best;
}

}  // namespace wend::detail
