#include "database/edits/fine_boxes.h"

#include <algorithm>
#include <utility>

namespace wend::detail {

void FineBoxes::Replace(std::span<const FineBox> before, std::span<const FineBox> after) {
    // New boxes go first, so that a tight budget never leaves a moving area on coarse ground.
    for (const FineBox& box : after) {
        if (!std::binary_search(before.begin(), before.end(), box)) Take(box);
    }
    for (const FineBox& box : before) {
        if (!std::binary_search(after.begin(), after.end(), box)) Release(box);
    }
}

void FineBoxes::Take(const FineBox& box) {
    Use& use = uses_[box];
    if (++use.users > 1) return;
    if (use.serial == 0) {
        queue_.push_back(box);
    } else {
        std::erase(queue_, box);
    }
}

void FineBoxes::Release(const FineBox& box) {
    Use& use = uses_[box];
    if (--use.users > 0) return;
    if (use.serial != 0) {
        queue_.push_back(box);
    } else {
        std::erase(queue_, box);
        uses_.erase(box);
    }
}

void FineBoxes::ApplyNext(CellRebuilder& rebuilder, std::uint64_t& lastSerial, Effort& effort) {
    const FineBox fine = queue_.front();
    queue_.pop_front();
    Use& use = uses_[fine];
    if (use.users == 0) {
        rebuilder.RemoveOverlay(use.serial, effort);
        uses_.erase(fine);
        return;
    }
    use.serial = ++lastSerial;
    Overlay overlay{
        .kind = Overlay::Kind::FineBox, .serial = use.serial, .maxEdgeLength = fine.maxEdgeLength};
    overlay.prism.bounds = fine.box;
    rebuilder.SetOverlay(std::move(overlay), effort);
}

}  // namespace wend::detail
