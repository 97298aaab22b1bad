#include <algorithm>

#include "objects.h"
#include "wend/query/prepare_costs.h"

using namespace wend;
using namespace wend::c;

namespace {

template <class Call>
WendResult ReadDatabase(WendDatabase handle, const Call& call) {
    return With<DatabaseObject>(handle.bits, Need::Read, [&](const DatabaseObject& object) {
        return call(std::as_const(*object.database));
    });
}

}  // namespace

WendResult wend_database_create(const WendDatabaseSettings* settings, WendDatabase* database) {
    return Create(database, [&](std::uint64_t& bits) {
        WendDatabaseSettings given;
        WEND_TRY(TakeOrDefault(settings, "settings", given));
        const auto bytes =
            static_cast<std::size_t>(std::min<std::uint64_t>(given.maxPreparedBytes, SIZE_MAX));
        auto object = std::make_unique<DatabaseObject>();
        object->database = detail::MakeShared<Database>(DatabaseSettings{given.preparesCosts != 0, bytes});
        return Register(std::move(object), Kind::Database, bits);
    });
}

WendResult wend_database_destroy(WendDatabase database) {
    return Retire(database.bits, Kind::Database);
}

WendResult wend_database_update(WendDatabase database, const WendBudget* budget) {
    return With<DatabaseObject>(database.bits, Need::Write, [&](DatabaseObject& object) -> WendResult {
        WendBudget given;
        WEND_TRY(TakeOrDefault(budget, "budget", given));
        object.database->Update(budget != nullptr ? FromC(given) : DatabaseBudget());
        return WEND_OK;
    });
}

WendResult wend_database_prepare_costs(WendDatabase database, WendPolicy policy) {
    Ref<PolicyObject> rules;
    WEND_TRY(rules.Find(policy.bits));
    return With<DatabaseObject>(database.bits, Need::Write, [&](DatabaseObject& object) {
        return Report(detail::PrepareCosts(*object.database, rules->profile->GetLogic(), PrepareMode::Now));
    });
}

WendResult wend_database_keep_body(WendDatabase database, WendBody body) {
    return With<DatabaseObject>(database.bits, Need::Write, [&](DatabaseObject& object) -> WendResult {
        const auto ground = object.database->ForBody(FromC(body));
        if (!ground) return Fail(ground.GetError());
        object.keptBodies.push_back({FromC(body), *ground});
        return WEND_OK;
    });
}

WendResult wend_database_release_body(WendDatabase database, WendBody body) {
    return With<DatabaseObject>(database.bits, Need::Write, [&](DatabaseObject& object) -> WendResult {
        const auto kept = std::ranges::find(object.keptBodies, FromC(body), &DatabaseObject::KeptBody::body);
        if (kept == object.keptBodies.end())
            return Fail(WEND_ERROR_WRONG_STATE, {"no body of this size is kept"});
        object.keptBodies.erase(kept);
        return WEND_OK;
    });
}

WendResult wend_database_get_info(WendDatabase database, WendMeshInfo* info, size_t size) {
    return ReadDatabase(database, [&](const Database& own) {
        const Box3f bounds = own.GetBounds();
        return Give(WendMeshInfo{static_cast<std::uint32_t>(own.GetTriangleCount()),
                                 static_cast<std::uint32_t>(own.GetNavGraph().GetLinkCount()),
                                 ToC(bounds.min), ToC(bounds.max), ToC(own.GetAgentShape())},
                    info, size, "info");
    });
}

WendResult wend_database_get_revision(WendDatabase database, uint64_t* revision) {
    return ReadDatabase(database, [&](const Database& own) -> WendResult {
        if (revision == nullptr) return FailOnNull("revision");
        *revision = own.GetRevision();
        return WEND_OK;
    });
}

WendResult wend_database_get_triangles(WendDatabase database, WendTriangle* triangles, size_t capacity,
                                       size_t* count) {
    return ReadDatabase(database, [&](const Database& own) {
        return GiveArray(own.GetTriangleCount(), triangles, capacity, count, [&] {
            own.ForEachTriangle([&](NavTriangle triangle) { *triangles++ = ToC(triangle); });
        });
    });
}

WendResult wend_database_get_stats(WendDatabase database, WendStats* stats, size_t size) {
    return ReadDatabase(database, [&](const Database& own) {
        const DatabaseStats last = own.GetUpdateStats();
        return Give(WendStats{.edits = ToC(last.edits), .upkeep = ToC(last.upkeep)}, stats, size, "stats");
    });
}
