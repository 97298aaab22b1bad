#pragma once

#include <optional>

#include "bake/flight_check.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// How far from a wall of the mesh a generated link can end, in plan.
float FlightReach(const BakePlan& plan, const LinkGeneration& limits);
/// The longest walk for which a drop or climb of this length is left out, as one that saves only a few
/// stairs.
float LongestNeedlessWalk(const AgentShape& agent, float length);
/// How far from either end of a generated link the level can bear on whether it is found, in plan.
float LinkReach(const BakePlan& plan, const LinkGeneration& limits);

enum class LedgeLink : std::uint8_t { Drop, Climb, Jump };

/// Holds the far ends of all links of a kind from a piece of a wall, in the wall's frame. It may be empty.
Box3f LandingZone(const BakePlan& plan, const LinkGeneration& limits, LedgeLink kind,
                  const std::array<Vec3f, 2>& piece);

/// Where the ways from a piece of a wall lead.
struct Landing {
    std::array<Vec3f, 2> sides;      ///< Opposite the two ends of the piece, at the same x.
    std::uint32_t triangle = kNone;  ///< Of the mesh, between those.
    /// How far below the piece it lies, at most. It is measured on the level's own floors, since the heights
    /// of the mesh depend on its triangles.
    float fall = 0;
    JumpArc arc{};
};

/// Looks straight out from short pieces of a wall for places that the agent can get to from all of a piece.
/// It works in the wall's frame.
class LedgeProbe {
public:
    LedgeProbe(const BakePlan& plan, const LinkGeneration& limits, const LedgeView& view)
        : plan_(&plan), limits_(&limits), view_(&view) {}

    /// Turns to the piece between two points. False if something walls off all of it, so that nothing is to
    /// be found from it or from any part of it.
    bool MoveTo(const std::array<Vec3f, 2>& piece);
    [[nodiscard]] std::optional<Landing> Find(LedgeLink kind) const;

private:
    /// A place on the nearest lower ground that the agent can drop to.
    [[nodiscard]] std::optional<Landing> FindDrop() const;
    /// A place on that ground from which it can climb up.
    [[nodiscard]] std::optional<Landing> FindClimb() const;
    /// The nearest ground at about the same height, if a gap that the agent can clear lies before it.
    [[nodiscard]] std::optional<Landing> FindJump() const;
    /// Landings lie at whole steps from the wall, so that neighbouring pieces agree on them.
    [[nodiscard]] float DistanceOf(int step) const;
    [[nodiscard]] std::optional<Landing> LandingAt(int step, float lowest, float highest) const;
    [[nodiscard]] std::optional<Landing> LandingNear(int step, const Landing& other) const;
    [[nodiscard]] float FloorUnder(std::size_t side, Vec3f point) const;
    [[nodiscard]] bool IsWalledOff() const;
    [[nodiscard]] bool IsClearOut(float distance, float rise) const;
    [[nodiscard]] std::optional<Landing> WithArc(Landing landing, JumpArc arc) const;
    [[nodiscard]] float GapBefore(const Landing& landing) const;
    void FindFeet();

    const BakePlan* plan_;
    const LinkGeneration* limits_;
    const LedgeView* view_;
    std::array<Vec3f, 2> piece_{};
    Vec3f middle_;
    Vector<const LocalFacet*> obstacles_;
    std::array<Section, 3> ground_;   ///< At the two ends and in the middle.
    std::array<Section, 2> footing_;  ///< The level's floors at the two ends.
    std::array<float, 2> floors_{};   ///< Their heights under those.
    /// The nearest lower ground, step by step, as far as a drop may land.
    Vector<Landing> feet_;
    int firstFoot_ = 0;
};

}  // namespace wend::detail
