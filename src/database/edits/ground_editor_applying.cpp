// The part of GroundEditor that gathers queued edits into changes, and sees those through.
#include <algorithm>
#include <utility>

#include "core/hooks/log.h"
#include "database/edits/ground_editor.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// Cost maps are recomputed after each of their changes, so those are not made smaller than this.
constexpr std::uint64_t kLeastTicksForCostMaps = 256 * Effort::kTicksPerStep;

Editor OtherThan(Editor editor) {
    return editor == Editor::Game ? Editor::CostMaps : Editor::Game;
}

}  // namespace

bool GroundEditor::CanApply(Editor editor) const {
    if (underWay_) return underWay_ == editor;
    return IsWaiting(editor) && (turn_ == editor || !IsWaiting(OtherThan(editor)));
}

Vector<std::uint32_t> GroundEditor::Apply(Editor editor, Effort& effort) {
    Vector<std::uint32_t> changed;
    while (effort.IsLeft() && CanApply(editor)) {
        if (!std::exchange(underWay_, editor)) isGathering_ = true;
        if (isGathering_ && !Gather(effort)) break;
        isGathering_ = false;
        const bool isOver = rebuilder_.Finish(effort, changed);
        if (isOver || rebuilder_.HasShown()) {
            std::ranges::copy(std::exchange(takenSwaps_, {}), std::back_inserter(shownSwaps_));
            shownSectorEdits_ = sectorEdits_;
        }
        if (!isOver) break;
        underWay_.reset();
        takenEdits_ = gaps_ = 0;
        turn_ = IsWaiting(OtherThan(editor)) ? OtherThan(editor) : Editor::Game;
    }
    return changed;
}

bool GroundEditor::HasSectorEdits() const {
    return shownSectorEdits_ != sectorEdits_ ||
           std::ranges::any_of(queue_, [](const Edit& edit) { return static_cast<bool>(edit.sector); });
}

Vector<GroundEditor::Swap> GroundEditor::TakeShownSwaps() {
    std::erase_if(shownSwaps_, [this](const Swap& swap) { return sectors_.Find(swap.sector) == nullptr; });
    return std::exchange(shownSwaps_, {});
}

// True when the change has all its edits.
bool GroundEditor::Gather(Effort& effort) {
    while (rebuilder_.Plan(effort)) {
        if (!IsWaiting(*underWay_) || !HasRoomForEdit(effort)) return true;
        if (!effort.IsLeft()) return false;
        if (underWay_ == Editor::CostMaps) {
            fineBoxes_.ApplyNext(rebuilder_, lastSerial_, effort);
        } else if (TakeEdit(queue_.front(), effort)) {
            queue_.pop_front();
            preparer_.reset();
            ++takenEdits_;
        }
    }
    return false;
}

bool GroundEditor::HasRoomForEdit(const Effort& effort) const {
    const std::uint64_t ticks = rebuilder_.EstimateTicks();
    if (underWay_ == Editor::CostMaps) return ticks < std::max(effort.TicksLeft(), kLeastTicksForCostMaps);
    const Edit& edit = queue_.front();
    if (const auto slot = slots_.find(edit.sector);
        slot != slots_.end() && rebuilder_.IsArriving(slot->second))
        return false;
    // A sector that is added after another's removal comes in the same change, or bots would see the gap.
    if (takenEdits_ == 0 || (gaps_ > 0 && edit.sector)) return true;
    return ticks + 1000 * edit.CountTriangles() < effort.TicksLeft();
}

// False if the effort has run out first.
bool GroundEditor::TakeEdit(Edit& edit, Effort& effort) {
    if (edit.sector) return TakeSectorEdit(edit, effort);
    if (std::optional<Overlay> overlay = std::move(wanted_.extract(edit.serial).mapped())) {
        rebuilder_.SetOverlay(*std::move(overlay), effort);
    } else {
        rebuilder_.RemoveOverlay(edit.serial, effort);
    }
    return true;
}

bool GroundEditor::TakeSectorEdit(Edit& edit, Effort& effort) {
    const bool isPlaced = slots_.contains(edit.sector);
    // RemoveSector() queues nothing for a sector that has no ground yet.
    if (!isPlaced && sectors_.Find(edit.sector) == nullptr) return true;
    const bool hasGround = edit.CountTriangles() != 0;
    if (hasGround && !edit.work) {
        if (!preparer_) preparer_.emplace(*edit.data);
        edit.work = preparer_->Advance(effort);
        if (!edit.work) return false;
    }
    ++sectorEdits_;
    if (rebuilder_.GetMesh().base == nullptr) {
        Log(LogLevel::Info, [&] {
            return "sector " + std::to_string(edit.sector.index) +
                   (hasGround ? " comes in with " + std::to_string(edit.CountTriangles()) + " triangles"
                              : " goes");
        });
    }
    if (isPlaced) {
        rebuilder_.RemoveSector(slots_.extract(edit.sector).mapped());
        ++gaps_;
    }
    if (hasGround) {
        slots_[edit.sector] = rebuilder_.AddSector(std::move(edit.work), effort);
        gaps_ -= gaps_ > 0 ? 1 : 0;
    }
    if (edit.replaced) takenSwaps_.push_back({edit.sector, *edit.replaced, *edit.data});
    return true;
}

std::size_t GroundEditor::GetMemoryUsage() const {
    return HeapBytes(sectors_, volumes_, obstacles_, edgeLimits_, queue_, wanted_, rebuilder_, slots_,
                     preparer_, fineBoxes_);
}

}  // namespace wend::detail
