#include "navigator/closed_steps.h"

#include <algorithm>

namespace wend::detail {
namespace {

template <class Kind>
std::vector<Id<Kind>> WithId(std::span<const Id<Kind>> list, Id<Kind> id, bool isListed) {
    std::vector<Id<Kind>> ids(list.begin(), list.end());
    const auto last = std::find(ids.rbegin(), ids.rend(), id);
    if (isListed) {
        ids.push_back(id);
    } else if (last != ids.rend()) {
        ids.erase(std::next(last).base());
    }
    return ids;
}

/// These calls fail only for a bot that is gone, which has no lists to keep.
void ListOnBot(const Bot& bot, const StepSubject& subject, bool isListed) {
    if (subject.link)
        static_cast<void>(bot.SetClosedLinks(WithId(bot.GetClosedLinks(), subject.link, isListed)));
    if (subject.volume)
        static_cast<void>(bot.SetClosedVolumes(WithId(bot.GetClosedVolumes(), subject.volume, isListed)));
}

}  // namespace

bool IsSameSubject(const StepSubject& a, const StepSubject& b) {
    constexpr float kSizeOfADoor = 1.5F;
    if (a.link != b.link || a.volume != b.volume || a.smartObjectId != b.smartObjectId) return false;
    return a.link || a.volume || Distance(a.place, b.place) <= kSizeOfADoor;
}

void ClosedSteps::Close(const Bot& bot, const StepSubject& subject, double until) {
    for (std::size_t index = 0; index < subjects_.size(); ++index) {
        if (!IsSameSubject(subjects_[index], subject)) continue;
        untils_[index] = until;
        // Ground of a mesh is closed by its place, and a place near by may yet be another door.
        if (subject.link || subject.volume || subject.place == subjects_[index].place) return;
    }
    subjects_.push_back(subject);
    untils_.push_back(until);
    ListOnBot(bot, subject, true);
}

bool ClosedSteps::Expire(const Bot& bot, double now) {
    const std::size_t before = subjects_.size();
    for (std::size_t index = before; index-- > 0;) {
        if (untils_[index] > now) continue;
        ListOnBot(bot, subjects_[index], false);
        subjects_.erase(subjects_.begin() + static_cast<std::ptrdiff_t>(index));
        untils_.erase(untils_.begin() + static_cast<std::ptrdiff_t>(index));
    }
    return subjects_.size() != before;
}

void ClosedSteps::SetInForce(const Bot& bot, bool inForce) {
    for (const StepSubject& subject : subjects_) ListOnBot(bot, subject, inForce);
}

bool ClosedSteps::Contains(const StepSubject& subject) const {
    return std::ranges::any_of(subjects_,
                               [&](const StepSubject& closed) { return IsSameSubject(closed, subject); });
}

}  // namespace wend::detail
