#pragma once

// The Windows API, less the macros that would break the sources that follow in a unity build.

#ifdef _WIN32

#ifndef NOMINMAX
#define NOMINMAX
#endif
#ifndef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#endif
#include <windows.h>
#undef near
#undef far
// Other Windows headers still use these, which stand for the two above.
#undef NEAR
#undef FAR
#define NEAR
#define FAR

#include <string>
#include <string_view>

namespace wend::detail {

/// From UTF-8. A stray byte becomes `?`, which no file has in its name, so nothing is saved under a garbled
/// one.
std::wstring ToWide(std::string_view text);
/// To UTF-8. Half a surrogate pair becomes U+FFFD.
std::string FromWide(std::wstring_view text);

}  // namespace wend::detail

#endif
