#pragma once

#include <optional>
#include <string>

#include "wend/bot/bot.h"
#include "wend/bot/planner.h"

namespace wend::detail {

/// How a bot stands to its goal, from what it and its Navigator know. Reading that changes nothing.
struct Plight {
    enum class Kind : std::uint8_t {
        NoGoal,
        Planning,
        OnItsWay,
        OnPartialRoute,
        WaitsForPassage,
        WaitsInQueue,
        WaitsForHandler,
        WaitsAtHoldPoint,
        WaitsForSector,
        Arrived,
        ShortOfRoute,  ///< It is at the end of a partial route.
        ShortForOthers,
        MakesWay,  ///< It had arrived, and has stepped aside.
        NoRoute,   ///< Or its Navigator has given up for another reason.
        Blocked,
        Stuck,
        OffMesh,
        OnForbiddenGround,
    };

    Kind kind = Kind::NoGoal;
    NavigationFailure failure = NavigationFailure::None;

    /// The viewer's name for how the trip would count if the recording ended now.
    [[nodiscard]] const char* NameOutcome() const;
    /// The viewer's name for the event of getting into it. Null if there is none, or the bot's log has it.
    [[nodiscard]] const char* NameEvent() const;

    [[nodiscard]] bool IsTrying() const { return kind >= Kind::Planning && kind <= Kind::OnPartialRoute; }
    /// Whether it is a matter of where the bot stands, whatever its trip.
    [[nodiscard]] bool IsOfPlace() const { return kind >= Kind::OffMesh; }
    [[nodiscard]] bool HasArrived() const { return kind >= Kind::Arrived && kind <= Kind::MakesWay; }

    friend bool operator==(const Plight&, const Plight&) = default;
};

/// The end of a trip, which the next order may have followed at once.
struct Ending {
    Plight plight;
    std::string cause;
    std::optional<Vec3f> goal;
};

/// Whether a Navigator has given the bot its goal. The bot must exist, here and below.
bool HasTrip(const Bot& bot);
/// Of the last trip of its Navigator.
Ending EndingOfTrip(const Bot& bot);
/// Of its own last search that failed, or with `hasArrived` of its last path. `goal` is the one that it had.
Ending EndingOfBotAlone(const Bot& bot, bool hasArrived, std::optional<Vec3f> goal);
Plight PlightOf(const Bot& bot);
/// The cause, in words for the user. It may be empty.
std::string ExplainPlight(const Bot& bot, const Plight& plight);
/// Where its Navigator, or else the game, has sent it.
std::optional<Vec3f> GoalOf(const Bot& bot);
/// The Navigator's word where it has more to say than the bot, and else the bot's.
const char* NameState(const Bot& bot);
/// The same, unless the plight says otherwise.
const char* NameState(const Bot& bot, const Plight& plight);

}  // namespace wend::detail
