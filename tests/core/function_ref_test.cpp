#include "wend/core/function_ref.h"

#include <gtest/gtest.h>

#include <functional>

namespace wend {
namespace {

int Twice(int value) {
    return 2 * value;
}

int SumOfCalls(FunctionRef<int(int)> call) {
    const int first = call(1);
    return first + call(10);
}

TEST(FunctionRef, TakesPlainFunctionsAndKeepsTheirPointers) {
    EXPECT_EQ(SumOfCalls(Twice), 22);
    const FunctionRef<int(int)> kept = &Twice;
    EXPECT_EQ(SumOfCalls(kept), 22);
    EXPECT_EQ(SumOfCalls(std::function<int(int)>(Twice)), 22);
}

TEST(FunctionRef, LetsAMutableLambdaChangeItself) {
    auto add = [total = 0](int value) mutable { return total += value; };
    EXPECT_EQ(SumOfCalls(add), 1 + 11);
    EXPECT_EQ(add(0), 11);
    EXPECT_EQ(SumOfCalls([total = 5](int value) mutable { return total += value; }), 6 + 16);
}

TEST(FunctionRef, DropsAResultThatIsNotWanted) {
    int seen = 0;
    const auto note = [&](int value) { return seen = value; };
    const FunctionRef<void(int)> call = note;
    call(7);
    EXPECT_EQ(seen, 7);
}

}  // namespace
}  // namespace wend
