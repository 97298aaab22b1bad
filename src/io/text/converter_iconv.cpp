#include "io/text/converter.h"

#ifndef _WIN32

#include <iconv.h>

#include <array>
#include <cerrno>
#include <memory>
#include <type_traits>

namespace wend::detail {
namespace {

struct CloseConverter {
    void operator()(iconv_t converter) const { iconv_close(converter); }
};

}  // namespace

const char* EncodingNamesHint() {
    return "'iconv -l' lists the names";
}

ConversionEnd ConvertToUtf8(std::string bytes, const std::string& encoding, std::string& text) {
    iconv_t converter = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return ConversionEnd::UnknownEncoding;
    const std::unique_ptr<std::remove_pointer_t<iconv_t>, CloseConverter> owner(converter);
    std::array<char, 4096> block{};
    char* in = bytes.data();
    std::size_t inLeft = bytes.size();
    for (bool isLast = false; !isLast;) {
        // The last round has no input, and brings out a letter that was held back for its accents.
        isLast = inLeft == 0;
        char* out = block.data();
        std::size_t outLeft = block.size();
        const std::size_t outcome = iconv(converter, isLast ? nullptr : &in, &inLeft, &out, &outLeft);
        const int fault = outcome == static_cast<std::size_t>(-1) ? errno : 0;
        text.append(block.data(), out);
        if (fault != 0 && fault != E2BIG)
            return fault == EINVAL ? ConversionEnd::CutOff : ConversionEnd::BadBytes;
    }
    return ConversionEnd::Whole;
}

}  // namespace wend::detail

#endif
