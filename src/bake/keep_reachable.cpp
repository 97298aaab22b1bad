#include "bake/keep_reachable.h"

#include <algorithm>

#include "bake/headroom.h"
#include "bake/joined_mesh.h"
#include "core/format_number.h"
#include "core/memory/containers.h"
#include "core/spread.h"
#include "mesh/locate.h"
#include "navdata/make_nav_data.h"
#include "navdata/thinning/thinning.h"
#include "navdata/validate.h"
#include "wend/core/detail/memory.h"
#include "wend/database/database.h"

namespace wend::detail {
namespace {

std::string NameOfSeed(Vec3f seed) {
    return "the seed point " + FormatNumber(seed.x) + "," + FormatNumber(seed.y) + "," + FormatNumber(seed.z);
}

/// Where paths lead.
struct Reached {
    Vector<bool> triangles;  ///< For each live one.
    HashSet<LinkId> links;
};

// It reads the arcs that searches read, of which one link may have many.
Reached FloodFrom(const LiveMesh& mesh, std::span<const std::uint32_t> starts) {
    Reached reached{Vector<bool>(mesh.triangles.faces.size())};
    const auto neighbours = [&](std::uint32_t triangle, const auto& offer) {
        for (const Edge& edge : std::span(mesh.triangles.edges).subspan(std::size_t{3} * triangle, 3)) {
            if (!edge.IsWall()) offer(edge.neighbour);
        }
        mesh.ForEachLinkNode(mesh.triangles, triangle, [&](std::uint32_t node) {
            for (const LinkArc& arc : mesh.links.nodes[node].arcs) {
                if (!arc.isOpen) continue;
                reached.links.insert(arc.id);
                offer(mesh.links.nodes[arc.to].ground.triangle);
            }
        });
    };
    Vector<std::uint32_t> found;
    for (const std::uint32_t start : starts) Spread(start, found, ClaimIn(reached.triangles), neighbours);
    return reached;
}

/// The live triangle at the centre of a stored one. Stitching may have split it, or moved it up or down.
Location FindLive(const LiveMesh& live, const NavData& sector, std::uint32_t triangle) {
    const auto [a, b, c] = sector.GetTriangle(triangle);
    const float height = sector.GetAgentShape().climb + 0.1F;
    return Hook(live, a + ((b - a) + (c - a)) * (1.0F / 3), {height, height, 0.05F},
                [&](std::uint32_t other) {
                    const NavData& owner = live.SectorOf(live.triangles.faces[other].cell).data;
                    return &Access::GetStorage(owner) == &Access::GetStorage(sector);
                });
}

Result<NavData> TrimSector(const NavData& sector, SectorId id, const Database& database,
                           const Reached& reached) {
    const NavDataStorage& stored = Access::GetStorage(sector);
    const NavGraph& graph = database.GetNavGraph();
    const auto isDropped = [&](const LinkEnd& end) {
        return end.triangle && !reached.triangles[end.triangle.index];
    };
    Vector<LinkDesc> links;
    for (const LinkId link : graph.GetSectorLinks(id)) {
        const LinkInfo info = graph.GetLink(link);
        // One that waits for a floor may get it in the game.
        if (reached.links.contains(link) || (!isDropped(info.from) && !isDropped(info.to)))
            links.push_back(*info.desc);
    }
    WorkMesh mesh = AsWorkMesh(stored);
    // Ground that hangs together within the sector is reached as a whole or not at all.
    const std::size_t removed = RemoveIslands(mesh, [&](std::span<const std::uint32_t> island) {
        const auto area = [&](std::uint32_t triangle) { return mesh.DoubleArea(triangle); };
        const Location live =
            FindLive(Live(Access::GetMesh(database)), sector, std::ranges::max(island, {}, area));
        return live && reached.triangles[live.triangle];
    });
    if (removed == 0 && links.size() == stored.links.size()) return sector;
    if (removed == stored.triangles.size())
        return SealStorage({.links = std::move(links), .agent = stored.agent});
    const Result<NavData> kept = MakeNavData(std::move(mesh), stored.tags, std::move(links), stored.agent);
    return kept ? WithTrimmedHeadroom(*kept, stored.headroom) : kept;
}

}  // namespace

HookingTolerance SeedTolerance(const AgentShape& agent) {
    // A spawn point may be at the height of the eyes, or right by a wall.
    const HookingTolerance usual;
    return {usual.up, std::max(usual.down, agent.height), usual.sideways + agent.radius};
}

Status CheckSeeds(std::span<const Vec3f> seeds) {
    const auto bad = std::ranges::find_if(seeds, [](Vec3f seed) { return !IsInRange(seed); });
    if (bad == seeds.end()) return {};
    return Error{ErrorCode::InvalidArgument, NameOfSeed(*bad) + " is not finite or lies beyond 500 km"};
}

Error SeedWithoutGround(Vec3f seed) {
    return {ErrorCode::NoWalkableGround, NameOfSeed(seed) + " has no walkable ground near it"};
}

Result<Vector<NavData>> KeepReachable(std::span<const NavData> sectors, std::span<const Vec3f> seeds) {
    if (seeds.empty()) return ToVector(sectors);
    if (const Status status = CheckSeeds(seeds); !status) return status.GetError();
    // A database joins seams and hooks links exactly as it will in the game.
    Database database({.useLandmarks = false});
    Vector<SectorId> ids;
    for (const NavData& sector : sectors) {
        const Result<SectorId> id = database.AddNavData(sector);
        if (!id) return id.GetError();
        ids.push_back(*id);
    }
    database.Update({.upkeepSteps = 0});

    Vector<std::uint32_t> starts;
    for (const Vec3f seed : seeds) {
        const Location ground =
            Hook(Live(Access::GetMesh(database)), seed, SeedTolerance(database.GetAgentShape()));
        if (!ground) return SeedWithoutGround(seed);
        starts.push_back(ground.triangle);
    }
    const Reached reached = FloodFrom(Live(Access::GetMesh(database)), starts);
    Vector<NavData> kept;
    for (std::size_t index = 0; index < sectors.size(); ++index) {
        const Result<NavData> sector = TrimSector(sectors[index], ids[index], database, reached);
        if (!sector) return sector.GetError();
        kept.push_back(*sector);
    }
    return kept;
}

Result<NavData> KeepReachable(const NavData& world, std::span<const Vec3f> seeds) {
    const Result<Vector<NavData>> kept = KeepReachable(std::span(&world, 1), seeds);
    if (!kept) return kept.GetError();
    return kept->front();
}

}  // namespace wend::detail
