#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "support/oracle/oracle.h"
#include "support/oracle/trial_subject.h"

namespace wend::test::oracle {

struct Options {
    std::size_t trips = 2600;
    std::optional<Family> family;
    std::uint64_t seed = 0;
    std::optional<std::size_t> trip;
    QueryKind query = QueryKind::Path;
    std::string cache;
    Thoroughness thoroughness;
    bool isVerbose = false;
    bool wantsHelp = false;
};

/// Throws std::invalid_argument for what it does not understand.
Options ParseOptions(std::span<char*> words);
void PrintUsage();

}  // namespace wend::test::oracle
