#pragma once

#include <cstdint>
#include <optional>

#include "core/memory/containers.h"
#include "navdata/link_shape.h"
#include "wend/core/detail/memory.h"
#include "wend/database/detail/mesh.h"
#include "wend/database/hooking.h"
#include "wend/database/nav_graph_edge.h"

// Links as searches read them. NavGraph writes this table during Database::Update().
namespace wend::detail {

/// A link in one direction. A two-way link has an arc at each end, and a one-way link has a closed one
/// at its far end, since landmarks take every link both ways.
struct LinkArc {
    std::uint32_t to = 0;  ///< A node.
    LinkId id;
    const NavTag* tag = nullptr;  ///< One of LiveMesh::tags.
    float cost = 0;               ///< Before the multiplier; zero or more.
    bool isOpen = true;           ///< False if the link is disabled, or this is its wrong way.
    LinkTraversalKind traversal = LinkTraversalKind::Linear;
    bool isFromStart = true;  ///< It leaves the link's `from` end.
    float share = 0.5F;       ///< Where its lane lies on a wide link.
};

/// A vertex of the NavGraph. Its number stays the same while it lives.
struct LinkNode {
    Vec3f position;   ///< Where it is hooked, if it is; else where it was put.
    Location ground;  ///< None in the air, and while it waits for a floor.
    /// In an order that does not depend on ids or on the order of loading.
    Vector<LinkArc> arcs;
    std::uint64_t revision = 0;  ///< When it or its arcs last changed, as a value of Mesh::revision.
};

/// What it takes to cross a wide link between the lanes that have nodes and arcs. See link_lanes.h.
struct WideLink {
    LinkEdge from;
    LinkEdge to;
    HookingTolerance hooking;
    const NavTag* tag = nullptr;  ///< That of its arcs.
    std::optional<float> cost;
    LinkTraversalKind traversal = LinkTraversalKind::Linear;
    bool isEnabled = true;
    bool isTwoWay = false;

    [[nodiscard]] float Width() const { return std::max(Length(from.span), Length(to.span)); }
};

struct LinkTable {
    struct TagUse {
        const NavTag* tag = nullptr;
        std::uint32_t arcCount = 0;  ///< Above zero.
    };
    struct ArcRef {
        std::uint32_t node = 0;
        std::uint32_t arc = 0;
    };

    Vector<LinkNode> nodes;  ///< An unused slot has no ground and no arcs.
    Vector<TagUse> tags;     ///< The tags that arcs have.
    /// The open arcs that cost less than the plan distance between their nodes, such as teleporters.
    Vector<ArcRef> shortcuts;
    /// Counts the changes that can shorten a route in a way that landmarks have not allowed for: a new
    /// arc, a lower cost, or a node that attaches or moves. Removing, disabling and enabling do not count.
    std::uint64_t growth = 0;
    HashMap<LinkId, WideLink> wide;

    /// Null unless the link is live and wide.
    [[nodiscard]] const WideLink* FindWide(LinkId id) const {
        const auto found = wide.find(id);
        return found != wide.end() ? &found->second : nullptr;
    }
    [[nodiscard]] NavGraphEdge View(std::uint32_t node, const LinkArc& arc) const {
        return {arc.id, *arc.tag, nodes[node].position, nodes[arc.to].position, arc.traversal};
    }
};

}  // namespace wend::detail
