#include "io/text/text_reader.h"

#include <algorithm>
#include <cmath>

#include "core/format_number.h"
#include "core/utf8.h"
#include "io/text/text.h"

namespace wend::detail {

TextReader::TextReader(std::string bytes, std::string file, Decoding decoding)
    : file_(std::move(file)),
      decoding_(std::move(decoding)),
      text_(ToPlainText(std::move(bytes), file_, decoding_)) {}

bool TextReader::NextLine() {
    rest_ = {};
    while (rest_.empty() && next_ < text_.size()) {
        const std::size_t end = std::min(text_.find('\n', next_), text_.size());
        line_ = std::string_view(text_).substr(next_, end - next_);
        rest_ = Trim(line_);
        next_ = end + 1;
        ++lineNumber_;
    }
    return !rest_.empty();
}

void TextReader::Rewind() {
    next_ = 0;
    lineNumber_ = 0;
    line_ = rest_ = {};
}

void TextReader::DropComment() {
    rest_ = Trim(rest_.substr(0, rest_.find('#')));
}

bool TextReader::DropLast(char letter) {
    if (!rest_.ends_with(letter)) return false;
    rest_ = Trim(rest_.substr(0, rest_.size() - 1));
    return true;
}

std::string_view TextReader::PeekAtNextLine() const {
    constexpr std::string_view kBlanks = " \t\n";
    const std::size_t start = text_.find_first_not_of(kBlanks, next_);
    if (start == std::string::npos) return {};
    return std::string_view(text_).substr(start, text_.find_first_of(kBlanks, start) - start);
}

std::string_view TextReader::Word() {
    std::size_t length = 0;
    while (length < rest_.size() && rest_[length] != ' ' && rest_[length] != '\t') ++length;
    const std::string_view word = rest_.substr(0, length);
    rest_ = Trim(rest_.substr(length));
    return word;
}

double TextReader::Number(const char* what) {
    const std::string_view word = Word();
    if (const std::optional<double> value = ParseNumber(word)) return *value;
    // Programs that heed the locale write decimal commas, but none groups the digits in such files.
    std::string pointed(word);
    std::ranges::replace(pointed, ',', '.');
    const std::optional<double> value = ParseNumber(pointed);
    if (!value || word.back() == ',') RefuseWord(word, std::string("a finite number for ") + what);
    return *value;
}

float TextReader::Coordinate(const char* what) {
    return ToCoordinate(Number(what));
}

Vec3f TextReader::Position(const char* what) {
    return {Coordinate(what), Coordinate(what), Coordinate(what)};
}

float TextReader::ToCoordinate(double value) const {
    // Whether it is within Wend's range is known only once it has been scaled.
    constexpr double kLargest = 1e12;
    if (std::fabs(value) > kLargest) {
        Refuse(FormatNumber(value) + " is far beyond the limit of 500 km", ErrorCode::LimitExceeded);
    }
    return static_cast<float>(value);
}

std::int64_t TextReader::Integer(const char* what, std::int64_t least, std::int64_t most) {
    const std::string_view word = Word();
    const std::optional<std::int64_t> value = ParseInteger(word);
    if (!value || *value < least || *value > most) {
        RefuseWord(word, what + (" from " + std::to_string(least)) + " to " + std::to_string(most));
    }
    return *value;
}

void TextReader::Refuse(const std::string& cause, ErrorCode code) const {
    detail::Refuse(lineNumber_ == 0 ? file_ : Place(), cause, code);
}

void TextReader::RefuseWord(std::string_view word, const std::string& what) const {
    if (!word.empty()) {
        const std::string found = "expected " + what + ", but found " + Quoted(word);
        Refuse(IsUtf8(word) ? found : decoding_.NotUtf8(found + ", which"));
    }
    Refuse("expected " + what +
           (next_ >= text_.size() ? ", but the file ends; is it cut off?" : ", but the line ends"));
}

void TextReader::CheckName(std::string_view name, std::size_t line) const {
    if (IsUtf8(name)) return;
    detail::Refuse(file_ + ":" + std::to_string(line), decoding_.NotUtf8("the name " + Quoted(name)));
}

void TextReader::CheckLimit(std::uint64_t count, std::size_t limit, const char* what) const {
    if (count > limit) detail::CheckLimit(Place(), count, limit, what);
}

}  // namespace wend::detail
