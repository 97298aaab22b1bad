#pragma once

#include <cstdint>
#include <span>

#include "navdata/outline.h"
#include "navdata/work_mesh.h"

namespace wend::detail {

/// The tag of a cut that takes ground away.
inline constexpr std::uint32_t kHoleTag = kNone;

struct PrismCut {
    const LatticePrism* prism = nullptr;
    std::uint32_t tag = kHoleTag;
};

/// Cuts each prism into a sound mesh and gives its tag to the ground inside. Later cuts win. Ground that
/// has kHoleTag at the end is removed. Pass all cuts in one call: each call reads the whole mesh once.
void CutPrisms(WorkMesh& mesh, std::span<const PrismCut> cuts);

}  // namespace wend::detail
