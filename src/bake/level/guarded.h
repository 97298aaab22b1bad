#pragma once

#include <exception>
#include <new>
#include <string_view>

#include "wend/bake/bake_settings.h"

namespace wend::detail {

/// Runs work that returns a Status or a Result. Only running out of memory and the game's own
/// callbacks can throw, and neither may unwind through a job runner or out of the library.
template <class Work>
auto Guarded(const Work& work) -> decltype(work()) {
    try {
        return work();
    } catch (const std::bad_alloc&) {
        return Error{ErrorCode::LimitExceeded,
                     "the bake ran out of memory; raise the cell size or bake in sectors"};
    } catch (const std::exception& exception) {
        return Error{ErrorCode::Cancelled,
                     std::string("the bake was stopped by an exception: ") + exception.what()};
    } catch (...) {
        return Error{ErrorCode::Cancelled, "the bake was stopped by an exception"};
    }
}

inline Status ReportProgress(const BakeSettings& settings, float fraction) {
    return Guarded([&]() -> Status {
        if (!settings.onProgress || settings.onProgress(fraction)) return {};
        return Error{ErrorCode::Cancelled, "the bake was cancelled"};
    });
}

inline void Warn(const BakeSettings& settings, std::string_view message) {
    if (settings.onWarning) settings.onWarning(message);
}

}  // namespace wend::detail
