#pragma once

#include <cstddef>
#include <span>

namespace wend::detail {

/// Writes the length and the checksum that fit the other bytes of a `.wnav` file, so that tests and
/// fuzzers can reach the checks behind them. Does nothing to bytes too few to have a header.
void ResealWnav(std::span<std::byte> bytes);

}  // namespace wend::detail
