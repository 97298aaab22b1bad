#pragma once

#include <cstdint>
#include <string_view>

// Telling types apart without RTTI, also between a program and its DLLs, each of which has its own copy of a
// variable.
namespace wend::detail {

/// Its address is that of no other program, DLL or shared library.
#if defined(_WIN32)
inline char thisModule = 0;
#else
[[gnu::visibility("hidden")]] inline char thisModule = 0;
#endif

/// Within a module a type has one mark, so its address says all. Between modules the name has to do.
struct TypeMark {
    const char* owner = nullptr;  ///< The module.
    std::uint64_t nameHash = 0;   ///< Zero for a type that no other module can name.
};

/// `signature` holds the name of a type.
constexpr std::uint64_t HashTypeName(std::string_view signature) {
    for (const std::string_view unnamed : {"{anonymous}", "anonymous namespace", "anonymous-namespace"}) {
        if (signature.find(unnamed) != std::string_view::npos) return 0;
    }
    std::uint64_t hash = 0;
    for (const char letter : signature) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x100000001B3ULL;
    return hash | 1U;
}

template <class Type>
constexpr std::uint64_t HashNameOf() {
#if defined(_MSC_VER) && !defined(__clang__)
    return HashTypeName(__FUNCSIG__);
#else
    return HashTypeName(__PRETTY_FUNCTION__);
#endif
}

/// Nothing changes it. It is no constant because a linker may merge those that are equal.
template <class Type>
inline constinit TypeMark typeMark{&thisModule, HashNameOf<Type>()};

/// Null is no type.
inline bool IsSameType(const TypeMark* a, const TypeMark* b) {
    if (a == nullptr || b == nullptr) return false;
    return a->owner == b->owner ? a == b : a->nameHash != 0 && a->nameHash == b->nameHash;
}

}  // namespace wend::detail
