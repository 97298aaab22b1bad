#include <span>

#include "io/gltf/gltf_maker.h"
#include "support/placement.h"

namespace wend::test {
namespace {

using Quad = std::array<Vec3f, 4>;

/// The faces of a box of 4 x 3 x 4 m, wound outward: its bottom, its top and its walls.
std::vector<Quad> BoxFaces(const Placement& at, double x = 0) {
    const std::array<Vec3f, 4> low{at.At(x, 0), at.At(x + 4, 0), at.At(x + 4, 4), at.At(x, 4)};
    const Vec3f up{0, 3, 0};
    std::vector<Quad> faces{low, {low[3] + up, low[2] + up, low[1] + up, low[0] + up}};
    for (std::size_t k = 0; k < 4; ++k)
        faces.push_back({low[k], low[k] + up, low[(k + 1) % 4] + up, low[(k + 1) % 4]});
    return faces;
}

/// A square of 4 m that faces down.
Quad SheetFacingDown(const Placement& at, double x) {
    return BoxFaces(at, x)[0];
}

class GltfSides : public ::testing::TestWithParam<Placement> {
protected:
    GltfSides() {
        gltf_.root["materials"] = {{{"name", "sheet"}, {"doubleSided", true}}, {{"name", "plain"}}};
    }

    /// No two faces share a vertex, as when each has its own normal.
    GltfJson Faces(std::span<const Quad> faces, int material = 0) {
        std::vector<Vec3f> points;
        std::vector<std::uint32_t> corners;
        for (const Quad& face : faces) {
            for (const std::uint32_t k : {0, 1, 2, 0, 2, 3}) corners.push_back(points.size() + k);
            points.insert(points.end(), face.begin(), face.end());
        }
        GltfJson primitive = gltf_.Primitive(points, corners);
        primitive["material"] = material;
        return primitive;
    }

    void Expect(std::size_t triangles, double areaFacingUp) const {
        const LevelGeometry level = ValueOf(gltf_.Read());
        EXPECT_EQ(level.indices.size(), 3 * triangles);
        EXPECT_EQ(level.triangleTags.size(), triangles);
        EXPECT_NEAR(AreaFacingUp(level), areaFacingUp, 0.02);
    }

    GltfMaker gltf_;
};
INSTANTIATE_TEST_SUITE_P(Every, GltfSides, ::testing::ValuesIn(kPlacements),
                         [](const auto& placed) { return std::string(placed.param.name); });

TEST_P(GltfSides, ASheetHasABackIfItsMaterialSaysSo) {
    gltf_.AddObject(
        {Faces({{SheetFacingDown(GetParam(), 9)}}, 1), Faces({{SheetFacingDown(GetParam(), 0)}})});
    Expect(6, 16);
    const LevelGeometry level = ValueOf(gltf_.Read());
    EXPECT_TRUE(level.tags[level.triangleTags.back()].Is("sheet"));
}

TEST_P(GltfSides, ASolidHasNoInnerFloorHoweverItIsSplitUp) {
    const std::vector<Quad> box = BoxFaces(GetParam());
    const std::span faces(box);
    gltf_.AddObject({Faces(faces)}, {{"scale", {-1, 1, 1}}});
    Expect(12, 16);
    gltf_.AddObject({Faces(faces.first(2)), Faces(faces.subspan(2), 1)}, {{"translation", {0, 10, 0}}});
    Expect(24, 32);
    gltf_.AddObject({Faces(faces.first(3))}, {{"translation", {0, 20, 0}}});
    gltf_.AddObject({Faces(faces.subspan(3))}, {{"translation", {0, 20, 0}}});
    Expect(36, 48);
}

TEST_P(GltfSides, SolidsStaySoWhenOthersAndSheetsTouchThem) {
    std::vector<Quad> faces = BoxFaces(GetParam());
    std::ranges::copy(BoxFaces(GetParam(), 4), std::back_inserter(faces));
    faces.push_back(SheetFacingDown(GetParam(), 8));
    faces.push_back({faces[0][0], faces[0][0], faces[0][1], faces[0][1]});
    gltf_.AddObject({Faces(faces)});
    Expect(24 + 4 + 2, 48);
}

/// Replaces a face by `count` x `count` smaller ones, which go to the end.
void DivideFace(std::vector<Quad>& faces, std::size_t index, int count) {
    const Quad face = faces[index];
    faces.erase(faces.begin() + static_cast<std::ptrdiff_t>(index));
    const auto at = [&](int u, int v) {
        const auto share = [&](int part) { return static_cast<float>(part) / static_cast<float>(count); };
        return Lerp(Lerp(face[0], face[1], share(u)), Lerp(face[3], face[2], share(u)), share(v));
    };
    for (int u = 0; u < count; ++u) {
        for (int v = 0; v < count; ++v)
            faces.push_back({at(u, v), at(u + 1, v), at(u + 1, v + 1), at(u, v + 1)});
    }
}

TEST_P(GltfSides, TJunctionsDoNotOpenASolidButAHatchDoes) {
    std::vector<Quad> faces = BoxFaces(GetParam());
    DivideFace(faces, 2, 7);
    gltf_.AddObject({Faces(faces)});
    Expect(2 * faces.size(), 16);
    faces.erase(faces.end() - 17);
    gltf_.root["meshes"][0]["primitives"][0] = Faces(faces);
    Expect(4 * faces.size(), 32);
}

TEST_P(GltfSides, CracksDoNotOpenASolid) {
    std::vector<Quad> faces = BoxFaces(GetParam());
    for (Vec3f& corner : faces[1]) corner.y += 0.04F;
    gltf_.AddObject({Faces(faces)});
    Expect(12, 16);

    // Each face stands a centimetre out, as an object of its own.
    faces = BoxFaces(GetParam(), 10);
    for (Quad& face : faces) {
        const Vec3f normal = Cross(face[1] - face[0], face[2] - face[0]);
        for (Vec3f& corner : face) corner = corner + normal * (0.01F / Length(normal));
        gltf_.AddObject({Faces({{face}})});
    }
    Expect(24, 32);
}

TEST_P(GltfSides, TwoSheetsACrackApartKeepTheirBacks) {
    std::vector<Quad> faces = BoxFaces(GetParam());
    faces.resize(2);
    for (Vec3f& corner : faces[1]) corner.y -= 2.98F;
    gltf_.AddObject({Faces(faces)});
    Expect(8, 32);
}

TEST_P(GltfSides, TilesThatAreWoundEitherWayMakeOneFloor) {
    for (const int count : {2, 3, 4, 16, 30}) {
        std::vector<Quad> faces{SheetFacingDown(GetParam(), 0)};
        DivideFace(faces, 0, count);
        for (int k = 0; k < count * count; ++k) {
            if ((k % count + k / count) % 2 == 0) std::ranges::reverse(faces[k]);
        }
        gltf_.root["meshes"][0]["primitives"][0] = Faces(faces);
        gltf_.root["nodes"][0]["mesh"] = 0;
        Expect(4 * faces.size(), 16);
    }
}

TEST_P(GltfSides, ABoxThatIsInsideOutHasAFloorAndATop) {
    std::vector<Quad> faces = BoxFaces(GetParam());
    for (Quad& face : faces) std::ranges::reverse(face);
    gltf_.AddObject({Faces(faces)});
    Expect(24, 32);
}

TEST_P(GltfSides, ABoxWithADoorwayHasAFloor) {
    std::vector<Quad> faces = BoxFaces(GetParam());
    faces.pop_back();
    gltf_.AddObject({Faces(faces)});
    Expect(20, 32);
}

TEST_P(GltfSides, ABoxWhoseTopIsWoundWronglyCanBeStoodOn) {
    std::vector<Quad> faces = BoxFaces(GetParam());
    std::ranges::reverse(faces[1]);
    gltf_.AddObject({Faces(faces)});
    Expect(24, 32);
}

}  // namespace
}  // namespace wend::test
