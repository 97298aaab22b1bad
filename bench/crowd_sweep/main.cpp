// Judges crowds in seeded passages and on baked levels.

#include <algorithm>
#include <cstdio>
#include <exception>

#include "bench/crowd_sweep/options.h"
#include "support/passages/crowd_judge.h"
#include "support/passages/level_layout.h"
#include "support/passages/passage_layout.h"
#include "wend/bake/bake.h"
#include "wend/io/import.h"

namespace wend::test::passages {
namespace {

/// The verdicts of many layouts.
class Summary {
public:
    static void PrintHeading() {
        std::puts(
            "kind       layouts failed |   bots   late misplaced  short  stuck | time% worst% reversals "
            "overlap%");
    }

    void Add(const CrowdVerdict& verdict) {
        ++layouts_;
        if (!verdict.Holds()) ++failed_;
        bots_ += verdict.travellers;
        late_ += verdict.late.size();
        misplaced_ += verdict.misplaced.size();
        short_ += verdict.settledShort;
        stuck_ += verdict.everStuck;
        timeShares_ += verdict.seconds / verdict.secondsAllowed;
        worstTimeShare_ = std::max(worstTimeShare_, verdict.seconds / verdict.secondsAllowed);
        worstReversals_ = std::max(worstReversals_, verdict.reversalsPerSecond);
        worstOverlap_ = std::max(worstOverlap_, verdict.overlap.share);
    }
    void Print(std::string_view name) const {
        if (layouts_ == 0) return;
        std::printf("%-10s %7zu %6zu | %6zu %6zu %9zu %6zu %6zu | %5.0f %6.0f %9.2f %8.0f\n",
                    std::string(name).c_str(), layouts_, failed_, bots_, late_, misplaced_, short_, stuck_,
                    100 * timeShares_ / static_cast<double>(layouts_), 100 * worstTimeShare_, worstReversals_,
                    100 * worstOverlap_);
    }
    [[nodiscard]] bool Holds() const { return failed_ == 0; }

private:
    std::size_t layouts_ = 0;
    std::size_t failed_ = 0;
    std::size_t bots_ = 0;
    std::size_t late_ = 0;
    std::size_t misplaced_ = 0;
    std::size_t short_ = 0;
    std::size_t stuck_ = 0;
    double timeShares_ = 0;
    double worstTimeShare_ = 0;
    double worstReversals_ = 0;
    float worstOverlap_ = 0;
};

/// Two of the public levels are not at the scale of people.
float UsualUnitOf(const std::string& level) {
    if (level.ends_with("pandora.obj")) return 0.1F;
    return level.ends_with("tower-big.glb") ? 4 : 1;
}

CrowdLayout LayoutFor(const Options& options, std::uint64_t seed) {
    CrowdLayout layout;
    if (options.level.empty()) {
        layout = MakePassageLayout(seed);
    } else {
        const float unit = options.metresPerUnit.value_or(UsualUnitOf(options.level));
        const LevelGeometry level = OrThrow(ReadLevel(options.level, {.metresPerUnit = unit}));
        layout = MakeLevelLayout(OrThrow(Bake(level)), options.bots, seed);
    }
    layout.description = "seed " + std::to_string(seed) + ": " + layout.description;
    layout.secondsAllowed = options.secondsAllowed.value_or(layout.secondsAllowed);
    return layout;
}

void Print(const CrowdLayout& layout, const CrowdVerdict& verdict) {
    std::printf("%s | %s\n", layout.description.c_str(), verdict.ToString().c_str());
    std::fflush(stdout);
}

bool Sweep(const Options& options) {
    std::array<Summary, kKindNames.size()> byKind;
    Summary all;
    for (std::uint64_t seed = options.first; seed - options.first < options.count; ++seed) {
        if (options.kind && KindOf(seed) != *options.kind) continue;
        const CrowdLayout layout = LayoutFor(options, seed);
        const CrowdVerdict verdict = JudgeCrowd(layout);
        if (options.isVerbose || !verdict.Holds()) Print(layout, verdict);
        byKind[static_cast<std::size_t>(KindOf(seed))].Add(verdict);
        all.Add(verdict);
    }
    Summary::PrintHeading();
    for (std::size_t kind = 0; kind < byKind.size(); ++kind) byKind[kind].Print(kKindNames[kind]);
    all.Print("all");
    return all.Holds();
}

bool JudgeOne(const Options& options) {
    const CrowdLayout layout = LayoutFor(options, options.seed.value_or(0));
    ContactSheet sheet(options.closeup);
    auto next = options.times.begin();
    const CrowdVerdict verdict = JudgeCrowd(layout, [&](const CrowdRun& run, bool isLast) {
        const auto later = std::upper_bound(next, options.times.end(), isLast ? HUGE_VAL : run.GetSeconds());
        if (later != next || (isLast && options.times.empty())) sheet.AddPicture(run);
        next = later;
    });
    Print(layout, verdict);
    if (!options.svg.empty()) sheet.Save(options.svg, layout.description);
    return verdict.Holds();
}

int Run(const Options& options) {
    if (options.wantsHelp) {
        std::fputs(kUsage, stdout);
        return 0;
    }
    const bool holds = options.seed || !options.level.empty() ? JudgeOne(options) : Sweep(options);
    return holds ? 0 : 1;
}

}  // namespace
}  // namespace wend::test::passages

int main(int count, char** words) {
    namespace passages = wend::test::passages;
    try {
        return passages::Run(passages::ParseOptions({words + 1, words + count}));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "wend_crowd_sweep: %s\n", error.what());
        return 2;
    }
}
