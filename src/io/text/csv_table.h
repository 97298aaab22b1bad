#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/text/text_reader.h"

namespace wend::detail {

/// Splits the reader's line into trimmed fields. Quotes are removed, and a quoted field may go on in the
/// lines that follow if `spansLines`. The separator ' ' stands for any run of blanks.
std::vector<std::string> SplitRow(TextReader& reader, char separator, bool spansLines);

/// Reads numbers as spreadsheets write them. Whether 1,234 is about one or about a thousand is learnt
/// from the file's other numbers, so Learn() must see them all before Read() is called.
class NumberStyle {
public:
    /// `separator` is the one between the file's fields.
    explicit NumberStyle(char separator) : separator_(separator) {}

    void Learn(std::string_view field);
    /// Nothing if the field is no number, or has two readings.
    [[nodiscard]] std::optional<double> TryRead(std::string_view field) const;
    /// Refuses a field that is no number or has two readings. `column` names it in the message.
    [[nodiscard]] double Read(std::string_view field, const std::string& column,
                              const TextReader& reader) const;

private:
    [[nodiscard]] std::optional<char> DecimalMarkOf(std::string_view number) const;

    char separator_;
    bool hasDecimalPoints_ = false;
    bool hasDecimalCommas_ = false;
    bool hasDoubtfulPoints_ = false;
    bool hasDoubtfulCommas_ = false;
};

}  // namespace wend::detail
