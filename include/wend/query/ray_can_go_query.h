#pragma once

#include "wend/query/ray_query.h"

namespace wend {

/// Tests whether a straight segment can be walked, and what it costs.
///
/// The segment is walked in plan from the floor under its start. A point or segment within 2 mm of
/// allowed ground counts as on it, and along a border the cheaper allowed side counts.
template <TraverseLogic Logic = DefaultTraverseLogic>
class RayCanGoQuery : public QueryWithLogic<Logic, RayQueryBase> {
public:
    RayCanGoQuery() { this->SetWalker(&detail::WalkRayInlined<Logic>); }

    /// Sets the ends of the segment.
    void Initialize(Vec3f from, Vec3f to) { this->Aim(from, to, true); }
    /// The end that Initialize() set.
    [[nodiscard]] Vec3f GetDestPos() const { return this->GetTarget(); }
    using IQuery::GetDestTriangle;
    using IQuery::SetDestTriangle;
};

/// RayCanGoQuery in one line: true if the result is RayResult::Clear.
template <TraverseLogic Logic = DefaultTraverseLogic>
[[nodiscard]] bool RayCanGo(const Database& database, Vec3f from, Vec3f to,
                            UserDataOf<Logic>* userData = detail::NoUserData<Logic>()) {
    RayCanGoQuery<Logic> ray;
    ray.BindToDatabase(&database);
    ray.Initialize(from, to);
    ray.SetTraverseLogicUserData(userData);
    ray.PerformQueryBlocking();
    return ray.GetResult() == RayResult::Clear;
}

}  // namespace wend
