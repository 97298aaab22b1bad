#include "io/detour/detour_ground.h"

#include <algorithm>
#include <bit>

#include "core/disjoint_sets.h"
#include "core/maths/ordering.h"
#include "io/detour/detour_seams.h"
#include "io/detour/detour_shape.h"
#include "io/text/input_error.h"
#include "io/text/input_limits.h"
#include "navdata/meshing/triangulate.h"

// Detour's polygons say what is joined, and its detail meshes say how high the ground is. But each detail
// mesh samples its outline by itself, and tiles meet in T-junctions and small steps. So every edge is
// given the points of the edges that it is joined to, and points that coincide become one.
namespace wend::detail {
namespace {

class DetourStitcher {
public:
    DetourStitcher(std::span<const DetourTile> tiles, const std::string& file) {
        soup_.file = file;
        for (const DetourTile& tile : tiles) AddTile(tile);
        same_ = DisjointSets(soup_.vertices.size());
        workLeft_ = 1000 * soup_.vertices.size();
        const auto joined = FindJoinedEdges(tiles, file);
        for (const auto& [a, b] : joined) {
            Offer(RimOf(a).own, RimOf(b));
            Offer(RimOf(b).own, RimOf(a));
        }
        for (const auto& [a, b] : joined) {
            OfferThroughFlatShape(ShapeOf(a), RimOf(b));
            OfferThroughFlatShape(ShapeOf(b), RimOf(a));
        }
        for (DetourShape& shape : shapes_) {
            for (DetourRim& rim : shape.rims) MergeCloseNodes(rim);
        }
        same_.NameByLeastMember();
    }

    PolygonSoup MakeSoup(FunctionRef<std::optional<NavTag>(const DetourPolygon&)> tagOf) {
        for (const DetourShape& shape : shapes_) {
            const std::optional<NavTag> tag = tagOf(*shape.polygon);
            if (!tag) continue;
            const std::uint32_t number = soup_.tags.NumberOf(*tag);
            for (const DetourShape::Face& face : shape.MakeFaces()) AddFace(shape, face, number);
        }
        return std::move(soup_);
    }

private:
    DetourShape& ShapeOf(DetourEdge edge) { return shapes_[firstShapes_[edge.tile] + edge.polygon]; }
    DetourRim& RimOf(DetourEdge edge) { return ShapeOf(edge).rims[edge.corner]; }
    [[nodiscard]] Vec3f At(std::uint32_t node) const { return soup_.vertices[node]; }

    void AddTile(const DetourTile& tile) {
        firstShapes_.push_back(shapes_.size());
        const auto firstCorner = static_cast<std::uint32_t>(soup_.vertices.size());
        soup_.vertices.insert(soup_.vertices.end(), tile.vertices.begin(), tile.vertices.end());
        soup_.vertices.insert(soup_.vertices.end(), tile.detailVertices.begin(), tile.detailVertices.end());
        CheckLimit(soup_.file, shapes_.size() + tile.polygons.size(), kMaxDetourPolygons, "polygons");
        for (const DetourPolygon& polygon : tile.polygons) shapes_.emplace_back(tile, polygon, firstCorner);
    }

    void Offer(const DetourNodes& nodes, DetourRim& rim) {
        if (workLeft_ < nodes.size()) Refuse(soup_.file, "its polygons pile up on each other");
        workLeft_ -= nodes.size();
        constexpr float kSeamWidth = 0.01F;
        for (const std::uint32_t node : nodes) {
            if (rim.Offset(At(node)) <= kSeamWidth + rim.Slack()) rim.all.push_back(node);
        }
    }

    /// A polygon without area only passes its neighbours on to each other.
    void OfferThroughFlatShape(const DetourShape& shape, DetourRim& rim) {
        if (!shape.IsFlat()) return;
        for (const DetourRim& other : shape.rims) Offer(other.all, rim);
        Sort(rim.all);
        rim.all.erase(std::unique(rim.all.begin(), rim.all.end()), rim.all.end());
    }

    void MergeCloseNodes(DetourRim& rim) {
        Sort(rim.all, {}, [&](std::uint32_t node) { return std::pair(rim.Along(At(node)), node); });
        for (std::size_t k = 1; k < rim.all.size(); ++k) {
            if (rim.Along(At(rim.all[k])) - rim.Along(At(rim.all[k - 1])) > rim.Slack()) continue;
            same_.Join(rim.all[k - 1], rim.all[k]);
        }
    }

    /// Appends the nodes of a rim that lie between two of its nodes.
    void AppendBetween(const DetourRim& rim, std::uint32_t from, std::uint32_t to, DetourNodes& ring) {
        const auto first = std::ranges::find(rim.all, from);
        const auto last = std::ranges::find(rim.all, to);
        for (auto at = first; at != last; at += first < last ? 1 : -1) ring.push_back(same_.Find(*at));
    }

    void AddFace(const DetourShape& shape, const DetourShape::Face& corners, std::uint32_t tag) {
        DetourNodes ring;
        DetourNodes bare;
        unsigned sharedByAll = ~0U;
        for (std::size_t k = 0; k < corners.size(); ++k) {
            const std::uint32_t next = corners[(k + 1) % corners.size()];
            const unsigned shared = shape.rimMasks[corners[k]] & shape.rimMasks[next];
            sharedByAll &= shared;
            bare.push_back(same_.Find(shape.nodes[corners[k]]));
            ring.push_back(bare.back());
            if (shared != 0)
                AppendBetween(shape.rims[std::countr_zero(shared)], shape.nodes[corners[k]],
                              shape.nodes[next], ring);
        }
        ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
        if (sharedByAll != 0 || ring.size() < 3) return;
        // A sliver can come to cross itself by the points that it gained.
        if (CrossesItself(ring)) ring = bare;
        if (CrossesItself(ring)) return;
        soup_.corners.insert(soup_.corners.end(), ring.begin(), ring.end());
        soup_.polygons.push_back({static_cast<std::uint32_t>(ring.size()), tag});
    }

    [[nodiscard]] bool CrossesItself(const DetourNodes& ring) const {
        if (ring.size() == 3) return false;
        std::vector<Vec3f> corners;
        for (const std::uint32_t node : ring) corners.push_back(At(node));
        WorkMesh scratch;
        return std::ranges::all_of(corners, IsInRange) && !AddPolygon(scratch, corners, 0);
    }

    PolygonSoup soup_;
    std::vector<DetourShape> shapes_;
    std::vector<std::size_t> firstShapes_;
    DisjointSets same_;  ///< Of the nodes that coincide.
    std::size_t workLeft_ = 0;
};

}  // namespace

PolygonSoup StitchDetourGround(std::span<const DetourTile> tiles, const std::string& file,
                               FunctionRef<std::optional<NavTag>(const DetourPolygon&)> tagOf) {
    return DetourStitcher(tiles, file).MakeSoup(tagOf);
}

}  // namespace wend::detail
