#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "fuzz_targets.h"

namespace {
const wend::fuzz::Target* chosenTarget = nullptr;
}

/// The program's name picks the target: fuzz_gltf runs `gltf`.
// NOLINTNEXTLINE(misc-use-internal-linkage): libFuzzer looks it up.
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** argv) {
    for (const wend::fuzz::Target& target : wend::fuzz::kTargets) {
        if (std::string_view(**argv).ends_with(target.name)) chosenTarget = &target;
    }
    if (chosenTarget != nullptr) return 0;
    static_cast<void>(std::fputs("The program's name must end in that of a fuzz target.\n", stderr));
    std::exit(EXIT_FAILURE);
}

// NOLINTNEXTLINE(misc-use-internal-linkage): libFuzzer looks it up.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosenTarget->run({data, data + size});
    return 0;
}
