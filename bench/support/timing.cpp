#include "bench/support/timing.h"

#include <algorithm>
#include <ctime>
#include <utility>

namespace wend::bench {
namespace {

// Long enough that refilling the caches after the other side's turn is a small part of a round.
constexpr double kRoundSeconds = 0.02;

double TimeItems(FunctionRef<void(std::size_t)> run, std::size_t first, std::size_t last) {
    const double start = ThreadSeconds();
    for (std::size_t item = first; item < last; ++item) run(item);
    return ThreadSeconds() - start;
}

}  // namespace

double ThreadSeconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

void RegisterCase(const std::string& name, std::function<void(benchmark::State&)> body) {
    benchmark::RegisterBenchmark(name.c_str(), std::move(body))
        ->Iterations(1)
        ->UseManualTime()
        ->Unit(benchmark::kMicrosecond);
}

void TimeSideBySide(benchmark::State& state, std::size_t itemCount, Contender subject, Contender baseline,
                    double minSeconds) {
    double subjectSeconds = 0;
    double baselineSeconds = 0;
    double itemsDone = 0;
    std::size_t roundSize = 1;
    for ([[maybe_unused]] const auto iteration : state) {
        do {
            for (std::size_t first = 0; first < itemCount;) {
                const std::size_t last = std::min(itemCount, first + roundSize);
                const double subjectRound = TimeItems(subject.run, first, last);
                const double baselineRound = TimeItems(baseline.run, first, last);
                subjectSeconds += subjectRound;
                baselineSeconds += baselineRound;
                const double round = subjectRound + baselineRound;
                if (round < kRoundSeconds) roundSize = std::min(itemCount, 2 * roundSize);
                if (round > 4 * kRoundSeconds) roundSize = (roundSize + 1) / 2;
                first = last;
            }
            itemsDone += static_cast<double>(itemCount);
        } while (itemCount > 0 && subjectSeconds + baselineSeconds < minSeconds);
        state.SetIterationTime(subjectSeconds / itemsDone);
    }
    state.counters[std::string(subject.name) + "_us"] = 1e6 * subjectSeconds / itemsDone;
    state.counters[std::string(baseline.name) + "_us"] = 1e6 * baselineSeconds / itemsDone;
    state.counters["speedup"] = baselineSeconds / subjectSeconds;
}

void TimeAlone(benchmark::State& state, std::size_t itemCount, FunctionRef<void(std::size_t item)> run,
               double minSeconds) {
    double seconds = 0;
    double itemsDone = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        do {
            seconds += TimeItems(run, 0, itemCount);
            itemsDone += static_cast<double>(itemCount);
        } while (itemCount > 0 && seconds < minSeconds);
        state.SetIterationTime(seconds / itemsDone);
    }
}

}  // namespace wend::bench
