// The bytes themselves: those of version 1, which must open for good, and damaged ones.
#include "saving/bot_format.h"

#include "core/files.h"
#include "core/sealed_sections.h"
#include "saving/saving_rig.h"

namespace wend::test {
namespace {

using detail::SavedBot;

/// Both are from the aligned House, on the way to (31, 3). They are never to be written again.
constexpr std::array kKeptFiles{"version1_at_a_door.wbot", "version1_on_a_ladder.wbot"};

Bytes KeptBytes(const std::string& name) {
    const std::string text = Must(detail::ReadFile(WEND_TESTS_DIR "/saving/" + name));
    const std::span<const std::byte> bytes = std::as_bytes(std::span(text));
    return {bytes.begin(), bytes.end()};
}

void ExpectError(const Status& status, ErrorCode code, const std::string& words = "") {
    ASSERT_FALSE(status) << words;
    EXPECT_EQ(status.GetError().code, code) << status.GetError().message;
    EXPECT_NE(status.GetError().message.find(words), std::string::npos) << status.GetError().message;
}

/// A bot alone, word for word as docs/saving-bots.md has it, half way from (1, 0, 2) to (3, 0, 2).
Bytes SpeltOut(std::uint32_t pointCount = 2, std::uint32_t next = 1) {
    detail::SectionWriter writer({"WBOT", 1});
    const auto add = [&](std::string_view name, auto... words) {
        writer.Add({name}, [&](detail::WordWriter& out) { (out.Write(words), ...); });
    };
    constexpr std::uint32_t kTwo = 0x40000000;  // The high word of the double 2.
    add("BODY", 0.3F, 1.7F, 2.5F, 9.0F, 7.0F, 1.25F, 2.25F, 0.75F, 1.1F, 1, -5, 6, 12, 0b1011, 2.0F, 0.0F,
        2.0F, 0, kTwo, 0, kTwo, 0.0F, 1, 2.5F, 0.0F, 0.6F, 0.8F, 2.5F, 0.0F, 0.0F);
    add("OBJS", 0, 0);
    add("TASK", 1, 0, 1, 3.0F, 0.0F, 2.0F, 1, 0, 0, pointCount, 1.0F, 0.0F, 2.0F, 1, 0, 2.0F, 3.0F, 0.0F,
        2.0F, 1, 0, 0.0F, next, 0, 0, 0, 0);
    add("SHUT", 0, 0, 0);
    return detail::ToStdVector(writer.Seal());
}

Bytes WithSection(Bytes bytes, std::uint32_t flags) {
    detail::WordWriter section;
    for (const std::uint32_t word : {0x5257454EU /* NEWR */, flags, 4U, 42U}) section.Write(word);
    bytes.insert(bytes.end(), section.Bytes().begin(), section.Bytes().end());
    detail::Reseal(bytes);
    return bytes;
}

TEST(BotFormat, IsAsTheManualSays) {
    House house({}, false);
    house.AddBot({});
    Must(house.Restore(SpeltOut()));
    const BotSettings expected{
        0.3F, 1.7F, 2.5F, 9, 7, {1.25F, 2.25F, 0.75F}, {AvoidanceMode::Passive, -5, 6, 12, 1.1F}, true};
    EXPECT_EQ(house.bot.GetSettings(), expected);
    EXPECT_TRUE(house.bot.GetUpdatePosition());
    EXPECT_FALSE(house.bot.GetAutoTraverseLinks());
    EXPECT_EQ(house.bot.GetState(), BotState::Paused);
    EXPECT_EQ(house.bot.GetOutput().facing, (Vec3f{0.6F, 0, 0.8F}));
    EXPECT_EQ(house.bot.GetProgress().remainingDistance, 1);
    EXPECT_EQ(detail::ToStdVector(Must(detail::EncodeBot(Must(detail::DecodeBot(SpeltOut()))))), SpeltOut());
    Must(house.bot.Resume());
    EXPECT_TRUE(house.RunUntil(BotState::Arrived));
    EXPECT_EQ(house.bot.GetPosition(), (Vec3f{3, 0, 2}));
}

TEST(BotFormat, KeepsEverySettingOfANavigator) {
    // Each binding stops compiling when its struct gains a member, which then needs a new section.
    [[maybe_unused]] const auto [b1, b2, b3, b4, b5, b6, b7, b8, b9, b10, b11] = BotSettings{};
    [[maybe_unused]] const auto [a1, a2, a3, a4, a5] = AvoidanceSettings{};
    [[maybe_unused]] const auto [f1, f2, f3, f4] = FollowOptions{};
    [[maybe_unused]] const auto [n1, n2, n3, n4, n5, n6, n7, n8, n9, n10, n11, n12, n13] =
        NavigatorSettings{};
    const NavigatorSettings settings{1, false, 2, 3, 4, 5, 6, false, 7, 8, 9, 10, 11};
    TwoHouses houses;
    Must(houses.original.navigator.SetSettings(settings));
    houses.Transfer();
    EXPECT_EQ(houses.copy.navigator.GetSettings(), settings);
}

TEST(BotFormat, Version1StillOpensAndIsWrittenAlike) {
    for (const char* name : kKeptFiles) {
        const Bytes bytes = KeptBytes(name);
        EXPECT_EQ(detail::ToStdVector(Must(detail::EncodeBot(Must(detail::DecodeBot(bytes))))), bytes)
            << name;
        TwoHouses houses;
        House& house = houses.copy;
        Must(house.Restore(bytes));
        const bool isAtDoor = name == kKeptFiles[0];
        EXPECT_EQ(house.navigator.GetState(), isAtDoor ? NavigatorState::Handling : NavigatorState::Moving);
        EXPECT_EQ(house.bot.GetState(), isAtDoor ? BotState::Waiting : BotState::TraversingLink);
        EXPECT_EQ(house.bot.GetClosedPatches().size(), 1U);
        EXPECT_TRUE(std::ranges::equal(house.bot.GetClosedVolumes(), std::array{house.mud}));
        EXPECT_NEAR(house.bot.GetPosition().y, isAtDoor ? 0 : 1, 0.1);
        EXPECT_TRUE(house.RunUntil(NavigatorState::Arrived)) << name;
        EXPECT_EQ(house.bot.GetPosition(), house.At(31, 3));
        EXPECT_EQ(house.navigator.GetReplanCount(), 1U);
    }
}

TEST(BotFormat, HasRoomForWhatComesLater) {
    House house({}, false);
    house.AddBot({});
    ExpectError(house.Restore(WithSection(SpeltOut(), 1)), ErrorCode::Unsupported, "NEWR");
    Bytes newer = SpeltOut();
    newer[4] = std::byte{2};
    ExpectError(house.Restore(newer), ErrorCode::Unsupported, "version 2");
    Must(house.Restore(WithSection(SpeltOut(), 0)));
    EXPECT_EQ(house.bot.GetPosition(), (Vec3f{2, 0, 2}));
}

TEST(BotFormat, RefusesEveryCutAndEveryFlipAndChangesNothing) {
    TwoHouses houses;
    House& house = houses.copy;
    Must(house.Restore(KeptBytes(kKeptFiles[1])));
    const Bytes before = house.Save();
    Bytes bytes = KeptBytes(kKeptFiles[0]);
    for (std::size_t size = 0; size < bytes.size(); ++size) {
        Bytes cut(bytes.begin(), bytes.begin() + static_cast<std::ptrdiff_t>(size));
        ExpectError(house.Restore(cut), ErrorCode::BadFormat);
        // Cut between two sections and sealed again, it may be a sound bot without its navigator.
        detail::Reseal(cut);
        const Result<SavedBot> rest = detail::DecodeBot(cut);
        EXPECT_TRUE(rest ? !rest->trip : rest.GetError().code == ErrorCode::BadFormat) << size;
    }
    for (std::size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
        bytes[bit / 8] ^= std::byte{1} << bit % 8;
        const bool isNewerVersion = bit > 32 && bit < 64;
        ExpectError(house.Restore(bytes), isNewerVersion ? ErrorCode::Unsupported : ErrorCode::BadFormat);
        bytes[bit / 8] ^= std::byte{1} << bit % 8;
    }
    EXPECT_EQ(house.Save(), before);
}

/// The same bot with texts of four letters, so that every word begins at a multiple of four.
Bytes WithWholeWords(const Bytes& bytes) {
    SavedBot saved = Must(detail::DecodeBot(bytes));
    for (auto* objects : {&saved.links, &saved.volumes}) {
        for (detail::SavedObject& object : *objects) object.tagName.resize(4);
    }
    detail::SavedTrip trip = saved.trip.value_or(detail::SavedTrip{});
    for (detail::SavedStep& step : trip.steps) step.label = step.label.empty() ? "" : "open";
    if (trip.errand) trip.errand->step.label = "open";
    trip.handledLabels = {"open"};
    saved.trip = trip;
    return detail::ToStdVector(Must(detail::EncodeBot(saved)));
}

/// Restores `bytes` over `before`. Either that changes nothing, or it gives a bot that can go on and be
/// saved.
bool AcceptsOrKeeps(House& house, const Bytes& bytes, Bytes& before) {
    if (!house.Restore(bytes)) {
        EXPECT_EQ(house.Save(), before);
        return false;
    }
    for (int tick = 0; tick < 3; ++tick) Must(house.world.Update(0.3F));
    EXPECT_TRUE(IsFinite(house.bot.GetPosition()) && IsFinite(house.bot.GetOutput().velocity));
    before = house.Save();
    return true;
}

TEST(BotFormat, SurvivesAnyWordUnderAGoodChecksum) {
    TwoHouses houses;
    House& house = houses.copy;
    int accepted = 0;
    int refused = 0;
    for (const char* name : kKeptFiles) {
        const Bytes sound = WithWholeWords(KeptBytes(name));
        ASSERT_EQ(sound.size() % 4, 0U);
        Bytes before = house.Save();
        for (std::size_t offset = 16; offset + 4 <= sound.size() && !HasFailure(); offset += 4) {
            for (const std::uint32_t word :
                 {0U, 1U, 4U, ~0U, std::bit_cast<std::uint32_t>(HUGE_VALF),
                  std::bit_cast<std::uint32_t>(-4e5F), std::bit_cast<std::uint32_t>(4e5F)}) {
                SCOPED_TRACE(std::string(name) + " with " + std::to_string(word) + " at " +
                             std::to_string(offset));
                Bytes bytes = sound;
                detail::StoreWord(bytes, offset, word);
                detail::Reseal(bytes);
                ++(AcceptsOrKeeps(house, bytes, before) ? accepted : refused);
            }
        }
    }
    EXPECT_GT(accepted, 1000);
    EXPECT_GT(refused, 1000);
}

TEST(BotFormat, NamesWhatIsWrong) {
    House house({}, false);
    house.AddBot({});
    ExpectError(house.Restore(SpeltOut(~0U)), ErrorCode::LimitExceeded, "points in a path");
    ExpectError(house.Restore(SpeltOut(1000000)), ErrorCode::BadFormat, "TASK");
    ExpectError(house.Restore(SpeltOut(2, 2)), ErrorCode::BadFormat, "the next point");
    const auto withBodyWord = [](std::size_t index, auto word) {
        Bytes bytes = SpeltOut();
        detail::StoreWord(bytes, 28 + 4 * index, std::bit_cast<std::uint32_t>(word));
        detail::Reseal(bytes);
        return bytes;
    };
    ExpectError(house.Restore(withBodyWord(1, 0.0F)), ErrorCode::BadFormat, "height");
    ExpectError(house.Restore(withBodyWord(9, 3)), ErrorCode::BadFormat, "avoidance mode");
    ExpectError(house.Restore(withBodyWord(10, 40000)), ErrorCode::BadFormat, "priority");
    ExpectError(house.Restore(withBodyWord(13, 32)), ErrorCode::BadFormat, "switch");
    ExpectError(house.Restore(withBodyWord(14, NAN)), ErrorCode::BadFormat, "position");
    ExpectError(house.Restore(withBodyWord(25, 2.0F)), ErrorCode::BadFormat, "facing");
}

TEST(Saving, RefusesWhatCannotWork) {
    TwoHouses houses;
    House& house = houses.original;
    const Bytes withNavigator = KeptBytes(kKeptFiles[0]);
    ExpectError(RestoreBot(house.bot, withNavigator), ErrorCode::InvalidArgument, "Navigator");
    World empty;
    ExpectError(RestoreBot(Must(empty.AddBot({})), SpeltOut()), ErrorCode::NotBound);
    ExpectError(RestoreBot(Bot(), SpeltOut()), ErrorCode::StaleId);
    EXPECT_EQ(SaveBot(Bot()).GetError().code, ErrorCode::StaleId);
    EXPECT_EQ(SaveBot(Navigator()).GetError().code, ErrorCode::StaleId);

    std::vector<LinkId> links;
    while (links.size() <= 4096) links.push_back(Must(house.Graph().AddLink({{1, 0, 1}, {2, 0, 2}})));
    Must(house.bot.SetClosedLinks(links));
    EXPECT_EQ(SaveBot(house.bot).GetError().code, ErrorCode::LimitExceeded);

    const Navigator usurper(house.bot);
    ExpectError(RestoreBot(house.navigator, withNavigator), ErrorCode::WrongState);
}

TEST(Saving, ABotAloneLeavesANavigatorIdle) {
    TwoHouses houses;
    Must(houses.copy.Restore(KeptBytes(kKeptFiles[0])));
    Must(houses.copy.Restore(SpeltOut()));
    EXPECT_EQ(houses.copy.navigator.GetState(), NavigatorState::Idle);
    EXPECT_TRUE(houses.copy.bot.GetClosedPatches().empty());
    EXPECT_EQ(houses.copy.bot.GetPath().Points().size(), 2U);
}

}  // namespace
}  // namespace wend::test
