#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bench/crowd_sweep/contact_sheet.h"
#include "support/passages/passage_shapes.h"

namespace wend::test::passages {

struct Options {
    std::uint64_t first = 0;
    std::uint64_t count = 2000;
    std::optional<Kind> kind{};
    std::optional<std::uint64_t> seed{};
    std::string level{};
    std::size_t bots = 300;
    std::optional<float> metresPerUnit{};
    std::optional<double> secondsAllowed{};
    std::string svg{};
    std::vector<double> times{};  ///< In rising order.
    std::optional<Closeup> closeup{};
    bool isVerbose = false;
    bool wantsHelp = false;
};

/// Throws std::invalid_argument for what it does not understand.
Options ParseOptions(std::span<char*> words);

extern const char* const kUsage;

}  // namespace wend::test::passages
