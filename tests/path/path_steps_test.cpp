#include "wend/path/path_steps.h"

#include <gtest/gtest.h>

namespace wend {
namespace {

constexpr StepAction kWalk = StepAction::Walk;
constexpr StepAction kJump = StepAction::Jump;
constexpr StepAction kCustom = StepAction::Custom;

PathStep StepAt(float x, std::string label = {}, StepAction action = kWalk) {
    return {{x, 0, 0}, action, std::move(label)};
}

TEST(Resample, SplitsWalksEvenlyAndLeavesJumpsWhole) {
    const PathSteps steps{StepAt(0), StepAt(2, "door"), StepAt(7, "", kJump), StepAt(7.5F)};
    const PathSteps expected{StepAt(0),         StepAt(0.5F),         StepAt(1),   StepAt(1.5F),
                             StepAt(2, "door"), StepAt(7, "", kJump), StepAt(7.5F)};
    EXPECT_EQ(Resample(steps, 0.6F), expected);
    for (const float off : {0.0F, -1.0F, NAN, HUGE_VALF}) EXPECT_EQ(Resample(steps, off), steps);
    EXPECT_EQ(Resample(PathSteps{StepAt(0), StepAt(1)}, 1e-30F).size(), 101U);
    EXPECT_EQ(Resample(PathSteps{StepAt(0), StepAt(HUGE_VALF)}, 1).size(), 2U);
}

TEST(Simplify, MeasuresTheTurnFromTheLastKeptStep) {
    // An arc that turns 5 degrees a step. Seen from k steps back, the turn is 2.5 (k + 1) degrees, which
    // first reaches 8 at k = 3.
    PathSteps arc;
    for (int step = 0; step <= 9; ++step) {
        const float angle = static_cast<float>(step) * 5 * 0.01745329F;
        arc.push_back({{10 * std::cos(angle), 0, 10 * std::sin(angle)}});
    }
    EXPECT_EQ(Simplify(arc), (PathSteps{arc[0], arc[3], arc[6], arc[9]}));
    EXPECT_EQ(Simplify(arc, 4), arc);
    EXPECT_EQ(Simplify(arc, 90), (PathSteps{arc[0], arc[9]}));
}

TEST(Simplify, KeepsEndsLabelsJumpsAndTakeOffs) {
    const PathSteps steps{StepAt(0),
                          StepAt(1),
                          StepAt(1),
                          StepAt(2, "door"),
                          StepAt(3),
                          StepAt(4),
                          StepAt(5, "", kJump),
                          StepAt(6),
                          StepAt(7),
                          StepAt(8, "", kCustom),
                          StepAt(9),
                          StepAt(10)};
    EXPECT_EQ(Simplify(steps),
              (PathSteps{steps[0], steps[3], steps[5], steps[6], steps[8], steps[9], steps[11]}));
    const PathSteps thereAndBack{StepAt(0), StepAt(5), StepAt(5), StepAt(1)};
    EXPECT_EQ(Simplify(thereAndBack), (PathSteps{StepAt(0), StepAt(5), StepAt(1)}));
}

TEST(CollapseLabels, KeepsTheFirstStepOfEachRun) {
    const PathSteps steps{StepAt(0),         StepAt(1, "door"), StepAt(2, "door"),
                          StepAt(3, "door"), StepAt(4),         StepAt(5, "door"),
                          StepAt(6, "gate"), StepAt(7, "gate"), StepAt(8, "gate")};
    EXPECT_EQ(CollapseLabels(steps),
              (PathSteps{steps[0], steps[1], steps[4], steps[5], steps[6], StepAt(8)}));

    const PathSteps custom{StepAt(0), StepAt(1, "door", kCustom), StepAt(2, "door", kCustom),
                           StepAt(3, "door", kCustom), StepAt(4)};
    EXPECT_EQ(CollapseLabels(custom), (PathSteps{custom[0], custom[1], custom[4]}));
}

TEST(CollapseLabels, TellsTwoDoorsApartAndKeepsATakeOff) {
    PathSteps doors{StepAt(0), StepAt(1, "door"), StepAt(2, "door"), StepAt(3)};
    doors[2].subject.smartObjectId = 7;
    EXPECT_EQ(CollapseLabels(doors), doors);

    const PathSteps ledge{StepAt(0, "ledge"), StepAt(1, "ledge"), StepAt(3, "", kJump)};
    EXPECT_EQ(CollapseLabels(ledge), (PathSteps{ledge[0], StepAt(1), ledge[2]}));
}

TEST(StopBefore, MovesALabelBackOneNearPlainStep) {
    PathSteps steps{StepAt(0), StepAt(1.5F), StepAt(2, "door", kCustom), StepAt(3)};
    steps[2].subject.smartObjectId = 7;
    PathSteps expected{StepAt(0), StepAt(1.5F, "door"), StepAt(2), StepAt(3)};
    expected[1].subject.smartObjectId = 7;
    EXPECT_EQ(StopBefore(steps), expected);
    EXPECT_EQ(StopBefore(steps, 0), steps);
    EXPECT_EQ(StopBefore(steps, 0.4F), steps);
}

TEST(StopBefore, LeavesALabelAfterAJumpOrAnotherLabel) {
    const PathSteps afterJump{StepAt(0), StepAt(2, "", kJump), StepAt(2.5F, "door")};
    EXPECT_EQ(StopBefore(afterJump), afterJump);
    const PathSteps twoLabels{StepAt(0), StepAt(0.5F, "door"), StepAt(1, "gate")};
    EXPECT_EQ(StopBefore(twoLabels), (PathSteps{StepAt(0, "door"), StepAt(0.5F), StepAt(1, "gate")}));

    PathSteps beyondLink{StepAt(0), StepAt(0.5F, "door", kCustom)};
    beyondLink[1].link = {1, 1};
    EXPECT_EQ(StopBefore(beyondLink), beyondLink);
}

TEST(EndsNear, IgnoresHeight) {
    const PathSteps steps{StepAt(0), StepAt(10)};
    EXPECT_TRUE(EndsNear(steps, {13, 50, 4}, 5));
    EXPECT_FALSE(EndsNear(steps, {13, 0, 4}, 4.9F));
}

TEST(FromWaypoints, DropsBlankLabelsAndFloorMaterials) {
    const std::vector<Waypoint> waypoints{
        {{0, 0, 0}, kWalk, "Grass"}, {{1, 0, 0}, kJump, " "}, {{2, 0, 0}, kCustom, "Door"}};
    PathSteps expected{StepAt(0), StepAt(1, "", kJump), StepAt(2, "Door", kCustom)};
    expected[2].subject.place = {2, 0, 0};
    EXPECT_EQ(FromWaypoints(waypoints), expected);

    const std::vector<std::string_view> floors{"door"};
    const PathSteps own = FromWaypoints(waypoints, floors);
    EXPECT_EQ(own[0].label, "Grass");
    EXPECT_EQ(own[2].label, "");
}

TEST(PathSteps, EveryToolTakesNoStepOrOne) {
    for (const PathSteps& steps : {PathSteps{}, PathSteps{StepAt(1, "door")}}) {
        EXPECT_EQ(Simplify(StopBefore(CollapseLabels(Resample(steps, 1)))), steps);
        EXPECT_EQ(EndsNear(steps, {}, 5), !steps.empty());
    }
}

}  // namespace
}  // namespace wend
