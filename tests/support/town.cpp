#include "support/town.h"

#include <algorithm>

#include "wend/navdata/nav_data_builder.h"

namespace wend::test {
namespace {

/// Two streets cross in each sector. Elsewhere lie patches of two plots by three.
const char* TagOfPlot(int x, int z, std::uint64_t seed) {
    if (x % Town::kPlotsPerSector == 5 || z % Town::kPlotsPerSector == 6)
        return x % 5 == 0 ? "road" : "ground";
    constexpr std::array kTags{"ground", "ground", "ground", "ground", "ground",
                               "grass",  "grass",  "mud",    "road",   "water"};
    detail::Random patch(seed * 7919 + static_cast<std::uint64_t>(x / 2 * 1000 + z / 3));
    patch.Next();
    return kTags[patch.Below(kTags.size())];
}

}  // namespace

Town::Town(const Spec& spec) : spec_(spec), random_(spec.seed) {
    const int side = spec.sectorsPerSide * kPlotsPerSector;
    std::vector<Vec3f> corners;
    for (int x = 0; x <= side; ++x) {
        for (int z = 0; z <= side; ++z) {
            const double height =
                spec.hills * std::max(0.0, std::sin(0.5 * z) + std::sin(0.7 * x)) * (2 * x > side ? 1 : 0);
            const double across = x + random_.Between(-0.2F, 0.2F);
            const double along = z + random_.Between(-0.2F, 0.2F);
            corners.push_back(
                spec.placement.At(across * spec.pitch, along * spec.pitch, height * spec.pitch));
        }
    }
    const auto corner = [&](int x, int z) { return corners[x * (side + 1) + z]; };
    std::vector<NavDataBuilder> builders(static_cast<std::size_t>(spec.sectorsPerSide) * spec.sectorsPerSide);
    for (int x = 0; x < side; ++x) {
        for (int z = 0; z < side; ++z) {
            const bool isStreet = x % kPlotsPerSector == 5 || z % kPlotsPerSector == 6;
            if (!isStreet && random_.Below(4) == 0) continue;
            const Plot& plot = plots_.emplace_back(
                Plot{corner(x, z), corner(x + 1, z), corner(x + 1, z + 1), corner(x, z + 1)});
            NavDataBuilder& builder =
                builders[x / kPlotsPerSector * spec.sectorsPerSide + z / kPlotsPerSector];
            builder.AddPolygon({plot[0], plot[1], plot[2]}, TagOfPlot(x, z, spec.seed));
            builder.AddPolygon({plot[0], plot[2], plot[3]}, TagOfPlot(x, z, spec.seed));
        }
    }
    for (const NavDataBuilder& builder : builders) sectors_.push_back(*builder.Build());
}

Vec3f Town::RandomPoint() {
    const Plot& plot = plots_[random_.Below(plots_.size())];
    const auto share = [this] { return random_.Below(12) == 0 ? 0 : random_.Between(0.02F, 0.98F); };
    const Vec3f onEdge = Lerp(plot[0], plot[1], share());
    return Lerp(onEdge, plot[2], share());
}

Vec3f Town::Near(double x, double z) const {
    const double size = spec_.pitch * Plots();
    const Vec3f place = spec_.placement.At(x * size, z * size);
    const Plot plot =
        std::ranges::min(plots_, {}, [&](const Plot& one) { return PlanDistance(one[0], place); });
    return Lerp(Lerp(plot[0], plot[1], 0.5F), plot[2], 0.4F);
}

}  // namespace wend::test
