#pragma once

#include <string>

namespace wend::detail {

/// Refuses, in the name of `place`, an encoding that the system does not know. The empty name is UTF-8.
void CheckEncoding(const std::string& encoding, const std::string& place);

/// Refuses bytes that are not of that encoding, with their line in `file`, where the
/// text starts on `firstLine`.
std::string ToUtf8(std::string bytes, const std::string& encoding, const std::string& file,
                   std::size_t firstLine = 1);

}  // namespace wend::detail
