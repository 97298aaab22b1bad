// The other overload of throw_exception.cpp. It is apart because a game may define only one of the two.
#include <exception>

#include "wend/core/export.h"

namespace boost {

// NOLINTBEGIN(readability-identifier-naming, misc-use-internal-linkage)
struct source_location;

[[noreturn]] WEND_API void throw_exception(const std::exception& error);

[[noreturn]] WEND_API void throw_exception(const std::exception& error, const source_location& /*location*/) {
    throw_exception(error);
}
// NOLINTEND(readability-identifier-naming, misc-use-internal-linkage)

}  // namespace boost
