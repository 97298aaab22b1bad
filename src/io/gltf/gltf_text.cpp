#include "io/gltf/gltf_text.h"

#include "core/utf8.h"
#include "io/text/input_error.h"
#include "io/text/plain_text.h"
#include "io/text/text.h"

namespace wend::detail {
namespace {

/// U+FFFF, which Unicode sets aside for a program's own use.
constexpr std::string_view kStrayMark = "\xEF\xBF\xBF";

}  // namespace

GltfText::GltfText(std::string bytes, std::string file, const std::string& encoding)
    : file_(std::move(file)),
      text_(ToPlainText(std::move(bytes), file_, Decoding::OfMesh(encoding))),
      hadStrayBytes_(!IsUtf8(text_)) {
    if (hadStrayBytes_) text_ = ReplaceStrayBytes(text_, kStrayMark);
}

void GltfText::CheckKept(std::string_view value, const std::string& list, const std::string& what) const {
    if (!hadStrayBytes_ || value.find(kStrayMark) == std::string_view::npos) return;
    const std::size_t start = text_.find('"' + list + '"');
    std::size_t at = text_.find(value, start);
    // The file spells a string with escapes otherwise than it reads.
    if (at == std::string::npos) at = text_.find(kStrayMark, start);
    Refuse(file_ + ":" + std::to_string(LineAt(text_, at)), Decoding::OfMesh().NotUtf8(what));
}

std::string GltfText::HintForBadJson() const {
    return hadStrayBytes_ ? "; " + Decoding::OfMesh().NotUtf8("the text") : "";
}

}  // namespace wend::detail
