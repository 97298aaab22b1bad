#include "wend/core/assertions.h"

#include <gtest/gtest.h>

#include <cstdio>
#include <cstdlib>

#include "wend/core/result.h"

namespace wend {
namespace {

void LeaveWithThree(const AssertionFailure& failure) {
    std::fprintf(stderr, "the game heard: %s", failure.message);
    std::_Exit(3);
}

TEST(AssertionsDeathTest, GoToTheGamesHandlerOrElseToTheErrorStream) {
    EXPECT_EQ(SetAssertionHandler(LeaveWithThree), nullptr);
    EXPECT_EXIT(detail::FailAssertion({"a == b", "they differ", "file.cpp", 7}), testing::ExitedWithCode(3),
                "the game heard: they differ");
    EXPECT_EQ(SetAssertionHandler(nullptr), LeaveWithThree);
    EXPECT_DEATH(detail::FailAssertion({"a == b", "they differ", "file.cpp", 7}),
                 "wend: they differ .a == b is false at file.cpp:7");
}

#if WEND_ENABLE_ASSERTIONS
TEST(AssertionsDeathTest, NameTheErrorOfAFailedResultThatIsRead) {
    Result<std::string> failed = Error{ErrorCode::FileAccess, "no such level"};
    EXPECT_DEATH(static_cast<void>(*failed), "a failed Result was read: no such level");
    EXPECT_DEATH(static_cast<void>(failed->size()), "no such level");
    EXPECT_DEATH(static_cast<void>(*std::move(failed)), "no such level");
}
#else
TEST(Assertions, EvaluateNothingWhenOff) {
    int evaluations = 0;
    WEND_ASSERT(++evaluations < 0, "never");  // NOLINT(bugprone-assert-side-effect)
    EXPECT_EQ(evaluations, 0);
}
#endif

}  // namespace
}  // namespace wend
