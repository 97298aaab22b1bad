#include "mesh/tag_table.h"
#include "core/memory/heap_bytes.h"

namespace wend::detail {
namespace {

constexpr std::size_t kSpareTags = 64;

}  // namespace

const NavTag& TagTable::Hold(const NavTag& tag) {
    const auto [known, isNew] = ids_.try_emplace(tag);
    if (isNew) {
        if (free_.empty()) {
            free_.push_back(static_cast<std::uint32_t>(entries_.size()));
            entries_.emplace_back().id = free_.back();
        }
        known->second = free_.back();
        free_.pop_back();
        static_cast<NavTag&>(entries_[known->second]) = tag;
    }
    Entry& entry = entries_[known->second];
    if (entry.holds++ == 0 && !isNew) unused_.erase(entry.amongUnused);
    return entry;
}

void TagTable::Release(const NavTag& own) {
    Entry& entry = entries_[IdOf(own)];
    WEND_ASSERT(entry.holds != 0, "a tag is released that is not held");
    if (--entry.holds == 0) entry.amongUnused = unused_.insert(unused_.end(), entry.id);
}

void TagTable::FreeUnused() {
    for (std::size_t count = unused_.size(); count > kSpareTags; --count) {
        Entry& entry = entries_[unused_.front()];
        if (entry.pins.load(std::memory_order_relaxed) != 0) {
            unused_.splice(unused_.end(), unused_, unused_.begin());
            continue;
        }
        unused_.pop_front();
        ids_.erase(entry);
        NavTag blank;
        std::swap(static_cast<NavTag&>(entry), blank);
        free_.push_back(entry.id);
    }
}

std::size_t TagTable::GetMemoryUsage() const {
    constexpr std::size_t kNodeBytes = 32;
    std::size_t bytes = HeapBytes(entries_) + ids_.bucket_count() * sizeof(void*) +
                        unused_.size() * kNodeBytes + free_.capacity() * sizeof(std::uint32_t);
    for (const auto& [tag, id] : ids_)
        bytes += sizeof(NavTag) + kNodeBytes + 2 * (tag.GetName().size() + tag.GetLabel().size());
    return bytes;
}

}  // namespace wend::detail
