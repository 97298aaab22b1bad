#pragma once

#include <cstdint>

#include "wend/path/path.h"
#include "wend/query/query.h"

namespace wend {

/// How a search ended.
enum class PathResult : std::uint8_t {
    NotDone,         ///< The query has not run to its end.
    Found,           ///< The path leads to the goal.
    Partial,         ///< The goal cannot be reached. The path ends within the closest distance of it.
    StartOutside,    ///< No floor under the start. Pass the feet, or raise the hooking tolerance.
    GoalOutside,     ///< No floor under the goal. Pass a point on the ground, or raise the tolerance.
    StartForbidden,  ///< The start lies on forbidden ground. See SetLeaveForbiddenGround().
    GoalForbidden,   ///< The goal lies on forbidden ground. See SetClosestDistance().
    Unreachable,     ///< No route exists under this TraverseLogic.
    StepLimit,       ///< The search used up what SetMaxSteps() allows.
    DataChanged,     ///< The database changed between slices. Run the query again.
    Cancelled,       ///< Cancel() stopped it.
    InvalidCost,     ///< The TraverseLogic gave a multiplier that is zero, negative or NaN.
    InvalidInput,    ///< A position, distance or tolerance is NaN, negative or out of range.
    NotBound,        ///< Call BindToDatabase() first.
    BotRemoved,      ///< Only from a Bot: the handle is null or stale.
};

/// The result's name in snake case, as the `wend` program prints it.
const char* ToString(PathResult result);

namespace detail {

struct PathRequest {
    Vec3f from{};
    Vec3f to{};
    float tolerance = 0.02F;
    float closestDistance = 0;
    bool leaveForbiddenGround = false;
    std::uint64_t maxSteps = kUnlimitedSteps;
};

/// Says which search a WorkingMemory holds.
struct SearchTicket {
    const void* scratch = nullptr;
    std::uint64_t serial = 0;

    friend bool operator==(const SearchTicket&, const SearchTicket&) = default;
};

}  // namespace detail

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

    /// Asks for a cost within 1 + `tolerance` of the best. The default is 0.02, and more is faster. The
    /// bound is proven for equal costs on level ground, and measured for unequal ones.
    void SetTolerance(float tolerance) { request_.tolerance = tolerance; }
    /// What SetTolerance() set.
    [[nodiscard]] float GetTolerance() const { return request_.tolerance; }
    /// Accepts, as Partial, a path to the reachable point nearest to a goal that cannot be reached, if
    /// that is within this distance in plan. Zero, the default, accepts none.
    void SetClosestDistance(float metres) { request_.closestDistance = metres; }
    /// What SetClosestDistance() set.
    [[nodiscard]] float GetClosestDistance() const { return request_.closestDistance; }
    /// Lets a path that starts on forbidden ground first leave it, by the shortest way that leads on to
    /// the goal. That part costs its length. It keeps to the tag that it starts on, unless that borders on no
    /// allowed ground, and never enters other ground that is labelled, a smart object or closed. Off by
    /// default.
    void SetLeaveForbiddenGround(bool leave) { request_.leaveForbiddenGround = leave; }
    /// What SetLeaveForbiddenGround() set.
    [[nodiscard]] bool GetLeaveForbiddenGround() const { return request_.leaveForbiddenGround; }
    /// Gives up after this many steps, which bounds time and memory. There is no limit by default.
    void SetMaxSteps(std::uint64_t steps) { request_.maxSteps = steps; }
    /// What SetMaxSteps() set.
    [[nodiscard]] std::uint64_t GetMaxSteps() const { return request_.maxSteps; }

    /// How it ended.
    [[nodiscard]] PathResult GetResult() const;
    /// The path, after Found or Partial; else empty. It runs between the hooked ends.
    [[nodiscard]] const Path& GetPath() const { return path_; }
    /// How many of the path's first edges lead out of forbidden ground.
    [[nodiscard]] std::size_t GetEscapeEdgeCount() const { return escapeEdges_; }
    /// How many steps the search has taken.
    [[nodiscard]] std::uint64_t GetStepCount() const { return stepCount_; }

private:
    QueryStatus Step(std::uint64_t& steps, WorkingMemory& memory) override { return Search(steps, memory); }
    QueryStatus Search(std::uint64_t& steps, WorkingMemory& memory);

    detail::PathRequest request_;
    detail::SearchTicket ticket_;
    PathResult result_ = PathResult::NotDone;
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

/// AStarQuery in one line. It allocates on every call; in a game loop, keep a query instead.
template <TraverseLogic Logic = DefaultTraverseLogic>
FoundPath FindPath(const Database& database, Vec3f from, Vec3f to, UserDataOf<Logic>* userData = nullptr) {
    AStarQuery<Logic> search;
    search.BindToDatabase(&database);
    search.Initialize(from, to);
    search.SetTraverseLogicUserData(userData);
    search.PerformQueryBlocking();
    return {search.GetResult(), search.GetPath()};
}

}  // namespace wend
