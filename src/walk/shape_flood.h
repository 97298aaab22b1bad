#pragma once

#include <span>

#include "core/memory/heap_bytes.h"
#include "core/search_support.h"
#include "walk/shapes.h"
#include "wend/core/detail/memory.h"
#include "wend/logic/detail/rules.h"
#include "wend/query/border_point.h"

namespace wend::detail {

/// An edge that stops a shape.
struct BorderHit {
    double key = HUGE_VAL;
    std::uint32_t face = kNone;
    std::uint32_t edge = kNone;
    bool isInvalid = false;  ///< It stops it because the multiplier beyond is invalid.

    explicit operator bool() const { return edge != kNone; }
};

/// The point of an edge that is nearest to `p`, with the normal that points at `p`.
BorderPoint DescribeBorder(const Rules& rules, const BorderHit& hit, Point p);

/// Floods the faces under one of the shapes in shapes.h, in the order in which the shape touches them.
///
/// Up to its first border a convex shape lies on one floor. So in this order the flood never meets a wall
/// of another storey, however near a ramp brings it.
class ShapeFlood {
public:
    /// The first border that the shape meets from the allowed `face` on, at a key of at most `limit`.
    template <class Shape>
    BorderHit FindBorder(const Rules& rules, std::uint32_t face, const Shape& shape, double limit) {
        const Vector<Edge>& edges = rules.Layer().edges;
        BorderHit first;
        Run(rules, face, shape, limit, [&](const BorderHit& hit, Point a, Point b) {
            const Edge& side = edges[hit.edge];
            const bool isOneWay = !side.IsWall() && IsUsable(rules.FaceCost(side.neighbour));
            if (shape.Brushes(a, b) || (isOneWay && !shape.GoesOut(a, b, hit.key))) return;
            if (hit.key < first.key || a < edges[first.edge].from) first = hit;
            limit = hit.key;
        });
        return first;
    }

    /// Goes around borders instead, and finds the faces that can be reached from `starts` without leaving
    /// the shape. Returns false if it met an invalid multiplier.
    template <class Shape>
    bool Cover(const Rules& rules, std::span<const std::uint32_t> starts, const Shape& shape, double limit) {
        const FaceLayer& layer = rules.Layer();
        Begin(layer);
        const auto enter = [&](std::uint32_t face) {
            if (!std::exchange(isEntered_.Get(face, false), true)) faces_.push_back(face);
        };
        for (const std::uint32_t face : starts) enter(face);
        // Any order finds the same faces, so the list of them is the queue.
        // NOLINTNEXTLINE(modernize-loop-convert): it grows.
        for (std::size_t next = 0; next < faces_.size(); ++next) {
            const std::uint32_t index = faces_[next];
            const Face& face = layer.faces[index];
            for (std::uint32_t edge = face.firstEdge; edge < face.EndEdge(); ++edge) {
                const Edge& side = layer.edges[edge];
                if (side.IsWall() || isEntered_.Find(side.neighbour) != nullptr) continue;
                if (shape.Contact(side.from, layer.edges[face.Next(edge)].from) > limit) continue;
                const float beyond = CostBeyond(rules, index, edge);
                if (beyond == kInvalidCost) return false;
                if (beyond != kForbidden) enter(side.neighbour);
            }
        }
        return true;
    }
    /// The faces of the last flood.
    [[nodiscard]] std::span<const std::uint32_t> Faces() const { return faces_; }
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(isEntered_, faces_, waiting_, open_);
    }

private:
    void Begin(const FaceLayer& layer) {
        isEntered_.Clear();
        isEntered_.Fit(layer.faces.size());
        faces_.clear();
    }

    /// `meetBorder` may lower the limit.
    template <class Shape, class MeetBorder>
    void Run(const Rules& rules, std::uint32_t start, const Shape& shape, const double& limit,
             const MeetBorder& meetBorder) {
        const FaceLayer& layer = rules.Layer();
        Begin(layer);
        waiting_.assign(1, start);
        open_.Clear();
        open_.Push(0, 0);
        while (!open_.IsEmpty() && open_.LeastKey() <= static_cast<float>(limit)) {
            const std::uint32_t index = waiting_[open_.Pop()];
            if (std::exchange(isEntered_.Get(index, false), true)) continue;
            faces_.push_back(index);
            const Face& face = layer.faces[index];
            for (std::uint32_t edge = face.firstEdge; edge < face.EndEdge(); ++edge) {
                const Edge& side = layer.edges[edge];
                const bool isKnown = !side.IsWall() && isEntered_.Find(side.neighbour) != nullptr;
                if (isKnown && !rules.ChecksTransitions()) continue;
                const Point end = layer.edges[face.Next(edge)].from;
                const double key = shape.Contact(side.from, end);
                if (key > limit) continue;
                const float beyond = CostBeyond(rules, index, edge);
                if (!IsUsable(beyond)) {
                    meetBorder(BorderHit{key, index, edge, beyond == kInvalidCost}, side.from, end);
                } else if (!isKnown) {
                    open_.Push(static_cast<float>(key), static_cast<std::uint32_t>(waiting_.size()));
                    waiting_.push_back(side.neighbour);
                }
            }
        }
    }

    /// Any usable multiplier, where the policy need not be asked.
    static float CostBeyond(const Rules& rules, std::uint32_t face, std::uint32_t edge) {
        const FaceLayer& layer = rules.Layer();
        const Edge& side = layer.edges[edge];
        if (side.IsWall()) return kForbidden;
        const bool isAlike =
            !rules.IsPerTriangle() && layer.faces[side.neighbour].surface == layer.faces[face].surface;
        return isAlike ? 1 : rules.CostAcross(face, edge);
    }

    StampedArray<bool> isEntered_;
    Vector<std::uint32_t> faces_;
    Vector<std::uint32_t> waiting_;  ///< Numbered in turn, so that face numbers break no tie.
    OpenList open_;
};

/// The border nearest to `centre` in `face`, if one is within `reach` lattice units. Its key is the
/// squared distance.
BorderHit FindNearestBorder(ShapeFlood& flood, const Rules& rules, std::uint32_t face, Point centre,
                            double reach);

}  // namespace wend::detail
