#include "io/gltf/back_faces.h"

#include <algorithm>
#include <array>

#include "bake/level/shells.h"
#include "io/gltf/cracks.h"

namespace wend::detail {
namespace {

Facet FacetOf(const LevelGeometry& level, std::uint32_t triangle) {
    const auto corner = [&](std::size_t k) {
        const Vec3f vertex = level.vertices[level.indices[3 * std::size_t{triangle} + k]];
        // The bake refuses such a vertex, and names it.
        return IsInRange(vertex) ? vertex : Vec3f{};
    };
    return Facet::Through(corner(0), corner(1), corner(2));
}

/// Leaves the triangles that have area and are in no shell that faces outward.
void EraseOutsides(const LevelGeometry& level, const Shells& shells, std::vector<std::uint32_t>& triangles) {
    std::vector<double> volumes(shells.bounds.size());
    for (std::size_t index = 0; index < triangles.size(); ++index) {
        const std::uint32_t shell = shells.ofFacet[index];
        if (shell == kNone) continue;
        const Facet facet = FacetOf(level, triangles[index]);
        volumes[shell] +=
            facet.AreaNormal()[1] * ((facet.y[0] + facet.y[1] + facet.y[2]) / 3 - shells.bounds[shell].min.y);
    }
    std::size_t kept = 0;
    for (std::size_t index = 0; index < triangles.size(); ++index) {
        const std::uint32_t shell = shells.ofFacet[index];
        if (FacetOf(level, triangles[index]).AreaNormal() == std::array<double, 3>{}) continue;
        if (shell == kNone || volumes[shell] <= 0) triangles[kept++] = triangles[index];
    }
    triangles.resize(kept);
}

/// Leaves the triangles that have area and are not the outside of a solid.
void EraseSolids(const LevelGeometry& level, std::vector<std::uint32_t>& triangles) {
    const auto count = [&] { return static_cast<std::uint32_t>(triangles.size()); };
    const auto facetAt = [&](std::uint32_t index) { return FacetOf(level, triangles[index]); };
    EraseOutsides(level, FindShells(count(), facetAt, 0), triangles);

    const Cracks cracks(count(), facetAt);
    if (cracks.IsEmpty()) return;
    const auto closedAt = [&](std::uint32_t index) { return cracks.Close(facetAt(index)); };
    // Two sheets that lie a crack apart are no solid, and nothing so low has room for a floor inside.
    EraseOutsides(level, FindShells(count(), closedAt, 2 * Cracks::kWidest), triangles);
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
        EraseSolids(level, ofObject_);
        open_.insert(open_.end(), ofObject_.begin(), ofObject_.end());
    }
    ofObject_.clear();
}

void BackFaces::Finish(LevelGeometry& level) {
    // Some exporters make an object of each material of a solid.
    EraseSolids(level, open_);
    for (const std::size_t triangle : open_) {
        if (!isTwoSided_[triangle]) continue;
        const std::array back{level.indices[3 * triangle], level.indices[3 * triangle + 2],
                              level.indices[3 * triangle + 1]};
        level.indices.insert(level.indices.end(), back.begin(), back.end());
        level.triangleTags.push_back(level.triangleTags[triangle]);
    }
}

}  // namespace wend::detail
