#include "support/oracle/trial_layouts.h"

#include <algorithm>
#include <numbers>

namespace wend::test::oracle {
namespace {

using Outline = std::vector<Point>;

Point RandomHeading(detail::Random& random) {
    const double angle = 2 * std::numbers::pi * random.Unit();
    return {std::cos(angle), 0, std::sin(angle)};
}

/// A vertical plane.
struct Cut {
    Point normal;
    double offset = 0;

    [[nodiscard]] double Beyond(Point p) const { return Inner(normal, p) - offset; }
};

Cut RandomCut(detail::Random& random, double size) {
    const Point normal = RandomHeading(random);
    const Point through{size * random.Between(0.1F, 0.9F), 0, size * random.Between(0.1F, 0.9F)};
    return {normal, Inner(normal, through)};
}

std::vector<Outline> CutSquare(double size, const std::vector<Cut>& cuts) {
    std::vector<Outline> pieces{{{0, 0, 0}, {size, 0, 0}, {size, 0, size}, {0, 0, size}}};
    for (const Cut& cut : cuts) {
        for (const Outline& piece : std::exchange(pieces, {})) {
            std::array<Outline, 2> halves;
            for (std::size_t k = 0; k < piece.size(); ++k) {
                halves[cut.Beyond(piece[k]) > 0 ? 1 : 0].push_back(piece[k]);
                // In order, so that both owners of an edge get the same point.
                const auto [a, b] = std::minmax(piece[k], piece[(k + 1) % piece.size()]);
                if ((cut.Beyond(a) > 0) == (cut.Beyond(b) > 0)) continue;
                for (Outline& half : halves)
                    half.push_back(a + (b - a) * (cut.Beyond(a) / (cut.Beyond(a) - cut.Beyond(b))));
            }
            std::ranges::copy_if(halves, std::back_inserter(pieces),
                                 [](const Outline& half) { return !half.empty(); });
        }
    }
    return pieces;
}

/// Clips random ears off a convex outline.
void Triangulate(detail::Random& random, Outline outline, std::size_t tag, Layout& layout) {
    while (outline.size() >= 3) {
        const std::size_t count = outline.size();
        const std::size_t ear = random.Below(count);
        layout.push_back(
            {{outline[(ear + count - 1) % count], outline[ear], outline[(ear + 1) % count]}, tag});
        outline.erase(outline.begin() + ear);
    }
}

double GradientOf(const Triangle& triangle) {
    const Point u = triangle.corners[1] - triangle.corners[0];
    const Point v = triangle.corners[2] - triangle.corners[0];
    return Norm((u * v.y - v * u.y).Flat()) / std::fabs(Turn({}, u, v));
}

}  // namespace

double LogUniform(detail::Random& random, double low, double high) {
    return low * std::pow(high / low, random.Unit());
}

Layout GridLayout(detail::Random& random, double size, int side, bool jitter) {
    const auto place = [&](int line) {
        return size / side *
               (line + (jitter && line > 0 && line < side ? random.Between(-0.24F, 0.24F) : 0.0));
    };
    std::vector<Point> points;
    for (int z = 0; z <= side; ++z) {
        for (int x = 0; x <= side; ++x) points.push_back({place(x), 0, place(z)});
    }
    Layout layout;
    for (int square = 0; square < side * side; ++square) {
        const int first = square + square / side;
        Triangulate(random,
                    {points[first], points[first + 1], points[first + side + 2], points[first + side + 1]}, 0,
                    layout);
    }
    return layout;
}

Layout SliverLayout(detail::Random& random, double size) {
    std::vector<Cut> cuts(2 + random.Below(6));
    for (Cut& cut : cuts) cut = RandomCut(random, size);
    Layout layout;
    for (const Outline& piece : CutSquare(size, cuts)) Triangulate(random, piece, 0, layout);
    for (std::size_t splits = 10 + random.Below(25); splits > 0; --splits) {
        const std::size_t index = random.Below(layout.size());
        const auto [a, b, c] = layout[index].corners;
        if (std::fabs(Turn(a, b, c)) < 0.01 * size * size) continue;
        const Point onEdge = a + (b - a) * random.Between(0.1F, 0.9F);
        const Point inside = onEdge + (c - onEdge) * LogUniform(random, 0.03, 0.7);
        layout[index].corners[2] = inside;
        layout.insert(layout.begin() + index, {Triangle{{b, c, inside}}, Triangle{{c, a, inside}}});
    }
    return layout;
}

Layout StripLayout(detail::Random& random, double size) {
    const std::size_t strips = 1 + random.Below(4);
    std::vector<Cut> cuts;
    for (std::size_t strip = 0; strip < strips; ++strip) {
        const Cut cut = RandomCut(random, size);
        cuts.insert(cuts.end(), {cut, {cut.normal, cut.offset + LogUniform(random, 0.3, 6)}});
    }
    for (std::size_t more = random.Below(3); more > 0; --more) cuts.push_back(RandomCut(random, size));
    Layout layout;
    for (const Outline& piece : CutSquare(size, cuts)) {
        const Point inside = (piece[0] + piece[1] + piece[2]) * (1.0 / 3);
        std::size_t tag = random.Below(4) == 0 ? 1 : 0;
        for (std::size_t strip = 0; strip < strips; ++strip) {
            if (cuts[2 * strip].Beyond(inside) > 0 && cuts[2 * strip + 1].Beyond(inside) < 0) tag = 2;
        }
        Triangulate(random, piece, tag, layout);
    }
    return layout;
}

Layout FloorsLayout(detail::Random& random, double size) {
    constexpr std::size_t kSide = 6;
    constexpr double kStorey = 3;
    const std::size_t floors = 2 + random.Below(2);
    const auto corner = [&](std::size_t x, std::size_t z, std::size_t floor) {
        return Point{size * x / kSide, kStorey * floor, size * z / kSide};
    };
    // The floor from which a ramp rises in each square. Ramps are never in neighbouring columns.
    std::vector<std::size_t> rampFrom(kSide * kSide, kNone);
    for (std::size_t ramp = 0; ramp < 2 * floors; ++ramp) {
        const std::size_t column = 1 + 3 * random.Below(2);
        rampFrom[column + kSide * random.Below(kSide)] = ramp % (floors - 1);
    }
    Layout layout;
    for (std::size_t cell = 0; cell < floors * rampFrom.size(); ++cell) {
        const std::size_t floor = cell / rampFrom.size();
        const std::size_t x = cell % kSide;
        const std::size_t z = cell / kSide % kSide;
        const std::size_t ramp = rampFrom[x + kSide * z];
        if (ramp != kNone && ramp + 1 == floor) continue;
        const std::size_t far = ramp == floor ? floor + 1 : floor;
        Triangulate(
            random,
            {corner(x, z, floor), corner(x + 1, z, far), corner(x + 1, z + 1, far), corner(x, z + 1, floor)},
            0, layout);
    }
    return layout;
}

void PaintPatches(detail::Random& random, Layout& layout) {
    std::size_t tag = 0;
    for (Triangle& triangle : layout) {
        if (random.Below(3) == 0) tag = random.Below(3) == 0 ? 0 : random.Below(kGroundTags);
        triangle.tag = tag;
    }
}

void PunchHoles(detail::Random& random, Layout& layout, double share) {
    for (const Triangle& triangle : std::exchange(layout, {})) {
        if (random.Unit() >= share) layout.push_back(triangle);
    }
}

void RaiseHills(detail::Random& random, Layout& layout, double size, double gradient) {
    std::array<Cut, 4> waves;
    for (Cut& wave : waves) {
        wave.normal = RandomHeading(random);
        wave.normal = wave.normal * (random.Between(4, 18) / size);
        wave.offset = random.Between(0, 7);
    }
    const Cut ridge = RandomCut(random, size);
    const double ridgeHeight = random.Below(2) == 0 ? 0 : random.Between(1, 6);
    double steepest = 0;
    for (Triangle& triangle : layout) {
        for (Point& corner : triangle.corners) {
            corner.y = ridgeHeight * std::max(0.0, 1 - std::fabs(ridge.Beyond(corner)) * 6 / size);
            for (const Cut& wave : waves) corner.y += std::sin(wave.Beyond(corner));
        }
        steepest = std::max(steepest, GradientOf(triangle));
    }
    for (Triangle& triangle : layout) {
        for (Point& corner : triangle.corners) corner.y *= gradient / steepest;
    }
}

void FillValleys(Layout& layout, double share) {
    std::vector<double> heights;
    for (const Triangle& triangle : layout) {
        for (const Point& corner : triangle.corners) heights.push_back(corner.y);
    }
    std::ranges::sort(heights);
    const double level = heights[static_cast<std::size_t>(share * static_cast<double>(heights.size()))];
    for (Triangle& triangle : layout) {
        for (Point& corner : triangle.corners) corner.y = std::max(corner.y, level);
    }
}

}  // namespace wend::test::oracle
