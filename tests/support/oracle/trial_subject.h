#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>

#include "support/oracle/trial_worlds.h"
#include "wend/path/path.h"
#include "wend/query/path_result.h"

namespace wend::test::oracle {

enum class QueryKind : std::uint8_t {
    Path,   ///< AStarQuery.
    Multi,  ///< MultiDestinationQuery in the mode Each, with the goals of other trips too.
    Range,  ///< CostRangeQuery.
    Flow    ///< FlowFieldQuery.
};

/// In the order of QueryKind.
inline constexpr std::array<std::string_view, 4> kQueryNames{"path", "multi", "range", "flow"};

struct Question {
    QueryKind kind = QueryKind::Path;
    std::size_t trip = 0;
    float tolerance = 0.02F;  ///< For QueryKind::Path.
    float budget = 1e9F;      ///< For QueryKind::Range.
    float margin = 0;         ///< For QueryKind::Path.
};

struct Answer {
    PathResult result = PathResult::NotDone;
    Path path;
    double quotedCost =
        HUGE_VAL;        ///< What the query says without a path, as in GetCostAt(); else the path's.
    double seconds = 0;  ///< Of processor time.
};

/// The library, loaded with a trial world and given its rules as a policy.
class Subject {
public:
    /// The seed picks the policy's base, and whether there are landmarks and prepared costs. `world` must
    /// outlive the subject.
    static std::unique_ptr<Subject> Make(const TrialWorld& world, std::uint64_t seed);
    virtual ~Subject() = default;

    virtual Answer Ask(const Question& question) = 0;
    /// The cost of a ray in the mode AlongSurface or Along3dAxis; none unless it is clear.
    virtual std::optional<double> RayCost(Vec3f from, Vec3f to, bool followsSurface) = 0;
    [[nodiscard]] virtual double ClimbHeight() const = 0;
};

}  // namespace wend::test::oracle
