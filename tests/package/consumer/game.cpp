#include <cmath>
#include <cstdio>
#include <typeinfo>

#include "wend/wend.h"

// The runtime's own flags must not reach a game.
#if !defined(__cpp_exceptions) || !defined(__cpp_rtti)
#error "Wend turned off the game's exceptions or RTTI"
#endif

namespace {

struct Careful : wend::TraverseLogicWithCostPerNavTag<> {
    static bool CanTraverseNavTag(void* /*userData*/, const wend::NavTag& tag, float* costMultiplier) {
        *costMultiplier = tag.Is("street") ? 4 : 1;
        return true;
    }
};

// Deriving with RTTI from a library that was built without must link.
class GameQuery : public wend::AStarQuery<Careful> {};

}  // namespace

int main() {
    wend::NavDataBuilder builder;
    builder.AddPolygon({{0, 0, 0}, {40, 0, 0}, {40, 0, 20}, {0, 0, 20}});
    builder.PaintTag(wend::Prism::FromBox({{-1, -1, 8}, {41, 1, 12}}), "street");
    const wend::Result<wend::NavData> navData = builder.Build();
    if (!navData) return 1;

    const wend::Database database(*navData);
    GameQuery search;
    search.BindToDatabase(&database);
    search.Initialize({2, 0, 2}, {38, 0, 18});
    search.PerformQueryBlocking();
    const wend::IQuery& query = search;
    std::printf("%s costs %.3f\n", typeid(query).name(), search.GetPath().Cost());

    // By Snell's law at both kerbs.
    return std::fabs(search.GetPath().Cost() - 53.492F) < 0.05F ? 0 : 1;
}
