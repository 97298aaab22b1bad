#pragma once

#include <cstdint>
#include <span>
#include <tuple>

#include "core/memory/containers.h"
#include "core/memory/heap_bytes.h"
#include "database/edits/cell_rebuilder.h"

namespace wend::detail {

/// The most squares of their edge length that an edge limit, or all the boxes of a cost map, may hold.
inline constexpr double kMostFineSquares = 500000;

/// A box in which a cost map wants short edges.
struct FineBox {
    Box3f box;
    float maxEdgeLength = 0;

    /// Ground may yet arrive anywhere in the box, so the whole of it counts.
    [[nodiscard]] double CountSquares() const {
        const Vec3f size = box.max - box.min;
        return (1 + double{size.x} / maxEdgeLength) * (1 + double{size.z} / maxEdgeLength);
    }
    friend bool operator==(const FineBox&, const FineBox&) = default;
    friend bool operator<(const FineBox& a, const FineBox& b) {
        const auto order = [](const FineBox& f) {
            return std::tie(f.maxEdgeLength, f.box.min.x, f.box.min.z, f.box.max.x, f.box.max.z, f.box.min.y,
                            f.box.max.y);
        };
        return order(a) < order(b);
    }
};

/// The fine boxes of all cost maps, and the queue of those that have yet to be cut in or taken out. Maps
/// that want the same box share it.
class FineBoxes {
public:
    /// Changes what one map wants. Both lists ascend, without repeats.
    void Replace(std::span<const FineBox> before, std::span<const FineBox> after);
    [[nodiscard]] bool IsPending() const { return !queue_.empty(); }
    /// Hands over the change that has waited longest. A new overlay takes the next serial.
    void ApplyNext(CellRebuilder& rebuilder, std::uint64_t& lastSerial, Effort& effort);
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(uses_, queue_); }

private:
    /// It is in the queue while it has users and no overlay, or an overlay and no users.
    struct Use {
        std::uint32_t users = 0;
        std::uint64_t serial = 0;  ///< Of its overlay; 0 if it has none.
    };

    void Take(const FineBox& box);
    void Release(const FineBox& box);

    OrderedMap<FineBox, Use> uses_;
    Deque<FineBox> queue_;
};

}  // namespace wend::detail
