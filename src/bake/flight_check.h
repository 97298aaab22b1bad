#pragma once

#include <span>

#include "bake/ledge_view.h"
#include "wend/navdata/link.h"

namespace wend::detail {

/// The ways that lead straight out from a short piece of a wall, in its WallFrame.
struct Flight {
    /// The ends of the way at the piece's low z, and of that at its high z. The others lie between them.
    std::array<Vec3f, 2> from;
    std::array<Vec3f, 2> to;
    LinkTraversalKind kind = LinkTraversalKind::Linear;
    JumpArc arc{};
};

/// True if a body that takes any of the ways, as LinkMotion moves it, touches nothing above its climb height.
bool IsClear(const Flight& flight, const AgentShape& agent, std::span<const LocalFacet* const> obstacles);

}  // namespace wend::detail
