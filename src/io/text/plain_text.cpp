#include "io/text/plain_text.h"

#include "io/text/input_error.h"
#include "io/text/text.h"
#include "io/text/to_utf8.h"

namespace wend::detail {
namespace {

std::string EncodingAdvice(const Decoding& decoding, const char* option) {
    const std::string advice = "save the file as UTF-8";
    return decoding.hasOption ? advice + ", or pass --encoding " + option : advice;
}

void RefuseArchives(std::string_view bytes, const std::string& file) {
    if (bytes.starts_with("PK\3\4"))
        Refuse(file, "this is a zip archive or a workbook; save it as plain text");
    if (bytes.starts_with("\x1F\x8B")) Refuse(file, "this is a gzip archive; unpack it first");
    if (bytes.starts_with("version https://git-lfs")) {
        Refuse(file, "this is a Git LFS pointer, not the file itself; run git lfs pull");
    }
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

std::string Decoding::NotUtf8(const std::string& what) const {
    return what + " is not UTF-8; " + EncodingAdvice(*this, "with its encoding, such as CP1252 or CP932");
}

std::string ToPlainText(std::string bytes, const std::string& file, const Decoding& decoding) {
    RefuseArchives(bytes, file);
    std::string encoding = decoding.encoding;
    if (encoding.empty() && (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))) {
        if (!decoding.takesMarkedUtf16)
            Refuse(file + ":1", "this is UTF-16, not UTF-8; " + EncodingAdvice(decoding, "UTF-16"));
        encoding = "UTF-16";
    }
    if (!encoding.empty()) bytes = ToUtf8(std::move(bytes), encoding, file);
    if (const std::size_t zero = bytes.find('\0'); zero != std::string::npos) {
        Refuse(file + ":" + std::to_string(LineAt(bytes, zero)),
               "this is not " + (encoding.empty() ? "UTF-8" : Quoted(encoding)) +
                   " text: it holds a zero byte; if it is UTF-16, " +
                   EncodingAdvice(decoding, "UTF-16LE or UTF-16BE"));
    }
    constexpr std::string_view kMark = "\xEF\xBB\xBF";
    std::size_t start = 0;
    while (bytes.compare(start, kMark.size(), kMark) == 0) start += kMark.size();
    bytes.erase(0, start);
    if (bytes.ends_with('\x1A')) bytes.pop_back();
    UnifyLineEnds(bytes);
    return bytes;
}

}  // namespace wend::detail
