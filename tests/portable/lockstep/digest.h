#pragma once

#include <bit>
#include <cinttypes>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <ranges>
#include <type_traits>
#include <utility>

#include "wend/bot/bot.h"
#include "wend/path/curve.h"
#include "wend/path/path_steps.h"
#include "wend/query/border_point.h"

namespace lockstep {

/// A run in which nothing is found or nobody arrives would hash alike everywhere, and prove nothing.
inline void Require(bool holds, const char* claim) {
    if (holds) return;
    std::fprintf(stderr, "Not as expected: %s\n", claim);
    std::exit(1);  // NOLINT(concurrency-mt-unsafe): the workers are idle.
}

inline void Require(const wend::Status& status) {
    Require(static_cast<bool>(status), status.GetError().message.c_str());
}

template <class T>
T Require(wend::Result<T> result) {
    Require(static_cast<bool>(result), result.GetError().message.c_str());
    return *std::move(result);
}

/// Hashes the bits of answers, whatever the width of their types on this target.
class Digest {
public:
    /// A traced digest prints each word, so that `diff` finds the first one in which two targets differ.
    explicit Digest(bool isTraced = false) : isTraced_(isTraced) {}

    template <class... Values>
    void Add(const Values&... values) {
        (Take(values), ...);
    }

    /// Says in the trace what the next words are.
    void Mark(const char* what, int number) const {
        if (isTraced_) std::printf("# %s %d\n", what, number);
    }

    [[nodiscard]] std::uint64_t GetHash() const { return hash_; }
    [[nodiscard]] std::uint64_t GetWordCount() const { return wordCount_; }

private:
    template <class Whole>
        requires std::is_integral_v<Whole> || std::is_enum_v<Whole>
    void Take(Whole whole) {
        const auto word = static_cast<std::uint64_t>(whole);
        if (isTraced_) std::printf("%" PRIx64 "\n", word);
        hash_ = (hash_ ^ word) * 0x9E3779B97F4A7C15ULL;
        hash_ ^= hash_ >> 29U;
        ++wordCount_;
    }

    template <std::ranges::sized_range Range>
    void Take(const Range& range) {
        Take(std::ranges::size(range));
        for (const auto& item : range) Take(item);
    }

    /// The owner is left out, since it depends on what else the process has made.
    template <class Kind>
    void Take(wend::Id<Kind> id) {
        Add(id.index, id.generation);
    }

    void Take(float number) { Take(std::bit_cast<std::uint32_t>(number)); }
    void Take(double number) { Take(std::bit_cast<std::uint64_t>(number)); }
    void Take(wend::Vec2f vector) { Add(vector.x, vector.z); }
    void Take(wend::Vec3f vector) { Add(vector.x, vector.y, vector.z); }
    void Take(const wend::BorderPoint& border) { Add(border.position, border.normal); }
    void Take(const wend::PathPoint& point) { Add(point.position, point.link, point.cost); }
    void Take(const wend::Path& path) { Add(path.Points(), path.Cost(), path.Length()); }
    void Take(const wend::PathStep& step) { Add(step.position, step.action, wend::HashTagName(step.label)); }
    void Take(const wend::CurvePoint& point) {
        Add(point.position, point.facing, point.distance, point.curvature, point.isReverse, point.cost);
    }
    void Take(const wend::Bot& bot) {
        const wend::BotOutput output = bot.GetOutput();
        Add(bot.GetPosition(), output.velocity, output.facing, output.state);
    }

    std::uint64_t hash_ = 1;
    std::uint64_t wordCount_ = 0;
    bool isTraced_;
};

}  // namespace lockstep
