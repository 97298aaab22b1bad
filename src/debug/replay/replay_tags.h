#pragma once

#include <cstdint>

#include "core/memory/containers.h"
#include "debug/replay/json_text.h"
#include "wend/navdata/nav_tag.h"

namespace wend::detail {

/// Numbers the names of tags in the order in which they are met.
class ReplayTags {
public:
    /// -1 for no tag.
    int IndexOf(const NavTag* tag);
    /// -1 for one that has not been met.
    [[nodiscard]] int Find(std::uint64_t nameHash) const;

    void Tell(JsonObject& instalment) const { instalment.List("tags", tags_); }
    void Forget() { tags_.Clear(); }

private:
    HashMap<std::uint64_t, int> indexOfHash_;
    JsonList tags_;
    std::size_t uncommonNames_ = 0;
};

}  // namespace wend::detail
