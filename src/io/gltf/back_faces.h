#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "wend/bake/level_geometry.h"

namespace wend::detail {

/// Gives the two-sided triangles of a level their backs. Those of a closed surface that faces outward get
/// none: it is a solid, whose inside nobody can reach, and Blender calls every material
/// two-sided unless told otherwise.
class BackFaces {
public:
    /// Notes the triangles from `first` to `end`, which are a part of the current object.
    void AddPart(std::size_t first, std::size_t end, bool isTwoSided);
    /// Ends an object. Each is judged alone at first, so that what touches it cannot spoil it.
    void EndObject(const LevelGeometry& level);
    /// Adds the backs to the level.
    void Finish(LevelGeometry& level);

private:
    std::vector<bool> isTwoSided_;
    std::vector<std::uint32_t> ofObject_;
    std::vector<std::uint32_t> open_;  ///< The triangles that close nothing within their own object.
};

}  // namespace wend::detail
