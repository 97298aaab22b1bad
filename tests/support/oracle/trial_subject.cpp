#include "support/oracle/trial_subject.h"

#include <algorithm>
#include <ctime>
#include <stdexcept>

#include "wend/navdata/nav_data_builder.h"
#include "wend/query/field_queries.h"
#include "wend/query/multi_destination_query.h"
#include "wend/query/prepare_costs.h"
#include "wend/query/ray_can_go_query.h"

namespace wend::test::oracle {
namespace {

std::size_t NumberOf(const NavTag& tag) {
    return static_cast<std::size_t>(tag.GetUserValues()[0]);
}

struct Unpriced : SimpleTraverseLogic<> {
    using UserData = const Rules;
    static bool CanTraverseNavTag(const Rules* /*rules*/, const NavTag& /*tag*/) { return true; }
};
struct ByTag : TraverseLogicWithCostPerNavTag<> {
    using UserData = const Rules;
    static bool CanTraverseNavTag(const Rules* rules, const NavTag& tag, float* multiplier) {
        *multiplier = static_cast<float>(rules->multipliers[NumberOf(tag)]);
        return true;
    }
};
struct ByTriangle : TraverseLogicWithCostPerTriangle<> {
    using UserData = const Rules;
    static bool CanTraverseNavTriangle(const Rules* rules, NavTriangle triangle, float* multiplier) {
        return ByTag::CanTraverseNavTag(rules, triangle.GetNavTag(), multiplier);
    }
    static bool CanTraverseNavGraphEdge(const Rules* rules, NavGraphEdge edge, float* multiplier) {
        return ByTag::CanTraverseNavTag(rules, edge.GetNavTag(), multiplier);
    }
};
template <class Base>
struct AndNoEntry : Base {
    using CanEnterNavTagMode = LogicDoUseCanEnterNavTag;
    static bool CanEnterNavTag(const Rules* rules, const NavTag& from, const NavTag& to,
                               const Vec3f& /*at*/) {
        return !rules->noEntry.contains({NumberOf(from), NumberOf(to)});
    }
};
template <class Base>
struct AndSlopes : Base {
    static float GetSlopeCostMultiplier(const Rules* rules, float risePerMetre) {
        return static_cast<float>(1 + (risePerMetre > 0 ? rules->uphill : -rules->downhill) * risePerMetre);
    }
};

NavData NavDataOf(const Ground& ground) {
    NavDataBuilder builder;
    for (const auto& [corners, tag] : ground.Triangles())
        builder.AddPolygon({corners[0].Rounded(), corners[1].Rounded(), corners[2].Rounded()},
                           ground.Tags()[tag]);
    for (const Link& link : ground.Links())
        builder.AddLink({link.from.Rounded(), link.to.Rounded(), ground.Tags()[link.tag], false,
                         static_cast<float>(link.cost)});
    const Result<NavData> data = builder.Build();
    if (!data) throw std::runtime_error(data.GetError().message);
    return *data;
}

template <class Logic>
class SubjectWith final : public Subject {
public:
    SubjectWith(const TrialWorld& world, std::uint64_t seed)
        : world_(world), database_(NavDataOf(world.ground), {.useLandmarks = seed % 5 != 4}) {
        if (seed % 2 == 1 && !PrepareCosts<Logic>(database_, &world.rules))
            throw std::runtime_error("the costs could not be prepared");
        const auto bind = [&](auto&... queries) {
            (queries.BindToDatabase(&database_), ...);
            (queries.SetTraverseLogicUserData(&world.rules), ...);
        };
        bind(search_, multi_, range_, flow_, ray_);
        multi_.SetMode(DestinationMode::Each);
    }

    Answer Ask(const Question& question) override {
        const Trip& trip = world_.trips[question.trip];
        const std::clock_t start = std::clock();
        Answer answer;
        switch (question.kind) {
            case QueryKind::Path: answer = AskSearch(trip, question); break;
            case QueryKind::Multi: answer = AskMulti(question.trip); break;
            case QueryKind::Range:
                range_.Initialize(trip.from, question.budget);
                range_.PerformQueryBlocking();
                answer.result = range_.GetPathTo(trip.to, answer.path);
                answer.quotedCost = range_.GetCostAt(trip.to);
                break;
            case QueryKind::Flow:
                flow_.Initialize(trip.to);
                flow_.PerformQueryBlocking();
                answer.result = flow_.GetPathFrom(trip.from, answer.path);
                answer.quotedCost = flow_.GetCostAt(trip.from);
                break;
        }
        answer.seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        return answer;
    }

    std::optional<double> RayCost(Vec3f from, Vec3f to, bool followsSurface) override {
        ray_.Initialize(from, to);
        ray_.SetComputeCostMode(followsSurface ? ComputeCostMode::AlongSurface
                                               : ComputeCostMode::Along3dAxis);
        ray_.PerformQueryBlocking();
        if (ray_.GetResult() != RayResult::Clear) return std::nullopt;
        return ray_.GetComputedCost();
    }

    [[nodiscard]] double ClimbHeight() const override { return database_.GetAgentShape().climb; }

private:
    Answer AskSearch(const Trip& trip, const Question& question) {
        search_.Initialize(trip.from, trip.to);
        search_.SetTolerance(question.tolerance);
        search_.SetMargin(question.margin);
        search_.PerformQueryBlocking();
        return {search_.GetResult(), search_.GetPath(), search_.GetPath().Cost()};
    }

    Answer AskMulti(std::size_t trip) {
        const std::array goals{world_.trips[trip / 2].from, world_.trips[trip].to, world_.trips[trip / 3].to};
        multi_.Initialize(world_.trips[trip].from, goals);
        multi_.PerformQueryBlocking();
        if (multi_.GetDestinations().empty()) return {multi_.GetResult()};
        const Destination& found = multi_.GetDestinations()[1];
        return {found.result, found.path, found.cost};
    }

    const TrialWorld& world_;
    Database database_;
    AStarQuery<Logic> search_;
    MultiDestinationQuery<Logic> multi_;
    CostRangeQuery<Logic> range_;
    FlowFieldQuery<Logic> flow_;
    RayCanGoQuery<Logic> ray_;
};

template <class Base>
std::unique_ptr<Subject> SubjectOn(const TrialWorld& world, std::uint64_t seed) {
    const bool hasTransitions = !world.rules.noEntry.empty();
    if (!world.rules.HasSlopeCosts()) {
        if (hasTransitions) return std::make_unique<SubjectWith<AndNoEntry<Base>>>(world, seed);
        return std::make_unique<SubjectWith<Base>>(world, seed);
    }
    if (hasTransitions) return std::make_unique<SubjectWith<AndSlopes<AndNoEntry<Base>>>>(world, seed);
    return std::make_unique<SubjectWith<AndSlopes<Base>>>(world, seed);
}

}  // namespace

std::unique_ptr<Subject> Subject::Make(const TrialWorld& world, std::uint64_t seed) {
    if (seed % 3 == 2) return SubjectOn<ByTriangle>(world, seed);
    if (seed % 3 == 0 &&
        std::ranges::all_of(world.rules.multipliers, [](double multiplier) { return multiplier == 1; }))
        return SubjectOn<Unpriced>(world, seed);
    return SubjectOn<ByTag>(world, seed);
}

}  // namespace wend::test::oracle
