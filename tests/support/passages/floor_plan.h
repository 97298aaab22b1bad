#pragma once

#include <vector>

#include "support/placement.h"
#include "wend/navdata/nav_data_builder.h"

namespace wend::test::passages {

/// The open end of a passage that is being laid, in the plan's own coordinates.
struct Pen {
    Vec3f at{};         ///< The middle of the opening.
    float heading = 0;  ///< In radians from +X toward +Z.
    float width = 0;

    /// A point so far ahead, and so far to the side that a positive turn leads to.
    [[nodiscard]] Vec3f Offset(float ahead, float aside, float up = 0) const;
    [[nodiscard]] Pen Moved(float ahead, float aside, float up = 0) const {
        return {Offset(ahead, aside, up), heading, width};
    }
    [[nodiscard]] Pen Turned(float radians) const { return {at, heading + radians, width}; }
};

/// A level rectangle ahead of a pen, in which bots may be put.
struct Area {
    Pen mouth{};
    float depth = 0;
    float low = 0;  ///< Its sides, as Pen::Offset() counts.
    float high = 0;
};

/// Lays rooms and passages end to end. The ground is for the centres of bots.
class FloorPlan {
public:
    /// `wall` is how thick a wall must be for bodies on its two sides not to touch.
    FloorPlan(const Placement& placement, float wall);

    /// A straight piece, which may climb.
    void Run(Pen& pen, float length, float rise = 0);
    /// A piece that widens or narrows to `width`.
    void Taper(Pen& pen, float length, float width);
    /// A corner of up to half a turn. One that is sharper than a right angle goes round the end of a wall.
    void Turn(Pen& pen, float radians);
    /// A room ahead of the pen.
    Area Room(const Pen& pen, float depth, float low, float high);
    void Ladder(Vec3f foot, Vec3f top, std::uint32_t capacity);

    [[nodiscard]] Vec3f InWorld(Vec3f own) const { return placement_.At(own.x, own.z, own.y); }
    /// The level pieces that Run() has laid.
    [[nodiscard]] const std::vector<Area>& GetRuns() const { return runs_; }
    /// The length of all passages together.
    [[nodiscard]] float GetPassageLength() const { return passageLength_; }
    [[nodiscard]] NavData Build() const;

private:
    void Add(std::initializer_list<Vec3f> corners);
    void Extend(Pen& pen, const Pen& end);

    Placement placement_;
    float wall_;
    NavDataBuilder builder_;
    std::vector<Area> runs_;
    float passageLength_ = 0;
};

}  // namespace wend::test::passages
