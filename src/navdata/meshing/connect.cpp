#include "navdata/meshing/connect.h"

#include <algorithm>
#include <span>
#include <tuple>
#include <utility>

#include "core/maths/ordering.h"
#include "core/memory/containers.h"
#include "navdata/meshing/repair.h"
#include "navdata/meshing/t_junctions.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

// Calls `visit` with each longest run of items in which every item `continues` the one before.
template <class Item, class Continues, class Visit>
void ForEachRun(const Vector<Item>& items, const Continues& continues, const Visit& visit) {
    for (std::size_t first = 0, end = 1; first < items.size(); first = end++) {
        while (end < items.size() && continues(items[end - 1], items[end])) ++end;
        visit(std::span(items).subspan(first, end - first));
    }
}

void WeldVertices(WorkMesh& mesh, float weldHeight) {
    Vector<WorkVertex> sorted = mesh.vertices;
    for (std::uint32_t index = 0; index < sorted.size(); ++index) sorted[index].source = index;
    Sort(sorted, [](const WorkVertex& a, const WorkVertex& b) {
        return a.plan != b.plan ? a.plan < b.plan : a.y < b.y;
    });
    Vector<std::uint32_t> welded(sorted.size());
    ForEachRun(
        sorted,
        [&](const WorkVertex& a, const WorkVertex& b) { return a.plan == b.plan && b.y - a.y <= weldHeight; },
        [&](std::span<const WorkVertex> run) {
            const std::uint32_t first = std::ranges::min(run, {}, &WorkVertex::source).source;
            for (const WorkVertex& vertex : run) welded[vertex.source] = first;
        });
    for (WorkTriangle& triangle : mesh.triangles) {
        if (triangle.IsRemoved()) continue;
        for (std::uint32_t& vertex : triangle.vertex) vertex = welded[vertex];
    }
    for (std::array<std::uint32_t, 3>& face : mesh.flatFaces) {
        for (std::uint32_t& vertex : face) vertex = welded[vertex];
    }
}

void DropCollapsedAndRepeatedFaces(WorkMesh& mesh) {
    using Face = std::pair<std::array<std::uint32_t, 3>, std::uint32_t>;
    Vector<Face> faces;
    faces.reserve(mesh.triangles.size());
    for (std::uint32_t triangle = 0; triangle < mesh.TriangleCount(); ++triangle) {
        std::array<std::uint32_t, 3> corners = mesh.triangles[triangle].vertex;
        if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0]) {
            mesh.Remove(triangle);
            continue;
        }
        std::ranges::rotate(corners, std::ranges::min_element(corners));
        faces.emplace_back(corners, triangle);
    }
    Sort(faces);
    for (std::size_t k = 1; k < faces.size(); ++k) {
        if (faces[k].first == faces[k - 1].first) mesh.Remove(faces[k].second);
    }
}

// Joins walls with the same ends. Returns those that an earlier face has the same claim to.
Vector<std::uint32_t> JoinCoincidentWalls(WorkMesh& mesh, StepLimit stepLimit) {
    using Claim = std::pair<std::uint64_t, std::uint32_t>;
    Vector<Claim> claims;
    for (std::uint32_t edge = 0; edge < mesh.EdgeCount(); ++edge) {
        if (!mesh.IsWall(edge) || mesh.From(edge) == mesh.To(edge)) continue;
        const std::uint64_t low = std::min(mesh.From(edge), mesh.To(edge));
        claims.emplace_back(low << 32 | std::max(mesh.From(edge), mesh.To(edge)), edge);
    }
    Sort(claims);
    Vector<std::uint32_t> outclaimed;
    ForEachRun(
        claims, [](const Claim& a, const Claim& b) { return a.first == b.first; },
        [&](std::span<const Claim> run) {
            std::array sides{kNone, kNone};
            for (const auto& [ends, edge] : run) {
                std::uint32_t& side = sides[mesh.From(edge) < mesh.To(edge) ? 0 : 1];
                if (side == kNone) {
                    side = edge;
                } else {
                    outclaimed.push_back(edge);
                }
            }
            if (sides[0] == kNone || sides[1] == kNone || sides[0] / 3 == sides[1] / 3) return;
            if (stepLimit(sides[0], sides[1]) >= 0) mesh.Join(sides[0], sides[1]);
        });
    return outclaimed;
}

// Grows the ground from its walls into the flat faces that lie against them.
void AdoptFlatFaces(WorkMesh& mesh) {
    using Corners = std::array<std::uint32_t, 3>;
    OrderedSet<Corners> sides;  // Each face three times: the ends of a side in order, then the third corner.
    const auto sidesOf = [](Corners face) {
        Sort(face);
        return std::array{face, Corners{face[0], face[2], face[1]}, Corners{face[1], face[2], face[0]}};
    };
    for (const Corners& face : std::exchange(mesh.flatFaces, {})) {
        if (face[0] == face[1] || face[1] == face[2] || face[2] == face[0]) continue;
        for (const Corners& side : sidesOf(face)) sides.insert(side);
    }
    for (std::uint32_t edge = 0; edge < mesh.EdgeCount() && !sides.empty(); ++edge) {
        if (!mesh.IsWall(edge)) continue;
        const std::uint32_t from = mesh.From(edge);
        const std::uint32_t to = mesh.To(edge);
        const auto found = sides.lower_bound({std::min(from, to), std::max(from, to), 0});
        if (found == sides.end() || (*found)[0] != std::min(from, to) || (*found)[1] != std::max(from, to))
            continue;
        const Corners face{to, from, (*found)[2]};
        for (const Corners& side : sidesOf(face)) sides.erase(side);
        mesh.Join(edge, 3 * mesh.AddTriangle(face, mesh.triangles[edge / 3].tag));
    }
}

// A patch whose every wall repeats an edge of earlier ground is that ground again, in other triangles.
void DropRepeatedPatches(WorkMesh& mesh, Vector<std::uint32_t> outclaimed) {
    if (outclaimed.empty()) return;
    Sort(outclaimed);
    Vector<bool> seen(mesh.triangles.size());
    for (const std::uint32_t start : outclaimed) {
        if (seen[start / 3]) continue;
        seen[start / 3] = true;
        Vector<std::uint32_t> patch{start / 3};
        bool repeated = true;
        for (std::size_t k = 0; k < patch.size(); ++k) {
            for (std::uint32_t side = 0; side < 3; ++side) {
                const std::uint32_t edge = 3 * patch[k] + side;
                const std::uint32_t twin = mesh.Twin(edge);
                if (twin == kNone) {
                    repeated = repeated && std::ranges::binary_search(outclaimed, edge);
                } else if (!seen[twin / 3]) {
                    seen[twin / 3] = true;
                    patch.push_back(twin / 3);
                }
            }
        }
        if (!repeated) continue;
        for (const std::uint32_t triangle : patch) mesh.Remove(triangle);
    }
}

}  // namespace

void Connect(WorkMesh& mesh, float weldHeight) {
    WeldVertices(mesh, weldHeight);
    DropCollapsedAndRepeatedFaces(mesh);
    const auto stepLimit = [weldHeight](std::uint32_t /*wall*/, std::uint32_t /*other*/) {
        return weldHeight;
    };
    DropRepeatedPatches(mesh, JoinCoincidentWalls(mesh, stepLimit));
    if (!mesh.flatFaces.empty()) {
        AdoptFlatFaces(mesh);
        JoinCoincidentWalls(mesh, stepLimit);
    }
    Repair(mesh);
    StitchWalls(mesh, stepLimit);
}

void StitchWalls(WorkMesh& mesh, StepLimit stepLimit) {
    StitchWalls(mesh, stepLimit, [](std::uint32_t /*wall*/) { return true; });
}

void StitchWalls(WorkMesh& mesh, StepLimit stepLimit, WallFilter mayMatch) {
    // Mending can uncover walls that face each other, so one round is not always enough.
    constexpr int kMostRounds = 4;
    for (int round = 0; round < kMostRounds; ++round) {
        JoinCoincidentWalls(mesh, stepLimit);
        if (!MatchFacingWalls(mesh, stepLimit, mayMatch)) break;
        JoinCoincidentWalls(mesh, stepLimit);
        Repair(mesh);
    }
}

}  // namespace wend::detail
