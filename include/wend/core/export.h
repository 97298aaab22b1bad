#pragma once

// Only functions are exported, and Windows links those without `dllimport`. So a game defines nothing,
// whichever kind of library it uses. A shared library's own build defines WEND_EXPORTING or
// WEND_TOOLS_EXPORTING.

/// @cond INTERNAL
#ifdef _WIN32
#define WEND_EXPORTED __declspec(dllexport)
#else
#define WEND_EXPORTED __attribute__((visibility("default")))
#endif

#ifdef WEND_EXPORTING
#define WEND_API WEND_EXPORTED
#else
#define WEND_API
#endif

#ifdef WEND_TOOLS_EXPORTING
#define WEND_TOOLS_API WEND_EXPORTED
#else
#define WEND_TOOLS_API
#endif
/// @endcond
