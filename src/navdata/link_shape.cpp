#include "navdata/link_shape.h"
#include "wend/core/detail/memory.h"

#include <cmath>

namespace wend::detail {

LinkDesc PartOf(const LinkDesc& link, double first, double last) {
    LinkDesc part = link;
    part.from = LinkEdge::From(link).At((first + last) / 2);
    part.to = LinkEdge::To(link).At((first + last) / 2);
    part.fromSpan = link.fromSpan * static_cast<float>(last - first);
    part.toSpan = link.toSpan * static_cast<float>(last - first);
    return part;
}

Vector<LinkDesc> AsNarrowLinks(std::span<const LinkDesc> links) {
    constexpr float kSpacing = 2;
    Vector<LinkDesc> narrow;
    for (const LinkDesc& link : links) {
        const int count = std::max(1, static_cast<int>(std::ceil(WidthOf(link) / kSpacing)));
        for (int lane = 0; lane < count; ++lane) {
            const double share = (lane + 0.5) / count;
            narrow.push_back(PartOf(link, share, share));
        }
    }
    return narrow;
}

ClippedLink ClipLink(const LinkDesc& link, Point min, Point max) {
    const Point left = ToLattice(LinkEdge::From(link).At(0));
    const Point right = ToLattice(LinkEdge::From(link).At(1));
    double first = 0;
    double last = 1;
    const auto keepBetween = [&](double from, double to, double low, double high) {
        if (from == to) {
            if (from < low || from >= high) last = 0;
            return;
        }
        const double atLow = (low - from) / (to - from);
        const double atHigh = (high - from) / (to - from);
        first = std::max(first, std::min(atLow, atHigh));
        last = std::min(last, std::max(atLow, atHigh));
    };
    keepBetween(left.x, right.x, min.x, max.x);
    keepBetween(left.z, right.z, min.z, max.z);
    if (first >= last) return {{}, {link}};

    ClippedLink clipped{first == 0 && last == 1 ? link : PartOf(link, first, last), {}};
    if (first > 0) clipped.outside.push_back(PartOf(link, 0, first));
    if (last < 1) clipped.outside.push_back(PartOf(link, last, 1));
    return clipped;
}

}  // namespace wend::detail
