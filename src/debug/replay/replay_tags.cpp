#include "debug/replay/replay_tags.h"

#include "debug/svg/svg_legend.h"

namespace wend::detail {

int ReplayTags::IndexOf(const NavTag* tag) {
    if (tag == nullptr) return -1;
    const auto [entry, isNew] =
        indexOfHash_.try_emplace(tag->GetNameHash(), static_cast<int>(indexOfHash_.size()));
    if (isNew) {
        const std::string& name = tag->GetName();
        tags_.Add(JsonObject().Text("name", name).Text("colour", TagColour(name, uncommonNames_)).ToString());
    }
    return entry->second;
}

int ReplayTags::Find(std::uint64_t nameHash) const {
    const auto entry = indexOfHash_.find(nameHash);
    return entry != indexOfHash_.end() ? entry->second : -1;
}

}  // namespace wend::detail
