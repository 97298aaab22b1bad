#pragma once

#include <cstdint>
#include <string_view>

// Apart, since g++ leaves out of a name the namespace that it is asked from.
namespace wend_detail {

template <class Type>
constexpr const char* SignatureWith() {
#if defined(_MSC_VER) && !defined(__clang__)
    return __FUNCSIG__;
#else
    return __PRETTY_FUNCTION__;
#endif
}

}  // namespace wend_detail

// Telling types apart without RTTI, also between a program and its DLLs, each of which has its own copy of a
// variable.
namespace wend::detail {

/// Its address is that of no other program, DLL or shared library.
#ifdef _WIN32
inline char thisModule = 0;
#else
[[gnu::visibility("hidden")]] inline char thisModule = 0;
#endif

/// Within a module a type has one mark, so its address says all. Between modules the name has to do.
struct TypeMark {
    const char* owner = nullptr;  ///< The module.
    std::uint64_t nameHash = 0;   ///< Zero for a type that no other module can name.
};

/// Leaves out what compilers spell differently. A type of an unnamed namespace or of a function gets zero.
constexpr std::uint64_t HashTypeName(std::string_view name) {
    for (const std::string_view own : {"{anonymous}", "(anonymous", "`", ")::"}) {
        if (name.find(own) != std::string_view::npos) return 0;
    }
    std::uint64_t hash = 0;
    for (; !name.empty(); name.remove_prefix(1)) {
        for (const std::string_view key : {"struct ", "class ", "union ", "enum "}) {
            if (name.starts_with(key)) name.remove_prefix(key.size());
        }
        if (name[0] != ' ') hash = (hash ^ static_cast<unsigned char>(name[0])) * 0x100000001B3ULL;
    }
    return hash | 1U;
}

/// The name is where a signature differs from that with a known type.
template <class Type>
constexpr std::uint64_t HashNameOf() {
    constexpr std::string_view kKnown = "double";
    const std::string_view sample = wend_detail::SignatureWith<double>();
    const std::string_view signature = wend_detail::SignatureWith<Type>();
    return HashTypeName(
        signature.substr(sample.find(kKnown), signature.size() + kKnown.size() - sample.size()));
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
