#pragma once

#include <span>

#include "saving/saved_bot.h"
#include "wend/core/detail/memory.h"

// The bytes of a saved bot. They are stored data: no section may change, and what is new needs one of its
// own.
namespace wend::detail {

/// The most that any part of a saved velocity may be.
inline constexpr float kMostSavedSpeed = 1e6F;

/// Fails for whatever DecodeBot() would refuse.
Result<Vector<std::byte>> EncodeBot(SavedBot saved);
/// Whatever it accepts is safe to apply.
Result<SavedBot> DecodeBot(std::span<const std::byte> bytes);

}  // namespace wend::detail
