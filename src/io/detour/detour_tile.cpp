#include "io/detour/detour_tile.h"

#include <algorithm>
#include <cmath>

#include "core/little_endian.h"
#include "io/text/input_error.h"

namespace wend::detail {
namespace {

class DetourTileParser {
public:
    DetourTileParser(std::span<const std::byte> bytes, const std::string& place)
        : reader_(bytes), size_(bytes.size()), place_(place) {}

    DetourTile Parse() {
        ReadHeader();
        for (std::uint32_t k = 0; k < vertexCount_; ++k) tile_.vertices.push_back(Position("a vertex"));
        for (std::uint32_t k = 0; k < polygonCount_; ++k) ReadPolygon(k >= groundCount_);
        reader_.Take(linkBytes_);  // Detour rebuilds these on loading, too.
        for (std::uint32_t k = 0; k < groundCount_; ++k) ReadDetailRange(tile_.polygons[k]);
        for (std::uint32_t k = 0; k < detailVertexCount_; ++k)
            tile_.detailVertices.push_back(Position("a detail vertex"));
        for (std::uint32_t k = 0; k < detailTriangleCount_; ++k) {
            const std::array<std::uint8_t, 4> bytes = FourBytes();
            tile_.detailTriangles.push_back({bytes[0], bytes[1], bytes[2]});
        }
        for (std::uint32_t k = 0; k < treeNodeCount_; ++k) CheckTreeNode(k);
        for (std::uint32_t k = groundCount_; k < polygonCount_; ++k) ReadConnection();
        tile_.polygons.resize(groundCount_);
        for (std::uint32_t k = 0; k < groundCount_; ++k) CheckPolygon(k);
        return std::move(tile_);
    }

private:
    void Check(bool holds, const char* fault) const {
        if (!holds) Refuse(place_, fault);
    }
    std::array<std::uint8_t, 4> FourBytes() {
        const std::uint32_t word = reader_.Read();
        const auto part = [word](unsigned k) { return static_cast<std::uint8_t>(word >> (8 * k)); };
        return {part(0), part(1), part(2), part(3)};
    }
    void ReadShorts(std::span<std::uint16_t> shorts) {
        for (std::size_t k = 0; k < shorts.size(); k += 2) {
            const std::uint32_t word = reader_.Read();
            shorts[k] = static_cast<std::uint16_t>(word);
            shorts[k + 1] = static_cast<std::uint16_t>(word >> 16U);
        }
    }
    Vec3f Position(const char* what) {
        const Vec3f position{reader_.Read<float>(), reader_.Read<float>(), reader_.Read<float>()};
        const bool sane =
            std::fabs(position.x) < 1e12F && std::fabs(position.y) < 1e12F && std::fabs(position.z) < 1e12F;
        if (!sane) Refuse(place_, std::string(what) + " is not finite, or absurdly far away");
        return position;
    }
    float Length() {
        const auto length = reader_.Read<float>();
        Check(length >= 0 && length < 1e12F, "a size or a radius is negative or not finite");
        return length;
    }

    void ReadHeader() {
        constexpr std::uint32_t kTileMagic = 0x444E4156;
        constexpr std::uint32_t kTileVersion = 7;
        constexpr std::size_t kHeaderBytes = 100;
        Check(size_ >= kHeaderBytes, "it is cut off within its header");
        Check(reader_.Read() == kTileMagic, "it does not start as a Detour tile does");
        if (const std::uint32_t version = reader_.Read(); version != kTileVersion) {
            Refuse(place_, "it has version " + std::to_string(version) + ", and only 7 is supported",
                   ErrorCode::Unsupported);
        }
        for (std::int32_t* coordinate : {&tile_.x, &tile_.z, &tile_.layer}) {
            *coordinate = reader_.Read<std::int32_t>();
            Check(*coordinate > -(1 << 30) && *coordinate < (1 << 30),
                  "its place in the grid is out of range");
        }
        reader_.Read();  // The game's id for the tile.
        polygonCount_ = reader_.Read();
        vertexCount_ = reader_.Read();
        const std::uint64_t linkCount = reader_.Read();
        groundCount_ = reader_.Read();
        detailVertexCount_ = reader_.Read();
        detailTriangleCount_ = reader_.Read();
        treeNodeCount_ = reader_.Read();
        const std::uint64_t connectionCount = reader_.Read();
        Check(reader_.Read() == groundCount_ && groundCount_ + connectionCount == polygonCount_,
              "its counts of polygons, detail meshes and off-mesh connections disagree");
        tile_.agent.height = Length();
        tile_.agent.radius = Length();
        tile_.agent.climb = Length();
        Position("its box");
        Position("its box");
        reader_.Read();  // The scale of the search tree, which is not used.

        const std::uint64_t others = kHeaderBytes + 32ULL * polygonCount_ + 4ULL * detailTriangleCount_ +
                                     12 * (std::uint64_t{vertexCount_} + groundCount_ + detailVertexCount_) +
                                     16ULL * treeNodeCount_ + 36 * connectionCount;
        // Only the size of a link tells 32-bit references from 64-bit ones.
        Check(linkCount >= 1 && (others + 12 * linkCount == size_ || others + 16 * linkCount == size_),
              "its counts do not add up to its size");
        linkBytes_ = size_ - others;
    }

    void ReadPolygon(bool isConnection) {
        DetourPolygon& polygon = tile_.polygons.emplace_back();
        reader_.Read();  // Its first link.
        ReadShorts(polygon.corners);
        ReadShorts(polygon.neighbours);
        const std::array<std::uint8_t, 4> bytes = FourBytes();
        polygon.flags = static_cast<std::uint16_t>(bytes[0] | bytes[1] << 8U);
        polygon.cornerCount = bytes[2];
        polygon.area = bytes[3] % kDetourAreaCount;
        Check(bytes[3] / kDetourAreaCount == (isConnection ? 1 : 0), "a polygon is of the wrong type");
        Check(isConnection ? polygon.cornerCount == 2
                           : polygon.cornerCount >= 3 && polygon.cornerCount <= kDetourMaxCorners,
              "a polygon has a wrong number of corners");
        for (std::size_t k = 0; k < polygon.cornerCount; ++k) {
            Check(polygon.corners[k] < vertexCount_, "a polygon names a vertex that does not exist");
        }
    }

    void ReadDetailRange(DetourPolygon& polygon) {
        polygon.firstDetailVertex = reader_.Read();
        polygon.firstDetailTriangle = reader_.Read();
        const std::array<std::uint8_t, 4> bytes = FourBytes();
        polygon.detailVertexCount = bytes[0];
        polygon.detailTriangleCount = bytes[1];
        Check(std::uint64_t{polygon.firstDetailVertex} + bytes[0] <= detailVertexCount_ &&
                  std::uint64_t{polygon.firstDetailTriangle} + bytes[1] <= detailTriangleCount_,
              "a detail mesh reaches outside the tile's lists");
        // Ranges that overlap would let a small file stand for a huge mesh.
        detailClaimed_ += bytes[0] + bytes[1];
        Check(detailClaimed_ <= std::uint64_t{detailVertexCount_} + detailTriangleCount_,
              "detail meshes overlap");
    }

    void CheckTreeNode(std::uint32_t node) {
        reader_.Take(12);
        const std::int64_t index = reader_.Read<std::int32_t>();
        // Detour's builder leaves its last node zero.
        Check(index > 0 ? index < groundCount_ : node - index <= treeNodeCount_,
              "its search tree is damaged");
    }

    void ReadConnection() {
        DetourConnection connection{.from = Position("an off-mesh connection"),
                                    .to = Position("an off-mesh connection"),
                                    .radius = Length()};
        const std::array<std::uint8_t, 4> bytes = FourBytes();
        const std::uint32_t polygon = bytes[0] | bytes[1] << 8U;
        Check(polygon >= groundCount_ && polygon < polygonCount_,
              "an off-mesh connection names the wrong polygon");
        connection.twoWay = (bytes[2] & 1U) != 0;
        connection.userId = reader_.Read();
        connection.flags = tile_.polygons[polygon].flags;
        connection.area = tile_.polygons[polygon].area;
        tile_.connections.push_back(connection);
    }

    void CheckPolygon(std::uint32_t index) const {
        const DetourPolygon& polygon = tile_.polygons[index];
        for (const std::uint16_t neighbour : std::span(polygon.neighbours).first(polygon.cornerCount)) {
            if (neighbour >= kDetourPortal) {
                Check(neighbour <= kDetourPortal + 6 && neighbour % 2 == 0,
                      "a portal is on no side of the tile");
            } else if (neighbour != 0) {
                Check(neighbour <= groundCount_ && neighbour != index + 1,
                      "a polygon has an impossible neighbour");
                const DetourPolygon& other = tile_.polygons[neighbour - 1];
                Check(std::ranges::count(std::span(other.neighbours).first(other.cornerCount), index + 1) > 0,
                      "a polygon's neighbour does not name it in turn");
            }
        }
        for (const auto& triangle : std::span(tile_.detailTriangles)
                                        .subspan(polygon.firstDetailTriangle, polygon.detailTriangleCount)) {
            Check(std::ranges::max(triangle) < polygon.cornerCount + polygon.detailVertexCount,
                  "a detail triangle names a vertex that does not exist");
        }
        Check(IsConvex(polygon), "a polygon is not convex");
    }

    /// Either winding passes, and so does a dent as small as rounding or a sliver of Recast's makes.
    [[nodiscard]] bool IsConvex(const DetourPolygon& polygon) const {
        const auto corner = [&](std::size_t k) {
            return tile_.vertices[polygon.corners[k % polygon.cornerCount]].Plan();
        };
        bool hasLeft = false;
        bool hasRight = false;
        for (std::size_t k = 0; k < polygon.cornerCount; ++k) {
            const Vec2f side = corner(k + 1) - corner(k);
            for (std::size_t other = 0; other < polygon.cornerCount; ++other) {
                const Vec2f reach = corner(other) - corner(k);
                const float allowed = 0.05F * (wend::Length(side) + wend::Length(reach));
                hasLeft = hasLeft || Cross(side, reach) > allowed;
                hasRight = hasRight || Cross(side, reach) < -allowed;
            }
        }
        return !hasLeft || !hasRight;
    }

    WordReader reader_;
    std::size_t size_;
    const std::string& place_;
    DetourTile tile_;
    std::uint32_t polygonCount_ = 0;
    std::uint32_t groundCount_ = 0;
    std::uint32_t vertexCount_ = 0;
    std::uint32_t detailVertexCount_ = 0;
    std::uint32_t detailTriangleCount_ = 0;
    std::uint32_t treeNodeCount_ = 0;
    std::size_t linkBytes_ = 0;
    std::uint64_t detailClaimed_ = 0;
};

}  // namespace

DetourTile ParseDetourTile(std::span<const std::byte> bytes, const std::string& place) {
    return DetourTileParser(bytes, place).Parse();
}

}  // namespace wend::detail
