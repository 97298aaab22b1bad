#pragma once

#include "bot/passages/gate_finder.h"
#include "bot/passages/passage_assembly.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Measures a bot's route for the places where it and another cannot pass, or only just. Each worker has one.
class NarrowsSurveyor {
public:
    /// Surveys the route again if it, its walls or the other bots have changed. `othersRadius` is the
    /// greatest that it may meet, and zero if it is alone. Edits are left for a later call unless
    /// `readsEdits`. True if it did.
    bool Renew(BotRecord& bot, float othersRadius, bool readsEdits);
    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(finder_, legs_, found_); }

private:
    void ListLegs(const BotRecord& bot);
    void MeasureLeg(BotRecord& bot, const SurveyedLeg& leg, float passing);
    void MeasureOnGrid(const BotRecord& bot, const SurveyedLeg& leg, float widest);
    void AddPost(const BotRecord& bot, const SurveyedLeg& leg, const GateFinder::Gate& gate);

    GateFinder finder_;
    Vector<SurveyedLeg> legs_;
    Vector<Post> found_;
};

}  // namespace wend::detail
