#include "io/text/toml_value.h"

#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "core/files.h"
#include "core/format_number.h"
#include "core/maths/ordering.h"
#include "core/utf8.h"
#include "io/text/input_limits.h"
#include "io/text/plain_text.h"
#include "io/text/text.h"
#include "wend/core/detail/lattice.h"

namespace wend::detail {
namespace {

std::size_t EndOfTomlString(std::string_view text, std::size_t at) {
    const std::string triple(3, text[at]);
    const bool isLong = text.substr(at, 3) == triple;
    const std::string_view closer = std::string_view(triple).substr(0, isLong ? 3 : 1);
    for (at += closer.size(); at < text.size(); ++at) {
        if (text[at] == '\\' && closer[0] == '"') {
            ++at;
        } else if (text.substr(at, closer.size()) == closer || (!isLong && text[at] == '\n')) {
            return isLong ? std::min(text.find_first_not_of(closer[0], at), text.size()) - 1 : at;
        }
    }
    return at;
}

/// toml++ refuses a comment that is not UTF-8, so it is shown none. Every line keeps its number.
std::string WithoutTomlComments(std::string text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '"' || text[at] == '\'') {
            at = EndOfTomlString(text, at);
        } else if (text[at] == '#') {
            for (; at < text.size() && text[at] != '\n'; ++at) text[at] = ' ';
        }
    }
    return text;
}

/// toml++ limits how deep brackets go, but not dotted keys, and frees its tables by recursion.
void CheckTomlNesting(std::string_view text, const std::string& file) {
    std::vector<std::size_t> outerDepths{0};
    std::size_t depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '"' || letter == '\'') {
            at = EndOfTomlString(text, at);
        } else if (letter == '.') {
            ++depth;
        } else if (letter == '[' || letter == '{') {
            outerDepths.push_back(++depth);
        } else if (letter == ',' || letter == '\n') {
            depth = outerDepths.back();
        } else if ((letter == ']' || letter == '}') && outerDepths.size() > 1) {
            outerDepths.pop_back();
        }
        CheckLimit(file, depth, kMaxNesting, "levels of nesting");
    }
}

/// Names the slips that word processors and Windows habits bring, which toml++ reports obscurely.
std::string HintForTomlLine(std::string_view text, std::uint32_t number) {
    for (; number > 1 && text.find('\n') != std::string_view::npos; --number) {
        text.remove_prefix(text.find('\n') + 1);
    }
    const std::string_view line = text.substr(0, text.find('\n'));
    const auto has = [&](std::string_view part) { return line.find(part) != std::string_view::npos; };
    if (has("\u201C") || has("\u201D") || has("\u2018") || has("\u2019")) return "; use straight quotes";
    if (has("\u00A0")) return "; the line holds a no-break space";
    if (has("\\")) return "; write a path with / or in single quotes";
    const std::size_t comma = line.find(',');
    const bool inNumber = comma != std::string_view::npos && comma > 0 &&
                          ParseInteger(line.substr(comma - 1, 1)) && ParseInteger(line.substr(comma + 1, 1));
    return inNumber && !has("[") ? "; write numbers with a decimal point" : "";
}

}  // namespace

struct TomlConversion {
    [[nodiscard]] TomlValue Convert(const toml::node& node, std::string_view key) const {
        TomlValue value;
        value.file_ = file;
        value.line_ = node.source().begin.line;
        value.key_ = key;
        if (const toml::table* table = node.as_table()) {
            value.value_ = TomlValue::Container::Table;
            for (const auto& [name, child] : *table) value.children_.push_back(Convert(child, name.str()));
            Sort(value.children_, {},
                 [](const TomlValue& child) { return std::tie(child.line_, child.key_); });
        } else if (const toml::array* array = node.as_array()) {
            value.value_ = TomlValue::Container::Array;
            value.children_.reserve(array->size());
            for (const toml::node& child : *array)
                value.children_.push_back(Convert(child, key.substr(0, 64)));
        } else if (const auto* text = node.as_string()) {
            value.value_ = text->get();
        } else if (const auto* integer = node.as_integer()) {
            value.value_ = integer->get();
        } else if (const auto* number = node.as_floating_point()) {
            value.value_ = number->get();
        } else if (const auto* truth = node.as_boolean()) {
            value.value_ = truth->get();
        }
        return value;
    }

    std::shared_ptr<const std::string> file;
};

TomlValue TomlValue::Parse(std::string bytes, const std::string& file) {
    const Decoding decoding = Decoding::OfSettings();
    const std::string text = WithoutTomlComments(ToPlainText(std::move(bytes), file, decoding));
    if (const std::size_t stray = FindStrayByte(text); stray != std::string::npos)
        detail::Refuse(file + ":" + std::to_string(LineAt(text, stray)), decoding.NotUtf8("the line"));
    CheckTomlNesting(text, file);
    try {
        return TomlConversion{std::make_shared<std::string>(file)}.Convert(toml::parse(text), {});
    } catch (const toml::parse_error& fault) {
        const std::uint32_t line = fault.source().begin.line;
        detail::Refuse(file + ":" + std::to_string(line),
                       OnOneLine(fault.description()) + HintForTomlLine(text, line));
    }
}

TomlValue TomlValue::Load(const std::string& path) {
    return Parse(Require(ReadFile(path, kMaxSettingsBytes)), path);
}

std::string TomlValue::Place() const {
    return key_.empty() ? *file_ : *file_ + ":" + std::to_string(line_);
}

void TomlValue::Refuse(const std::string& complaint, ErrorCode code) const {
    detail::Refuse(Place(), (key_.empty() ? "the file" : Quoted(key_)) + " " + complaint, code);
}

std::span<const TomlValue> TomlValue::Entries() const {
    if (value_ != decltype(value_){Container::Table}) Refuse("must be a table");
    return children_;
}

std::span<const TomlValue> TomlValue::Items() const {
    if (value_ != decltype(value_){Container::Array}) Refuse("must be a list in [ ]");
    return children_;
}

void TomlValue::AllowOnly(const TomlKeys& keys) const {
    for (const TomlValue& entry : Entries()) {
        if (std::ranges::find(keys, entry.key_) != keys.end()) continue;
        const std::string owner = key_.empty() ? "" : " in " + Quoted(key_);
        detail::Refuse(entry.Place(),
                       "unknown key " + Quoted(entry.key_) + owner + SuggestNames(entry.key_, keys));
    }
}

const TomlValue* TomlValue::Find(std::string_view key) const {
    const std::span<const TomlValue> entries = Entries();
    const auto found = std::ranges::find(entries, key, &TomlValue::key_);
    return found == entries.end() ? nullptr : &*found;
}

const TomlValue& TomlValue::Get(std::string_view key) const {
    const TomlValue* const value = Find(key);
    if (value == nullptr) Refuse("needs the key " + Quoted(key));
    return *value;
}

std::span<const TomlValue> TomlValue::Tables(std::string_view key) const {
    const TomlValue* const list = Find(key);
    if (list == nullptr) return {};
    return list->value_ == decltype(value_){Container::Table} ? std::span(list, 1) : list->Items();
}

const std::string& TomlValue::Text() const {
    if (!IsText()) Refuse("must be text in quotes");
    return std::get<std::string>(value_);
}

bool TomlValue::Bool() const {
    if (!std::holds_alternative<bool>(value_)) Refuse("must be true or false, without quotes");
    return std::get<bool>(value_);
}

std::int64_t TomlValue::Integer(std::int64_t least, std::int64_t most) const {
    std::optional<std::int64_t> whole;
    if (const auto* integer = std::get_if<std::int64_t>(&value_)) whole = *integer;
    if (const auto* number = std::get_if<double>(&value_)) whole = ParseInteger(FormatNumber(*number));
    if (whole && *whole >= least && *whole <= most) return *whole;
    Refuse("must be a whole number from " + std::to_string(least) + " to " + std::to_string(most));
}

double TomlValue::AnyNumber() const {
    if (const auto* integer = std::get_if<std::int64_t>(&value_)) return static_cast<double>(*integer);
    const auto* number = std::get_if<double>(&value_);
    if (number == nullptr || std::isnan(*number))
        Refuse(IsText() ? "must be a number, without quotes" : "must be a number");
    return *number;
}

float TomlValue::Number() const {
    const double number = AnyNumber();
    if (std::fabs(number) > 1e30) Refuse("must be finite, and below 1e30");
    return static_cast<float>(number);
}

float TomlValue::NonNegative() const {
    if (Number() < 0) Refuse("must be 0 or more", ErrorCode::InvalidArgument);
    return Number();
}

float TomlValue::Positive() const {
    if (Number() <= 0) Refuse("must be above 0", ErrorCode::InvalidArgument);
    return Number();
}

std::vector<float> TomlValue::Coordinates(std::size_t count, const char* form) const {
    if (value_ != decltype(value_){Container::Array} || children_.size() != count) {
        Refuse(std::string("needs a point of the form ") + form + ", with decimal points");
    }
    std::vector<float> numbers;
    for (const TomlValue& item : children_) {
        numbers.push_back(item.Number());
        if (std::fabs(numbers.back()) > kMaxCoordinate) {
            item.Refuse("is beyond the limit of 500 km from the origin", ErrorCode::LimitExceeded);
        }
    }
    return numbers;
}

Vec2f TomlValue::PlanPoint() const {
    const std::vector<float> numbers = Coordinates(2, "[x, z]");
    return {numbers[0], numbers[1]};
}

Vec3f TomlValue::Position() const {
    const std::vector<float> numbers = Coordinates(3, "[x, y, z]");
    return {numbers[0], numbers[1], numbers[2]};
}

std::size_t TomlValue::OneOf(const TomlKeys& names) const {
    const auto found = std::ranges::find(names, ToLower(Trim(Text())));
    if (found == names.end()) Refuse("cannot be " + Quoted(Text()) + SuggestNames(Text(), names));
    return found - names.begin();
}

}  // namespace wend::detail
