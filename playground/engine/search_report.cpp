#include "search_report.h"

#include <chrono>

#include "debug/replay/json_text.h"
#include "wend/query/obstructions.h"

namespace wend::playground {
namespace {

/// A browser's clock may count whole milliseconds, so a short search is repeated.
double RunAndTimeInMilliseconds(AStarQueryBase& search) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds kLongEnough{4};
    const Clock::time_point began = Clock::now();
    std::chrono::duration<double, std::milli> elapsed{};
    int runs = 0;
    for (; elapsed < kLongEnough; elapsed = Clock::now() - began, ++runs) search.PerformQueryBlocking();
    return elapsed.count() / runs;
}

const char* NameOf(ObstructionKind kind) {
    switch (kind) {
        case ObstructionKind::Ground: return "forbidden ground";
        case ObstructionKind::Link: return "a forbidden link";
        case ObstructionKind::Transition: return "a forbidden border";
        case ObstructionKind::Narrow: return "a gap too narrow";
        case ObstructionKind::Low: return "a ceiling too low";
        case ObstructionKind::SmallLink: return "a link for smaller bodies";
    }
    return "";
}

}  // namespace

std::string RunAndDescribe(AStarQueryBase& search, detail::Recording& recording) {
    detail::JsonObject report;
    report.Raw("milliseconds", detail::JsonRatio(static_cast<float>(RunAndTimeInMilliseconds(search))));
    report.Text("result", ToString(search.GetResult()));
    detail::JsonList obstructions;
    if (search.GetResult() == PathResult::Found) {
        report.Raw("cost", detail::JsonRatio(search.GetPath().Cost()))
            .Raw("route", recording.DescribeRoute(detail::Access::GetRules(search), search.GetPath()));
    } else {
        for (const Obstruction& obstruction : FindObstructions(search).inTheWay) {
            obstructions.Add(detail::JsonObject()
                                 .Text("kind", NameOf(obstruction.kind))
                                 .Text("tag", obstruction.tag.GetName())
                                 .Place("place", obstruction.place)
                                 .ToString());
        }
    }
    return report.Raw("obstructions", obstructions.ToString()).ToString();
}

}  // namespace wend::playground
