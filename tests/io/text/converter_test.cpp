// What iconv and the code pages of Windows must do alike.

#include <gtest/gtest.h>

#include "io/text/input_error.h"
#include "io/text/text.h"
#include "io/text/to_utf8.h"

namespace wend::test {
namespace {

using namespace std::string_literals;

/// The text, or the message of its refusal.
std::string Converted(const std::string& bytes, const std::string& encoding) {
    const auto text =
        detail::Guarded<Result<std::string>>("", [&] { return detail::ToUtf8(bytes, encoding, "file"); });
    return text ? *text : text.GetError().message;
}

TEST(Converter, ReadsCodePagesByNumberAndByName) {
    EXPECT_EQ(Converted("caf\xE9\r\n\x80", "CP1252"), "café\r\n€");
    EXPECT_EQ(Converted("caf\xE9", "latin1"), "café");
    EXPECT_EQ(Converted("\xA4", "ISO-8859-15"), "€");
    EXPECT_EQ(Converted("\xCC\xE8\xF0", "windows-1251"), "Мир");
    EXPECT_EQ(Converted("\x91\x90\n", "cp932"), "草\n");
    EXPECT_EQ(Converted("\x91\x90", "Shift_JIS"), "草");
}

TEST(Converter, ReadsWideUnitsInEitherOrder) {
    EXPECT_EQ(Converted("\xE9\0\x3D\xD8\x42\xDE"s, "UTF-16LE"), "é🙂");
    EXPECT_EQ(Converted("\0\xE9\xD8\x3D\xDE\x42"s, "UTF-16BE"), "é🙂");
    EXPECT_EQ(Converted("\x42\xF6\x01\0"s, "UTF-32LE"), "🙂");
    EXPECT_EQ(Converted("\xFE\xFF\0\xE9"s, "UTF-16"), "é");
    EXPECT_EQ(Converted("\xFF\xFE\xE9\0"s, "UTF-16"), "é");
}

TEST(Converter, NamesTheLineOfAFault) {
    EXPECT_EQ(Converted("a\nb\n\x91\nc", "CP932"), "file:3: the line holds bytes that are not 'CP932'");
    EXPECT_EQ(Converted("\n\0\x42\xDE\n\0"s, "UTF-16LE"),
              "file:2: the line holds bytes that are not 'UTF-16LE'");
    EXPECT_TRUE(Converted("\n\0a"s, "UTF-16LE").starts_with("file:2: the text ends inside a character"));
}

TEST(Converter, RefusesAnUnknownName) {
    for (const char* name : {"klingon", "CP0", "CP60000", "ISO-8859-99"})
        EXPECT_TRUE(Converted("a", name).starts_with("file: unknown encoding")) << name;
}

TEST(ParseNumber, TakesOnlyAWholeFiniteDecimal) {
    EXPECT_EQ(detail::ParseNumber("-1.5e2"), -150);
    EXPECT_EQ(detail::ParseNumber("+.5"), 0.5);
    EXPECT_EQ(detail::ParseNumber("0.1"), 0.1);
    for (const char* word : {"", "-", "1x", " 1", "1,5", "1e", "++1", "+-1", "0x10", "inf", "nan", "1e999"})
        EXPECT_EQ(detail::ParseNumber(word), std::nullopt) << word;
}

}  // namespace
}  // namespace wend::test
