#include <array>
#include <atomic>
#include <cstdio>
#include <new>
#include <string>

#include "core/hooks/log.h"
#include "wend/core/detail/memory.h"
#include "wend/core/hooks.h"

namespace wend {
namespace {

constinit Allocator gameAllocator;

/// Blocks in use, counted apart by where they lie. Heaps give each thread a region of its own, so threads
/// seldom share a count.
struct alignas(64) BlockCount {
    std::atomic<std::size_t> value;
};
constinit std::array<BlockCount, 16> blockCounts{};

std::atomic<std::size_t>& CountOf(const void* block) {
    return blockCounts[(reinterpret_cast<std::uintptr_t>(block) >> 26U) % blockCounts.size()].value;
}

bool IsOverAligned(std::size_t alignment) {
    return alignment > __STDCPP_DEFAULT_NEW_ALIGNMENT__;
}

void* AllocateFromGame(std::size_t bytes, std::size_t alignment) {
    void* block = gameAllocator.allocate(gameAllocator.context, bytes, alignment);
    if (block != nullptr) return block;
    std::array<char, 80> line{};
    std::snprintf(line.data(), line.size(), "the game's allocator has no block of %zu bytes", bytes);
    detail::EndProgram(line.data());
}

}  // namespace

Status SetAllocator(const Allocator& allocator) {
    if ((allocator.allocate == nullptr) != (allocator.deallocate == nullptr))
        return Error{ErrorCode::InvalidArgument, "an allocator needs both allocate and deallocate"};
    std::size_t blocks = 0;
    for (const BlockCount& count : blockCounts) blocks += count.value;
    if (blocks != 0) {
        return Error{ErrorCode::WrongState,
                     "Wend still holds memory from the present allocator (blocks: " + std::to_string(blocks) +
                         "); set the allocator before making any of Wend's objects"};
    }
    gameAllocator = allocator;
    return {};
}

void* detail::Allocate(std::size_t bytes, std::size_t alignment) {
    if (bytes == 0) bytes = 1;
    void* block = nullptr;
    if (gameAllocator.allocate != nullptr) {
        block = AllocateFromGame(bytes, alignment);
    } else {
        block = IsOverAligned(alignment) ? ::operator new(bytes, std::align_val_t{alignment})
                                         : ::operator new(bytes);
    }
    CountOf(block).fetch_add(1, std::memory_order_relaxed);
    return block;
}

void detail::Deallocate(void* block, std::size_t bytes, std::size_t alignment) noexcept {
    if (block == nullptr) return;
    CountOf(block).fetch_sub(1, std::memory_order_relaxed);
    if (gameAllocator.deallocate != nullptr) {
        gameAllocator.deallocate(gameAllocator.context, block, bytes == 0 ? 1 : bytes, alignment);
    } else if (IsOverAligned(alignment)) {
        ::operator delete(block, std::align_val_t{alignment});
    } else {
        ::operator delete(block);
    }
}

}  // namespace wend
