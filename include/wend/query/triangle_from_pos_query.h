#pragma once

#include "wend/core/export.h"
#include "wend/query/query.h"

namespace wend {

/// How a TriangleFromPosQuery ended.
enum class TriangleFromPosResult : std::uint8_t {
    NotDone,          ///< It has not run to its end.
    Found,            ///< There is a floor in reach, and the TraverseLogic allows it.
    Forbidden,        ///< There is a floor in reach, and the TraverseLogic forbids it.
    Outside,          ///< No floor is in reach. Pass the feet, or raise the hooking tolerance.
    InvalidCost,      ///< The TraverseLogic gave a multiplier that is zero, negative or NaN.
    InvalidInput,     ///< The position or a tolerance is NaN, negative or out of range.
    NotBound,         ///< Call BindToDatabase() first.
    MissingUserData,  ///< The TraverseLogic declares UserData. Call SetTraverseLogicUserData().
    TooTight,         ///< There is a floor in reach, but the body does not fit there.
    HeadroomUnknown,  ///< The body is taller than the mesh has headroom stored for. Bake it again.
};

/// The result's name in snake case.
WEND_API const char* ToString(TriangleFromPosResult result);

/// The part of TriangleFromPosQuery that does not depend on the policy.
class TriangleFromPosQueryBase : public IQuery {
public:
    /// Sets the position whose floor is wanted.
    void Initialize(Vec3f position) {
        position_ = position;
        MarkReady();
    }
    /// What Initialize() set.
    [[nodiscard]] Vec3f GetInputPos() const { return position_; }

    /// How it ended.
    [[nodiscard]] TriangleFromPosResult GetResult() const {
        return GetStatus() == QueryStatus::Done ? result_ : TriangleFromPosResult::NotDone;
    }
    /// The triangle, after Found or Forbidden; none once an edit has replaced it.
    [[nodiscard]] NavTriangle GetTriangle() const {
        return GetDatabase() != nullptr ? GetDatabase()->GetTriangle(triangle_) : NavTriangle();
    }
    /// The point of the triangle that the position hooks onto.
    [[nodiscard]] Vec3f GetPosOnMesh() const { return onMesh_; }

private:
    QueryStatus Step(std::uint64_t& /*steps*/, WorkingMemory& /*memory*/) override {
        result_ = Find();
        return QueryStatus::Done;
    }
    WEND_API TriangleFromPosResult Find();

    Vec3f position_;
    Vec3f onMesh_;
    TriangleId triangle_;
    TriangleFromPosResult result_ = TriangleFromPosResult::NotDone;
};

/// Finds the floor at a position, and says whether the policy allows it.
template <TraverseLogic Logic = DefaultTraverseLogic>
class TriangleFromPosQuery : public QueryWithLogic<Logic, TriangleFromPosQueryBase> {};

}  // namespace wend
