// Windows has no iconv, and GNU's is under a licence that a game which links statically cannot take.

#include "io/text/converter.h"

#ifdef _WIN32

#include <algorithm>
#include <array>
#include <boost/locale/utf.hpp>
#include <iterator>
#include <optional>
#include <utility>

#include "core/system/windows_api.h"
#include "io/text/text.h"

namespace wend::detail {
namespace {

/// In lower case and without dashes, since people write both ISO-8859-1 and iso8859_1.
std::string PlainEncodingName(const std::string& encoding) {
    std::string name = ToLower(encoding);
    std::erase_if(name, [](char letter) { return letter == '-' || letter == '_'; });
    return name;
}

std::optional<unsigned> FindCodePage(std::string_view name) {
    using Named = std::pair<std::string_view, unsigned>;
    constexpr auto kNames = std::to_array<Named>({{"utf8", 65001},
                                                  {"latin1", 28591},
                                                  {"latin2", 28592},
                                                  {"latin9", 28605},
                                                  {"shiftjis", 932},
                                                  {"sjis", 932},
                                                  {"eucjp", 20932},
                                                  {"gbk", 936},
                                                  {"gb2312", 936},
                                                  {"gb18030", 54936},
                                                  {"euckr", 949},
                                                  {"big5", 950},
                                                  {"koi8r", 20866},
                                                  {"koi8u", 21866},
                                                  {"macintosh", 10000}});
    if (const auto found = std::ranges::find(kNames, name, &Named::first); found != kNames.end())
        return found->second;
    // The lowest numbers stand for the user's own code page and the like.
    constexpr int kLeast = 37;
    for (const auto& [prefix, base] : {Named{"cp", 0}, Named{"windows", 0}, Named{"iso8859", 28590}}) {
        const auto number =
            name.starts_with(prefix) ? ParseInteger(name.substr(prefix.size())) : std::nullopt;
        if (number && *number > 0 && *number <= 0xFFFF && base + *number >= kLeast)
            return base + static_cast<unsigned>(*number);
    }
    return std::nullopt;
}

/// Line by line, since Windows does not say where a fault is.
ConversionEnd ConvertCodePage(std::string_view bytes, unsigned page, std::string& text) {
    std::wstring wide;
    while (!bytes.empty()) {
        const std::string_view line =
            bytes.substr(0, std::min(bytes.find_first_of("\r\n"), bytes.size() - 1) + 1);
        const auto size = static_cast<int>(line.size());
        wide.resize(line.size());
        wide.resize(MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, line.data(), size, wide.data(), size));
        if (wide.empty()) return ConversionEnd::BadBytes;
        text += FromWide(wide);
        bytes.remove_prefix(line.size());
    }
    return ConversionEnd::Whole;
}

/// UTF-16 or UTF-32, which are no code pages. `order` is "le", "be", or empty for a byte-order mark to
/// decide.
template <class Unit>
ConversionEnd ConvertUnits(std::string_view bytes, std::string_view order, std::string& text) {
    namespace utf = boost::locale::utf;
    constexpr std::size_t kWidth = sizeof(Unit);
    const std::string_view bigMark = std::string_view("\0\0\xFE\xFF", 4).substr(4 - kWidth);
    const bool isBig = order == "be" || (order.empty() && bytes.starts_with(bigMark));
    std::basic_string<Unit> units(bytes.size() / kWidth, Unit{});
    for (std::size_t at = 0; at < units.size() * kWidth; ++at) {
        const std::size_t place = isBig ? kWidth - 1 - at % kWidth : at % kWidth;
        units[at / kWidth] |=
            static_cast<Unit>(std::uint32_t{static_cast<unsigned char>(bytes[at])} << (8 * place));
    }
    if (order.empty() && units.starts_with(Unit{0xFEFF})) units.erase(0, 1);
    for (auto next = units.cbegin(); next != units.cend();) {
        const utf::code_point code = utf::utf_traits<Unit>::decode(next, units.cend());
        if (code == utf::illegal) return ConversionEnd::BadBytes;
        if (code == utf::incomplete) return ConversionEnd::CutOff;
        utf::utf_traits<char>::encode(code, std::back_inserter(text));
    }
    return bytes.size() % kWidth == 0 ? ConversionEnd::Whole : ConversionEnd::CutOff;
}

}  // namespace

const char* EncodingNamesHint() {
    return "give UTF-16, or CP and the number of a code page, such as CP1252";
}

ConversionEnd ConvertToUtf8(std::string bytes, const std::string& encoding, std::string& text) {
    const std::string name = PlainEncodingName(encoding);
    for (const std::string order : {"", "le", "be"}) {
        if (name == "utf16" + order) return ConvertUnits<char16_t>(bytes, order, text);
        if (name == "utf32" + order) return ConvertUnits<char32_t>(bytes, order, text);
    }
    // This also turns down the code pages with shift states, in which Windows cannot look for faults.
    const std::optional<unsigned> page = FindCodePage(name);
    if (!page || MultiByteToWideChar(*page, MB_ERR_INVALID_CHARS, "\n", 1, nullptr, 0) == 0)
        return ConversionEnd::UnknownEncoding;
    return ConvertCodePage(bytes, *page, text);
}

}  // namespace wend::detail

#endif
