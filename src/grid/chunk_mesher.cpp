#include "grid/chunk_mesher.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "navdata/make_nav_data.h"
#include "navdata/meshing/connect.h"
#include "navdata/meshing/mesh_editor.h"
#include "navdata/meshing/tag_numbering.h"

namespace wend::detail {
namespace {

/// A strip of the chunk along one axis: a whole cell, or its middle, or a margin as wide as the radius.
struct Strip {
    std::int32_t start = 0;  ///< In lattice units.
    int cell = 0;
    int beside = 0;  ///< The cell that a margin touches; else `cell`.
};

/// One strip more than there are, which gives only the end of the last.
std::vector<Strip> MakeStrips(int first, int cellCount, float origin, float cellSize, float radius) {
    const auto at = [&](int cell, double offset) {
        return RoundUnits((origin + static_cast<double>(cellSize) * cell + offset) * kUnitsPerMetre);
    };
    const int end = std::min(first + kChunkSide, cellCount);
    std::vector<Strip> strips;
    for (int cell = first; cell < end; ++cell) {
        if (radius > 0) strips.push_back({at(cell, 0), cell, cell - 1});
        strips.push_back({at(cell, radius), cell, cell});
        if (radius > 0) strips.push_back({at(cell + 1, -radius), cell, cell + 1});
    }
    strips.push_back({at(end, 0)});
    return strips;
}

/// Covers the patches where strips cross with few rectangles, each of one tag.
class ChunkMesher {
public:
    ChunkMesher(const GridCells& cells, GridCell first, float radius)
        : cells_(cells),
          columns_(MakeStrips(first.column, Layout().width, Layout().origin.x, Layout().cellSize, radius)),
          rows_(MakeStrips(first.row, Layout().height, Layout().origin.z, Layout().cellSize, radius)),
          width_(columns_.size() - 1),
          height_(rows_.size() - 1),
          radius_(radius) {
        for (std::size_t z = 0; z < height_; ++z) {
            for (std::size_t x = 0; x < width_; ++x) patches_.push_back(TagOfPatch(columns_[x], rows_[z]));
        }
    }

    Result<NavData> Build() {
        for (std::size_t patch = 0; patch < patches_.size(); ++patch) {
            if (patches_[patch] != kNone) TakeRectangle(patch % width_, patch / width_);
        }
        if (mesh_.triangles.empty()) return NavData();
        Connect(mesh_, 0);

        // Rectangles are long and thin, and a search would have to cross many. It is all one flat face.
        for (WorkTriangle& triangle : mesh_.triangles) triangle.source = 0;
        std::vector<std::uint32_t> all(mesh_.triangles.size());
        std::iota(all.begin(), all.end(), 0U);
        MeshEditor(mesh_).RestoreDelaunay(std::move(all));
        return MakeNavData(std::move(mesh_), tags_.Tags(), {}, {.radius = radius_});
    }

private:
    [[nodiscard]] const GridLayout& Layout() const { return cells_.Layout(); }

    [[nodiscard]] std::uint32_t TagOfPatch(const Strip& column, const Strip& row) const {
        for (const GridCell near :
             {GridCell{column.beside, row.cell}, {column.cell, row.beside}, {column.beside, row.beside}}) {
            if (cells_.OpenTagOf(near) == kNone) return kNone;
        }
        return cells_.OpenTagOf({column.cell, row.cell});
    }

    void TakeRectangle(std::size_t x, std::size_t z) {
        const std::uint32_t tag = patches_[z * width_ + x];
        std::size_t endX = x;
        while (endX < width_ && patches_[z * width_ + endX] == tag) ++endX;
        std::size_t endZ = z;
        for (; endZ < height_; ++endZ) {
            const std::span<std::uint32_t> run = std::span(patches_).subspan(endZ * width_ + x, endX - x);
            if (std::ranges::any_of(run, [tag](std::uint32_t other) { return other != tag; })) break;
            std::ranges::fill(run, kNone);
        }
        const auto corner = [this](std::size_t column, std::size_t row) {
            return mesh_.AddVertex({columns_[column].start, rows_[row].start}, Layout().origin.y);
        };
        const std::array corners{corner(x, z), corner(endX, z), corner(endX, endZ), corner(x, endZ)};
        const std::uint32_t tagIndex = tags_.NumberOf(cells_.Tag(tag));
        mesh_.AddTriangle({corners[0], corners[1], corners[2]}, tagIndex);
        mesh_.AddTriangle({corners[0], corners[2], corners[3]}, tagIndex);
    }

    const GridCells& cells_;
    std::vector<Strip> columns_;
    std::vector<Strip> rows_;
    std::size_t width_;
    std::size_t height_;
    std::vector<std::uint32_t> patches_;  ///< Tag ids; kNone where there is no ground, or no more.
    float radius_;
    WorkMesh mesh_;
    TagNumbering tags_;
};

}  // namespace

Result<NavData> MeshChunk(const GridCells& cells, std::size_t chunk, float radius) {
    return ChunkMesher(cells, cells.FirstCellOf(chunk), radius).Build();
}

}  // namespace wend::detail
