#include "database/ground/border_cut.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/maths/elementary.h"
#include "core/sort_unique.h"
#include "navdata/meshing/rounding.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

bool BorderCutter::Crosses(Point a, Point b) const {
    const std::int32_t first = border_.Across(a);
    const std::int32_t second = border_.Across(b);
    return std::min(first, second) < border_.at && border_.at < std::max(first, second);
}

bool BorderCutter::Crosses(std::uint32_t edge) const {
    return Crosses(mesh_.FromPoint(edge), mesh_.ToPoint(edge));
}

void BorderCutter::Gather(std::uint32_t first) {
    if (first == 0) triangles_.clear();
    for (std::uint32_t index = first;
         const WorkTriangle& triangle : std::span(mesh_.triangles).subspan(first)) {
        if (groupOfSource_[triangle.source] == group_ && !triangle.IsRemoved()) triangles_.push_back(index);
        ++index;
    }
}

std::span<const std::uint32_t> BorderCutter::Cut(TileBorder border, std::uint32_t group) {
    border_ = border;
    group_ = group;
    Gather(0);
    // Mending a sliver can make new crossings, and ones that no flip removes.
    constexpr int kMostMendings = 256;
    for (int mendings = 0; mendings < kMostMendings; ++mendings) {
        if (SplitCrossings(false)) {
            FlipCrossingsAway();
            if (SplitCrossings(true)) break;
        }
        Gather(0);
    }
    return triangles_;
}

// False if it stopped because something had to be mended, which moves triangles between groups.
bool BorderCutter::SplitCrossings(bool splitsFreeEdges) {
    // NOLINTNEXTLINE(modernize-loop-convert): it grows.
    for (std::size_t next = 0; next < triangles_.size(); ++next) {
        const std::uint32_t triangle = triangles_[next];
        for (std::uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
            if (!Crosses(edge) || (!splitsFreeEdges && IsFreeEdge(mesh_, edge))) continue;
            const std::uint32_t count = mesh_.TriangleCount();
            if (Split(edge)) return false;
            Gather(count);
        }
    }
    return true;
}

// True if something had to be mended.
bool BorderCutter::Split(std::uint32_t edge) {
    WorkVertex from = mesh_.vertices[mesh_.From(edge)];
    WorkVertex to = mesh_.vertices[mesh_.To(edge)];
    if (to.plan < from.plan) std::swap(from, to);
    const auto shareOf = [&](Point a, Point b) {
        return static_cast<double>(border_.at - border_.Across(a)) / (border_.Across(b) - border_.Across(a));
    };
    lineHeights_.resize(mesh_.lines.size(), {NAN, NAN});
    if (mesh_.Line(edge) == kNone && !IsFreeEdge(mesh_, edge)) {
        editor_.SetLine(edge, editor_.AddLine(from.plan, to.plan));
        lineHeights_.push_back({from.y, to.y});
    } else if (const std::uint32_t index = mesh_.Line(edge); index != kNone) {
        const WorkLine line = mesh_.lines[index];
        if (!IsNan(lineHeights_[index][0]) && Crosses(line.from, line.to) &&
            IsWithin(2 * kRoundingError, from.plan, to.plan,
                     PointAlong(line.from, line.to, shareOf(line.from, line.to)))) {
            from = {line.from, lineHeights_[index][0]};
            to = {line.to, lineHeights_[index][1]};
        }
    }
    const double share = shareOf(from.plan, to.plan);
    return editor_.SplitEdgeAndMend(edge, PointAlong(from.plan, to.plan, share),
                                    static_cast<float>(from.y + (double{to.y} - from.y) * share));
}

// Sloan's method: an edge that cannot be flipped yet, or still crosses afterwards, goes to the back of the
// queue.
void BorderCutter::FlipCrossingsAway() {
    Vector<std::uint32_t> strip;
    Vector<std::pair<std::uint32_t, std::uint32_t>> queue;
    for (const std::uint32_t triangle : triangles_) {
        for (std::uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
            if (!Crosses(edge) || !IsFreeEdge(mesh_, edge)) continue;
            strip.insert(strip.end(), {edge / 3 * 3, edge / 3 * 3 + 1, edge / 3 * 3 + 2});
            if (edge < mesh_.Twin(edge)) queue.emplace_back(mesh_.From(edge), mesh_.To(edge));
        }
    }
    const std::size_t most = 16 + 4 * queue.size() * queue.size();
    for (std::size_t next = 0; next < std::min(queue.size(), most); ++next) {
        std::pair<std::uint32_t, std::uint32_t> ends = queue[next];
        const auto found = std::ranges::find_if(strip, [&](std::uint32_t edge) {
            return mesh_.From(edge) == ends.first && mesh_.To(edge) == ends.second && IsFreeEdge(mesh_, edge);
        });
        if (found == strip.end()) continue;
        if (CanFlip(mesh_, *found)) {
            ends = {mesh_.Apex(*found), mesh_.Apex(mesh_.Twin(*found))};
            editor_.Flip(*found);
        }
        if (Crosses(mesh_.vertices[ends.first].plan, mesh_.vertices[ends.second].plan)) queue.push_back(ends);
    }
}

void BorderCutter::EvenOut() {
    Vector<std::uint32_t> sources;
    for (const std::uint32_t triangle : editor_.Changed())
        sources.push_back(mesh_.triangles[triangle].source);
    SortUnique(sources);
    Vector<std::uint32_t> triangles;
    for (std::uint32_t triangle = 0; triangle < mesh_.TriangleCount(); ++triangle) {
        if (!mesh_.IsRemovedEdge(3 * triangle) &&
            std::ranges::binary_search(sources, mesh_.triangles[triangle].source))
            triangles.push_back(triangle);
    }
    editor_.RestoreDelaunay(std::move(triangles));
}

}  // namespace wend::detail
