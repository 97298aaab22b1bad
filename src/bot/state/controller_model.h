#pragma once

#include <array>
#include <cstdint>

#include "core/vec2d.h"

namespace wend::detail {

/// Learns how the game's character controller answers the velocities that a bot suggests.
///
/// It takes the answer to be delayed, smoothed and scaled, and fits those three by least squares. Moves that
/// no such controller explains, such as shoves and collisions, leave what it has learnt as it is.
class ControllerModel {
public:
    /// Takes note of where the game has the bot, after the last tick's suggestion.
    void Observe(Vec2f position, Vec2f suggested, float seconds, float maxSpeed);
    /// Says that the next move is none of the controller's doing.
    void Interrupt() { phase_ = Phase::Unplaced; }

    /// By how many seconds the character follows, on average. Zero if it follows at once.
    [[nodiscard]] float GetLag() const { return answer_.lag; }
    /// How far the character would yet go if all further suggestions were zero.
    [[nodiscard]] Vec2f GetCoast() const { return coast_; }
    [[nodiscard]] float GetSpeed() const { return Length(lastVelocity_); }

private:
    static constexpr std::size_t kDelays = 16;

    enum class Phase : std::uint8_t {
        Unplaced,
        Exact,       ///< The game does as it is told, and there is nothing to learn.
        SettingOff,  ///< It does not, from rest. Until a model fits, all that it owes is taken to be coming.
        Learning,
    };
    /// Each sample, the velocity goes a share of the way to `gain` times the suggestion `delay` samples ago.
    struct Answer {
        float lag = 0;
        float smoothing = 0;  ///< The part of `lag` that is not delay.
        float gain = 1;
        std::uint32_t delay = 0;
    };
    /// Sums of products of a delayed suggestion u, the velocity v before it, and the change c of that.
    struct Sums {
        std::array<float, kDelays> uu{};
        std::array<float, kDelays> uv{};
        std::array<float, kDelays> uc{};
        float vv = 0;
        float vc = 0;
        float cc = 0;
    };
    /// A few ticks taken together, so that the frame rate does not matter.
    struct Sample {
        Vec2f suggested;
        Vec2f moved;
        float seconds = 0;
    };

    void StartLearning(Vec2f velocity);
    void TakeSample(float maxSpeed);
    void Fit(float period, float maxSpeed);

    Vec2f position_;
    Vec2f lastSuggested_;
    float lastSeconds_ = 0;
    Phase phase_ = Phase::Unplaced;
    std::uint8_t promptTicks_ = 0;  ///< In a row, in which the game did as told though that was news.
    Vec2f coast_;
    Vec2f lastVelocity_;
    Answer answer_;

    std::uint32_t sampleCount_ = 0;
    Sample sample_;
    std::array<Vec2f, kDelays> suggestions_{};  ///< The newest first.
    Sums sums_;
};

}  // namespace wend::detail
