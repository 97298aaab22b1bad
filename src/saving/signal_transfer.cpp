#include "saving/signal_transfer.h"

#include <array>

#include "bot/bot_access.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// All but the link, which has to be named.
SavedSignal SignalOf(const BotEvent& event, bool isForLink) {
    const LinkTraversal& way = event.traversal;
    return {.kind = event.kind,
            .isForLink = isForLink,
            .isAborted = event.isAborted,
            .position = event.position,
            .result = event.result,
            .cost = event.cost,
            .tag = event.tag != nullptr ? std::optional(*event.tag) : std::nullopt,
            .traversal = way.kind,
            .enteredFrom = way.botPosition,
            .flight = {way.enterPosition, way.exitPosition, way.arc}};
}

bool IsSameSignal(const SavedSignal& a, const SavedSignal& b) {
    return a.kind == b.kind && a.isForLink == b.isForLink && a.isAborted == b.isAborted &&
           a.position == b.position && a.result == b.result && a.cost == b.cost && a.tag == b.tag &&
           a.flight.exit == b.flight.exit;
}

}  // namespace

void CaptureSignals(const Bot& handle, PlaceNamer& namer, SavedBot& saved) {
    const BotRecord& bot = *RecordOf(handle);
    Access::GetSystem(handle)->ForEachWaitingEvent(bot, [&](const BotEvent& event, bool isForLink) {
        saved.signals.push_back(SignalOf(event, isForLink));
        saved.signals.back().link = namer.Name(event.traversal.link);
    });
    const NavTag* told = bot.stance.tag.Get();
    if (!bot.hasListener || told == nullptr || bot.rules.mesh == nullptr) return;
    if (bot.stance.isMisplaced || bot.seenRevision != bot.rules.mesh->revision) saved.toldTag = *told;
}

void ApplySignals(const Bot& handle, std::span<const SavedSignal> signals, const PlaceFinder& finder) {
    if (signals.empty()) return;
    BotSystem& system = *Access::GetSystem(handle);
    BotRecord& bot = *RecordOf(handle);
    Vector<SavedSignal> waiting;
    system.ForEachWaitingEvent(
        bot, [&](const BotEvent& event, bool isForLink) { waiting.push_back(SignalOf(event, isForLink)); });
    for (const SavedSignal& signal : signals) {
        const auto same =
            std::ranges::find_if(waiting, [&](const SavedSignal& own) { return IsSameSignal(own, signal); });
        if (same != waiting.end()) {
            waiting.erase(same);
            continue;
        }
        const SavedFlight& flight = signal.flight;
        system.AddWaitingEvent(bot,
                               {.kind = signal.kind,
                                .position = signal.position,
                                .result = signal.result,
                                .cost = signal.cost,
                                .tag = signal.tag ? &*signal.tag : nullptr,
                                .traversal = {finder.Link(signal.link), signal.traversal, flight.entry,
                                              flight.exit, signal.enteredFrom, flight.arc},
                                .isAborted = signal.isAborted},
                               signal.isForLink);
    }
}

void TellChangeOfTag(const Bot& handle, const NavTag& told, const PlaceFinder& finder) {
    const Stance& stance = RecordOf(handle)->stance;
    const NavTag* tag = stance.tag.Get();
    if (tag == nullptr || *tag == told) return;
    const std::array signals{
        SavedSignal{.kind = BotEventKind::TagLeft, .position = stance.reported, .tag = told},
        SavedSignal{.kind = BotEventKind::TagEntered, .position = stance.reported, .tag = *tag}};
    ApplySignals(handle, signals, finder);
}

}  // namespace wend::detail
