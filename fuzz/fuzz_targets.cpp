#include "fuzz_targets.h"

#include <algorithm>
#include <span>
#include <stdexcept>

#include "core/sealed_sections.h"
#include "core/utf8.h"
#include "io/maps/query_reader.h"
#include "io/soup/parse.h"
#include "scene/scene.h"
#include "wend/bot/saving.h"
#include "wend/navdata/nav_data_builder.h"
#include "wend/navdata/wnav.h"
#include "wend/query/astar_query.h"
#include "wend/query/ray_can_go_query.h"
#include "wend/world/world.h"

namespace wend::fuzz {
namespace {

void Demand(bool holds, const std::string& fault) {
    if (!holds) throw std::logic_error(fault);
}

void Demand(const Status& status) {
    Demand(static_cast<bool>(status), status.GetError().message);
}

/// False if `read` refuses its input, which it must do in one line of UTF-8.
template <class Read>
bool Accepts(const Read& read) {
    try {
        read();
        return true;
    } catch (const detail::InputError& refusal) {
        const std::string& message = refusal.error.message;
        Demand(!message.empty() && message.find('\n') == std::string::npos, "not one line: " + message);
        Demand(detail::IsUtf8(message), "not UTF-8: " + message);
        return false;
    }
}

/// Prices tags unequally and forbids some, so that both searches run.
struct PricedByName : TraverseLogicWithCostPerNavTag<> {
    static bool CanTraverseNavTag(void* /*userData*/, const NavTag& tag, float* costMultiplier) {
        *costMultiplier = static_cast<float>(1 + tag.GetNameHash() % 5);
        return tag.GetNameHash() % 7 != 0;
    }
};

void Query(const NavData& navData) {
    Demand(navData.Validate());
    const Database database(navData);
    Demand(database.Validate());
    const std::size_t count = navData.GetTriangleCount();
    for (std::size_t k = 0; k < std::min<std::size_t>(count, 3); ++k) {
        const std::array<Vec3f, 3> first = navData.GetTriangle(k);
        const Vec3f from = Lerp(Lerp(first[0], first[1], 0.5F), first[2], 0.3F);
        const Vec3f to = navData.GetTriangle(count - 1 - k)[k];
        for (const FoundPath& found :
             {FindPath(database, from, to), FindPath<PricedByName>(database, to, from)}) {
            Demand(!found || found->Points().size() >= 2, "a path without ends");
        }
        static_cast<void>(RayCanGo<PricedByName>(database, from, to));
    }
}

bool AcceptsNavMesh(const std::string& bytes, const char* file) {
    return Accepts([&] { Query(detail::ParseNavMesh(bytes, file, {})); });
}

bool AcceptsLevel(const std::string& bytes, const char* file) {
    const auto noSideFiles = [](const std::string&) -> Result<std::string> {
        return Error{ErrorCode::FileAccess, "absent"};
    };
    return Accepts([&] {
        const LevelGeometry level = detail::ParseLevel(bytes, file, {}, noSideFiles, {});
        const auto allBelow = [](const std::vector<std::uint32_t>& list, std::size_t end) {
            return list.empty() || std::ranges::max(list) < end;
        };
        Demand(level.indices.size() == 3 * level.triangleTags.size(), "not one tag a triangle");
        Demand(allBelow(level.indices, level.vertices.size()), "a vertex number is out of range");
        Demand(allBelow(level.triangleTags, level.tags.size()), "a tag number is out of range");
        Demand(std::ranges::all_of(level.vertices, detail::IsInRange), "a vertex is out of range");
    });
}

std::vector<std::byte> Resealed(const std::string& bytes) {
    const std::span<const std::byte> given = std::as_bytes(std::span(bytes));
    std::vector<std::byte> sealed(given.begin(), given.end());
    detail::Reseal(sealed);
    return sealed;
}

/// Part of the ground that the saved bots of the corpus were on, so that they find some things and miss
/// others.
NavData MakeYardWithLedge() {
    NavDataBuilder builder;
    builder.AddPolygon({{0, 0, 0}, {20, 0, 0}, {20, 0, 20}, {0, 0, 20}});
    builder.AddPolygon({{21, 3, 0}, {25, 3, 0}, {25, 3, 4}, {21, 3, 4}});
    builder.AddLink({{18, 0, 1}, {22, 3, 1}, "ladder", true, {}, LinkTraversalKind::Ladder, 1});
    return *builder.Build();
}

}  // namespace

bool FuzzWnav(const std::string& bytes) {
    const Result<NavData> navData = DecodeNavData(Resealed(bytes));
    if (navData) Query(*navData);
    return static_cast<bool>(navData);
}

bool FuzzSavedBot(const std::string& bytes) {
    static const NavData kYard = MakeYardWithLedge();
    World world;
    world.CreateDatabase(kYard);
    Navigator navigator(*world.AddBot({}));
    navigator.SetHandler("open", [](Navigator&, const PathStep&, float) { return StepOutcome::Refused; });
    if (!RestoreBot(navigator, Resealed(bytes))) return false;
    for (int tick = 0; tick < 20; ++tick) Demand(world.Update(0.25F));
    Demand(IsFinite(navigator.GetBot().GetPosition()), "a restored bot is nowhere");
    return true;
}

bool FuzzDetour(const std::string& bytes) {
    return AcceptsNavMesh(bytes, "fuzz.bin");
}

bool FuzzMeshes(const std::string& bytes) {
    const bool isLevel = AcceptsLevel(bytes, "fuzz.obj");
    return AcceptsNavMesh(bytes, "fuzz.obj") || AcceptsNavMesh(bytes, "fuzz.mesh") ||
           AcceptsNavMesh(bytes, "fuzz.map") || isLevel;
}

bool FuzzGltf(const std::string& bytes) {
    return AcceptsLevel(bytes, "fuzz.gltf");
}

bool FuzzTables(const std::string& bytes) {
    const auto readQueries = [&] {
        for (const QueryRecord& record : detail::ParseQueries(bytes, "fuzz.csv", {})) {
            Demand(IsFinite(record.from) && IsFinite(record.to), "a query is not finite");
        }
    };
    return Accepts(readQueries) || Accepts([&] { detail::ParseBakeConfig(bytes, "fuzz.toml", {}); }) ||
           Accepts([&] { detail::ParseGset(bytes, "fuzz.gset", 1); }) ||
           Accepts([&] { detail::ReadScene(detail::TomlValue::Parse(bytes, "fuzz.toml"), "fuzz.toml"); }) ||
           Accepts([&] { detail::ReadCostTable(detail::TomlValue::Parse(bytes, "fuzz.toml")); });
}

}  // namespace wend::fuzz
