#pragma once

#include <memory>

#include "wend/core/export.h"
#include "wend/query/astar_query.h"
#include "wend/query/trip_query.h"

namespace wend {
namespace detail {
class LoneLeg;
class ZoneMap;
}  // namespace detail

/// The part of ReachabilityQuery that does not depend on the policy.
class ReachabilityQueryBase : public TripQuery {
public:
    /// Drops what the query has learnt. It does so by itself when the database or a cost map changes, and
    /// when the policy changes its mind about a tag or a pair of tags. Call this when other user data has
    /// changed the answer for only some triangles, links or places of one tag.
    WEND_API void Forget();

private:
    QueryStatus Step(std::uint64_t& steps, WorkingMemory& memory) override {
        return Conclude(Ask(steps, memory));
    }
    WEND_API PathResult Ask(std::uint64_t& steps, WorkingMemory& memory);
    PathResult Pose(const detail::Rules& rules, detail::LoneLeg& leg);

    std::shared_ptr<detail::ZoneMap> zones_;
    std::uint64_t tableQuestions_ = 0;  ///< Since the zones were last cleared.
    bool wasFloodVoided_ = false;
    detail::SearchTicket ticket_;  ///< Set while a search answers, and not the zones.
};

/// Says whether any route exists: Found or Unreachable, as AStarQuery would.
///
/// It answers its first questions from the database's tables. Once a flood would have been quicker, it floods
/// the ground and remembers it, so keep one for each policy and user data. Later questions then cost little
/// more than finding the two floors.
template <TraverseLogic Logic = DefaultTraverseLogic>
class ReachabilityQuery : public QueryWithLogic<Logic, ReachabilityQueryBase> {};

}  // namespace wend
