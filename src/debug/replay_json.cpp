#include "debug/replay_json.h"

#include <cmath>

#include "core/format_number.h"
#include "core/utf8.h"
#include "debug/svg_legend.h"

namespace wend::detail {

std::string JsonNumber(double value) {
    return IsFiniteNumber(value) ? FormatNumber(value, 3) : "0";
}

std::string JsonRatio(float value) {
    return IsFiniteNumber(value) ? FormatNumber(value) : "0";
}

std::string JsonCoordinates(Vec3f position) {
    return JsonNumber(position.x) + "," + JsonNumber(position.y) + "," + JsonNumber(position.z);
}

std::string JsonString(std::string_view text) {
    constexpr std::string_view kHexDigits = "0123456789abcdef";
    std::string quoted = "\"";
    for (const char letter : EscapeStrayBytes(text)) {
        const auto code = static_cast<unsigned char>(letter);
        if (code < 0x20 || std::string_view("\"\\<>&").find(letter) != std::string_view::npos) {
            ((quoted += "\\u00") += kHexDigits[code >> 4]) += kHexDigits[code & 15];
        } else {
            quoted += letter;
        }
    }
    return quoted + '"';
}

std::string ReplayLifetime::ToJson() const {
    return R"("born":)" + JsonNumber(born) + R"(,"died":)" + (died < HUGE_VAL ? JsonNumber(died) : "null");
}

int ReplayTags::IndexOf(const NavTag* tag) {
    if (tag == nullptr) return -1;
    const auto [entry, isNew] = indexOfHash_.try_emplace(tag->GetNameHash(), static_cast<int>(names_.size()));
    if (isNew) names_.push_back(tag->GetName());
    return entry->second;
}

std::string ReplayTags::ToJson() const {
    JsonList tags;
    std::size_t others = 0;
    for (const std::string& name : names_) {
        tags.Add(R"({"name":)" + JsonString(name) + R"(,"colour":)" + JsonString(TagColour(name, others)) +
                 "}");
    }
    return tags.ToString();
}

}  // namespace wend::detail
