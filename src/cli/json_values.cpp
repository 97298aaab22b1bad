#include "cli/json_values.h"

#include <cmath>
#include <cstdint>

#include "core/format_number.h"
#include "core/utf8.h"
#include "io/text/text.h"

namespace wend::cli {

Json ToJson(std::string_view text) {
    return detail::EscapeStrayBytes(text);
}

Json ToJson(double number) {
    if (std::fabs(number) < 1e15 && std::trunc(number) == number) return static_cast<std::int64_t>(number);
    return number;
}

Json ToJson(float number) {
    return ToJson(detail::ParseNumber(detail::FormatNumber(number)).value_or(number));
}

Json ToJson(Vec3f point) {
    return Json::array({ToJson(point.x), ToJson(point.y), ToJson(point.z)});
}

}  // namespace wend::cli
