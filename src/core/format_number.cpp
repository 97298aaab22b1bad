#include "core/format_number.h"
#include "wend/core/vec.h"

#include <array>
#include <charconv>
#include <cmath>

namespace wend::detail {
namespace {

template <class Number>
std::string ShortestText(Number value) {
    // Exponents are kept for the extremes: 100000 would otherwise be 1e+05.
    const bool plain = value == 0 || (std::fabs(value) >= 1e-5 && std::fabs(value) < 1e15);
    std::array<char, 64> digits{};
    const auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;
    // Adding zero turns -0 into 0.
    return {digits.data(), std::to_chars(digits.data(), &digits.back(), value + Number{0}, format).ptr};
}

}  // namespace

std::string FormatNumber(float value) {
    return ShortestText(value);
}

std::string FormatNumber(double value) {
    return ShortestText(value);
}

std::string FormatNumber(double value, int decimals) {
    double scale = 1;
    for (int place = 0; place < decimals; ++place) scale *= 10;
    const double rounded = std::round(value * scale) / scale;
    return ShortestText(IsFiniteNumber(rounded) ? rounded : value);
}

}  // namespace wend::detail
