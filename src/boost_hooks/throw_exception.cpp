// Boost.Signals2 calls this in a game that is built without exceptions. It is alone in its object file, so
// the linker takes it from the archive only if the game has none of its own.
#include <exception>

#include "wend/core/assertions.h"
#include "wend/core/export.h"

namespace boost {

// NOLINTNEXTLINE(readability-identifier-naming, misc-use-internal-linkage)
[[noreturn]] WEND_API void throw_exception(const std::exception& error) {
    wend::detail::FailAssertion({"Boost can throw", error.what(), __FILE__, __LINE__});
}

}  // namespace boost
