#pragma once

#include <string>
#include <string_view>

namespace wend::detail {

/// The JSON of a glTF file. A JSON parser takes only UTF-8, yet most strings are never kept. So each stray
/// byte becomes a mark, and only a kept string that has one is refused.
class GltfText {
public:
    GltfText(std::string bytes, std::string file, const std::string& encoding);

    /// Always UTF-8.
    [[nodiscard]] const std::string& Get() const { return text_; }
    /// Refuses a string of the top-level `list` that had a stray byte. `what` names it.
    void CheckKept(std::string_view value, const std::string& list, const std::string& what) const;
    /// What to add to a parser's complaint: the second byte of a character may have ended a string.
    [[nodiscard]] std::string HintForBadJson() const;

private:
    std::string file_;
    std::string text_;
    bool hadStrayBytes_;
};

}  // namespace wend::detail
