#pragma once

#include <optional>

#include "bot/crowd/foresight.h"
#include "bot/passages/lane_clearing.h"

namespace wend::detail {

/// One bot's choice of velocity in one tick.
///
/// In the open, bots dodge each other by foresight. At narrow places, and where dodging gets them nowhere,
/// they go by rank: the later of two keeps a gap and makes all the room, and the earlier only leans on it.
/// Under both lie contact bounds, which let each of two close half the gap between them. Standing still meets
/// those.
class Avoidance {
public:
    Avoidance(BotRecord& bot, std::uint32_t slot, const Crowd& crowd, const LaneMarks& lanes, float seconds);

    /// False if the bot may do as it wishes.
    [[nodiscard]] bool IsNeeded() const {
        return IsThreatened() || !contacts_.empty() || !gaps_.empty() || wish_ != bot_.wish;
    }
    /// The best velocity within the bounds.
    Vec2f Choose();
    /// The nearest velocity that touches nobody.
    [[nodiscard]] Vec2f KeepClear(Vec2f velocity) const;
    /// Adds a contact bound for a wall that is `distance` away.
    void AddWall(Vec2f normal, float distance);
    /// Whether it has looked around just now, and seen nobody who is nearer to the end of its path.
    [[nodiscard]] bool SeesNobodyNearerToGoal() const;
    /// Takes note of how the step went.
    void Remember();

private:
    [[nodiscard]] bool IsThreatened() const { return foresight_ && foresight_->IsThreatened(); }

    // avoidance.cpp
    /// Whether what it found at its last look around still does.
    [[nodiscard]] bool MayKeepChoice() const;
    [[nodiscard]] float SafeSeconds() const;
    [[nodiscard]] Vec2f Solve() const;
    [[nodiscard]] bool IsJammed(bool isImpeded) const;
    [[nodiscard]] bool IsPinned(bool isImpeded) const;

    // ranking.cpp
    [[nodiscard]] Other Look(const Neighbour& neighbour) const;
    [[nodiscard]] bool SharesGoalWith(const Agent& other) const;
    [[nodiscard]] bool IsOnGoal(const Agent& other) const;
    [[nodiscard]] bool QueuesWith(const Agent& other) const;
    [[nodiscard]] bool IsOncoming(const Other& other) const;
    /// Whether the two go by rank, and not by dodging.
    [[nodiscard]] bool GoesByRank(const Other& other) const;
    [[nodiscard]] bool IsLaterThan(const Agent& other) const;

    // keeping_order.cpp
    void HeedLanes(const LaneMarks& lanes, std::span<const Other> others);
    void Notice(const Other& other);
    void FindPlaceInKnot(std::span<const Other> others);
    bool ForcesPast(const Other& other);
    void Touch(const Other& other);
    void NoteFixture();
    void NoteInTheWay(const Other& other);
    void KeepGap(const Other& other);
    void Merge(const Other& other);

    // making_room.cpp
    [[nodiscard]] bool IsPressedBy(const Other& other) const;
    [[nodiscard]] float ReachOfPush(const Other& other) const;
    [[nodiscard]] Vec2f WayAside(const Other& other) const;
    void MakeRoom(const Other& other);
    /// Turns the wish into what the bot wants once it has made room.
    void FormIntent();

    // dodging.cpp
    Foresight& GetForesight();
    [[nodiscard]] float ShareOfDodge(const Other& other) const;
    void AvoidObstacle(const ObstacleShape& shape);
    void Foresee(std::span<Other> others);

    static_assert(3 * kMostBounds <= VelocitySolver::kCapacity);

    BotRecord& bot_;
    const Agent& self_;
    const Crowd& crowd_;
    std::uint32_t slot_;
    float seconds_;
    float elapsed_;    ///< Since it last looked around.
    bool isGlancing_;  ///< It does so now.
    std::array<Other, Neighbours::kMost> others_;
    std::size_t otherCount_ = 0;
    Encounter met_;  ///< What Remember() keeps.
    Vec2f ownWish_;  ///< Before it makes room for anyone.
    Vec2f wish_;
    Vec2f chosen_;
    Vec2f room_;  ///< The sum of the ways in which it is pressed.

    Vec2f away_;  ///< The same, straight away from those who press.
    float roomSpeed_ = 0;
    Vec2f separation_;
    float leadersStill_ = HUGE_VALF;
    bool hasSomeoneAhead_ = false;  ///< It is up against a bot that can make way.
    bool isFirstAround_ = true;     ///< No neighbour that is under way is earlier.
    bool isForcing_ = false;
    bool meetsOncoming_ = false;
    bool dodgesBots_ = false;
    Bounds contacts_;
    Bounds gaps_;
    std::optional<Foresight> foresight_;
};

}  // namespace wend::detail
