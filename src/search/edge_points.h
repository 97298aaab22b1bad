#pragma once

#include <array>
#include <optional>

#include "core/memory/heap_bytes.h"
#include "core/search_support.h"
#include "mesh/locate.h"
#include "search/wavefront.h"
#include "wend/core/detail/memory.h"

// What a point search has found: points on edges, each with its cost and the way that it was reached.
namespace wend::detail {

/// An edge between two faces, seen from each. Its points run from the start of edge[0] to its end.
struct PointPortal {
    /// Some of the points, counted from the portal's first.
    struct Range {
        std::uint8_t begin = UINT8_MAX;
        std::uint8_t end = 0;
    };

    EdgeLine line;
    std::array<std::uint32_t, 2> edge{};
    std::array<std::uint32_t, 2> face{};
    std::array<float, 2> multiplier{};  ///< Of each face.
    float leastMultiplier = 0;          ///< Of moving along the edge.
    float leastGain = 0;                ///< A point keeps its way unless another is cheaper by this much.
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    /// It may need more points. As many places follow its points: midway between each and the next.
    bool isLong = false;
    std::array<Range, 2> waiting{};  ///< For each face, the points that have yet to move into it.
    std::array<float, 2> queuedAt{HUGE_VALF, HUGE_VALF};
};

/// Where a route starts, or leaves a link.
struct PointOrigin {
    Location location;
    std::uint32_t face = kNone;
    std::uint32_t stop = kNone;
    float cost = 0;
};

/// A route's cost to some place, and what it last passed: an origin or a portal.
struct PointWay {
    float cost = HUGE_VALF;
    std::uint32_t from = kNone;  ///< The reference of that origin or portal.
    float via = 0;               ///< How far along the portal it passed, in metres.
};

/// A route's crossing of an edge.
struct PointCrossing {
    std::uint32_t face = kNone;  ///< The face that it came through.
    std::uint32_t edge = kNone;  ///< Of that face.
    float along = 0;             ///< From 0 at that edge's start to 1 at its end.
    PointWay before;             ///< The way to here.
};

class EdgePoints {
public:
    static bool IsOrigin(std::uint32_t reference) { return (reference & kOriginBit) != 0; }
    [[nodiscard]] const PointOrigin& Origin(std::uint32_t reference) const {
        return origins_[reference & kIndexBits];
    }
    /// Where a way came into `face`, if not straight from an origin.
    [[nodiscard]] PointCrossing Crossing(const SlopePricer& slopes, const PointWay& way,
                                         std::uint32_t face) const;
    /// The face through which a point was reached.
    [[nodiscard]] std::uint32_t FaceBefore(const PointPortal& portal, std::uint32_t point) const {
        return portal.face[ParentOf(point) / kSideBit];
    }
    /// Where a way last passed, in metres from the centre.
    [[nodiscard]] Vec3f PositionOf(const PointWay& way) const {
        return IsOrigin(way.from) ? Local(Origin(way.from).location) : portals_[way.from].line.At(way.via);
    }

    /// In metres from the centre.
    [[nodiscard]] Vec3f Local(Point p, float y) const { return ToMetres(p - centre_.plan, y - centre_.y); }
    [[nodiscard]] Vec3f Local(const Location& location) const { return Local(location.plan, location.y); }
    [[nodiscard]] std::span<const PointPortal> Portals() const { return portals_; }
    /// The portal on an edge, or null if the search has not come to it.
    [[nodiscard]] const PointPortal* PortalAt(std::uint32_t edge) const {
        const std::uint32_t* entry = portalOfEdge_.Find(edge);
        return entry != nullptr && *entry != kNone ? &portals_[*entry / 2] : nullptr;
    }
    [[nodiscard]] std::uint32_t ReferenceOf(const PointPortal& portal) const {
        return static_cast<std::uint32_t>(&portal - portals_.data());
    }
    [[nodiscard]] float AlongOf(std::uint32_t point) const { return along_[point]; }
    [[nodiscard]] float CostOf(std::uint32_t point) const { return cost_[point]; }
    /// Makes a wavefront of the points from `first` up to `end`, which are of this portal.
    void Gather(const PointPortal& portal, std::uint32_t first, std::uint32_t end, Wavefront& front) const {
        if (end - first > 1) {
            front.SetEdge(portal.line, {&along_[first], end - first}, &cost_[first],
                          portal.count == 4 && end - first == 4);
        } else {
            front.SetPoint(portal.line, along_[first], cost_[first]);
        }
    }
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(portals_, origins_, portalOfEdge_, along_, cost_, remaining_, parent_, via_);
    }

protected:
    /// In a parent: the point was reached through its portal's second face.
    static constexpr std::uint32_t kSideBit = 1U << 31;
    static constexpr std::uint32_t kOriginBit = 1U << 29;
    static constexpr std::uint32_t kIndexBits = kOriginBit - 1;

    void Clear(const Location& centre);
    /// Makes room for the points of one more portal, after the `pointCount_` that there are.
    void MakeRoom() {
        if (along_.size() < pointCount_ + 3 * kMostPointsOnEdge) [[unlikely]]
            Grow();
    }
    /// Lays a portal out as a long one, with new points, by fours, in the stretches with the greatest of
    /// these shares above 1. Their costs are what the old points said of their places. The estimates must be
    /// made afresh.
    void AddPoints(const SlopePricer& slopes, PointPortal& portal, std::span<const float> errorShares);

    Vector<PointPortal> portals_;
    Vector<PointOrigin> origins_;
    StampedArray<std::uint32_t> portalOfEdge_;  ///< Twice the portal, plus which of its sides the edge is.
    std::uint32_t pointCount_ = 0;
    Vector<float> along_;
    Vector<float> cost_;
    Vector<float> remaining_;
    Vector<float> parent_;  ///< The bits of a reference, and kSideBit.
    Vector<float> via_;

private:
    /// How a place on a portal is reached: through which of its faces, and by what way.
    struct Passage {
        std::uint32_t side = 0;
        PointWay before;
    };

    [[nodiscard]] std::uint32_t ParentOf(std::uint32_t point) const {
        return std::bit_cast<std::uint32_t>(parent_[point]);
    }
    [[nodiscard]] Passage PassageAt(std::uint32_t point) const {
        return {ParentOf(point) / kSideBit, {cost_[point], ParentOf(point) % kSideBit, via_[point]}};
    }
    [[nodiscard]] std::uint32_t PointBefore(const PointWay& way) const;
    [[nodiscard]] float CostBetween(std::uint32_t low, float along) const;
    [[nodiscard]] std::pair<std::uint32_t, float> PointBehind(const SlopePricer& slopes, const PointWay& way,
                                                              std::uint32_t face) const;
    [[nodiscard]] Passage PassageLike(const SlopePricer& slopes, const PointPortal& portal,
                                      std::uint32_t point, float along) const;
    [[nodiscard]] std::optional<Passage> PassageBetween(const SlopePricer& slopes, const PointPortal& portal,
                                                        std::uint32_t low, float along) const;
    void Grow();

    Location centre_;
};

}  // namespace wend::detail
