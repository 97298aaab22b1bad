#include "debug/replay/json_text.h"

#include "core/format_number.h"
#include "core/maths/elementary.h"
#include "core/utf8.h"

namespace wend::detail {

std::string JsonNumber(double value) {
    return IsFiniteNumber(value) ? FormatNumber(value, 3) : "0";
}

std::string JsonTime(double seconds) {
    return FormatNumber(seconds, 4);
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

JsonObject& JsonObject::Raw(std::string_view key, std::string_view value) {
    (((members_ += members_.empty() ? "\"" : ",\"") += key) += "\":") += value;
    return *this;
}

}  // namespace wend::detail
