#pragma once

#include <string>

#include "wend/core/export.h"
#include "wend/core/hooks.h"

namespace wend::detail {

/// Whether the game has a logger that wants lines of this level.
WEND_API bool IsLogged(LogLevel level);
/// Needs IsLogged(). Control characters, which a user's names may hold, become spaces.
WEND_API void WriteLogLine(LogLevel level, std::string line);

/// Logs what `describe()` returns. It is not called unless the line is wanted.
template <class Describe>
void Log(LogLevel level, const Describe& describe) {
    if (IsLogged(level)) [[unlikely]]
        WriteLogLine(level, describe());
}

/// Gives the line to the logger, or else to the standard error stream, and aborts. It allocates nothing.
[[noreturn]] void EndProgram(const char* line);

}  // namespace wend::detail
