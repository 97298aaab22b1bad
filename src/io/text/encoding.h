#pragma once

#include <string>
#include <string_view>

namespace wend::detail {

/// Turns the bytes of a text file into UTF-8 with LF line ends and no byte-order mark. It takes UTF-8,
/// UTF-16 and Windows-1252, and any line end. Refuses bytes that are not text, in the name of `file`.
std::string DecodeText(std::string bytes, const std::string& file);

/// Leaves UTF-8 as it is, and reads each other byte as Windows-1252.
std::string ToValidUtf8(std::string text);

}  // namespace wend::detail
