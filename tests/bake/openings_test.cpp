// Doors and stairs, swept over sizes, rotations and offsets.
#include "bake/level_maker.h"
#include "core/random.h"
#include "support/oracle/body_check.h"
#include "wend/query/astar_query.h"

namespace wend::test {
namespace {

/// The first few are square to the grid, or nearly so. Some lie on the corner of four tiles, and some far
/// out.
std::vector<Placement> SweptPlacements(int count, std::uint64_t seed) {
    constexpr std::array kRoundAngles{0.0, 90.0, 45.0, 0.3};
    detail::Random random(seed);
    std::vector<Placement> placements;
    for (std::size_t k = 0; k < static_cast<std::size_t>(count); ++k) {
        const float spread = std::array{0.3F, 20.0F, 3000.0F}[k % 3];
        const auto shift = [&] { return random.Between(-spread, spread); };
        const double degrees = k < kRoundAngles.size() ? kRoundAngles[k] : 360 * random.Unit();
        placements.push_back({"", degrees, {shift(), shift() / 10, shift()}});
    }
    return placements;
}

/// Whether the body gets from one place to another. It may cut into the level by `mostDepth`.
bool Passes(const LevelMaker& maker, const AgentShape& agent, Vec3f from, Vec3f to, double mostDepth = 0.05) {
    const auto found = FindPath(Database(MustBake(maker.Level(), {.agent = agent})), from, to);
    if (!found) {
        EXPECT_EQ(found.result, PathResult::Unreachable);
        return false;
    }
    const BodyCheck body(maker.Level(), agent);
    for (std::size_t edge = 0; edge < found->EdgeCount(); ++edge) {
        EXPECT_LE(body.DepthAt(found->Points()[edge].position), mostDepth);
    }
    return true;
}

std::string Describe(const Placement& at) {
    return std::to_string(at.degrees) + " degrees at " + std::to_string(at.shift.x) + ", " +
           std::to_string(at.shift.z);
}

class Bodies : public ::testing::TestWithParam<float> {
protected:
    const AgentShape agent_{.radius = GetParam()};
    const double side_ = 3 * GetParam() + 1;
};

INSTANTIATE_TEST_SUITE_P(OfRadius, Bodies, ::testing::Values(0.1F, 0.25F, 0.4F, 0.6F, 1.0F, 2.0F));

TEST_P(Bodies, PassADoorThatIsTenCentimetresWiderAndNoneThatIsNarrower) {
    int round = 0;
    for (const Placement& at : SweptPlacements(16, 1)) {
        const double thickness = std::array{0.0, 0.02, 0.2, 1.5}[round++ % 4];
        const auto passes = [&](double spare) {
            const double half = agent_.radius + spare / 2;
            LevelMaker maker(at);
            maker.Floor({-side_, -side_, side_ + thickness, side_})
                .Block({0, -side_, thickness, -half}, 0, 2.5)
                .Block({0, half, thickness, side_}, 0, 2.5);
            return Passes(maker, agent_, at.At(-side_ / 2, side_ / 2),
                          at.At(thickness + side_ / 2, side_ / 2));
        };
        EXPECT_TRUE(passes(0.1)) << Describe(at);
        EXPECT_FALSE(passes(-0.005)) << Describe(at);
    }
}

TEST_P(Bodies, PassBetweenTwoCornersLikewise) {
    for (const Placement& at : SweptPlacements(8, 2)) {
        const auto passes = [&](double spare) {
            const double half = (agent_.radius + spare / 2) / std::sqrt(2.0);
            LevelMaker maker(at);
            maker.Floor({-side_, -side_, side_, side_})
                .Block({-side_, -side_, -half, -half}, 0, 0.6)
                .Block({half, half, side_, side_}, 1.5, 1.6);
            return Passes(maker, agent_, at.At(-side_ / 2, side_ / 2), at.At(side_ / 2, -side_ / 2));
        };
        EXPECT_TRUE(passes(0.1)) << Describe(at);
        EXPECT_FALSE(passes(-0.005)) << Describe(at);
    }
}

TEST_P(Bodies, CrossAPlankLikewise) {
    for (const Placement& at : SweptPlacements(8, 3)) {
        const auto passes = [&](double spare) {
            const double half = agent_.radius + spare / 2;
            LevelMaker maker(at);
            maker.Floor({-side_, -side_, 0, side_})
                .Floor({2, -side_, 2 + side_, side_})
                .Floor({-0.2, -half, 2.2, half}, 0.05);
            return Passes(maker, agent_, at.At(-side_ / 2, side_ / 2), at.At(2 + side_ / 2, side_ / 2));
        };
        EXPECT_TRUE(passes(0.1)) << Describe(at);
        EXPECT_FALSE(passes(-0.005)) << Describe(at);
    }
}

enum class Steps : std::uint8_t { Blocks, Treads, Nosed, Bevelled };

struct Flight {
    double rise;
    double tread;
};

/// Six steps up along x to a landing, between walls or in the open.
bool Climbs(const Placement& at, const AgentShape& agent, Flight flight, Steps steps, bool hasWalls) {
    const double half = agent.radius + 0.05;
    const double end = 6 * flight.tread;
    const double room = 2 * agent.radius + 1;
    LevelMaker maker(at);
    maker.Floor({-room, -room, end + room, room}).Floor({end, -room, end + room, room}, 7 * flight.rise);
    for (int step = 0; step < 6; ++step) {
        const Plot plot{step * flight.tread, -half, (step + 1) * flight.tread, half};
        const double top = (step + 1) * flight.rise;
        if (steps == Steps::Blocks) maker.Block(plot, 0, top);
        if (steps == Steps::Treads) maker.Floor(plot, top);
        if (steps == Steps::Nosed) maker.Block({plot.x0 - 0.03, -half, plot.x1, half}, top - 0.04, top);
        if (steps != Steps::Bevelled) continue;
        const double edge = plot.x0 + std::min(flight.tread / 4, agent.radius / 3.0);
        maker.Ramp({plot.x0, -half, edge, half}, top - flight.rise, top)
            .Floor({edge, -half, plot.x1, half}, top);
    }
    if (hasWalls) maker.Block({0, half, end, half + 0.1}, 0, 6).Block({0, -half - 0.1, end, -half}, 0, 6);
    // The mesh stays within the climb of the treads, so a body cannot be clear of steps that rise far more
    // under it.
    const bool isGentle =
        (agent.radius / flight.tread + 1) * flight.rise < 1.6 * agent.climb &&
        agent.radius * std::tan(agent.slopeDegrees * std::numbers::pi / 180) < 1.01 * agent.climb;
    return Passes(maker, agent, at.At(-room / 2, 0), at.At(end + room / 2, 0, 7 * flight.rise),
                  isGentle ? 0.05 : agent.radius);
}

class Stairs : public ::testing::TestWithParam<AgentShape> {};

INSTANTIATE_TEST_SUITE_P(ForBody, Stairs,
                         ::testing::Values(AgentShape{}, AgentShape{0.2F, 1.2F, 0.25F, 45},
                                           AgentShape{0.6F, 2, 0.4F, 45}, AgentShape{0.3F, 1.8F, 0.2F, 35},
                                           AgentShape{1, 3, 0.9F, 60}),
                         [](const auto& body) { return std::to_string(body.index); });

TEST_P(Stairs, ConnectIfTheyAreWithinTheClimbAndTheSlope) {
    const AgentShape& agent = GetParam();
    const double gradient = std::tan(agent.slopeDegrees * std::numbers::pi / 180);
    std::uint64_t seed = 0;
    for (const double ofClimb : {0.2, 0.45, 0.55, 0.75, 1.0}) {
        for (const double ofGradient : {0.6, 0.88, 1.0}) {
            const Flight flight{ofClimb * agent.climb, ofClimb * agent.climb / (ofGradient * gradient)};
            int round = 0;
            for (const Placement& at : SweptPlacements(8, ++seed)) {
                const auto steps = static_cast<Steps>((round + seed) % 4);
                SCOPED_TRACE(::testing::Message()
                             << flight.rise << " by " << flight.tread << ", kind "
                             << int{static_cast<std::uint8_t>(steps)} << ", " << Describe(at));
                EXPECT_TRUE(Climbs(at, agent, flight, steps, round++ % 3 == 0));
            }
        }
    }
}

TEST_P(Stairs, DoNotIfAStepIsTooHighOrTheyAreALadder) {
    const AgentShape& agent = GetParam();
    for (const Placement& at : SweptPlacements(8, 4)) {
        EXPECT_FALSE(Climbs(at, agent, {agent.climb + 0.02, 1.5}, Steps::Blocks, false)) << Describe(at);
        EXPECT_FALSE(Climbs(at, agent, {0.9 * agent.climb, 0.1 * agent.climb}, Steps::Treads, false))
            << Describe(at);
    }
}

TEST(SteepStairs, ConnectBetweenHandrails) {
    for (const Placement& at : SweptPlacements(12, 7)) {
        LevelMaker maker(at);
        maker.Floor({-2, -2, 4, 2}).Floor({3, -2, 5, 2}, 3);
        for (int step = 1; step <= 10; ++step)
            maker.Solid({0.3 * step - 0.33, -0.5, 0.3 * step, 0.5}, 0.3 * step - 0.04, 0.3 * step);
        for (const double z : {-0.55, 0.5})
            maker.Ramp({0, z, 3, z + 0.05}, 1.05, 4.05).Ramp({0, z + 0.05, 3, z}, 1, 4);
        EXPECT_TRUE(Passes(maker, {}, at.At(-1, 0), at.At(4, 0, 3), 0.15)) << Describe(at);
    }
}

TEST(LowWalls, KeepTheBodyOffWhateverTheShapeOfTheirTop) {
    int round = 0;
    for (const Placement& at : SweptPlacements(24, 6)) {
        const double top = std::array{0.5, 0.6, 0.8, 1.0}[round % 4];
        const double inset = std::array{0.05, 0.1, 0.2}[round++ % 3];
        const double shoulder = std::max(top - 3 * inset, 0.0);
        LevelMaker maker(at);
        maker.Floor({-2, -2, 4, 2})
            .Sides({0, -2, 2, 2}, 0, shoulder)
            .Floor({inset, -2, 2, 2}, top)
            .Ramp({0, -2, inset, 2}, shoulder, top);
        const NavData navData = MustBake(maker.Level());
        const BodyCheck body(maker.Level(), {});
        for (int centimetres = -60; centimetres < 0; ++centimetres) {
            const double x = centimetres / 100.0;
            for (const double z : {-1.0, -0.3, 0.45, 1.1}) {
                if (!SpotAt(navData, at.At(x, z))) continue;
                ASSERT_LE(body.DepthAt(at.At(x, z)), 0.05) << top << ' ' << inset << ' ' << Describe(at);
            }
        }
    }
}

TEST(Cracks, AreWalkedOverAndTrenchesAreNot) {
    for (const Placement& at : SweptPlacements(8, 5)) {
        const auto passes = [&](double gap) {
            LevelMaker maker(at);
            maker.Floor({-2, -1, 0, 1}).Floor({3 + gap, -1, 5, 1});
            for (int bar = 0; bar * (0.04 + gap) < 3; ++bar) {
                const double x = gap + bar * (0.04 + gap);
                maker.Floor({x, -1, x + 0.04, 1});
            }
            return Passes(maker, {}, at.At(-1, 0), at.At(4.3, 0));
        };
        EXPECT_TRUE(passes(0.02)) << Describe(at);
        EXPECT_TRUE(passes(0.18)) << Describe(at);
        EXPECT_FALSE(passes(0.25)) << Describe(at);
    }
}

}  // namespace
}  // namespace wend::test
