#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/little_endian.h"
#include "wend/core/detail/memory.h"
#include "wend/core/function_ref.h"
#include "wend/core/result.h"

// The wrapper that all stored formats share: a header with a version, a length and a checksum, and then named
// sections. docs/wnav-format.md describes it.
namespace wend::detail {

struct SealedFormat {
    std::string_view magic;  ///< Four letters.
    std::uint32_t version = 1;
    std::string_view noun;  ///< What messages call it, after "the": ".wnav data".

    [[nodiscard]] Error Damaged(const std::string& how) const;
};

struct SectionKind {
    std::string_view name;  ///< Four letters.
    bool mayBeAbsent = false;
    bool mayBeSkipped = false;  ///< By a reader that does not know it.
};

class SectionWriter {
public:
    explicit SectionWriter(const SealedFormat& format);
    void Add(const SectionKind& kind, FunctionRef<void(WordWriter&)> write);
    Vector<std::byte> Seal();

private:
    WordWriter out_;
};

/// Checks the header, and calls `read` for each known section with its index. That must use up the body.
Status ReadSections(const SealedFormat& format, std::span<const SectionKind> known,
                    std::span<const std::byte> bytes, FunctionRef<void(std::size_t, WordReader&)> read);

/// Writes the length and the checksum that fit the other bytes, so that tests and fuzzers can reach the
/// checks behind them. Does nothing to bytes too few to have a header.
void Reseal(std::span<std::byte> bytes);

}  // namespace wend::detail
