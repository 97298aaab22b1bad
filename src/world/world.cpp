#include "wend/world/world.h"

#include <algorithm>

#include "bot/bot_system.h"
#include "core/hooks/zone.h"
#include "core/maths/standard_floats.h"
#include "core/scope_exit.h"
#include "core/time_account.h"
#include "database/database_state.h"
#include "query/queue_state.h"
#include "wend/core/detail/memory.h"

namespace wend {
namespace {

/// Dividing a step by anything shorter would overflow, so it counts as no time.
constexpr float kShortestStep = 1e-6F;
constexpr float kLongestStep = 1e6F;

Error ForeignDatabaseError() {
    return {ErrorCode::InvalidArgument, "the database is not one of this world's; see World::AddDatabase()"};
}

/// When the last slice may begin. It cannot be cut short, and may be the finishing of a long route.
detail::TimeLimit LessLastSlice(detail::TimeLimit limit) {
    if (!limit) return {};
    return *limit - std::min<detail::Duration>(*limit / 5, std::chrono::microseconds(200));
}

bool HasWork(const Database& database) {
    return database.HasPendingEdits() || database.HasPendingUpkeep();
}

void AddTo(PhaseStats& sum, const PhaseStats& part) {
    sum.time += part.time;
    sum.steps += part.steps;
    sum.bytes += part.bytes;
    sum.waiting += part.waiting;
}

}  // namespace

struct World::State {
    explicit State(const WorldSettings& settings)
        : pool(settings.jobs == nullptr && settings.threads != 1 ? MakeThreadPool(settings.threads)
                                                                 : nullptr),
          jobs(settings.jobs != nullptr ? settings.jobs : pool.get()),
          queue(settings.queue),
          bots(detail::MakeShared<detail::BotSystem>(queue, jobs)) {}

    [[nodiscard]] bool Has(const Database* database) const {
        return std::ranges::find(databases, database, &std::shared_ptr<Database>::get) != databases.end();
    }

    Database& Add(std::shared_ptr<Database> database) {
        Database& added = *databases.emplace_back(std::move(database));
        if (databases.size() == 1) bots->Adopt(added);
        return added;
    }

    /// Shares the time evenly among the databases that have work. What one leaves goes to the next.
    void UpdateDatabases(const DatabaseBudget& budget, detail::TimeLimit limit) {
        const std::size_t count = databases.size();
        // They take turns to go first, so that one that overruns does not always leave the same ones short.
        const std::size_t first = limit && count != 0 ? ++timedUpdates % count : 0;
        auto busy =
            limit ? std::ranges::count_if(databases, [](const auto& own) { return HasWork(*own); }) : 0;
        // A cost map's Recompute() is the game's code, and may add a database.
        for (std::size_t index = 0; index < databases.size(); ++index) {
            Database& database = *databases[index < count ? (first + index) % count : index];
            const int sharers = limit && HasWork(database) ? static_cast<int>(busy--) : 1;
            const auto share = [&] {
                return detail::ShareOf(limit, last.edits.time + last.upkeep.time, 1, std::max(sharers, 1));
            };
            detail::TimeAccount preparing(detail::ShareOf(share(), {}, 1, 4));
            bots->PrepareCosts(database, preparing);
            last.upkeep.time += preparing.Spent();
            DatabaseBudget own = budget;
            own.time = detail::Tighter(budget.time, share());
            database.Update(own);
            bots->RefitBodies(database);
            const DatabaseStats& stats = detail::Access::GetState(database).accounts.last;
            AddTo(last.edits, stats.edits);
            AddTo(last.upkeep, stats.upkeep);
        }
    }

    void RunQueriesAndBots(float seconds, QueryBudget budget, detail::TimeLimit limit) {
        detail::QueueState& queries = detail::Access::GetState(queue);
        budget.time = detail::Tighter(budget.time, limit);
        detail::TimeAccount all;
        const auto counting = all.Count(bots->Count() != 0 || queries.Size() != 0);
        bots->SetTimed(limit.has_value());
        const detail::ScopeExit finish([&] {
            bots->SetTimed(false);
            last.planning = {.time = queries.GetTime().Spent(), .steps = queries.StepsTaken()};
            last.bots = {.time = std::max(all.Spent() - last.planning.time, {}), .steps = bots->Count()};
        });
        queries.Update(budget, jobs, bots->HasPutOffPlans());
        bots->Tick(seconds, databases);
        bots->Notify(seconds);
    }

    std::unique_ptr<IJobRunner> pool;
    IJobRunner* jobs;
    detail::Vector<std::shared_ptr<Database>> databases;
    QueryQueue queue;
    std::shared_ptr<detail::BotSystem> bots;
    bool isUpdating = false;
    WorldStats last;  ///< Without the bytes, and without what is waiting.
    detail::Overrun databaseOverrun;
    std::size_t timedUpdates = 0;
};

World::World(const WorldSettings& settings) : state_(detail::MakeOwned<State>(settings)) {}

World::~World() {
    WEND_ASSERT(!state_->isUpdating, "a World is destroyed from inside its own Update()");
    state_->bots->Close();
}

Database& World::CreateDatabase(const DatabaseSettings& settings) {
    const detail::StandardFloats floats;
    return state_->Add(detail::MakeShared<Database>(settings));
}

Database& World::CreateDatabase(const NavData& navData, const DatabaseSettings& settings) {
    const detail::StandardFloats floats;
    return state_->Add(detail::MakeShared<Database>(navData, settings));
}

Status World::AddDatabase(std::shared_ptr<Database> database) {
    const detail::StandardFloats floats;
    if (!database) return Error{ErrorCode::InvalidArgument, "the database to add is null"};
    if (state_->Has(database.get()))
        return Error{ErrorCode::WrongState, "the world has this database already"};
    state_->Add(std::move(database));
    return {};
}

Status World::RemoveDatabase(const Database& database) {
    if (!state_->Has(&database)) return ForeignDatabaseError();
    if (state_->isUpdating)
        return Error{ErrorCode::WrongState, "a database cannot be removed inside World::Update()"};
    if (state_->bots->HasBotsOn(database))
        return Error{ErrorCode::WrongState, "the database still has bots on it"};
    if (state_->queue.HasQueriesOn(database))
        return Error{ErrorCode::WrongState, "the queue still has queries on the database; cancel them first"};
    state_->bots->ForgetDatabase(database);
    std::erase_if(state_->databases, [address = &database](const auto& own) { return own.get() == address; });
    return {};
}

std::size_t World::GetDatabaseCount() const {
    return state_->databases.size();
}

Database* World::GetDatabase(std::size_t index) const {
    return index < state_->databases.size() ? state_->databases[index].get() : nullptr;
}

Result<Bot> World::AddBot(const BotDesc& desc) {
    const detail::StandardFloats floats;
    if (desc.database != nullptr && !state_->Has(desc.database)) return ForeignDatabaseError();
    return state_->bots->Add(desc, desc.database != nullptr ? desc.database : GetDatabase());
}

Status World::RemoveBot(const Bot& bot) {
    const detail::StandardFloats floats;
    if (bot && detail::Access::GetSystem(bot) != state_->bots.get())
        return Error{ErrorCode::InvalidArgument, "the bot belongs to another world"};
    return state_->bots->Remove(bot ? bot.GetId() : BotId{});
}

Bot World::GetBot(BotId id) const {
    return state_->bots->Owns(id) ? detail::Access::Make<Bot>(state_->bots, id) : Bot();
}

std::size_t World::GetBotCount() const {
    return state_->bots->Count();
}

void World::ForEachBot(FunctionRef<void(const Bot&)> visit) const {
    state_->bots->ForEach(visit);
}

Status World::SetLinkListener(const Database& database, LinkId link,
                              std::shared_ptr<detail::EventListener> listener, LinkObject* object) {
    if (!state_->Has(&database)) return ForeignDatabaseError();
    if (!database.GetNavGraph().GetLink(link))
        return detail::StaleIdError(link, detail::Access::GetMesh(database).owner, "link");
    state_->bots->BindLink(database, link, {std::move(listener), object});
    return {};
}

LinkObject* World::GetLinkObject(const Database& database, LinkId link) const {
    return state_->bots->FindBinding(database, link).object;
}

QueryQueue& World::GetQueryQueue() {
    return state_->queue;
}

IJobRunner* World::GetJobRunner() const {
    return state_->jobs;
}

Status World::Update(float seconds, const WorldBudget& budget) {
    const detail::StandardFloats floats;
    const detail::Zone zone("Wend world");
    if (!(seconds >= 0 && seconds <= kLongestStep))
        return Error{ErrorCode::InvalidArgument, "the time step is negative, NaN or over a million seconds"};
    if (state_->isUpdating)
        return Error{ErrorCode::WrongState, "World::Update() was called from inside itself"};
    const auto updating = detail::RaiseFlag(state_->isUpdating);
    if (seconds < kShortestStep) seconds = 0;
    State& state = *state_;
    state.last = {};
    const detail::TimeLimit limit = LessLastSlice(detail::ToTimeLimit(budget.time));
    const bool doPlansWait =
        limit && ((state.queue.GetSize() != 0 && budget.queries.steps > 0) || state.bots->HasPutOffPlans());
    if (!state.databaseOverrun.MissesTurn(doPlansWait))
        state.UpdateDatabases(budget.database, detail::ShareOf(limit, {}, doPlansWait ? 3 : 5, 5));
    const detail::Duration spent = state.last.edits.time + state.last.upkeep.time;
    state.databaseOverrun.Note(spent, doPlansWait ? limit : std::nullopt);
    state.RunQueriesAndBots(seconds, budget.queries, detail::ShareOf(limit, spent));
    return {};
}

std::size_t World::GetMemoryUsage() const {
    std::size_t bytes = state_->queue.GetMemoryUsage() + state_->bots->GetSearchMemoryUsage() +
                        state_->bots->GetMemoryUsage();
    for (const std::shared_ptr<Database>& database : state_->databases) bytes += database->GetMemoryUsage();
    return bytes;
}

WorldStats World::GetUpdateStats() const {
    WorldStats stats = state_->last;
    for (const std::shared_ptr<Database>& database : state_->databases) {
        const DatabaseStats own = database->GetUpdateStats();
        AddTo(stats.edits, {.bytes = own.edits.bytes, .waiting = own.edits.waiting});
        AddTo(stats.upkeep, {.bytes = own.upkeep.bytes, .waiting = own.upkeep.waiting});
    }
    stats.planning.waiting = state_->queue.GetSize() + state_->bots->CountPutOffPlans();
    stats.planning.bytes = state_->queue.GetMemoryUsage() + state_->bots->GetSearchMemoryUsage();
    stats.bots.bytes = state_->bots->GetMemoryUsage();
    stats.bots.waiting = state_->bots->CountSeekers();
    return stats;
}

}  // namespace wend
