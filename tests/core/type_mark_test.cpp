#include "wend/core/detail/type_mark.h"

#include <gtest/gtest.h>

#include <vector>

namespace wend::detail {

struct OnlyDeclared;

namespace {

struct OfThisFile {};

/// Whether the copy of a mark that another DLL would have stands for the same type.
template <class Type>
bool IsKnownElsewhere() {
    const char otherModule = 0;
    const TypeMark copy{&otherModule, typeMark<Type>.nameHash};
    return IsSameType(&typeMark<Type>, &copy);
}

TEST(TypeMark, HoldsBetweenModules) {
    EXPECT_TRUE(IsKnownElsewhere<int>());
    EXPECT_TRUE(IsKnownElsewhere<OnlyDeclared>());
    EXPECT_TRUE(IsKnownElsewhere<std::vector<OnlyDeclared*>>());
}

TEST(TypeMark, HoldsBetweenCompilers) {
    EXPECT_EQ(typeMark<OnlyDeclared>.nameHash, HashTypeName("wend::detail::OnlyDeclared"));
    EXPECT_EQ(HashTypeName("struct game::Ring<class game::Key *>"), HashTypeName("game::Ring<game::Key*>"));
    EXPECT_EQ(HashTypeName("Setup()::Data"), 0U);
}

TEST(TypeMark, TellsTypesApart) {
    EXPECT_FALSE(IsSameType(&typeMark<int>, &typeMark<unsigned>));
    EXPECT_FALSE(IsSameType(&typeMark<std::vector<int>>, &typeMark<std::vector<float>>));
    EXPECT_NE(typeMark<std::vector<int>>.nameHash, typeMark<std::vector<float>>.nameHash);
    EXPECT_FALSE(IsSameType(&typeMark<int>, nullptr));
    EXPECT_FALSE(IsSameType(nullptr, nullptr));
}

TEST(TypeMark, OfAFilesOwnTypeIsNotThatOfANamesake) {
    EXPECT_TRUE(IsSameType(&typeMark<OfThisFile>, &typeMark<OfThisFile>));
    EXPECT_FALSE(IsKnownElsewhere<OfThisFile>());
    EXPECT_FALSE(IsKnownElsewhere<std::vector<OfThisFile>>());
}

TEST(TypeMark, OfAFunctionsOwnTypeIsNotThatOfANamesake) {
    const TypeMark* first = nullptr;
    {
        struct Data {};
        first = &typeMark<Data>;
    }
    struct Data {};
    EXPECT_FALSE(IsSameType(first, &typeMark<Data>));
}

}  // namespace
}  // namespace wend::detail
