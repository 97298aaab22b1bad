#pragma once

#include <cstddef>

#include "wend/database/ids.h"
#include "wend/navdata/link.h"

namespace wend {

/// A part of one edge of a path that has one tag and one price.
struct PathPiece {
    std::size_t edge = 0;  ///< The edge of the path that it is part of.
    Vec3f from{};          ///< Where it begins.
    Vec3f to{};            ///< Where it ends.
    /// What it crosses. Null off the mesh, and for a link that is gone. Good until the next edit.
    const NavTag* tag = nullptr;
    LinkId link{};             ///< The link, if it is one.
    VolumeId volume{};         ///< The volume that gives the ground its tag, if one does.
    float costMultiplier = 1;  ///< What the policy charges for the tag or triangle; 1 where it would not go.
    float cost = 0;            ///< Its share of the path's cost, the price of its slope included.
    LinkTraversalKind traversal = LinkTraversalKind::Linear;  ///< How bots move along it, if it is a link.
    PatchId patch{};  ///< The patch that it crosses, unless a volume gives the tag.
};

}  // namespace wend
