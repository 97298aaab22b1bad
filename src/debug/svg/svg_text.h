#pragma once

#include <string>
#include <string_view>

// Pieces of SVG. Nothing here depends on the locale.
namespace wend::detail {

/// A place on the page, in pixels.
struct Pixel {
    float x = 0;
    float y = 0;
};

/// With at most two decimals.
std::string SvgNumber(float value);
/// Any bytes as XML text. What XML cannot hold, such as broken UTF-8, becomes a question mark.
std::string EscapeXml(std::string_view text);
/// ` name="value"`, escaped.
std::string SvgAttribute(std::string_view name, std::string_view value);
std::string SvgAttribute(std::string_view name, float value);
/// The attributes of an unfilled line.
std::string SvgStroke(std::string_view colour, float width);

/// One step of path data, such as `M1 2`.
std::string SvgStep(char command, Pixel to);
/// A path element; nothing if the data is empty.
std::string SvgPath(const std::string& data, const std::string& attributes);
std::string SvgRectangle(Pixel corner, Pixel size, const std::string& attributes);
std::string SvgCircle(Pixel centre, float radius, const std::string& attributes);
std::string SvgText(Pixel at, std::string_view text, const std::string& attributes = {});

}  // namespace wend::detail
