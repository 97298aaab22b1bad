#include "io/text/csv_table.h"

#include <algorithm>
#include <array>

#include "io/text/input_limits.h"
#include "io/text/text.h"

namespace wend::detail {
namespace {

void ReplaceEach(std::string& text, std::string_view from, std::string_view to) {
    std::size_t at = text.find(from);
    if (at == std::string::npos) return;
    std::string changed;
    std::size_t copied = 0;
    for (; at != std::string::npos; at = text.find(from, copied)) {
        changed.append(text, copied, at - copied).append(to);
        copied = at + from.size();
    }
    text = changed.append(text, copied);
}

/// Moves the text of a quoted field from `rest`, which is just past the opening quote, to `field`.
void TakeQuoted(TextReader& reader, std::string_view& rest, std::string& field, bool spansLines) {
    while (true) {
        const std::size_t quote = rest.find('"');
        field += rest.substr(0, quote);
        if (quote == std::string_view::npos) {
            rest = {};
            if (!spansLines) return;
            if (!reader.NextLine()) reader.Refuse("the file ends inside a quoted field");
            field += ' ';
            rest = reader.Line();
            continue;
        }
        rest.remove_prefix(quote + 1);
        if (!rest.starts_with('"')) return;
        field += '"';
        rest.remove_prefix(1);
    }
}

/// Spells the sign as ASCII does, and drops the spaces and apostrophes that group digits.
std::string PlainNumber(std::string_view field) {
    std::string number(field);
    if (number.find_first_not_of("0123456789+-.,eE") == std::string::npos) return number;
    ReplaceEach(number, "\u2212", "-");
    for (const char* space : {"\u00A0", "\u202F", "\u2009", "\u2019", "'"}) ReplaceEach(number, space, " ");
    // The no-break space and the apostrophe as a spreadsheet on Windows saves them in plain CSV.
    for (const char* space : {"\xA0", "\x92"}) ReplaceEach(number, space, " ");
    number = Trim(number);
    std::string joined;
    for (std::size_t at = 0; at < number.size(); ++at) {
        const auto digitsEnd = [&] {
            return std::min(number.find_first_not_of("0123456789", at + 1), number.size());
        };
        if (number[at] != ' ' || digitsEnd() != at + 4) joined += number[at];
    }
    return joined;
}

/// True if the marks in `whole` could stand between groups of three digits.
bool IsGrouped(std::string_view whole, char mark) {
    if (whole.starts_with('-') || whole.starts_with('+')) whole.remove_prefix(1);
    if (whole.size() < 5 || whole.size() % 4 == 0 || whole.front() == '0') return false;
    for (std::size_t at = 0; at < whole.size(); ++at) {
        const bool isDigit = whole[at] >= '0' && whole[at] <= '9';
        if ((whole.size() - at) % 4 == 0 ? whole[at] != mark : !isDigit) return false;
    }
    return true;
}

char OtherMark(char mark) {
    return mark == '.' ? ',' : '.';
}

/// The decimal mark that the number shows by itself; nothing if it has no mark, or is like 1,234.
std::optional<char> EvidentDecimalMark(std::string_view number) {
    const std::size_t last = number.find_last_of(".,");
    if (last == std::string_view::npos) return std::nullopt;
    const char mark = number[last];
    if (number.find(mark) != last) return OtherMark(mark);
    return IsGrouped(number, mark) ? std::nullopt : std::optional(mark);
}

}  // namespace

std::vector<std::string> SplitRow(TextReader& reader, char separator, bool spansLines) {
    const std::string_view separators = separator == ' ' ? " \t" : std::string_view(&separator, 1);
    const std::string_view blanks = separator == '\t' ? " " : " \t";
    std::string_view rest = separator == ' ' ? reader.Rest() : reader.Line();
    std::vector<std::string> fields;
    while (true) {
        rest.remove_prefix(std::min(rest.find_first_not_of(blanks), rest.size()));
        std::string field;
        if (rest.starts_with('"')) {
            rest.remove_prefix(1);
            TakeQuoted(reader, rest, field, spansLines);
        }
        const std::size_t end = rest.find_first_of(separators);
        field += rest.substr(0, end);
        fields.emplace_back(Trim(field));
        reader.CheckLimit(fields.size(), kMaxFieldsInLine, "fields in a row");
        if (end == std::string_view::npos) return fields;
        rest.remove_prefix(end + 1);
    }
}

void NumberStyle::Learn(std::string_view field) {
    const std::string number = PlainNumber(field);
    const std::optional<char> mark = EvidentDecimalMark(number);
    hasDecimalPoints_ = hasDecimalPoints_ || mark == '.';
    hasDecimalCommas_ = hasDecimalCommas_ || mark == ',';
    if (mark) return;
    hasDoubtfulPoints_ = hasDoubtfulPoints_ || number.find('.') != std::string::npos;
    hasDoubtfulCommas_ = hasDoubtfulCommas_ || number.find(',') != std::string::npos;
}

std::optional<char> NumberStyle::DecimalMarkOf(std::string_view number) const {
    if (const std::optional<char> evident = EvidentDecimalMark(number)) return evident;
    const std::size_t at = number.find_first_of(".,");
    if (at == std::string_view::npos) return '.';
    if (hasDecimalPoints_ != hasDecimalCommas_) return hasDecimalPoints_ ? '.' : ',';
    if (hasDecimalPoints_ || (hasDoubtfulPoints_ && hasDoubtfulCommas_)) return std::nullopt;
    // Semicolons are what spreadsheets use where the comma is the decimal mark.
    if (number[at] == ',' && separator_ != ';') return std::nullopt;
    return number[at];
}

std::optional<double> NumberStyle::TryRead(std::string_view field) const {
    std::string number = PlainNumber(field);
    const std::optional<char> mark = DecimalMarkOf(number);
    if (!mark) return std::nullopt;
    const std::size_t wholeEnd = std::min(number.find(*mark), number.size());
    if (IsGrouped(std::string_view(number).substr(0, wholeEnd), OtherMark(*mark))) {
        const auto end = number.begin() + static_cast<std::ptrdiff_t>(wholeEnd);
        number.erase(std::remove(number.begin(), end, OtherMark(*mark)), end);
    } else if (number.find(OtherMark(*mark)) != std::string::npos) {
        return std::nullopt;
    }
    std::ranges::replace(number, *mark, '.');
    return ParseNumber(number);
}

double NumberStyle::Read(std::string_view field, const std::string& column, const TextReader& reader) const {
    if (const std::optional<double> value = TryRead(field)) return *value;
    if (field.empty()) reader.Refuse("the row has no value for " + column);
    if (DecimalMarkOf(PlainNumber(field))) reader.RefuseWord(field, "a finite number for " + column);
    reader.Refuse(Quoted(field) + " for " + column +
                  " may have a decimal mark or a thousands separator; write numbers like 1234.5");
}

}  // namespace wend::detail
