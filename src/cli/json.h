#pragma once

#include <string>
#include <string_view>

#include "wend/core/vec.h"

// JSON as text. A float gets the fewest digits that read back as the same float, where a JSON library
// would widen it and print 0.1 as 0.10000000149011612.
namespace wend::cli {

/// Always a valid string, whatever bytes the text holds.
std::string Json(std::string_view text);
/// `null` if it is not finite.
std::string Json(float number);
std::string Json(double number);
std::string Json(std::size_t count);
std::string Json(Vec3f point);

/// The array of what `toJson` makes of each item.
template <class Items, class ToJson>
std::string JsonArray(const Items& items, const ToJson& toJson) {
    std::string list;
    for (const auto& item : items) list += (list.empty() ? "" : ",") + toJson(item);
    return "[" + list + "]";
}

/// An object whose members stay in the order in which they are added.
class JsonObject {
public:
    /// `json` is JSON already.
    JsonObject& Add(std::string_view key, const std::string& json) {
        members_ += (members_.empty() ? "" : ",") + Json(key) + ":" + json;
        return *this;
    }
    [[nodiscard]] std::string Text() const { return "{" + members_ + "}"; }

private:
    std::string members_;
};

}  // namespace wend::cli
