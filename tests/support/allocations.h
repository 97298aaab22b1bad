#pragma once

#include <cstddef>

namespace wend::test {

/// How many times this thread has called operator new.
std::size_t AllocationCount();

}  // namespace wend::test
