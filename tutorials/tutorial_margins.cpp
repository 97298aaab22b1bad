// Margins: a path that keeps its distance, and a body that must not touch the fire at all.

#include <cmath>

#include "tutorial.h"
#include "wend/wend.h"

namespace {

using tutorial::Check;

struct FearsFire : wend::SimpleTraverseLogic<> {
    static bool CanTraverseNavTag(void* /*userData*/, const wend::NavTag& tag) { return !tag.Is("fire"); }
};

/// A yard with a fire that leaves 30 cm along one wall, and 4 m along the other.
wend::NavData MakeYard() {
    wend::NavDataBuilder builder;
    builder.AddPolygon({{0, 0, 0}, {20, 0, 0}, {20, 0, 12}, {0, 0, 12}});
    builder.PaintTag(wend::Prism::FromBox({{9, -1, 0.3F}, {11, 1, 8}}), "fire");
    return Check(builder.Build());
}

/// The z at which the path passes the middle of the fire.
float Report(const char* name, const wend::AStarQueryBase& search) {
    Check(search.GetResult() == wend::PathResult::Found, "there is a way past the fire");
    const auto points = search.GetPath().Points();
    std::size_t next = 1;
    while (points[next].position.x < 10) ++next;
    const wend::Vec3f from = points[next - 1].position;
    const wend::Vec3f to = points[next].position;
    const float z = std::lerp(from.z, to.z, (10 - from.x) / (to.x - from.x));
    std::printf("%-22s %5.2f m, %2zu points, passes the fire at z = %.2f\n", name, search.GetPath().Length(),
                points.size(), z);
    return z;
}

}  // namespace

int main() {
    const wend::Database database(MakeYard());
    wend::AStarQuery<FearsFire> search;
    search.BindToDatabase(&database);
    search.Initialize({2, 0, 2}, {18, 0, 2});
    search.PerformQueryBlocking();
    Check(std::fabs(Report("taut", search) - 0.3F) < 0.01F, "the taut path grazes the fire");

    // [margin]
    search.SetMargin(0.5F);  // Or SetMargins(fromWalls, fromGround).
    search.PerformQueryBlocking();
    // [/margin]
    Check(std::fabs(Report("with a margin", search) - 0.15F) < 0.01F, "it takes the middle of the gap");

    // [whole-body]
    search.SetBody({.radius = 0.4F});
    search.SetKeepBodyOffForbiddenGround(true);
    search.PerformQueryBlocking();
    // [/whole-body]
    Check(Report("with the whole body off", search) >= 8.5F, "the gap is closed, and it goes round");
}
