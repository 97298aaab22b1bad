// The standard's fesetenv() would take longer than a short ray.
#include "core/maths/standard_floats.h"

#if defined(__SSE2__) || defined(_M_X64) && !defined(_M_ARM64EC)
#include <xmmintrin.h>
#elif defined(_MSC_VER) && !defined(__clang__)
#include <intrin.h>
#endif

#if defined(_MSC_VER) && !defined(__clang__)
#define WEND_OPAQUE __declspec(noinline)
#elif defined(__clang__)
#define WEND_OPAQUE [[gnu::noinline]]
#else
#define WEND_OPAQUE [[gnu::noipa]]
#endif

namespace wend::detail {
namespace {

#if (defined(__SSE2__) || defined(_M_X64) && !defined(_M_ARM64EC)) && !defined(__EMSCRIPTEN__)
constexpr std::uint64_t kModeBits = 0xFFC0;
constexpr std::uint64_t kStandard = 0x1F80;
std::uint64_t Read() {
    return _mm_getcsr();
}
void Write(std::uint64_t control) {
    _mm_setcsr(static_cast<unsigned>(control));
}
#elif defined(__aarch64__) || defined(_M_ARM64)
constexpr std::uint64_t kModeBits = 0x03C09F07;
constexpr std::uint64_t kStandard = 0;
#if defined(_MSC_VER) && !defined(__clang__)
std::uint64_t Read() {
    return static_cast<std::uint64_t>(_ReadStatusReg(ARM64_FPCR));
}
void Write(std::uint64_t control) {
    _WriteStatusReg(ARM64_FPCR, static_cast<__int64>(control));
}
#else
std::uint64_t Read() {
    std::uint64_t control = 0;
    asm volatile("mrs %0, fpcr" : "=r"(control));
    return control;
}
void Write(std::uint64_t control) {
    asm volatile("msr fpcr, %0" : : "r"(control) : "memory");
}
#endif
#else
// WebAssembly has no other mode. On further processors the game has to leave it alone.
constexpr std::uint64_t kModeBits = 0;
constexpr std::uint64_t kStandard = 0;
std::uint64_t Read() {
    return 0;
}
void Write(std::uint64_t /*control*/) {}
#endif

bool IsStandard(std::uint64_t control) {
    return (control & kModeBits) == kStandard;
}

void Standardise(std::uint64_t control) {
    if (!IsStandard(control)) Write((control & ~kModeBits) | kStandard);
}

}  // namespace

WEND_OPAQUE StandardFloats::StandardFloats() : games_(Read()) {
    Standardise(games_);
}

WEND_OPAQUE StandardFloats::~StandardFloats() {
    if (!IsStandard(games_)) Write(games_);
}

WEND_OPAQUE void StandardFloats::Renew() {
    Standardise(Read());
}

WEND_OPAQUE void StandardFloats::Observe(const void* value) const {
    observed_ = value;
}

}  // namespace wend::detail
