#include "database/ground/applied_overlays.h"

#include <algorithm>
#include <utility>

#include "core/maths/ordering.h"
#include "core/memory/containers.h"
#include "database/ground/long_edges.h"
#include "navdata/meshing/cut.h"
#include "navdata/meshing/pinch.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// The same prism within a box, with fewer corners outside it: of each run that lies beyond one side of the
/// box, only the first and the last. No corner moves, so its sides cross the box exactly where they did.
LatticePrism TrimmedTo(const PlanBox& box, LatticePrism prism) {
    const auto trim = [&](const auto& isBeyond) {
        Vector<Point> kept;
        const Vector<Point>& outline = prism.outline;
        kept.reserve(outline.size());
        bool wasBeyond = isBeyond(outline.back());
        for (std::size_t index = 0; index < outline.size(); ++index) {
            const bool isInRun = wasBeyond && isBeyond(outline[index + 1 < outline.size() ? index + 1 : 0]);
            wasBeyond = isBeyond(outline[index]);
            if (!isInRun || !wasBeyond) kept.push_back(outline[index]);
        }
        if (kept.size() >= 3) prism.outline = std::move(kept);
    };
    trim([&](Point corner) { return corner.x < box.min.x; });
    trim([&](Point corner) { return corner.x > box.max.x; });
    trim([&](Point corner) { return corner.z < box.min.z; });
    trim([&](Point corner) { return corner.z > box.max.z; });
    return prism;
}

}  // namespace

AppliedOverlays::AppliedOverlays(const LiveMesh& mesh, WorkCopy& copy, Vector<const Overlay*> overlays)
    : overlays_(std::move(overlays)), firstLayerTag_(static_cast<std::uint32_t>(mesh.TagCount())) {
    Sort(overlays_, [](const Overlay* a, const Overlay* b) {
        return a->Shape() != b->Shape() ? a->Shape() < b->Shape() : a->serial < b->serial;
    });
    overlays_.erase(std::unique(overlays_.begin(), overlays_.end()), overlays_.end());

    WorkMesh& work = copy.Work();
    Vector<PrismCut> cuts;
    Vector<LatticePrism> trimmed;
    trimmed.reserve(overlays_.size());
    const PlanBox around = copy.Reach().Grown(2 * TileMargin(copy.Reach()));
    const std::uint32_t uncut = work.TriangleCount();
    for (std::uint32_t index = 0; index < overlays_.size(); ++index) {
        const Overlay& overlay = *overlays_[index];
        if (overlay.LimitsEdges()) break;
        const LatticePrism& prism = trimmed.emplace_back(TrimmedTo(around, overlay.prism));
        ticks_ += 6000 + 1000 * prism.outline.size();
        cuts.push_back({&prism, overlay.kind == Overlay::Kind::Hole ? kHoleTag : index});
    }
    OrderedMap<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> known;
    CutPrisms(work, cuts, [&](std::uint32_t before, const PrismCut& cut) {
        const auto next = firstLayerTag_ + static_cast<std::uint32_t>(layers_.size());
        const auto [entry, isNew] = known.try_emplace({before, cut.tag}, next);
        if (isNew) layers_.push_back({before, overlays_[cut.tag]});
        return entry->second;
    });
    const std::uint32_t coarse = work.TriangleCount();
    const auto firstFineBox = std::ranges::find(overlays_, Overlay::Kind::FineBox, &Overlay::kind);
    SplitLongEdges(copy, std::span(overlays_.begin(), firstFineBox).subspan(cuts.size()));
    fineCells_ = SplitLongEdges(copy, std::span(firstFineBox, overlays_.end()));
    if (firstFineBox != overlays_.begin() || !fineCells_.empty()) UncrossSpikes(work);
    ticks_ += 1800 * std::uint64_t{coarse - uncut} + 1500 * std::uint64_t{work.TriangleCount() - coarse};
}

bool AppliedOverlays::HasHoles() const {
    return std::ranges::any_of(overlays_,
                               [](const Overlay* overlay) { return overlay->kind == Overlay::Kind::Hole; });
}

std::uint32_t AppliedOverlays::SurfaceOf(std::uint32_t tag, LiveMesh& mesh, VolumeSurfaces& surfaces) {
    if (tag < firstLayerTag_) return mesh.PlainSurface(tag);
    Layer& top = layers_[tag - firstLayerTag_];
    if (top.surface == kNone) {
        Vector<const Overlay*> volumes;
        for (; tag >= firstLayerTag_; tag = layers_[tag - firstLayerTag_].below) {
            volumes.push_back(layers_[tag - firstLayerTag_].volume);
        }
        top.surface = surfaces.SurfaceOf(mesh, tag, std::move(volumes));
    }
    return top.surface;
}

}  // namespace wend::detail
