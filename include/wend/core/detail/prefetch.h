#pragma once

namespace wend::detail {

/// A hint that memory will be read soon.
inline void Prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
}

}  // namespace wend::detail
