#include "io/text/to_utf8.h"

#include <iconv.h>

#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>
#include <type_traits>

#include "io/text/input_error.h"
#include "io/text/text.h"

namespace wend::detail {
namespace {

struct CloseConverter {
    void operator()(iconv_t converter) const { iconv_close(converter); }
};
using Converter = std::unique_ptr<std::remove_pointer_t<iconv_t>, CloseConverter>;

Converter OpenConverter(const std::string& encoding, const std::string& place) {
    iconv_t converter = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) != -1) return Converter(converter);
    Refuse(place, "unknown encoding " + Quoted(encoding) + "; 'iconv -l' lists the names",
           ErrorCode::InvalidArgument);
}

}  // namespace

void CheckEncoding(const std::string& encoding, const std::string& place) {
    if (!encoding.empty()) OpenConverter(encoding, place);
}

std::string ToUtf8(std::string bytes, const std::string& encoding, const std::string& file,
                   std::size_t firstLine) {
    const Converter converter = OpenConverter(encoding, file);
    std::string text;
    std::array<char, 4096> block{};
    char* in = bytes.data();
    std::size_t inLeft = bytes.size();
    for (bool isLast = false; !isLast;) {
        // The last round has no input, and brings out a letter that was held back for its accents.
        isLast = inLeft == 0;
        char* out = block.data();
        std::size_t outLeft = block.size();
        const std::size_t outcome = iconv(converter.get(), isLast ? nullptr : &in, &inLeft, &out, &outLeft);
        const int fault = outcome == static_cast<std::size_t>(-1) ? errno : 0;
        text.append(block.data(), out);
        if (fault == 0 || fault == E2BIG) continue;
        Refuse(file + ":" + std::to_string(firstLine - 1 + LineAt(text, text.size())),
               fault == EINVAL
                   ? "the text ends inside a character of " + Quoted(encoding) + "; is it cut off?"
                   : "the line holds bytes that are not " + Quoted(encoding));
    }
    return text;
}

}  // namespace wend::detail
