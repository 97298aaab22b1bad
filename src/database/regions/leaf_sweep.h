#pragma once

#include <span>

#include "core/memory/heap_bytes.h"
#include "database/regions/leaf_graph.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Finds what can be reached in a straight line in plan from one place of a leaf, and what that costs along
/// the ground. Side tests are exact.
class LeafSweep {
public:
    /// A node, and the cost of going straight to it.
    struct Sighting {
        std::uint8_t node = 0;
        float cost = 0;
    };
    /// What is seen of one tile: all of it if the origin stands on it, and else a cone through one edge.
    struct View {
        std::uint32_t face = 0;
        std::uint32_t entry = kNone;  ///< The edge of the face that it is entered by, unless it is the first.
        Point right;
        Point left;
        std::uint32_t before = kNone;  ///< The view that it is entered from.
        std::uint32_t bend = kNone;    ///< The last of those on the way here.
        std::uint8_t tile = 0;
        bool isWhole = false;
    };

    /// With `isReversed` the routes lead to the origin.
    void Begin(const LeafView& leaf, Point origin, float y, bool isReversed = false);
    /// Says that the origin stands on this tile, and so on those that it can step onto without moving.
    void StandOn(std::uint8_t tile, std::uint32_t face);
    /// Begins at a node, and stands on `tile`, which has it.
    void BeginAt(const LeafView& leaf, std::uint8_t node, std::uint8_t tile);

    /// Each node that is in sight, once. With `skipsPockets`, only those that may lie on the way to a portal.
    std::span<const Sighting> SeeAll(bool skipsPockets = false);
    /// Returns the view of the cheapest straight way to a node, or kNone.
    std::uint32_t Aim(std::uint8_t node);
    /// The same for a place on any of these faces.
    std::uint32_t Aim(Point at, float y, std::span<const std::uint32_t> faces);

    [[nodiscard]] const View& operator[](std::uint32_t view) const { return views_[view]; }
    [[nodiscard]] std::size_t ViewCount() const { return viewCount_; }
    [[nodiscard]] Point Origin() const { return origin_; }
    /// Of the straight way to a place in a view.
    [[nodiscard]] float CostTo(const View& view, Point at, float y) const;
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(views_, bends_); }

private:
    /// An edge on the way at which the cost of a metre in plan changes.
    struct Bend {
        Point right;
        Point rail;       ///< From there to its left end.
        float reach = 0;  ///< Their cross product.
        float y = 0;
        float rise = 0;
        float multiplier = 0;  ///< Before it.
        std::uint32_t before = kNone;
    };

    template <class Holds>
    std::uint32_t AimAt(Point at, float y, const Holds& holds);
    /// Adds the views that a way leads on to from one.
    void FollowWay(std::uint32_t index, Point way, bool hasArrived);
    [[nodiscard]] bool IsOpen(const LeafGraph::Side& side) const {
        return isReversed_ ? side.mayEnter : side.mayLeave;
    }
    [[nodiscard]] bool IsWorthALook(std::uint32_t edge, const LeafGraph::Side& side) const;
    [[nodiscard]] bool Touches(std::uint32_t edge, Point right, Point left) const;
    /// It may move the others.
    View& AddView();
    void StepOver(std::uint32_t view, std::uint32_t edge, std::uint8_t tile);
    void LookThrough(std::uint32_t view, std::uint32_t edge, const LeafGraph::Side& side, Point right,
                     Point left);
    void SeeWhole(std::uint32_t index);
    void SeeCone(std::uint32_t index);
    void SeePointsOf(const View& view, LeafGraph::Side side);
    void See(const View& view, std::uint8_t node);
    [[nodiscard]] float CostOnSlopes(const View& view, Point way, float y) const;

    LeafView leaf_;
    // The leaf's arrays, at hand.
    const LeafGraph::Node* nodes_ = nullptr;
    const LeafGraph::Side* sides_ = nullptr;
    const LeafGraph::Tile* tiles_ = nullptr;
    const Edge* edges_ = nullptr;
    const Face* faces_ = nullptr;
    Point origin_;
    float y_ = 0;
    std::array<std::uint32_t, 2> ownEdges_{};  ///< Those that the origin is within, but for rounding.
    bool isReversed_ = false;
    bool isLevel_ = true;
    bool skipsPockets_ = false;
    Vector<View> views_;  ///< The first `viewCount_` are in use.
    std::uint32_t viewCount_ = 0;
    Vector<Bend> bends_;
    std::array<Sighting, kNoByte> sightings_{};
    std::array<std::uint8_t, kNoByte> placeOfNode_{};  ///< Good only if that sighting names the node.
    std::uint32_t sightingCount_ = 0;
};

}  // namespace wend::detail
