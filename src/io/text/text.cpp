#include "io/text/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <numeric>
#include <sstream>

#include "core/maths/ordering.h"
#include "core/system/paths.h"
#include "core/utf8.h"

namespace wend::detail {
namespace {

std::size_t EditDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t k = 1; k < row.size(); ++k) {
            const std::size_t replaced = diagonal + (letter == b[k - 1] ? 0 : 1);
            diagonal = row[k];
            row[k] = std::min({replaced, row[k] + 1, row[k - 1] + 1});
        }
    }
    return row.back();
}

/// How unlike two names are, or nothing if one is no likely slip for the other.
std::optional<std::size_t> Unlikeness(std::string_view wrong, std::string_view name) {
    constexpr std::size_t kComparedLength = 64;
    const std::string a = ToLower(wrong.substr(0, kComparedLength));
    const std::string b = ToLower(name.substr(0, kComparedLength));
    const std::size_t distance = EditDistance(a, b);
    const bool isPart = std::min(a.size(), b.size()) >= 3 &&
                        (a.find(b) != std::string::npos || b.find(a) != std::string::npos);
    if (isPart || distance <= (a.size() + 2) / 3) return distance;
    return std::nullopt;
}

std::string_view WithoutPlus(std::string_view word) {
    return word.size() > 1 && word[0] == '+' && word[1] != '-' ? word.substr(1) : word;
}

/// The number that is the whole of `word`, in any locale.
template <class Number>
std::optional<Number> ReadDecimal(std::string_view word) {
    Number value = 0;
    if constexpr (requires(const char* text) { std::from_chars(text, text, value); }) {
        const char* const last = std::to_address(word.end());
        const auto [end, fault] = std::from_chars(std::to_address(word.begin()), last, value);
        if (fault == std::errc{} && end == last) return value;
    } else if (!word.starts_with('+') &&
               word.find_first_not_of("0123456789+-.eE") == std::string_view::npos) {
        // Before version 20, libc++ has that only for whole numbers.
        std::istringstream stream{std::string(word)};
        stream.imbue(std::locale::classic());
        if (stream >> value && stream.eof()) return value;
    }
    return std::nullopt;
}

}  // namespace

std::string_view Trim(std::string_view text) {
    const auto isBlank = [](char letter) { return letter == ' ' || letter == '\t'; };
    while (!text.empty() && isBlank(text.front())) text.remove_prefix(1);
    while (!text.empty() && isBlank(text.back())) text.remove_suffix(1);
    return text;
}

std::string ToLower(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return lower;
}

std::string ExtensionOf(const std::string& path) {
    return ToLower(FromPath(ToPath(path).extension()));
}

std::string DecodePercents(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto byte = text[at] == '%' ? ParseInteger(text.substr(at + 1, 2), 16) : std::nullopt;
        plain += byte ? static_cast<char>(*byte) : text[at];
        if (byte) at += 2;
    }
    return plain;
}

std::string PathBeside(const std::string& owner, std::string relative) {
    std::ranges::replace(relative, '\\', '/');
#ifdef _WIN32
    // After this prefix Windows takes neither a slash nor "..".
    if (constexpr std::string_view kVerbatim = R"(\\?\)";
        owner.starts_with(kVerbatim) && !ToPath(relative).has_root_path()) {
        const std::filesystem::path folder = ToPath(owner.substr(kVerbatim.size())).parent_path();
        return std::string(kVerbatim) + FromPath((folder / ToPath(relative)).lexically_normal());
    }
#endif
    return FromPath(ToPath(owner).parent_path() / ToPath(relative));
}

std::size_t LineAt(std::string_view text, std::size_t offset) {
    const std::string_view before = text.substr(0, offset);
    const auto feeds = std::ranges::count(before, '\n');
    return 1 + static_cast<std::size_t>(feeds > 0 ? feeds : std::ranges::count(before, '\r'));
}

std::string OnOneLine(std::string_view text) {
    std::string line = EscapeStrayBytes(text);
    std::ranges::replace_if(line, [](unsigned char byte) { return byte < 0x20 || byte == 0x7F; }, ' ');
    return line;
}

std::string Quoted(std::string_view text) {
    std::size_t shown = 60;
    if (text.size() <= shown) return "'" + OnOneLine(text) + "'";
    while (shown > 0 && (static_cast<unsigned char>(text[shown]) & 0xC0U) == 0x80U) --shown;
    return "'" + OnOneLine(text.substr(0, shown)) + "...'";
}

std::string SuggestNames(std::string_view wrong, std::span<const std::string> names) {
    std::vector<std::pair<std::size_t, std::string_view>> close;
    for (const std::string& name : names) {
        if (const auto distance = Unlikeness(wrong, name)) close.emplace_back(*distance, name);
    }
    Sort(close);
    std::string list;
    if (!close.empty()) {
        const std::size_t farthest = close[0].first + 1;
        std::erase_if(close, [&](const auto& entry) { return entry.first > farthest; });
        close.resize(std::min<std::size_t>(close.size(), 3));
        for (const auto& [distance, name] : close) list += (list.empty() ? "" : " or ") + Quoted(name);
        return "; did you mean " + list + "?";
    }
    const std::size_t listed = std::min<std::size_t>(names.size(), 20);
    for (const std::string& name : names.first(listed)) {
        list += (list.empty() ? "; there are " : ", ") + Quoted(name);
    }
    return listed == names.size() ? list : list + " and " + std::to_string(names.size() - listed) + " more";
}

std::optional<double> ParseNumber(std::string_view word) {
    const std::optional<double> value = ReadDecimal<double>(WithoutPlus(word));
    return value && std::isfinite(*value) ? value : std::nullopt;
}

std::optional<std::int64_t> ParseInteger(std::string_view word, int base) {
    word = WithoutPlus(word);
    const char* const last = std::to_address(word.end());
    std::int64_t value = 0;
    const auto [end, fault] = std::from_chars(std::to_address(word.begin()), last, value, base);
    if (fault != std::errc{} || end != last) return std::nullopt;
    return value;
}

}  // namespace wend::detail
