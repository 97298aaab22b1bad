#include "cli/floors.h"

#include <algorithm>
#include <vector>

#include "cli/console.h"
#include "io/text/input_error.h"
#include "wend/query/triangle_from_pos_query.h"

namespace wend::cli {
namespace {

/// The heights of the floors within `sideways` of the point, from the lowest up.
std::vector<float> ListFloors(const Database& database, Vec2f point, float sideways) {
    const Box3f bounds = database.GetBounds();
    TriangleFromPosQuery<> query;
    query.BindToDatabase(&database);
    query.SetHookingTolerance({.up = bounds.max.y - bounds.min.y + 1, .down = 0, .sideways = sideways});
    // Looking sideways would find one sloping floor again a little higher.
    const float leastGap = 0.1F + 2 * sideways;
    std::vector<float> heights;
    float from = bounds.min.y - 0.01F;
    while (from <= bounds.max.y) {
        query.Initialize({point.x, from, point.z});
        query.PerformQueryBlocking();
        if (query.GetResult() != TriangleFromPosResult::Found) break;
        heights.push_back(query.GetPosOnMesh().y);
        from = std::max(from, heights.back()) + leastGap;
    }
    return heights;
}

}  // namespace

std::optional<float> FindOnlyFloor(const Database& database, Vec2f point, const std::string& place) {
    const Box3f bounds = database.GetBounds();
    if (bounds.IsEmpty()) return std::nullopt;
    if (bounds.min.y == bounds.max.y) return bounds.min.y;
    std::vector<float> heights = ListFloors(database, point, 0);
    if (heights.empty()) heights = ListFloors(database, point, HookingTolerance().sideways);
    if (heights.empty()) return std::nullopt;
    if (heights.size() == 1) return heights[0];
    std::string list;
    for (const float height : heights) list += (list.empty() ? "" : ", ") + Rounded(height);
    detail::Refuse(place, Counted(heights.size(), "floor") + " lie at " + Rounded(point.x) + "," +
                              Rounded(point.z) + ", at heights " + list + "; give X,Y,Z");
}

}  // namespace wend::cli
