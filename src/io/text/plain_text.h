#pragma once

#include <string>
#include <utility>

namespace wend::detail {

/// How the bytes of a kind of file become UTF-8.
struct Decoding {
    /// Levels and navmeshes: UTF-8, unless the user names an encoding.
    static Decoding OfMesh(std::string encoding = {}) { return {std::move(encoding), true, false}; }
    /// Queries: the same, but a spreadsheet's UTF-16 names itself by its byte-order mark.
    static Decoding OfQueries(std::string encoding = {}) { return {std::move(encoding), true, true}; }
    /// Settings and scenes: UTF-8, or UTF-16 with its mark. No option names another encoding.
    static Decoding OfSettings() { return {{}, false, true}; }

    /// The cause for refusing a name that is kept but is not UTF-8, with what to do about it.
    [[nodiscard]] std::string NotUtf8(const std::string& what) const;

    std::string encoding;  ///< As iconv names it. Empty leaves the bytes as they are.
    bool hasOption = false;
    bool takesMarkedUtf16 = false;
};

/// The text of a file with LF line ends and no byte-order mark. Refuses what is not text, in the name of
/// `file`. Bytes that are not UTF-8 stay: each reader checks the names that it keeps.
std::string ToPlainText(std::string bytes, const std::string& file, const Decoding& decoding);

}  // namespace wend::detail
