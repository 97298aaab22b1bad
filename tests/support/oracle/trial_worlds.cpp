#include "support/oracle/trial_worlds.h"

#include <algorithm>
#include <optional>
#include <string>

#include "support/oracle/trial_layouts.h"
#include "support/placement.h"

namespace wend::test::oracle {
namespace {

constexpr std::size_t kLinkTag = kGroundTags;

/// Rounds as the library does, so that both work on the same ground.
Point Snapped(Point p) {
    return Point::Of(Point{std::round(p.x * 1024) / 1024, p.y, std::round(p.z * 1024) / 1024}.Rounded());
}

/// True if the library might weld the triangle's sides together.
bool IsTooThin(const Triangle& triangle) {
    const auto& [a, b, c] = triangle.corners;
    return std::fabs(Turn(a, b, c)) < 0.02 * std::max({Norm(b - a), Norm(c - b), Norm(a - c)});
}

/// What a family decides.
struct Draft {
    Layout layout;
    Rules rules{std::vector<double>(kGroundTags + 1, 1)};
    std::size_t linkCount = 0;
};

class Drafter {
public:
    explicit Drafter(detail::Random& random) : random_(random) {}

    Draft Make(Family family) {
        switch (family) {
            case Family::Level: LayField(OneIn(2)); break;
            case Family::Gentle: LayHills(random_.Between(0.05F, 0.25F)); break;
            case Family::Steep: LayHills(random_.Between(0.6F, 1.2F)); break;
            case Family::HillCosts: LayHills(random_.Between(0.2F, 1.2F)).Paint(); break;
            case Family::Fields: LayField(false).Paint(); break;
            case Family::Slivers: LayField(true).Paint(); break;
            case Family::Roads: LayStrips(true); break;
            case Family::Strips: LayStrips(false); break;
            case Family::OneWay:
                (OneIn(4) ? LayStrips(OneIn(2)) : LayField(OneIn(3)).Paint()).Forbid();
                break;
            case Family::Links: (OneIn(3) ? LayHills(0.7) : LayField(OneIn(3))).Vary().AddLinks(); break;
            case Family::Floors: LayFloors(); break;
            case Family::Slopes: LaySlopes(); break;
            case Family::SlopesAndTags: LaySlopes().Paint().Complicate(); break;
            case Family::Meadows: LayMeadows(); break;
            case Family::Mounds: LayMounds(); break;
        }
        return draft_;
    }

private:
    bool OneIn(std::size_t count) { return random_.Below(count) == 0; }

    void LayGrid(double size, int side) { draft_.layout = GridLayout(random_, size, side, !OneIn(4)); }

    Drafter& LayField(bool hasSlivers) {
        const double size = LogUniform(random_, 10, 4000);
        if (hasSlivers) {
            draft_.layout = SliverLayout(random_, size);
        } else {
            LayGrid(size, 3 + static_cast<int>(random_.Below(7)));
        }
        if (!OneIn(4)) PunchHoles(random_, draft_.layout, 0.1);
        return *this;
    }

    Drafter& LayHills(double gradient) {
        const double size = LogUniform(random_, 20, 400);
        LayGrid(size, 6 + static_cast<int>(random_.Below(7)));
        RaiseHills(random_, draft_.layout, size, gradient);
        if (OneIn(2)) PunchHoles(random_, draft_.layout, 0.07);
        return *this;
    }

    /// Never so steep that zigzags within a triangle pay.
    Drafter& LaySlopes() {
        draft_.rules.uphill = random_.Between(1, 4);
        draft_.rules.downhill = OneIn(3) ? 0 : random_.Between(0, 1);
        return LayHills(random_.Between(0.3F, 1) / std::cbrt(draft_.rules.uphill));
    }

    void LayMeadows() {
        LayHills(random_.Between(0.01F, 0.4F));
        PunchHoles(random_, draft_.layout, 0.08);
        if (OneIn(4)) AddLinks();
    }

    void LayMounds() {
        FillValleys((OneIn(4) ? LayHills(1) : LaySlopes()).draft_.layout, random_.Between(0.6F, 0.95F));
    }

    Drafter& LayStrips(bool areCheap) {
        draft_.layout = StripLayout(random_, LogUniform(random_, 60, 4000));
        const double contrast = 2 << random_.Below(3);
        draft_.rules.multipliers[1] = OneIn(2) ? 1 : 1.5;
        draft_.rules.multipliers[2] = areCheap ? 1 / contrast : 2 * contrast;
        return *this;
    }

    void LayFloors() {
        draft_.layout = FloorsLayout(random_, random_.Between(24, 90));
        PunchHoles(random_, draft_.layout, 0.04);
        Vary();
        if (OneIn(3)) AddLinks();
    }

    Drafter& Paint() {
        PaintPatches(random_, draft_.layout);
        const std::array<std::vector<double>, 4> tables{{{1, 2, 4, 8, 1, 1},
                                                         {1, 2, 4, 8, 0.25, 1},
                                                         {1, 1.25, 1.5, 3, 0.75, 2},
                                                         {2, 1, 5, HUGE_VAL, 0.5, 1}}};
        draft_.rules.multipliers = tables[random_.Below(tables.size())];
        return *this;
    }

    Drafter& Forbid() {
        for (std::size_t count = 1 + random_.Below(4); draft_.rules.noEntry.size() < count;) {
            const std::size_t from = random_.Below(3);
            const std::size_t to = random_.Below(kGroundTags + 1);
            if (from != to) draft_.rules.noEntry.insert(OneIn(2) ? std::pair(from, to) : std::pair(to, from));
        }
        return *this;
    }

    Drafter& AddLinks() {
        draft_.linkCount = 1 + random_.Below(6);
        return *this;
    }

    Drafter& Vary() {
        if (!OneIn(3)) Paint();
        return OneIn(4) ? Forbid() : *this;
    }

    void Complicate() {
        if (OneIn(3)) Forbid();
        if (OneIn(3)) AddLinks();
    }

    detail::Random& random_;
    Draft draft_;
};

/// Picks places well inside allowed triangles.
class PlacePicker {
public:
    PlacePicker(detail::Random& random, const Ground& ground, const Rules& rules)
        : random_(random), ground_(ground), rules_(rules) {}

    Point Anywhere() {
        while (true) {
            const auto& [a, b, c] = ground_.Triangles()[random_.Below(ground_.Triangles().size())].corners;
            const Point onEdge = a + (b - a) * random_.Unit();
            if (const auto place = Settle(c + (onEdge - c) * std::sqrt(random_.Unit()))) return *place;
        }
    }

    /// Within a few metres of an edge, or of a vertex. Mostly the edge is a wall or a border between tags.
    Point NearBorder() {
        while (true) {
            const std::size_t side = random_.Below(ground_.SideCount());
            const std::size_t twin = ground_.Twin(side);
            const bool isBorder =
                twin != kNone && ground_.Triangles()[twin / 3].tag != ground_.Triangles()[side / 3].tag;
            if (!isBorder && random_.Below(twin == kNone ? 3 : 8) != 0) continue;
            const double share = random_.Below(4) == 0 ? 0 : random_.Unit();
            const Point onEdge = ground_.Tail(side) + (ground_.Head(side) - ground_.Tail(side)) * share;
            if (const auto place = Near(onEdge, 0.05, 5)) return *place;
        }
    }

    Trip MakeTrip(std::size_t number) {
        while (true) {
            const Point from = number % 4 == 0 ? Anywhere() : NearBorder();
            const std::optional<Point> to =
                number % 2 == 0 ? Anywhere() : Near(from, 2, number % 4 == 1 ? 15 : 100);
            if (!to || Norm(*to - from) < 1) continue;
            if (random_.Below(2) == 0) return {from.Rounded(), to->Rounded()};
            return {to->Rounded(), from.Rounded()};
        }
    }

private:
    std::optional<Point> Near(Point centre, double least, double most) {
        const double angle = random_.Between(0, 6.2831853F);
        return Settle(centre + Point{std::cos(angle), 0, std::sin(angle)} * LogUniform(random_, least, most));
    }

    [[nodiscard]] std::optional<Point> Settle(Point p) const {
        constexpr double kClearance = 0.005;
        p = Snapped(p);
        const std::vector<std::size_t> under = ground_.Under(p, kClearance);
        if (under.size() != 1 || rules_.multipliers[ground_.Triangles()[under[0]].tag] == HUGE_VAL)
            return std::nullopt;
        for (std::size_t side = 3 * under[0]; side < 3 * under[0] + 3; ++side) {
            if (DistanceToSegment(ground_.Tail(side), ground_.Head(side), p) <= kClearance)
                return std::nullopt;
        }
        return Snapped(ground_.Nearest(under[0], p));
    }

    detail::Random& random_;
    const Ground& ground_;
    const Rules& rules_;
};

Draft PlacedDraft(detail::Random& random, Family family) {
    while (true) {
        Draft draft = Drafter(random).Make(family);
        Placement placement = kPlacements[random.Below(kPlacements.size())];
        if (random.Below(2) == 0) placement.degrees = random.Between(0, 360);
        for (Triangle& triangle : draft.layout) {
            for (Point& corner : triangle.corners)
                corner = Snapped(Point::Of(placement.At(corner.x, corner.z, corner.y)));
        }
        const auto isAllowed = [&](const Triangle& triangle) {
            return draft.rules.multipliers[triangle.tag] != HUGE_VAL;
        };
        if (std::ranges::none_of(draft.layout, IsTooThin) &&
            std::ranges::count_if(draft.layout, isAllowed) >= 6)
            return draft;
    }
}

}  // namespace

TrialWorld MakeTrialWorld(Family family, std::uint64_t seed, std::size_t tripCount) {
    detail::Random random(detail::Random(seed).Next() + static_cast<std::uint64_t>(family));
    const Draft draft = PlacedDraft(random, family);
    std::vector<NavTag> tags;
    for (std::int32_t tag = 0; tag <= std::int32_t{kLinkTag}; ++tag)
        tags.emplace_back("tag" + std::to_string(tag), "", 0, NavTag::UserValues{tag});

    const Ground bare(draft.layout, {}, tags);
    PlacePicker picker(random, bare, draft.rules);
    std::vector<Link> links;
    for (std::size_t link = 0; link < draft.linkCount; ++link) {
        const auto [from, to] = picker.MakeTrip(random.Below(4));
        const float cost =
            random.Below(8) == 0
                ? 0.0F
                : random.Between(0.1F, 1.5F) * static_cast<float>(Norm(Point::Of(to) - Point::Of(from)));
        links.push_back({Point::Of(from), Point::Of(to), kLinkTag, cost});
        if (random.Below(2) == 0) links.push_back({Point::Of(to), Point::Of(from), kLinkTag, cost});
    }
    TrialWorld world{{draft.layout, links, tags}, draft.rules, {}};
    for (std::size_t trip = 0; trip < tripCount; ++trip) world.trips.push_back(picker.MakeTrip(trip));
    return world;
}

}  // namespace wend::test::oracle
