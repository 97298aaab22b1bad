#include <algorithm>
#include <filesystem>

#include "core/files.h"
#include "core/maths/standard_floats.h"
#include "core/system/paths.h"
#include "core/utf8.h"
#include "io/detour/demo_areas.h"
#include "io/soup/parse.h"
#include "io/soup/polygon_soup.h"
#include "io/text/input_limits.h"
#include "io/text/text.h"
#include "io/text/text_reader.h"
#include "io/text/to_utf8.h"
#include "navdata/meshing/mesh_limits.h"
#include "navdata/meshing/outline.h"

namespace wend {
namespace detail {
namespace {

class GsetParser {
public:
    GsetParser(std::string bytes, const std::string& file, float scale)
        : reader_(std::move(bytes), file, Decoding::OfSettings()), scale_(scale) {}

    GsetFile Parse() {
        while (reader_.NextLine()) {
            const std::string keyword = ToLower(reader_.Word());
            if (keyword.starts_with('#')) continue;
            if (keyword == "f") {
                gset_.levelPath = reader_.Rest();
                gset_.levelLine = reader_.LineNumber();
                continue;
            }
            reader_.DropComment();
            if (keyword == "c") {
                ReadLink();
            } else if (keyword == "v") {
                ReadVolume();
            } else if (keyword == "s") {
                ReadSettings();
            } else {
                reader_.RefuseWord(keyword, "a line that starts with f, s, c or v");
            }
            if (!reader_.AtEndOfLine()) reader_.RefuseWord(reader_.Word(), "the end of the line");
        }
        if (gset_.levelPath.empty()) Refuse(reader_.File(), "no line 'f PATH' names the level");
        return std::move(gset_);
    }

private:
    float Length(const char* what) { return reader_.Coordinate(what) * scale_; }
    Vec3f Position(const char* what) { return reader_.Position(what) * scale_; }
    int Area() { return static_cast<int>(reader_.Integer("an area", 0, 63)); }

    void ReadLink() {
        LinkDesc link{.from = Position("the link's start"), .to = Position("the link's end")};
        const float radius = Length("the link's radius");
        if (radius < 0) reader_.Refuse("the link's radius is negative");
        gset_.settings.linkRadii.push_back(radius);
        link.twoWay = reader_.Integer("whether the link is two-way", 0, 1) == 1;
        const int area = Area();
        link.tag = DemoAreaTag(area, static_cast<int>(reader_.Integer("flags", 0, 0xFFFF)));
        gset_.settings.links.push_back(link);
    }

    void ReadVolume() {
        const std::string place = reader_.Place();
        const std::int64_t count = reader_.Integer("a corner count", 3, kMaxPolygonCorners);
        const int area = Area();
        BakeVolume volume{.tag = DemoAreaTag(area, DemoFlagsOf(area)), .isHole = area == 0};
        volume.prism.bottom = Length("the volume's bottom");
        volume.prism.top = Length("the volume's top");
        for (std::int64_t k = 0; k < count; ++k) {
            reader_.SeekWord();
            volume.prism.outline.push_back(Position("a corner of the volume").Plan());
        }
        Require(MakeLatticePrism(volume.prism), place);
        gset_.settings.volumes.push_back(std::move(volume));
    }

    void ReadSettings() {
        BakeSettings& settings = gset_.settings;
        settings.cellSize = Length("the cell size");
        settings.cellHeight = Length("the cell height");
        settings.agent.height = Length("the agent's height");
        settings.agent.radius = Length("the agent's radius");
        settings.agent.climb = Length("the agent's climb");
        settings.agent.slopeDegrees = reader_.Coordinate("the slope");
        const float islandSide = reader_.Coordinate("the least region size") * settings.cellSize;
        settings.minIslandArea = islandSide * islandSide;
        // These tune Recast's regions, polygons and detail mesh, which Wend makes in its own way.
        for (int k = 0; k < 7; ++k) reader_.Number("one of the 21 settings");
        settings.sector = {Position("the bounds").Plan(), Position("the bounds").Plan()};
        reader_.Number("the tile size");
    }

    TextReader reader_;
    float scale_;
    GsetFile gset_;
};

/// RecastDemo writes the path as seen from its working directory, which the file does not record.
std::string FindGsetLevel(const std::string& gsetPath, const GsetFile& gset, const std::string& encoding) {
    std::string named = gset.levelPath;
    if (!encoding.empty() && !IsUtf8(named)) named = ToUtf8(named, encoding, gsetPath, gset.levelLine);
    std::ranges::replace(named, '\\', '/');
    for (const std::string& candidate : {PathBeside(gsetPath, named), PathBeside(gsetPath, FileNameOf(named)),
                                         PathBeside(gsetPath, "../" + named), named}) {
        if (std::error_code unknown; std::filesystem::is_regular_file(ToPath(candidate), unknown))
            return candidate;
    }
    if (!IsUtf8(named)) {
        Refuse(gsetPath + ":" + std::to_string(gset.levelLine),
               Decoding::OfMesh().NotUtf8("cannot find its level " + Quoted(named) + ", whose name"));
    }
    Refuse(gsetPath, "cannot find its level " + Quoted(named) + "; put it beside this file",
           ErrorCode::FileAccess);
}

/// RecastDemo saves the level's own bounds unless they were edited.
bool HoldsWholeLevel(const BakeRectangle& bounds, const LevelGeometry& level) {
    constexpr float kRounding = 0.01F;
    const bool unset = !(bounds.min.x < bounds.max.x && bounds.min.z < bounds.max.z);
    return unset || std::ranges::all_of(level.vertices, [&](Vec3f p) {
               return std::max({bounds.min.x - p.x, p.x - bounds.max.x, bounds.min.z - p.z,
                                p.z - bounds.max.z}) < kRounding;
           });
}

}  // namespace

GsetFile ParseGset(std::string bytes, const std::string& file, float metresPerUnit) {
    CheckCoordSystem({.metresPerUnit = metresPerUnit});
    return GsetParser(std::move(bytes), file, metresPerUnit).Parse();
}

}  // namespace detail

Result<GeometrySet> ReadGeometrySet(const std::string& path, float metresPerUnit,
                                    const std::string& encoding) {
    const detail::StandardFloats floats;
    using namespace detail;
    return Guarded<Result<GeometrySet>>(path, [&] {
        GsetFile gset = ParseGset(Require(ReadFile(path, kMaxSettingsBytes)), path, metresPerUnit);
        GeometrySet set{Require(ReadLevel(FindGsetLevel(path, gset, encoding),
                                          {.metresPerUnit = metresPerUnit}, encoding)),
                        std::move(gset.settings)};
        if (set.settings.sector && HoldsWholeLevel(*set.settings.sector, set.level))
            set.settings.sector.reset();
        return set;
    });
}

}  // namespace wend
