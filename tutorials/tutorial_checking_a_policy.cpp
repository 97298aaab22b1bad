// The compiler checks a policy's methods, but it cannot know the tags of a level. ListTagVerdicts() shows
// what a policy makes of each, so that a test can catch a misspelt name.
#include <cstdio>

#include "tutorial.h"
#include "wend/wend.h"

namespace {

using tutorial::Check;

struct Careless : wend::TraverseLogicWithCostPerNavTag<> {
    static bool CanTraverseNavTag(void* /*userData*/, const wend::NavTag& tag, float* costMultiplier) {
        if (tag.Is("lawn")) *costMultiplier = 2;
        return !tag.Is("stret");  // No ground has this name, so nothing is forbidden.
    }
};

struct Careful : wend::TraverseLogicWithCostPerNavTag<> {
    static bool CanTraverseNavTag(void* /*userData*/, const wend::NavTag& tag, float* costMultiplier) {
        if (tag.Is("lawn")) *costMultiplier = 2;
        return !tag.Is("street");
    }
};

wend::NavData MakeRoadside() {
    wend::NavDataBuilder builder;
    float x = 0;
    for (const char* tag : {"lawn", "pavement", "street"}) {
        builder.AddPolygon({{x, 0, 0}, {x + 4, 0, 0}, {x + 4, 0, 20}, {x, 0, 20}}, tag);
        x += 4;
    }
    return Check(builder.Build());
}

// [check]
template <class Logic>
bool KeepsOffStreets(const wend::Database& database) {
    bool keepsOff = true;
    for (const wend::TagVerdict& verdict : Check(wend::ListTagVerdicts<Logic>(database))) {
        std::puts(ToString(verdict).c_str());  // Such as "street: ground forbidden".
        if (verdict.tag.GetName() == "street") keepsOff = keepsOff && verdict.ground.allowed == 0;
    }
    return keepsOff;
}
// [/check]

}  // namespace

int main() {
    const wend::Database database(MakeRoadside());
    std::puts("With the slip:");
    Check(!KeepsOffStreets<Careless>(database), "the check finds the slip");
    std::puts("Without:");
    Check(KeepsOffStreets<Careful>(database), "the mended policy passes");
}
