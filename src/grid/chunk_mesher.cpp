#include "grid/chunk_mesher.h"

#include <algorithm>
#include <span>
#include <vector>

#include "wend/navdata/nav_data_builder.h"

namespace wend::detail {
namespace {

/// A strip of the chunk along one axis: a whole cell, or its middle, or a margin as wide as the radius.
struct Strip {
    float start = 0;
    int cell = 0;
    int beside = 0;  ///< The cell that a margin touches; else `cell`.
};

/// One strip more than there are, which gives only the end of the last.
std::vector<Strip> MakeStrips(int first, int cellCount, float origin, float cellSize, float radius) {
    const auto at = [&](int cell, double offset) {
        return static_cast<float>(origin + static_cast<double>(cellSize) * cell + offset);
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
          height_(rows_.size() - 1) {
        builder_.SetAgentShape({.radius = radius});
        for (std::size_t z = 0; z < height_; ++z) {
            for (std::size_t x = 0; x < width_; ++x) patches_.push_back(TagOfPatch(columns_[x], rows_[z]));
        }
    }

    Result<NavData> Build() {
        bool hasGround = false;
        for (std::size_t patch = 0; patch < patches_.size(); ++patch) {
            if (patches_[patch] == kNone) continue;
            TakeRectangle(patch % width_, patch / width_);
            hasGround = true;
        }
        return hasGround ? builder_.Build() : NavData();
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
            return Vec3f{columns_[column].start, Layout().origin.y, rows_[row].start};
        };
        builder_.AddPolygon({corner(x, z), corner(endX, z), corner(endX, endZ), corner(x, endZ)},
                            cells_.Tag(tag));
    }

    const GridCells& cells_;
    std::vector<Strip> columns_;
    std::vector<Strip> rows_;
    std::size_t width_;
    std::size_t height_;
    std::vector<std::uint32_t> patches_;  ///< Tag ids; kNone where there is no ground, or no more.
    NavDataBuilder builder_;
};

}  // namespace

Result<NavData> MeshChunk(const GridCells& cells, std::size_t chunk, float radius) {
    return ChunkMesher(cells, cells.FirstCellOf(chunk), radius).Build();
}

}  // namespace wend::detail
