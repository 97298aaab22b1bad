#include "io/detour_ground.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "io/detour_seams.h"
#include "io/input_error.h"
#include "io/input_limits.h"
#include "navdata/triangulate.h"

// Detour's polygons say what is joined, and its detail meshes say how high the ground is. But each detail
// mesh samples its outline by itself, and tiles meet in T-junctions and small steps. So every edge is
// given the points of the edges that it is joined to, and points that coincide become one.
namespace wend::detail {
namespace {

using Nodes = std::vector<std::uint32_t>;

/// An edge of a polygon, with the nodes on it.
struct Rim {
    Vec2f from;
    Vec2f to;
    Nodes own;
    Nodes all;  // In order from `from`, once stitching is done.

    /// How near two places must be to count as one.
    [[nodiscard]] float Slack() const {
        return 0.003F + 3e-7F * std::max(std::fabs(from.x), std::fabs(from.z));
    }
    [[nodiscard]] float Along(Vec3f p) const {
        return from == to ? 0 : Dot(p.Plan() - from, to - from) / std::max(Length(to - from), 1e-20F);
    }
    [[nodiscard]] bool Spans(Vec3f p) const {
        return Along(p) >= -Slack() && Along(p) <= Length(to - from) + Slack();
    }
    [[nodiscard]] bool Holds(Vec3f p, float reach) const {
        if (from == to) return Length(p.Plan() - from) <= reach;
        return Spans(p) && std::fabs(Cross(p.Plan() - from, to - from)) <= reach * Length(to - from);
    }
};

/// A polygon with its corners and then its detail vertices as nodes.
struct Patch {
    const DetourTile* tile = nullptr;
    const DetourPolygon* polygon = nullptr;
    Nodes nodes;
    std::vector<std::uint8_t> rimMasks;  // For each node, a bit for each rim that it is on.
    std::vector<Rim> rims;
    float doubleArea = 0;
    float slackArea = 0;  // By how much doubleArea may be off.

    [[nodiscard]] bool IsFlat() const { return doubleArea <= slackArea; }
    [[nodiscard]] auto Triangles() const {
        return std::span(tile->detailTriangles)
            .subspan(polygon->firstDetailTriangle, polygon->detailTriangleCount);
    }
};

class DetourStitcher {
public:
    DetourStitcher(std::span<const DetourTile> tiles, const std::string& file) {
        soup_.file = file;
        for (const DetourTile& tile : tiles) AddTile(tile);
        sameAs_.resize(soup_.vertices.size());
        std::iota(sameAs_.begin(), sameAs_.end(), 0U);
        workLeft_ = 1000 * soup_.vertices.size();
        const auto joined = FindJoinedEdges(tiles, file);
        for (const auto& [a, b] : joined) {
            Offer(RimOf(a).own, RimOf(b));
            Offer(RimOf(b).own, RimOf(a));
        }
        for (const auto& [a, b] : joined) {
            OfferThroughFlatPatch(PatchOf(a), RimOf(b));
            OfferThroughFlatPatch(PatchOf(b), RimOf(a));
        }
        for (Patch& patch : patches_) {
            for (Rim& rim : patch.rims) MergeCloseNodes(rim);
        }
    }

    PolygonSoup MakeSoup(FunctionRef<std::optional<NavTag>(const DetourPolygon&)> tagOf) {
        for (const Patch& patch : patches_) {
            const std::optional<NavTag> tag = tagOf(*patch.polygon);
            if (!tag || patch.doubleArea == 0) continue;
            const std::uint32_t number = soup_.tags.NumberOf(*tag);
            if (DetailCoversPolygon(patch)) {
                for (const auto& triangle : patch.Triangles()) AddFace(patch, triangle, number);
            } else {
                constexpr std::array<std::uint8_t, kDetourMaxCorners> kCorners{0, 1, 2, 3, 4, 5};
                AddFace(patch, std::span(kCorners).first(patch.rims.size()), number);
            }
        }
        return std::move(soup_);
    }

private:
    Patch& PatchOf(DetourEdge edge) { return patches_[firstPatches_[edge.tile] + edge.polygon]; }
    Rim& RimOf(DetourEdge edge) { return PatchOf(edge).rims[edge.corner]; }
    [[nodiscard]] Vec3f At(std::uint32_t node) const { return soup_.vertices[node]; }
    [[nodiscard]] float DoubleArea(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
        return Cross((At(b) - At(a)).Plan(), (At(c) - At(a)).Plan());
    }
    std::uint32_t Root(std::uint32_t node) {
        while (sameAs_[node] != node) node = sameAs_[node] = sameAs_[sameAs_[node]];
        return node;
    }

    void AddTile(const DetourTile& tile) {
        firstPatches_.push_back(patches_.size());
        const auto firstCorner = static_cast<std::uint32_t>(soup_.vertices.size());
        soup_.vertices.insert(soup_.vertices.end(), tile.vertices.begin(), tile.vertices.end());
        const auto firstDetail = static_cast<std::uint32_t>(soup_.vertices.size());
        soup_.vertices.insert(soup_.vertices.end(), tile.detailVertices.begin(), tile.detailVertices.end());
        CheckLimit(soup_.file, patches_.size() + tile.polygons.size(), kMaxDetourPolygons, "polygons");
        for (const DetourPolygon& polygon : tile.polygons) {
            Patch& patch = patches_.emplace_back(Patch{&tile, &polygon});
            for (std::uint32_t k = 0; k < polygon.cornerCount; ++k)
                patch.nodes.push_back(firstCorner + polygon.corners[k]);
            for (std::uint32_t k = 0; k < polygon.detailVertexCount; ++k)
                patch.nodes.push_back(firstDetail + polygon.firstDetailVertex + k);
            MakeRims(patch);
        }
    }

    void MakeRims(Patch& patch) const {
        const std::size_t count = patch.polygon->cornerCount;
        patch.rimMasks.resize(patch.nodes.size());
        for (std::size_t side = 0; side < count; ++side) {
            const std::size_t next = (side + 1) % count;
            Rim& rim =
                patch.rims.emplace_back(Rim{At(patch.nodes[side]).Plan(), At(patch.nodes[next]).Plan()});
            for (std::size_t k = 0; k < patch.nodes.size(); ++k) {
                if (k < count ? k != side && k != next : !rim.Holds(At(patch.nodes[k]), rim.Slack()))
                    continue;
                rim.own.push_back(patch.nodes[k]);
                patch.rimMasks[k] |= 1U << side;
            }
            rim.all = rim.own;
            patch.doubleArea += DoubleArea(patch.nodes[0], patch.nodes[side], patch.nodes[next]);
            patch.slackArea += rim.Slack() * Length(rim.to - rim.from);
        }
        patch.doubleArea = std::fabs(patch.doubleArea);
    }

    void Offer(const Nodes& nodes, Rim& rim) {
        if (workLeft_ < nodes.size()) Refuse(soup_.file, "its polygons pile up on each other");
        workLeft_ -= nodes.size();
        constexpr float kSeamWidth = 0.01F;
        for (const std::uint32_t node : nodes) {
            if (rim.Holds(At(node), kSeamWidth + rim.Slack())) rim.all.push_back(node);
        }
    }

    /// A polygon without area only passes its neighbours on to each other.
    void OfferThroughFlatPatch(const Patch& patch, Rim& rim) {
        if (!patch.IsFlat()) return;
        for (const Rim& other : patch.rims) Offer(other.all, rim);
        std::ranges::sort(rim.all);
        rim.all.erase(std::unique(rim.all.begin(), rim.all.end()), rim.all.end());
    }

    void MergeCloseNodes(Rim& rim) {
        std::ranges::sort(rim.all, {},
                          [&](std::uint32_t node) { return std::pair(rim.Along(At(node)), node); });
        for (std::size_t k = 1; k < rim.all.size(); ++k) {
            if (rim.Along(At(rim.all[k])) - rim.Along(At(rim.all[k - 1])) > rim.Slack()) continue;
            const std::uint32_t a = Root(rim.all[k - 1]);
            const std::uint32_t b = Root(rim.all[k]);
            sameAs_[std::max(a, b)] = std::min(a, b);
        }
    }

    /// Recast sometimes leaves a detail mesh with a gap or an overlap. The polygon then serves by itself.
    [[nodiscard]] bool DetailCoversPolygon(const Patch& patch) const {
        // Inner edges must cancel in pairs, and no triangle may fold over another.
        std::vector<std::pair<std::uint8_t, std::uint8_t>> inner;
        float sum = 0;
        for (const auto& t : patch.Triangles()) {
            sum += std::fabs(DoubleArea(patch.nodes[t[0]], patch.nodes[t[1]], patch.nodes[t[2]]));
            for (std::size_t k = 0; k < 3; ++k) {
                const std::uint8_t next = t[(k + 1) % 3];
                if ((patch.rimMasks[t[k]] & patch.rimMasks[next]) == 0)
                    inner.emplace_back(std::minmax(t[k], next));
            }
        }
        std::ranges::sort(inner);
        for (std::size_t k = 0; k < inner.size(); k += 2) {
            if (k + 1 == inner.size() || inner[k] != inner[k + 1]) return false;
        }
        return sum > 0 && std::fabs(sum - patch.doubleArea) <= patch.slackArea;
    }

    /// Appends the nodes of a rim that lie between two of its nodes.
    void AppendBetween(const Rim& rim, std::uint32_t from, std::uint32_t to, Nodes& ring) {
        const auto first = std::ranges::find(rim.all, from);
        const auto last = std::ranges::find(rim.all, to);
        for (auto at = first; at != last; at += first < last ? 1 : -1) ring.push_back(Root(*at));
    }

    void AddFace(const Patch& patch, std::span<const std::uint8_t> corners, std::uint32_t tag) {
        Nodes ring;
        Nodes bare;
        unsigned sharedByAll = ~0U;
        for (std::size_t k = 0; k < corners.size(); ++k) {
            const std::uint8_t next = corners[(k + 1) % corners.size()];
            const unsigned shared = patch.rimMasks[corners[k]] & patch.rimMasks[next];
            sharedByAll &= shared;
            bare.push_back(Root(patch.nodes[corners[k]]));
            ring.push_back(bare.back());
            if (shared != 0)
                AppendBetween(patch.rims[std::countr_zero(shared)], patch.nodes[corners[k]],
                              patch.nodes[next], ring);
        }
        ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
        if (sharedByAll != 0 || ring.size() < 3) return;
        // A sliver can come to cross itself by the points that it gained.
        if (CrossesItself(ring)) ring = bare;
        if (CrossesItself(ring)) return;
        soup_.corners.insert(soup_.corners.end(), ring.begin(), ring.end());
        soup_.polygons.push_back({static_cast<std::uint32_t>(ring.size()), tag});
    }

    [[nodiscard]] bool CrossesItself(const Nodes& ring) const {
        if (ring.size() == 3) return false;
        std::vector<Vec3f> corners;
        for (const std::uint32_t node : ring) corners.push_back(At(node));
        WorkMesh scratch;
        return std::ranges::all_of(corners, IsInRange) && !AddPolygon(scratch, corners, 0);
    }

    PolygonSoup soup_;
    std::vector<Patch> patches_;
    std::vector<std::size_t> firstPatches_;
    Nodes sameAs_;
    std::size_t workLeft_ = 0;
};

}  // namespace

PolygonSoup StitchDetourGround(std::span<const DetourTile> tiles, const std::string& file,
                               FunctionRef<std::optional<NavTag>(const DetourPolygon&)> tagOf) {
    return DetourStitcher(tiles, file).MakeSoup(tagOf);
}

}  // namespace wend::detail
