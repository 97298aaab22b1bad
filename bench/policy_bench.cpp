// What a policy costs: each base beside DefaultTraverseLogic, and beside the same rules behind a virtual
// call. Against the default, the rules look at every tag yet allow all at cost 1, so the answers are the
// same and only the price of asking shows.

#include "bench/support/require.h"
#include "bench/support/timing.h"
#include "bench/support/workload.h"
#include "wend/query/astar_query.h"
#include "wend/query/prepare_costs.h"
#include "wend/query/ray_can_go_query.h"

namespace wend::bench {
namespace {

struct GroundPrices {
    float sand = 1;
    float mud = 1;

    bool Judge(const NavTag& tag, float* costMultiplier) const {
        *costMultiplier = tag.Is("mud") ? mud : tag.Is("sand") ? sand : 1;
        return !tag.Is("lava");
    }
};

class IGroundRules {
public:
    virtual ~IGroundRules() = default;
    virtual bool Judge(const NavTag& tag, float* costMultiplier) const = 0;
};

class VirtualGroundPrices final : public IGroundRules {
public:
    explicit VirtualGroundPrices(const GroundPrices& prices) : prices_(prices) {}
    // Not inlined, or the compiler would guess the target and test for it.
    [[gnu::noinline]] bool Judge(const NavTag& tag, float* costMultiplier) const override {
        return prices_.Judge(tag, costMultiplier);
    }

private:
    GroundPrices prices_;
};

template <class Rules>
struct SimpleBy : SimpleTraverseLogic<> {
    using UserData = const Rules;
    static bool CanTraverseNavTag(const Rules* rules, const NavTag& tag) {
        float ignored = 1;
        return rules->Judge(tag, &ignored);
    }
};

template <class Rules>
struct PerTagBy : TraverseLogicWithCostPerNavTag<> {
    using UserData = const Rules;
    static bool CanTraverseNavTag(const Rules* rules, const NavTag& tag, float* costMultiplier) {
        return rules->Judge(tag, costMultiplier);
    }
};

template <class Rules>
struct TransitionsBy : PerTagBy<Rules> {
    using CanEnterNavTagMode = LogicDoUseCanEnterNavTag;
    static bool CanEnterNavTag(const Rules* rules, const NavTag& /*from*/, const NavTag& to,
                               const Vec3f& /*at*/) {
        return SimpleBy<Rules>::CanTraverseNavTag(rules, to);
    }
};

template <class Rules>
struct PerTriangleBy : TraverseLogicWithCostPerTriangle<> {
    using UserData = const Rules;
    static bool CanTraverseNavTriangle(const Rules* rules, NavTriangle triangle, float* costMultiplier) {
        return rules->Judge(triangle.GetNavTag(), costMultiplier);
    }
    static float GetHeuristicFromDistanceToDest(const Rules* /*rules*/, float distance) { return distance; }
};

template <template <class> class Query, class Subject, class Baseline>
void ComparePolicies(benchmark::State& state, UserDataOf<Subject>* subjectData, const char* baselineName,
                     UserDataOf<Baseline>* baselineData) {
    const Workload& workload = GetWorkload("rooms_painted");
    Database database(workload.navData);
    Query<Subject> subject;
    subject.BindToDatabase(&database);
    subject.SetTraverseLogicUserData(subjectData);
    Query<Baseline> baseline;
    baseline.BindToDatabase(&database);
    baseline.SetTraverseLogicUserData(baselineData);
    Require(PrepareCosts<Subject>(database, subjectData));
    Require(PrepareCosts<Baseline>(database, baselineData));

    constexpr bool kIsRay = std::is_base_of_v<RayQueryBase, Query<Subject>>;
    const std::vector<Trip> trips = kIsRay ? RandomSegments(workload.navData, 50000, 20) : workload.trips;
    const auto askOf = [&trips](auto& query) {
        return [&trips, &query](std::size_t trip) {
            query.Initialize(trips[trip].from, trips[trip].to);
            query.PerformQueryBlocking();
        };
    };
    TimeSideBySide(state, trips.size(), {"policy", askOf(subject)}, {baselineName, askOf(baseline)}, 0.5);
}

template <template <class> class Query, template <class> class Policy>
void RegisterPolicyCasesFor(const std::string& name) {
    RegisterCase(name + "/against_default", [](benchmark::State& state) {
        const GroundPrices even;
        ComparePolicies<Query, Policy<GroundPrices>, DefaultTraverseLogic>(state, &even, "default", nullptr);
    });
    RegisterCase(name + "/against_virtual", [](benchmark::State& state) {
        const GroundPrices uneven{4, 8};
        const VirtualGroundPrices hidden(uneven);
        ComparePolicies<Query, Policy<GroundPrices>, Policy<IGroundRules>>(state, &uneven, "virtual",
                                                                           &hidden);
    });
}

template <template <class> class Policy>
void RegisterBase(const std::string& base) {
    RegisterPolicyCasesFor<RayCanGoQuery, Policy>("policy/ray/" + base);
    RegisterPolicyCasesFor<AStarQuery, Policy>("policy/path/" + base);
}

bool RegisterPolicyCases() {
    RegisterBase<SimpleBy>("simple");
    RegisterBase<PerTagBy>("per_tag");
    RegisterBase<TransitionsBy>("per_tag_with_transitions");
    RegisterBase<PerTriangleBy>("per_triangle");
    return true;
}

[[maybe_unused]] const bool kHasPolicyCases = RegisterPolicyCases();

}  // namespace
}  // namespace wend::bench
