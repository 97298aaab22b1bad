#pragma once

#include <algorithm>
#include <optional>

#include "bot/state/route_narrows.h"
#include "wend/core/detail/memory.h"
#include "wend/database/detail/mesh.h"

namespace wend::detail {

/// A post that one or more bots have claimed, all in one direction.
struct LaneMark {
    /// What a set of claimants comes to.
    struct Users {
        float radius = -1;               ///< The greatest; negative if there are none.
        float stillSeconds = HUGE_VALF;  ///< The least.
        std::uint32_t groups = 0;
        std::uint32_t count = 0;
        std::int16_t priority = INT16_MIN;  ///< The highest.
    };

    Post post;
    float toEnd = 0;  ///< From here to the end of the passage.
    const Mesh* mesh = nullptr;
    LinkId link;
    Users holders;              ///< Those that have their turn.
    Users due;                  ///< Those whose turn is next, and before whom nobody new goes the other way.
    float soonest = HUGE_VALF;  ///< In how many seconds the first of the holders may be here,
    float latest = 0;           ///< and the last will be, if that is known.
    float overdue = 0;          ///< How much longer than its patience one that is due has waited.
    Users waiting;              ///< At an exit, all that have no turn.
    /// Along an exit, the mark at its start, which has the users of all. Otherwise itself.
    std::uint32_t head = kNone;
    float busySeconds = 0;            ///< How long all who want it need to get through, in single file.
    float lengthSeconds = 0;          ///< How long one of them is in its passage.
    std::uint32_t lastClaim = kNone;  ///< So that one whose posts are close together counts once.
    bool isShut = false;              ///< One that will not make way stands in the passage.
    /// The highest priority among holders that have yet to enter the passage.
    std::optional<std::int16_t> awaited{};
    std::uint32_t next = kNone;
};

/// The claimed posts of all bots, by place. A place needs no name, so routes over different polygons, under
/// different policies or in different databases meet here.
class LaneMarks {
public:
    /// Forgets all marks. Searches will reach no further than `reach`.
    void Clear(float reach, std::size_t expected);
    std::uint32_t Add(const LaneMark& mark);
    [[nodiscard]] bool IsEmpty() const { return marks_.empty(); }
    LaneMark& operator[](std::uint32_t index) { return marks_[index]; }
    const LaneMark& operator[](std::uint32_t index) const { return marks_[index]; }

    /// Calls `visit(mark, index)` for the marks in reach of a place, and for some that are not.
    template <class Visit>
    void ForEachNear(Vec2f place, const Visit& visit) const {
        const std::int64_t column = LineOf(place.x, -0.5);
        const std::int64_t row = LineOf(place.z, -0.5);
        for (int corner = 0; corner < 4; ++corner) {
            for (std::uint32_t index = heads_[CellOf(column + corner % 2, row + corner / 2)]; index != kNone;
                 index = marks_[index].next)
                visit(marks_[index], index);
        }
    }
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(marks_, heads_); }

private:
    [[nodiscard]] std::int64_t LineOf(float coordinate, double shift) const {
        // The bias makes the conversion round down for negative coordinates too.
        constexpr double kBias = 0x1p40;
        return static_cast<std::int64_t>(coordinate * cellsPerMetre_ + shift + kBias);
    }
    /// The grid wraps around, so four neighbours are always four different cells.
    [[nodiscard]] std::size_t CellOf(std::int64_t column, std::int64_t row) const {
        return static_cast<std::size_t>((row & (side_ - 1)) * side_ + (column & (side_ - 1)));
    }

    Vector<LaneMark> marks_;
    Vector<std::uint32_t> heads_;
    double cellsPerMetre_ = 1;
    std::int64_t side_ = 0;
};

}  // namespace wend::detail
