#pragma once

#include "wend/core/detail/arithmetic.h"
#include "wend/core/export.h"
#include "wend/query/border_point.h"
#include "wend/query/lookup_result.h"
#include "wend/query/query_with_result.h"
#include "wend/query/ray_result.h"

namespace wend {
namespace detail {

/// The room around a position, up to some radius.
struct Clearance {
    Vec3f centre{};
    float distance = 0;
    BorderPoint border{};
};

}  // namespace detail

/// The part of NearestBorderQuery that does not depend on the policy.
class NearestBorderQueryBase : public QueryWithResult<LookupResult> {
public:
    /// Sets the position, and how far from it to look.
    void Initialize(Vec3f position, const float& maxDistance = detail::kInfinity) {
        position_ = position;
        maxDistance_ = maxDistance;
        MarkReady();
    }
    /// The position that Initialize() set.
    [[nodiscard]] Vec3f GetInputPos() const { return position_; }
    /// The limit that Initialize() set.
    [[nodiscard]] float GetMaxDistance() const { return maxDistance_; }

    /// After Found, the nearest point of the border.
    [[nodiscard]] const BorderPoint& GetBorder() const { return clearance_.border; }
    /// How far that is from the hooked position, in plan. After NoneInReach, the limit.
    [[nodiscard]] float GetDistance() const { return clearance_.distance; }

private:
    QueryStatus Step(std::uint64_t& /*steps*/, WorkingMemory& memory) override {
        return Conclude(Find(memory));
    }
    WEND_API LookupResult Find(WorkingMemory& memory);

    Vec3f position_;
    float maxDistance_ = 0;
    detail::Clearance clearance_;
};

/// Finds the nearest wall, forbidden ground or forbidden transition on the floor of a position.
template <TraverseLogic Logic = DefaultTraverseLogic>
class NearestBorderQuery : public QueryWithLogic<Logic, NearestBorderQueryBase> {};

/// The part of DiskCollisionQuery that does not depend on the policy.
class DiskCollisionQueryBase : public QueryWithResult<RayResult> {
public:
    DiskCollisionQueryBase() { SetHookingTolerance({.sideways = 0}); }

    /// Sets the disk.
    void Initialize(Vec3f centre, float radius) {
        centre_ = centre;
        radius_ = radius;
        MarkReady();
    }
    /// The centre that Initialize() set.
    [[nodiscard]] Vec3f GetCentre() const { return centre_; }
    /// The radius that Initialize() set.
    [[nodiscard]] float GetRadius() const { return radius_; }

    /// After Blocked, the point of the border that reaches deepest into the disk.
    [[nodiscard]] const BorderPoint& GetHit() const { return clearance_.border; }
    /// After Blocked, how deep that is; else 0.
    [[nodiscard]] WEND_API float GetPenetration() const;

private:
    QueryStatus Step(std::uint64_t& /*steps*/, WorkingMemory& memory) override {
        return Conclude(Test(memory));
    }
    WEND_API RayResult Test(WorkingMemory& memory);

    Vec3f centre_;
    float radius_ = 0;
    detail::Clearance clearance_;
};

/// Tests whether a disk fits at a position: Clear or Blocked. It may overlap a border by 2 mm. By default
/// the centre is not hooked sideways.
template <TraverseLogic Logic = DefaultTraverseLogic>
class DiskCollisionQuery : public QueryWithLogic<Logic, DiskCollisionQueryBase> {};

/// The part of DiskExpansionQuery that does not depend on the policy.
class DiskExpansionQueryBase : public QueryWithResult<LookupResult> {
public:
    /// Sets the centre, and the radius at which the disk stops growing.
    void Initialize(Vec3f centre, const float& maxRadius = detail::kInfinity) {
        centre_ = centre;
        maxRadius_ = maxRadius;
        MarkReady();
    }
    /// The centre that Initialize() set.
    [[nodiscard]] Vec3f GetInputPos() const { return centre_; }
    /// The limit that Initialize() set.
    [[nodiscard]] float GetMaxRadius() const { return maxRadius_; }

    /// After Found, the centre of the disk, hooked onto the mesh.
    [[nodiscard]] Vec3f GetCentre() const { return clearance_.centre; }
    /// After Found, its radius, which is at most the limit.
    [[nodiscard]] float GetRadius() const { return clearance_.distance; }

private:
    QueryStatus Step(std::uint64_t& /*steps*/, WorkingMemory& memory) override {
        return Conclude(Expand(memory));
    }
    WEND_API LookupResult Expand(WorkingMemory& memory);

    Vec3f centre_;
    float maxRadius_ = 0;
    detail::Clearance clearance_;
};

/// Finds the largest disk that fits around a position.
template <TraverseLogic Logic = DefaultTraverseLogic>
class DiskExpansionQuery : public QueryWithLogic<Logic, DiskExpansionQueryBase> {};

}  // namespace wend
