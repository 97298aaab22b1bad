#include "wend/query/field_queries.h"

#include <atomic>
#include <mutex>

#include "core/hooks/zone.h"
#include "core/maths/standard_floats.h"
#include "database/database_state.h"
#include "routing/field_outline.h"
#include "walk/standing.h"
#include "walk/walkers_aim.h"
#include "wend/core/detail/memory.h"

namespace wend {

struct detail::FieldState {
    CostField field;
    std::shared_ptr<const char> database;

    /// The first reader after an update finds out for all whether the field still holds.
    std::mutex checking;
    std::atomic<std::uint64_t> checkedRevision = 0;
    bool isStale = false;
};

namespace detail {
namespace {

/// Changes a heading that would leave a walker's side of a border to the rounding of its position.
void KeepToSide(const Rules& rules, const CostField& field, const Location& location, const SpreadWay& way,
                Heading& heading) {
    const Point turn = location.plan + ToLattice(heading.move);
    const auto costLeft = [&](const Location& place) { return field.WayTo(rules, place).cost; };
    const Location from = EndInFace(*rules.mesh, rules.Layer(), location, way.face);
    const Point aim = WalkersAim(rules, from, turn, heading.link || turn == field.Origin().plan, costLeft);
    if (aim != turn) heading = {ToMetres(aim - location.plan), {}};
}

}  // namespace
}  // namespace detail

PathResult FieldQueryBase::Spread(std::uint64_t& steps) {
    const detail::Zone zone("Wend field");
    PathResult result = CheckInput(detail::IsInRange(origin_) && budget_ >= 0);
    if (result != PathResult::NotDone) return result;
    const detail::Rules rules = GetRules();
    if (GetStatus() == QueryStatus::Ready || !state_) {
        detail::Footing origin;
        result = isInward_ ? Stand(rules, {origin_, GetDestTriangle()}, GetHookingTolerance(), origin,
                                   PathResult::GoalOutside, PathResult::GoalForbidden)
                           : detail::Stand<PathResult>(rules, {origin_, GetStartTriangle()},
                                                       GetHookingTolerance(), origin);
        if (result != PathResult::NotDone) return result;
        if (!state_) state_ = detail::MakeShared<detail::FieldState>();
        state_->database = detail::Access::GetState(GetGround()).identity;
        state_->field.Begin(rules, origin, isInward_, budget_);
    } else if (state_->field.HasDataChanged(rules)) {
        return PathResult::DataChanged;
    }
    state_->checkedRevision = rules.mesh->revision;
    state_->isStale = false;
    return state_->field.Run(rules, steps);
}

PathResult FieldQueryBase::CheckField() const {
    if (GetResult() != PathResult::Found) return GetResult();
    if (GetDatabase() == nullptr) return PathResult::NotBound;
    if (!state_ || state_->database != detail::Access::GetState(GetGround()).identity)
        return PathResult::DataChanged;
    const std::uint64_t revision = detail::Access::GetMesh(GetGround()).revision;
    if (state_->checkedRevision != revision) {
        const std::scoped_lock lock(state_->checking);
        if (state_->checkedRevision != revision) {
            state_->isStale = state_->isStale || state_->field.HasDataChanged(GetRules());
            state_->checkedRevision = revision;
        }
    }
    return state_->isStale ? PathResult::DataChanged : PathResult::Found;
}

bool FieldQueryBase::IsStale() const {
    const detail::StandardFloats floats;
    return floats.Settled(CheckField() != PathResult::Found);
}

PathResult FieldQueryBase::Locate(Vec3f position, TriangleId triangle, detail::Location& location) const {
    if (const PathResult state = CheckField(); state != PathResult::Found) return state;
    if (CheckInput(detail::IsInRange(position)) != PathResult::NotDone) return PathResult::InvalidInput;
    detail::Footing footing;
    const PathResult failure = Stand(GetRules(), {position, triangle}, GetHookingTolerance(), footing,
                                     isInward_ ? PathResult::StartOutside : PathResult::GoalOutside,
                                     isInward_ ? PathResult::StartForbidden : PathResult::GoalForbidden);
    location = footing.location;
    return failure == PathResult::NotDone ? PathResult::Found : failure;
}

FlowSample FieldQueryBase::Read(Vec3f position, TriangleId triangle, bool wantsHeading) const {
    const detail::StandardFloats floats;
    detail::Location location;
    FlowSample sample{Locate(position, triangle, location)};
    if (!sample) return sample;
    const detail::SpreadWay way = state_->field.WayTo(GetRules(), location);
    if (!way) return {PathResult::Unreachable};
    sample.cost = way.cost;
    if (!wantsHeading) return sample;
    // Aiming from the position as given keeps rounding from adding up, step by step, along a wall.
    Vec2f rounding = detail::ToMetres(location.plan) - position.Plan();
    if (Length(rounding) * detail::kUnitsPerMetre > 2 * detail::SlackAt(location.plan)) rounding = {};
    detail::Heading heading = state_->field.HeadingFrom(GetRules(), location.plan, rounding, way);
    if (GetRules().ChecksTransitions()) detail::KeepToSide(GetRules(), state_->field, location, way, heading);
    if (heading.move != Vec2f{}) heading.move = heading.move + rounding;
    sample.distance = Length(heading.move);
    if (sample.distance > 0) sample.direction = heading.move * (1 / sample.distance);
    sample.link = heading.link;
    return sample;
}

PathResult FieldQueryBase::Trace(Vec3f position, TriangleId triangle, Path& path) {
    const detail::StandardFloats floats;
    path.Clear();
    detail::Location location;
    if (const PathResult result = Locate(position, triangle, location); result != PathResult::Found)
        return result;
    const detail::SpreadWay way = state_->field.WayTo(GetRules(), location);
    if (!way) return PathResult::Unreachable;
    return state_->field.WritePath(GetRules(), way, location, path) ? PathResult::Found
                                                                    : PathResult::DataChanged;
}

PathResult FieldQueryBase::Outline(float step, FunctionRef<void(Vec3f, Vec3f)> visit) const {
    const detail::StandardFloats floats;
    constexpr float kLeastStep = 0.01F;
    if (!(step >= kLeastStep)) return PathResult::InvalidInput;
    const PathResult result = CheckField();
    if (result == PathResult::Found) TraceOutline(state_->field, GetRules(), step, visit);
    return result;
}

bool FieldQueryBase::Reaches(Vec3f position, TriangleId triangle) const {
    const detail::StandardFloats floats;
    return floats.Settled(GetCostAt(position, triangle) != HUGE_VALF);
}

}  // namespace wend
