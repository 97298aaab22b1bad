#pragma once

#include <cstdint>
#include <optional>
#include <tuple>

#include "core/box_tree.h"
#include "navdata/meshing/outline.h"
#include "wend/database/ids.h"
#include "wend/database/obstacle.h"
#include "wend/navdata/nav_tag.h"

namespace wend::detail {

/// Something laid over the stored ground that changes its triangles: a volume, an obstacle that is cut
/// in, or a box of short edges.
struct Overlay {
    /// In the order in which they are applied. Holes come after tags so that no tag's corner bends their
    /// walls, and edges are shortened last because cutting can lengthen them. A cost map's FineBox comes
    /// after the game's own limits, so that it changes nothing where those are enough.
    enum class Kind : std::uint8_t { Tag, Hole, EdgeLimit, FineBox };

    Kind kind = Kind::Hole;
    LatticePrism prism;        ///< A box of short edges has only its bounds.
    PlanBox reach;             ///< The plan of those bounds.
    std::uint64_t serial = 0;  ///< Names it for life. Later ones have higher numbers.
    VolumeId volume;
    NavTag tag;
    std::int32_t priority = 0;
    float maxEdgeLength = 0;
    std::optional<Obstacle> obstacle{};  ///< What a hole was grown from, which a larger body grows by more.

    [[nodiscard]] bool LimitsEdges() const { return kind == Kind::EdgeLimit || kind == Kind::FineBox; }
    /// Overlays are applied in the order of their shapes, so the order of adding them leaves no trace.
    [[nodiscard]] auto Shape() const {
        const Box3f& box = prism.bounds;
        return std::tie(kind, maxEdgeLength, box.min.x, box.min.z, box.max.x, box.max.z, box.min.y, box.max.y,
                        prism.outline);
    }
};

}  // namespace wend::detail
