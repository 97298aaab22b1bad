// Boost.Signals2 calls these in a game that is built without exceptions. They are weak, and alone in
// their file, so a game's own definitions replace them.
#include <boost/assert/source_location.hpp>
#include <boost/throw_exception.hpp>
#include <cstdio>
#include <cstdlib>
#include <exception>

#ifdef __GNUC__
#define WEND_WEAK __attribute__((weak))
#else
#define WEND_WEAK
#endif

// NOLINTBEGIN(readability-identifier-naming, misc-use-internal-linkage)
namespace boost {

WEND_WEAK void throw_exception(const std::exception& error) {
    std::fprintf(stderr, "wend: Boost cannot throw without exceptions: %s\n", error.what());
    std::abort();
}

WEND_WEAK void throw_exception(const std::exception& error, const source_location& /*location*/) {
    throw_exception(error);
}

}  // namespace boost
// NOLINTEND(readability-identifier-naming, misc-use-internal-linkage)
