#pragma once

#include <map>
#include <string>
#include <string_view>

#include "io/soup/polygon_soup.h"
#include "io/text/text_reader.h"

// OBJ has no place for links, or for a tag that is more than a plain name. The exporter puts them into
// comments, which other programs skip and the importer reads back.
namespace wend::detail {

inline constexpr std::string_view kObjNotePrefix = "#wend:";

/// Writes every byte that could end a word or a line, or start a comment, as %XX.
std::string EscapeObjWord(std::string_view text);
/// The line that says which tag a material stands for.
std::string MakeMaterialNote(std::string_view material, const NavTag& tag);
/// The line that holds a link.
std::string MakeLinkNote(const LinkDesc& link);

/// What the notes of one file have said so far.
class ObjNotes {
public:
    /// Reads the rest of a line that began with kObjNotePrefix.
    void Read(TextReader& reader, PolygonSoup& soup);
    /// The tag that a material stands for: by default, the one of its name.
    [[nodiscard]] NavTag TagOf(std::string_view material) const;

private:
    std::map<std::string, NavTag, std::less<>> materials_;
};

}  // namespace wend::detail
