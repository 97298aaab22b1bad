#include "io/maps/map_mesher.h"

#include <numeric>
#include <utility>
#include <vector>

#include "io/soup/polygon_soup.h"
#include "io/text/input_error.h"
#include "io/text/input_limits.h"
#include "navdata/make_nav_data.h"
#include "navdata/meshing/connect.h"
#include "navdata/meshing/mesh_editor.h"
#include "navdata/meshing/refine.h"

namespace wend::detail {
namespace {

/// Triangulates all regions in one sweep over the corners of the cells, row by row. The vertices are in
/// cells, not yet in lattice units.
class MapSweep {
public:
    MapSweep(const CellMap& map, const std::string& file) : map_(map), file_(file), fronts_(map.width + 2) {}

    WorkMesh Run() {
        for (int z = 0; z <= map_.height; ++z) {
            below_ = 0;
            for (int x = 0; x <= map_.width; ++x) VisitCorner(x, z);
            CheckLimit(file_, mesh_.triangles.size(), kMaxImportedTriangles, "triangles");
        }
        return std::move(mesh_);
    }

private:
    using Chain = std::vector<std::uint32_t>;

    /// Where the triangles of a run of equal cells end so far: two hollow chains of vertices, which lead
    /// from the run's two borders to its newest vertex.
    struct Front {
        Chain left;
        Chain right;
    };

    // The front of a run is kept at the run's first column plus one, and `below_` is that of the run to
    // the lower left of the corner. While a border runs between the two rows, the front of the run above
    // it is `open_`.
    void VisitCorner(int x, int z) {
        const MapCell upperLeft = map_.At(x - 1, z - 1);
        const MapCell upperRight = map_.At(x, z - 1);
        const MapCell lowerLeft = map_.At(x - 1, z);
        const MapCell lowerRight = map_.At(x, z);
        const bool up = upperLeft != upperRight;
        const bool down = lowerLeft != lowerRight;
        const bool left = upperLeft != lowerLeft;
        const bool right = upperRight != lowerRight;
        if (!up && !down) return;
        const int here = x + 1;
        if (!left && !right) {
            below_ = here;
            return;
        }

        const std::uint32_t vertex = mesh_.AddVertex({x, z}, 0);
        if (left && up) Advance(open_, vertex, upperLeft);
        Advance(fronts_[below_], vertex, lowerLeft);
        Chain farSide;  // What leads from the right border of the upper right run to this vertex.
        if (up || left) {
            Front& front = up ? fronts_[here] : open_;
            Advance(front, vertex, upperRight);
            farSide = std::move(front.right);
        } else {
            farSide = std::move(fronts_[below_].right);
        }

        fronts_[below_].right = {vertex};
        if (down) {
            below_ = here;
            fronts_[below_] = {{vertex}, {vertex}};
        }
        if (right) {
            open_ = {{vertex}, std::move(farSide)};
        } else {
            fronts_[below_].right = std::move(farSide);
        }
    }

    void Advance(Front& front, std::uint32_t vertex, MapCell kind) {
        if (kind == MapCell::Wall) return;
        Fan(front.left, vertex, kind, false);
        Fan(front.right, vertex, kind, true);
    }

    /// Makes a triangle of each side of the chain that the vertex sees.
    void Fan(Chain& chain, std::uint32_t vertex, MapCell kind, bool mirrored) {
        for (; chain.size() >= 2; chain.pop_back()) {
            std::uint32_t a = chain[chain.size() - 2];
            std::uint32_t b = chain.back();
            if (mirrored) std::swap(a, b);
            if (Orient(mesh_.vertices[a].plan, mesh_.vertices[b].plan, mesh_.vertices[vertex].plan) <= 0)
                break;
            mesh_.AddTriangle({a, b, vertex}, static_cast<std::uint32_t>(kind));
        }
        chain.push_back(vertex);
    }

    const CellMap& map_;
    const std::string& file_;
    WorkMesh mesh_;
    std::vector<Front> fronts_;
    Front open_;
    int below_ = 0;
};

}  // namespace

NavData MapToNavData(const CellMap& map, const ImportSettings& settings, const std::string& file) {
    const CoordSystem coords = WithoutUpAxis(settings.coords);
    if (coords.metresPerUnit < 0.01F) {
        Refuse(file, "the scale makes a cell smaller than 0.01 m", ErrorCode::InvalidArgument);
    }
    WorkMesh mesh = MapSweep(map, file).Run();
    for (WorkVertex& vertex : mesh.vertices) {
        const Vec3f inCells{static_cast<float>(vertex.plan.x), 0, static_cast<float>(vertex.plan.z)};
        vertex.plan = ToLattice(ToWendChecked(inCells, coords, file));
    }
    for (WorkTriangle& triangle : mesh.triangles) {
        triangle.source = 0;
        if (coords.leftHanded) std::swap(triangle.vertex[1], triangle.vertex[2]);
    }
    Connect(mesh, 0);
    std::vector<std::uint32_t> all(mesh.triangles.size());
    std::iota(all.begin(), all.end(), 0U);
    MeshEditor(mesh).RestoreDelaunay(std::move(all));
    if (settings.maxEdgeLength != 0) Require(Refine(mesh, settings.maxEdgeLength), file);
    const std::vector<NavTag> tags(kMapTagNames.begin(), kMapTagNames.end());
    return Require(MakeNavData(std::move(mesh), tags, {}, {.radius = 0}), file);
}

}  // namespace wend::detail
