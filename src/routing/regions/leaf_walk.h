#pragma once

#include <span>

#include "core/memory/heap_bytes.h"
#include "database/regions/leaf_sweep.h"
#include "routing/refining/corridor_refiner.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Walks from node to node of a leaf in straight lines, and lists the edges that it crosses. Each move
/// returns false if there is no such line.
class LeafWalk {
public:
    void Begin(const Rules& rules) {
        rules_ = &rules;
        crossings_.clear();
    }
    /// Goes to a first node from a place on some of these faces. Returns the one it starts on, or kNone.
    std::uint32_t SetOut(const LeafView& leaf, const RegionMap& map, const Location& from,
                         std::span<const std::uint32_t> faces, std::uint8_t node);
    bool GoTo(std::uint8_t node);
    /// Goes to a place on any of these faces.
    bool GoTo(const Location& place, std::span<const std::uint32_t> faces);
    /// Steps through a portal that the present node is on, onto the same point as a node of the leaf beyond.
    bool GoThrough(const Portal& portal, const LeafView& beyond, const RegionMap& map, std::uint8_t node);

    [[nodiscard]] const LeafView& Leaf() const { return leaf_; }
    [[nodiscard]] std::uint32_t FaceHere() const { return here_.face; }
    /// Their multipliers are not set.
    [[nodiscard]] Vector<EdgeCrossing>& Crossings() { return crossings_; }
    [[nodiscard]] std::span<const EdgeCrossing> Crossings() const { return crossings_; }
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(crossings_, sweep_); }

private:
    /// A face, and one of its edges.
    struct Place {
        const LeafGraph::Side* sides = nullptr;
        const Edge* edges = nullptr;
        std::uint32_t face = kNone;
        std::uint32_t count = 0;
        std::uint32_t side = 0;
        std::uint8_t tile = 0;

        [[nodiscard]] std::uint32_t After(std::uint32_t index) const {
            return index + 1 == count ? 0 : index + 1;
        }
        [[nodiscard]] std::uint32_t Before(std::uint32_t index) const {
            return (index == 0 ? count : index) - 1;
        }
        /// Whether a node is on an edge, its ends included.
        [[nodiscard]] bool Holds(std::uint32_t index, std::uint8_t node) const {
            return sides[index].corner == node || sides[After(index)].corner == node ||
                   sides[index].HasPoint(node);
        }
    };
    enum class Sight : std::uint8_t { None, Ahead, Arrived };

    void StandOn(std::uint32_t face, std::uint8_t tile);
    /// Sets Place::side to the edge that starts at the present node, or has it as a point.
    bool FindNode();
    /// Then Place::side is the edge that it came in by.
    bool CrossSide(std::uint32_t side, Point target);
    void Note(std::uint32_t face, std::uint32_t edge, Point from, Point to);
    /// Turns round the corner that it stands on until `stops()`. Failing that it stays where it was.
    template <class Stops>
    bool Turn(bool isLeft, const Stops& stops);
    [[nodiscard]] bool HasOneCostRound(const Edge& corner) const;
    bool GoPlainlyTo(std::uint8_t node, bool keepsRight);
    Sight LookFromCorner(std::uint8_t node);
    Sight LookFromSide(std::uint8_t node);
    void TakeCheaperSide(std::uint32_t side);
    /// Goes to a view of the sweep. Returns the face that it starts from, or kNone if there is no such view.
    std::uint32_t Follow(std::uint32_t view, Point target);

    const Rules* rules_ = nullptr;
    LeafView leaf_;
    Place here_;
    std::uint8_t node_ = 0;
    Point at_;
    Point cameFrom_;
    Vector<EdgeCrossing> crossings_;
    LeafSweep sweep_;
};

}  // namespace wend::detail
