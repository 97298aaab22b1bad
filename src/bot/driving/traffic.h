#pragma once

#include <span>

#include "bot/crowd/crowd.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// How vehicles deal with others. A vehicle never leaves its curve to dodge: it brakes, and asks for another.
///
/// It stops short of any body on its track, and of the track of a vehicle that has the right of way. Walkers
/// make way for it. Of two that meet head on, each in turn plans to keep off the other's track, as far as
/// there is room. If they come to stand all the same, the later looks for a way round, and else for a place
/// to give way in. So does one that oncoming walkers cannot get past. One that finds no way round a parked
/// vehicle asks that to make way.
///
/// Vehicles read each other's curves here, so it runs on one thread, between the two halves of a tick.
class Traffic {
public:
    Traffic(std::span<BotRecord> bots, const Crowd& crowd, std::uint32_t slot)
        : bots_(bots), crowd_(crowd), slot_(slot), bot_(bots[slot]), road_(bot_.detail->drive->road) {}

    /// Sets the vehicle's RoadState for this tick.
    void Direct(float seconds);
    /// Appends what a search for this errand has to heed, as of the last tick.
    void ListObstacles(CurveErrand errand, Vector<CurveObstacle>& obstacles) const;

private:
    enum class Kind : std::uint8_t {
        Nothing,
        Walker,   ///< It makes way.
        Mover,    ///< It goes its own way, and is no vehicle.
        Vehicle,  ///< It is under way, though it may stand just now.
        Fixture,  ///< It stands, and will stay.
    };
    struct Hindrance {
        Kind kind = Kind::Nothing;
        std::uint32_t slot = kNone;
        double contact = HUGE_VAL;
    };

    /// Calls `visit(slot, kind, body, velocity)` for the bots that it avoids and the obstacles, which have no
    /// slot.
    template <class Visit>
    void ForEachOther(double range, const Visit& visit) const;
    /// Calls `visit(slot, body)` for the walkers that come toward it.
    template <class Visit>
    void ForEachOncomingWalker(const Visit& visit) const;
    [[nodiscard]] Kind KindOf(std::uint32_t slot) const;
    [[nodiscard]] bool GoesAfter(std::uint32_t slot) const;
    [[nodiscard]] double RoomToSwerve(const CurveObstacle& body) const;

    void Limit(const Hindrance& hindrance, double standOff);
    void KeepOffMover(const CurveObstacle& body, Vec2f velocity, Kind kind, std::uint32_t slot);
    [[nodiscard]] bool HoldsUp(const BotRecord& other) const;
    [[nodiscard]] std::optional<CurveObstacle> PlaceToBeTaken(std::uint32_t slot) const;
    /// True if waiting for the other would leave it shut in, so that it goes first.
    [[nodiscard]] bool HeedPlaceToBeTaken(std::uint32_t slot);
    void HeedVehicle(std::uint32_t slot);
    void Heed(std::uint32_t slot, Kind kind, const CurveObstacle& body, Vec2f velocity);
    void CountYielding(float seconds);
    [[nodiscard]] bool HaveWalkersPassed() const;
    [[nodiscard]] bool HasBeenPassed() const;
    [[nodiscard]] std::uint32_t ChooseWalkerToYieldTo() const;
    [[nodiscard]] std::uint32_t ChooseWhomToYieldTo() const;
    [[nodiscard]] bool HasWaitedEnough() const;
    [[nodiscard]] CurveErrand ChooseErrand();
    [[nodiscard]] double SettlingReach() const;
    void AskForWay() const;
    void ListWhatToYieldTo(Vector<CurveObstacle>& obstacles) const;

    std::span<BotRecord> bots_;
    const Crowd& crowd_;
    std::uint32_t slot_;
    BotRecord& bot_;
    RoadState& road_;
    Hindrance nearest_;
    Hindrance fixture_;               ///< The first that its curve leads into, short of its goal.
    std::uint32_t oncoming_ = kNone;  ///< A vehicle that it has to swerve for.
    std::uint32_t heldUp_ = kNone;
    bool isGoalTaken_ = false;
};

}  // namespace wend::detail
