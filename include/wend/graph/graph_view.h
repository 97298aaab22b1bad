#pragma once

#include <boost/graph/adjacency_iterator.hpp>
#include <boost/graph/graph_traits.hpp>
#include <boost/graph/properties.hpp>
#include <boost/iterator/counting_iterator.hpp>
#include <boost/property_map/property_map.hpp>
#include <span>
#include <utility>

#include "wend/query/detail/ground_graph.h"

namespace wend {

/// A database under a policy as a directed graph for Boost.Graph. Make one with MakeGraphView().
///
/// A vertex is an allowed triangle. An edge is an allowed step to a neighbour, or a way by links from ground
/// to ground. Its weight is the cost from centre to centre, by the middle of the shared edge or by the ends
/// of the link. Both are numbered from 0. It shows the database as it was when the view was made.
///
/// It models VertexListGraph, EdgeListGraph, BidirectionalGraph and AdjacencyGraph, and has the properties
/// vertex_index, edge_index and edge_weight.
class GraphView {
public:
    // NOLINTBEGIN(readability-identifier-naming): the names that Boost.Graph looks up.
    /// @cond INTERNAL
    using vertex_descriptor = std::uint32_t;
    using edge_descriptor = std::uint32_t;
    using vertices_size_type = std::size_t;
    using edges_size_type = std::size_t;
    using degree_size_type = std::size_t;
    using directed_category = boost::bidirectional_tag;
    using edge_parallel_category = boost::allow_parallel_edge_tag;
    struct traversal_category : boost::bidirectional_graph_tag,
                                boost::adjacency_graph_tag,
                                boost::vertex_list_graph_tag,
                                boost::edge_list_graph_tag {};
    using vertex_iterator = boost::counting_iterator<std::uint32_t>;
    using edge_iterator = vertex_iterator;
    using out_edge_iterator = vertex_iterator;
    using in_edge_iterator = const std::uint32_t*;
    using adjacency_iterator =
        boost::adjacency_iterator<GraphView, vertex_descriptor, out_edge_iterator, std::ptrdiff_t>;
    using IndexMap = boost::typed_identity_property_map<std::uint32_t>;
    using WeightMap = boost::iterator_property_map<const float*, IndexMap, float, const float&>;
    /// @endcond

    /// Stands for no vertex.
    static vertex_descriptor null_vertex() { return detail::kNone; }
    // NOLINTEND(readability-identifier-naming)

    /// The vertex of a triangle, or null_vertex() if it is forbidden or not in the view.
    [[nodiscard]] vertex_descriptor FindVertex(TriangleId triangle) const {
        if (triangle.index >= graph_.nodeOfTriangle.size()) return null_vertex();
        const vertex_descriptor vertex = graph_.nodeOfTriangle[triangle.index];
        if (vertex == null_vertex()) return vertex;
        const TriangleId known = GetTriangle(vertex);
        return known == triangle && !detail::IsForeign(triangle, known.owner) ? vertex : null_vertex();
    }
    /// The triangle of a vertex.
    [[nodiscard]] TriangleId GetTriangle(vertex_descriptor vertex) const {
        return graph_.nodes[vertex].triangle;
    }
    /// The centre of that triangle.
    [[nodiscard]] Vec3f GetCentre(vertex_descriptor vertex) const { return graph_.nodes[vertex].centre; }
    /// The first link that an edge takes. Null if it is walked.
    [[nodiscard]] LinkId GetLink(edge_descriptor edge) const { return graph_.arcs[edge].link; }

    /// @cond INTERNAL
    friend std::size_t num_vertices(const GraphView& view) { return view.graph_.nodes.size(); }
    friend std::size_t num_edges(const GraphView& view) { return view.graph_.arcs.size(); }
    friend std::pair<vertex_iterator, vertex_iterator> vertices(const GraphView& view) {
        return {0U, static_cast<std::uint32_t>(num_vertices(view))};
    }
    friend std::pair<edge_iterator, edge_iterator> edges(const GraphView& view) {
        return {0U, static_cast<std::uint32_t>(num_edges(view))};
    }
    friend vertex_descriptor source(edge_descriptor edge, const GraphView& view) {
        return view.graph_.arcs[edge].source;
    }
    friend vertex_descriptor target(edge_descriptor edge, const GraphView& view) {
        return view.graph_.arcs[edge].target;
    }
    friend std::pair<out_edge_iterator, out_edge_iterator> out_edges(vertex_descriptor vertex,
                                                                     const GraphView& view) {
        return {view.graph_.firstArc[vertex], view.graph_.firstArc[vertex + 1]};
    }
    friend std::pair<in_edge_iterator, in_edge_iterator> in_edges(vertex_descriptor vertex,
                                                                  const GraphView& view) {
        const std::uint32_t* arcs = view.graph_.arcsByTarget.data();
        return {arcs + view.graph_.firstArcByTarget[vertex], arcs + view.graph_.firstArcByTarget[vertex + 1]};
    }
    friend std::pair<adjacency_iterator, adjacency_iterator> adjacent_vertices(vertex_descriptor vertex,
                                                                               const GraphView& view) {
        const auto [first, last] = out_edges(vertex, view);
        return {{first, &view}, {last, &view}};
    }
    friend std::size_t out_degree(vertex_descriptor vertex, const GraphView& view) {
        return view.graph_.firstArc[vertex + 1] - view.graph_.firstArc[vertex];
    }
    // NOLINTBEGIN(readability-identifier-naming)
    friend std::size_t in_degree(vertex_descriptor vertex, const GraphView& view) {
        return view.graph_.firstArcByTarget[vertex + 1] - view.graph_.firstArcByTarget[vertex];
    }
    friend std::size_t degree(vertex_descriptor vertex, const GraphView& view) {
        return in_degree(vertex, view) + out_degree(vertex, view);
    }
    friend vertex_descriptor vertex(std::size_t number, const GraphView& /*view*/) {
        return static_cast<vertex_descriptor>(number);
    }
    // NOLINTEND(readability-identifier-naming)
    friend IndexMap get(boost::vertex_index_t /*property*/, const GraphView& /*view*/) { return {}; }
    friend IndexMap get(boost::edge_index_t /*property*/, const GraphView& /*view*/) { return {}; }
    friend WeightMap get(boost::edge_weight_t /*property*/, const GraphView& view) {
        return {view.graph_.costs.data()};
    }
    template <class Property>
    friend auto get(Property property, const GraphView& view, std::uint32_t key) {
        return get(property, view)[key];
    }
    /// @endcond

private:
    friend struct detail::Access;

    explicit GraphView(detail::GroundGraph graph) : graph_(std::move(graph)) {}

    detail::GroundGraph graph_;
};

/// Makes the graph of what `Logic` allows, less what is closed. `userData` is a `UserDataOf<Logic>*`. Fails
/// with ErrorCode::MissingUserData, or with ErrorCode::InvalidCost if a multiplier is zero, negative or NaN.
template <TraverseLogic Logic = DefaultTraverseLogic>
Result<GraphView> MakeGraphView(const Database& database, detail::UserDataArgument<Logic> userData = {},
                                std::span<const VolumeId> closedVolumes = {},
                                std::span<const LinkId> closedLinks = {},
                                std::span<const PatchId> closedPatches = {}) {
    if (userData.logic.fault != detail::UserDataFault::None) return detail::MissingUserDataError();
    const detail::ClosedSet closed{{closedVolumes.begin(), closedVolumes.end()},
                                   {closedPatches.begin(), closedPatches.end()},
                                   {closedLinks.begin(), closedLinks.end()}};
    Result<detail::GroundGraph> graph = detail::MakeGroundGraph(
        {&detail::Access::GetMesh(database), userData.logic.table, userData.logic.userData, closed.OrNull()});
    if (!graph) return graph.GetError();
    return detail::Access::Make<GraphView>(*std::move(graph));
}

}  // namespace wend

/// @cond INTERNAL
// NOLINTBEGIN(readability-identifier-naming)
template <class Property>
struct boost::property_map<wend::GraphView, Property> {
    using type = decltype(get(Property(), std::declval<const wend::GraphView&>()));
    using const_type = type;
};
template <class Property>
struct boost::property_map<const wend::GraphView, Property> : boost::property_map<wend::GraphView, Property> {
};
// NOLINTEND(readability-identifier-naming)
/// @endcond
