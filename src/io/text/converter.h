#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// The system's conversion of text: iconv, or on Windows the code pages.
namespace wend::detail {

/// Where a user finds the names of encodings on this system.
const char* EncodingNamesHint();

enum class ConversionEnd : std::uint8_t { Whole, UnknownEncoding, CutOff, BadBytes };

/// Appends UTF-8 to `text`. After a fault, that reaches into the line which holds the fault.
ConversionEnd ConvertToUtf8(std::string bytes, const std::string& encoding, std::string& text);

}  // namespace wend::detail
