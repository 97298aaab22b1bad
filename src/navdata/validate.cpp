#include "navdata/validate.h"

#include <algorithm>
#include <cstdlib>
#include <string>

#include "navdata/link_shape.h"
#include "navdata/meshing/mesh_limits.h"
#include "navdata/meshing/tag_numbering.h"
#include "navdata/meshing/winding.h"
#include "navdata/meshing/work_mesh.h"

// Each check relies on those before it.
#include "navdata/convex_hull.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

Error BrokenRule(const char* kind, std::size_t index, const char* fault) {
    return {ErrorCode::InvalidMesh, std::string(kind) + " " + std::to_string(index) + " " + fault};
}

std::uint32_t StoredFrom(const NavDataStorage& storage, std::uint32_t edge) {
    return storage.triangles[edge / 3].vertex[edge % 3];
}
Point StoredPoint(const NavDataStorage& storage, std::uint32_t edge) {
    return storage.From(edge).plan;
}

Status CheckCounts(const NavDataStorage& storage) {
    const auto tooMany = [](const char* what, std::uint32_t limit) {
        return Error{ErrorCode::LimitExceeded,
                     "a sector holds at most " + std::to_string(limit) + " " + what};
    };
    if (storage.triangles.size() > kMaxSectorTriangles) return tooMany("triangles", kMaxSectorTriangles);
    if (storage.tags.size() > kMaxSectorTags) return tooMany("tags", kMaxSectorTags);
    if (storage.links.size() > kMaxSectorLinks) return tooMany("links", kMaxSectorLinks);
    return {};
}

bool IsVertexInRange(const StoredVertex& vertex) {
    constexpr auto kLimit = static_cast<std::int64_t>(kMaxCoordinate * kUnitsPerMetre);
    return std::abs(std::int64_t{vertex.plan.x}) <= kLimit &&
           std::abs(std::int64_t{vertex.plan.z}) <= kLimit && IsInRange({0, vertex.y, 0});
}

Status CheckVertices(const NavDataStorage& storage) {
    for (std::size_t index = 0; index < storage.vertices.size(); ++index) {
        if (!IsVertexInRange(storage.vertices[index]))
            return BrokenRule("vertex", index, "is not finite or lies beyond 500 km");
    }
    return {};
}

Status CheckTriangles(const NavDataStorage& storage) {
    for (std::uint32_t index = 0; index < storage.triangles.size(); ++index) {
        const StoredTriangle& triangle = storage.triangles[index];
        if (std::ranges::max(triangle.vertex) >= storage.vertices.size()) {
            return BrokenRule("triangle", index, "names a vertex that does not exist");
        }
        if (triangle.tag >= storage.tags.size()) {
            return BrokenRule("triangle", index, "names a tag that does not exist");
        }
        const auto corner = [&](std::uint32_t k) { return StoredPoint(storage, 3 * index + k); };
        if (Orient(corner(0), corner(1), corner(2)) <= 0) {
            return BrokenRule("triangle", index, "has no area or is turned over");
        }
    }
    return {};
}

Status CheckTwins(const NavDataStorage& storage) {
    for (std::uint32_t edge = 0; edge < 3 * storage.triangles.size(); ++edge) {
        const std::uint32_t twin = storage.Twin(edge);
        if (twin == kNone) continue;
        if (twin / 3 >= storage.triangles.size() || storage.Twin(twin) != edge) {
            return BrokenRule("triangle", edge / 3, "names a neighbour that does not name it back");
        }
        if (StoredFrom(storage, edge) != StoredFrom(storage, NextEdge(twin))) {
            return BrokenRule("triangle", edge / 3, "names a neighbour with which it shares no edge");
        }
    }
    return {};
}

Status CheckFans(const NavDataStorage& storage) {
    Vector<std::uint32_t> firstEdge(storage.vertices.size(), kNone);
    Vector<std::uint32_t> edgeCount(storage.vertices.size());
    for (std::uint32_t edge = 0; edge < 3 * storage.triangles.size(); ++edge) {
        const std::uint32_t vertex = StoredFrom(storage, edge);
        ++edgeCount[vertex];
        if (firstEdge[vertex] == kNone || storage.Twin(edge) == kNone) firstEdge[vertex] = edge;
    }
    for (std::size_t vertex = 0; vertex < storage.vertices.size(); ++vertex) {
        std::uint32_t edge = firstEdge[vertex];
        if (edge == kNone) return BrokenRule("vertex", vertex, "belongs to no triangle");
        const Point centre = storage.vertices[vertex].plan;
        FanWinding winding(StoredPoint(storage, NextEdge(edge)) - centre);
        do {
            if (!winding.TurnTo(StoredPoint(storage, PreviousEdge(edge)) - centre)) {
                return BrokenRule("vertex", vertex, "has triangles that go round it more than once");
            }
            --edgeCount[vertex];
            edge = storage.Twin(PreviousEdge(edge));
        } while (edge != kNone && edge != firstEdge[vertex]);
        if (edgeCount[vertex] != 0)
            return BrokenRule("vertex", vertex, "is shared by separate fans of triangles");
    }
    return {};
}

Status CheckCellRuns(const NavDataStorage& storage) {
    std::size_t next = 0;
    for (std::size_t index = 0; index < storage.cells.size(); ++index) {
        const StoredCell& cell = storage.cells[index];
        if (cell.firstTriangle != next)
            return BrokenRule("cell", index, "does not start where the one before ends");
        if (cell.triangleCount == 0 || cell.triangleCount > kMaxTrianglesInCell) {
            return BrokenRule("cell", index, "is empty or too large");
        }
        next += cell.triangleCount;
    }
    if (next == storage.triangles.size()) return {};
    return Error{ErrorCode::InvalidMesh, "the cells do not hold every triangle once"};
}

Status CheckTags(const NavDataStorage& storage) {
    Vector<bool> used(storage.tags.size());
    for (const StoredTriangle& triangle : storage.triangles) used[triangle.tag] = true;
    TagNumbering numbering;
    for (std::size_t index = 0; index < storage.tags.size(); ++index) {
        if (!used[index]) return BrokenRule("tag", index, "belongs to no triangle");
        if (numbering.NumberOf(storage.tags[index]) != index)
            return BrokenRule("tag", index, "repeats another");
    }
    return {};
}

Status CheckLinksAndAgent(const NavDataStorage& storage) {
    for (std::size_t index = 0; index < storage.links.size(); ++index) {
        if (const Status status = CheckLink(storage.links[index]); !status) {
            return Error{status.GetError().code,
                         "link " + std::to_string(index) + ": " + status.GetError().message};
        }
    }
    return CheckAgentShape(storage.agent);
}

Status CheckAllButBounds(const NavDataStorage& storage) {
    for (const auto check : {CheckCounts, CheckVertices, CheckTriangles, CheckTwins, CheckFans, CheckCellRuns,
                             CheckTags, CheckLinksAndAgent, CheckHeadroom}) {
        if (Status status = check(storage); !status) return status;
    }
    return {};
}

Box3f ComputeCellBounds(const NavDataStorage& storage, const StoredCell& cell) {
    Box3f bounds;
    for (std::uint32_t k = 0; k < cell.triangleCount; ++k) {
        for (const std::uint32_t vertex : storage.triangles[cell.firstTriangle + k].vertex) {
            bounds.Include(ToMetres(storage.vertices[vertex].plan, storage.vertices[vertex].y));
        }
    }
    return bounds;
}

Status CheckShapeOfLink(const LinkDesc& link) {
    for (const LinkEdge& edge : {LinkEdge::From(link), LinkEdge::To(link)}) {
        if (!IsInRange(edge.At(0)) || !IsInRange(edge.At(1)))
            return Error{ErrorCode::InvalidArgument,
                         "a span of the link is not finite or reaches beyond 500 km"};
    }
    if (WidthOf(link) > kMaxLinkWidth)
        return Error{ErrorCode::InvalidArgument, "the link is wider than 1 km"};
    const auto isSize = [](float metres) { return metres >= 0 && metres <= kMaxCoordinate; };
    if (link.arc && (!isSize(link.arc->height) || !isSize(link.arc->stepOff)))
        return Error{ErrorCode::InvalidArgument,
                     "the height and step-off of the link's arc must be from 0 to 500 km"};
    if (link.arc && link.traversal != LinkTraversalKind::Jump)
        return Error{ErrorCode::InvalidArgument, "the link has an arc, but its traversal is not a jump"};
    if (link.hookingRadius && !isSize(*link.hookingRadius))
        return Error{ErrorCode::InvalidArgument, "the hooking radius of the link must be from 0 to 500 km"};
    return {};
}

}  // namespace

Status CheckLink(const LinkDesc& link) {
    if (!IsInRange(link.from) || !IsInRange(link.to)) {
        return Error{ErrorCode::InvalidArgument, "an end of the link is not finite or lies beyond 500 km"};
    }
    if (link.cost && (!IsFiniteNumber(*link.cost) || *link.cost < 0)) {
        return Error{ErrorCode::InvalidArgument, "the cost of the link is negative or not finite"};
    }
    if (link.traversal > LinkTraversalKind::Ladder) {
        return Error{ErrorCode::InvalidArgument, "the link has an unknown kind of traversal"};
    }
    if (!(link.maxRadius > 0) || !(link.maxHeight > 0)) {
        return Error{ErrorCode::InvalidArgument, "the largest radius and height of the link must be above 0"};
    }
    return CheckShapeOfLink(link);
}

Status CheckAgentShape(const AgentShape& agent) {
    const auto isSize = [](float metres) { return metres >= 0 && metres <= kMaxCoordinate; };
    if (!isSize(agent.radius) || !isSize(agent.height) || !isSize(agent.climb)) {
        return Error{ErrorCode::InvalidArgument,
                     "the agent's radius, height and climb must be from 0 to 500 km"};
    }
    if (agent.slopeDegrees >= 0 && agent.slopeDegrees <= 90) return {};
    return Error{ErrorCode::InvalidArgument, "the agent's slope must be from 0 to 90 degrees"};
}

Status CheckHeadroom(const NavDataStorage& storage) {
    const auto& [limit, ceilings] = storage.headroom;
    if (!(limit >= 0) || limit > kMaxCoordinate)
        return Error{ErrorCode::InvalidArgument, "the headroom limit must be from 0 to 500 km"};
    if (limit == 0 && !ceilings.empty())
        return Error{ErrorCode::InvalidArgument, "there are ceilings, but no headroom limit"};
    if (ceilings.size() > kMaxSectorTriangles) {
        return Error{ErrorCode::LimitExceeded,
                     "a sector holds at most " + std::to_string(kMaxSectorTriangles) + " ceilings"};
    }
    for (std::size_t index = 0; index < ceilings.size(); ++index) {
        if (!std::ranges::all_of(ceilings[index], IsVertexInRange))
            return BrokenRule("ceiling", index, "is not finite or lies beyond 500 km");
    }
    return {};
}

Status ValidateStorage(const NavDataStorage& storage) {
    if (Status status = CheckAllButBounds(storage); !status) return status;
    Box3f whole;
    for (std::size_t index = 0; index < storage.cells.size(); ++index) {
        const StoredCell& cell = storage.cells[index];
        if (cell.bounds != ComputeCellBounds(storage, cell))
            return BrokenRule("cell", index, "has the wrong box");
        whole.Include(cell.bounds);
    }
    if (whole == storage.bounds) return {};
    return Error{ErrorCode::InvalidMesh, "the box of the mesh is not that of its cells"};
}

Result<NavData> SealStorage(NavDataStorage storage) {
    if (const Status status = CheckAllButBounds(storage); !status) return status.GetError();
    storage.bounds = {};
    for (StoredCell& cell : storage.cells) {
        cell.bounds = ComputeCellBounds(storage, cell);
        storage.bounds.Include(cell.bounds);
    }
    storage.hull = ConvexHull(storage.vertices);
    return Access::Make<NavData>(MakeShared<const NavDataStorage>(std::move(storage)));
}

}  // namespace wend::detail
