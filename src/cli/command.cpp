#include "cli/command.h"

#include <cmath>

#include "io/text/input_error.h"
#include "io/text/text.h"
#include "io/text/to_utf8.h"
#include "wend/core/detail/lattice.h"

namespace wend::cli {

using detail::Quoted;
using detail::Refuse;

void Options::Take(const Option& option, const std::string& value) {
    option.take(value);
    Given& given = given_.emplace_back(Given{option.names.substr(option.names.find(',') + 1)});
    if (option.kind != Option::Kind::Flag) given.value = value;
}

void Options::Required(std::string names, std::string help, std::string& value) {
    const char* const valueName = names.starts_with('-') ? "FILE" : "";
    Add({Option::Kind::Required, std::move(names), valueName, std::move(help),
         [&value](const std::string& text) { value = text; }});
}

void Options::Text(std::string name, std::string valueName, std::string help,
                   std::optional<std::string>& value) {
    Add({Option::Kind::Optional, std::move(name), std::move(valueName), std::move(help),
         [&value](const std::string& text) { value = text; }});
}

void Options::Repeated(std::string name, std::string valueName, std::string help,
                       std::vector<std::string>& values) {
    Add({Option::Kind::Repeated, std::move(name), std::move(valueName), std::move(help),
         [&values](const std::string& text) { values.push_back(text); }});
}

void Options::Flag(std::string name, std::string help, bool& value) {
    Add({Option::Kind::Flag, std::move(name), "", std::move(help),
         [&value](const std::string&) { value = true; }});
}

void Options::Number(const std::string& name, std::string valueName, std::string help,
                     std::optional<float>& value) {
    Add({Option::Kind::Optional, name, std::move(valueName), std::move(help),
         [&value, name](const std::string& text) {
             const std::optional<double> number = detail::ParseNumber(detail::Trim(text));
             if (!number || *number < 0 || *number > 1e30) {
                 Refuse(name,
                        "expected a finite number from 0 to 1e30, such as 0.5, but found " + Quoted(text));
             }
             value = static_cast<float>(*number);
         }});
}

void Options::Encoding(const std::string& whose, std::optional<std::string>& value) {
    Add({Option::Kind::Optional, "--encoding", "NAME",
         "The encoding of " + whose + " if it is not UTF-8, such as CP1252, CP932 or UTF-16",
         [&value](const std::string& text) {
             detail::CheckEncoding(text, "--encoding");
             value = text;
         }});
}

void Options::Threads(std::string help, unsigned& value) {
    Add({Option::Kind::Optional, "--threads", "N", std::move(help), [&value](const std::string& text) {
             constexpr std::int64_t kMostThreads = 256;
             const std::optional<std::int64_t> count = detail::ParseInteger(text);
             if (!count || *count < 0 || *count > kMostThreads) {
                 Refuse("--threads", "expected 1 to 256, or 0 for one a core, but found " + Quoted(text));
             }
             value = static_cast<unsigned>(*count);
         }});
}

std::vector<float> ParseCoordinates(const std::string& flag, const std::string& text, const std::string& form,
                                    std::size_t leastCount, std::size_t mostCount) {
    const std::string complaint = "expected " + form + " with finite numbers, but found " + Quoted(text);
    std::string_view rest = detail::Trim(text);
    // Points get pasted from JSON, TOML and this program's own output.
    if ((rest.starts_with('[') && rest.ends_with(']')) || (rest.starts_with('(') && rest.ends_with(')'))) {
        rest = rest.substr(1, rest.size() - 2);
    }
    std::vector<float> numbers;
    for (std::size_t comma = 0; comma != std::string_view::npos; rest.remove_prefix(comma + 1)) {
        comma = rest.find(',');
        const std::optional<double> number = detail::ParseNumber(detail::Trim(rest.substr(0, comma)));
        if (!number) Refuse(flag, complaint);
        if (std::fabs(*number) > detail::kMaxCoordinate) {
            Refuse(flag, Quoted(text) + " is beyond the limit of 500 km from the origin");
        }
        numbers.push_back(static_cast<float>(*number));
    }
    if (numbers.size() < leastCount || numbers.size() > mostCount) Refuse(flag, complaint);
    return numbers;
}

}  // namespace wend::cli
