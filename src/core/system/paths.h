#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

// Wend's paths are UTF-8. On Windows std::filesystem reads and writes a std::string in a code page instead,
// so no string may reach it, or come from it, other than through these.
namespace wend::detail {

std::filesystem::path ToPath(std::string_view path);
std::string FromPath(const std::filesystem::path& path);

inline std::string JoinPath(std::string_view folder, std::string_view name) {
    return FromPath(ToPath(folder) / ToPath(name));
}

inline std::string FileNameOf(std::string_view path) {
    return FromPath(ToPath(path).filename());
}

/// In the C library's words. Windows would give its own in the user's code page.
inline std::string DescribeCause(std::error_code cause) {
    return cause.default_error_condition().message();
}

}  // namespace wend::detail
