#pragma once

#include <span>

#include "core/search_support.h"
#include "path/arcs.h"
#include "routing/curves/read_cells.h"
#include "wend/core/detail/memory.h"
#include "wend/logic/detail/rules.h"

namespace wend::detail {

/// A wall, or an edge of forbidden ground. The allowed ground is toward LeftOf(b - a).
struct NearBorder {
    Vec2d a;
    Vec2d b;
    double distance = 0;
    const NavTag* beyond = nullptr;  ///< Null at a wall.
};

/// Finds the borders beside a chord on one mesh, and remembers where it has looked.
class BorderProbe {
public:
    /// How far from the chord each kind is looked for. Negative leaves it out.
    struct Reach {
        double walls = -1;
        double forbidden = -1;
    };

    void Begin(const Mesh& mesh);
    /// `face` holds `from`, which is at height `y`. The list lasts until the next call.
    std::span<const NearBorder> Find(const Rules& rules, std::uint32_t face, Vec2d from, Vec2d to, float y,
                                     Reach reach);

    [[nodiscard]] ReadCells& Read() { return read_; }
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(isEntered_, faces_, borders_, isRead_, read_);
    }

private:
    struct Look {
        Vec2d from;
        Vec2d to;
        float y = 0;
        Reach reach;
    };

    void NoteCell(const Face& face);
    void Visit(const Rules& rules, const Look& look, const Face& shape, std::uint32_t edge);

    StampedArray<bool> isEntered_;
    Vector<std::uint32_t> faces_;
    Vector<NearBorder> borders_;
    StampedArray<bool> isRead_;
    ReadCells read_;
};

}  // namespace wend::detail
