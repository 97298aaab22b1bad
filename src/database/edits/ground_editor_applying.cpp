// The part of GroundEditor that gathers queued edits into changes, and sees those through.
#include <algorithm>
#include <utility>

#include "database/edits/ground_editor.h"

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

std::vector<std::uint32_t> GroundEditor::Apply(Editor editor, Effort& effort) {
    std::vector<std::uint32_t> changed;
    while (effort.IsLeft() && CanApply(editor)) {
        if (!std::exchange(underWay_, editor)) isGathering_ = true;
        if (isGathering_ && !Gather(effort)) break;
        isGathering_ = false;
        if (!rebuilder_.Finish(effort, changed)) break;
        underWay_.reset();
        takenEdits_ = gaps_ = 0;
        turn_ = IsWaiting(OtherThan(editor)) ? OtherThan(editor) : Editor::Game;
    }
    return changed;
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
    if (edit.kind == Edit::Kind::RemoveSector && rebuilder_.IsArriving(edit.slot)) return false;
    // A sector that replaces another comes in the same change, or bots would see the gap.
    if (takenEdits_ == 0 || (gaps_ > 0 && edit.kind != Edit::Kind::ChangeOverlay)) return true;
    const Sector* sector = sectors_.Find(edit.sector);
    const std::uint64_t ticksOfSector = sector != nullptr ? 1000 * sector->data.GetTriangleCount() : 0;
    return ticks + ticksOfSector < effort.TicksLeft();
}

// False if the effort has run out first.
bool GroundEditor::TakeEdit(const Edit& edit, Effort& effort) {
    if (edit.kind == Edit::Kind::AddSector) {
        Sector* sector = sectors_.Find(edit.sector);
        if (sector == nullptr) return true;
        if (!sector->work) {
            if (!preparer_) preparer_.emplace(sector->data);
            sector->work = preparer_->Advance(effort);
            if (!sector->work) return false;
        }
        sector->slot = rebuilder_.AddSector(std::exchange(sector->work, nullptr), effort);
        gaps_ -= gaps_ > 0 ? 1 : 0;
    } else if (edit.kind == Edit::Kind::RemoveSector) {
        rebuilder_.RemoveSector(edit.slot);
        ++gaps_;
    } else if (std::optional<Overlay> overlay = std::move(wanted_.extract(edit.serial).mapped())) {
        rebuilder_.SetOverlay(*std::move(overlay), effort);
    } else {
        rebuilder_.RemoveOverlay(edit.serial, effort);
    }
    return true;
}

std::size_t GroundEditor::GetMemoryUsage() const {
    return HeapBytes(sectors_, volumes_, obstacles_, edgeLimits_, queue_, wanted_, rebuilder_, preparer_);
}

}  // namespace wend::detail
