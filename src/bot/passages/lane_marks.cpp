#include "bot/passages/lane_marks.h"
#include "wend/core/detail/arithmetic.h"

#include <bit>
#include <cmath>

namespace wend::detail {

void LaneMarks::Clear(float reach, std::size_t expected) {
    constexpr double kLeastCell = 0.05;
    for (const LaneMark& mark : marks_)
        heads_[CellOf(LineOf(mark.post.centre.x, 0), LineOf(mark.post.centre.z, 0))] = kNone;
    marks_.clear();
    marks_.reserve(expected);
    cellsPerMetre_ = 1 / std::max(kLeastCell, 2.0 * reach);
    const auto side = static_cast<std::int64_t>(std::bit_ceil(static_cast<std::size_t>(Sqrt(expected)) + 2));
    if (side <= side_) return;
    side_ = side;
    heads_.assign(static_cast<std::size_t>(side * side), kNone);
}

std::uint32_t LaneMarks::Add(const LaneMark& mark) {
    std::uint32_t& head = heads_[CellOf(LineOf(mark.post.centre.x, 0), LineOf(mark.post.centre.z, 0))];
    marks_.push_back(mark);
    marks_.back().next = head;
    if (mark.head == kNone) marks_.back().head = static_cast<std::uint32_t>(marks_.size() - 1);
    return head = static_cast<std::uint32_t>(marks_.size() - 1);
}

}  // namespace wend::detail
