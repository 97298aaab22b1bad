// One run through all of the runtime, whose answers must have the same bits on every target and under any
// flags of the game's. `wend_lockstep STAGE` prints every word of one stage, for `diff`.

#include <array>
#include <cfenv>
#include <cinttypes>
#include <cstdio>
#include <span>
#include <string_view>

#include "stages.h"

namespace lockstep {
namespace {

/// A change that alters any answer alters this. Take the new value from one target; the others then check it.
constexpr std::uint64_t kExpectedHash = 0x8b1d958a45b54f50ULL;

struct Stage {
    const char* name;
    void (*run)(Digest& digest);
};

constexpr auto kStages = std::to_array<Stage>({
    {"sectors", &BuildSectors},
    {"edits", &EditGround},
    {"streaming", &StreamSectors},
    {"paths", &FindWeightedPaths},
    {"hills", &CrossHills},
    {"tables", &PriceByTable},
    {"margins", &KeepMargins},
    {"bodies", &FitBodies},
    {"grid", &SearchGrid},
    {"rays", &CastRays},
    {"shapes", &SweepShapes},
    {"fields", &SpreadFields},
    {"steps", &ShapeSteps},
    {"curves", &PlanCurves},
    {"vehicles", &DriveVehicles},
    {"navigators", &Navigate},
    {"crowd", &CrowdThroughDoor},
    {"saving", &SaveAndRestore},
});

int Trace(const char* name) {
    for (const Stage& stage : kStages) {
        if (std::string_view(stage.name) != name) continue;
        Digest digest(true);
        stage.run(digest);
        return 0;
    }
    std::fprintf(stderr, "There is no stage '%s'. Run without arguments to see them all.\n", name);
    return 2;
}

/// The stages take the rounding modes in turn.
bool RunAll(std::span<const int> modes) {
    Digest whole;
    std::size_t turn = 0;
    for (const Stage& stage : kStages) {
        std::fesetround(modes[turn++ % modes.size()]);
        Digest digest;
        stage.run(digest);
        std::printf("%-10s %016" PRIx64 " %7" PRIu64 " words\n", stage.name, digest.GetHash(),
                    digest.GetWordCount());
        whole.Add(digest.GetHash());
    }
    std::printf("%-10s %016" PRIx64 "\n", "all", whole.GetHash());
    if (whole.GetHash() == kExpectedHash) return true;
    std::printf("%-10s %016" PRIx64 "\n", "expected", kExpectedHash);
    return false;
}

bool RunInEveryMode() {
    if (!RunAll(std::array{FE_TONEAREST})) return false;
#ifdef FE_UPWARD
    std::puts("Again, in other rounding modes:");
    return RunAll(std::array{FE_UPWARD, FE_TOWARDZERO, FE_DOWNWARD});
#else
    return true;
#endif
}

}  // namespace
}  // namespace lockstep

int main(int argc, char** argv) {
    if (argc > 1) return lockstep::Trace(argv[1]);
    return lockstep::RunInEveryMode() ? 0 : 1;
}
