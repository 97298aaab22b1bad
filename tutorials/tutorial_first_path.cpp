// A first path: make some ground, and find the way around a pillar.

#include <cmath>
#include <cstdio>

// [first-path]
#include "wend/wend.h"

int main() {
    wend::NavDataBuilder builder;  // Metres, with Y up.
    builder.AddPolygon({{0, 0, 0}, {20, 0, 0}, {20, 0, 20}, {0, 0, 20}});
    builder.CutHole(wend::Prism::FromBox({{8, -1, 8}, {12, 1, 12}}));
    const wend::Result<wend::NavData> navData = builder.Build();
    if (!navData) {
        std::puts(navData.GetError().message.c_str());
        return 1;
    }

    const wend::Database database(*navData);
    const wend::FoundPath path = wend::FindPath(database, {2, 0, 10}, {18, 0, 10});
    std::printf("%s, %.3f m\n", ToString(path.result), path->Length());
    for (const wend::PathPoint& point : path->Points()) {
        std::printf("  (%g, %g)\n", point.position.x, point.position.z);
    }
    // [/first-path]

    // To a corner of the pillar, along its side, and on to the goal.
    return std::fabs(path->Length() - (2 * std::hypot(6, 2) + 4)) < 0.01 ? 0 : 1;
}
