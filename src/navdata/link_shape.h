#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "wend/core/detail/lattice.h"
#include "wend/core/detail/memory.h"
#include "wend/navdata/link.h"

// The geometry of wide links, before they meet any ground. A share runs from 0 at one side of a link to 1 at
// the other.
namespace wend::detail {

/// No edge of a link is longer than this, in metres.
inline constexpr float kMaxLinkWidth = 1000;

/// One end of a link, from side to side.
struct LinkEdge {
    Vec3f middle;
    Vec3f span;

    static LinkEdge From(const LinkDesc& link) { return {link.from, link.fromSpan}; }
    static LinkEdge To(const LinkDesc& link) { return {link.to, link.toSpan}; }

    [[nodiscard]] Vec3f At(double share) const { return middle + span * static_cast<float>(share - 0.5); }
    [[nodiscard]] Box3f Bounds() const {
        Box3f box;
        for (const double share : {0, 1}) box.Include(At(share));
        return box;
    }
    /// Where the line through it is nearest to a point. That may be beyond its sides.
    [[nodiscard]] double ShareAt(Vec3f point) const {
        const float full = Dot(span, span);
        return 0.5 + (full > 0 ? Dot(point - middle, span) / full : 0);
    }
};

/// The length of the longer edge.
inline float WidthOf(const LinkDesc& link) {
    return std::max(Length(link.fromSpan), Length(link.toSpan));
}

/// Whether it has more than the ends, the tag and the rules that every link has.
inline bool HasShape(const LinkDesc& link) {
    return link.IsWide() || link.arc || link.hookingRadius;
}

/// Whether some body is too large for it.
inline bool HasLimits(const LinkDesc& link) {
    return link.maxRadius != HUGE_VALF || link.maxHeight != HUGE_VALF;
}

/// The lanes between two shares, as a link.
LinkDesc PartOf(const LinkDesc& link, double first, double last);

/// For formats that know no wide links: each of those becomes a row of narrow ones, at most 2 m apart.
Vector<LinkDesc> AsNarrowLinks(std::span<const LinkDesc> links);

/// A link, divided by where its lanes start.
struct ClippedLink {
    std::optional<LinkDesc> inside;
    Vector<LinkDesc> outside;  ///< At most two.
};

/// Divides a link at the sides of a rectangle. That includes its low sides and not its high ones, so of
/// rectangles that share a side, exactly one gets each lane. A link that needs no dividing stays as it is.
ClippedLink ClipLink(const LinkDesc& link, Point min, Point max);

}  // namespace wend::detail
