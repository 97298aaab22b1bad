#include "grid/jump_scan.h"

#include <bit>

namespace wend::detail {
namespace {

constexpr int kLastBit = kChunkSide - 1;

/// The bits of a line at the side that are set, where the bit before them on the way is clear. `carry`
/// is the last bit of the word before, in the place of this word's first.
template <bool kIsForward>
std::uint32_t Openings(std::uint32_t side, std::uint32_t& carry) {
    const std::uint32_t before = (kIsForward ? side << 1 : side >> 1) | carry;
    carry = kIsForward ? side >> kLastBit : side << kLastBit;
    return side & ~before;
}

/// The place along the line of the jump point after `start`, or -1. `goal` is -1 off this line.
template <bool kIsRow, bool kIsForward>
int ScanLine(const GridRules& rules, int line, int start, int goal) {
    const int offset = start & kLastBit;
    std::uint32_t ahead = kIsForward ? ~1U << offset : (1U << offset) - 1;
    std::uint32_t lowCarry = 0;
    std::uint32_t highCarry = 0;
    for (int first = start - offset;; first += kIsForward ? kChunkSide : -kChunkSide) {
        const std::uint32_t allowed = rules.AllowedBits<kIsRow>(line, first);
        std::uint32_t stops = ~allowed |
                              Openings<kIsForward>(rules.AllowedBits<kIsRow>(line - 1, first), lowCarry) |
                              Openings<kIsForward>(rules.AllowedBits<kIsRow>(line + 1, first), highCarry);
        if (goal >= first && goal < first + kChunkSide) stops |= 1U << (goal - first);
        stops &= ahead;
        if (stops != 0) {
            const int bit = kIsForward ? std::countr_zero(stops) : kLastBit - std::countl_zero(stops);
            return ((allowed >> bit) & 1) != 0 ? first + bit : -1;
        }
        ahead = ~0U;
    }
}

template <bool kIsRow>
int ScanLine(const GridRules& rules, int line, int start, int goal, int direction) {
    return direction > 0 ? ScanLine<kIsRow, true>(rules, line, start, goal)
                         : ScanLine<kIsRow, false>(rules, line, start, goal);
}

}  // namespace

std::optional<GridCell> ScanToJumpPoint(const GridRules& rules, GridCell from, GridCell move, GridCell goal) {
    GridCell stop = from;
    if (move.row == 0) {
        stop.column = ScanLine<true>(rules, from.row, from.column, goal.row == from.row ? goal.column : -1,
                                     move.column);
    } else {
        stop.row = ScanLine<false>(rules, from.column, from.row, goal.column == from.column ? goal.row : -1,
                                   move.row);
    }
    return stop.column >= 0 && stop.row >= 0 ? std::optional(stop) : std::nullopt;
}

}  // namespace wend::detail
