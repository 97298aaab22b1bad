#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "io/text/input_error.h"
#include "wend/core/vec.h"

namespace wend::detail {

using TomlKeys = std::vector<std::string>;

/// A value of a TOML file, which knows where it stands. Asking for it as what it is not refuses the file
/// with the line, the key and the cause. All TOML is read through this, and only its source file includes
/// toml++.
class TomlValue {
public:
    /// The table that a whole file is. Outside its comments, the text must be Unicode.
    static TomlValue Parse(std::string bytes, const std::string& file);
    static TomlValue Load(const std::string& path);

    /// Refuses a table with any other key, and suggests what was meant.
    void AllowOnly(const TomlKeys& keys) const;
    /// A table's value for this key, or null.
    [[nodiscard]] const TomlValue* Find(std::string_view key) const;
    /// Refuses a table without this key.
    [[nodiscard]] const TomlValue& Get(std::string_view key) const;
    /// The values of a table, in file order. Each knows its Key().
    [[nodiscard]] std::span<const TomlValue> Entries() const;
    /// The values of an array.
    [[nodiscard]] std::span<const TomlValue> Items() const;
    /// The tables that `[[key]]` lists; none if the key is absent.
    [[nodiscard]] std::span<const TomlValue> Tables(std::string_view key) const;

    [[nodiscard]] const std::string& Key() const { return key_; }
    [[nodiscard]] std::uint32_t Line() const { return line_; }
    /// "file:line".
    [[nodiscard]] std::string Place() const;
    [[nodiscard]] bool IsText() const { return std::holds_alternative<std::string>(value_); }
    [[nodiscard]] bool IsArray() const {
        const auto* container = std::get_if<Container>(&value_);
        return container != nullptr && *container == Container::Array;
    }
    [[nodiscard]] const std::string& Text() const;
    [[nodiscard]] bool Bool() const;
    [[nodiscard]] std::int64_t Integer(std::int64_t least, std::int64_t most) const;
    /// A number, which may be infinite but is never NaN.
    [[nodiscard]] double AnyNumber() const;
    /// A finite number.
    [[nodiscard]] float Number() const;
    [[nodiscard]] float NonNegative() const;
    [[nodiscard]] float Positive() const;
    /// `[x, z]`, within Wend's range.
    [[nodiscard]] Vec2f PlanPoint() const;
    /// `[x, y, z]`, within Wend's range.
    [[nodiscard]] Vec3f Position() const;
    /// The place in `names` of this text, in any letter case.
    [[nodiscard]] std::size_t OneOf(const TomlKeys& names) const;

    /// Stops with "file:line: 'key' " and the complaint, such as "must be above 0".
    [[noreturn]] void Refuse(const std::string& complaint, ErrorCode code = ErrorCode::BadFormat) const;

private:
    friend struct TomlConversion;
    enum class Container : std::uint8_t { None, Array, Table };

    [[nodiscard]] std::vector<float> Coordinates(std::size_t count, const char* form) const;

    std::shared_ptr<const std::string> file_;
    std::uint32_t line_ = 0;
    std::string key_;  // That of the array, for one of its values.
    std::variant<Container, bool, std::int64_t, double, std::string> value_;
    std::vector<TomlValue> children_;
};

}  // namespace wend::detail
