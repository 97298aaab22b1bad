#include <cstddef>
#include <cstdint>

#include "fuzz_targets.h"

// Compiled once for each target, whose name is WEND_FUZZ_TARGET.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    for (const wend::fuzz::Target& target : wend::fuzz::kTargets) {
        if (target.name == WEND_FUZZ_TARGET) target.run({data, data + size});
    }
    return 0;
}
