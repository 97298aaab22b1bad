#include "navdata/meshing/pinch.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "navdata/meshing/mesh_editor.h"
#include "navdata/meshing/rounding.h"
#include "navdata/meshing/winding.h"
#include "wend/core/detail/arithmetic.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

// Calls `visit` with the first edge of each fan.
template <class Visit>
void ForEachFan(const WorkMesh& mesh, const Visit& visit) {
    Vector<bool> seen(mesh.EdgeCount());
    for (std::uint32_t edge = 0; edge < seen.size(); ++edge) {
        if (seen[edge] || mesh.IsRemovedEdge(edge)) continue;
        const std::uint32_t first = FirstEdgeOfFan(mesh, edge);
        ForEachEdgeOfFan(mesh, first, [&](std::uint32_t spoke) {
            if (spoke < seen.size()) seen[spoke] = true;
        });
        visit(first);
    }
}

// The edge that starts the triangle in which the fan passes a full turn, or kNone.
std::uint32_t FindOverwinding(const WorkMesh& mesh, std::uint32_t first) {
    const Point centre = mesh.FromPoint(first);
    FanWinding winding(mesh.ToPoint(first) - centre);
    std::uint32_t found = kNone;
    ForEachEdgeOfFan(mesh, first, [&](std::uint32_t spoke) {
        if (found == kNone && !winding.TurnTo(mesh.ApexPoint(spoke) - centre)) found = spoke;
    });
    return found;
}

// Rounding can make the two sides of a sharp spike of wall cross. Leading the longer side through the end
// of the shorter uncrosses them and blocks no way.
void UncrossSpike(WorkMesh& mesh, std::uint32_t first) {
    std::uint32_t last = kNone;
    ForEachEdgeOfFan(mesh, first, [&](std::uint32_t spoke) { last = PreviousEdge(spoke); });
    const bool firstIsLonger = mesh.SquaredLength(first) > mesh.SquaredLength(last);
    const std::uint32_t longer = firstIsLonger ? first : last;
    const Point end = firstIsLonger ? mesh.FromPoint(last) : mesh.ToPoint(first);
    const Point from = mesh.FromPoint(longer);
    const Point to = mesh.ToPoint(longer);
    if (Orient(from, to, end) <= 0 || !IsWithin(2 * RoundingReach(end), from, to, end)) return;
    MeshEditor(mesh).SplitEdgeAndMend(longer, end, HeightOnEdge(mesh, longer, end));
}

// Uncrosses the spike at the start of an edge, if there is one.
void UncrossAtStartOf(WorkMesh& mesh, std::uint32_t edge) {
    const std::uint32_t first = FirstEdgeOfFan(mesh, edge);
    if (mesh.IsWall(first) && FindOverwinding(mesh, first) != kNone) UncrossSpike(mesh, first);
}

// Puts a wall along the start of an edge, as short as leaves the triangles on both sides sound. The faces
// stay joined along the rest of it.
void SlitAtStart(WorkMesh& mesh, std::uint32_t edge) {
    const Point from = mesh.FromPoint(edge);
    const Point to = mesh.ToPoint(edge);
    const Point left = mesh.ApexPoint(edge);
    const Point right = mesh.ApexPoint(mesh.Twin(edge));
    MeshEditor editor(mesh);
    double share = 4 * RoundingReach(from) / Sqrt(static_cast<double>(mesh.SquaredLength(edge)));
    while (share < 0.4) {
        const Point end = editor.PointOnEdge(edge, share);
        if (std::min({Orient(from, end, left), Orient(end, to, left), Orient(end, from, right),
                      Orient(to, end, right)}) > 0) {
            editor.SplitEdge(edge, mesh.AddVertex(end, HeightOnEdge(mesh, edge, end)));
            break;
        }
        share *= 1.5;
    }
    mesh.Part(edge);
}

void UnwindFans(WorkMesh& mesh) {
    for (std::uint32_t edge = 0, end = mesh.EdgeCount(); edge < end; ++edge) {
        if (mesh.IsWall(edge)) UncrossAtStartOf(mesh, edge);
    }
    // What is left is ground that winds over itself, as spiral stairs do. One slit in a closed fan may not be
    // enough.
    for (bool parted = true; std::exchange(parted, false);) {
        ForEachFan(mesh, [&](std::uint32_t spoke) {
            while ((spoke = FindOverwinding(mesh, spoke)) != kNone) {
                SlitAtStart(mesh, spoke);
                parted = true;
            }
        });
    }
}

}  // namespace

void UncrossSpikes(WorkMesh& mesh) {
    for (std::uint32_t edge = 0, end = mesh.EdgeCount(); edge < end; ++edge) {
        // Only a wall that has a line has been moved.
        for (const std::uint32_t corner : {edge, NextEdge(edge)}) {
            if (mesh.Line(edge) != kNone && mesh.IsWall(edge)) UncrossAtStartOf(mesh, corner);
        }
    }
}

void SplitPinchVertices(WorkMesh& mesh) {
    UnwindFans(mesh);
    Vector<bool> taken(mesh.vertices.size());
    ForEachFan(mesh, [&](std::uint32_t first) {
        const std::uint32_t vertex = mesh.From(first);
        if (!taken[vertex]) {
            taken[vertex] = true;
            return;
        }
        const WorkVertex original = mesh.vertices[vertex];
        const std::uint32_t copy = mesh.AddVertex(original.plan, original.y, original.source);
        ForEachEdgeOfFan(mesh, first,
                         [&](std::uint32_t spoke) { mesh.triangles[spoke / 3].vertex[spoke % 3] = copy; });
    });
}

}  // namespace wend::detail
