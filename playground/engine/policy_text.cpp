#include "policy_text.h"

#include <cmath>
#include <string_view>

#include "core/format_number.h"

namespace wend::playground {
namespace {

/// Reads back as the same float.
std::string FloatLiteral(float value) {
    const std::string digits = detail::FormatNumber(value);
    return digits + (digits.find_first_of(".e") == std::string::npos ? ".0F" : "F");
}

std::string VectorLiteral(Vec3f point) {
    return "{" + FloatLiteral(point.x) + ", " + FloatLiteral(point.y) + ", " + FloatLiteral(point.z) + "}";
}

/// Names are matched byte for byte. Octal escapes give those bytes whatever encoding a compiler assumes, and
/// unlike hexadecimal ones they never swallow a digit that follows.
std::string StringLiteral(std::string_view text) {
    std::string literal = "\"";
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool mayBeTrigraph = letter == '?' && literal.back() == '?';
        if (letter == '"' || letter == '\\' || mayBeTrigraph) {
            (literal += '\\') += letter;
        } else if (byte >= ' ' && byte <= '~') {
            literal += letter;
        } else {
            literal += '\\';
            for (const int shift : {6, 3, 0}) literal += static_cast<char>('0' + ((byte >> shift) & 7));
        }
    }
    return literal + '"';
}

std::string TestOfTag(const std::string& name) {
    if (name.find('\0') == std::string::npos) return "tag.Is(" + StringLiteral(name) + ")";
    return "tag.Is(wend::TagName(std::string_view(" + StringLiteral(name) + ", " +
           std::to_string(name.size()) + ")))";
}

/// Opens the struct, on the simplest base that will do, and judges the tags.
std::string WriteTagRules(const Policy& policy) {
    std::string refusals;
    std::string prices;
    for (const auto& [name, multiplier] : policy.multipliers) {
        const std::string test = "        if (" + TestOfTag(name) + ") ";
        if (std::isinf(multiplier)) {
            refusals += test + "return false;\n";
        } else if (multiplier != 1) {
            prices += test + "*cost = " + FloatLiteral(multiplier) + ";\n";
        }
    }
    if (refusals.empty() && prices.empty()) return "struct Logic : wend::DefaultTraverseLogic {\n";
    const char* const head =
        prices.empty() ? "struct Logic : wend::SimpleTraverseLogic<> {\n"
                         "    static bool CanTraverseNavTag(void*, const wend::NavTag& tag) {\n"
                       : "struct Logic : wend::TraverseLogicWithCostPerNavTag<> {\n"
                         "    static bool CanTraverseNavTag(void*, const wend::NavTag& tag, float* cost) {\n";
    return head + refusals + prices + "        return true;\n    }\n";
}

std::string WriteSlopeRule(const profiles::SlopeCosts& slopes) {
    if (slopes.IsNone()) return "";
    return "    static float GetSlopeCostMultiplier(void*, float rise) {\n"
           "        return rise > 0 ? 1 + " +
           FloatLiteral(slopes.uphill) + " * rise : 1 - " + FloatLiteral(slopes.downhill) +
           " * rise;\n    }\n";
}

constexpr const char* kSearchText = R"(
inline wend::FoundPath FindRoute(const wend::Database& database) {
    wend::AStarQuery<Logic> search;
    search.BindToDatabase(&database);
    search.SetBody(kBody);
    search.Initialize(kStart, kGoal);
    search.PerformQueryBlocking();
    return {search.GetResult(), search.GetPath()};
}
)";

}  // namespace

std::string WritePolicyText(const Policy& policy, const Body& body, Vec3f start, Vec3f goal) {
    std::string text = "#include <wend/wend.h>\n\n" + WriteTagRules(policy) + WriteSlopeRule(policy.slopes);
    text += "};\n\nclass Profile : public wend::NavigationProfile<Logic> {};\n\n";
    text += "constexpr wend::Body kBody{.radius = " + FloatLiteral(body.radius) +
            ", .height = " + FloatLiteral(body.height) + "};\n";
    text += "constexpr wend::Vec3f kStart" + VectorLiteral(start) + ";\n";
    text += "constexpr wend::Vec3f kGoal" + VectorLiteral(goal) + ";\n";
    return text + kSearchText;
}

}  // namespace wend::playground
