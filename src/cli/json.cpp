#include "cli/json.h"

#include <cmath>

#include "core/format_number.h"
#include "core/utf8.h"
#include "io/text/text.h"

namespace wend::cli {

std::string Json(std::string_view text) {
    constexpr std::string_view kDigits = "0123456789abcdef";
    std::string json = "\"";
    for (const unsigned char byte : detail::EscapeStrayBytes(text)) {
        if (byte < 0x20 || byte == 0x7F) {
            json += {'\\', 'u', '0', '0', kDigits[byte >> 4U], kDigits[byte & 15U]};
            continue;
        }
        if (byte == '"' || byte == '\\') json += '\\';
        json += static_cast<char>(byte);
    }
    return json + "\"";
}

std::string Json(float number) {
    return std::isfinite(number) ? detail::FormatNumber(number) : "null";
}

std::string Json(double number) {
    return std::isfinite(number) ? detail::FormatNumber(number) : "null";
}

std::string Json(std::size_t count) {
    return std::to_string(count);
}

std::string Json(Vec3f point) {
    return "[" + Json(point.x) + "," + Json(point.y) + "," + Json(point.z) + "]";
}

}  // namespace wend::cli
