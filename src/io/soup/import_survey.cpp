#include "io/soup/import_survey.h"

#include <algorithm>
#include <cmath>

#include "core/format_number.h"
#include "navdata/meshing/work_mesh.h"
#include "wend/navdata/detail/nav_data_storage.h"

namespace wend::detail {
namespace {

/// No level means a wall to be thinner than this, in metres. Two decimals round by less.
constexpr float kCrackWidth = 0.015F;
/// Beside a shorter wall, a look across could land round the corner.
constexpr float kShortestCrack = 0.2F;
constexpr std::size_t kLooksPerTriangle = 200;

}  // namespace

std::string ImportFaults::Where() const {
    const auto rounded = [](float metres) { return FormatNumber(std::round(100 * metres) / 100); };
    return "x=" + rounded(first.x) + ", z=" + rounded(first.z);
}

ImportSurvey::ImportSurvey(const NavData& navData, float sameFloor)
    : data_(Access::GetStorage(navData)),
      sameFloor_(sameFloor),
      looksLeft_(kLooksPerTriangle * data_.triangles.size()) {
    std::vector<PlanBox> boxes(data_.triangles.size());
    for (std::uint32_t edge = 0; edge < 3 * boxes.size(); ++edge)
        boxes[edge / 3].Include(data_.From(edge).plan);
    tree_.Build(boxes);
}

template <class Visit>
void ImportSurvey::ForEachTriangleAt(Vec3f position, const Visit& visit) {
    if (looksLeft_ == 0 || !IsInRange(position)) return;
    const Point at = ToLattice(position);
    tree_.ForEachOverlap({at, at}, [&](std::uint32_t triangle) {
        looksLeft_ -= std::min<std::size_t>(looksLeft_, 1);
        double area = 0;
        double moment = 0;
        for (std::uint32_t k = 0; k < 3; ++k) {
            const auto share = static_cast<double>(Orient(data_.From(3 * triangle + (k + 1) % 3).plan,
                                                          data_.From(3 * triangle + (k + 2) % 3).plan, at));
            if (share <= 0) return;
            area += share;
            moment += share * data_.From(3 * triangle + k).y;
        }
        if (std::fabs(moment / area - position.y) <= sameFloor_) visit(data_.triangles[triangle]);
    });
}

void ImportSurvey::CheckFace(std::span<const Vec3f> ring, const NavTag& tag, std::uint32_t line) {
    const Vec3f first = ring[1] - ring[0];
    const Vec3f second = ring[2] - ring[0];
    // Rounding could move the middle of a sliver into its neighbour.
    if (std::fabs(Cross(first.Plan(), second.Plan())) < kCrackWidth * (Length(first) + Length(second)))
        return;
    std::size_t layers = 0;
    bool hasOtherTag = false;
    const Vec3f inside = ring[0] + first * 0.31F + second * 0.37F;
    ForEachTriangleAt(inside, [&](const StoredTriangle& triangle) {
        ++layers;
        hasOtherTag = hasOtherTag || data_.tags[triangle.tag] != tag;
    });
    if ((layers > 1 || hasOtherTag) && overlaps_.count++ == 0) overlaps_ = {1, inside, line};
}

ImportFaults ImportSurvey::FindCracks() {
    ImportFaults cracks;
    for (std::uint32_t edge = 0; edge < 3 * data_.triangles.size(); ++edge) {
        if (data_.Twin(edge) != kNone) continue;
        const StoredVertex& start = data_.From(edge);
        const StoredVertex& end = data_.From(NextEdge(edge));
        const Vec2f along = ToMetres(end.plan - start.plan);
        if (Length(along) < kShortestCrack) continue;
        const Vec3f middle = Lerp(ToMetres(start.plan, start.y), ToMetres(end.plan, end.y), 0.5F);
        const Vec3f across = Vec3f{along.z, 0, -along.x} * (kCrackWidth / Length(along));
        int beyond = 0;
        int before = 0;
        ForEachTriangleAt(middle + across, [&](const StoredTriangle&) { ++beyond; });
        if (beyond == 0) continue;
        // Ground that runs on under the wall is an overlap.
        ForEachTriangleAt(middle - across, [&](const StoredTriangle&) { ++before; });
        if (before <= 1 && cracks.count++ == 0) cracks.first = middle;
    }
    return cracks;
}

}  // namespace wend::detail
