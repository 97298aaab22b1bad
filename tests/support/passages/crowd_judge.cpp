#include "support/passages/crowd_judge.h"

#include <algorithm>
#include <array>
#include <cstdio>

#include "wend/query/astar_query.h"

namespace wend::test::passages {
namespace {

constexpr float kNearGoal = 0.25F;
constexpr float kShortfallTolerance = 0.1F;
/// A body this near to another's way is in it.
constexpr float kElbowRoom = 0.1F;
/// How long those who have stepped aside get to return, once the last has arrived.
constexpr double kSettlingSeconds = 10;
constexpr double kFrozenSeconds = 60;

bool StandsOnLeg(Vec3f body, float reach, Vec3f from, Vec3f to) {
    const Vec2f along = to.Plan() - from.Plan();
    const float ahead = Dot(body.Plan() - from.Plan(), along);
    if (ahead <= 0) return false;
    const Vec3f nearest = Lerp(from, to, std::min(ahead / Dot(along, along), 1.0F));
    return std::fabs(nearest.y - body.y) < 2 * kStoreyHeight && PlanDistance(nearest, body) < reach;
}

bool IsKeptFromGoal(const CrowdRun& run, std::size_t index) {
    const std::vector<Walker>& walkers = run.GetLayout().walkers;
    const std::span<const Vec3f> positions = run.GetPositions();
    const auto path = FindPath(run.GetDatabase(), positions[index], *walkers[index].goal);
    if (!path) return false;
    const auto points = path->Points();
    for (std::size_t other = 0; other < walkers.size(); ++other) {
        if (other == index) continue;
        const float reach = walkers[index].settings.radius + walkers[other].settings.radius + kElbowRoom;
        for (std::size_t end = 1; end < points.size(); ++end) {
            if (StandsOnLeg(positions[other], reach, points[end - 1].position, points[end].position))
                return true;
        }
    }
    return false;
}

/// Fills in what depends on where the bots stand now.
void JudgePlaces(const CrowdRun& run, CrowdVerdict& verdict) {
    verdict.late = verdict.gaveUp = verdict.misplaced = {};
    verdict.settledShort = 0;
    for (std::size_t index = 0; index < run.GetBots().size(); ++index) {
        const std::optional<Vec3f>& goal = run.GetLayout().walkers[index].goal;
        if (!goal) continue;
        if (!run.HasArrived(index)) {
            verdict.late.push_back(index);
            if (run.HasGivenUp(index)) verdict.gaveUp.push_back(index);
            continue;
        }
        const Vec3f at = run.GetPositions()[index];
        const float shortBy = run.GetBots()[index].GetProgress().shortBy;
        const float away = Distance(at, *goal);
        // The shortfall may be given in plan or in space.
        const bool isTold =
            shortBy > PlanDistance(at, *goal) - kShortfallTolerance && shortBy < away + kShortfallTolerance;
        if (away <= kNearGoal && (shortBy == 0 || isTold)) continue;
        if (shortBy > 0 && isTold && IsKeptFromGoal(run, index)) {
            ++verdict.settledShort;
        } else {
            verdict.misplaced.push_back(index);
        }
    }
}

/// What has happened to each bot so far.
class Logbook {
public:
    explicit Logbook(const CrowdLayout& layout) {
        for (const Walker& walker : layout.walkers) entries_.push_back({.anchor = walker.start});
    }

    /// True if all that have a goal have arrived.
    bool Note(const CrowdRun& run) {
        bool haveAllArrived = true;
        for (std::size_t index = 0; index < entries_.size(); ++index) {
            Entry& entry = entries_[index];
            if (Distance(entry.anchor, run.GetPositions()[index]) > 1) {
                entry.anchor = run.GetPositions()[index];
                lastMove_ = run.GetSeconds();
            }
            if (run.GetLayout().walkers[index].goal && run.HasArrived(index)) continue;
            if (run.GetBots()[index].GetState() == BotState::Stuck) entry.wasStuck = true;
            botSeconds_ += 1.0 / run.GetLayout().ticksPerSecond;
            if (run.GetLayout().walkers[index].goal) haveAllArrived = false;
        }
        return haveAllArrived;
    }
    [[nodiscard]] double GetLastMove() const { return lastMove_; }
    /// The time that bots have spent before arriving, added up.
    [[nodiscard]] double GetBotSeconds() const { return botSeconds_; }
    [[nodiscard]] std::size_t CountEverStuck() const {
        return static_cast<std::size_t>(std::ranges::count(entries_, true, &Entry::wasStuck));
    }

private:
    struct Entry {
        Vec3f anchor{};
        bool wasStuck = false;
    };

    std::vector<Entry> entries_;
    double lastMove_ = 0;
    double botSeconds_ = 0;
};

std::string Listed(const char* what, const std::vector<std::size_t>& indices) {
    constexpr std::size_t kMostListed = 4;
    if (indices.empty()) return {};
    std::string text = ", " + std::to_string(indices.size()) + " " + what + " (";
    for (std::size_t k = 0; k < std::min(indices.size(), kMostListed); ++k)
        text += (k == 0 ? "#" : " #") + std::to_string(indices[k]);
    return text + ")";
}

}  // namespace

std::string CrowdVerdict::ToString() const {
    std::array<char, 200> text{};
    std::snprintf(
        text.data(), text.size(),
        "%zu of %zu in %.0f s of %.0f, %s %.2f, %s %.0f%% (#%zu #%zu at %.1f s), %zu short, %zu ever stuck",
        travellers - late.size(), travellers, seconds, secondsAllowed,
        reversalsPerSecond > kMostReversalsPerSecond ? "REVERSALS" : "reversals", reversalsPerSecond,
        overlap.share > kMostOverlap ? "OVERLAP" : "overlap", 100 * overlap.share, overlap.first,
        overlap.second, overlap.seconds, settledShort, everStuck);
    return text.data() + Listed("LATE", late) + Listed("GAVE UP", gaveUp) + Listed("MISPLACED", misplaced);
}

CrowdVerdict JudgeCrowd(const CrowdLayout& layout, const CrowdWatcher& watch) {
    CrowdVerdict verdict{.secondsAllowed = layout.secondsAllowed};
    std::vector<float> radii;
    for (const Walker& walker : layout.walkers) {
        radii.push_back(walker.settings.radius);
        if (walker.goal) ++verdict.travellers;
    }
    CrowdRun run(layout);
    MotionGauge gauge(radii, layout.ticksPerSecond);
    Logbook logbook(layout);
    if (watch) watch(run, false);
    for (bool isOver = false; !isOver;) {
        run.Tick();
        gauge.Observe(run.GetPositions());
        const double now = run.GetSeconds();
        if (logbook.Note(run)) {
            JudgePlaces(run, verdict);
            isOver = verdict.misplaced.empty() || now > verdict.seconds + kSettlingSeconds;
        } else {
            verdict.seconds = now;
            isOver = now >= layout.secondsAllowed || now > logbook.GetLastMove() + kFrozenSeconds;
        }
        if (watch) watch(run, isOver);
    }
    JudgePlaces(run, verdict);
    verdict.everStuck = logbook.CountEverStuck();
    verdict.reversalsPerSecond =
        static_cast<double>(gauge.GetReversals()) / std::max(logbook.GetBotSeconds(), 1.0);
    verdict.overlap = gauge.GetDeepestOverlap();
    return verdict;
}

}  // namespace wend::test::passages
