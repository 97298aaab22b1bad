// Looking for a cheaper route after an edit. Each test is dearer than the last, and is made by fewer bots:
// the route against the straight line, then where the edits lie, then the cost of the best route, and then a
// plan.
#include <algorithm>

#include "bot/bot_access.h"
#include "bot/follow/bot_margins.h"
#include "navigator/trip.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// A smaller gain, in the cost of a plain metre, is not worth a change of mind.
constexpr float kLeastGain = 2;
/// In a world that never rests, a bot asks no more often than this.
constexpr double kReviewInterval = 1;
/// Below the searches of bots that have no route.
constexpr int kPriority = -1;
/// No question is added to a queue that holds this many.
constexpr std::size_t kBusyQueue = 4 * BotSystem::kReviewsPerUpdate;

struct RestOfRoute {
    float cost = 0;
    float leastMultiplier = 1;
};

RestOfRoute PriceRest(const Bot& bot) {
    const std::span<const PathPoint> points = bot.GetPath().Points();
    const std::size_t next = std::max<std::size_t>(bot.GetProgress().nextPoint, 1);
    RestOfRoute rest;
    for (std::size_t end = next; end < points.size(); ++end) {
        const float length = Distance(points[end - 1].position, points[end].position);
        if (length < 0.01F) continue;
        const float multiplier = points[end - 1].cost / length;
        rest.cost += multiplier * (end == next ? Distance(bot.GetPosition(), points[end].position) : length);
        rest.leastMultiplier = std::min(rest.leastMultiplier, multiplier);
    }
    // It is compared with the cost of a taut route.
    rest.cost -= CostOfRounding(*RecordOf(bot));
    return rest;
}

float DistanceToBox(Point point, const PlanBox& box) {
    const Point nearest{std::clamp(point.x, box.min.x, box.max.x), std::clamp(point.z, box.min.z, box.max.z)};
    return static_cast<float>(Norm(nearest - point) / kUnitsPerMetre);
}

/// Whether a way of at most this length between two points could pass ground that has changed.
bool HasEditsWithin(const LiveMesh& mesh, Point from, Point to, float length, std::uint64_t since) {
    bool isFound = false;
    const PlanBox around = PlanBox::Around(PointAlong(from, to, 0.5), 0.5 * length * kUnitsPerMetre);
    mesh.ForEachStoredCell(around, [&](std::uint32_t cell) {
        if (isFound || mesh.cells[cell].revision <= since) return;
        const PlanBox& box = mesh.cellDetails[cell].reach;
        isFound = DistanceToBox(from, box) + DistanceToBox(to, box) <= length;
    });
    return isFound;
}

/// Whether a door is still locked shows in no edit, so a bot does not turn back for one that has refused it.
void CloseRefused(std::span<const StepSubject> refusals, IQuery& query) {
    if (refusals.empty()) return;
    auto volumes = ToVector(query.GetClosedVolumes());
    auto patches = ToVector(query.GetClosedPatches());
    auto links = ToVector(query.GetClosedLinks());
    for (const StepSubject& door : refusals) {
        if (door.volume) volumes.push_back(door.volume);
        if (door.patch) patches.push_back(door.patch);
        if (door.link) links.push_back(door.link);
    }
    query.SetClosedVolumes(volumes);
    query.SetClosedPatches(patches);
    query.SetClosedLinks(links);
}

}  // namespace

void Trip::RestartReview() {
    CancelReview();
    review_.revision = planning_.asked.databaseRevision;
}

void Trip::CancelReview() {
    QueryQueue* queue = review_.stage == ReviewStage::Asking ? bot.GetQueryQueue() : nullptr;
    if (queue != nullptr) {
        queue->Cancel(*review_.query);
    } else if (review_.stage == ReviewStage::Asking) {
        review_.query.reset();
    }
    review_.stage = ReviewStage::None;
}

bool Trip::HasUnreviewedEdits() const {
    const Mesh* mesh = RulesOf(bot).mesh;
    return mesh != nullptr && mesh->shapeRevision > review_.revision;
}

void Trip::AskForCost() {
    if (!review_.query) review_.query = MakeOwned<TravelCostQueryBase>();
    TravelCostQueryBase& query = *review_.query;
    BotRecord& record = *RecordOf(bot);
    BindRules(record, query);
    CloseRefused(errands_.refusals, query);
    const SidedPosition start = SearchStart(record);
    query.Initialize(start.position, route_.steps.back().position);
    query.SetStartTriangle(start.triangle);
    review_.askedAt = clock_.now;
    if (bot.GetQueryQueue()->Push(query, {}, kPriority)) review_.stage = ReviewStage::Asking;
}

void Trip::ReviewRoute() {
    if (review_.stage == ReviewStage::Asking) {
        if (bot.GetQueryQueue()->Contains(*review_.query)) return;
        review_.stage = ReviewStage::None;
        if (review_.query->GetCost() < review_.costToBeat) AskForPlan();
    }
    BotSystem& system = *Access::GetSystem(bot);
    const bool isSettled = status_.state == NavigatorState::Moving && route_.end == RouteEnd::Goal &&
                           planning_.search == PlanSearch::None && planning_.need == PlanNeed::None;
    if (!isSettled || !HasUnreviewedEdits() || clock_.now - review_.askedAt < kReviewInterval) return;
    if (review_.stage == ReviewStage::Booked && system.GetUpdateCount() < review_.turn) return;
    if (bot.IsTraversingLink() || bot.GetState() == BotState::OffMesh) return;

    const LiveMesh& mesh = Live(*RulesOf(bot).mesh);
    const Point from = ToLattice(bot.GetPosition());
    const Point to = ToLattice(route_.steps.back().position);
    const RestOfRoute rest = PriceRest(bot);
    // The cost that it asks for is a walker's, which may be a whole circle less than that of any curve.
    const float turning =
        static_cast<float>(2 * kHalfTurn) * RecordOf(bot)->TurnRadius() * rest.leastMultiplier;
    const float costToBeat = rest.cost - std::max(kLeastGain, settings_.replanForGain * rest.cost) - turning;
    const float longest = costToBeat / std::max(rest.leastMultiplier, 1e-3F);
    const bool mayGain = !route_.isOffMesh && Norm(to - from) / kUnitsPerMetre < longest;
    if (mayGain && (review_.stage == ReviewStage::None || bot.GetQueryQueue()->GetSize() >= kBusyQueue)) {
        review_.stage = ReviewStage::Booked;
        review_.turn = system.BookReview();
        return;
    }
    if (mayGain && !MayPlan()) return;
    const auto counting = CountAsPlanning(bot);
    const std::uint64_t since = std::exchange(review_.revision, mesh.revision);
    review_.stage = ReviewStage::None;
    review_.costToBeat = costToBeat;
    if (mayGain && HasEditsWithin(mesh, from, to, longest, since)) AskForCost();
}

}  // namespace wend::detail
