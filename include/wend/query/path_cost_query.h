#pragma once

#include <cstddef>
#include <span>

#include "wend/core/detail/memory.h"
#include "wend/core/export.h"
#include "wend/path/path.h"
#include "wend/query/path_piece.h"
#include "wend/query/query_with_result.h"
#include "wend/query/ray_result.h"

namespace wend {

/// The part of PathCostQuery that does not depend on the policy.
class PathCostQueryBase : public QueryWithResult<RayResult> {
public:
    PathCostQueryBase() { SetHookingTolerance({.sideways = 0}); }

    /// Sets a polyline of at least one point, all of it walked. It is copied.
    void Initialize(std::span<const Vec3f> positions) {
        path_.Clear();
        for (const Vec3f& position : positions) path_.Append({position, {}, {}, 0});
        escapeEdges_ = 0;
        MarkReady();
    }
    /// Sets a path, which may take links. It is copied. Its first `escapeEdges` lead out of forbidden
    /// ground, as AStarQuery reports: only walls stop those, and they cost their length.
    void Initialize(const Path& path, std::size_t escapeEdges = 0) {
        path_ = path;
        escapeEdges_ = escapeEdges;
        MarkReady();
    }
    /// The path that Initialize() set.
    [[nodiscard]] const Path& GetInputPath() const { return path_; }
    /// The count that Initialize() set.
    [[nodiscard]] std::size_t GetEscapeEdgeCount() const { return escapeEdges_; }

    /// Sets how walked edges are priced. The default, Along3dAxis, is how a path states its own costs.
    void SetComputeCostMode(ComputeCostMode mode) { costMode_ = mode; }
    /// What SetComputeCostMode() set.
    [[nodiscard]] ComputeCostMode GetComputeCostMode() const { return costMode_; }

    /// The cost of the path, or of the part before it fails.
    [[nodiscard]] float GetCost() const { return cost_; }
    /// That part, in order.
    [[nodiscard]] std::span<const PathPiece> GetPieces() const { return pieces_; }
    /// How many edges passed. After a failure this is the number of the edge that failed.
    [[nodiscard]] std::size_t GetPassedEdgeCount() const { return passedEdges_; }
    /// The end of the path on the mesh, or where it fails.
    [[nodiscard]] Vec3f GetArrivalPos() const { return arrival_; }
    /// After Blocked, the tag of the ground or link that could not be entered. Null at a wall, and for a
    /// link that is not there.
    [[nodiscard]] const NavTag* GetHitNavTag() const { return hitTag_; }

private:
    QueryStatus Step(std::uint64_t& steps, WorkingMemory& memory) override {
        return Conclude(Price(steps, memory));
    }
    WEND_API RayResult Price(std::uint64_t& steps, WorkingMemory& memory);

    Path path_;
    std::size_t escapeEdges_ = 0;
    ComputeCostMode costMode_ = ComputeCostMode::Along3dAxis;
    detail::Vector<PathPiece> pieces_;
    float cost_ = 0;
    std::size_t passedEdges_ = 0;
    Vec3f arrival_;
    const NavTag* hitTag_ = nullptr;
};

/// Prices a given path under a policy, or finds where it first fails.
///
/// Each walked edge costs what RayCanGoQuery says. Beyond that it checks the joints, so a path cannot slip
/// over a one-way border, or between two corners that touch, by having a point there. A point on
/// such a border is on the side of its triangle; an inner one changes sides if the path can go on only so.
template <TraverseLogic Logic = DefaultTraverseLogic>
class PathCostQuery : public QueryWithLogic<Logic, PathCostQueryBase> {};

}  // namespace wend
