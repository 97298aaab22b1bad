#include "core/hooks/zone.h"

namespace wend {
namespace {

constinit Profiler gameProfiler;

}  // namespace

Status SetProfiler(const Profiler& profiler) {
    if ((profiler.beginZone == nullptr) != (profiler.endZone == nullptr))
        return Error{ErrorCode::InvalidArgument, "a profiler needs both beginZone and endZone"};
    gameProfiler = profiler;
    return {};
}

const Profiler* detail::GetProfiler() {
    return gameProfiler.beginZone != nullptr ? &gameProfiler : nullptr;
}

}  // namespace wend
