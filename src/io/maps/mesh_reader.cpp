#include "io/maps/mesh_reader.h"

#include "io/text/input_limits.h"
#include "io/text/text.h"
#include "io/text/text_reader.h"
#include "navdata/meshing/mesh_limits.h"

namespace wend::detail {
namespace {

/// Line ends mean nothing in this format. Neighbours are checked but not used: they follow from the
/// vertices. Nothing is reserved from the header's counts.
class MeshFileParser {
public:
    MeshFileParser(std::string bytes, const std::string& file, const std::string& encoding)
        : reader_(std::move(bytes), file, Decoding::OfMesh(encoding)) {
        soup_.file = file;
        soup_.tags.NumberOf({});
    }

    PolygonSoup Parse() {
        ReadHeader();
        for (std::int64_t k = 0; k < vertexCount_; ++k) ReadVertex();
        for (std::int64_t k = 0; k < polygonCount_; ++k) ReadPolygon();
        if (reader_.SeekWord()) reader_.Refuse("the file goes on after the polygons that its header counts");
        return std::move(soup_);
    }

private:
    std::int64_t Integer(const char* what, std::int64_t least, std::int64_t most) {
        reader_.SeekWord();
        return reader_.Integer(what, least, most);
    }
    float Coordinate() {
        reader_.SeekWord();
        return reader_.Coordinate("a vertex");
    }

    void ReadHeader() {
        reader_.SeekWord();
        if (const std::string_view word = reader_.Word(); ToLower(word) != "mesh") {
            reader_.RefuseWord(word, "the word 'mesh' with which a navmesh of this format starts");
        }
        version_ = Integer("a version", 2, 3);
        vertexCount_ = Integer("a vertex count", 0, kMaxInputVertices);
        polygonCount_ = Integer("a polygon count", 0, kMaxLevelTriangles);
    }

    void ReadVertex() {
        soup_.vertices.push_back({Coordinate(), 0, Coordinate()});
        if (version_ == 3) return;
        for (std::int64_t left = Integer("a count of polygons", 0, kMaxLevelTriangles); left > 0; --left) {
            Integer("a polygon number", -1, polygonCount_ - 1);
        }
    }

    void ReadPolygon() {
        const bool walkable = version_ == 2 || Integer("a walkable flag", 0, 1) == 1;
        const auto count = static_cast<std::uint32_t>(Integer("a corner count", 3, kMaxPolygonCorners));
        const auto line = static_cast<std::uint32_t>(reader_.LineNumber());
        const std::int64_t base = version_ == 3 ? 1 : 0;
        for (std::uint32_t k = 0; k < count; ++k) {
            const std::int64_t vertex = Integer("a vertex number", base, vertexCount_ - 1 + base) - base;
            if (walkable) soup_.corners.push_back(static_cast<std::uint32_t>(vertex));
        }
        for (std::uint32_t k = 0; k < count; ++k) {
            Integer("a neighbour", version_ == 3 ? -polygonCount_ : -1, polygonCount_ - 1 + base);
        }
        if (walkable) soup_.polygons.push_back({count, 0, line});
        reader_.CheckLimit(soup_.TriangleCount(), kMaxImportedTriangles, "triangles");
    }

    TextReader reader_;
    PolygonSoup soup_;
    std::int64_t version_ = 0;
    std::int64_t vertexCount_ = 0;
    std::int64_t polygonCount_ = 0;
};

}  // namespace

PolygonSoup ParseMeshFile(std::string bytes, const std::string& file, const std::string& encoding) {
    return MeshFileParser(std::move(bytes), file, encoding).Parse();
}

}  // namespace wend::detail
