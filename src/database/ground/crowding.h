#pragma once

#include <span>

#include "core/effort.h"
#include "database/ground/overlay.h"
#include "mesh/live_mesh.h"

namespace wend::detail {

/// Whether overlays ask for so much within a box of a stored cell that its halves are better cut apart. It
/// depends neither on their order, nor on any that do not reach into the box.
bool IsCrowded(const LiveMesh& mesh, std::uint32_t home, const PlanBox& box,
               std::span<const Overlay* const> overlays, Effort& effort);

}  // namespace wend::detail
