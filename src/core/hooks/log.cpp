#include "core/hooks/log.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace wend {
namespace {

constinit Logger gameLogger;

}  // namespace

const char* ToString(LogLevel level) {
    switch (level) {
        case LogLevel::Info: return "info";
        case LogLevel::Warning: return "warning";
        case LogLevel::Error: return "error";
    }
    return "unknown";
}

void SetLogger(const Logger& logger) {
    gameLogger = logger;
}

bool detail::IsLogged(LogLevel level) {
    return gameLogger.write != nullptr && level >= gameLogger.least;
}

void detail::WriteLogLine(LogLevel level, std::string line) {
    std::ranges::replace_if(line, [](unsigned char letter) { return letter < ' '; }, ' ');
    gameLogger.write(gameLogger.context, level, line.c_str());
}

void detail::EndProgram(const char* line) {
    if (IsLogged(LogLevel::Error)) {
        gameLogger.write(gameLogger.context, LogLevel::Error, line);
    } else {
        std::fprintf(stderr, "wend: %s\n", line);
    }
    std::abort();
}

}  // namespace wend
