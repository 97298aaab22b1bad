#include <algorithm>
#include <bit>
#include <set>

#include "bake/ground_finder.h"
#include "core/files.h"
#include "core/format_number.h"
#include "core/little_endian.h"
#include "core/maths/standard_floats.h"
#include "io/detour/demo_areas.h"
#include "io/detour/detour_library.h"
#include "io/detour/detour_tile_writer.h"
#include "io/detour/detour_tiling.h"
#include "io/text/input_error.h"
#include "io/text/text.h"
#include "navdata/link_shape.h"
#include "wend/io/export.h"

namespace wend {
namespace detail {
namespace {

/// How a reference is divided, below its salt.
struct ReferenceBits {
    int tile = 0;
    int polygon = 0;
};

/// Writes what RecastDemo puts before a tile's size: its reference, with a salt of 1.
void WriteTileReference(WordWriter& writer, std::uint32_t slot, ReferenceBits bits) {
    const std::uint64_t reference = (std::uint64_t{1} << bits.tile | slot) << bits.polygon;
    writer.Write(static_cast<std::uint32_t>(reference));
    if (kHasWideReferences) writer.Write(static_cast<std::uint32_t>(reference >> 32U));
}

std::map<std::string, int> AssignAreas(const NavData& navData, const std::map<int, std::string>& wanted,
                                       const std::string& file) {
    std::set<std::string> names;
    for (const NavTag& tag : navData.GetTags()) names.insert(tag.GetName());
    for (const LinkDesc& link : navData.GetLinks()) names.insert(link.tag.GetName());
    std::map<std::string, int> areas;
    std::set<int> taken;
    const auto assign = [&](const std::string& name, int id) {
        if (names.contains(name) && !areas.contains(name) && taken.insert(id).second) areas[name] = id;
    };
    for (const auto& [id, name] : wanted) {
        if (id < 0 || id >= kDetourAreaCount)
            Refuse(file, "area ids go from 0 to 63", ErrorCode::InvalidArgument);
        assign(name, id);
        taken.insert(id);  // The game has a meaning for it, even if this mesh lacks the tag.
    }
    for (int id = 0; id < kDetourAreaCount; ++id) assign("area" + std::to_string(id), id);
    assign(NavTag().GetName(), 0);
    const auto keepDemoArea = [&](const NavTag& tag) {
        if (const std::optional<int> id = DemoAreaOf(tag)) assign(tag.GetName(), *id);
    };
    for (const NavTag& tag : navData.GetTags()) keepDemoArea(tag);
    for (const LinkDesc& link : navData.GetLinks()) keepDemoArea(link.tag);
    for (const std::string& name : names) {
        for (int id = 0; id < kDetourAreaCount; ++id) assign(name, id);
        if (areas.contains(name)) continue;
        Refuse(file,
               "Detour has only 64 area ids, too few for the mesh's " + std::to_string(names.size()) +
                   " tag names; export OBJ, or use fewer materials",
               ErrorCode::LimitExceeded);
    }
    return areas;
}

class DetourExporter {
public:
    DetourExporter(const NavData& navData, const std::map<int, std::string>& areaNames,
                   const std::string& file)
        : navData_(navData), file_(file), areas_(AssignAreas(navData, areaNames, file)) {
        if (navData.GetTriangleCount() == 0) Refuse(file, "the mesh is empty", ErrorCode::NoWalkableGround);
        for (const auto& [name, id] : areas_) report_.areaNames[id] = name;
        std::vector<DetourSurface> surfaces;
        for (const NavTag& tag : navData.GetTags()) surfaces.push_back(SurfaceOf(tag));
        tiling_ = MakeDetourTiling(Access::GetStorage(navData), surfaces, file);
        if (!navData.GetLinks().empty()) AddLinks();
        const auto hasMore = [](const NavTag& tag) {
            return !tag.GetLabel().empty() || tag.GetSmartObjectId() != 0;
        };
        WarnIf(std::ranges::count_if(navData.GetTags(), hasMore), "tags lose their label or smart object");
    }

    [[nodiscard]] const DetourExportReport& Report() const { return report_; }

    std::string MakeTileSet() {
        std::uint32_t tileCount = 0;
        std::uint32_t mostPolygons = 1;
        for (const DetourTile& tile : tiling_.tiles) {
            tileCount += tile.polygons.empty() ? 0 : 1;
            mostPolygons = std::max(
                mostPolygons, static_cast<std::uint32_t>(tile.polygons.size() + tile.connections.size()));
        }
        const int polygonBits = std::countr_zero(std::bit_ceil(mostPolygons));
        // Without a bit to spare, Detour's ten or more salt bits would be 32, which it cannot shift by.
        const int tileBits = std::countr_zero(std::bit_ceil(std::max(tileCount, 2U)));
        constexpr ReferenceBits kWide{28, 20};
        constexpr int kNarrowBits = 22;
        if (kHasWideReferences ? polygonBits > kWide.polygon : polygonBits + tileBits > kNarrowBits) {
            Refuse(file_,
                   "the mesh has more polygons than Detour's references can name; export it in sectors",
                   ErrorCode::LimitExceeded);
        }
        WordWriter writer;
        for (const std::uint32_t word : {kDetourSetMagic, kDetourSetVersion, tileCount}) writer.Write(word);
        const Vec3f origin = BoxOf(tiling_.tiles[0]).min;
        const float tileSize = ToMetres({tiling_.tileSize, 0}).x;
        for (const float number : {origin.x, origin.y, origin.z, tileSize, tileSize}) writer.Write(number);
        writer.Write(1U << tileBits);
        writer.Write(1U << polygonBits);
        std::uint32_t slot = 0;
        for (const DetourTile& tile : tiling_.tiles) {
            if (tile.polygons.empty()) continue;
            WriteTileReference(writer, slot++,
                               kHasWideReferences ? kWide : ReferenceBits{tileBits, polygonBits});
            const std::string bytes = WriteDetourTile(tile, BoxOf(tile), arriving_[&tile], file_);
            writer.Write(static_cast<std::uint32_t>(bytes.size()));
            // The record is a struct, which is padded to the alignment of its reference.
            if (kPadsTileRecords) writer.Write(0U);
            std::ranges::copy(std::as_bytes(std::span(bytes)), std::back_inserter(writer.Bytes()));
        }
        return {reinterpret_cast<const char*>(writer.Bytes().data()), writer.Bytes().size()};
    }

private:
    [[nodiscard]] DetourSurface SurfaceOf(const NavTag& tag) const {
        const std::int32_t flags = tag.GetUserValues()[0];
        return {static_cast<std::uint8_t>(areas_.at(tag.GetName())),
                static_cast<std::uint16_t>(flags > 0 && flags <= 0xFFFF ? flags : 1)};
    }

    [[nodiscard]] Box3f BoxOf(const DetourTile& tile) const {
        const std::int32_t size = tiling_.tileSize;
        const Point low = tiling_.origin + Point{tile.x * size, tile.z * size};
        return {ToMetres(low, navData_.GetBounds().min.y - 1),
                ToMetres(low + Point{size, size}, navData_.GetBounds().max.y + 1)};
    }

    void WarnIf(std::ptrdiff_t count, const std::string& what) {
        if (count > 0)
            report_.warnings.push_back(what + " in Detour (" + std::to_string(count) + " of them)");
    }

    void AddLinks() {
        constexpr float kLinkRadius = 0.1F;
        GroundFinder finder(navData_);
        std::ptrdiff_t dangling = 0;
        for (const LinkDesc& link : AsNarrowLinks(navData_.GetLinks())) {
            const std::optional<Vec3f> from = finder.Find(link.from, {});
            const std::optional<Vec3f> to = finder.Find(link.to, {});
            if (!from || !to) {
                ++dangling;
                continue;
            }
            DetourTile& start = tiling_.TileAt(*from);
            const DetourTile& end = tiling_.TileAt(*to);
            if (std::abs(start.x - end.x) > 1 || std::abs(start.z - end.z) > 1) {
                Refuse(file_,
                       "the link from (" + FormatNumber(link.from.x) + ", " + FormatNumber(link.from.z) +
                           ") is too long: Detour joins only neighbouring tiles",
                       ErrorCode::LimitExceeded);
            }
            const DetourSurface surface = SurfaceOf(link.tag);
            start.connections.push_back({*from, *to, std::max(navData_.GetAgentShape().radius, kLinkRadius),
                                         link.twoWay, link.tag.GetSmartObjectId(), surface.flags,
                                         surface.area});
            if (&end != &start) arriving_[&end].push_back(start.connections.back());
        }
        WarnIf(dangling, "links with an end off the mesh are left out");
        const auto hasMore = [](const LinkDesc& link) { return link.cost || link.capacity != 0; };
        WarnIf(std::ranges::count_if(navData_.GetLinks(), hasMore), "links lose their own cost or capacity");
        WarnIf(std::ranges::count_if(navData_.GetLinks(), HasShape),
               "links lose their arc or become rows of narrow ones");
        WarnIf(std::ranges::count_if(navData_.GetLinks(), HasLimits), "links lose their limits on size");
    }

    const NavData& navData_;
    const std::string& file_;
    std::map<std::string, int> areas_;
    DetourTiling tiling_;
    std::map<const DetourTile*, std::vector<DetourConnection>> arriving_;
    DetourExportReport report_;
};

}  // namespace
}  // namespace detail

Result<DetourExportReport> ExportDetour(const NavData& navData, const std::string& path,
                                        const std::map<int, std::string>& areaNames) {
    const detail::StandardFloats floats;
    using namespace detail;
    return Guarded<Result<DetourExportReport>>(path, [&] {
        if (!kHasDetour) RefuseForWantOfDetour(path);
        DetourExporter exporter(navData, areaNames, path);
        Require(WriteFileWhole(path, exporter.MakeTileSet()));
        return exporter.Report();
    });
}

}  // namespace wend
