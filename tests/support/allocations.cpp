#include "support/allocations.h"

#include <malloc.h>

#include <cstdlib>
#include <new>

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define WEND_SANITIZED 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define WEND_SANITIZED 1
#endif
#endif

namespace {
thread_local std::size_t allocations = 0;
thread_local std::size_t allocatedBytes = 0;
}  // namespace

std::size_t wend::test::AllocationCount() {
    return allocations;
}

std::size_t wend::test::AllocatedBytes() {
    return allocatedBytes;
}

#ifdef WEND_SANITIZED
// A sanitizer keeps its own operator new, and reports each allocation here.
extern "C" void __sanitizer_malloc_hook(const volatile void* /*block*/, std::size_t size) {
    ++allocations;
    allocatedBytes += size;
}
extern "C" std::size_t __sanitizer_get_current_allocated_bytes();
std::size_t wend::test::HeapInUse() {
    return __sanitizer_get_current_allocated_bytes();
}
#else
std::size_t wend::test::HeapInUse() {
#ifdef _WIN32
    std::size_t bytes = 0;
    for (_HEAPINFO block{}; _heapwalk(&block) == _HEAPOK;)
        bytes += block._useflag == _USEDENTRY ? block._size : 0;
    return bytes;
#elif defined(__EMSCRIPTEN__)
    return mallinfo().uordblks;
#else
    const struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#endif
}
[[gnu::noinline]] void* operator new(std::size_t size) {
    ++allocations;
    allocatedBytes += size;
    if (void* block = std::malloc(size == 0 ? 1 : size)) return block;
    throw std::bad_alloc();
}
[[gnu::noinline]] void operator delete(void* block) noexcept {
    std::free(block);
}
[[gnu::noinline]] void operator delete(void* block, std::size_t /*size*/) noexcept {
    std::free(block);
}
#endif
