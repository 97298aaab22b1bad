#include "bot/state/controller_model.h"

#include <algorithm>
#include <utility>

namespace wend::detail {
namespace {

/// The least length of a sample: three ticks at 60 Hz, with room for their rounding.
constexpr float kSampleSeconds = 0.049F;
/// The weight that older samples keep whenever a telling one comes.
constexpr float kMemory = 0.95F;
/// A sample tells something if a velocity has changed by this share of the greatest speed.
constexpr float kTellingChange = 0.02F;
/// The weight of the belief that the gain is 1, in samples at the greatest speed.
constexpr float kGainBelief = 0.02F;
/// A model must leave at most this share of the changes unexplained.
constexpr float kMostUnexplained = 0.35F;
constexpr float kLeastLag = 0.01F;
constexpr float kMostLag = 1.5F;
constexpr float kLeastGain = 0.3F;
constexpr float kMostGain = 1.5F;

}  // namespace

void ControllerModel::Observe(Vec2f position, Vec2f suggested, float seconds, float maxSpeed) {
    const Vec2f moved = position - std::exchange(position_, position);
    const Vec2f before = std::exchange(lastSuggested_, suggested);
    const float elapsed = std::exchange(lastSeconds_, seconds);
    if (phase_ == Phase::Unplaced) {
        phase_ = Phase::Exact;
        coast_ = lastVelocity_ = {};
        return;
    }
    // A game may apply a velocity for the length of the tick that gave it, or of the next.
    const float rounding = 1e-4F + 2.4e-7F * (std::fabs(position.x) + std::fabs(position.z));
    const bool isExact =
        std::min(Length(moved - suggested * elapsed), Length(moved - suggested * seconds)) <= rounding;
    const bool isPrompt = isExact && Length(suggested - before) * elapsed > 3 * rounding;
    promptTicks_ = isPrompt ? static_cast<std::uint8_t>(std::min(promptTicks_ + 1, 2)) : std::uint8_t{0};
    if (promptTicks_ == 2 && phase_ != Phase::Exact) {
        phase_ = Phase::Exact;
        answer_ = {};
        coast_ = {};
    }
    if (phase_ == Phase::Exact) {
        if (isExact) return;
        StartLearning(before);
    }
    if (Length(moved) > 2 * kMostGain * maxSpeed * elapsed + rounding) {
        // It was thrown or put elsewhere.
        phase_ = Phase::Exact;
        coast_ = {};
        return;
    }
    if (answer_.lag > 0 || phase_ == Phase::SettingOff)
        coast_ = coast_ + suggested * (answer_.gain * elapsed) - moved;
    sample_ = {sample_.suggested + suggested * elapsed, sample_.moved + moved, sample_.seconds + elapsed};
    if (sample_.seconds >= kSampleSeconds) TakeSample(maxSpeed);
}

void ControllerModel::StartLearning(Vec2f velocity) {
    const bool isSettingOff = answer_.lag == 0 && velocity == Vec2f{} && lastSuggested_ != Vec2f{};
    phase_ = isSettingOff ? Phase::SettingOff : Phase::Learning;
    if (answer_.lag == 0) sums_ = {};
    suggestions_.fill(velocity);
    lastVelocity_ = velocity;
    sample_ = {};
    sampleCount_ = 0;
}

void ControllerModel::TakeSample(float maxSpeed) {
    const Sample sample = std::exchange(sample_, {});
    std::shift_right(suggestions_.begin(), suggestions_.end(), 1);
    suggestions_[0] = sample.suggested * (1 / sample.seconds);
    const Vec2f before = std::exchange(lastVelocity_, sample.moved * (1 / sample.seconds));
    const Vec2f change = lastVelocity_ - before;
    const auto isNews = [&](Vec2f old) { return Length(old - suggestions_[0]) > kTellingChange * maxSpeed; };
    if (std::ranges::any_of(suggestions_, isNews)) {
        for (std::size_t delay = 0; delay < kDelays; ++delay) {
            const Vec2f suggested = suggestions_[delay];
            sums_.uu[delay] = kMemory * sums_.uu[delay] + Dot(suggested, suggested);
            sums_.uv[delay] = kMemory * sums_.uv[delay] + Dot(suggested, before);
            sums_.uc[delay] = kMemory * sums_.uc[delay] + Dot(suggested, change);
        }
        sums_.vv = kMemory * sums_.vv + Dot(before, before);
        sums_.vc = kMemory * sums_.vc + Dot(before, change);
        sums_.cc = kMemory * sums_.cc + Dot(change, change);
        Fit(sample.seconds, maxSpeed);
    }
    if (phase_ == Phase::SettingOff && ++sampleCount_ < kDelays) return;

    phase_ = Phase::Learning;
    coast_ = lastVelocity_ * answer_.smoothing;
    for (std::size_t delay = 0; delay < answer_.delay; ++delay)
        coast_ = coast_ + suggestions_[delay] * (answer_.gain * sample.seconds);
}

// For each delay it solves change = push * suggestion - drag * velocity, and keeps the best that is sensible.
void ControllerModel::Fit(float period, float maxSpeed) {
    const double belief = kGainBelief * maxSpeed * maxSpeed;
    const double vv = sums_.vv + belief;
    double leastError = kMostUnexplained * sums_.cc;
    for (std::uint32_t delay = 0; delay < kDelays; ++delay) {
        const double uu = sums_.uu[delay] + belief;
        const double uv = sums_.uv[delay] + belief;
        const double uc = sums_.uc[delay];
        const double determinant = uu * vv - uv * uv;
        if (determinant <= 1e-6 * uu * vv) continue;
        const double push = (uc * vv - sums_.vc * uv) / determinant;
        const double drag = (uc * uv - sums_.vc * uu) / determinant;
        const double error = sums_.cc - push * uc + drag * sums_.vc;
        if (error >= leastError || drag <= 0 || push < kLeastGain * drag || push > kMostGain * drag) continue;
        const auto smoothing = static_cast<float>(period * (1 - drag) / drag);
        const float lag = smoothing + period * static_cast<float>(delay);
        if (lag > kMostLag) continue;
        leastError = error;
        answer_ = lag < kLeastLag ? Answer{} : Answer{lag, smoothing, static_cast<float>(push / drag), delay};
        phase_ = Phase::Learning;
    }
}

}  // namespace wend::detail
