#pragma once

#include <span>

#include "bot/state/bot_record.h"

namespace wend::detail {

/// An edge of a bot's path, or of its way to its next point.
struct SurveyedLeg {
    PathPoint from;
    Vec3f to;
    float leftAtEnd = 0;
    std::uint32_t edge = 0;

    [[nodiscard]] float Span() const {
        return from.link ? Distance(from.position, to) : PlanDistance(from.position, to);
    }
};

inline Vec3f UnitOr(Vec3f vector, Vec3f otherwise) {
    const float length = Length(vector);
    return length > 0 ? vector * (1 / length) : otherwise;
}

/// Makes the bot's posts and passages from the gates and links that were `found` along `legs`. Where there is
/// less room than `passing`, it cannot pass another.
void AssemblePassages(BotRecord& bot, std::span<const SurveyedLeg> legs, std::span<const Post> found,
                      float passing);

}  // namespace wend::detail
