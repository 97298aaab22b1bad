#include <cmath>
#include <set>

#include "core/little_endian.h"
#include "io/detour/detour_tile.h"
#include "io/text/input_error.h"
#include "io/text/input_limits.h"

namespace wend::detail {
namespace {

// The magic numbers of a tile set, a tile and a tile cache, as a little-endian machine writes them.
constexpr std::string_view kSetStart = "TESM";
constexpr std::string_view kTileStart = "VAND";
constexpr std::string_view kTileCacheStart = "TEST";
constexpr std::size_t kSetHeaderBytes = 40;

bool IsBigEndianDetour(std::string_view bytes) {
    return bytes.starts_with("MSET") || bytes.starts_with("DNAV") || bytes.starts_with("TSET");
}

/// Returns how many tiles follow.
std::uint32_t ReadSetHeader(WordReader& reader, const std::string& file) {
    reader.Read();
    const std::uint32_t version = reader.Read();
    const std::uint32_t tileCount = reader.Read();
    const Vec3f origin{reader.Read<float>(), reader.Read<float>(), reader.Read<float>()};
    const Vec2f tileSize{reader.Read<float>(), reader.Read<float>()};
    const auto maxTiles = reader.Read<std::int32_t>();
    const auto maxPolygons = reader.Read<std::int32_t>();
    if (reader.HasFailed()) Refuse(file, "the tile set is cut off within its header");
    if (version != kDetourSetVersion) {
        Refuse(
            file,
            "the tile set has version " + std::to_string(version) + ", and only RecastDemo's 1 is supported",
            ErrorCode::Unsupported);
    }
    if (!IsFinite(origin) || !IsFinite(tileSize) || tileSize.x <= 0 || tileSize.z <= 0) {
        Refuse(file, "the tile set's origin or tile size is damaged");
    }
    if (maxTiles < 1 || maxPolygons < 1 || tileCount > static_cast<std::uint32_t>(maxTiles)) {
        Refuse(file, "the tile set's counts of tiles and polygons are damaged");
    }
    CheckLimit(file, tileCount, kMaxDetourTiles, "tiles");
    return tileCount;
}

}  // namespace

bool LooksLikeDetour(std::string_view bytes) {
    const bool hasMagic = bytes.starts_with(kSetStart) || bytes.starts_with(kTileStart) ||
                          bytes.starts_with(kTileCacheStart) || IsBigEndianDetour(bytes);
    // Text may start with such letters too, but the version that follows holds zero bytes.
    return hasMagic && bytes.substr(0, 8).find('\0') != std::string_view::npos;
}

std::vector<DetourTile> ParseDetourSet(std::string_view bytes, const std::string& file) {
    const std::span<const std::byte> all = std::as_bytes(std::span(bytes));
    if (bytes.starts_with(kTileStart)) return {ParseDetourTile(all, file + ": the tile")};
    if (bytes.starts_with(kTileCacheStart)) {
        Refuse(file,
               "this is a Detour tile cache, which holds compressed layers and no polygons; build its "
               "tiles and save the dtNavMesh as a tile set (MSET)",
               ErrorCode::Unsupported);
    }
    if (IsBigEndianDetour(bytes))
        Refuse(file, "big-endian Detour files are not supported", ErrorCode::Unsupported);
    if (!bytes.starts_with(kSetStart)) Refuse(file, "this is not a Detour tile set (MSET), or it is cut off");

    WordReader reader(all);
    const std::uint32_t tileCount = ReadSetHeader(reader, file);
    // Both widths of reference have the same version. With 64 bits, a tile's size stands where its magic
    // number would, and is followed by padding or not, as the compiler chose.
    const auto tileStartsAfter = [&](std::size_t recordBytes) {
        return bytes.size() > kSetHeaderBytes + recordBytes &&
               bytes.substr(kSetHeaderBytes + recordBytes).starts_with(kTileStart);
    };
    const bool wide = !tileStartsAfter(8) && (tileStartsAfter(12) || tileStartsAfter(16));
    const bool padded = wide && !tileStartsAfter(12);

    std::vector<DetourTile> tiles;
    std::set<std::array<std::int32_t, 3>> places;
    for (std::uint32_t k = 0; k < tileCount; ++k) {
        const std::string place =
            file + ": tile " + std::to_string(k + 1) + " of " + std::to_string(tileCount);
        reader.Take(wide ? 8 : 4);
        const std::uint32_t size = reader.Read();
        reader.Take(padded ? 4 : 0);
        const std::span<const std::byte> data = reader.Take(size);
        if (reader.HasFailed()) Refuse(place, "the file is cut off");
        const DetourTile& tile = tiles.emplace_back(ParseDetourTile(data, place));
        if (!places.insert({tile.x, tile.z, tile.layer}).second)
            Refuse(place, "an earlier tile is in the same place");
    }
    if (!reader.IsAtEnd()) Refuse(file, "the file goes on after the tiles that its header counts");
    return tiles;
}

}  // namespace wend::detail
