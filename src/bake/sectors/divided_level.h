#pragma once

#include <string>

#include "bake/level/level_survey.h"
#include "core/box_tree.h"
#include "wend/bake/bake_sectors.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Fails with InvalidArgument for a size that is out of range.
Status CheckSectorSize(float size);

/// All that the bake of one sector is given. Its numbering does not depend on the rest of the level.
struct SectorInput {
    LevelGeometry level;
    Shells shells;          ///< Those of the whole level that its triangles belong to.
    BakeSettings settings;  ///< Without seed points, jobs and callbacks.
};

/// A checked level and its settings, indexed so that each sector's share takes time by its own size.
class DividedLevel {
public:
    /// The level must outlive it.
    static Result<DividedLevel> Make(const LevelGeometry& level, const BakeSettings& settings);

    /// Those that a floor reaches into or a given link starts in, in rising order. There is at least one.
    [[nodiscard]] const Vector<SectorSquare>& Squares() const { return squares_; }
    [[nodiscard]] SectorInput InputOf(SectorSquare square) const;
    /// About the level and the settings as a whole.
    [[nodiscard]] Vector<std::string> ListWarnings() const;
    /// The failure for a level in which no sector has ground.
    [[nodiscard]] Error NoGround() const;

private:
    DividedLevel(const LevelGeometry& level, BakeSettings settings, BakePlan plan)
        : level_(&level), settings_(std::move(settings)), plan_(std::move(plan)) {}

    [[nodiscard]] LevelFacets Facets() const { return {level_, &plan_}; }
    [[nodiscard]] BakeRectangle RectangleOf(SectorSquare square) const;
    [[nodiscard]] Error WithHint(Error error) const;
    [[nodiscard]] std::optional<LinkDesc> PartThatStartsIn(const LinkDesc& link, SectorSquare square) const;
    Status FindSquares();
    void AddSquaresOfLinks();
    void Index();
    [[nodiscard]] bool HasFloorNear(Vec3f seed) const;
    void CopyTriangles(const Box3f& area, SectorInput& input) const;

    const LevelGeometry* level_;
    BakeSettings settings_;
    BakePlan plan_;
    Shells shells_;
    std::string hint_;
    BakeSettings common_;  ///< What every sector's settings begin with.
    Vector<SectorSquare> squares_;
    BoxTree triangles_;
    BoxTree volumes_;
    BoxTree links_;
};

}  // namespace wend::detail
