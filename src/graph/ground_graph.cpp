#include "wend/query/detail/ground_graph.h"

#include <numeric>

#include "core/maths/standard_floats.h"
#include "logic/policy_ground.h"
#include "search/link_landings.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

class GroundGraphMaker {
public:
    explicit GroundGraphMaker(const Rules& rules)
        : rules_(rules), mesh_(Live(*rules.mesh)), ground_(rules, log_) {
        log_.Begin(mesh_);
    }

    Result<GroundGraph> Make() {
        AddNodes();
        for (std::uint32_t node = 0; node < graph_.nodes.size(); ++node) {
            graph_.firstArc.push_back(static_cast<std::uint32_t>(graph_.arcs.size()));
            AddCrossings(node);
            AddLinks(node);
        }
        graph_.firstArc.push_back(static_cast<std::uint32_t>(graph_.arcs.size()));
        if (ground_.SawInvalidCost() || sawInvalidSlope_)
            return Error{ErrorCode::InvalidCost,
                         "the TraverseLogic gave a multiplier that is zero, negative or NaN"};
        IndexByTarget();
        return std::move(graph_);
    }

private:
    void AddNodes() {
        graph_.nodeOfTriangle.assign(mesh_.triangles.faces.size(), kNone);
        for (const Cell& cell : mesh_.cells) {
            for (std::uint32_t index = cell.firstTriangle; index < cell.firstTriangle + cell.triangleCount;
                 ++index) {
                const float multiplier = ground_.FaceCost(rules_.FaceOf(index));
                if (multiplier == kForbidden) continue;
                graph_.nodeOfTriangle[index] = static_cast<std::uint32_t>(graph_.nodes.size());
                graph_.nodes.push_back(
                    {mesh_.IdOf(index), Access::Make<NavTriangle>(mesh_, index).GetCentre()});
                multipliers_.push_back(multiplier);
            }
        }
    }

    float CostWithin(std::uint32_t node, Vec3f from, Vec3f to) {
        const float slopeCost = rules_.SlopeCost(PlanDistance(from, to), to.y - from.y);
        sawInvalidSlope_ = sawInvalidSlope_ || slopeCost == kInvalidCost;
        return multipliers_[node] * Distance(from, to) * slopeCost;
    }
    float CostFromCentre(std::uint32_t node, Vec3f to) {
        return CostWithin(node, graph_.nodes[node].centre, to);
    }
    float CostToCentre(std::uint32_t node, Vec3f from) {
        return CostWithin(node, from, graph_.nodes[node].centre);
    }
    void AddArc(const GroundGraph::Arc& arc, float cost) {
        graph_.arcs.push_back(arc);
        graph_.costs.push_back(cost);
    }

    void AddCrossings(std::uint32_t node) {
        const FaceLayer& triangles = mesh_.triangles;
        const Face& face = triangles.faces[graph_.nodes[node].triangle.index];
        for (std::uint32_t edge = face.firstEdge; edge < face.EndEdge(); ++edge) {
            const Edge& side = triangles.edges[edge];
            const std::uint32_t target = side.IsWall() ? kNone : graph_.nodeOfTriangle[side.neighbour];
            if (target == kNone) continue;
            const Vec3f middle = (mesh_.CornerPosition(edge) + mesh_.CornerPosition(side.twin)) * 0.5F;
            if (rules_.MayEnter(mesh_.TagOf(face), mesh_.TagOf(triangles.faces[side.neighbour]), middle))
                AddArc({node, target, {}}, CostFromCentre(node, middle) + CostToCentre(target, middle));
        }
    }

    void AddLinks(std::uint32_t node) {
        mesh_.ForEachLinkNode(mesh_.triangles, graph_.nodes[node].triangle.index, [&](std::uint32_t start) {
            ForEachLanding(mesh_, rules_.Layer(), ground_, stops_, start, [&](std::uint32_t last) {
                const LinkNode& end = mesh_.links.nodes[stops_[last].node];
                const std::uint32_t target = graph_.nodeOfTriangle[end.ground.triangle];
                std::uint32_t first = last;
                while (stops_[first].parent != 0) first = stops_[first].parent;
                AddArc({node, target, stops_[first].link},
                       CostFromCentre(node, mesh_.links.nodes[start].position) + stops_[last].cost +
                           CostToCentre(target, end.position));
            });
        });
    }

    void IndexByTarget() {
        Vector<std::uint32_t>& first = graph_.firstArcByTarget;
        first.assign(graph_.nodes.size() + 1, 0);
        for (const GroundGraph::Arc& arc : graph_.arcs) ++first[arc.target];
        std::partial_sum(first.begin(), first.end(), first.begin());
        graph_.arcsByTarget.resize(graph_.arcs.size());
        for (auto arc = static_cast<std::uint32_t>(graph_.arcs.size()); arc-- > 0;)
            graph_.arcsByTarget[--first[graph_.arcs[arc].target]] = arc;
    }

    const Rules& rules_;
    const LiveMesh& mesh_;
    ReadLog log_;
    PolicyGround ground_;
    LinkStops stops_;
    Vector<float> multipliers_;
    GroundGraph graph_;
    bool sawInvalidSlope_ = false;
};

}  // namespace

Result<GroundGraph> MakeGroundGraph(const Rules& rules) {
    const StandardFloats floats;
    return GroundGraphMaker(rules).Make();
}

}  // namespace wend::detail
