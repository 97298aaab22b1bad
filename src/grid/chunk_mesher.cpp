#include "grid/chunk_mesher.h"

#include <algorithm>
#include <utility>

#include "grid/cell_sweep.h"
#include "navdata/make_nav_data.h"
#include "navdata/meshing/tag_numbering.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// A strip of the chunk along one axis: a whole cell, or its middle, or a margin as wide as the radius.
struct Strip {
    int cell = 0;
    int beside = 0;  ///< The cell that a margin touches; else `cell`.
};

struct Strips {
    Vector<Strip> list;
    Vector<std::int32_t> lines;  ///< Where each starts and the last one ends, in lattice units.
};

Strips MakeStrips(int first, int cellCount, float origin, float cellSize, float radius) {
    const auto at = [&](int cell, double offset) {
        return RoundUnits((origin + static_cast<double>(cellSize) * cell + offset) * kUnitsPerMetre);
    };
    Strips strips;
    const auto add = [&](std::int32_t start, Strip strip) {
        strips.lines.push_back(start);
        strips.list.push_back(strip);
    };
    const int end = std::min(first + kChunkSide, cellCount);
    for (int cell = first; cell < end; ++cell) {
        if (radius > 0) add(at(cell, 0), {cell, cell - 1});
        add(at(cell, radius), {cell, cell});
        if (radius > 0) add(at(cell + 1, -radius), {cell, cell + 1});
    }
    strips.lines.push_back(at(end, 0));
    return strips;
}

/// The tag id of the ground where two strips cross; kNone if there is none.
std::uint32_t TagOfCrossing(const GridCells& cells, Strip column, Strip row) {
    for (const GridCell near :
         {GridCell{column.beside, row.cell}, {column.cell, row.beside}, {column.beside, row.beside}}) {
        if (cells.OpenTagOf(near) == kNone) return kNone;
    }
    return cells.OpenTagOf({column.cell, row.cell});
}

}  // namespace

Result<NavData> MeshChunk(const GridCells& cells, std::size_t chunk, float radius) {
    const GridLayout& layout = cells.Layout();
    const GridCell first = cells.FirstCellOf(chunk);
    const Strips columns = MakeStrips(first.column, layout.width, layout.origin.x, layout.cellSize, radius);
    const Strips rows = MakeStrips(first.row, layout.height, layout.origin.z, layout.cellSize, radius);
    const auto tagAt = [&](std::size_t column, std::size_t row) {
        return TagOfCrossing(cells, columns.list[column], rows.list[row]);
    };
    WorkMesh mesh = SweepCells({columns.lines, rows.lines, layout.origin.y}, tagAt);
    if (mesh.triangles.empty()) return NavData();
    TagNumbering tags;
    for (WorkTriangle& triangle : mesh.triangles) triangle.tag = tags.NumberOf(cells.Tag(triangle.tag));
    JoinSweptCells(mesh);
    Result<NavData> ground = MakeNavData(std::move(mesh), tags.Tags(), {}, {.radius = radius});
    if (!ground || radius == 0) return ground;
    // Nothing hangs over a grid.
    constexpr float kOpenSky = 1000;
    return ReplaceHeadroom(*ground, {.limit = kOpenSky});
}

}  // namespace wend::detail
