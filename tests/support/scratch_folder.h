#pragma once

#include <string>
#include <string_view>

namespace wend::test {

/// A new folder that is removed, with all in it, when the test ends.
class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    /// The path of a file in the folder.
    [[nodiscard]] std::string PathOf(const std::string& name) const { return path_ + "/" + name; }
    /// Writes a file and returns its path.
    std::string Write(const std::string& name, std::string_view bytes) const;

private:
    std::string path_;
};

/// The bytes of a file; empty if there is none.
std::string ReadBytes(const std::string& path);

}  // namespace wend::test
