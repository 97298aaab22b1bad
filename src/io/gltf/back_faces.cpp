#include "io/gltf/back_faces.h"

#include <algorithm>
#include <array>
#include <bit>
#include <map>
#include <span>

#include "core/disjoint_sets.h"
#include "io/gltf/seams.h"

namespace wend::detail {
namespace {

/// Which triangles meet on which edge. Vertices count as one where they lie on each other, since exporters
/// repeat them for each normal and material.
class SharedEdges {
public:
    SharedEdges(const LevelGeometry& level, std::span<const std::uint32_t> triangles)
        : level_(level), triangles_(triangles), places_(NumberPlaces()), edgesOf_(triangles.size()) {
        std::vector<std::pair<std::uint64_t, std::uint32_t>> ends;
        for (std::uint32_t first = 0; first < places_.size(); first += 3) {
            const std::span corners(&places_[first], 3);
            if (corners[0] == corners[1] || corners[1] == corners[2] || corners[2] == corners[0]) continue;
            for (std::uint32_t k = 0; k < 3; ++k) {
                const auto [low, high] = std::minmax(corners[k], corners[(k + 1) % 3]);
                ends.emplace_back(std::uint64_t{low} << 32U | high, first + k);
            }
        }
        std::ranges::sort(ends);
        isLeft_.resize(triangles.size());
        for (std::uint32_t at = 0; at < ends.size(); ++at) {
            const auto [key, side] = ends[at];
            if (at == 0 || key != ends[at - 1].first) edges_.push_back({.firstSide = at});
            ++edges_.back().sideCount;
            ++edges_.back().sidesLeft;
            sides_.push_back({side / 3, side % 3, places_[side] == key >> 32U ? 1 : -1});
            edgesOf_[side / 3][side % 3] = static_cast<std::uint32_t>(edges_.size() - 1);
            isLeft_[side / 3] = true;
        }
    }

    /// For each triangle, whether it is part of a surface that runs along each edge as often as against it.
    std::vector<bool> FindClosed() {
        PeelFromRims();
        DisjointSets surfaces(isLeft_.size());
        std::vector<std::uint32_t> atFaults;
        for (const Edge& edge : edges_) {
            const Side* first = nullptr;
            int balance = 0;
            for (const Side& side : SidesOf(edge)) {
                if (!isLeft_[side.triangle]) continue;
                if (first == nullptr) first = &side;
                surfaces.union_set(first->triangle, side.triangle);
                balance += side.direction;
            }
            if (balance != 0) atFaults.push_back(first->triangle);
        }
        std::vector<bool> isFaulty(isLeft_.size());
        for (const std::uint32_t triangle : atFaults) isFaulty[surfaces.find_set(triangle)] = true;
        std::vector<bool> isClosed(isLeft_.size());
        for (std::uint32_t triangle = 0; triangle < isClosed.size(); ++triangle)
            isClosed[triangle] = isLeft_[triangle] && !isFaulty[surfaces.find_set(triangle)];
        CloseSeams(isClosed);
        return isClosed;
    }

private:
    struct Edge {
        std::uint32_t firstSide = 0;
        std::uint32_t sideCount = 0;
        std::uint32_t sidesLeft = 0;
    };
    struct Side {
        std::uint32_t triangle = 0;
        std::uint32_t corner = 0;  ///< Where it starts.
        int direction = 0;
    };

    [[nodiscard]] Vec3f Position(std::uint32_t triangle, std::uint32_t corner) const {
        return level_.vertices[level_.indices[3 * std::size_t{triangles_[triangle]} + corner]];
    }

    /// A number for each corner, which is the same for the same position.
    [[nodiscard]] std::vector<std::uint32_t> NumberPlaces() const {
        // Bits can be sorted even where they are no numbers. Adding zero takes the sign from a zero.
        const auto bits = [](float number) { return std::bit_cast<std::uint32_t>(number + 0.0F); };
        std::vector<std::array<std::uint32_t, 4>> corners;
        corners.reserve(3 * triangles_.size());
        for (std::uint32_t corner = 0; corner < 3 * triangles_.size(); ++corner) {
            const Vec3f p = Position(corner / 3, corner % 3);
            corners.push_back({bits(p.x), bits(p.y), bits(p.z), corner});
        }
        std::ranges::sort(corners);
        std::vector<std::uint32_t> places(corners.size());
        for (std::uint32_t at = 1, place = 0; at < corners.size(); ++at) {
            if (!std::ranges::equal(std::span(corners[at]).first(3), std::span(corners[at - 1]).first(3)))
                ++place;
            places[corners[at][3]] = place;
        }
        return places;
    }

    [[nodiscard]] std::span<const Side> SidesOf(const Edge& edge) const {
        return std::span(sides_).subspan(edge.firstSide, edge.sideCount);
    }

    /// Takes away each triangle that is alone on an edge, and so every sheet that hangs on a solid.
    void PeelFromRims() {
        std::vector<const Edge*> rims;
        for (const Edge& edge : edges_) {
            if (edge.sidesLeft == 1) rims.push_back(&edge);
        }
        while (!rims.empty()) {
            const Edge& rim = *rims.back();
            rims.pop_back();
            for (const Side& side : SidesOf(rim)) {
                if (!isLeft_[side.triangle]) continue;
                isLeft_[side.triangle] = false;
                for (const std::uint32_t edge : edgesOf_[side.triangle]) {
                    if (--edges_[edge].sidesLeft == 1) rims.push_back(&edges_[edge]);
                }
            }
        }
    }

    /// Adds the pieces, of triangles that share corners, whose only rims are seams.
    void CloseSeams(std::vector<bool>& isClosed) const {
        DisjointSets pieces(places_.size());
        for (std::uint32_t corner = 0; corner < places_.size(); ++corner) {
            if (!isClosed[corner / 3]) pieces.union_set(places_[corner], places_[corner - corner % 3]);
        }
        const auto pieceOf = [&](std::size_t triangle) { return pieces.find_set(places_[3 * triangle]); };
        std::map<std::uint32_t, std::vector<RimSegment>> rims;
        for (const Edge& edge : edges_) {
            int balance = 0;
            for (const Side& side : SidesOf(edge)) balance += side.direction;
            for (const Side& side : SidesOf(edge)) {
                if (isClosed[side.triangle] || side.direction * balance <= 0) continue;
                balance -= side.direction;
                rims[pieceOf(side.triangle)].push_back(
                    {Position(side.triangle, side.corner), Position(side.triangle, (side.corner + 1) % 3)});
            }
        }
        std::erase_if(rims, [](const auto& piece) { return AreOnlySeams(piece.second); });
        for (std::uint32_t triangle = 0; triangle < isClosed.size(); ++triangle)
            isClosed[triangle] = isClosed[triangle] || !rims.contains(pieceOf(triangle));
    }

    const LevelGeometry& level_;
    std::span<const std::uint32_t> triangles_;
    std::vector<std::uint32_t> places_;
    std::vector<Edge> edges_;
    std::vector<Side> sides_;
    std::vector<std::array<std::uint32_t, 3>> edgesOf_;
    std::vector<bool> isLeft_;
};

void EraseClosed(const LevelGeometry& level, std::vector<std::uint32_t>& triangles) {
    const std::vector<bool> isClosed = SharedEdges(level, triangles).FindClosed();
    std::size_t kept = 0;
    for (std::size_t k = 0; k < triangles.size(); ++k) {
        if (!isClosed[k]) triangles[kept++] = triangles[k];
    }
    triangles.resize(kept);
}

}  // namespace

void BackFaces::AddPart(std::size_t first, std::size_t end, bool isTwoSided) {
    isTwoSided_.resize(std::max(isTwoSided_.size(), end));
    for (std::size_t triangle = first; triangle < end; ++triangle) {
        isTwoSided_[triangle] = isTwoSided;
        ofObject_.push_back(static_cast<std::uint32_t>(triangle));
    }
}

void BackFaces::EndObject(const LevelGeometry& level) {
    if (std::ranges::any_of(ofObject_, [&](std::uint32_t triangle) { return isTwoSided_[triangle]; })) {
        EraseClosed(level, ofObject_);
        open_.insert(open_.end(), ofObject_.begin(), ofObject_.end());
    }
    ofObject_.clear();
}

void BackFaces::Finish(LevelGeometry& level) {
    // Some exporters make an object of each material of a solid.
    EraseClosed(level, open_);
    for (const std::size_t triangle : open_) {
        if (!isTwoSided_[triangle]) continue;
        const std::array back{level.indices[3 * triangle], level.indices[3 * triangle + 2],
                              level.indices[3 * triangle + 1]};
        level.indices.insert(level.indices.end(), back.begin(), back.end());
        level.triangleTags.push_back(level.triangleTags[triangle]);
    }
}

}  // namespace wend::detail
