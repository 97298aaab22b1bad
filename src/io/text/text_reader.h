#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "io/text/input_error.h"
#include "io/text/plain_text.h"
#include "wend/core/vec.h"

namespace wend::detail {

/// Reads a text file line by line and word by word. Every refusal names the file
/// and the line.
class TextReader {
public:
    TextReader(std::string bytes, std::string file, Decoding decoding);
    TextReader(const TextReader&) = delete;
    TextReader& operator=(const TextReader&) = delete;

    /// Moves to the next line that is not blank. False at the end of the file.
    bool NextLine();
    /// Moves on to the line that holds the next word, if this one has none left. False at the end.
    bool SeekWord() { return !AtEndOfLine() || NextLine(); }
    /// Goes back to before the first line.
    void Rewind();

    /// The whole line.
    [[nodiscard]] std::string_view Line() const { return line_; }
    /// What has not been read of the line, without blanks around it.
    [[nodiscard]] std::string_view Rest() const { return rest_; }
    [[nodiscard]] bool AtEndOfLine() const { return rest_.empty(); }
    /// Forgets the rest of the line from a '#' on.
    void DropComment();
    /// Forgets the last letter of the line if it is this one, and says whether it was.
    bool DropLast(char letter);
    /// The first word of the next line that is not blank; empty at the end of the file.
    [[nodiscard]] std::string_view PeekAtNextLine() const;

    /// The next word of the line; empty at its end.
    std::string_view Word();
    /// The next word as a finite number, with a decimal point or comma. `what` names it in a refusal.
    double Number(const char* what);
    /// A Number() that is small enough to be a coordinate in some unit.
    float Coordinate(const char* what);
    /// Three times Coordinate().
    Vec3f Position(const char* what);
    /// The next word as a whole number from `least` to `most`.
    std::int64_t Integer(const char* what, std::int64_t least, std::int64_t most);

    [[nodiscard]] const std::string& File() const { return file_; }
    [[nodiscard]] std::size_t LineNumber() const { return lineNumber_; }
    /// "file:line".
    [[nodiscard]] std::string Place() const { return file_ + ":" + std::to_string(lineNumber_); }
    [[noreturn]] void Refuse(const std::string& cause, ErrorCode code = ErrorCode::BadFormat) const;
    /// Refuses `word`, which should have been `what`.
    [[noreturn]] void RefuseWord(std::string_view word, const std::string& what) const;
    /// Refuses a name from that line which is to be kept, unless it is UTF-8.
    void CheckName(std::string_view name, std::size_t line) const;
    void CheckLimit(std::uint64_t count, std::size_t limit, const char* what) const;
    /// `value` as a float, unless it is absurdly large.
    [[nodiscard]] float ToCoordinate(double value) const;

private:
    std::string file_;
    Decoding decoding_;
    std::string text_;
    std::size_t next_ = 0;
    std::size_t lineNumber_ = 0;
    std::string_view line_;
    std::string_view rest_;
};

}  // namespace wend::detail
