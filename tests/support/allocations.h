#pragma once

#include <cstddef>

namespace wend::test {

/// How many times this thread has called operator new.
std::size_t AllocationCount();
/// The bytes that those calls have asked for.
std::size_t AllocatedBytes();
/// The bytes that the program has on the heap.
std::size_t HeapInUse();

}  // namespace wend::test
