#include "io/detour/detour_tiling.h"

#include <algorithm>
#include <unordered_map>

#include "io/text/input_error.h"
#include "navdata/meshing/cut.h"

namespace wend::detail {
namespace {

/// The mesh with each triangle's tile as its tag, and the stored triangle that it is part of as its source.
WorkMesh CutIntoTiles(const NavDataStorage& stored, const DetourTiling& tiling) {
    WorkMesh mesh;
    for (const StoredVertex& vertex : stored.vertices) mesh.AddVertex(vertex.plan, vertex.y);
    for (const StoredTriangle& triangle : stored.triangles)
        mesh.triangles[mesh.AddTriangle(triangle.vertex, 0)].twin = triangle.twin;
    std::vector<SegmentCut> lines;
    const std::int32_t side = tiling.tileSize * tiling.tilesPerSide;
    for (std::int32_t offset = tiling.tileSize; offset < side; offset += tiling.tileSize) {
        const auto add = [&](Point from, Point to) {
            lines.push_back(
                {tiling.origin + from, tiling.origin + to, stored.bounds.min.y - 1, stored.bounds.max.y + 1});
        };
        add({offset, 0}, {offset, side});
        add({0, offset}, {side, offset});
    }
    if (lines.empty()) return mesh;
    CutSegments(mesh, lines);
    for (WorkTriangle& triangle : mesh.triangles) {
        if (triangle.IsRemoved()) continue;
        std::int64_t x = 0;
        std::int64_t z = 0;
        for (const std::uint32_t vertex : triangle.vertex) {
            x += mesh.vertices[vertex].plan.x - tiling.origin.x;
            z += mesh.vertices[vertex].plan.z - tiling.origin.z;
        }
        const std::int64_t divisor = 3 * std::int64_t{tiling.tileSize};
        triangle.tag = static_cast<std::uint32_t>(z / divisor * tiling.tilesPerSide + x / divisor);
    }
    return mesh;
}

/// Some triangles that make a convex polygon.
struct MergedFace {
    std::vector<std::uint32_t> triangles;
    std::vector<std::uint32_t> edges;  // Around it, with the inside on the left.
};

class TileFiller {
public:
    TileFiller(const NavDataStorage& stored, std::span<const DetourSurface> surfaces, DetourTiling& tiling)
        : stored_(stored),
          surfaces_(surfaces),
          tiling_(tiling),
          mesh_(CutIntoTiles(stored, tiling)),
          polygonOf_(mesh_.triangles.size(), kNone) {}

    /// False if a tile overflows.
    bool Fill() {
        std::vector<std::vector<MergedFace>> faces(tiling_.tiles.size());
        for (std::uint32_t triangle = 0; triangle < mesh_.TriangleCount(); ++triangle) {
            if (mesh_.triangles[triangle].IsRemoved() || polygonOf_[triangle] != kNone) continue;
            std::vector<MergedFace>& ofTile = faces[mesh_.triangles[triangle].tag];
            ofTile.push_back(Grow(triangle, static_cast<std::uint32_t>(ofTile.size())));
            if (ofTile.size() >= kDetourPortal - 1) return false;
        }
        for (std::size_t index = 0; index < faces.size(); ++index) {
            std::unordered_map<std::uint32_t, std::uint16_t> vertexNumbers;
            for (const MergedFace& face : faces[index]) AddToTile(face, tiling_.tiles[index], vertexNumbers);
            // The rest of the 16-bit range is left for the ends of links.
            constexpr std::size_t kMostVertices = 50'000;
            if (vertexNumbers.size() > kMostVertices) return false;
        }
        return true;
    }

private:
    [[nodiscard]] std::uint32_t TagOf(std::uint32_t triangle) const {
        return stored_.triangles[mesh_.triangles[triangle].source].tag;
    }

    [[nodiscard]] bool CanAbsorb(const MergedFace& face, std::size_t side) const {
        const std::uint32_t edge = face.edges[side];
        const std::uint32_t twin = mesh_.Twin(edge);
        if (twin == kNone || polygonOf_[twin / 3] != kNone || TagOf(twin / 3) != TagOf(edge / 3))
            return false;
        const std::size_t count = face.edges.size();
        const Point apex = mesh_.ApexPoint(twin);
        return mesh_.triangles[twin / 3].tag == mesh_.triangles[edge / 3].tag &&
               Orient(mesh_.FromPoint(face.edges[(side + count - 1) % count]), mesh_.FromPoint(edge), apex) >
                   0 &&
               Orient(apex, mesh_.ToPoint(edge), mesh_.ToPoint(face.edges[(side + 1) % count])) > 0;
    }

    MergedFace Grow(std::uint32_t seed, std::uint32_t number) {
        MergedFace face{{seed}, {3 * seed, 3 * seed + 1, 3 * seed + 2}};
        polygonOf_[seed] = number;
        for (std::size_t side = 0; side < face.edges.size() && face.edges.size() < kDetourMaxCorners;) {
            if (!CanAbsorb(face, side)) {
                ++side;
                continue;
            }
            const std::uint32_t twin = mesh_.Twin(face.edges[side]);
            face.edges[side] = PreviousEdge(twin);
            face.edges.insert(face.edges.begin() + static_cast<std::ptrdiff_t>(side), NextEdge(twin));
            face.triangles.push_back(twin / 3);
            polygonOf_[twin / 3] = number;
        }
        return face;
    }

    [[nodiscard]] std::uint16_t NeighbourAcross(std::uint32_t edge, const DetourTile& tile) const {
        const std::uint32_t twin = mesh_.Twin(edge);
        if (twin == kNone) return 0;
        const DetourTile& other = tiling_.tiles[mesh_.triangles[twin / 3].tag];
        if (&other == &tile) return static_cast<std::uint16_t>(polygonOf_[twin / 3] + 1);
        if (other.x != tile.x) return kDetourPortal + (other.x > tile.x ? 0 : 4);
        return kDetourPortal + (other.z > tile.z ? 2 : 6);
    }

    /// Detour winds its polygons the other way round.
    void AddToTile(const MergedFace& face, DetourTile& tile,
                   std::unordered_map<std::uint32_t, std::uint16_t>& vertexNumbers) const {
        const DetourSurface& surface = surfaces_[TagOf(face.triangles[0])];
        DetourPolygon polygon{.flags = surface.flags,
                              .area = surface.area,
                              .firstDetailTriangle = static_cast<std::uint32_t>(tile.detailTriangles.size()),
                              .detailTriangleCount = static_cast<std::uint8_t>(face.triangles.size())};
        std::vector<std::uint32_t> ring;
        for (std::size_t side = face.edges.size(); side-- > 0;) {
            const std::uint32_t vertex = ring.emplace_back(mesh_.To(face.edges[side]));
            const auto [entry, isNew] =
                vertexNumbers.try_emplace(vertex, static_cast<std::uint16_t>(tile.vertices.size()));
            if (isNew)
                tile.vertices.push_back(ToMetres(mesh_.vertices[vertex].plan, mesh_.vertices[vertex].y));
            polygon.corners[polygon.cornerCount] = entry->second;
            polygon.neighbours[polygon.cornerCount++] = NeighbourAcross(face.edges[side], tile);
        }
        for (const std::uint32_t triangle : face.triangles) {
            const auto corner = [&](int k) {
                return static_cast<std::uint8_t>(
                    std::ranges::find(ring, mesh_.triangles[triangle].vertex[k]) - ring.begin());
            };
            tile.detailTriangles.push_back({corner(0), corner(2), corner(1)});
        }
        tile.polygons.push_back(polygon);
    }

    const NavDataStorage& stored_;
    std::span<const DetourSurface> surfaces_;
    DetourTiling& tiling_;
    WorkMesh mesh_;
    std::vector<std::uint32_t> polygonOf_;  // For each triangle, its polygon's number within its tile.
};

}  // namespace

DetourTile& DetourTiling::TileAt(Vec3f position) {
    const Point offset = ToLattice(position) - origin;
    const auto index = [&](std::int32_t units) { return std::clamp(units / tileSize, 0, tilesPerSide - 1); };
    return tiles[index(offset.z) * tilesPerSide + index(offset.x)];
}

DetourTiling MakeDetourTiling(const NavDataStorage& mesh, std::span<const DetourSurface> surfaces,
                              const std::string& file) {
    // An odd margin keeps the lines between tiles off the round coordinates where walls tend to be.
    constexpr std::int32_t kMargin = 331;
    constexpr int kMostTilesPerSide = 32;
    const Point origin = ToLattice(mesh.bounds.min) - Point{kMargin, kMargin};
    const Point extent = ToLattice(mesh.bounds.max) - origin;
    for (int perSide = 1; perSide <= kMostTilesPerSide; perSide += (perSide + 1) / 2) {
        DetourTiling tiling{origin, std::max(extent.x, extent.z) / perSide + kMargin, perSide};
        for (int index = 0; index < perSide * perSide; ++index) {
            tiling.tiles.push_back({.x = index % perSide, .z = index / perSide, .agent = mesh.agent});
        }
        if (TileFiller(mesh, surfaces, tiling).Fill()) return tiling;
    }
    Refuse(file, "the mesh is too dense in places for Detour's tiles; export it in sectors",
           ErrorCode::LimitExceeded);
}

}  // namespace wend::detail
