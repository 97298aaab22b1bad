#pragma once

#include "wend/core/export.h"
#include "wend/query/border_point.h"
#include "wend/query/detail/ray_walk.h"
#include "wend/query/query_with_result.h"
#include "wend/query/ray_result.h"

namespace wend {

/// What the queries that move a disk or a segment in a straight line share.
///
/// The mesh already leaves room for the body that it was made for, so the radius is room beyond that. A
/// shape may overlap a border by 2 mm. By default the start is not hooked sideways.
class SweepQueryBase : public QueryWithResult<RayResult> {
public:
    /// The start that Initialize() set.
    [[nodiscard]] Vec3f GetStartPos() const { return from_; }
    /// The radius of the disk, or half the width of the segment, as Initialize() set it.
    [[nodiscard]] float GetRadius() const { return radius_; }
    using IQuery::GetStartTriangle;
    using IQuery::SetStartTriangle;

    /// Where the centre of the shape stopped, on the mesh. The start, if the shape does not fit there.
    [[nodiscard]] Vec3f GetArrivalPos() const { return arrival_; }
    /// The triangle under GetArrivalPos(). Null if the shape never started.
    [[nodiscard]] TriangleId GetArrivalTriangle() const { return arrivalTriangle_; }
    /// How far the centre got, in plan.
    [[nodiscard]] float GetDistance() const { return distance_; }
    /// After Blocked, what the shape touches.
    [[nodiscard]] const BorderPoint& GetHit() const { return hit_; }

protected:
    /// @cond INTERNAL
    enum class Shape : std::uint8_t { Disk, Segment };

    SweepQueryBase() { SetHookingTolerance({.sideways = 0}); }
    void Aim(Shape shape, Vec3f from, Vec3f to, float radius) {
        shape_ = shape;
        from_ = from;
        to_ = to;
        radius_ = radius;
        checksFloor_ = true;
        MarkReady();
    }
    void Cast(Shape shape, Vec3f from, Vec2f move, float radius) {
        Aim(shape, from, detail::EndOfMove(from, move), radius);
        move_ = move;
        checksFloor_ = false;
    }
    [[nodiscard]] Vec3f GetTarget() const { return to_; }
    [[nodiscard]] Vec2f GetMove() const { return move_; }
    /// @endcond

private:
    QueryStatus Step(std::uint64_t& /*steps*/, WorkingMemory& memory) override {
        return Conclude(Sweep(memory));
    }
    WEND_API RayResult Sweep(WorkingMemory& memory);

    Shape shape_ = Shape::Disk;
    bool checksFloor_ = true;
    Vec3f from_;
    Vec3f to_;
    Vec2f move_;
    float radius_ = 0;
    float distance_ = 0;
    Vec3f arrival_;
    TriangleId arrivalTriangle_;
    BorderPoint hit_;
};

/// Tests whether a disk can move straight from one position to another.
template <TraverseLogic Logic = DefaultTraverseLogic>
class DiskCanGoQuery : public QueryWithLogic<Logic, SweepQueryBase> {
public:
    /// Sets the ends of the move and the size of the disk.
    void Initialize(Vec3f from, Vec3f to, float radius) {
        this->Aim(SweepQueryBase::Shape::Disk, from, to, radius);
    }
    /// The end that Initialize() set.
    [[nodiscard]] Vec3f GetDestPos() const { return this->GetTarget(); }
    using IQuery::GetDestTriangle;
    using IQuery::SetDestTriangle;
};

/// Finds how far a disk can move in a direction, on whatever floor the ground leads to.
template <TraverseLogic Logic = DefaultTraverseLogic>
class DiskCastQuery : public QueryWithLogic<Logic, SweepQueryBase> {
public:
    /// Sets the start, the longest move to try and the size of the disk.
    void Initialize(Vec3f from, Vec2f maxMove, float radius) {
        this->Cast(SweepQueryBase::Shape::Disk, from, maxMove, radius);
    }
    /// The move that Initialize() set.
    [[nodiscard]] Vec2f GetMaxMove() const { return this->GetMove(); }
};

/// Tests whether a line, held across the direction of travel, can move from one position to another.
template <TraverseLogic Logic = DefaultTraverseLogic>
class SegmentCanGoQuery : public QueryWithLogic<Logic, SweepQueryBase> {
public:
    /// Sets the ends of the move, and how far the line reaches to each side.
    void Initialize(Vec3f from, Vec3f to, float halfWidth) {
        this->Aim(SweepQueryBase::Shape::Segment, from, to, halfWidth);
    }
    /// The end that Initialize() set.
    [[nodiscard]] Vec3f GetDestPos() const { return this->GetTarget(); }
    using IQuery::GetDestTriangle;
    using IQuery::SetDestTriangle;
};

/// Finds how far a line, held across the direction of travel, can move.
template <TraverseLogic Logic = DefaultTraverseLogic>
class SegmentCastQuery : public QueryWithLogic<Logic, SweepQueryBase> {
public:
    /// Sets the start, the longest move to try, and how far the line reaches to each side.
    void Initialize(Vec3f from, Vec2f maxMove, float halfWidth) {
        this->Cast(SweepQueryBase::Shape::Segment, from, maxMove, halfWidth);
    }
    /// The move that Initialize() set.
    [[nodiscard]] Vec2f GetMaxMove() const { return this->GetMove(); }
};

}  // namespace wend
