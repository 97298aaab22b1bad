#include "bake/tile/cut_cell.h"

namespace wend::detail {
namespace {

constexpr std::array<Vec2f, 4> kCornerOffsets{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

/// Where the room begins or ends on a side of the cell, and the limit there, as seen from the low corner.
struct RunEnd {
    Point offset;
    RoomLimit limit;
};

class CellCutter {
public:
    CellCutter(const FloorGrid& grid, const Clearance& clearance, const CellCorners& corners)
        : units_(grid.cellUnits), clearance_(&clearance), corners_(corners) {}

    /// Side k runs from corner k to the next.
    [[nodiscard]] std::optional<std::array<RunEnd, 2>> RunOnSide(std::size_t k) const {
        // It is measured from its low end, as the cell beyond it does.
        const std::size_t low = k < 2 ? k : (k + 1) % 4;
        const std::size_t high = k < 2 ? k + 1 : k;
        const CellSide side = k % 2 == 0 ? kPlusX : kPlusZ;
        const std::optional<FreeRun> run = clearance_->RunToward(corners_[low], side);
        if (!run) return {};
        const std::int32_t from = IsFree(low) ? 0 : Inside(run->from);
        const std::int32_t to = IsFree(high) ? units_ : Inside(run->to);
        if (from >= to) return {};
        const Vec2f start = kCornerOffsets[low];
        const auto end = [&](std::int32_t along, const RoomLimit& limit) {
            return RunEnd{{start.x > 0 ? units_ : along * kCellSteps[side].x,
                           start.z > 0 ? units_ : along * kCellSteps[side].z},
                          limit.From(start * -1)};
        };
        const std::array ends{end(from, run->fromLimit), end(to, run->toLimit)};
        return k < 2 ? ends : std::array{ends[1], ends[0]};
    }

    /// The corner of a room, where the wall that leaves one side meets another on its way to the next.
    [[nodiscard]] std::optional<Point> WallCorner(const RunEnd& from, const RunEnd& to) const {
        constexpr float kLeastTurn = 0.05F;
        constexpr float kOnWall = 0.03F;
        const RoomLimit& a = from.limit;
        const RoomLimit& b = to.limit;
        const float turn = Cross(a.away, b.away);
        if (turn < kLeastTurn) return {};
        const Vec2f at{(b.gap * a.away.z - a.gap * b.away.z) / turn,
                       (a.gap * b.away.x - b.gap * a.away.x) / turn};
        if (std::min(at.x, at.z) < 0 || std::max(at.x, at.z) > 1) return {};
        const std::size_t nearest = at.z < 0.5F ? std::size_t{at.x >= 0.5F} : 3 - std::size_t{at.x >= 0.5F};
        if (clearance_->DepthAt(corners_[nearest], at - kCornerOffsets[nearest]) < -kOnWall) return {};
        const Point corner{Inside(at.x), Inside(at.z)};
        if (Orient(from.offset, corner, to.offset) <= 0) return {};
        return corner;
    }

private:
    [[nodiscard]] bool IsFree(std::size_t corner) const { return clearance_->IsFree(corners_[corner]); }
    [[nodiscard]] std::int32_t Inside(float fraction) const {
        return std::clamp(RoundUnits(double{fraction} * units_), 1, units_ - 1);
    }

    std::int32_t units_;
    const Clearance* clearance_;
    CellCorners corners_;
};

}  // namespace

CutCell CutCellToRoom(const FloorGrid& grid, const Clearance& clearance, const CellCorners& corners) {
    const CellCutter cutter(grid, clearance, corners);
    boost::container::static_vector<std::pair<CellSide, std::array<RunEnd, 2>>, 4> runs;
    for (std::size_t k = 0; k < 4; ++k) {
        if (const auto run = cutter.RunOnSide(k)) runs.emplace_back(kOutlineSides[k], *run);
    }
    // Across a step, the two walls are those of bodies at different heights.
    const auto heightOf = [&](std::uint32_t floor) { return grid.floors[floor].y; };
    const auto [lowest, highest] = std::ranges::minmax(corners, {}, heightOf);
    const bool hasStep = heightOf(highest) - heightOf(lowest) > grid.cellSize;
    CutCell outline;
    for (std::size_t k = 0; k < runs.size(); ++k) {
        const auto& [side, ends] = runs[k];
        const RunEnd& next = runs[(k + 1) % runs.size()].second[0];
        outline.push_back({ends[0].offset, side});
        if (ends[1].offset == next.offset) continue;
        outline.push_back({ends[1].offset, {}});
        if (hasStep) continue;
        if (const std::optional<Point> corner = cutter.WallCorner(ends[1], next))
            outline.push_back({*corner, {}});
    }
    if (outline.size() < 3) outline.clear();
    return outline;
}

}  // namespace wend::detail
