#include "support/passages/floor_plan.h"

#include <numbers>

#include "support/passages/crowd_layout.h"

namespace wend::test::passages {

Vec3f Pen::Offset(float ahead, float aside, float up) const {
    const float cosine = std::cos(heading);
    const float sine = std::sin(heading);
    return at + Vec3f{ahead * cosine - aside * sine, up, ahead * sine + aside * cosine};
}

FloorPlan::FloorPlan(const Placement& placement, float wall) : placement_(placement), wall_(wall) {
    builder_.SetAgentShape({.radius = wall / 2});
}

void FloorPlan::Add(std::initializer_list<Vec3f> corners) {
    std::vector<Vec3f> placed;
    for (const Vec3f corner : corners) placed.push_back(InWorld(corner));
    builder_.AddPolygon(placed);
}

void FloorPlan::Extend(Pen& pen, const Pen& end) {
    Add({pen.Offset(0, -pen.width / 2), end.Offset(0, -end.width / 2), end.Offset(0, end.width / 2),
         pen.Offset(0, pen.width / 2)});
    passageLength_ += Distance(pen.at, end.at);
    pen = end;
}

void FloorPlan::Run(Pen& pen, float length, float rise) {
    if (rise == 0) runs_.push_back({pen, length, -pen.width / 2, pen.width / 2});
    Extend(pen, pen.Moved(length, 0, rise));
}

void FloorPlan::Taper(Pen& pen, float length, float width) {
    Extend(pen, {pen.Offset(length, 0), pen.heading, width});
}

void FloorPlan::Turn(Pen& pen, float radians) {
    if (std::fabs(radians) > std::numbers::pi_v<float> / 2 + 0.001F) {
        Turn(pen, radians / 2);
        Run(pen, wall_);
        Turn(pen, radians / 2);
        return;
    }
    const float inward = std::copysign(pen.width / 2, radians);
    const Pen pivot = pen.Moved(0, inward).Turned(radians);
    const Pen end = pivot.Moved(0, -inward);
    const float mitre = pen.width * std::tan(std::fabs(radians) / 2);
    Add({pivot.at, pen.Offset(0, -inward), pen.Offset(mitre, -inward), end.Offset(0, -inward)});
    passageLength_ += mitre;
    pen = end;
}

Area FloorPlan::Room(const Pen& pen, float depth, float low, float high) {
    Add({pen.Offset(0, low), pen.Offset(depth, low), pen.Offset(depth, high), pen.Offset(0, high)});
    return {pen, depth, low, high};
}

void FloorPlan::Ladder(Vec3f foot, Vec3f top, std::uint32_t capacity) {
    builder_.AddLink({.from = InWorld(foot),
                      .to = InWorld(top),
                      .twoWay = true,
                      .traversal = LinkTraversalKind::Ladder,
                      .capacity = capacity});
    passageLength_ += Distance(foot, top);
}

NavData FloorPlan::Build() const {
    return OrThrow(builder_.Build());
}

}  // namespace wend::test::passages
