#include "bake/level/level_survey.h"

#include "core/format_number.h"

namespace wend::detail {
namespace {

constexpr std::size_t kMaxLevelTriangles = 50'000'000;
// Leaves room for a tile and its border between the level and the end of the lattice.
constexpr float kMaxLevelCoordinate = 400'000;

Error FaultOfCorner(const LevelGeometry& level, std::size_t corner) {
    const std::uint32_t index = level.indices[corner];
    const auto fail = [&](ErrorCode code, const std::string& fault) {
        return Error{
            code, "triangle " + std::to_string(corner / 3) + " uses vertex " + std::to_string(index) + fault};
    };
    if (index >= level.vertices.size()) {
        return fail(ErrorCode::InvalidMesh, ", but there are only " + std::to_string(level.vertices.size()));
    }
    const Vec3f vertex = level.vertices[index];
    if (!IsFinite(vertex)) return fail(ErrorCode::InvalidMesh, ", which is NaN or infinite");
    return fail(ErrorCode::LimitExceeded,
                ", which is more than " + FormatNumber(kMaxLevelCoordinate / 1000) +
                    " km from the origin; move the level, or shrink it with --scale");
}

Status CheckTriangleTags(const LevelGeometry& level) {
    if (!level.triangleTags.empty() && level.triangleTags.size() != level.indices.size() / 3) {
        return Error{ErrorCode::InvalidMesh,
                     "the level has " + std::to_string(level.indices.size() / 3) + " triangles but " +
                         std::to_string(level.triangleTags.size()) + " triangle tags"};
    }
    for (std::size_t triangle = 0; triangle < level.triangleTags.size(); ++triangle) {
        if (level.triangleTags[triangle] < level.tags.size()) continue;
        return Error{ErrorCode::InvalidMesh, "triangle " + std::to_string(triangle) + " uses tag " +
                                                 std::to_string(level.triangleTags[triangle]) +
                                                 ", but there are only " + std::to_string(level.tags.size())};
    }
    return {};
}

/// How a level's surface is spread over the directions.
struct LevelShape {
    Box3f bounds;
    double facingUp = 0;  ///< With the next three, areas as seen from that side.
    double facingDown = 0;
    double facingPlusZ = 0;
    double facingPlusX = 0;
    double volume = 0;  ///< Doubled, like the areas. Negative if the surface is closed and faces inward.
    std::uint32_t hugeTriangles = 0;
};

void AddToShape(const Facet& facet, LevelShape& shape) {
    constexpr double kHugeArea = 50;
    const auto [x, y, z] = facet.AreaNormal();
    shape.bounds.Include(facet.Bounds());
    shape.facingUp += std::max(y, 0.0);
    shape.facingDown += std::max(-y, 0.0);
    shape.facingPlusZ += std::max(z, 0.0);
    shape.facingPlusX += std::max(x, 0.0);
    shape.volume += y * (facet.y[0] + facet.y[1] + facet.y[2]) / 3;
    if (x * x + y * y + z * z > 4 * kHugeArea * kHugeArea) ++shape.hugeTriangles;
}

/// Levels have more floor than ceiling. One made of solids has as much of each, and turned inside out it
/// is a set of rooms too low to stand in.
bool LooksInsideOut(const LevelShape& shape, const AgentShape& agent) {
    if (shape.facingDown > 1.15 * shape.facingUp) return true;
    const bool isClosed = std::abs(shape.facingDown - shape.facingUp) < 1e-3 * shape.facingUp;
    return isClosed && shape.volume < -0.01 * shape.facingUp && -shape.volume < agent.height * shape.facingUp;
}

std::string HintFor(const LevelShape& shape, std::uint32_t triangleCount, const AgentShape& agent) {
    const Vec3f size = shape.bounds.max - shape.bounds.min;
    const float width = std::max(size.x, size.z);
    // Levels are wider than they are tall, and have more floor than wall facing any one way.
    if (shape.facingPlusZ > 1.2 * std::max(shape.facingUp, shape.facingPlusX) && size.z < size.y) {
        return "the level looks Z-up: try --up z";
    }
    if (LooksInsideOut(shape, agent)) return "the level looks inside out: try --flip";
    // Wide land is low and has coarse triangles too, but not as tall a skyline with them.
    const bool isGiant = width > 1500 || (width > 400 && size.y > 100);
    if (isGiant && shape.hugeTriangles > triangleCount / 2) {
        return "the level is " + FormatNumber(std::round(width)) +
               " m wide and may be in centimetres: try --scale 0.01";
    }
    if (width < 4 * agent.radius)
        return "the level is only " + FormatNumber(width, 4) + " m wide: try --scale";
    return {};
}

}  // namespace

Status CheckLevel(const LevelGeometry& level) {
    if (level.indices.empty()) return Error{ErrorCode::NoWalkableGround, "the level has no triangles"};
    if (level.indices.size() % 3 != 0) {
        return Error{ErrorCode::InvalidMesh, "the level has " + std::to_string(level.indices.size()) +
                                                 " indices, which is not three for each triangle"};
    }
    if (level.indices.size() / 3 > kMaxLevelTriangles) {
        return Error{ErrorCode::LimitExceeded,
                     "the level has more than " + std::to_string(kMaxLevelTriangles) + " triangles"};
    }
    const auto isNear = [](Vec3f at) {
        return std::abs(at.x) <= kMaxLevelCoordinate && std::abs(at.y) <= kMaxLevelCoordinate &&
               std::abs(at.z) <= kMaxLevelCoordinate;
    };
    for (std::size_t corner = 0; corner < level.indices.size(); ++corner) {
        const std::uint32_t index = level.indices[corner];
        if (index < level.vertices.size() && isNear(level.vertices[index])) continue;
        return FaultOfCorner(level, corner);
    }
    return CheckTriangleTags(level);
}

LevelSurvey SurveyLevel(const LevelFacets& facets) {
    LevelSurvey survey;
    LevelShape shape;
    for (std::uint32_t triangle = 0; triangle < facets.Count(); ++triangle) {
        const Facet facet = facets(triangle);
        AddToShape(facet, shape);
        if (!facets.plan->MayBeGround(facet)) continue;
        survey.walkableBounds.Include(facet.Bounds());
        survey.walkableArea += facet.AreaNormal()[1] / 2;
    }
    survey.hint = HintFor(shape, facets.Count(), facets.plan->agent);
    return survey;
}

Error NoGroundFor(const AgentShape& agent) {
    return {ErrorCode::NoWalkableGround, "the level has no walkable ground for an agent of radius " +
                                             FormatNumber(agent.radius) + " m and height " +
                                             FormatNumber(agent.height) + " m"};
}

std::string HintForOutcome(const LevelSurvey& survey, double groundArea, const AgentShape& agent) {
    constexpr double kFewBodies = 100;
    constexpr double kSmallShare = 0.2;
    const double bodyArea = 4.0 * agent.radius * agent.radius;
    if (groundArea >= kSmallShare * survey.walkableArea || groundArea >= kFewBodies * bodyArea) return {};
    return "only " + FormatNumber(groundArea, 1) + " of its " + FormatNumber(survey.walkableArea, 1) +
           " square metres of floor have room, so the level may be too small for the body: try --scale or "
           "--radius";
}

}  // namespace wend::detail
