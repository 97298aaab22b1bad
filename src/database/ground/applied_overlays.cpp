#include "database/ground/applied_overlays.h"

#include <algorithm>
#include <map>
#include <utility>

#include "database/ground/long_edges.h"
#include "navdata/meshing/cut.h"
#include "navdata/meshing/pinch.h"

namespace wend::detail {

AppliedOverlays::AppliedOverlays(const LiveMesh& mesh, WorkCopy& copy, std::vector<const Overlay*> overlays)
    : overlays_(std::move(overlays)), firstLayerTag_(static_cast<std::uint32_t>(mesh.TagCount())) {
    std::ranges::sort(overlays_, [](const Overlay* a, const Overlay* b) {
        return a->Shape() != b->Shape() ? a->Shape() < b->Shape() : a->serial < b->serial;
    });
    overlays_.erase(std::unique(overlays_.begin(), overlays_.end()), overlays_.end());

    WorkMesh& work = copy.Work();
    std::vector<PrismCut> cuts;
    for (std::uint32_t index = 0; index < overlays_.size(); ++index) {
        const Overlay& overlay = *overlays_[index];
        if (overlay.LimitsEdges()) break;
        cuts.push_back({&overlay.prism, overlay.kind == Overlay::Kind::Hole ? kHoleTag : index});
    }
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> known;
    CutPrisms(work, cuts, [&](std::uint32_t before, const PrismCut& cut) {
        const auto next = firstLayerTag_ + static_cast<std::uint32_t>(layers_.size());
        const auto [entry, isNew] = known.try_emplace({before, cut.tag}, next);
        if (isNew) layers_.push_back({before, overlays_[cut.tag]});
        return entry->second;
    });
    const auto firstFineBox = std::ranges::find(overlays_, Overlay::Kind::FineBox, &Overlay::kind);
    SplitLongEdges(copy, std::span(overlays_.begin(), firstFineBox).subspan(cuts.size()));
    fineCells_ = SplitLongEdges(copy, std::span(firstFineBox, overlays_.end()));
    if (firstFineBox != overlays_.begin() || !fineCells_.empty()) UncrossSpikes(work);
}

bool AppliedOverlays::HasHoles() const {
    return std::ranges::any_of(overlays_,
                               [](const Overlay* overlay) { return overlay->kind == Overlay::Kind::Hole; });
}

std::uint32_t AppliedOverlays::SurfaceOf(std::uint32_t tag, LiveMesh& mesh, VolumeSurfaces& surfaces) {
    if (tag < firstLayerTag_) return mesh.PlainSurface(tag);
    Layer& top = layers_[tag - firstLayerTag_];
    if (top.surface == kNone) {
        std::vector<const Overlay*> volumes;
        for (; tag >= firstLayerTag_; tag = layers_[tag - firstLayerTag_].below) {
            volumes.push_back(layers_[tag - firstLayerTag_].volume);
        }
        top.surface = surfaces.SurfaceOf(mesh, tag, std::move(volumes));
    }
    return top.surface;
}

}  // namespace wend::detail
