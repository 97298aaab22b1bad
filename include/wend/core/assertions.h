#pragma once

#include "wend/core/export.h"

#ifndef WEND_ENABLE_ASSERTIONS
#ifdef NDEBUG
/// Whether assertions are checked: 1 unless NDEBUG is defined. The CMake option WEND_ASSERTIONS sets it.
#define WEND_ENABLE_ASSERTIONS 0
#else
/// Whether assertions are checked: 1 unless NDEBUG is defined. The CMake option WEND_ASSERTIONS sets it.
#define WEND_ENABLE_ASSERTIONS 1
#endif
#endif

namespace wend {

/// Something that only a bug can break, in Wend or in the code that calls it. Bad input never does.
struct AssertionFailure {
    const char* condition = "";  ///< The expression that was false.
    const char* message = "";    ///< What went wrong. It lasts only for the call.
    const char* file = "";       ///< Where.
    int line = 0;                ///< In that file.
};

/// Hears of a failed assertion, on whichever thread it failed. The program aborts if the handler returns.
using AssertionHandler = void (*)(const AssertionFailure& failure);

/// Sets the handler for the whole process, and returns the one before. Null, the default, writes one line
/// to the Logger, or without one to the standard error stream.
WEND_API AssertionHandler SetAssertionHandler(AssertionHandler handler);

namespace detail {
[[noreturn]] WEND_API void FailAssertion(const AssertionFailure& failure);
}
}  // namespace wend

#if WEND_ENABLE_ASSERTIONS
/// Stops the program if `condition` is false. `message` is evaluated only then.
#define WEND_ASSERT(condition, message) \
    ((condition) ? void() : ::wend::detail::FailAssertion({#condition, (message), __FILE__, __LINE__}))
#else
/// Assertions are off, so this evaluates nothing.
#define WEND_ASSERT(condition, message) static_cast<void>(false && (condition))
#endif
