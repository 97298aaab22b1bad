#include "bench/support/generated_world.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "bench/support/require.h"
#include "core/random.h"
#include "wend/navdata/nav_data_builder.h"

namespace wend::bench {
namespace {

constexpr float kHalfWall = 0.5F;
constexpr float kDoorWidth = 2;
constexpr float kFullTurn = 6.2831853F;

struct Room {
    int column = 0;
    int row = 0;

    [[nodiscard]] Vec2f Corner() const {
        return Vec2f{static_cast<float>(column), static_cast<float>(row)} * kRoomPitch;
    }
};

enum class RoomPart : std::uint8_t { Doors, Clutter, Paint };

// Each room draws its own numbers, so it is the same whichever sector it falls in.
detail::Random RandomFor(const WorldSpec& spec, Room room, RoomPart part) {
    const std::uint64_t key = static_cast<std::uint64_t>(room.column) << 32 |
                              static_cast<std::uint64_t>(room.row) << 8 | static_cast<std::uint64_t>(part);
    return detail::Random(detail::Random(spec.seed).Next() ^ detail::Random(key).Next());
}

// Where the doors start along a room's walls toward -x and -z; negative for none.
struct LowDoors {
    float alongZ = -1;
    float alongX = -1;
};

// Every room but the first opens toward -x or -z, which connects them all; half open both ways.
LowDoors DoorsOf(const WorldSpec& spec, Room room) {
    if (room.column >= spec.roomsPerSide || room.row >= spec.roomsPerSide) return {};
    detail::Random random = RandomFor(spec, room, RoomPart::Doors);
    const std::uint32_t choice = random.Below(4);
    const auto place = [&] { return static_cast<float>(1 + random.Below(13)); };
    LowDoors doors;
    if (room.column > 0 && (choice != 0 || room.row == 0)) doors.alongZ = place();
    if (room.row > 0 && (choice != 1 || room.column == 0)) doors.alongX = place();
    return doors;
}

void AddRoomFloor(NavDataBuilder& builder, const WorldSpec& spec, Room room) {
    const auto add = [&](float x, float z, float width, float depth) {
        const Vec2f low = room.Corner() + Vec2f{x, z};
        const Vec2f high = low + Vec2f{width, depth};
        builder.AddPolygon({{low.x, 0, low.z}, {low.x, 0, high.z}, {high.x, 0, high.z}, {high.x, 0, low.z}});
    };
    constexpr float kFarWall = kRoomPitch - kHalfWall;
    add(kHalfWall, kHalfWall, kFarWall - kHalfWall, kFarWall - kHalfWall);
    const LowDoors own = DoorsOf(spec, room);
    const float farAlongZ = DoorsOf(spec, {room.column + 1, room.row}).alongZ;
    const float farAlongX = DoorsOf(spec, {room.column, room.row + 1}).alongX;
    if (own.alongZ >= 0) add(0, own.alongZ, kHalfWall, kDoorWidth);
    if (own.alongX >= 0) add(own.alongX, 0, kDoorWidth, kHalfWall);
    if (farAlongZ >= 0) add(kFarWall, farAlongZ, kHalfWall, kDoorWidth);
    if (farAlongX >= 0) add(farAlongX, kFarWall, kDoorWidth, kHalfWall);
}

// The boxes stand in distinct places of a 3 by 3 grid, so they never touch each other or a wall.
void AddRoomClutter(NavDataBuilder& builder, const WorldSpec& spec, Room room) {
    detail::Random random = RandomFor(spec, room, RoomPart::Clutter);
    std::array<int, 9> places{0, 1, 2, 3, 4, 5, 6, 7, 8};
    for (int box = 0; box < std::min(spec.clutterPerRoom, 9); ++box) {
        std::swap(places[box], places[box + random.Below(9 - box)]);
        const auto coordinate = [&](int step) { return 3.5F + 4.5F * step + random.Between(-0.4F, 0.4F); };
        const Vec2f centre = room.Corner() + Vec2f{coordinate(places[box] % 3), coordinate(places[box] / 3)};
        const float angle = random.Between(0, kFullTurn);
        const Vec2f along = Vec2f{std::cos(angle), std::sin(angle)} * random.Between(0.5F, 1.4F);
        const Vec2f across = Vec2f{-std::sin(angle), std::cos(angle)} * random.Between(0.3F, 0.8F);
        builder.CutHole({{centre + along + across, centre - along + across, centre - along - across,
                          centre + along - across},
                         -1,
                         1});
    }
}

void PaintRoom(NavDataBuilder& builder, const WorldSpec& spec, Room room) {
    constexpr std::array kPaints{"grass", "sand", "mud"};
    constexpr int kCorners = 6;
    detail::Random random = RandomFor(spec, room, RoomPart::Paint);
    const Vec2f centre = room.Corner() + Vec2f{kRoomPitch, kRoomPitch} * 0.5F;
    Prism patch{{}, -1, 1};
    for (int corner = 0; corner < kCorners; ++corner) {
        const float angle = kFullTurn * (static_cast<float>(corner) + random.Between(0, 0.6F)) / kCorners;
        patch.outline.push_back(centre + Vec2f{std::cos(angle), std::sin(angle)} * random.Between(4, 7.9F));
    }
    builder.PaintTag(patch, kPaints[random.Below(kPaints.size())]);
}

NavData GenerateSector(const WorldSpec& spec, Room first, int side) {
    NavDataBuilder builder;
    for (int row = first.row; row < std::min(first.row + side, spec.roomsPerSide); ++row) {
        for (int column = first.column; column < std::min(first.column + side, spec.roomsPerSide); ++column) {
            AddRoomFloor(builder, spec, {column, row});
            AddRoomClutter(builder, spec, {column, row});
            if (spec.painted) PaintRoom(builder, spec, {column, row});
        }
    }
    return Require(builder.Build());
}

}  // namespace

NavData GenerateWorld(const WorldSpec& spec) {
    return GenerateSector(spec, {}, spec.roomsPerSide);
}

std::vector<NavData> GenerateSectors(const WorldSpec& spec, int roomsPerSectorSide) {
    std::vector<NavData> sectors;
    for (int row = 0; row < spec.roomsPerSide; row += roomsPerSectorSide) {
        for (int column = 0; column < spec.roomsPerSide; column += roomsPerSectorSide) {
            sectors.push_back(GenerateSector(spec, {column, row}, roomsPerSectorSide));
        }
    }
    return sectors;
}

NavData GenerateForest(int trunksPerSide) {
    constexpr float kPitch = 4;
    const float side = kPitch * static_cast<float>(trunksPerSide);
    NavDataBuilder builder;
    builder.AddPolygon({{0, 0, 0}, {side, 0, 0}, {side, 0, side}, {0, 0, side}});
    detail::Random random(1);
    const auto coordinate = [&](int step) {
        return kPitch * (static_cast<float>(step) + random.Between(0.2F, 0.8F));
    };
    for (int trunk = 0; trunk < trunksPerSide * trunksPerSide; ++trunk) {
        const Vec2f centre{coordinate(trunk % trunksPerSide), coordinate(trunk / trunksPerSide)};
        const float angle = random.Between(0, kFullTurn);
        const Vec2f along = Vec2f{std::cos(angle), std::sin(angle)} * random.Between(0.3F, 0.7F);
        const Vec2f across{-along.z, along.x};
        builder.CutHole({{centre + along, centre + across, centre - along, centre - across}, -1, 1});
    }
    return Require(builder.Build());
}

std::vector<Vec3f> RandomPoints(const NavData& navData, std::size_t count, std::uint64_t seed) {
    std::vector<double> areaUpTo;
    double area = 0;
    for (std::size_t triangle = 0; triangle < navData.GetTriangleCount(); ++triangle) {
        const auto [a, b, c] = navData.GetTriangle(triangle);
        area += Length(Cross(b - a, c - a));
        areaUpTo.push_back(area);
    }
    detail::Random random(seed);
    std::vector<Vec3f> points;
    while (points.size() < count) {
        const auto drawn = std::lower_bound(areaUpTo.begin(), areaUpTo.end(), area * random.Unit());
        const auto [a, b, c] = navData.GetTriangle(drawn - areaUpTo.begin());
        const float fromA = std::sqrt(random.Between(0, 1));
        points.push_back(Lerp(a, Lerp(b, c, random.Between(0, 1)), fromA));
    }
    return points;
}

}  // namespace wend::bench
