#include "navdata/meshing/repair.h"

#include "navdata/meshing/mesh_editor.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

bool NeedsMending(const WorkMesh& mesh, std::uint32_t triangle) {
    return !mesh.triangles[triangle].IsRemoved() && mesh.DoubleArea(triangle) <= 0;
}

std::uint32_t FindEdgeWithoutLength(const WorkMesh& mesh, std::uint32_t triangle) {
    for (std::uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
        if (mesh.SquaredLength(edge) == 0) return edge;
    }
    return kNone;
}

// In a row of spoilt triangles the longest must go first, or flips would undo each other.
bool NeighbourGoesFirst(const WorkMesh& mesh, std::uint32_t edge) {
    const std::uint32_t neighbour = mesh.Twin(edge) / 3;
    return NeedsMending(mesh, neighbour) &&
           (FindEdgeWithoutLength(mesh, neighbour) != kNone ||
            mesh.SquaredLength(LongestEdge(mesh, neighbour)) > mesh.SquaredLength(edge));
}

}  // namespace

// Removes the triangle on an edge of no length, and joins its other two neighbours.
void MeshEditor::CollapseEdge(std::uint32_t edge) {
    const std::uint32_t next = NextEdge(edge);
    const std::uint32_t previous = PreviousEdge(edge);
    // The older vertex stays, since only those have a caller's number.
    const std::uint32_t kept = std::min(mesh_.From(edge), mesh_.To(edge));
    const std::uint32_t first = FirstEdgeOfFan(mesh_, kept == mesh_.From(edge) ? next : edge);
    ForEachEdgeOfFan(mesh_, first, [&](std::uint32_t spoke) {
        mesh_.triangles[spoke / 3].vertex[spoke % 3] = kept;
        changed_.push_back(spoke / 3);
    });

    const auto outside = [&](std::uint32_t side) {
        return mesh_.Twin(side) / 3 == edge / 3 ? kNone : mesh_.Twin(side);
    };
    const std::uint32_t left = outside(next);
    const std::uint32_t right = outside(previous);
    const std::uint32_t line = std::min(mesh_.Line(next), mesh_.Line(previous));
    mesh_.Remove(edge / 3);
    mesh_.Join(left, right);
    SetLine(left != kNone ? left : right, line);
}

// Makes the edge pass through the opposite vertex, as snap rounding does. The triangle between vanishes.
void MeshEditor::RerouteThroughApex(std::uint32_t edge) {
    std::uint32_t line = mesh_.Line(edge);
    if (line == kNone && !IsFreeEdge(mesh_, edge)) line = AddLine(mesh_.FromPoint(edge), mesh_.ToPoint(edge));
    for (const std::uint32_t side : {NextEdge(edge), PreviousEdge(edge)}) {
        if (mesh_.Line(side) == kNone) SetLine(side, line);
    }
    if (mesh_.Twin(edge) != kNone) {
        Flip(edge);
    } else {
        mesh_.Remove(edge / 3);
    }
}

void MeshEditor::Mend(Vector<std::uint32_t> suspects) {
    // Rounding causes only shallow folds, which take a few steps each. Deeper ones are cut out.
    std::size_t stepsLeft = 1024 + 64 * suspects.size();
    while (!suspects.empty()) {
        const std::uint32_t triangle = suspects.back();
        if (!NeedsMending(mesh_, triangle)) {
            suspects.pop_back();
            continue;
        }
        const std::uint32_t collapsed = FindEdgeWithoutLength(mesh_, triangle);
        const std::uint32_t longest = LongestEdge(mesh_, triangle);
        const std::uint32_t twin = mesh_.Twin(longest);
        if (collapsed != kNone) {
            if (mesh_.Twin(collapsed) != kNone) suspects.push_back(mesh_.Twin(collapsed) / 3);
            CollapseEdge(collapsed);
        } else if (stepsLeft == 0) {
            mesh_.Remove(triangle);
        } else {
            --stepsLeft;
            if (twin != kNone) suspects.push_back(twin / 3);
            if (twin == kNone || !NeighbourGoesFirst(mesh_, longest)) RerouteThroughApex(longest);
        }
    }
}

void Repair(WorkMesh& mesh) {
    Vector<std::uint32_t> suspects;
    for (std::uint32_t triangle = 0; triangle < mesh.TriangleCount(); ++triangle) {
        if (NeedsMending(mesh, triangle)) suspects.push_back(triangle);
    }
    MeshEditor(mesh).Mend(std::move(suspects));
}

}  // namespace wend::detail
