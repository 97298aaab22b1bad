#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "io/soup/import_survey.h"
#include "navdata/meshing/tag_numbering.h"
#include "wend/bake/level_geometry.h"
#include "wend/io/import.h"

namespace wend::detail {

/// The polygons of a text file, in the file's own space.
struct PolygonSoup {
    struct Polygon {
        std::uint32_t cornerCount = 0;
        std::uint32_t tag = 0;
        std::uint32_t line = 0;
    };

    std::string file;
    std::vector<Vec3f> vertices;
    std::vector<std::uint32_t> corners;  ///< Those of each polygon in turn.
    std::vector<Polygon> polygons;
    TagNumbering tags;
    std::vector<LinkDesc> links;

    [[nodiscard]] std::size_t TriangleCount() const { return corners.size() - 2 * polygons.size(); }
};

/// The body that a file states, with what the settings say in place of its sizes.
AgentShape ImportedBody(const ImportSettings& settings, AgentShape stated = {.radius = 0});

/// Takes the polygons as a finished navmesh.
NavData SoupToNavData(const PolygonSoup& soup, const ImportSettings& settings);

struct SoupFaults {
    ImportFaults overlaps;
    ImportFaults cracks;
};
/// What is odd about the navmesh that was made of `soup`. What to do about it depends on the format.
SoupFaults SurveySoup(const PolygonSoup& soup, const ImportSettings& settings, const NavData& navData);

/// Takes the polygons as a level, still in the file's space. Each keeps the side that it faces.
LevelGeometry SoupToLevel(PolygonSoup soup);

/// Refuses a scale that is not finite and above zero.
void CheckCoordSystem(const CoordSystem& coords);
/// A position of the file in Wend's space. Refuses one that is out of range.
Vec3f ToWendChecked(Vec3f position, const CoordSystem& coords, const std::string& file);
/// `coords` for a format that has only plan coordinates.
CoordSystem WithoutUpAxis(CoordSystem coords);

}  // namespace wend::detail
