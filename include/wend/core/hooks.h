#pragma once

#include <cstddef>
#include <cstdint>

#include "wend/core/export.h"
#include "wend/core/result.h"

// An engine's hooks. Each is for the whole process, and is set while no other thread is inside Wend. Its
// functions are called on whichever threads run Wend, and must not call Wend themselves.
namespace wend {

/// Where the runtime's memory comes from. The default is the global `operator new`.
struct Allocator {
    /// Returns `bytes` bytes, which is never zero, at a multiple of `alignment`, which is a power of two.
    /// Null ends the program with a message.
    void* (*allocate)(void* context, std::size_t bytes, std::size_t alignment) = nullptr;
    /// Takes a block back, with the size and alignment that it was asked for with. The block is never null.
    void (*deallocate)(void* context, void* block, std::size_t bytes, std::size_t alignment) = nullptr;
    void* context = nullptr;  ///< The first argument of both.
};

/// Replaces the allocator; `{}` restores the default. It fails with WrongState while Wend holds a block of
/// the one before, so call it before making any of Wend's objects. It fails with InvalidArgument if one
/// function is null.
WEND_API Status SetAllocator(const Allocator& allocator);

/// Hears when Wend begins and ends a piece of work. Zones nest, and each ends on the thread on which it
/// began.
struct Profiler {
    /// `name` is a literal, so it may be kept. The result is for the game to choose, and comes back in
    /// `endZone`.
    std::uint64_t (*beginZone)(void* context, const char* name) = nullptr;
    /// Ends the zone that this thread began last.
    void (*endZone)(void* context, std::uint64_t zone) = nullptr;
    void* context = nullptr;  ///< The first argument of both.
};

/// Replaces the profiler; `{}` is none, the default. It fails with InvalidArgument if one function is null.
WEND_API Status SetProfiler(const Profiler& profiler);

/// How much a log line matters.
enum class LogLevel : std::uint8_t {
    Info,     ///< The ordinary course of things, such as a sector that comes in.
    Warning,  ///< Something that the game may not expect, such as a bot that is stuck or finds no path.
    Error,    ///< The program is about to end: an assertion or an allocation has failed.
};

/// The level's name in snake case.
WEND_API const char* ToString(LogLevel level);

/// Takes Wend's log lines.
struct Logger {
    /// `line` is UTF-8 with no line break, and lasts only for the call.
    void (*write)(void* context, LogLevel level, const char* line) = nullptr;
    void* context = nullptr;             ///< Its first argument.
    LogLevel least = LogLevel::Warning;  ///< Lines below this level are not even put together.
};

/// Replaces the logger; `{}` is none, the default.
WEND_API void SetLogger(const Logger& logger);

}  // namespace wend
