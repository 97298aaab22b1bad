#pragma once

#include <cstdint>
#include <utility>

#include "wend/navdata/nav_tag.h"
#include "wend/navdata/prism.h"

namespace wend {

/// A prism that retags the ground inside it, or takes that ground away, while it is in a Database.
///
/// Where volumes overlap, a hole beats every tag. Among tags the highest priority wins, and of equal
/// priorities the one added last.
struct TagVolume {
    Prism prism{};              ///< Where it is. Floors outside its heights are left alone.
    NavTag tag{};               ///< The tag of the ground inside. A hole has no use for it.
    std::int32_t priority = 0;  ///< Decides between overlapping tags.
    bool isHole = false;        ///< Whether it takes the ground away. It is not grown by any radius.

    /// A volume that takes away the ground inside a prism.
    static TagVolume Hole(Prism prism) { return {std::move(prism), {}, 0, true}; }
};

}  // namespace wend
