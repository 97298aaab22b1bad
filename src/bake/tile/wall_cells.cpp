#include "bake/tile/wall_cells.h"

namespace wend::detail {

void WallCells::Add(const PlacedCell& cell) {
    const CutCell outline = CutCellToRoom(*grid_, *clearance_, cell.corners);
    if (outline.empty() || AddToStrip(cell, outline)) return;
    outline_.clear();
    for (const CutCorner& corner : outline)
        outline_.push_back({mesh_->VertexInCell(cell, corner.offset), corner.onward});
    mesh_->AddFromFirstCorner(outline_);
}

bool WallCells::AddToStrip(const PlacedCell& cell, CutCell outline) {
    const auto isWall = [](const CutCorner& corner) { return !corner.onward; };
    const auto isLevel = [&](std::uint32_t floor) {
        return grid_->floors[floor].y == grid_->floors[cell.corners[0]].y;
    };
    if (outline.size() != 4 || std::ranges::count_if(outline, isWall) != 1 ||
        !std::ranges::all_of(cell.corners, isLevel))
        return false;
    std::ranges::rotate(outline, std::ranges::find_if(outline, isWall) + 1);
    if (outline[1].offset - outline[0].offset != outline[2].offset - outline[3].offset) return false;

    const CellSide direction = outline[1].onward.value_or(kPlusX);
    const bool isForward = direction == kPlusX || direction == kPlusZ;
    const std::uint32_t before = grid_->Step(cell.corners[0], isForward ? Opposite(direction) : direction);
    std::uint32_t& number = stripOf_[cell.corners[0]] = before == kNone ? kNone : stripOf_[before];
    if (number != kNone && std::ranges::equal(strips_[number].outline, outline)) {
        (isForward ? strips_[number].last : strips_[number].first) = cell;
        ++strips_[number].length;
    } else {
        number = static_cast<std::uint32_t>(strips_.size());
        strips_.push_back({{outline[0], outline[1], outline[2], outline[3]}, direction, cell, cell});
    }
    return true;
}

void WallCells::AddStrips() {
    for (Strip& strip : strips_) {
        for (std::size_t k = 0; k < 4; ++k)
            strip.vertices[k] =
                mesh_->VertexInCell(k < 2 ? strip.first : strip.last, strip.outline[k].offset);
    }
    for (const Strip& strip : strips_) {
        const auto corner = [&](std::size_t k) {
            return OutlineEdge{strip.vertices[k], strip.outline[k].onward};
        };
        const auto side = static_cast<std::size_t>(std::ranges::find(kOutlineSides, strip.direction) -
                                                   kOutlineSides.begin());
        outline_ = {corner(0)};
        mesh_->Trace(strip.first.corners[side], strip.direction, strip.length, outline_);
        outline_.insert(outline_.end(), {corner(2), corner(3)});
        mesh_->AddFromFirstCorner(outline_);
    }
}

}  // namespace wend::detail
