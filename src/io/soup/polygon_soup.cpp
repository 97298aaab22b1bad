#include "io/soup/polygon_soup.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "core/format_number.h"
#include "io/text/input_error.h"
#include "io/text/input_limits.h"
#include "io/text/text.h"
#include "navdata/meshing/triangulate.h"
#include "wend/navdata/nav_data_builder.h"

namespace wend::detail {
namespace {

template <class Visit>
void ForEachPolygon(const PolygonSoup& soup, const Visit& visit) {
    std::span<const std::uint32_t> rest = soup.corners;
    for (const PolygonSoup::Polygon& polygon : soup.polygons) {
        visit(polygon, rest.first(polygon.cornerCount));
        rest = rest.subspan(polygon.cornerCount);
    }
}

/// The builder numbers polygons, but people look for lines.
void RefuseCrossedPolygon(const PolygonSoup& soup, const CoordSystem& coords) {
    ForEachPolygon(soup, [&](const PolygonSoup::Polygon& polygon, std::span<const std::uint32_t> corners) {
        std::vector<Vec3f> ring;
        for (const std::uint32_t corner : corners) ring.push_back(coords.ToWend(soup.vertices[corner]));
        if (WorkMesh scratch; !AddPolygon(scratch, ring, 0)) {
            Refuse(soup.file + ":" + std::to_string(polygon.line), "seen from above, the face crosses itself",
                   ErrorCode::InvalidOutline);
        }
    });
}

/// Either winding will do.
bool IsConvexInPlan(std::span<const Vec3f> ring) {
    bool turnsLeft = false;
    bool turnsRight = false;
    for (std::size_t k = 0; k < ring.size(); ++k) {
        const Vec3f corner = ring[(k + 1) % ring.size()];
        const float turn = Cross((corner - ring[k]).Plan(), (ring[(k + 2) % ring.size()] - corner).Plan());
        turnsLeft = turnsLeft || turn > 0;
        turnsRight = turnsRight || turn < 0;
    }
    return !turnsLeft || !turnsRight;
}

/// The polygon as seen along its normal, at a size that suits the lattice, so that the triangulator for
/// ground serves for walls too. Its inside is on the left, and each height is the corner's number.
std::vector<Vec3f> SeenFromTheFront(std::span<const Vec3f> ring) {
    constexpr float kSize = 1000;
    float extent = 0;
    for (const Vec3f corner : ring) extent = std::max(extent, Distance(ring[0], corner));
    if (!(extent > 1e-20F)) return {};
    std::vector<Vec3f> flat;
    for (const Vec3f corner : ring) flat.push_back((corner - ring[0]) * (kSize / extent));
    Vec3f normal;
    for (std::size_t k = 2; k < flat.size(); ++k) normal = normal + Cross(flat[k - 1], flat[k]);
    const float most = std::max({std::fabs(normal.x), std::fabs(normal.y), std::fabs(normal.z)});
    for (std::size_t k = 0; k < flat.size(); ++k) {
        const Vec3f p = flat[k];
        const auto seen = [&](float u, float v, float facing) {
            return Vec3f{facing < 0 ? -u : u, static_cast<float>(k), v};
        };
        flat[k] = most == std::fabs(normal.y)   ? seen(p.z, p.x, normal.y)
                  : most == std::fabs(normal.x) ? seen(p.y, p.z, normal.x)
                                                : seen(p.x, p.y, normal.z);
    }
    return flat;
}

/// Appends the triangles of a concave polygon. False if it is convex, or too crooked to have an inside.
bool AddConcave(std::span<const std::uint32_t> corners, LevelGeometry& level) {
    if (corners.size() == 3) return false;
    std::vector<Vec3f> ring;
    for (const std::uint32_t corner : corners) ring.push_back(level.vertices[corner]);
    const std::vector<Vec3f> flat = SeenFromTheFront(ring);
    WorkMesh mesh;
    if (IsConvexInPlan(flat) || !AddPolygon(mesh, flat, 0)) return false;
    for (const WorkTriangle& triangle : mesh.triangles) {
        for (const std::uint32_t vertex : triangle.vertex) {
            level.indices.push_back(corners[static_cast<std::size_t>(mesh.vertices[vertex].y)]);
        }
    }
    return true;
}

}  // namespace

void CheckCoordSystem(const CoordSystem& coords) {
    if (std::isfinite(coords.metresPerUnit) && coords.metresPerUnit > 0) return;
    Refuse({}, "the scale must be finite and above 0", ErrorCode::InvalidArgument);
}

CoordSystem WithoutUpAxis(CoordSystem coords) {
    coords.up = UpAxis::Y;
    return coords;
}

Vec3f ToWendChecked(Vec3f position, const CoordSystem& coords, const std::string& file) {
    const Vec3f converted = coords.ToWend(position);
    if (IsInRange(converted)) return converted;
    const std::string place = "the vertex (" + FormatNumber(position.x) + ", " + FormatNumber(position.y) +
                              ", " + FormatNumber(position.z) + ")";
    if (!IsFinite(position)) Refuse(file, place + " is not finite");
    Refuse(file, place + " is beyond the limit of 500 km from the origin; is --scale right?",
           ErrorCode::LimitExceeded);
}

AgentShape ImportedBody(const ImportSettings& settings, AgentShape stated) {
    stated.radius = settings.radius.value_or(stated.radius);
    stated.height = settings.height.value_or(stated.height);
    if (settings.height && !(stated.height > 0))
        Refuse({}, "the height of the body must be above 0", ErrorCode::InvalidArgument);
    return stated;
}

NavData SoupToNavData(const PolygonSoup& soup, const ImportSettings& settings) {
    CheckLimit(soup.file, soup.TriangleCount(), kMaxImportedTriangles, "triangles");
    NavDataBuilder builder;
    builder.SetAgentShape(ImportedBody(settings));
    builder.SetWeldHeight(settings.weldHeight);
    builder.SetMaxEdgeLength(settings.maxEdgeLength);
    std::vector<Vec3f> ring;
    ForEachPolygon(soup, [&](const PolygonSoup::Polygon& polygon, std::span<const std::uint32_t> corners) {
        ring.clear();
        for (const std::uint32_t corner : corners) {
            ring.push_back(ToWendChecked(soup.vertices[corner], settings.coords, soup.file));
        }
        builder.AddPolygon(ring, soup.tags.Tags()[polygon.tag]);
    });
    for (LinkDesc link : soup.links) {
        link.from = ToWendChecked(link.from, settings.coords, soup.file);
        link.to = ToWendChecked(link.to, settings.coords, soup.file);
        link.fromSpan = settings.coords.ToWend(link.fromSpan);
        link.toSpan = settings.coords.ToWend(link.toSpan);
        builder.AddLink(link);
    }
    Result<NavData> built = builder.Build();
    if (!built && built.GetError().code == ErrorCode::InvalidOutline) {
        RefuseCrossedPolygon(soup, settings.coords);
    }
    if (!built && built.GetError().code == ErrorCode::NoWalkableGround && !soup.polygons.empty()) {
        Refuse(soup.file, "no face has any area when seen from above; if Z is up in this file, pass --up z",
               ErrorCode::NoWalkableGround);
    }
    return Require(std::move(built), soup.file);
}

SoupFaults SurveySoup(const PolygonSoup& soup, const ImportSettings& settings, const NavData& navData) {
    ImportSurvey survey(navData, settings.weldHeight);
    std::vector<Vec3f> ring;
    ForEachPolygon(soup, [&](const PolygonSoup::Polygon& polygon, std::span<const std::uint32_t> corners) {
        ring.clear();
        for (const std::uint32_t corner : corners)
            ring.push_back(settings.coords.ToWend(soup.vertices[corner]));
        if (IsConvexInPlan(ring)) survey.CheckFace(ring, soup.tags.Tags()[polygon.tag], polygon.line);
    });
    return {survey.Overlaps(), survey.FindCracks()};
}

LevelGeometry SoupToLevel(PolygonSoup soup) {
    LevelGeometry level{.vertices = std::move(soup.vertices), .tags = ToStdVector(soup.tags.Tags())};
    level.indices.reserve(3 * soup.TriangleCount());
    ForEachPolygon(soup, [&](const PolygonSoup::Polygon& polygon, std::span<const std::uint32_t> corners) {
        if (!AddConcave(corners, level)) {
            for (std::size_t k = 2; k < corners.size(); ++k) {
                level.indices.insert(level.indices.end(), {corners[0], corners[k - 1], corners[k]});
            }
        }
        level.triangleTags.resize(level.indices.size() / 3, polygon.tag);
    });
    return level;
}

}  // namespace wend::detail
