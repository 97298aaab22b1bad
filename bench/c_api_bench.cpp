// A path through the C API beside the same path in C++. Both sides hand the points over to an array of the
// game's.

#include <cstring>
#include <vector>

#include "bench/support/require.h"
#include "bench/support/timing.h"
#include "bench/support/workload.h"
#include "wend/navdata/wnav.h"
#include "wend/query/astar_query.h"
#include "wend/query/prepare_costs.h"
#include "wend/wend_c.h"

namespace wend::bench {
namespace {

enum class RulesInC : std::uint8_t { Everything, Table, Callback };

/// The rules as a game in C++ would write them.
struct CompiledCosts : TraverseLogicWithCostPerNavTag<> {
    using UserData = const TagCosts;
    static bool CanTraverseNavTag(const TagCosts* costs, const NavTag& tag, float* costMultiplier) {
        *costMultiplier = costs->Of(tag);
        return true;
    }
};

void RequireInC(WendResult result) {
    if (result != WEND_OK) Require(false, wend_get_last_message());
}

/// The workload as a game in C holds it.
class SceneInC {
public:
    SceneInC(const Workload& workload, RulesInC rules) {
        for (const NavTag& tag : workload.navData.GetTags()) {
            if (workload.costs.Of(tag) != 1)
                costs_.push_back({tag.GetName().c_str(), workload.costs.Of(tag)});
        }
        WendPolicyDesc desc;
        RequireInC(wend_default_policy_desc(&desc, sizeof desc));
        if (rules == RulesInC::Table) {
            desc.costs = costs_.data();
            desc.costCount = static_cast<std::uint32_t>(costs_.size());
        } else if (rules == RulesInC::Callback) {
            desc.priceTag = &PriceTag;
            desc.context = this;
        }
        RequireInC(wend_policy_create(&desc, &policy_));

        const std::vector<std::byte> bytes = EncodeNavData(workload.navData);
        WendNavData navData;
        RequireInC(wend_nav_data_decode(bytes.data(), bytes.size(), &navData));
        RequireInC(wend_database_create(nullptr, &database_));
        RequireInC(wend_sector_add(database_, navData, nullptr));
        RequireInC(wend_nav_data_destroy(navData));
        RequireInC(wend_database_prepare_costs(database_, policy_));
        RequireInC(wend_query_create(database_, &query_));
    }
    ~SceneInC() {
        wend_query_destroy(query_);
        wend_database_destroy(database_);
        wend_policy_destroy(policy_);
    }
    SceneInC(const SceneInC&) = delete;
    SceneInC& operator=(const SceneInC&) = delete;

    /// Not inlined, so that callgrind can tell the two sides apart.
    [[gnu::noinline]] float FindPathInC(const Trip& trip) {
        WendPathInfo info{};
        std::size_t count = 0;
        wend_query_find_path(query_, policy_, {trip.from.x, trip.from.y, trip.from.z},
                             {trip.to.x, trip.to.y, trip.to.z}, nullptr, &info, sizeof info);
        if (points_.size() < info.pointCount) points_.resize(info.pointCount);
        RequireInC(wend_query_get_path(query_, points_.data(), points_.size(), &count));
        return info.cost;
    }

private:
    static float PriceTag(void* context, const WendTag* tag) {
        for (const WendTagCost& cost : static_cast<const SceneInC*>(context)->costs_) {
            if (std::strcmp(cost.name, tag->name) == 0) return cost.multiplier;
        }
        return 1;
    }

    std::vector<WendTagCost> costs_;
    std::vector<WendPathPoint> points_;
    WendPolicy policy_{};
    WendDatabase database_{};
    WendQuery query_{};
};

[[gnu::noinline]] float FindPathInCpp(AStarQueryBase& search, const Trip& trip,
                                      std::vector<PathPoint>& points) {
    search.Initialize(trip.from, trip.to);
    search.PerformQueryBlocking();
    points.assign(search.GetPath().Points().begin(), search.GetPath().Points().end());
    return search.GetPath().Cost();
}

/// With `areShort` the trips are of up to 5 m, where the price of a call shows most.
template <class Logic>
void CompareLanguages(benchmark::State& state, const Workload& workload, RulesInC rules, bool areShort,
                      UserDataOf<Logic>* userData) {
    SceneInC scene(workload, rules);
    Database database;
    Require(database.AddNavData(Require(DecodeNavData(EncodeNavData(workload.navData)))));
    Require(PrepareCosts<Logic>(database, userData));
    AStarQuery<Logic> search;
    search.BindToDatabase(&database);
    search.SetTraverseLogicUserData(userData);

    const std::vector<Trip> trips = areShort ? RandomSegments(workload.navData, 1000, 5) : workload.trips;
    std::vector<PathPoint> points;
    std::vector<float> costsInC(trips.size());
    std::vector<float> costsInCpp(trips.size());
    TimeSideBySide(
        state, trips.size(),
        {"c", [&](std::size_t trip) { costsInC[trip] = scene.FindPathInC(trips[trip]); }},
        {"cpp", [&](std::size_t trip) { costsInCpp[trip] = FindPathInCpp(search, trips[trip], points); }});
    Require(costsInC == costsInCpp, "C and C++ found paths of different costs");
}

bool RegisterLanguageCases() {
    for (const bool areShort : {false, true}) {
        const std::string suffix = areShort ? "/short" : "/long";
        for (const std::string& name : PlainWorkloads()) {
            RegisterCase("c_api/" + name + suffix, [=](benchmark::State& state) {
                CompareLanguages<DefaultTraverseLogic>(state, GetWorkload(name), RulesInC::Everything,
                                                       areShort, nullptr);
            });
        }
        for (const std::string& name : WeightedWorkloads()) {
            for (const RulesInC rules : {RulesInC::Table, RulesInC::Callback}) {
                RegisterCase("c_api/" + name + (rules == RulesInC::Table ? "/table" : "/callback") + suffix,
                             [=](benchmark::State& state) {
                                 const Workload& workload = GetWorkload(name);
                                 CompareLanguages<CompiledCosts>(state, workload, rules, areShort,
                                                                 &workload.costs);
                             });
            }
        }
    }
    return true;
}

[[maybe_unused]] const bool kHasLanguageCases = RegisterLanguageCases();

}  // namespace
}  // namespace wend::bench
