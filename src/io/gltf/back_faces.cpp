#include "io/gltf/back_faces.h"

#include <algorithm>
#include <array>

#include "bake/level/shells.h"

namespace wend::detail {
namespace {

/// Leaves the triangles that have area and are not the outside of a solid.
void EraseSolids(const LevelGeometry& level, std::vector<std::uint32_t>& triangles) {
    const auto facetAt = [&](std::uint32_t index) {
        const auto corner = [&](std::size_t k) {
            const Vec3f vertex = level.vertices[level.indices[3 * std::size_t{triangles[index]} + k]];
            // The bake refuses such a vertex, and names it.
            return IsInRange(vertex) ? vertex : Vec3f{};
        };
        return Facet::Through(corner(0), corner(1), corner(2));
    };
    const auto count = static_cast<std::uint32_t>(triangles.size());
    const Shells shells = FindShells(count, facetAt, 0);
    std::vector<double> volumes(shells.bounds.size());
    for (std::uint32_t index = 0; index < count; ++index) {
        const std::uint32_t shell = shells.ofFacet[index];
        if (shell == kNone) continue;
        const Facet facet = facetAt(index);
        volumes[shell] +=
            facet.AreaNormal()[1] * ((facet.y[0] + facet.y[1] + facet.y[2]) / 3 - shells.bounds[shell].min.y);
    }
    std::size_t kept = 0;
    for (std::uint32_t index = 0; index < count; ++index) {
        const std::uint32_t shell = shells.ofFacet[index];
        if (facetAt(index).AreaNormal() == std::array<double, 3>{}) continue;
        if (shell == kNone || volumes[shell] <= 0) triangles[kept++] = triangles[index];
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
