#include "debug/svg_text.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "core/format_number.h"

namespace wend::detail {
namespace {

// The bytes in the UTF-8 character that starts `text`, or 0 if it is not one that XML allows.
std::size_t XmlCharacterLength(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text.front());
    if (lead < 0x80) return lead >= 0x20 ? 1 : 0;
    const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return 0;
    std::uint32_t code = lead & (0x7FU >> length);
    for (const char next : text.substr(1, length - 1)) {
        if ((next & 0xC0) != 0x80) return 0;
        code = code << 6 | (next & 0x3F);
    }
    if (length == 4) return code >= 0x10000 && code <= 0x10FFFF ? 4 : 0;
    const bool isReserved = (code >= 0xD800 && code <= 0xDFFF) || code >= 0xFFFE;
    return length == 3 && (code < 0x800 || isReserved) ? 0 : length;
}

}  // namespace

std::string SvgNumber(float value) {
    constexpr double kLargest = 1e13;
    return FormatNumber(std::fmax(-kLargest, std::fmin(value, kLargest)), 2);
}

std::string EscapeXml(std::string_view text) {
    std::string escaped;
    while (!text.empty()) {
        const std::size_t length = XmlCharacterLength(text);
        switch (text.front()) {
            case '&': escaped += "&amp;"; break;
            case '<': escaped += "&lt;"; break;
            case '>': escaped += "&gt;"; break;
            case '"': escaped += "&quot;"; break;
            default: escaped += length > 0 ? text.substr(0, length) : "?";
        }
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return escaped;
}

std::string SvgAttribute(std::string_view name, std::string_view value) {
    return ' ' + std::string(name) + "=\"" + EscapeXml(value) + '"';
}

std::string SvgAttribute(std::string_view name, float value) {
    return SvgAttribute(name, SvgNumber(value));
}

std::string SvgStroke(std::string_view colour, float width) {
    return SvgAttribute("fill", "none") + SvgAttribute("stroke", colour) +
           SvgAttribute("stroke-width", width);
}

std::string SvgStep(char command, Pixel to) {
    return command + SvgNumber(to.x) + ' ' + SvgNumber(to.y);
}

std::string SvgPath(const std::string& data, const std::string& attributes) {
    return data.empty() ? "" : "<path" + attributes + " d=\"" + data + "\"/>\n";
}

std::string SvgRectangle(Pixel corner, Pixel size, const std::string& attributes) {
    return "<rect" + SvgAttribute("x", corner.x) + SvgAttribute("y", corner.y) +
           SvgAttribute("width", size.x) + SvgAttribute("height", size.y) + attributes + "/>\n";
}

std::string SvgCircle(Pixel centre, float radius, const std::string& attributes) {
    return "<circle" + SvgAttribute("cx", centre.x) + SvgAttribute("cy", centre.y) +
           SvgAttribute("r", radius) + attributes + "/>\n";
}

std::string SvgText(Pixel at, std::string_view text, const std::string& attributes) {
    return "<text" + SvgAttribute("x", at.x) + SvgAttribute("y", at.y) + attributes + '>' + EscapeXml(text) +
           "</text>\n";
}

}  // namespace wend::detail
