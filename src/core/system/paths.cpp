#include "core/system/paths.h"

#include "core/system/windows_api.h"

namespace wend::detail {

std::filesystem::path ToPath(std::string_view path) {
#ifdef _WIN32
    return ToWide(path);
#else
    return path;
#endif
}

std::string FromPath(const std::filesystem::path& path) {
#ifdef _WIN32
    return FromWide(path.native());
#else
    return path.native();
#endif
}

}  // namespace wend::detail
