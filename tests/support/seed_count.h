#pragma once

#include <cstdint>
#include <cstdlib>
#include <utility>

namespace wend::test {

/// The environment variable WEND_SEED_FACTOR makes seeded tests run that many times as many worlds.
inline std::uint64_t SeedCount(std::uint64_t usual) {
    const char* factor = std::getenv("WEND_SEED_FACTOR");  // NOLINT(concurrency-mt-unsafe): nothing sets it.
    return usual * (factor != nullptr ? std::strtoull(factor, nullptr, 10) : 1);
}

}  // namespace wend::test
