#include "io/text/encoding.h"

#include <array>
#include <cstdint>

#include "io/text/input_error.h"

namespace wend::detail {
namespace {

void AppendUtf8(std::string& text, std::uint32_t code) {
    const int trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    constexpr std::array<std::uint32_t, 4> kLeads{0, 0xC0, 0xE0, 0xF0};
    text += static_cast<char>(kLeads[trailing] | code >> (6 * trailing));
    for (int k = trailing - 1; k >= 0; --k) text += static_cast<char>(0x80 | (code >> (6 * k) & 0x3F));
}

bool IsSurrogate(std::uint32_t code) {
    return code >= 0xD800 && code < 0xE000;
}

/// The length of the UTF-8 sequence with which `text` starts, or 0 if it starts with none.
std::size_t Utf8Length(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) return 1;
    const std::size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return 0;
    std::uint32_t code = lead & (0x7FU >> length);
    for (const unsigned char byte : text.substr(1, length - 1)) {
        if ((byte & 0xC0U) != 0x80U) return 0;
        code = code << 6 | (byte & 0x3FU);
    }
    constexpr std::array<std::uint32_t, 5> kLeast{0, 0, 0x80, 0x800, 0x10000};
    return code >= kLeast[length] && code <= 0x10FFFF && !IsSurrogate(code) ? length : 0;
}

std::uint32_t FromWindows1252(unsigned char byte) {
    constexpr std::u16string_view kUnlikeLatin1 =
        u"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";
    return byte < 0xA0 ? kUnlikeLatin1[byte - 0x80] : byte;
}

std::string FromUtf16(std::string_view bytes, bool bigEndian, const std::string& file) {
    if (bytes.size() % 2 != 0) Refuse(file, "the UTF-16 text is cut off");
    const auto unitAt = [&](std::size_t at) {
        const std::uint32_t first = static_cast<unsigned char>(bytes[at]);
        const std::uint32_t second = static_cast<unsigned char>(bytes[at + 1]);
        return bigEndian ? first << 8 | second : second << 8 | first;
    };
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 2) {
        std::uint32_t code = unitAt(at);
        if (code >> 10 == 0x36 && at + 2 < bytes.size() && unitAt(at + 2) >> 10 == 0x37) {
            at += 2;
            code = 0x10000 + ((code & 0x3FF) << 10 | (unitAt(at) & 0x3FF));
        }
        AppendUtf8(text, IsSurrogate(code) ? 0xFFFD : code);
    }
    return text;
}

void UnifyLineEnds(std::string& text) {
    std::size_t kept = text.find('\r');
    if (kept == std::string::npos) return;
    for (std::size_t at = kept; at < text.size(); ++at) {
        const char letter = text[at];
        // CR CR LF is what a file gets that was converted for Windows twice.
        if (letter == '\r' && text.compare(at + 1, 2, "\r\n") == 0) continue;
        if (letter == '\r' && text[at + 1] == '\n') continue;
        text[kept++] = letter == '\r' ? '\n' : letter;
    }
    text.resize(kept);
}

}  // namespace

std::string ToValidUtf8(std::string text) {
    const std::string_view all = text;
    std::string mended;
    std::size_t copied = 0;
    for (std::size_t at = 0; at < all.size();) {
        if (const std::size_t length = Utf8Length(all.substr(at))) {
            at += length;
            continue;
        }
        mended += all.substr(copied, at - copied);
        AppendUtf8(mended, FromWindows1252(all[at]));
        copied = ++at;
    }
    if (copied == 0) return text;
    mended += all.substr(copied);
    return mended;
}

std::string DecodeText(std::string bytes, const std::string& file) {
    const bool startsWide = bytes.size() >= 4 && bytes.size() % 2 == 0 &&
                            (bytes[0] == 0) != (bytes[1] == 0) && (bytes[0] == 0) == (bytes[2] == 0) &&
                            (bytes[1] == 0) == (bytes[3] == 0);
    if (startsWide || bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        bytes = FromUtf16(bytes, bytes[0] == 0 || bytes[0] == '\xFE', file);
    }
    if (bytes.starts_with("PK\3\4"))
        Refuse(file, "this is a zip archive or a workbook; save it as plain text");
    if (bytes.starts_with("\x1F\x8B")) Refuse(file, "this is a gzip archive; unpack it first");
    if (bytes.starts_with("version https://git-lfs")) {
        Refuse(file, "this is a Git LFS pointer, not the file itself; run git lfs pull");
    }
    if (bytes.find('\0') != std::string::npos) Refuse(file, "this is not text: it holds a zero byte");
    while (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, bytes.find_first_not_of("\xEF\xBB\xBF"));
    if (bytes.ends_with('\x1A')) bytes.pop_back();
    UnifyLineEnds(bytes);
    return ToValidUtf8(std::move(bytes));
}

}  // namespace wend::detail
