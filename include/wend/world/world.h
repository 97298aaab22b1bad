#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>

#include "wend/bot/bot.h"
#include "wend/core/detail/memory.h"
#include "wend/core/export.h"
#include "wend/core/jobs.h"
#include "wend/query/query_queue.h"
#include "wend/world/world_stats.h"

namespace wend {
class LinkObject;

/// Fixed choices for a World.
struct WorldSettings {
    /// How many threads Update() uses; 0 for one a core. Results do not depend on it.
    unsigned threads = 1;
    /// An engine's own job system, used in place of `threads`. It must outlive the world.
    IJobRunner* jobs = nullptr;
    QueryQueueSettings queue{};  ///< For the queue that runs the searches of bots.
};

/// How much one World::Update() may do beside moving the bots. The defaults suit a frame of a game.
struct WorldBudget {
    DatabaseBudget database{.editSteps = 24, .upkeepSteps = 12000};  ///< For each database.
    QueryBudget queries{
        .steps = 50000};  ///< For all queued queries, and all searches that bots start by themselves.
    /// One limit for all edits, upkeep and planning together, beside the steps. Each that has work gets a
    /// share. With it, a run depends on the machine.
    std::optional<std::chrono::microseconds> time{};
};

/// Owns databases, the bots on them and a query queue, and advances them all.
///
/// Use it from one thread. With more than one worker, policies are called from several at once.
class World {
public:
    /// A world with no database and no bot.
    WEND_API explicit World(const WorldSettings& settings = {});
    /// Removes all bots. Their handles go stale. Not to be called from inside Update().
    WEND_API ~World();
    World(const World&) = delete;
    World& operator=(const World&) = delete;

    /// Makes an empty database.
    WEND_API Database& CreateDatabase(const DatabaseSettings& settings = {});
    /// Makes a database of one sector, ready to query.
    WEND_API Database& CreateDatabase(const NavData& navData, const DatabaseSettings& settings = {});
    /// Shares a database that was made elsewhere. Update() updates it from now on.
    WEND_API Status AddDatabase(std::shared_ptr<Database> database);
    /// Lets go of a database that has no bots and no queued queries, outside Update().
    WEND_API Status RemoveDatabase(const Database& database);
    /// How many databases it has.
    [[nodiscard]] WEND_API std::size_t GetDatabaseCount() const;
    /// A database, in the order in which they came; null if there is no such.
    [[nodiscard]] WEND_API Database* GetDatabase(std::size_t index = 0) const;

    /// Adds a bot. One with no floor under it is BotState::OffMesh until a floor arrives.
    WEND_API Result<Bot> AddBot(const BotDesc& desc);
    /// Removes a bot. That is safe inside any handler.
    WEND_API Status RemoveBot(const Bot& bot);
    /// The handle for an id, which is stale if the id is, and null if it is another world's.
    [[nodiscard]] WEND_API Bot GetBot(BotId id) const;
    /// How many bots there are.
    [[nodiscard]] WEND_API std::size_t GetBotCount() const;
    /// Visits every bot. The visitor may remove bots.
    WEND_API void ForEachBot(FunctionRef<void(const Bot&)> visit) const;

    /// Sets the object that is told when bots enter and leave a link; null for none. The world lets go
    /// of it when the link is removed. Include "wend/bot/signals.h".
    template <class Object>
    Status SetLinkObject(const Database& database, LinkId link, const std::shared_ptr<Object>& object) {
        const std::shared_ptr<LinkObject> asLinkObject = object;
        return SetLinkListener(database, link, object, asLinkObject.get());
    }
    /// Takes away what the other form set.
    Status SetLinkObject(const Database& database, LinkId link, std::nullptr_t) {
        return SetLinkListener(database, link, nullptr, nullptr);
    }
    /// What SetLinkObject() set, or null.
    [[nodiscard]] WEND_API LinkObject* GetLinkObject(const Database& database, LinkId link) const;

    /// The queue that Update() runs. The game may push queries of its own.
    [[nodiscard]] WEND_API QueryQueue& GetQueryQueue();
    /// The job hook in use; null on one thread.
    [[nodiscard]] WEND_API IJobRunner* GetJobRunner() const;

    /// Advances by `seconds`: applies edits, runs queued queries, steers the bots, fires signals and calls
    /// controllers. With zero, no bot moves. Fails for a negative or NaN step, and inside a handler. An
    /// exception from the game's code passes through, and the next update carries on.
    WEND_API Status Update(float seconds, const WorldBudget& budget = {});
    /// What the last Update() did, what it left waiting, and the memory that the world holds. It allocates
    /// nothing, and takes a look at each bot.
    [[nodiscard]] WEND_API WorldStats GetUpdateStats() const;
    /// The bytes that it holds: its databases, queue, bots, and their paths and navigators.
    [[nodiscard]] WEND_API std::size_t GetMemoryUsage() const;

private:
    WEND_API Status SetLinkListener(const Database& database, LinkId link,
                                    std::shared_ptr<detail::EventListener> listener, LinkObject* object);

    struct State;
    detail::Owned<State> state_;
};

}  // namespace wend
