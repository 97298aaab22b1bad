#pragma once

#include <cstdint>

#include "wend/core/detail/memory.h"
#include "wend/core/export.h"
#include "wend/path/path.h"
#include "wend/query/detail/barrier.h"
#include "wend/query/detail/path_request.h"
#include "wend/query/path_result.h"
#include "wend/query/query.h"

namespace wend {

/// The part of AStarQuery that does not depend on the policy.
class AStarQueryBase : public IQuery {
public:
    /// Sets the ends of the path.
    void Initialize(Vec3f from, Vec3f to) {
        request_.from = from;
        request_.to = to;
        path_.Clear();
        MarkReady();
    }
    /// The start that Initialize() set.
    [[nodiscard]] Vec3f GetStartPos() const { return request_.from; }
    /// The goal that Initialize() set.
    [[nodiscard]] Vec3f GetDestPos() const { return request_.to; }
    using IQuery::GetDestTriangle;
    using IQuery::GetStartTriangle;
    using IQuery::SetDestTriangle;
    using IQuery::SetStartTriangle;

    /// Asks for a cost within 1 + `tolerance` of the best. The default is 0.02, and more is faster. Less
    /// than that does without region tables, and is several times slower. The bound is then proven for equal
    /// costs on level ground, and else measured.
    void SetTolerance(float tolerance) { request_.tolerance = tolerance; }
    /// What SetTolerance() set.
    [[nodiscard]] float GetTolerance() const { return request_.tolerance; }
    /// Accepts, as Partial, a path to the reachable point nearest to a goal that cannot be reached, if
    /// that is within this distance in plan. Zero, the default, accepts none.
    void SetClosestDistance(float metres) { request_.closestDistance = metres; }
    /// What SetClosestDistance() set.
    [[nodiscard]] float GetClosestDistance() const { return request_.closestDistance; }
    /// Accepts, as Partial, a path to the reachable point nearest to the goal, however far that is, if no
    /// sector is loaded at the goal or somewhere on the line from that point to it. Off by default.
    void SetHeadForUnloadedGoal(bool heads) { request_.headsForUnloadedGoal = heads; }
    /// What SetHeadForUnloadedGoal() set.
    [[nodiscard]] bool GetHeadForUnloadedGoal() const { return request_.headsForUnloadedGoal; }
    /// Lets a path that starts on forbidden ground first leave it, by the shortest way that leads on to
    /// the goal. That part costs its length. It keeps to the tag that it starts on, unless that borders on no
    /// allowed ground, and never enters other ground that is labelled, a smart object or closed. Off by
    /// default.
    void SetLeaveForbiddenGround(bool leave) { request_.leaveForbiddenGround = leave; }
    /// What SetLeaveForbiddenGround() set.
    [[nodiscard]] bool GetLeaveForbiddenGround() const { return request_.leaveForbiddenGround; }
    /// Keeps the path this much further from walls, ledges and forbidden or much dearer ground, where there
    /// is room, and rounds its corners. A margin never closes a route: in a narrow place the path takes the
    /// middle. From 0, the default, to 1,000 m.
    void SetMargin(float metres) { SetMargins(metres, metres); }
    /// The same, with one distance for walls and ledges, and one for forbidden or much dearer ground. Where
    /// there is no room for both, each gives up as many metres as the other.
    void SetMargins(float fromWalls, float fromGround) { request_.margins = {fromWalls, fromGround}; }
    /// The margin from walls and ledges.
    [[nodiscard]] float GetWallMargin() const { return request_.margins.walls; }
    /// The margin from forbidden or much dearer ground.
    [[nodiscard]] float GetGroundMargin() const { return request_.margins.ground; }
    /// Makes it a rule that the whole body clears forbidden ground, and not only its centre. A gap that the
    /// body does not fit is then closed, and the search may end in StartTooTight, GoalTooTight or
    /// WayTooTight. Off by default.
    void SetKeepBodyOffForbiddenGround(bool keeps) { request_.keepsBodyOffForbiddenGround = keeps; }
    /// What SetKeepBodyOffForbiddenGround() set.
    [[nodiscard]] bool GetKeepBodyOffForbiddenGround() const { return request_.keepsBodyOffForbiddenGround; }
    /// Gives up after this many steps, which bounds time and memory. There is no limit by default.
    void SetMaxSteps(std::uint64_t steps) { request_.maxSteps = steps; }
    /// What SetMaxSteps() set.
    [[nodiscard]] std::uint64_t GetMaxSteps() const { return request_.maxSteps; }

    /// How it ended.
    [[nodiscard]] WEND_API PathResult GetResult() const;
    /// The path, after Found or Partial; else empty. It runs between the hooked ends.
    [[nodiscard]] const Path& GetPath() const { return path_; }
    /// True if the path is Partial for want of a sector. See SetHeadForUnloadedGoal().
    [[nodiscard]] bool AwaitsSector() const { return GetResult() == PathResult::Partial && awaitsSector_; }
    /// How many of the path's first edges lead out of forbidden ground.
    [[nodiscard]] std::size_t GetEscapeEdgeCount() const { return escapeEdges_; }
    /// How many steps the search has taken.
    [[nodiscard]] std::uint64_t GetStepCount() const { return stepCount_; }
    /// The bytes that it holds: its own working memory, and its path.
    [[nodiscard]] std::size_t GetMemoryUsage() const { return GetOwnMemoryUsage() + path_.GetMemoryUsage(); }

private:
    /// @cond INTERNAL
    friend void detail::SetBarriers(AStarQueryBase& search, std::span<const detail::Barrier> barriers);
    friend void detail::SetMargins(AStarQueryBase& search, const detail::Margins& margins);
    friend struct detail::Access;
    /// @endcond

    void ReserveShortPath();

    QueryStatus Step(std::uint64_t& steps, WorkingMemory& memory) override { return Search(steps, memory); }
    WEND_API QueryStatus Search(std::uint64_t& steps, WorkingMemory& memory);

    detail::PathRequest request_;
    detail::Vector<detail::Barrier> barriers_;
    detail::SearchTicket ticket_;
    PathResult result_ = PathResult::NotDone;
    bool awaitsSector_ = false;
    std::uint64_t stepCount_ = 0;
    std::size_t escapeEdges_ = 0;
    Path path_;
};

/// Finds the cheapest path under a policy, at any angle. Every walked edge of the path passes
/// RayCanGoQuery with the same policy, at the same cost.
template <TraverseLogic Logic = DefaultTraverseLogic>
class AStarQuery : public QueryWithLogic<Logic, AStarQueryBase> {};

/// What FindPath() returns: a path, or the reason why there is none.
struct [[nodiscard]] FoundPath {
    PathResult result = PathResult::NotDone;  ///< How the search ended.
    Path path{};                              ///< Empty unless it succeeded.

    /// True if the path leads to the goal.
    explicit operator bool() const { return result == PathResult::Found; }
    /// The path.
    const Path& operator*() const { return path; }
    /// The path's members.
    const Path* operator->() const { return &path; }
};

/// AStarQuery in one line. `userData` is a `UserDataOf<Logic>*`. It allocates on every call; in a game loop,
/// keep a query instead.
template <TraverseLogic Logic = DefaultTraverseLogic>
FoundPath FindPath(const Database& database, Vec3f from, Vec3f to,
                   detail::UserDataArgument<Logic> userData = {}) {
    AStarQuery<Logic> search;
    search.BindToDatabase(&database);
    search.Initialize(from, to);
    detail::Access::SetLogic(search, userData.logic);
    search.PerformQueryBlocking();
    return {search.GetResult(), search.GetPath()};
}

}  // namespace wend
