#pragma once

#include <gtest/gtest.h>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>

#include "wend/core/hooks.h"

namespace wend::test {

/// Is Wend's allocator for as long as it lives. It checks that each block comes back as it was asked for.
class CountingAllocator {
public:
    CountingAllocator() {
        const Status set = SetAllocator({&Allocate, &Deallocate, this});
        EXPECT_TRUE(set) << set.GetError().message;
    }
    ~CountingAllocator() {
        EXPECT_EQ(inUse_, 0U);
        EXPECT_TRUE(SetAllocator({}));
    }
    CountingAllocator(const CountingAllocator&) = delete;
    CountingAllocator& operator=(const CountingAllocator&) = delete;

    [[nodiscard]] std::size_t BytesInUse() const { return inUse_; }
    [[nodiscard]] std::size_t BytesGiven() const { return given_; }
    /// What it has itself asked of operator new.
    [[nodiscard]] std::size_t BytesTaken() const { return taken_; }

private:
    struct Label {
        const CountingAllocator* owner;
        std::size_t bytes;
        std::size_t alignment;
        void* start;
    };

    // A block is aligned just as asked, and no better, so that too small a request shows.
    static void* Allocate(void* context, std::size_t bytes, std::size_t alignment) {
        auto& self = *static_cast<CountingAllocator*>(context);
        EXPECT_GT(bytes, 0U);
        const std::size_t padded = sizeof(Label) + 2 * alignment + bytes;
        auto* start = static_cast<char*>(::operator new(padded));
        char* block = start + sizeof(Label);
        block +=
            (3 * alignment - reinterpret_cast<std::uintptr_t>(block) % (2 * alignment)) % (2 * alignment);
        const Label label{&self, bytes, alignment, start};
        std::memcpy(block - sizeof(Label), &label, sizeof(Label));
        self.inUse_ += bytes;
        self.given_ += bytes;
        self.taken_ += padded;
        return block;
    }

    static void Deallocate(void* context, void* block, std::size_t bytes, std::size_t alignment) {
        Label label{};
        std::memcpy(&label, static_cast<char*>(block) - sizeof(Label), sizeof(Label));
        ASSERT_TRUE(label.owner == context && label.bytes == bytes && label.alignment == alignment);
        static_cast<CountingAllocator*>(context)->inUse_ -= bytes;
        ::operator delete(label.start);
    }

    std::atomic<std::size_t> inUse_ = 0;
    std::atomic<std::size_t> given_ = 0;
    std::atomic<std::size_t> taken_ = 0;
};

}  // namespace wend::test
