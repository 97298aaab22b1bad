#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "bake/level/plan_bins.h"
#include "navdata/meshing/outline.h"
#include "navdata/thinning/lattice_rectangle.h"
#include "wend/bake/bake_settings.h"
#include "wend/bake/level_geometry.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// The side of a tile in cells. Tiles are counted from the world's origin, so a tile comes out the
/// same whichever sector it is baked for.
inline constexpr int kTileCells = 128;

struct PlannedVolume {
    LatticePrism prism;
    std::uint32_t tag = 0;  ///< Into BakePlan::tags, or kHoleTag.
};

/// Settings that have been checked, with every default worked out.
struct BakePlan {
    AgentShape agent;
    std::int32_t cellUnits = 0;  ///< The cell size in lattice units, so that cell corners are exact.
    double cellSize = 0;
    /// From obstacles and ledges. It is a hair over the radius, so that a gap that is narrower than the body
    /// is shut across a whole cell.
    double wallDistance = 0;
    double reach = 0;           ///< Nothing further from a node of the grid limits the room round it.
    double stairsRise = 0;      ///< The most that stairs within the slope rise in that reach.
    double step = 0;            ///< The climb, and what rounding may add to a step of just that height.
    double headroom = 0;        ///< The height, less what rounding may take from it.
    double gradient = 0;        ///< Of the steepest ground.
    double halfStride = 0;      ///< The slope of rough ground is measured this far to each side.
    double widestCrack = 0;     ///< That the body walks over.
    float minNormalY = 0;       ///< Of walkable triangles.
    float heightTolerance = 0;  ///< How far the mesh may be from the surface.
    float floorReach = 0;       ///< A surface this near to the mesh in height is the same floor.
    float headroomLimit = 0;    ///< How far above the ground ceilings are stored. Zero stores none.

    Vector<NavTag> tags;               ///< Distinct.
    Vector<std::uint32_t> tagOfLevel;  ///< For each of the level's tags, its entry in `tags`.
    Vector<bool> isUnwalkable;         ///< For each entry of `tags`.
    Vector<PlannedVolume> volumes;
    std::optional<LatticeRectangle> sector;
    Vector<std::string> warnings;

    /// True for a triangle that is flat enough, or steep but no higher than a step along its own fall.
    [[nodiscard]] bool MayBeGround(const Facet& facet) const;
    /// A closed surface that is lower than this has no room for the body inside.
    [[nodiscard]] float LeastShellHeight() const { return agent.height - agent.climb; }
    /// How far above its feet a body is tested for being inside a solid. No surface is near there if it fits.
    [[nodiscard]] double Waist() const { return (step + headroom) / 2; }
    /// The cells around a tile that its walls depend on.
    [[nodiscard]] int BorderCells() const { return static_cast<int>(reach / cellSize) + 3; }
    /// How far around a tile the triangles matter.
    [[nodiscard]] double BorderSize() const { return BorderCells() * cellSize + halfStride; }
    [[nodiscard]] LatticeRectangle RectangleOf(const SquareRange& cells) const {
        return {{cells.firstX * cellUnits, cells.firstZ * cellUnits},
                {(cells.lastX + 1) * cellUnits, (cells.lastZ + 1) * cellUnits}};
    }
    [[nodiscard]] std::int32_t TileUnits() const { return kTileCells * cellUnits; }
    [[nodiscard]] double TileSize() const { return kTileCells * cellSize; }
};

Result<BakePlan> MakeBakePlan(const LevelGeometry& level, const BakeSettings& settings);

/// Checks each number by itself.
Status CheckRanges(const BakeSettings& settings);

}  // namespace wend::detail
