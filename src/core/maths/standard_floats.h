#pragma once

#include <cstdint>

#if defined(__SSE2__) || defined(_M_X64) && !defined(_M_ARM64EC)
#include <xmmintrin.h>
#elif defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#endif

namespace wend::detail {

/// Until the end of the scope, this thread rounds to nearest, keeps subnormal numbers and traps on nothing,
/// whatever the game has set. Every way into the library that rounds a float opens one first. The standard's
/// fesetenv() would take longer than a short ray.
class StandardFloats {
public:
    StandardFloats() { Standardise(games_); }
    ~StandardFloats() {
        if (!IsStandard(games_)) [[unlikely]]
            Write(games_);
    }
    StandardFloats(const StandardFloats&) = delete;
    StandardFloats& operator=(const StandardFloats&) = delete;

    /// Inside a scope, after code of the game's that may have set its own mode again.
    static void Renew() { Standardise(Read()); }

private:
#if (defined(__SSE2__) || defined(_M_X64) && !defined(_M_ARM64EC)) && !defined(__EMSCRIPTEN__)
    static constexpr std::uint64_t kModeBits = 0xFFC0;
    static constexpr std::uint64_t kStandard = 0x1F80;
    static std::uint64_t Read() { return _mm_getcsr(); }
    static void Write(std::uint64_t control) { _mm_setcsr(static_cast<unsigned>(control)); }
#elif defined(__aarch64__) || defined(_M_ARM64)
    static constexpr std::uint64_t kModeBits = 0x03C09F07;
    static constexpr std::uint64_t kStandard = 0;
#if defined(_MSC_VER) && !defined(__clang__)
    static std::uint64_t Read() { return static_cast<std::uint64_t>(_ReadStatusReg(ARM64_FPCR)); }
    static void Write(std::uint64_t control) { _WriteStatusReg(ARM64_FPCR, static_cast<__int64>(control)); }
#else
    static std::uint64_t Read() {
        std::uint64_t control = 0;
        asm volatile("mrs %0, fpcr" : "=r"(control));
        return control;
    }
    static void Write(std::uint64_t control) { asm volatile("msr fpcr, %0" : : "r"(control) : "memory"); }
#endif
#else
    // WebAssembly has no other mode. On further processors the game has to leave it alone.
    static constexpr std::uint64_t kModeBits = 0;
    static constexpr std::uint64_t kStandard = 0;
    static std::uint64_t Read() { return 0; }
    static void Write(std::uint64_t /*control*/) {}
#endif

    static bool IsStandard(std::uint64_t control) { return (control & kModeBits) == kStandard; }
    static void Standardise(std::uint64_t control) {
        if (!IsStandard(control)) [[unlikely]]
            Write((control & ~kModeBits) | kStandard);
    }

    std::uint64_t games_ = Read();
};

}  // namespace wend::detail
