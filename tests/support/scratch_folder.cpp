#include "support/scratch_folder.h"

#include <filesystem>
#include <fstream>
#include <random>

#include "core/files.h"
#include "core/system/paths.h"

namespace wend::test {

ScratchFolder::ScratchFolder() {
    do {
        path_ = detail::FromPath(std::filesystem::temp_directory_path() /
                                 ("wend-test-" + std::to_string(std::random_device()())));
    } while (!std::filesystem::create_directory(detail::ToPath(path_)));
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(detail::ToPath(path_), ignored);
}

std::string ScratchFolder::Write(const std::string& name, std::string_view bytes) const {
    std::ofstream(detail::ToPath(PathOf(name)), std::ios::binary) << bytes;
    return PathOf(name);
}

std::string ReadBytes(const std::string& path) {
    const Result<std::string> bytes = detail::ReadFile(path);
    return bytes ? *bytes : std::string();
}

}  // namespace wend::test
