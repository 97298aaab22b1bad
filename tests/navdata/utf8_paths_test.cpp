// The files are checked through std::u8string paths, which mean the same on every system. A name that Wend
// garbled in the same way when it saved and when it loaded would otherwise pass.

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

#include "core/files.h"
#include "support/scratch_folder.h"
#include "wend/debug/svg_picture.h"
#include "wend/navdata/nav_data_builder.h"
#include "wend/navdata/sector_folder.h"
#include "wend/navdata/wnav.h"

namespace wend::test {
namespace {

namespace fs = std::filesystem;

class Utf8Paths : public testing::Test {
protected:
    /// No one code page has all of these letters, and the last takes two units of UTF-16.
    static constexpr const char* kName = "Köln 東京 Москва 🙂";

    static NavData Square(float west) {
        NavDataBuilder builder;
        builder.AddPolygon({{west, 0, 0}, {west + 4, 0, 0}, {west + 4, 0, 4}, {west, 0, 4}});
        return *builder.Build();
    }

    static fs::path Exactly(const std::string& path) { return std::u8string(path.begin(), path.end()); }

    void SetUp() override { ASSERT_TRUE(fs::create_directory(Exactly(folder_))); }

    [[nodiscard]] std::vector<std::string> Listing() const { return *detail::ListFiles(folder_); }

    ScratchFolder scratch_;
    std::string folder_ = scratch_.PathOf(kName);
    std::string name_ = std::string(kName) + ".wnav";
    std::string path_ = folder_ + "/" + name_;
};

TEST_F(Utf8Paths, AMeshIsSavedUnderItsNameAndLoadedAgain) {
    ASSERT_TRUE(SaveNavData(Square(0), path_));
    EXPECT_EQ(fs::file_size(Exactly(path_)), EncodeNavData(Square(0)).size());
    EXPECT_EQ(Listing(), std::vector{name_});
    const Result<NavData> loaded = LoadNavData(path_);
    ASSERT_TRUE(loaded) << loaded.GetError().message;
    EXPECT_EQ(EncodeNavData(*loaded), EncodeNavData(Square(0)));
}

TEST_F(Utf8Paths, SavingReplacesAnOlderFileAndLeavesNoOther) {
    ASSERT_TRUE(SaveNavData(Square(0), path_));
    ASSERT_TRUE(SaveNavData(Square(8), path_));
    EXPECT_EQ(LoadNavData(path_)->GetBounds().min.x, 8);
    EXPECT_EQ(Listing(), std::vector{name_});
}

TEST_F(Utf8Paths, AnotherWritersPartialFileIsLeftAlone) {
    std::ofstream(Exactly(path_ + ".part0")) << "theirs";
    ASSERT_TRUE(SaveNavData(Square(0), path_));
    EXPECT_EQ(ReadBytes(path_ + ".part0"), "theirs");
    EXPECT_EQ(Listing().size(), 2U);
}

TEST_F(Utf8Paths, AnAbandonedWriteLeavesTheOlderFileAlone) {
    ASSERT_TRUE(detail::WriteFileWhole(path_, "old"));
    EXPECT_FALSE(detail::WriteFileInBlocks(path_, [] { return std::optional<std::string_view>(); }));
    EXPECT_EQ(ReadBytes(path_), "old");
    EXPECT_EQ(Listing(), std::vector{name_});
}

TEST_F(Utf8Paths, NoLineEndIsTranslated) {
    const std::string bytes = "one\ntwo\r\n\x1A three";
    ASSERT_TRUE(detail::WriteFileWhole(path_, bytes));
    EXPECT_EQ(fs::file_size(Exactly(path_)), bytes.size());
    EXPECT_EQ(ReadBytes(path_), bytes);
}

TEST_F(Utf8Paths, AFolderOfSectorsIsLoaded) {
    ASSERT_TRUE(SaveNavData(Square(0), folder_ + "/é.wnav"));
    ASSERT_TRUE(SaveNavData(Square(4), folder_ + "/北.wnav"));
    const Result<std::vector<NavData>> sectors = LoadSectors(folder_);
    ASSERT_TRUE(sectors) << sectors.GetError().message;
    ASSERT_EQ(sectors->size(), 2U);
    EXPECT_EQ((*sectors)[1].GetBounds().min.x, 4);
}

TEST_F(Utf8Paths, APictureIsSaved) {
    ASSERT_TRUE(SvgPicture().Save(path_ + ".svg"));
    EXPECT_TRUE(fs::exists(Exactly(path_ + ".svg")));
}

TEST_F(Utf8Paths, AMessageNamesTheFile) {
    const Result<NavData> missing = LoadNavData(path_);
    EXPECT_EQ(missing.GetError().code, ErrorCode::FileAccess);
    EXPECT_TRUE(missing.GetError().message.starts_with(path_ + ": cannot read: No such file"));
}

#ifdef _WIN32
TEST_F(Utf8Paths, APathInACodePageIsRefused) {
    const Status saved = SaveNavData(Square(0), folder_ + "/K\xF6ln.wnav");
    EXPECT_TRUE(saved.GetError().message.ends_with("the path is not UTF-8")) << saved.GetError().message;
    EXPECT_TRUE(Listing().empty());
}

TEST_F(Utf8Paths, AFileThatIsOpenElsewhereStaysWhole) {
    ASSERT_TRUE(detail::WriteFileWhole(path_, "old"));
    const std::ifstream reader(Exactly(path_));
    EXPECT_EQ(SaveNavData(Square(0), path_).GetError().code, ErrorCode::FileAccess);
    EXPECT_EQ(ReadBytes(path_), "old");
    EXPECT_EQ(Listing(), std::vector{name_});
}
#endif

}  // namespace
}  // namespace wend::test
