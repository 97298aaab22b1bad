#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "objects.h"
#include "wend/bake/bake.h"

using namespace wend;
using namespace wend::c;

namespace {

/// The baker's advice names options of the `wend` program, which a game cannot pass.
std::string AdviseGame(std::string line) {
    constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kAdvice{{
        {"try --flip", "switch 'hasReversedWinding' in the bake settings"},
        {"try --up z", "turn the vertices so that Y is up"},
        {"try --scale 0.01", "multiply the vertices by 0.01"},
        {"try --scale or --radius", "scale the vertices to metres, or lower the agent's 'radius'"},
        {"try --scale", "scale the vertices to metres"},
        {"shrink it with --scale", "scale the vertices to metres"},
    }};
    for (const auto& [forProgram, forGame] : kAdvice) {
        if (const std::size_t place = line.find(forProgram); place != std::string::npos)
            line.replace(place, forProgram.size(), forGame);
    }
    return line;
}

WendResult TakeGeometry(const WendLevel& level, bool hasReversedWinding, LevelGeometry& geometry) {
    std::span<const WendVec3> vertices;
    std::span<const WendTag> tags;
    WEND_TRY(TakeArray(level.vertices, level.vertexCount, "vertices", vertices));
    WEND_TRY(TakeArray(level.tags, level.tagCount, "tags", tags));
    WEND_TRY(CheckArray(level.indices, level.triangleCount, 3 * sizeof(std::uint32_t), "indices"));

    geometry.vertices.reserve(vertices.size());
    for (const WendVec3 vertex : vertices) geometry.vertices.push_back(FromC(vertex));
    for (const WendTag& tag : tags) geometry.tags.push_back(FromC(tag));
    geometry.indices.assign(level.indices, level.indices + 3 * std::size_t{level.triangleCount});
    if (level.triangleTags != nullptr)
        geometry.triangleTags.assign(level.triangleTags, level.triangleTags + level.triangleCount);
    for (std::size_t first = 0; hasReversedWinding && first < geometry.indices.size(); first += 3)
        std::swap(geometry.indices[first + 1], geometry.indices[first + 2]);
    return WEND_OK;
}

WendResult TakeVolumesAndLinks(const WendLevel& level, BakeSettings& settings) {
    // A bake knows no priorities, and lets later volumes win. So they go in by priority.
    detail::Vector<std::int32_t> priorities;
    const auto takeVolume = [&](const WendVolumeDesc& desc) -> WendResult {
        TagVolume volume;
        WEND_TRY(FromC(desc, volume));
        const auto place =
            priorities.insert(std::ranges::upper_bound(priorities, desc.priority), desc.priority);
        settings.volumes.insert(settings.volumes.begin() + (place - priorities.begin()),
                                {std::move(volume.prism), std::move(volume.tag), volume.isHole});
        return WEND_OK;
    };
    WEND_TRY(TakeEach(level.volumes, level.volumeCount, "volumes", takeVolume));
    return TakeEach(level.links, level.linkCount, "links",
                    [&](const WendLinkDesc& desc) { return FromC(desc, settings.links.emplace_back()); });
}

/// `given` must last as long as the settings.
WendResult TakeBakeSettings(const WendBakeSettings& given, BakeSettings& settings) {
    settings = {
        .agent = {given.agent.radius, given.agent.height, given.agent.climb, given.agent.slopeDegrees},
        .cellSize = given.cellSize,
        .cellHeight = given.cellHeight,
        .maxEdgeLength = given.maxEdgeLength,
        .minIslandArea = given.minIslandArea,
        .tallestBody = given.tallestBody,
        .generatedLinks = {given.maxDropHeight, given.maxClimbHeight, given.maxJumpDistance,
                           given.maxJumpHeight, given.linkSpacing}};
    if (given.isSector != 0) settings.sector = BakeRectangle{FromC(given.sectorMin), FromC(given.sectorMax)};

    std::span<const char* const> names;
    WEND_TRY(TakeArray(given.unwalkableTags, given.unwalkableTagCount, "unwalkableTags", names));
    for (const char* name : names) {
        if (name == nullptr) return Fail(WEND_ERROR_INVALID_ARGUMENT, {"a name in 'unwalkableTags' is null"});
        settings.unwalkableTags.emplace_back(name);
    }
    std::span<const WendVec3> seeds;
    WEND_TRY(TakeArray(given.seeds, given.seedCount, "seeds", seeds));
    for (const WendVec3 seed : seeds) settings.keep.push_back(FromC(seed));

    if (given.onProgress != nullptr) {
        settings.onProgress = [&given](float fraction) {
            return CallBack(false, [&] { return given.onProgress(given.context, fraction) != 0; });
        };
    }
    if (given.onWarning != nullptr) {
        settings.onWarning = [&given](std::string_view line) {
            given.onWarning(given.context, AdviseGame(std::string(line)).c_str());
        };
    }
    return WEND_OK;
}

}  // namespace

WendResult wend_nav_data_bake(const WendLevel* level, const WendBakeSettings* settings,
                              WendNavData* navData) {
    return Create(navData, [&](std::uint64_t& bits) {
        WendLevel givenLevel;
        WendBakeSettings givenSettings;
        WEND_TRY(Take(level, "level", givenLevel));
        WEND_TRY(TakeOrDefault(settings, "settings", givenSettings));
        LevelGeometry geometry;
        BakeSettings taken;
        WEND_TRY(TakeGeometry(givenLevel, givenSettings.hasReversedWinding != 0, geometry));
        WEND_TRY(TakeBakeSettings(givenSettings, taken));
        WEND_TRY(TakeVolumesAndLinks(givenLevel, taken));
        const std::unique_ptr<IJobRunner> pool =
            givenSettings.threads != 1 ? MakeThreadPool(givenSettings.threads) : nullptr;
        taken.jobs = pool.get();
        const Result<NavData> baked = Bake(geometry, taken);
        if (!baked) return Fail(Error{baked.GetError().code, AdviseGame(baked.GetError().message)});
        return RegisterNavData(baked, bits);
    });
}
