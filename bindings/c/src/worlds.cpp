#include "world_object.h"

using namespace wend;
using namespace wend::c;

namespace {

constexpr std::uint32_t kMostActiveQueries = 4096;

/// Returns `call()`, from inside the gates of all the world's databases.
template <class Call>
WendResult InsideDatabases(WorldObject& own, Need need, const Call& call) {
    std::size_t entered = 0;
    while (entered < own.databases.size() && own.databases[entered]->gate.Enter(need)) ++entered;
    const WendResult result = entered == own.databases.size() ? Fenced(call) : FailOnBusy(Kind::Database);
    while (entered > 0) own.databases[--entered]->gate.Leave(need);
    return result;
}

}  // namespace

WendResult wend_world_create(const WendWorldSettings* settings, WendWorld* world) {
    return Create(world, [&](std::uint64_t& bits) {
        WendWorldSettings given;
        WEND_TRY(TakeOrDefault(settings, "settings", given));
        if (given.maxActiveQueries == 0 || given.maxActiveQueries > kMostActiveQueries)
            return Fail(WEND_ERROR_INVALID_ARGUMENT, {"'maxActiveQueries' is not between 1 and 4,096"});
        const WorldSettings taken{.threads = given.threads,
                                  .queue = {.maxActiveQueries = given.maxActiveQueries}};
        return Register(std::make_unique<WorldObject>(taken), Kind::World, bits);
    });
}

WendResult wend_world_destroy(WendWorld world) {
    return Retire(world.bits, Kind::World);
}

WendResult wend_world_add_database(WendWorld world, WendDatabase database) {
    return With<WorldObject>(world.bits, Need::Write, [&](WorldObject& own) -> WendResult {
        Ref<DatabaseObject> added;
        WEND_TRY(added.Find(database.bits));
        WEND_TRY(Report(own.world.AddDatabase(added->database)));
        own.databases.push_back(std::move(added));
        return WEND_OK;
    });
}

WendResult wend_world_remove_database(WendWorld world, WendDatabase database) {
    return With<WorldObject>(world.bits, Need::Write, [&](WorldObject& own) -> WendResult {
        // Not by the table of handles: the game may have destroyed the database, and this is what frees it.
        const auto removed = own.PlaceOf(database);
        if (removed == own.databases.end()) {
            Ref<DatabaseObject> stranger;
            return own.FindDatabase(database, stranger);
        }
        WEND_TRY(Report(own.world.RemoveDatabase(*(*removed)->database)));
        own.databases.erase(removed);
        return WEND_OK;
    });
}

WendResult wend_world_update(WendWorld world, float seconds, const WendBudget* budget) {
    return With<WorldObject>(world.bits, Need::Write, [&](WorldObject& own) {
        WendBudget given;
        WEND_TRY(TakeOrDefault(budget, "budget", given));
        // The world checks this too, but by then the events would be gone.
        if (!(seconds >= 0 && seconds <= 1e6F))
            return Fail(WEND_ERROR_INVALID_ARGUMENT, {"'seconds' is negative, NaN or over a million"});
        const WorldBudget taken{{given.editSteps, given.upkeepSteps}, {given.querySteps}, FromC(given).time};
        return InsideDatabases(own, Need::Write, [&] {
            own.events.BeginUpdate();
            return Report(own.world.Update(seconds, taken));
        });
    });
}

WendResult wend_world_get_event_count(WendWorld world, size_t* count) {
    return With<WorldObject>(world.bits, Need::Read, [&](const WorldObject& own) -> WendResult {
        if (count == nullptr) return FailOnNull("count");
        *count = own.events.Size();
        return WEND_OK;
    });
}

WendResult wend_world_get_event(WendWorld world, size_t index, WendEvent* event, size_t size) {
    return With<WorldObject>(world.bits, Need::Read, [&](const WorldObject& own) {
        if (index >= own.events.Size())
            return Fail(WEND_ERROR_INVALID_ARGUMENT, {"'index' is not below the count of events"});
        return Give(own.events.At(index), event, size, "event");
    });
}

WendResult wend_world_get_stats(WendWorld world, WendStats* stats, size_t size) {
    return With<WorldObject>(world.bits, Need::Write, [&](WorldObject& own) {
        return InsideDatabases(own, Need::Read, [&] {
            const WorldStats last = own.world.GetUpdateStats();
            return Give(WendStats{ToC(last.edits), ToC(last.upkeep), ToC(last.planning), ToC(last.bots)},
                        stats, size, "stats");
        });
    });
}
