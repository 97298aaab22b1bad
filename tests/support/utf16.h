#pragma once

#include <string>
#include <string_view>

namespace wend::test {

/// Latin-1 text as UTF-16, with its byte-order mark.
inline std::string AsUtf16(std::string_view latin1, bool bigEndian = false) {
    std::string wide = bigEndian ? "\xFE\xFF" : "\xFF\xFE";
    for (const char letter : latin1)
        wide += bigEndian ? std::string{'\0', letter} : std::string{letter, '\0'};
    return wide;
}

}  // namespace wend::test
