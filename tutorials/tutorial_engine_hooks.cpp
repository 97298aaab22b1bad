// Gives Wend an engine's allocator, profiler and log.

#include <atomic>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <map>
#include <new>
#include <string>
#include <vector>

#include "tutorial.h"
#include "wend/wend.h"

namespace {

using tutorial::Check;

// [allocator]
struct Heap {
    std::atomic<std::size_t> bytesInUse = 0;
};

void* Allocate(void* heap, std::size_t bytes, std::size_t alignment) {
    static_cast<Heap*>(heap)->bytesInUse += bytes;
    return ::operator new(bytes, std::align_val_t{alignment});
}

void Deallocate(void* heap, void* block, std::size_t bytes, std::size_t alignment) {
    static_cast<Heap*>(heap)->bytesInUse -= bytes;
    ::operator delete(block, std::align_val_t{alignment});
}
// [/allocator]

/// Adds up the time in each zone. It takes no lock, since this game has one thread.
struct Stopwatch {
    using Clock = std::chrono::steady_clock;
    struct OpenZone {
        const char* name;
        Clock::time_point since;
    };

    std::vector<OpenZone> open;
    std::map<std::string, std::chrono::duration<double, std::milli>> totals;
};

// [profiler]
std::uint64_t BeginZone(void* context, const char* name) {
    auto& watch = *static_cast<Stopwatch*>(context);
    watch.open.push_back({name, Stopwatch::Clock::now()});
    return watch.open.size() - 1;
}

void EndZone(void* context, std::uint64_t zone) {
    auto& watch = *static_cast<Stopwatch*>(context);
    watch.totals[watch.open[zone].name] += Stopwatch::Clock::now() - watch.open[zone].since;
    watch.open.pop_back();
}
// [/profiler]

void WriteLine(void* count, wend::LogLevel level, const char* line) {
    ++*static_cast<int*>(count);
    std::printf("[%s] %s\n", ToString(level), line);
}

/// One bot crosses a yard, and another is sent to where there is no ground.
void Play(const Heap& heap) {
    wend::World world;
    {
        wend::NavDataBuilder builder;
        builder.AddPolygon({{0, 0, 0}, {20, 0, 0}, {20, 0, 20}, {0, 0, 20}});
        builder.CutHole(wend::Prism::FromBox({{8, -1, 8}, {12, 1, 12}}));
        world.CreateDatabase(Check(builder.Build()));
    }
    const wend::Bot walker = Check(world.AddBot({.position = {2, 0, 10}, .updatesPosition = true}));
    const wend::Bot lost = Check(world.AddBot({.position = {2, 0, 2}, .updatesPosition = true}));
    Check(walker.RequestPath({18, 0, 10}));
    Check(lost.RequestPath({50, 0, 50}));
    for (int tick = 0; tick < 600; ++tick) Check(world.Update(1.0F / 30));
    Check(walker.GetState() == wend::BotState::Arrived, "the walker arrives");
    tutorial::Show("The world's count of bytes over the heap's",
                   static_cast<double>(world.GetMemoryUsage()) / static_cast<double>(heap.bytesInUse), 1,
                   0.05);
}

}  // namespace

int main() {
    Heap heap;
    Stopwatch watch;
    int lines = 0;
    // [set]
    Check(wend::SetAllocator({.allocate = &Allocate, .deallocate = &Deallocate, .context = &heap}));
    Check(wend::SetProfiler({.beginZone = &BeginZone, .endZone = &EndZone, .context = &watch}));
    wend::SetLogger({.write = &WriteLine, .context = &lines, .least = wend::LogLevel::Info});
    // [/set]

    Play(heap);
    for (const auto& [name, time] : watch.totals) std::printf("%-20s %7.3f ms\n", name.c_str(), time.count());
    Check(watch.open.empty() && watch.totals.contains("Wend path"), "the profiler saw the searches");
    Check(lines == 2, "the log has the sector and the failed search");
    Check(heap.bytesInUse == 0, "all memory has come back");

    wend::SetLogger({});
    Check(wend::SetProfiler({}));
    Check(wend::SetAllocator({}));
}
