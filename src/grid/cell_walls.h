#pragma once

#include <optional>
#include <span>

#include "grid/cell_body.h"
#include "walk/move_on_mesh.h"

namespace wend::detail {

/// What stops a body that moves freely over a grid. Blocked cells and the rim stop all of it. As on a mesh,
/// forbidden and closed ground stops its centre.
struct CellWalls {
    const GridCells& cells;
    CellBody body;
    const LogicTable* logic = nullptr;  ///< Null allows every tag.
    void* userData = nullptr;
    std::span<const std::uint32_t> closed{};  ///< Sorted indices of cells.
    /// If set, a one-way border is a wall unless this lies beyond it.
    std::optional<Vec2d> aim{};

    /// As MoveOnMesh(), with no limits. Of a body that starts deep in a wall only the centre is stopped, so
    /// that it can get out, and one outside the grid moves freely.
    [[nodiscard]] MoveEnd Slide(const Move& move) const;
    /// Whether it can go straight from one place to the other, at most grazing a wall.
    [[nodiscard]] bool IsClear(Vec2d from, Vec2d to) const;
    /// The same, but it may brush past one corner.
    [[nodiscard]] bool IsWalkable(Vec2d from, Vec2d to) const;
    /// Whether it touches no blocked cell there.
    [[nodiscard]] bool Fits(Vec2d place) const;
    /// The best place for one turn on a short way that is not clear, if there is any.
    [[nodiscard]] std::optional<Vec3f> FindTurn(Vec2d from, Vec2d to) const;
};

}  // namespace wend::detail
