#include "support/passages/passage_layout.h"

#include <algorithm>
#include <cstdio>

#include "wend/database/database.h"
#include "wend/query/astar_query.h"

namespace wend::test::passages {
namespace {

struct Range {
    float low = 0;
    float high = 0;
};

/// Who makes up a crowd.
struct Cast {
    Range radius{0.4F, 0.4F};
    Range speed{1.5F, 1.5F};
    std::uint32_t priorities = 1;
    float navigatorShare = 0;
    float gameMovedShare = 0;
    float goalGap = 0;
    std::uint32_t mostPerSide = 0;
};

Cast DrawCast(detail::Random& random) {
    Cast cast;
    const std::uint32_t sizes = random.Below(10);
    if (sizes < 3) cast.radius = {random.Between(0.2F, 0.4F), random.Between(0.5F, 0.9F)};
    if (sizes >= 8) cast.radius.low = cast.radius.high = random.Between(0.2F, 0.9F);
    const std::uint32_t speeds = random.Below(10);
    if (speeds < 3) cast.speed = {random.Between(0.8F, 1.5F), random.Between(2, 4)};
    if (speeds >= 8) cast.speed.low = cast.speed.high = random.Between(1, 5);
    if (random.Below(4) == 0) cast.priorities = 3;
    constexpr std::array kShares{0.0F, 0.0F, 0.5F, 1.0F};
    cast.navigatorShare = kShares[random.Below(kShares.size())];
    cast.gameMovedShare = kShares[random.Below(kShares.size())];
    cast.goalGap = random.Between(0.3F, 1.2F);
    // Small crowds are the commoner, since they show most faults and cost least.
    const double unit = random.Unit();
    cast.mostPerSide = 1 + static_cast<std::uint32_t>(30 * unit * unit);
    return cast;
}

/// Puts bots into a plan, as far as there is room.
class Casting {
public:
    Casting(const Cast& cast, const FloorPlan& plan, detail::Random& random)
        : cast_(cast), plan_(plan), random_(random), goals_(cast.goalGap) {}

    /// Adds up to `count` bots, which get no goal if `to` is empty. Returns how many it added.
    std::uint32_t Add(std::uint32_t count, std::span<const Area> from, std::span<const Area> to) {
        std::uint32_t added = 0;
        for (; count > 0; --count) {
            Walker walker = DrawWalker();
            const float radius = walker.settings.radius;
            const std::optional<Vec3f> start = FindSpot(starts_, from, radius, 0);
            // A goal in the mouth of a passage would plug it.
            if (!to.empty()) walker.goal = FindSpot(goals_, to, radius, 1 + 4 * cast_.radius.high);
            if (!start || (!to.empty() && !walker.goal)) continue;
            walker.start = *start;
            starts_.Take(*start, radius);
            if (walker.goal) goals_.Take(*walker.goal, radius);
            walkers_.push_back(walker);
            ++added;
        }
        return added;
    }
    [[nodiscard]] const std::vector<Walker>& GetWalkers() const { return walkers_; }

private:
    Walker DrawWalker() {
        Walker walker;
        walker.settings.radius = random_.Between(cast_.radius.low, cast_.radius.high);
        walker.settings.maxSpeed = random_.Between(cast_.speed.low, cast_.speed.high);
        walker.settings.avoidance.priority = static_cast<std::int16_t>(random_.Below(cast_.priorities));
        walker.hasNavigator = random_.Unit() < cast_.navigatorShare;
        walker.isMovedByGame = random_.Unit() < cast_.gameMovedShare;
        return walker;
    }

    std::optional<Vec3f> FindSpot(const Spots& spots, std::span<const Area> areas, float radius,
                                  float clear) {
        constexpr int kTries = 60;
        constexpr float kInset = 0.02F;
        for (int attempt = 0; attempt < kTries; ++attempt) {
            const Area& area = areas[random_.Below(areas.size())];
            const float ahead =
                random_.Between(std::min(clear, area.depth / 2) + kInset, area.depth - kInset);
            const float aside = random_.Between(area.low + kInset, area.high - kInset);
            const Vec3f at = plan_.InWorld(area.mouth.Offset(ahead, aside));
            if (spots.IsFree(at, radius)) return at;
        }
        return std::nullopt;
    }

    const Cast& cast_;
    const FloorPlan& plan_;
    detail::Random& random_;
    Spots starts_{0.05F};
    Spots goals_;
    std::vector<Walker> walkers_;
};

/// Fills the areas, and says with how many.
std::string Populate(Kind kind, const Cast& cast, const FloorPlan& plan, std::span<const Area> areas,
                     Casting& casting, detail::Random& random) {
    std::string counts;
    const bool isOneWay = areas.size() == 2 && kind != Kind::DeadEnd && random.Below(6) == 0;
    const bool isEven = random.Below(2) == 0;
    for (std::size_t side = 0; side < (isOneWay ? 1 : areas.size()); ++side) {
        std::vector<Area> others(areas.begin(), areas.end());
        others.erase(others.begin() + static_cast<std::ptrdiff_t>(side));
        const std::uint32_t wanted =
            side == 0 || isEven ? cast.mostPerSide : 1 + random.Below(cast.mostPerSide);
        counts +=
            (side == 0 ? "" : "+") + std::to_string(casting.Add(wanted, areas.subspan(side, 1), others));
    }
    if (kind == Kind::Idlers)
        counts += ", " + std::to_string(casting.Add(1 + random.Below(3), plan.GetRuns(), {})) + " idle";
    if (kind == Kind::Inside)
        counts += ", " + std::to_string(casting.Add(2 + random.Below(7), plan.GetRuns(), areas)) + " inside";
    return counts;
}

/// Time for the slowest to cross everything twice, for each bot to follow at a distance, and for the passages
/// to be emptied once for every four bots. A ladder may take only one at a time.
double SecondsAllowed(Kind kind, const Cast& cast, const Measures& size, float passageLength,
                      std::size_t bots) {
    const auto count = static_cast<double>(bots);
    const double speed = cast.speed.low;
    const double crossing = (passageLength + 3 * size.room) / speed;
    const double headway = 1.5 + 3 * size.body / speed;
    const double emptying = (passageLength + 4 * size.body) / speed;
    const double climbing = kind == Kind::Ladder ? passageLength / FollowerSettings{}.climbSpeed : 0;
    return 20 + 2 * crossing + count * (headway + climbing) + (2 + count / 4) * emptying;
}

std::string Describe(Kind kind, const Cast& cast, float width, const std::string& counts,
                     int ticksPerSecond) {
    std::array<char, 200> text{};
    std::snprintf(text.data(), text.size(),
                  "%s, width %.2f, bots %s, %d Hz, radius %.2f-%.2f, speed %.1f-%.1f, %u priorities, "
                  "%.0f%% navigators, %.0f%% game-moved",
                  std::string(kKindNames[static_cast<std::size_t>(kind)]).c_str(), width, counts.c_str(),
                  ticksPerSecond, cast.radius.low, cast.radius.high, cast.speed.low, cast.speed.high,
                  cast.priorities, 100 * cast.navigatorShare, 100 * cast.gameMovedShare);
    return text.data();
}

/// Passes a layout on, unless its pieces have failed to join.
CrowdLayout WithRoutesChecked(CrowdLayout layout) {
    const Database database(layout.navData);
    for (const Walker& walker : layout.walkers) {
        if (walker.goal && !FindPath(database, walker.start, *walker.goal))
            throw std::runtime_error("a goal is out of reach in " + layout.description);
    }
    return layout;
}

}  // namespace

CrowdLayout MakePassageLayout(std::uint64_t seed) {
    detail::Random random(detail::Random(seed).Next());
    const Kind kind = KindOf(seed);
    const Cast cast = DrawCast(random);
    const float meanBody = cast.radius.low + cast.radius.high;
    Measures size{.width = random.Between(0.05F, 2 * meanBody), .body = 2 * cast.radius.high};
    size.room = 3 + 3 * size.body +
                (meanBody + cast.goalGap) * std::sqrt(2.5F * static_cast<float>(cast.mostPerSide));

    Placement placement;
    if (random.Below(8) != 0) {
        placement.degrees = random.Between(0, 360);
        placement.shift = {random.Between(-1000, 1000), random.Between(-50, 50), random.Between(-1000, 1000)};
    }
    FloorPlan plan(placement, size.body);
    const std::vector<Area> areas = LayPassages(kind, size, plan, random);
    Casting casting(cast, plan, random);
    const std::string counts = Populate(kind, cast, plan, areas, casting, random);

    constexpr std::array kRates{10, 15, 20, 20, 30, 60};
    const int rate = kRates[random.Below(kRates.size())];
    return WithRoutesChecked(
        {Describe(kind, cast, size.width, counts, rate), plan.Build(), casting.GetWalkers(), rate,
         SecondsAllowed(kind, cast, size, plan.GetPassageLength(), casting.GetWalkers().size())});
}

}  // namespace wend::test::passages
