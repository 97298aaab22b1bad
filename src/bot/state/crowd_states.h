#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "bot/state/crowd_tuning.h"
#include "wend/core/detail/lattice.h"

// The parts of a bot that concern other bots. As in bot_states.h, each names the file that keeps it up.
namespace wend::detail {

/// Whether it is getting anywhere. Kept by headway.cpp.
struct Headway {
    /// Making up one setback is progress. After another before that is done, only new ground is.
    enum class Trend : std::uint8_t { Gaining, SetBack, Recovering, Pacing };
    enum class Verdict : std::uint8_t { Moving, Queuing, Stuck };

    float best = 0;            ///< The least that has been left of its path.
    float mark = 0;            ///< What it has to improve on.
    float stalledSeconds = 0;  ///< Since it last did.
    /// Since it, or anyone that it waits for, last did. Each bot has it from the one ahead.
    float stillSeconds = 0;
    std::uint8_t lapses = 0;  ///< How many of its turns have lapsed since it last broke new ground.
    Trend trend = Trend::Gaining;
    Verdict verdict = Verdict::Moving;

    void NoteLapse() { lapses = lapses < UINT8_MAX ? lapses + 1 : lapses; }
    /// Whether it and others only drive each other to and fro.
    [[nodiscard]] bool GoesInCircles() const { return lapses >= kCrowd.mostLapses; }
};

/// What its RouteNarrows were surveyed for. Kept by narrows_survey.cpp.
struct NarrowsStamp {
    std::uint64_t revision = 0;  ///< Of the mesh.
    std::uint16_t survey = 0;    ///< Survey::requestedCount.
    std::uint16_t count = 0;
    float othersRadius = 0;
    float length = 0;  ///< Of the route.
};

/// Where it is among the narrow places of its route. Kept by approach.cpp.
struct Approach {
    /// While what is left of its path is between these two, it is far from all of them.
    float openFrom = HUGE_VALF;
    float openTo = HUGE_VALF;
    std::uint32_t post = 0;       ///< The first that it has not left behind.
    std::uint32_t passage = 0;    ///< Likewise.
    float toNarrows = HUGE_VALF;  ///< To the next place that is narrow at all. Negative inside it.
    float toPassage = HUGE_VALF;  ///< The same for the next passage.
    Vec2f mouth;                  ///< Where the one that it queues for begins.
    Vec2f way;                    ///< The direction of the post.
    bool wantsTurn = false;
    bool isInKnot = false;  ///< It wants one where lanes have failed.
};

/// Its right to the passage ahead. Kept by turns.cpp.
struct Turn {
    enum class Kind : std::uint8_t {
        None,
        Held,       ///< It must wait.
        Granted,    ///< It may go, until those who wait are due.
        Committed,  ///< It is too near to stop, or inside.
    };

    Kind kind = Kind::None;
    bool isOutranked = false;  ///< Those who hold it up have a higher priority.
    bool outranks = false;
    float seconds = 0;  ///< For how long it has had the turn.
    float waited =
        0;  ///< For how long others had it before. That counts until it has had a fair turn itself.
    float queuedSeconds = 0;         ///< Since it first asked.
    float holdersStill = HUGE_VALF;  ///< Headway::stillSeconds of those who hold it up.
    float expectedWait = 0;          ///< In seconds.
    std::uint16_t route = 0;         ///< NarrowsStamp::count, and
    std::uint16_t passage = 0;       ///< which passage of that route it is for.
    std::uint32_t ticket = 0;        ///< The order in which bots were committed.

    [[nodiscard]] bool IsHeld() const { return kind == Kind::Held; }
    [[nodiscard]] bool MayGo() const { return kind == Kind::Granted || kind == Kind::Committed; }
};

/// The place of a bot that is not under way. Kept by resting.cpp.
struct Rest {
    enum class Phase : std::uint8_t {
        AtPost,
        Away,       ///< It has made way.
        Returning,  ///< It walks straight to `via`.
    };

    Vec3f post;
    Vec2f via;
    float seconds = 0;  ///< For how long it has been left alone, or has got no nearer.
    /// How much longer it may lean on others that rest. Only traffic renews that, so all come to rest.
    float nudgeSeconds = 0;
    Phase phase = Phase::AtPost;
};

/// Which of the bots that have arrived are in a bot's way. Each is worse than the one before.
enum class Arrivals : std::uint8_t { None, WithOtherGoals, WithItsGoal, OnItsGoal };

/// What it met when it last looked around. Kept by avoidance.cpp.
struct Encounter {
    Vec2f intent;  ///< Where it wanted to go, all things considered.
    Vec2f chosen;
    float safeSeconds = 0;              ///< For how much longer that is sure to run it into nobody.
    float ageSeconds = 0;               ///< How long ago all this was.
    float leadersStill = HUGE_VALF;     ///< The least Headway::stillSeconds of those that it waited for.
    float oncomingSeconds = HUGE_VALF;  ///< Since it, or the one ahead, saw somebody come the other way.
    float pinnedSeconds = 0;            ///< For how long it has been unable to go where it has to.
    float pressure = 0;                 ///< How hard it was pressed to make room, from 0 to 1.
    float toLaneEnd = HUGE_VALF;        ///< If it is getting out of somebody's lane, how long that still is.
    Arrivals arrivals = Arrivals::None;
    bool isForcedAlong = false;  ///< That lane has no room at its sides.

    bool isSeparating = false;  ///< It overlapped another.
    bool isJammed = false;      ///< Dodging got it nowhere.
    bool isDisturbed = false;   ///< It moved for another's sake.
    bool isAtKnot = false;      ///< It is up against one that takes turns where lanes have failed.
    bool seesTraffic = false;   ///< A neighbour is under way.
    bool isForcing = false;     ///< It is squeezing through another, as nothing else has helped.
    bool hasCompany = false;
    bool isBarred = false;       ///< One that will not make way has stopped it.
    bool isBehindQueue = false;  ///< It came up to one who queues for the same place.

    /// Has it look around in its next step.
    void Outdate() {
        safeSeconds = 0;
        arrivals = Arrivals::None;
    }
    [[nodiscard]] bool IsPressed() const { return pressure > 0; }
    [[nodiscard]] bool ClearsLane() const { return toLaneEnd != HUGE_VALF; }
};

/// What the search for its neighbours keeps. Kept by crowd.cpp.
struct Surroundings {
    static constexpr std::size_t kMostObstacles = 4;

    float range = HUGE_VALF;  ///< A distance that held enough neighbours.
    std::uint8_t obstacleCount = 0;
    std::array<std::uint32_t, kMostObstacles> obstacles{};  ///< The nearest, for this tick.
};

}  // namespace wend::detail
