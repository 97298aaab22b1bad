#pragma once

#include <functional>
#include <vector>

#include "wend/database/database.h"

// Judges of a vehicle's trips that share no code with its planner. They take the ground to have one floor.
namespace wend::test {

struct CartSpec {
    float radius = 0.8F;
    float turnRadius = 4;
    bool mayReverse = true;
};

/// The ground that a cart may use, as plain triangles and the segments round them.
class CartGround {
public:
    struct Border {
        Vec2f a;
        Vec2f b;
        bool isWall = false;
    };

    CartGround(const Database& database, const std::function<bool(const NavTag&)>& allows);

    /// How much room a body that goes straight between two points has to spare. Negative if it touches.
    [[nodiscard]] double RoomAlong(Vec2f from, Vec2f to, float radius) const;
    /// How far a body's centre has to be from such a border.
    [[nodiscard]] float RoomFor(const Border& border, float radius) const;

    std::vector<std::array<Vec3f, 3>> triangles;
    std::vector<Border> borders;

private:
    float bakedRadius_;
};

/// A search over a lattice of half metres and 72 headings, on a bitmap of the ground.
class CartLattice {
public:
    CartLattice(const CartGround& ground, const CartSpec& spec);

    [[nodiscard]] bool IsFree(Vec2f point) const;
    /// Whether it finds a way to within 0.3 m of the goal, among the first `mostPoses` that it tries.
    [[nodiscard]] bool Solves(Vec2f from, Vec2f facing, Vec2f to, std::size_t mostPoses) const;

private:
    /// For each square of the lattice, how many squares away the goal is. Negative if it is cut off.
    [[nodiscard]] std::vector<int> StepsTo(Vec2f goal) const;
    [[nodiscard]] int SquareOf(Vec2f point) const;
    template <class Visit>
    void ForEachPixel(std::initializer_list<Vec2f> corners, float reach, const Visit& visit);

    CartSpec spec_;
    Vec2f low_;
    int columns_ = 0;
    int rows_ = 0;
    std::vector<bool> isFree_;
};

/// Watches positions from tick to tick, as one would who has only those.
class TurnWatch {
public:
    TurnWatch(Vec3f position, Vec3f facing) : last_(position.Plan()), way_(facing.Plan()) {}

    void See(Vec3f position);

    /// The least radius that explains its turns. Sliding sideways, and turning on the spot, make that small.
    double tightest = HUGE_VAL;
    double length = 0;
    double reversed = 0;
    int gearChanges = 0;

private:
    Vec2f last_;
    Vec2f way_;  ///< Of its front, in the last step.
    double lastStep_ = 0;
    double lastError_ = 0;
    bool wasReverse_ = false;
};

}  // namespace wend::test
