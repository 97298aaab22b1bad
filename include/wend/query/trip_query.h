#pragma once

#include "wend/query/detail/path_request.h"
#include "wend/query/path_result.h"
#include "wend/query/query_with_result.h"

namespace wend {

/// A query about the routes between two positions that makes no path.
class TripQuery : public QueryWithResult<PathResult> {
public:
    /// Sets the ends of the route that is asked about.
    void Initialize(Vec3f from, Vec3f to) {
        from_ = from;
        to_ = to;
        MarkReady();
    }
    /// The start that Initialize() set.
    [[nodiscard]] Vec3f GetStartPos() const { return from_; }
    /// The goal that Initialize() set.
    [[nodiscard]] Vec3f GetDestPos() const { return to_; }
    using IQuery::GetDestTriangle;
    using IQuery::GetStartTriangle;
    using IQuery::SetDestTriangle;
    using IQuery::SetStartTriangle;

protected:
    /// @cond INTERNAL
    [[nodiscard]] bool AreEndsInRange() const { return detail::IsInRange(from_) && detail::IsInRange(to_); }
    [[nodiscard]] detail::PathRequest GetEnds() const {
        return {
            .from = from_, .to = to_, .fromTriangle = GetStartTriangle(), .toTriangle = GetDestTriangle()};
    }
    /// @endcond

private:
    Vec3f from_;
    Vec3f to_;
};

}  // namespace wend
