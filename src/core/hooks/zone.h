#pragma once

#include <cstdint>

#include "wend/core/export.h"
#include "wend/core/hooks.h"

namespace wend::detail {

/// Null if the game has set none.
WEND_API const Profiler* GetProfiler();

/// Shows the rest of a scope in the game's profiler. docs/engine-hooks.md lists the names.
class Zone {
public:
    explicit Zone(const char* name) {
        if (const Profiler* profiler = GetProfiler()) [[unlikely]] {
            profiler_ = *profiler;
            zone_ = profiler_.beginZone(profiler_.context, name);
        }
    }
    ~Zone() {
        if (profiler_.endZone != nullptr) [[unlikely]]
            profiler_.endZone(profiler_.context, zone_);
    }
    Zone(const Zone&) = delete;
    Zone& operator=(const Zone&) = delete;

private:
    Profiler profiler_;  ///< A copy, since a handler inside the zone may set another.
    std::uint64_t zone_ = 0;
};

}  // namespace wend::detail
