#pragma once

#include <string>

// Every number that Wend writes as text goes through here. Nothing depends on the locale, and zero has no
// sign.
namespace wend::detail {

/// The shortest text that reads back as the same number.
std::string FormatNumber(float value);
std::string FormatNumber(double value);
/// The same, after rounding to at most `decimals` places.
std::string FormatNumber(double value, int decimals);

}  // namespace wend::detail
