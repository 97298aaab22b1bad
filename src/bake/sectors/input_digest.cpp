// Each struct is taken apart by a structured binding, so that one more member does not compile until it has
// been dealt with here.
#include "bake/sectors/input_digest.h"

#include <span>

#include "baker_version.h"
#include "database/regions/fingerprint.h"
#include "wend/core/detail/memory.h"
#include "wend/navdata/detail/nav_data_storage.h"
#include "wend/navdata/wnav.h"

namespace wend::detail {
namespace {

void DigestNumbers(Fingerprint& digest, std::initializer_list<float> numbers) {
    // An exporter may write either zero.
    for (const float number : numbers) digest.AddFloat(number + 0.0F);
}

void DigestBytes(Fingerprint& digest, std::span<const std::byte> bytes) {
    digest.Add(bytes.size());
    for (const std::byte byte : bytes) digest.Add(std::to_integer<std::uint64_t>(byte));
}

/// Tags, links and the agent go in as a file would store them, which leaves out none of their parts.
void DigestAsStored(Fingerprint& digest, NavDataStorage parts) {
    DigestBytes(digest,
                EncodeNavData(Access::Make<NavData>(MakeShared<const NavDataStorage>(std::move(parts)))));
}

void DigestLevel(Fingerprint& digest, const LevelGeometry& level) {
    const auto& [vertices, indices, triangleTags, tags] = level;
    digest.Add(indices.size());
    for (const std::uint32_t index : indices)
        DigestNumbers(digest, {vertices[index].x, vertices[index].y, vertices[index].z});
    for (const std::uint32_t tag : triangleTags) digest.Add(tag);
    DigestAsStored(digest, {.tags = ToVector(tags)});
}

void DigestShells(Fingerprint& digest, const Shells& shells) {
    const auto& [bounds, ofFacet] = shells;
    for (const std::uint32_t shell : ofFacet) digest.Add(shell);
    for (const auto& [min, max] : bounds) DigestNumbers(digest, {min.x, min.y, min.z, max.x, max.y, max.z});
}

void DigestVolume(Fingerprint& digest, const BakeVolume& volume) {
    const auto& [prism, tag, isHole] = volume;
    const auto& [outline, bottom, top] = prism;
    digest.Add(outline.size());
    for (const Vec2f corner : outline) DigestNumbers(digest, {corner.x, corner.z});
    DigestNumbers(digest, {bottom, top, isHole ? 1.0F : 0.0F});
    DigestAsStored(digest, {.tags = {tag}});
}

void DigestSettings(Fingerprint& digest, const BakeSettings& settings) {
    // The radii have been applied to the links. The last five have no bearing on a sector as it is baked.
    const auto& [agent, cellSize, cellHeight, maxEdgeLength, minIslandArea, tallestBody, unwalkableTags,
                 volumes, links, generatedLinks, linkRadii, sector, sectorSize, keep, jobs, onWarning,
                 onProgress] = settings;
    const auto& [maxDropHeight, maxClimbHeight, maxJumpDistance, maxJumpHeight, spacing] = generatedLinks;
    const auto [min, max] = sector.value_or(BakeRectangle());
    DigestNumbers(digest,
                  {cellSize, cellHeight, maxEdgeLength, minIslandArea, tallestBody, maxDropHeight,
                   maxClimbHeight, maxJumpDistance, maxJumpHeight, spacing, min.x, min.z, max.x, max.z});
    DigestAsStored(
        digest,
        {.tags = {unwalkableTags.begin(), unwalkableTags.end()}, .links = ToVector(links), .agent = agent});
    digest.Add(volumes.size());
    for (const BakeVolume& volume : volumes) DigestVolume(digest, volume);
}

}  // namespace

std::uint64_t DigestOf(const SectorInput& input) {
    Fingerprint digest;
    DigestBytes(digest, std::as_bytes(std::span(kBakerVersion)));
    const auto& [level, shells, settings] = input;
    DigestLevel(digest, level);
    DigestShells(digest, shells);
    DigestSettings(digest, settings);
    return digest.Get();
}

}  // namespace wend::detail
