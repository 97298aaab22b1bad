#include "core/utf8.h"

#include <boost/locale/utf.hpp>
#include <memory>

namespace wend::detail {
namespace {

template <class Spell>
std::string SpellStrayBytes(std::string_view text, const Spell& spell) {
    std::string valid;
    for (std::size_t at = FindStrayByte(text); at != std::string_view::npos; at = FindStrayByte(text)) {
        (valid += text.substr(0, at)) += spell(static_cast<unsigned char>(text[at]));
        text.remove_prefix(at + 1);
    }
    valid += text;
    return valid;
}

}  // namespace

std::size_t FindStrayByte(std::string_view text) {
    namespace utf = boost::locale::utf;
    const char* const first = std::to_address(text.begin());
    const char* const last = std::to_address(text.end());
    for (const char* next = first; next != last;) {
        const auto at = static_cast<std::size_t>(next - first);
        const utf::code_point code = utf::utf_traits<char>::decode(next, last);
        if (code == utf::illegal || code == utf::incomplete) return at;
    }
    return std::string_view::npos;
}

std::string ReplaceStrayBytes(std::string_view text, std::string_view mark) {
    return SpellStrayBytes(text, [mark](unsigned char /*byte*/) { return mark; });
}

std::string EscapeStrayBytes(std::string_view text) {
    return SpellStrayBytes(text, [](unsigned char byte) {
        constexpr std::string_view kDigits = "0123456789ABCDEF";
        return std::string{'\\', 'x', kDigits[byte >> 4U], kDigits[byte & 15U]};
    });
}

}  // namespace wend::detail
