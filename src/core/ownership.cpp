#include "core/ownership.h"

#include <chrono>

#include "core/random.h"

namespace wend::detail {

// The address tells owners apart that live at one time, and the clock those that follow each other at one
// address. Unlike a counter, that needs no global state, and holds between two copies of the library.
std::uint32_t MakeOwnerMark(const void* owner) {
    const auto now = static_cast<std::uint64_t>(std::chrono::steady_clock::now().time_since_epoch().count());
    Random random(Random(reinterpret_cast<std::uintptr_t>(owner)).Next() ^ now);
    const auto mark = static_cast<std::uint32_t>(random.Next());
    return mark != 0 ? mark : 1;
}

}  // namespace wend::detail
