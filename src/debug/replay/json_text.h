#pragma once

#include <string>
#include <string_view>

#include "wend/core/vec.h"

// Pieces of the JSON that a replay page carries. viewer/model/replay.js describes the whole.
namespace wend::detail {

/// To the millimetre. What is not finite becomes 0.
std::string JsonNumber(double value);
/// To a tenth of a millisecond.
std::string JsonTime(double seconds);
/// Unrounded, for values that may be tiny or huge. What is not finite becomes 0.
std::string JsonRatio(float value);
/// `x,y,z`, without brackets.
std::string JsonCoordinates(Vec3f position);
/// UTF-8 in quotes, with nothing left in it that could end a script element.
std::string JsonString(std::string_view text);

/// A JSON array that grows by text.
class JsonList {
public:
    void Add(std::string_view item) { (items_ += items_.empty() ? "" : ",") += item; }
    void Clear() { items_.clear(); }
    [[nodiscard]] std::size_t ByteCount() const { return items_.size(); }
    [[nodiscard]] std::string ToString() const { return "[" + items_ + "]"; }

private:
    std::string items_;
};

/// A JSON object that grows by members.
class JsonObject {
public:
    /// `value` is JSON already.
    JsonObject& Raw(std::string_view key, std::string_view value);
    JsonObject& Text(std::string_view key, std::string_view text) { return Raw(key, JsonString(text)); }
    JsonObject& Number(std::string_view key, double value) { return Raw(key, JsonNumber(value)); }
    JsonObject& Time(std::string_view key, double seconds) { return Raw(key, JsonTime(seconds)); }
    JsonObject& Flag(std::string_view key, bool value) { return Raw(key, value ? "true" : "false"); }
    JsonObject& Place(std::string_view key, Vec3f at) { return Raw(key, "[" + JsonCoordinates(at) + "]"); }
    /// An empty list is left out.
    JsonObject& List(std::string_view key, const JsonList& list) {
        return list.ByteCount() != 0 ? Raw(key, list.ToString()) : *this;
    }

    [[nodiscard]] std::string ToString() const { return "{" + members_ + "}"; }

private:
    std::string members_;
};

}  // namespace wend::detail
