#include "io/obj/obj_reader.h"

#include <algorithm>
#include <array>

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
        const std::string_view first = reader_.Word();
        if (first == kObjNotePrefix) notes_.Read(reader_, soup_);
        if (first.starts_with('#')) return;
        const std::string keyword = ToLower(first);
        if (keyword == "v") {
            ReadVertex();
        } else if (keyword == "f" || keyword == "fo") {
            ReadFace();
        } else if (keyword == "usemtl") {
            material_ = notes_.TagOf(reader_.Rest());
            materialName_ = reader_.Rest();
            materialLine_ = reader_.LineNumber();
            tag_ = kNone;
        } else if (keyword == "surf") {
            reader_.Refuse("free-form surfaces are not supported; export polygons", ErrorCode::Unsupported);
        } else if (std::ranges::find(kHarmlessStatements, keyword) == kHarmlessStatements.end()) {
            reader_.Refuse(Quoted(first) + " is not an OBJ statement");
        } else if (keyword != "mtllib") {
            while (reader_.Rest().ends_with(" \\")) reader_.NextLine();
        }
    }

    /// True if the statement has another word, perhaps behind a backslash and on the next line.
    bool HasWord() {
        while (reader_.Rest() == "\\") {
            if (!reader_.NextLine()) return false;
            reader_.DropComment();
        }
        return !reader_.AtEndOfLine();
    }

    double NextNumber(const char* what) {
        if (!HasWord()) reader_.RefuseWord({}, what);
        return reader_.Number(what);
    }

    void ReadVertex() {
        reader_.DropComment();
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
        reader_.DropComment();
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
        if (static_cast<std::size_t>(*index) > highestIndex_) {
            highestIndex_ = static_cast<std::size_t>(*index);
            highestIndexLine_ = reader_.LineNumber();
        }
        return static_cast<std::uint32_t>(*index - 1);
    }

    TextReader reader_;
    PolygonSoup soup_;
    ObjNotes notes_;
    NavTag material_;
    std::string_view materialName_;  // As the file spells it.
    std::size_t materialLine_ = 0;
    std::uint32_t tag_ = kNone;  // The number of material_, once a face has used it.
    std::size_t highestIndex_ = 0;
    std::size_t highestIndexLine_ = 0;
};

}  // namespace

PolygonSoup ParseObj(std::string bytes, const std::string& file, const std::string& encoding) {
    return ObjParser(std::move(bytes), file, encoding).Parse();
}

}  // namespace wend::detail
