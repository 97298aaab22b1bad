#pragma once

#include <cstddef>
#include <string>
#include <string_view>

// A stray byte is one that is no part of a UTF-8 character. Paths and stored names may hold them.
namespace wend::detail {

/// Where the first stray byte is, or npos.
std::size_t FindStrayByte(std::string_view text);

inline bool IsUtf8(std::string_view text) {
    return FindStrayByte(text) == std::string_view::npos;
}

/// Puts `mark` in the place of each stray byte.
std::string ReplaceStrayBytes(std::string_view text, std::string_view mark);

/// Spells each stray byte out, as in `caf\xE9`, so that names that differ still look different.
std::string EscapeStrayBytes(std::string_view text);

}  // namespace wend::detail
