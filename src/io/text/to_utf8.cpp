#include "io/text/to_utf8.h"

#include <utility>

#include "io/text/converter.h"
#include "io/text/input_error.h"
#include "io/text/text.h"

namespace wend::detail {

void CheckEncoding(const std::string& encoding, const std::string& place) {
    if (!encoding.empty()) ToUtf8({}, encoding, place);
}

std::string ToUtf8(std::string bytes, const std::string& encoding, const std::string& file,
                   std::size_t firstLine) {
    std::string text;
    const ConversionEnd end = ConvertToUtf8(std::move(bytes), encoding, text);
    if (end == ConversionEnd::Whole) return text;
    if (end == ConversionEnd::UnknownEncoding)
        Refuse(file, "unknown encoding " + Quoted(encoding) + "; " + EncodingNamesHint(),
               ErrorCode::InvalidArgument);
    Refuse(file + ":" + std::to_string(firstLine - 1 + LineAt(text, text.size())),
           end == ConversionEnd::CutOff
               ? "the text ends inside a character of " + Quoted(encoding) + "; is it cut off?"
               : "the line holds bytes that are not " + Quoted(encoding));
}

}  // namespace wend::detail
