#include "wend/bot/saving.h"

#include "bot/bot_access.h"
#include "bot/bot_body.h"
#include "core/maths/standard_floats.h"
#include "saving/bot_format.h"
#include "saving/bot_transfer.h"
#include "saving/trip_transfer.h"
#include "wend/core/detail/memory.h"

namespace wend {
namespace {

using detail::SavedBot;

/// `trip` is null for a bot alone.
Result<std::vector<std::byte>> Save(const Bot& bot, const detail::TripTransfer* trip) {
    SavedBot saved;
    detail::PlaceNamer namer(detail::RecordOf(bot)->detail->Ground(), saved);
    CaptureBot(bot, namer, saved);
    if (trip != nullptr) saved.trip = trip->Capture(namer);
    Result<detail::Vector<std::byte>> bytes = EncodeBot(std::move(saved));
    if (!bytes) return bytes.GetError();
    return detail::ToStdVector(*std::move(bytes));
}

/// Makes every check that a restore needs, so that nothing can fail once the bot is touched.
Result<SavedBot> DecodeFor(const Bot& bot, std::span<const std::byte> bytes) {
    Result<SavedBot> saved = detail::DecodeBot(bytes);
    if (!saved || bot.GetDatabase() != nullptr) return saved;
    const detail::SavedTask& task = saved->task;
    const detail::SavedClosures& closed = saved->closures;
    const bool walksOnMesh = !task.path.points.empty() && !task.path.ignoresMesh;
    const bool hasClosed = !closed.volumes.empty() || !closed.links.empty();
    if (walksOnMesh || hasClosed || task.activity == detail::SavedActivity::Crossing)
        return Error{ErrorCode::NotBound, "the saved bot uses a database, and this bot has none yet"};
    return saved;
}

/// On the ground that the bot is about to have, which its database keeps until the next update.
detail::PlaceFinder FinderFor(const Bot& bot, const SavedBot& saved) {
    const detail::BodyFit fit = FitFor(*detail::RecordOf(bot)->detail, saved.body.settings);
    return {fit.GroundOr(bot.GetDatabase()), saved};
}

}  // namespace

Result<std::vector<std::byte>> SaveBot(const Bot& bot) {
    const detail::StandardFloats floats;
    if (!bot) return detail::StaleBotError();
    return Save(bot, nullptr);
}

Result<std::vector<std::byte>> SaveBot(const Navigator& navigator) {
    const detail::StandardFloats floats;
    const detail::TripTransfer trip(navigator);
    if (const Status status = trip.Check(); !status) return status.GetError();
    return Save(navigator.GetBot(), &trip);
}

Status RestoreBot(const Bot& bot, std::span<const std::byte> bytes) {
    const detail::StandardFloats floats;
    if (!bot) return detail::StaleBotError();
    const Result<SavedBot> saved = DecodeFor(bot, bytes);
    if (!saved) return saved.GetError();
    if (saved->trip)
        return Error{ErrorCode::InvalidArgument,
                     "the bot was saved with its Navigator; restore it through one"};
    ApplyBot(bot, *saved, FinderFor(bot, *saved));
    return {};
}

Status RestoreBot(Navigator& navigator, std::span<const std::byte> bytes) {
    const detail::StandardFloats floats;
    detail::TripTransfer trip(navigator);
    if (Status status = trip.Check(); !status) return status;
    const Bot& bot = navigator.GetBot();
    const Result<SavedBot> saved = DecodeFor(bot, bytes);
    if (!saved) return saved.GetError();
    const detail::PlaceFinder finder = FinderFor(bot, *saved);
    trip.Clear();
    ApplyBot(bot, *saved, finder);
    if (const std::optional<detail::SavedTrip>& savedTrip = saved->trip) trip.Apply(*savedTrip, finder);
    return {};
}

}  // namespace wend
