#include "support/public_data.h"

#include <cstdlib>
#include <filesystem>

namespace wend::test {

std::string DataPath(const std::string& name) {
    const char* folder = std::getenv("WEND_DATA_DIR");  // NOLINT(concurrency-mt-unsafe): nothing sets it.
    return std::string(folder != nullptr ? folder : WEND_DEFAULT_DATA_DIR) + "/" + name;
}

bool HasPublicData() {
    return std::filesystem::is_directory(DataPath("meshes"));
}

}  // namespace wend::test
