#include "support/cart_oracle.h"

#include <algorithm>
#include <cfloat>
#include <numbers>
#include <queue>

namespace wend::test {
namespace {

constexpr float kPixel = 0.1F;
constexpr int kPixelsInSquare = 5;
constexpr int kHeadings = 72;
/// A pixel and the gap between two samples of an arc may together hide this much.
constexpr float kPixelDoubt = 0.125F;

double PointToSegment(Vec2f point, Vec2f a, Vec2f b) {
    const double x = double{b.x} - a.x;
    const double z = double{b.z} - a.z;
    const double px = double{point.x} - a.x;
    const double pz = double{point.z} - a.z;
    const double share = a == b ? 0 : std::clamp((px * x + pz * z) / (x * x + z * z), 0.0, 1.0);
    return std::sqrt((px - share * x) * (px - share * x) + (pz - share * z) * (pz - share * z));
}

struct LatticePose {
    float priority = 0;
    Vec2f position;
    float heading = 0;
    float length = 0;

    bool operator<(const LatticePose& other) const { return priority > other.priority; }
};

}  // namespace

CartGround::CartGround(const Database& database, const std::function<bool(const NavTag&)>& allows)
    : bakedRadius_(database.GetAgentShape().radius) {
    database.ForEachTriangle([&](NavTriangle triangle) {
        if (!allows(triangle.GetNavTag())) return;
        const std::array<Vec3f, 3> corners = triangles.emplace_back(triangle.GetCorners());
        for (unsigned side = 0; side < 3; ++side) {
            const NavTriangle beyond = triangle.GetNeighbour(side);
            if (!beyond || !allows(beyond.GetNavTag()))
                borders.push_back({corners[side].Plan(), corners[(side + 1) % 3].Plan(), !beyond});
        }
    });
}

float CartGround::RoomFor(const Border& border, float radius) const {
    if (!border.isWall) return radius;
    return bakedRadius_ > 0 ? std::max(0.0F, radius - bakedRadius_) : 0;
}

double CartGround::RoomAlong(Vec2f from, Vec2f to, float radius) const {
    double least = HUGE_VAL;
    const float reach = Length(to - from) + radius + 2;
    for (const Border& border : borders) {
        const auto [a, b, isWall] = border;
        if (std::min(a.x, b.x) > from.x + reach || std::max(a.x, b.x) < from.x - reach ||
            std::min(a.z, b.z) > from.z + reach || std::max(a.z, b.z) < from.z - reach)
            continue;
        if (Cross(b - a, from - a) * Cross(b - a, to - a) < 0 &&
            Cross(to - from, a - from) * Cross(to - from, b - from) < 0)
            return -1;
        const double distance = std::min({PointToSegment(from, a, b), PointToSegment(to, a, b),
                                          PointToSegment(a, from, to), PointToSegment(b, from, to)});
        least = std::min(least, distance - RoomFor(border, radius));
    }
    return least;
}

template <class Visit>
void CartLattice::ForEachPixel(std::initializer_list<Vec2f> corners, float reach, const Visit& visit) {
    const auto [left, right] = std::ranges::minmax(corners, {}, &Vec2f::x);
    const auto [top, bottom] = std::ranges::minmax(corners, {}, &Vec2f::z);
    const auto pixel = [](float metres, int count) {
        return std::clamp(static_cast<int>(metres / kPixel), 0, count - 1);
    };
    for (int row = pixel(top.z - reach - low_.z, rows_); row <= pixel(bottom.z + reach - low_.z, rows_);
         ++row) {
        for (int column = pixel(left.x - reach - low_.x, columns_);
             column <= pixel(right.x + reach - low_.x, columns_); ++column) {
            const Vec2f centre =
                low_ + Vec2f{static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F} * kPixel;
            visit(centre, isFree_[(row * columns_) + column]);
        }
    }
}

CartLattice::CartLattice(const CartGround& ground, const CartSpec& spec)
    : spec_(spec), low_{FLT_MAX, FLT_MAX} {
    Vec2f high{-FLT_MAX, -FLT_MAX};
    for (const CartGround::Border& border : ground.borders) {
        low_ = {std::min(low_.x, border.a.x - 2), std::min(low_.z, border.a.z - 2)};
        high = {std::max(high.x, border.a.x + 2), std::max(high.z, border.a.z + 2)};
    }
    columns_ = static_cast<int>((high.x - low_.x) / kPixel) / kPixelsInSquare * kPixelsInSquare;
    rows_ = static_cast<int>((high.z - low_.z) / kPixel) / kPixelsInSquare * kPixelsInSquare;
    isFree_.resize(static_cast<std::size_t>(columns_) * rows_);
    for (const std::array<Vec3f, 3>& corners : ground.triangles) {
        const Vec2f a = corners[0].Plan();
        const Vec2f b = corners[1].Plan();
        const Vec2f c = corners[2].Plan();
        ForEachPixel({a, b, c}, 0, [&](Vec2f p, auto pixel) {
            const auto [least, most] =
                std::minmax({Cross(b - a, p - a), Cross(c - b, p - b), Cross(a - c, p - c)});
            if (least >= -1e-4F || most <= 1e-4F) pixel = true;
        });
    }
    for (const CartGround::Border& border : ground.borders) {
        const float room = ground.RoomFor(border, spec.radius) + kPixelDoubt;
        ForEachPixel({border.a, border.b}, room, [&](Vec2f p, auto pixel) {
            if (PointToSegment(p, border.a, border.b) < room) pixel = false;
        });
    }
}

bool CartLattice::IsFree(Vec2f point) const {
    const auto column = static_cast<int>((point.x - low_.x) / kPixel);
    const auto row = static_cast<int>((point.z - low_.z) / kPixel);
    return column >= 0 && column < columns_ && row >= 0 && row < rows_ && isFree_[(row * columns_) + column];
}

int CartLattice::SquareOf(Vec2f point) const {
    const auto square = [](float metres) { return static_cast<int>(metres / kPixel) / kPixelsInSquare; };
    return (square(point.z - low_.z) * (columns_ / kPixelsInSquare)) + square(point.x - low_.x);
}

std::vector<int> CartLattice::StepsTo(Vec2f goal) const {
    const int width = columns_ / kPixelsInSquare;
    const auto hasRoom = [&](int square) {
        const int first = (square / width * columns_ + square % width) * kPixelsInSquare;
        for (int pixel = 0; pixel < kPixelsInSquare * kPixelsInSquare; ++pixel) {
            if (isFree_[first + (pixel / kPixelsInSquare * columns_) + (pixel % kPixelsInSquare)])
                return true;
        }
        return false;
    };
    std::vector<int> steps(isFree_.size() / kPixelsInSquare / kPixelsInSquare, -1);
    std::vector<int> queue{SquareOf(goal)};
    steps[queue[0]] = 0;
    for (std::size_t next = 0; next < queue.size(); ++next) {
        for (const int offset : {1, -1, width, -width}) {
            const int square = queue[next] + offset;
            if (steps[square] >= 0 || !hasRoom(square)) continue;
            steps[square] = steps[queue[next]] + 1;
            queue.push_back(square);
        }
    }
    return steps;
}

bool CartLattice::Solves(Vec2f from, Vec2f facing, Vec2f to, std::size_t mostPoses) const {
    constexpr int kSamples = 8;
    constexpr float kTurn = 2 * std::numbers::pi_v<float>;
    const std::vector<int> steps = StepsTo(to);
    std::vector<bool> isSeen(steps.size() * kHeadings);
    std::priority_queue<LatticePose> open;
    open.push({0, from, std::atan2(facing.z, facing.x)});
    const auto drive = [&](LatticePose pose, float lock, float gear) {
        for (int sample = 0; sample < kSamples; ++sample) {
            const float turn = gear * lock * kPixel / spec_.turnRadius;
            pose.position +=
                Vec2f{std::cos(pose.heading + turn / 2), std::sin(pose.heading + turn / 2)} * (gear * kPixel);
            pose.heading += turn;
            if (!IsFree(pose.position)) return false;
            if (Length(pose.position - to) < 0.3F) return true;
        }
        const int square = SquareOf(pose.position);
        const int heading =
            static_cast<int>(std::lround(pose.heading / kTurn * kHeadings) % kHeadings + kHeadings) %
            kHeadings;
        const std::size_t state = (static_cast<std::size_t>(square) * kHeadings) + heading;
        if (steps[square] < 0 || isSeen[state]) return false;
        isSeen[state] = true;
        pose.length += kSamples * kPixel;
        pose.priority = pose.length + 2 * static_cast<float>(steps[square]);
        open.push(pose);
        return false;
    };
    for (std::size_t tried = 0; tried < mostPoses && !open.empty(); ++tried) {
        const LatticePose pose = open.top();
        open.pop();
        for (const float lock : {0.0F, 1.0F, -1.0F, 0.5F, -0.5F}) {
            if (drive(pose, lock, 1) || (spec_.mayReverse && drive(pose, lock, -1))) return true;
        }
    }
    return false;
}

void TurnWatch::See(Vec3f position) {
    const Vec2f move = position.Plan() - std::exchange(last_, position.Plan());
    const double step = Length(move);
    if (step == 0) return;
    const bool isReverse = Dot(move, way_) < 0;
    const Vec2f way = move * static_cast<float>((isReverse ? -1 : 1) / step);
    // Positions are floats, which blurs the direction of a short step.
    const double error =
        2 * FLT_EPSILON * std::max({std::fabs(position.x), std::fabs(position.z), 1.0F}) / step;
    length += step;
    reversed += isReverse ? step : 0;
    if (error > 0.2) {
        lastStep_ += 2 * step;
        return;
    }
    const double angle = std::fabs(std::atan2(Cross(way_, way), Dot(way_, way))) - error - lastError_;
    if (angle > 1e-6) tightest = std::min(tightest, (step + lastStep_) / 2 / (2 * std::sin(angle / 2)));
    gearChanges += lastStep_ > 0 && isReverse != wasReverse_ ? 1 : 0;
    way_ = way;
    lastStep_ = step;
    lastError_ = error;
    wasReverse_ = isReverse;
}

}  // namespace wend::test
