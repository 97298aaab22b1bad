#pragma once

#include <vector>

#include "core/random.h"
#include "support/placement.h"
#include "wend/navdata/nav_data.h"

namespace wend::test {

/// A seeded square of sectors with holes and patches of `grass`, `mud`, `road` and `water`. It has enough
/// regions for routes across it to use tables.
class Town {
public:
    struct Spec {
        std::uint64_t seed = 1;
        Placement placement{};
        double pitch = 4;  ///< The side of a plot, in metres.
        double hills = 0;  ///< Their height in plots. They lie in one half of the town.
        int sectorsPerSide = 3;
    };
    static constexpr int kPlotsPerSector = 12;

    explicit Town(const Spec& spec);

    [[nodiscard]] const std::vector<NavData>& Sectors() const { return sectors_; }
    /// Somewhere on the ground; now and then on an edge or a vertex.
    Vec3f RandomPoint();
    /// The middle of the plot that is nearest to a place, whose coordinates run from 0 to 1.
    [[nodiscard]] Vec3f Near(double x, double z) const;
    /// Where two streets cross in the first sector, and in the last. Streets have no holes and no water.
    [[nodiscard]] Vec3f FirstCrossing() const { return Near(5 / Plots(), 6 / Plots()); }
    [[nodiscard]] Vec3f LastCrossing() const { return Near(1 - 7 / Plots(), 1 - 6 / Plots()); }

private:
    using Plot = std::array<Vec3f, 4>;

    [[nodiscard]] double Plots() const { return spec_.sectorsPerSide * kPlotsPerSector; }

    Spec spec_;
    detail::Random random_;
    std::vector<Plot> plots_;
    std::vector<NavData> sectors_;
};

}  // namespace wend::test
