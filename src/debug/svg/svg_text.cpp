#include "debug/svg/svg_text.h"

#include <cmath>

#include "core/format_number.h"
#include "core/utf8.h"

namespace wend::detail {

std::string SvgNumber(float value) {
    constexpr double kLargest = 1e13;
    return FormatNumber(std::fmax(-kLargest, std::fmin(value, kLargest)), 2);
}

std::string EscapeXml(std::string_view text) {
    std::string allowed = ReplaceStrayBytes(text, "?");
    // These two, U+FFFE and U+FFFF, are UTF-8 but not XML.
    for (const char* reserved : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) {
        for (std::size_t at = allowed.find(reserved); at != std::string::npos;
             at = allowed.find(reserved, at))
            allowed.replace(at, 3, "???");
    }
    std::string escaped;
    for (const char letter : allowed) {
        switch (letter) {
            case '&': escaped += "&amp;"; break;
            case '<': escaped += "&lt;"; break;
            case '>': escaped += "&gt;"; break;
            case '"': escaped += "&quot;"; break;
            default: escaped += static_cast<unsigned char>(letter) < 0x20 ? '?' : letter;
        }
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
