#include <gtest/gtest.h>

#include "wend/logic/traverse_logic.h"

// Which policies count as sound. tests/compile_fail checks what is said of those that do not.
namespace wend {
namespace {

// NOLINTBEGIN(readability-identifier-naming)
struct Empty : SimpleTraverseLogic<> {};
struct EmptyPerTag : TraverseLogicWithCostPerNavTag<> {};
struct EmptyPerTriangle : TraverseLogicWithCostPerTriangle<> {};
struct EmptyHeir : Empty {};
struct LowerCase : SimpleTraverseLogic<> {
    [[maybe_unused]] static bool canTraverseNavTag(void*, const NavTag&) { return false; }
};
struct MisspeltOnDefault : DefaultTraverseLogic {
    [[maybe_unused]] static bool CanTraverseTag(void*, const NavTag&) { return false; }
};
struct ModeOnDefault : DefaultTraverseLogic {
    using CanEnterNavTagMode = LogicDoUseCanEnterNavTag;
};
// NOLINTEND(readability-identifier-naming)

struct AllowsAllOnPurpose : DefaultTraverseLogic {};
struct OnlyLinks : SimpleTraverseLogic<> {
    [[maybe_unused]] static bool CanTraverseNavGraphEdge(void*, NavGraphEdge, float*) { return false; }
};
struct OnlyTransitions : TraverseLogicWithCostPerNavTag<LogicDoUseCanEnterNavTag> {
    [[maybe_unused]] static bool CanEnterNavTag(void*, const NavTag&, const NavTag&, const Vec3f&) {
        return false;
    }
};
struct HeirOfSound final : OnlyLinks {};
struct WithHelpers : SimpleTraverseLogic<> {
    static bool CanEnter(const NavTag& tag) { return !tag.Is("wall"); }
    static bool CanTraverseTag(void*, const NavTag& tag) { return CanEnter(tag); }
    [[maybe_unused]] static bool CanTraverseNavTag(void* data, const NavTag& tag) {
        return CanTraverseTag(data, tag);
    }
};
struct TrianglesByTag : TraverseLogicWithCostPerTriangle<> {
    static bool CanTraverseTag(void*, const NavTag& tag) { return !tag.Is("wall"); }
    [[maybe_unused]] static bool CanTraverseNavTriangle(void* data, NavTriangle triangle, float*) {
        return CanTraverseTag(data, triangle.GetNavTag());
    }
};
struct FinalTemplated final : SimpleTraverseLogic<LogicDoUseCanEnterNavTag> {
    static bool CanEnterNavTag(auto*, const NavTag&, const NavTag&, const Vec3f&) { return false; }
};
struct Templated : SimpleTraverseLogic<> {
    static bool CanTraverseNavTag(auto*, const NavTag&) { return true; }
};

TEST(PolicyChecks, RefuseWhatWouldAllowEverythingByMistake) {
    EXPECT_FALSE(kIsTraverseLogic<Empty>);
    EXPECT_FALSE(kIsTraverseLogic<EmptyPerTag>);
    EXPECT_FALSE(kIsTraverseLogic<EmptyPerTriangle>);
    EXPECT_FALSE(kIsTraverseLogic<EmptyHeir>);
    EXPECT_FALSE(kIsTraverseLogic<LowerCase>);
    EXPECT_FALSE(kIsTraverseLogic<MisspeltOnDefault>);
    EXPECT_FALSE(kIsTraverseLogic<ModeOnDefault>);
}

TEST(PolicyChecks, AcceptAnyOneMethodAndHelpersWithLikeNames) {
    EXPECT_TRUE(kIsTraverseLogic<DefaultTraverseLogic>);
    EXPECT_TRUE(kIsTraverseLogic<TraverseLogicWithCostPerTriangle<>>);
    EXPECT_TRUE(kIsTraverseLogic<AllowsAllOnPurpose>);
    EXPECT_TRUE(kIsTraverseLogic<OnlyLinks>);
    EXPECT_TRUE(kIsTraverseLogic<OnlyTransitions>);
    EXPECT_TRUE(kIsTraverseLogic<HeirOfSound>);
    EXPECT_TRUE(kIsTraverseLogic<WithHelpers>);
    EXPECT_TRUE(kIsTraverseLogic<Templated>);
    EXPECT_TRUE(kIsTraverseLogic<TrianglesByTag>);
    EXPECT_TRUE(kIsTraverseLogic<FinalTemplated>);
}

}  // namespace
}  // namespace wend
