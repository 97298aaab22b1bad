#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Overwrites four bytes.
inline void StoreWord(std::span<std::byte> bytes, std::size_t offset, std::uint32_t value) {
    for (std::size_t k = 0; k < 4; ++k) bytes[offset + k] = static_cast<std::byte>(value >> (8 * k));
}

/// Appends little-endian 32-bit values.
class WordWriter {
public:
    template <class T>
    void Write(T value) {
        bytes_.resize(bytes_.size() + 4);
        StoreWord(bytes_, bytes_.size() - 4, std::bit_cast<std::uint32_t>(value));
    }
    /// Writes the length and then the bytes.
    void WriteText(std::string_view text) {
        Write(static_cast<std::uint32_t>(text.size()));
        const std::span<const std::byte> letters = std::as_bytes(std::span(text));
        bytes_.insert(bytes_.end(), letters.begin(), letters.end());
    }
    Vector<std::byte>& Bytes() { return bytes_; }

private:
    Vector<std::byte> bytes_;
};

/// Reads what WordWriter writes. Past the end it gives zeros and remembers that it failed.
class WordReader {
public:
    explicit WordReader(std::span<const std::byte> bytes) : rest_(bytes) {}

    std::span<const std::byte> Take(std::size_t count) {
        if (count > rest_.size()) {
            Fail();
            return {};
        }
        const std::span<const std::byte> taken = rest_.first(count);
        rest_ = rest_.subspan(count);
        return taken;
    }
    template <class T = std::uint32_t>
    T Read() {
        const std::span<const std::byte> word = Take(4);
        if (word.empty()) return {};
        const auto part = [&](std::size_t k) { return std::to_integer<std::uint32_t>(word[k]) << (8 * k); };
        return std::bit_cast<T>(part(0) | part(1) | part(2) | part(3));
    }
    std::string ReadText() {
        const std::span<const std::byte> letters = Take(Read());
        return {reinterpret_cast<const char*>(letters.data()), letters.size()};
    }
    /// Reads how many records follow. Fails, giving 0, if that is over `limit` or they cannot all be there.
    std::uint32_t ReadCount(std::size_t leastRecordBytes, std::uint32_t limit) {
        const std::uint32_t count = Read();
        if (count <= limit && count <= rest_.size() / leastRecordBytes) return count;
        Fail();
        return 0;
    }

    void Fail() {
        failed_ = true;
        rest_ = {};
    }
    [[nodiscard]] bool HasFailed() const { return failed_; }
    [[nodiscard]] bool IsAtEnd() const { return rest_.empty(); }

private:
    std::span<const std::byte> rest_;
    bool failed_ = false;
};

}  // namespace wend::detail
