#include "io/obj/obj_reader.h"

#include <algorithm>
#include <array>
#include <utility>

#include "io/obj/obj_notes.h"
#include "io/text/input_limits.h"
#include "io/text/text.h"
#include "io/text/text_reader.h"
#include "navdata/meshing/mesh_limits.h"
#include "wend/core/detail/lattice.h"

// tinyobjloader is not used here: it reads a bad number as 0, takes "1x" for the index 1 and skips
// lines that it does not know, so a damaged file would become a wrong level without a word.
namespace wend::detail {
namespace {

/// Statements that have no bearing on where faces are.
constexpr auto kHarmlessStatements = std::to_array<std::string_view>(
    {"vt",       "vn",       "vp",  "vc",     "vw",         "g",         "o",      "s",
     "l",        "p",        "mg",  "t",      "mtllib",     "usemap",    "maplib", "bevel",
     "c_interp", "d_interp", "lod", "cstype", "deg",        "bmat",      "step",   "curv",
     "curv2",    "parm",     "end", "ctech",  "shadow_obj", "trace_obj", "stech"});

constexpr auto kReadStatements = std::to_array<std::string_view>({"v", "f", "fo", "usemtl", "surf"});

bool StartsObjStatement(std::string_view word) {
    const std::string keyword = ToLower(word.substr(0, word.find('\\')));
    return word.starts_with('#') || std::ranges::find(kReadStatements, keyword) != kReadStatements.end() ||
           std::ranges::find(kHarmlessStatements, keyword) != kHarmlessStatements.end();
}

class ObjParser {
public:
    ObjParser(std::string bytes, const std::string& file, const std::string& encoding)
        : reader_(std::move(bytes), file, Decoding::OfMesh(encoding)) {
        soup_.file = file;
    }

    PolygonSoup Parse() {
        while (reader_.NextLine()) ReadStatement();
        if (soup_.polygons.empty()) Refuse(soup_.file, "the file has no faces", ErrorCode::NoWalkableGround);
        if (highestIndex_ > soup_.vertices.size()) {
            Refuse(soup_.file + ":" + std::to_string(highestIndexLine_),
                   "the face names vertex " + std::to_string(highestIndex_) + ", but the file has only " +
                       std::to_string(soup_.vertices.size()));
        }
        return std::move(soup_);
    }

private:
    void ReadStatement() {
        std::string_view first = reader_.Word();
        if (first == kObjNotePrefix) notes_.Read(reader_, soup_);
        if (first.starts_with('#')) return;
        goesOn_ = first.ends_with('\\') && reader_.AtEndOfLine();
        if (goesOn_) first.remove_suffix(1);
        const std::string keyword = ToLower(first);
        if (keyword == "v") {
            ReadVertex();
        } else if (keyword == "f" || keyword == "fo") {
            ReadFace();
        } else if (keyword == "usemtl") {
            materialLine_ = reader_.LineNumber();
            materialName_ = ReadText();
            material_ = notes_.TagOf(materialName_);
            tag_ = kNone;
        } else if (keyword == "surf") {
            reader_.Refuse("free-form surfaces are not supported; export polygons", ErrorCode::Unsupported);
        } else if (std::ranges::find(kHarmlessStatements, keyword) != kHarmlessStatements.end()) {
            ReadText();
        } else if (!first.empty()) {
            reader_.Refuse(Quoted(first) + " is not an OBJ statement");
        }
    }

    /// The rest of a statement. A path or a name in Shift-JIS may itself end in a backslash, so one that does
    /// not stand alone joins no line that is a statement.
    std::string ReadText() {
        std::string text;
        while (true) {
            const std::string_view rest = reader_.Rest();
            const std::string_view next = goesOn_ || rest.ends_with('\\') ? reader_.PeekAtNextLine() : "";
            const bool standsAlone = std::exchange(goesOn_, false) || rest == "\\" || rest.ends_with(" \\");
            const bool joins = !next.empty() && (standsAlone || !StartsObjStatement(next));
            if (joins) reader_.DropLast('\\');
            if (!text.empty() && !reader_.AtEndOfLine()) text += ' ';
            text += reader_.Rest();
            if (!joins) return text;
            reader_.NextLine();
        }
    }

    /// Leaves only the numbers of the line.
    void TrimNumbers() {
        reader_.DropComment();
        goesOn_ = reader_.DropLast('\\') || goesOn_;
    }

    /// True if the statement has another word, perhaps behind a backslash and on the next line.
    bool HasWord() {
        while (reader_.AtEndOfLine() && std::exchange(goesOn_, false)) {
            if (StartsObjStatement(reader_.PeekAtNextLine()) || !reader_.NextLine()) return false;
            TrimNumbers();
        }
        return !reader_.AtEndOfLine();
    }

    double NextNumber(const char* what) {
        if (!HasWord()) reader_.RefuseWord({}, what);
        return reader_.Number(what);
    }

    void ReadVertex() {
        TrimNumbers();
        Vec3f vertex;
        vertex.x = reader_.ToCoordinate(NextNumber("the vertex's x"));
        vertex.y = reader_.ToCoordinate(NextNumber("the vertex's y"));
        vertex.z = reader_.ToCoordinate(NextNumber("the vertex's z"));
        // Checking what follows finds two lines that have run together.
        while (HasWord()) reader_.Number("the vertex's weight or colour");
        soup_.vertices.push_back(vertex);
        reader_.CheckLimit(soup_.vertices.size(), kMaxInputVertices, "vertices");
    }

    void ReadFace() {
        TrimNumbers();
        const auto line = static_cast<std::uint32_t>(reader_.LineNumber());
        std::uint32_t count = 0;
        while (HasWord()) {
            soup_.corners.push_back(VertexOfCorner(reader_.Word()));
            reader_.CheckLimit(++count, kMaxPolygonCorners, "corners in a face");
        }
        if (count < 3) reader_.RefuseWord({}, "a face with three or more corners");
        if (tag_ == kNone) {
            reader_.CheckName(materialName_, materialLine_);
            tag_ = soup_.tags.NumberOf(material_);
        }
        soup_.polygons.push_back({count, tag_, line});
        reader_.CheckLimit(soup_.TriangleCount(), kMaxLevelTriangles, "triangles");
        reader_.CheckLimit(soup_.tags.Tags().size(), kMaxMaterials, "materials");
    }

    std::uint32_t VertexOfCorner(std::string_view corner) {
        const std::optional<std::int64_t> index = ParseInteger(corner.substr(0, corner.find('/')));
        if (!index || corner.find_first_not_of("0123456789/+-") != std::string_view::npos) {
            reader_.RefuseWord(corner, "a vertex number");
        }
        if (*index == 0) reader_.Refuse("the face names vertex 0, but OBJ counts from 1");
        if (*index < 0) {
            const std::int64_t fromStart = std::ssize(soup_.vertices) + *index;
            if (fromStart < 0) reader_.Refuse("vertex " + Quoted(corner) + " lies before the first one");
            return static_cast<std::uint32_t>(fromStart);
        }
        // A face may come before its vertices, so this is checked at the end.
        if (static_cast<std::uint64_t>(*index) > highestIndex_) {
            highestIndex_ = static_cast<std::uint64_t>(*index);
            highestIndexLine_ = reader_.LineNumber();
        }
        return static_cast<std::uint32_t>(*index - 1);
    }

    TextReader reader_;
    PolygonSoup soup_;
    ObjNotes notes_;
    NavTag material_;
    bool goesOn_ = false;       // The line ended in a backslash, which has been dropped.
    std::string materialName_;  // As the file spells it.
    std::size_t materialLine_ = 0;
    std::uint32_t tag_ = kNone;  // The number of material_, once a face has used it.
    std::uint64_t highestIndex_ = 0;
    std::size_t highestIndexLine_ = 0;
};

}  // namespace

PolygonSoup ParseObj(std::string bytes, const std::string& file, const std::string& encoding) {
    return ObjParser(std::move(bytes), file, encoding).Parse();
}

}  // namespace wend::detail
