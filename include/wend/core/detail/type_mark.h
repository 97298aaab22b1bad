#pragma once

#include <cstdint>
#include <string_view>

// Telling types apart without RTTI, also between a program and its DLLs, each of which has its own copy of a
// variable.
namespace wend::detail {

struct TypeMark {
    std::uint64_t nameHash = 0;  ///< Zero if the name is not the type's alone.
};

/// `signature` holds the name of a type. Each source file may have another of that name in an unnamed
/// namespace.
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
inline constinit TypeMark typeMark{HashNameOf<Type>()};

/// Null is no type.
inline bool IsSameType(const TypeMark* a, const TypeMark* b) {
    return a != nullptr && b != nullptr && (a == b || (a->nameHash != 0 && a->nameHash == b->nameHash));
}

}  // namespace wend::detail
