#include "core/utf8.h"

#include <gtest/gtest.h>

namespace wend::test {
namespace {

TEST(StrayBytes, AreThoseOfNoUtf8Character) {
    EXPECT_TRUE(detail::IsUtf8(""));
    EXPECT_TRUE(detail::IsUtf8("caf\u00E9 \u8349 \U0001F6B6"));
    for (const char* bad : {"\x80", "\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE8\x8D"})
        EXPECT_EQ(detail::FindStrayByte(std::string("\u00E9") + bad), 2U) << bad;
}

TEST(StrayBytes, TakeNoNeighbourWithThem) {
    EXPECT_EQ(detail::EscapeStrayBytes("caf\xE9\"\n\u00E9\xFF"), "caf\\xE9\"\n\u00E9\\xFF");
    EXPECT_EQ(detail::ReplaceStrayBytes("\xF0 \xE8\u8349", "?"), "? ?\u8349");
}

}  // namespace
}  // namespace wend::test
