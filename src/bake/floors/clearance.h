#pragma once

#include <optional>

#include "bake/floors/floor_index.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// One side of the room round a node, in cells: the body fits at an offset p if gap + Dot(away, p) >= 0.
struct RoomLimit {
    Vec2f away;
    float gap = 0;

    [[nodiscard]] float At(Vec2f offset) const { return gap + Dot(away, offset); }
    /// The same limit, as seen from a place at this offset.
    [[nodiscard]] RoomLimit From(Vec2f offset) const { return {away, At(offset)}; }
};

/// The stretch of a line of the grid on which the body fits, in cells from a node, and what ends it.
struct FreeRun {
    float from = 0;
    float to = 0;
    RoomLimit fromLimit;
    RoomLimit toLimit;
};

/// Where the body's centre fits, measured on the level's own triangles.
///
/// Each floor answers for the square of one cell's width around its node, with a straight limit for each
/// obstacle that is about a radius away. So the width of a door is known whichever way the grid lies.
class Clearance {
public:
    Clearance(const BakePlan& plan, const FloorGrid& grid);

    /// Keeps the body from the parts of triangles that it can neither step onto nor pass under.
    void KeepFromObstacles(std::span<const Facet> facets);
    /// Keeps the body from an edge at which the ground ends.
    void KeepFromLedge(const Facet& edge);
    /// Keeps the body from the nodes that have no floor, where no obstacle or ledge explains it.
    void KeepFromMissingFloors();
    /// Leaves no room round a node.
    void Shut(std::uint32_t floor) {
        firstLimit_[floor] = kShut;
        unshut_.Remove(floor);
    }

    /// The floors that are not shut.
    [[nodiscard]] const FloorIndex& Unshut() const { return unshut_; }
    [[nodiscard]] bool IsShut(std::uint32_t floor) const { return firstLimit_[floor] == kShut; }
    /// True if the body fits at the node itself.
    [[nodiscard]] bool IsFree(std::uint32_t floor) const {
        return firstLimit_[floor] == kNone || (!IsShut(floor) && DepthAt(floor, {}) >= 0);
    }
    /// How far inside the room a place near a node is, in cells. Negative outside.
    [[nodiscard]] float DepthAt(std::uint32_t floor, Vec2f offset) const;
    /// The offset from a node that is not shut to a place that is `depth` inside its room, or as near to that
    /// as it finds.
    [[nodiscard]] Vec2f TowardRoom(std::uint32_t floor, float depth) const;
    /// The room on the way to a neighbour, which the floor must have.
    [[nodiscard]] std::optional<FreeRun> RunToward(std::uint32_t floor, CellSide side) const;

private:
    static constexpr std::uint32_t kShut = kNone - 1;

    struct ListedLimit {
        RoomLimit limit;
        std::uint32_t next;
    };

    [[nodiscard]] std::optional<FreeRun> HalfRun(std::uint32_t floor, CellSide side) const;
    void KeepFromObstacle(const Facet& facet);
    [[nodiscard]] bool IsInReach(std::array<double, 2> away) const;
    [[nodiscard]] double GroundAt(std::uint32_t floor, std::array<double, 2> away) const;
    [[nodiscard]] double StepTopAt(std::uint32_t floor, std::array<double, 2> away) const;
    /// `away` runs from the nearest point of an obstacle to the node, in metres.
    void Limit(std::uint32_t floor, std::array<double, 2> away);

    const BakePlan* plan_;
    const FloorGrid* grid_;
    Vector<std::uint32_t> firstLimit_;
    FloorIndex unshut_;
    Vector<ListedLimit> limits_;
};

}  // namespace wend::detail
