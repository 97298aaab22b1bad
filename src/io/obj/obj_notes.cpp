#include "io/obj/obj_notes.h"

#include <limits>

#include "core/format_number.h"
#include "core/utf8.h"
#include "io/text/input_limits.h"
#include "io/text/text.h"
#include "navdata/link_shape.h"
#include "navdata/meshing/mesh_limits.h"

namespace wend::detail {
namespace {

constexpr std::string_view kEmptyWord = "%";

std::string UnescapeObjWord(std::string_view word) {
    return word == kEmptyWord ? std::string() : DecodePercents(word);
}

std::string TagWords(const NavTag& tag) {
    std::string words = EscapeObjWord(tag.GetName()) + " " + EscapeObjWord(tag.GetLabel()) + " " +
                        std::to_string(tag.GetSmartObjectId());
    for (const std::int32_t value : tag.GetUserValues()) words += " " + std::to_string(value);
    return words;
}

template <class Integer>
Integer ReadNoteInteger(TextReader& reader, const char* what) {
    using Range = std::numeric_limits<Integer>;
    return static_cast<Integer>(reader.Integer(what, Range::min(), Range::max()));
}

std::string ReadNoteName(TextReader& reader) {
    const std::string_view word = reader.Word();
    reader.CheckName(word, reader.LineNumber());
    return UnescapeObjWord(word);
}

NavTag ReadTagWords(TextReader& reader) {
    std::string name = ReadNoteName(reader);
    std::string label = ReadNoteName(reader);
    const auto smartObject = ReadNoteInteger<std::uint32_t>(reader, "a smart-object id");
    NavTag::UserValues values{};
    for (std::int32_t& value : values) value = ReadNoteInteger<std::int32_t>(reader, "a user value");
    return {std::move(name), std::move(label), smartObject, values};
}

LinkDesc ReadLinkWords(TextReader& reader) {
    LinkDesc link;
    link.from = reader.Position("the link's start");
    link.to = reader.Position("the link's end");
    link.twoWay = ReadNoteInteger<bool>(reader, "whether the link is two-way");
    if (const float cost = reader.Coordinate("the link's cost"); cost >= 0) link.cost = cost;
    link.traversal = static_cast<LinkTraversalKind>(reader.Integer("a traversal", 0, 2));
    link.capacity = ReadNoteInteger<std::uint32_t>(reader, "a capacity");
    link.tag = ReadTagWords(reader);
    return link;
}

/// Negative sizes stand for an arc or a radius that the link does not have.
std::string MakeShapeNote(const LinkDesc& link) {
    std::string note = std::string(kObjNotePrefix) + " shape";
    const JumpArc arc = link.arc.value_or(JumpArc{-1, -1});
    for (const float number :
         {link.fromSpan.x, link.fromSpan.y, link.fromSpan.z, link.toSpan.x, link.toSpan.y, link.toSpan.z,
          arc.height, arc.stepOff, link.hookingRadius.value_or(-1.0F)}) {
        note += " " + FormatNumber(number);
    }
    return note + "\n";
}

void ReadShapeWords(TextReader& reader, LinkDesc& link) {
    link.fromSpan = reader.Position("the span of the link's start");
    link.toSpan = reader.Position("the span of the link's end");
    const JumpArc arc{reader.Coordinate("the height of the arc"),
                      reader.Coordinate("the step-off of the arc")};
    if (arc.height >= 0) link.arc = arc;
    if (const float radius = reader.Coordinate("the hooking radius"); radius >= 0)
        link.hookingRadius = radius;
}

/// A negative size stands for no limit.
std::string MakeLimitsNote(const LinkDesc& link) {
    const auto word = [](float limit) { return " " + FormatNumber(limit == HUGE_VALF ? -1.0F : limit); };
    return std::string(kObjNotePrefix) + " limits" + word(link.maxRadius) + word(link.maxHeight) + "\n";
}

void ReadLimitWords(TextReader& reader, LinkDesc& link) {
    if (const float radius = reader.Coordinate("the largest radius"); radius >= 0) link.maxRadius = radius;
    if (const float height = reader.Coordinate("the largest height"); height >= 0) link.maxHeight = height;
}

}  // namespace

std::string EscapeObjWord(std::string_view text) {
    if (text.empty()) return std::string(kEmptyWord);
    constexpr std::string_view kDigits = "0123456789ABCDEF";
    const bool isUtf8 = IsUtf8(text);
    std::string word;
    for (const unsigned char byte : text) {
        if (byte > ' ' && byte != '%' && byte != '#' && byte != '\\' && byte != 0x7F &&
            (byte < 0x80 || isUtf8)) {
            word += static_cast<char>(byte);
        } else {
            word += {'%', kDigits[byte >> 4U], kDigits[byte & 15U]};
        }
    }
    return word;
}

std::string MakeMaterialNote(std::string_view material, const NavTag& tag) {
    return std::string(kObjNotePrefix) + " material " + std::string(material) + " " + TagWords(tag) + "\n";
}

std::string MakeLinkNote(const LinkDesc& link) {
    std::string note = std::string(kObjNotePrefix) + " link";
    for (const float number : {link.from.x, link.from.y, link.from.z, link.to.x, link.to.y, link.to.z,
                               link.twoWay ? 1.0F : 0.0F, link.cost.value_or(-1.0F)}) {
        note += " " + FormatNumber(number);
    }
    return note + " " + std::to_string(static_cast<int>(link.traversal)) + " " +
           std::to_string(link.capacity) + " " + TagWords(link.tag) + "\n" +
           (HasShape(link) ? MakeShapeNote(link) : "") + (HasLimits(link) ? MakeLimitsNote(link) : "");
}

void ObjNotes::Read(TextReader& reader, PolygonSoup& soup) {
    const std::string_view kind = reader.Word();
    if (kind == "material") {
        const std::string material(reader.Word());
        materials_[material] = ReadTagWords(reader);
        reader.CheckLimit(materials_.size(), kMaxMaterials, "materials");
    } else if (kind == "link") {
        soup.links.push_back(ReadLinkWords(reader));
        reader.CheckLimit(soup.links.size(), kMaxSectorLinks, "links");
    } else if (kind == "shape" && !soup.links.empty()) {
        ReadShapeWords(reader, soup.links.back());
    } else if (kind == "limits" && !soup.links.empty()) {
        ReadLimitWords(reader, soup.links.back());
    }
}

NavTag ObjNotes::TagOf(std::string_view material) const {
    if (const auto noted = materials_.find(material); noted != materials_.end()) return noted->second;
    // These are what Blender writes for faces without a material.
    if (material.empty() || material == "(null)" || material == "None") return {};
    const bool quoted = material.size() > 2 && material.starts_with('"') && material.ends_with('"');
    return std::string(quoted ? material.substr(1, material.size() - 2) : material);
}

}  // namespace wend::detail
