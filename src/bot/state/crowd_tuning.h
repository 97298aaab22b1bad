#pragma once

namespace wend::detail {

/// All that is tuned in passages, queues and avoidance. Lengths are in radii of the bot itself, so that a
/// crowd of any scale behaves alike. A "pair" is the radii of two bots together.
struct CrowdTuning {
    // Passages.
    float passingPairs = 1.02F;  ///< Two can pass where their centres have this much room.
    float greatestRadii = 8;     ///< A body beyond this size counts as of this size.
    float laneRadii = 4;         ///< Up to this much more room than that, each direction keeps to its side.
    float postRadii = 1.25F;     ///< How far apart a route's width is measured.
    float bayRadii = 10;         ///< Passages that are nearer than this are granted as one.
    float apronRadii = 8;        ///< How far beyond a passage the way out is kept clear.
    float exitRadii = 26;        ///< The same where it opens into a room, in which a crowd may wait.
    float standOffRadii = 4;     ///< How far before a passage a bot waits.
    float askRadii = 6;          ///< How far before that place it asks for its turn.
    float queueRadii = 60;       ///< How far back a bot can be in the queue.
    /// After an edit, the bots whose routes it touches measure them again within this many updates, and so
    /// not all in one.
    unsigned remeasureUpdates = 4;

    float knotSeconds =
        1.5F;              ///< Where lanes have got nobody anywhere for this long, bots take turns after all,
    float knotRadii = 40;  ///< this far around.

    // Turns.
    float turnSeconds = 12;   ///< How long one direction keeps a door while the other waits.
    float turnCrossings = 3;  ///< A long passage adds this many times the time to cross it.
    /// At a link with a capacity, to stand a radius nearer is worth this much waiting.
    float secondsPerRadius = 4;
    float priorityFactor = 4;  ///< A higher priority waits this much less, and a lower one this much more.
    float marginSeconds =
        3;  ///< Two that go opposite ways may share a passage if they miss each other by this.
    float marginFactor = 1.2F;      ///< And how much longer than alone each is then taken to need.
    float vehicleTurnSeconds = 30;  ///< How long a vehicle lets a stream of walkers pass.
    float noticeSeconds = 6;        ///< How long before a holder comes by its lane is cleared.
    float lapseSeconds = 2;         ///< A turn that gets nobody anywhere for this long goes to the others.
    int mostLapses = 5;             ///< After so many in one place, a bot counts as deadlocked.
    float reviewSeconds = 0.1F;     ///< How often turns are given out while nobody new asks.

    // Other ways.
    float worthSeconds = 4;  ///< The least that another way has to save.
    float wayRoundFactor =
        1.3F;                  ///< How much slower than on an empty map a way out of a crowd is taken to be.
    float worthShare = 0.9F;   ///< How much of the expected wait it counts on saving.
    float shutSeconds = 2.5F;  ///< A passage in which nobody has got on for this long counts as shut.
    float rethinkSeconds = 0.25F;  ///< The pause after a search that found none.

    // Bodies that meet.
    float spacingPairs = 0.15F;     ///< The gap that the later of two leaves when they stand.
    float queuePairs = 0.4F;        ///< The same further back in a queue, which leaves play to make room in.
    float mergePairs = 0.8F;        ///< How much further from a mouth it stays than the one before it.
    float gapSeconds = 0.3F;        ///< The time in which it may close any more than that.
    float trustedShare = 0.8F;      ///< How much of the speed of the one ahead it counts on.
    float leanPairs = 0.08F;        ///< How far the earlier one leans into the later.
    float squeezePairs = 0.15F;     ///< No step makes an overlap deeper than this.
    float restingPairs = 0.03F;     ///< An overlap that bots put up with when neither leans.
    float fading = 0.06F;           ///< How much of a full push is lost with each bot that passes it on.
    float roomRadiiPerSecond = 5;   ///< How fast it makes room for one that is not faster.
    float warningSeconds = 0.9F;    ///< How long before a player comes by in a passage it backs off.
    float sidestep = 0.8F;          ///< How far a bot that makes room goes aside, for each step back.
    float roll = 2;                 ///< The same for a bot that rests, or is met head on in the open.
    float reactionSeconds = 0.15F;  ///< How quickly a bot that makes room changes its mind.
    float veer = 1.5F;              ///< How far a jammed bot bears right, for each step ahead.
    float jammedShare = 0.4F;       ///< With less than this share of its speed left, it stops dodging.
    float shuffleShare = 0.15F;     ///< With less than this share left, a bot in a queue stands still.
    float shufflingFaceShare =
        0.35F;              ///< Moved by others at less than this share of its speed, it does not turn.
    float laneSeconds = 6;  ///< How long after oncoming bots it still keeps to its side.

    float deadlockSeconds =
        12;  ///< When nobody has got on for this long, the first squeezes through the others.

    // Dodging.
    float comfortPairs = 1.1F;      ///< How far apart dodging keeps two centres.
    float glanceSeconds = 0.1F;     ///< How long a bot keeps to one choice, if that runs it into nobody.
    float bystanderRadii = 4;       ///< A dodge also keeps clear of those this near.
    float lowPriorityShare = 0.9F;  ///< The share of a dodge that falls to the lower priority.
    float dodgeCostFactor = 1.5F;   ///< How much dearer than its own ground a bot dodges onto.
    float noChoiceSeconds = 2;      ///< Pinned for this long, it takes any ground that it may use.
    float otherSideSeconds = 1;     ///< Barred for this long, it tries the other way round.

    // Progress and rest.
    float progressMetres = 0.1F;  ///< The least gain that counts.
    float waitingSeconds = 0.5F;  ///< Behind others for this long without any, it is Waiting.
    float settleSeconds = 1;      ///< How long it tries to get past those who have settled at its goal.
    float settleSecondsPerMetre = 0.5F;  ///< And how much longer if it is far from it.
    float crowdedOutSeconds = 8;         ///< The same for those who rest there for reasons of their own.
    float crowdedOutRadii = 5;           ///< How far from a goal in the open those can keep it.
    float deadEndRadii = 15;             ///< The same in a dead end.
    float awaySeconds = 1;               ///< How long a bot that has made way waits before it goes back.
    float returnSeconds = 4;             ///< How long it tries that in vain.
    float nudgeSeconds = 3;              ///< How long it may lean on others on the way.
    float returnSpeedShare = 0.7F;
};

inline constexpr CrowdTuning kCrowd;

/// How far apart the posts of a bot's route stand, in metres.
constexpr float PostSpacing(float radius) {
    constexpr float kFinest = 0.01F;
    return kCrowd.postRadii * radius > kFinest ? kCrowd.postRadii * radius : kFinest;
}

}  // namespace wend::detail
