#pragma once

#include <benchmark/benchmark.h>

#include <cstddef>
#include <functional>
#include <string>

#include "wend/core/function_ref.h"

namespace wend::bench {

/// The processor time that this thread has used. Other load on the machine hardly moves it.
double ThreadSeconds();

/// Registers a case that does its own timing, with TimeAlone() or TimeSideBySide(). The body runs once.
void RegisterCase(const std::string& name, std::function<void(benchmark::State&)> body);

/// One side of a comparison.
struct Contender {
    const char* name;                         ///< Names the counter `<name>_us`.
    FunctionRef<void(std::size_t item)> run;  ///< Does one item of the work.
};

/// Gives both sides every item below `itemCount`, in alternating short rounds so that both meet the same
/// machine, and repeats until `minSeconds` have gone by. The case's time is the subject's, per item. The
/// counter `speedup` is the baseline's time over the subject's.
void TimeSideBySide(benchmark::State& state, std::size_t itemCount, Contender subject, Contender baseline,
                    double minSeconds = 1);

/// The same without a baseline.
void TimeAlone(benchmark::State& state, std::size_t itemCount, FunctionRef<void(std::size_t item)> run,
               double minSeconds = 0.5);

}  // namespace wend::bench
