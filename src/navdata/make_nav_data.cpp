#include "navdata/make_nav_data.h"

#include "navdata/cell_partition.h"
#include "navdata/meshing/pinch.h"
#include "navdata/meshing/tag_numbering.h"
#include "navdata/validate.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

// Vertices and tags are numbered as the triangles first use them, which keeps a cell's data together.
void PackTriangles(const WorkMesh& mesh, std::span<const std::uint32_t> order, std::span<const NavTag> tags,
                   NavDataStorage& storage) {
    Vector<std::uint32_t> triangleNumbers(mesh.triangles.size());
    for (std::uint32_t number = 0; number < order.size(); ++number) triangleNumbers[order[number]] = number;
    Vector<std::uint32_t> vertexNumbers(mesh.vertices.size(), kNone);
    Vector<std::uint32_t> tagNumbers(tags.size(), kNone);
    TagNumbering numbering;

    storage.triangles.reserve(order.size());
    for (const std::uint32_t index : order) {
        const WorkTriangle& triangle = mesh.triangles[index];
        StoredTriangle& stored = storage.triangles.emplace_back();
        for (std::size_t k = 0; k < 3; ++k) {
            std::uint32_t& number = vertexNumbers[triangle.vertex[k]];
            if (number == kNone) {
                number = static_cast<std::uint32_t>(storage.vertices.size());
                const WorkVertex& vertex = mesh.vertices[triangle.vertex[k]];
                storage.vertices.push_back({vertex.plan, vertex.y});
            }
            stored.vertex[k] = number;
            const std::uint32_t twin = triangle.twin[k];
            stored.twin[k] = twin == kNone ? kNone : 3 * triangleNumbers[twin / 3] + twin % 3;
        }
        if (tagNumbers[triangle.tag] == kNone)
            tagNumbers[triangle.tag] = numbering.NumberOf(tags[triangle.tag]);
        stored.tag = tagNumbers[triangle.tag];
    }
    storage.vertices.shrink_to_fit();
    storage.tags = numbering.Tags();
}

}  // namespace

Result<NavData> ReplaceHeadroom(const NavData& navData, Headroom headroom) {
    auto storage = MakeShared<NavDataStorage>(Access::GetStorage(navData));
    storage->headroom = std::move(headroom);
    storage->headroom.ceilings.shrink_to_fit();
    if (const Status status = CheckHeadroom(*storage); !status) return status.GetError();
    return Access::Make<NavData>(std::move(storage));
}

WorkMesh AsWorkMesh(const NavDataStorage& stored) {
    WorkMesh mesh;
    for (const StoredVertex& vertex : stored.vertices) mesh.AddVertex(vertex.plan, vertex.y);
    for (const StoredTriangle& triangle : stored.triangles)
        mesh.triangles[mesh.AddTriangle(triangle.vertex, triangle.tag)].twin = triangle.twin;
    return mesh;
}

Result<NavData> MakeNavData(WorkMesh mesh, std::span<const NavTag> tags, Vector<LinkDesc> links,
                            const AgentShape& agent) {
    SplitPinchVertices(mesh);
    const CellPartition partition = PartitionIntoCells(mesh);
    if (partition.triangles.empty()) return Error{ErrorCode::NoWalkableGround, "there is no walkable ground"};

    NavDataStorage storage{.links = std::move(links), .agent = agent};
    PackTriangles(mesh, partition.triangles, tags, storage);
    storage.cells.reserve(partition.cellSizes.size());
    std::uint32_t first = 0;
    for (const std::uint32_t size : partition.cellSizes) {
        storage.cells.push_back({.firstTriangle = first, .triangleCount = size});
        first += size;
    }
    return SealStorage(std::move(storage));
}

}  // namespace wend::detail
