#include "io/maps/map_import.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "grid/cell_sweep.h"
#include "io/soup/polygon_soup.h"
#include "io/text/input_error.h"
#include "io/text/input_limits.h"
#include "navdata/make_nav_data.h"
#include "navdata/meshing/refine.h"

namespace wend::detail {
namespace {

/// The vertices are in cells, not yet in lattice units.
WorkMesh SweepMap(const CellMap& map) {
    std::vector<std::int32_t> lines(std::max(map.width, map.height) + 1);
    std::iota(lines.begin(), lines.end(), 0);
    const auto tagAt = [&](std::size_t column, std::size_t row) {
        const MapCell kind = map.cells[row * map.width + column];
        return kind == MapCell::Wall ? kNone : static_cast<std::uint32_t>(kind);
    };
    return SweepCells({std::span(lines).first(map.width + 1), std::span(lines).first(map.height + 1)}, tagAt,
                      kMaxImportedTriangles);
}

}  // namespace

NavData MapToNavData(const CellMap& map, const ImportSettings& settings, const std::string& file) {
    const CoordSystem coords = WithoutUpAxis(settings.coords);
    if (coords.metresPerUnit < 0.01F) {
        Refuse(file, "the scale makes a cell smaller than 0.01 m", ErrorCode::InvalidArgument);
    }
    WorkMesh mesh = SweepMap(map);
    CheckLimit(file, mesh.triangles.size(), kMaxImportedTriangles, "triangles");
    for (WorkVertex& vertex : mesh.vertices) {
        const Vec3f inCells{static_cast<float>(vertex.plan.x), 0, static_cast<float>(vertex.plan.z)};
        vertex.plan = ToLattice(ToWendChecked(inCells, coords, file));
    }
    if (coords.leftHanded) {
        for (WorkTriangle& triangle : mesh.triangles) std::swap(triangle.vertex[1], triangle.vertex[2]);
    }
    JoinSweptCells(mesh);
    if (settings.maxEdgeLength != 0) Require(Refine(mesh, settings.maxEdgeLength), file);
    const std::vector<NavTag> tags(kMapTagNames.begin(), kMapTagNames.end());
    return Require(MakeNavData(std::move(mesh), tags, {}, ImportedBody(settings)), file);
}

}  // namespace wend::detail
