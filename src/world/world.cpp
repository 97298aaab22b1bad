#include "wend/world/world.h"

#include <algorithm>
#include <vector>

#include "bot/bot_system.h"
#include "core/scope_exit.h"

namespace wend {
namespace {

/// Dividing a step by anything shorter would overflow, so it counts as no time.
constexpr float kShortestStep = 1e-6F;
constexpr float kLongestStep = 1e6F;

Error ForeignDatabaseError() {
    return {ErrorCode::InvalidArgument, "the database is not one of this world's; see World::AddDatabase()"};
}

}  // namespace

struct World::State {
    explicit State(const WorldSettings& settings)
        : pool(settings.jobs == nullptr && settings.threads != 1 ? MakeThreadPool(settings.threads)
                                                                 : nullptr),
          jobs(settings.jobs != nullptr ? settings.jobs : pool.get()),
          queue(settings.queue),
          bots(std::make_shared<detail::BotSystem>(queue, jobs)) {}

    [[nodiscard]] bool Has(const Database* database) const {
        return std::ranges::find(databases, database, &std::shared_ptr<Database>::get) != databases.end();
    }

    Database& Add(std::shared_ptr<Database> database) {
        Database& added = *databases.emplace_back(std::move(database));
        if (databases.size() == 1) bots->Adopt(added);
        return added;
    }

    std::unique_ptr<IJobRunner> pool;
    IJobRunner* jobs;
    std::vector<std::shared_ptr<Database>> databases;
    QueryQueue queue;
    std::shared_ptr<detail::BotSystem> bots;
    bool isUpdating = false;
};

World::World(const WorldSettings& settings) : state_(std::make_unique<State>(settings)) {}

World::~World() {
    WEND_ASSERT(!state_->isUpdating, "a World is destroyed from inside its own Update()");
    state_->bots->Close();
}

Database& World::CreateDatabase(const DatabaseSettings& settings) {
    return state_->Add(std::make_shared<Database>(settings));
}

Database& World::CreateDatabase(const NavData& navData, const DatabaseSettings& settings) {
    return state_->Add(std::make_shared<Database>(navData, settings));
}

Status World::AddDatabase(std::shared_ptr<Database> database) {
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
    if (desc.database != nullptr && !state_->Has(desc.database)) return ForeignDatabaseError();
    return state_->bots->Add(desc, desc.database != nullptr ? desc.database : GetDatabase());
}

Status World::RemoveBot(const Bot& bot) {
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
    if (!(seconds >= 0 && seconds <= kLongestStep))
        return Error{ErrorCode::InvalidArgument, "the time step is negative, NaN or over a million seconds"};
    if (state_->isUpdating)
        return Error{ErrorCode::WrongState, "World::Update() was called from inside itself"};
    const auto updating = detail::RaiseFlag(state_->isUpdating);
    if (seconds < kShortestStep) seconds = 0;
    // A cost map's Recompute() is the game's code, and may add a database.
    for (std::size_t index = 0; index < GetDatabaseCount(); ++index) {
        Database& database = *GetDatabase(index);
        state_->bots->PrepareCosts(database);
        database.Update(budget.database);
    }
    state_->queue.Update(budget.queries, state_->jobs);
    state_->bots->Tick(seconds, state_->databases);
    state_->bots->Notify(seconds);
    return {};
}

}  // namespace wend
