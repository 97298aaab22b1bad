#pragma once

#include <cmath>
#include <cstdint>

#include "wend/logic/detail/rules.h"

// Walks a segment through the faces. Ordinary rays take the exact walk here. Those that come within the
// slack of a vertex or border, where that could matter, are settled by SweepRay().
namespace wend::detail {

struct Ray {
    std::uint32_t face = kNone;  ///< A face of Rules::Layer() within the slack of `from`.
    Point from;
    Point to;
    bool wantsCost = false;
    /// The ray carries on from one that ended in `face`, so transitions at the joint count. Otherwise it
    /// may start on any allowed ground within the slack.
    bool continues = false;
};

enum class WalkOutcome : std::uint8_t { Arrived, Blocked, StartForbidden, InvalidCost };

struct Walk {
    WalkOutcome outcome = WalkOutcome::Arrived;
    bool grazed = false;         ///< It passed within the slack of a vertex.
    std::uint32_t face = kNone;  ///< Where it ended.
    std::uint32_t edge = kNone;  ///< The edge of `face` that blocked it.
    double reached = 1;          ///< How far it got, from 0 to 1.
    double cost = 0;             ///< The sum of each piece's share of the segment times its multiplier.
};

/// Settles any ray, with the slack applied.
Walk SweepRay(const Rules& rules, const Ray& ray);

/// Whether there is ground that costs less than `cost` within the slack of `p`, a point of `face`.
bool IsNearCheaperGround(const Rules& rules, std::uint32_t face, Point p, float cost);

template <class AnyRules>
Walk WalkRay(const AnyRules& rules, const Ray& ray) {
    const Face* const faces = rules.Layer().faces.data();
    const Edge* const edges = rules.Layer().edges.data();
    const Point direction = ray.to - ray.from;
    const auto sideOf = [&](std::uint32_t edge) { return Cross(direction, edges[edge].from - ray.from); };

    Walk walk;
    walk.face = ray.face;
    float cost = rules.FaceCost(ray.face);
    if (!IsUsable(cost) || !Holds(rules.Layer(), ray.face, ray.from)) return SweepRay(rules, ray);
    const bool sidesMatter = ray.wantsCost && rules.logic->kind != LogicKind::Simple;
    if (sidesMatter && IsNearCheaperGround(rules, ray.face, ray.from, cost)) return SweepRay(rules, ray);
    const double slack = SlackAt(ray.from);
    const auto band = static_cast<std::int64_t>(slack * Norm(direction));

    // The ray leaves a face by the edge that runs from its right to its left, with "on" counting as left.
    const Face* face = &faces[ray.face];
    std::uint32_t edge = face->firstEdge;
    std::int64_t right = sideOf(edge);
    for (std::uint32_t tries = face->edgeCount; right >= 0; right = sideOf(edge)) {
        if (--tries == 0) return SweepRay(rules, ray);
        ++edge;
    }

    std::uint8_t grazedFlags = 0;
    double paidUpTo = 0;
    while (true) {
        std::uint32_t next = face->Next(edge);
        std::int64_t left = sideOf(next);
        for (; left < 0; left = sideOf(next)) {
            edge = next;
            right = left;
            next = face->Next(edge);
        }
        const Edge& exit = edges[edge];
        const Point end = edges[next].from;
        const bool grazesRight = -right <= band;
        const bool grazesLeft = left <= band;
        if (grazesRight || grazesLeft) {
            walk.grazed = true;
            if (grazesRight) grazedFlags |= rules.mesh->vertices[exit.vertex].flags;
            if (grazesLeft) grazedFlags |= rules.mesh->vertices[edges[next].vertex].flags;
            const bool mayBeBorder = rules.IsPerTriangle() || (grazedFlags & Vertex::kOnBorder) != 0;
            if (sidesMatter && mayBeBorder) return SweepRay(rules, ray);
        }

        const std::int64_t beyond = Orient(exit.from, end, ray.to);
        if (beyond >= 0) {
            if (sidesMatter && IsNearCheaperGround(rules, walk.face, ray.to, cost))
                return SweepRay(rules, ray);
            walk.cost += (1 - paidUpTo) * cost;
            return walk;
        }

        const bool isWall = exit.IsWall();
        if (isWall || rules.IsPerTriangle() || faces[exit.neighbour].surface != face->surface) {
            float nextCost = isWall ? kForbidden : rules.FaceCost(exit.neighbour);
            if (IsUsable(nextCost) && !rules.MayEnter(walk.face, edge)) nextCost = kForbidden;
            if (nextCost != cost) {
                const double crossing = 1 + static_cast<double>(beyond) / static_cast<double>(left - right);
                walk.reached = crossing > paidUpTo ? crossing : paidUpTo;
                walk.cost += (walk.reached - paidUpTo) * cost;
                if (!IsUsable(nextCost)) {
                    const bool isDoubtful = grazesRight || grazesLeft ||
                                            (grazedFlags & Vertex::kSharp) != 0 ||
                                            IsNearSegment(exit.from, end, ray.to, slack) ||
                                            IsNearSegment(exit.from, end, ray.from, slack);
                    if (isDoubtful) return SweepRay(rules, ray);
                    walk.outcome = nextCost < 0 ? WalkOutcome::InvalidCost : WalkOutcome::Blocked;
                    walk.edge = edge;
                    return walk;
                }
                paidUpTo = walk.reached;
                walk.reached = 1;
                cost = nextCost;
            }
        }
        walk.face = exit.neighbour;
        face = &faces[walk.face];
        edge = face->Next(exit.twin);
    }
}

using RayWalker = Walk (*)(const Rules&, const Ray&);

template <class Logic>
Walk WalkRayInlined(const Rules& rules, const Ray& ray) {
    return WalkRay(InlinedRules<Logic>(rules), ray);
}

/// WalkRay() for a policy that is known only as a value.
Walk WalkRayCompiled(const Rules& rules, const Ray& ray);

}  // namespace wend::detail
