#pragma once

#include <optional>

#include "core/effort.h"
#include "navdata/fitting/fit_target.h"
#include "navdata/fitting/height_gauge.h"
#include "navdata/fitting/low_ground.h"
#include "navdata/fitting/wall_band.h"
#include "navdata/meshing/cut.h"
#include "wend/core/detail/memory.h"
#include "wend/navdata/nav_data.h"

namespace wend::detail {

/// The space in which other sectors have a bearing on what one becomes.
Box3f ReachOfFit(const NavData& sector, const Body& body);

/// Makes the ground of a sector for a larger body, a slice at a time. It takes away what is under low
/// ceilings, then a band along every wall, and then the vertices that the rest can do without.
class SectorFitter {
public:
    /// Where it meets one of `neighbours` the sector has no wall, and their walls narrow it as its own do.
    /// Their order leaves no trace.
    SectorFitter(const NavData& sector, Vector<NavData> neighbours, const FitTarget& target);
    SectorFitter(const SectorFitter&) = delete;
    SectorFitter& operator=(const SectorFitter&) = delete;
    ~SectorFitter() = default;

    /// Nothing until it is done. The result has no links, and perhaps no ground.
    std::optional<NavData> Advance(Effort& effort);
    [[nodiscard]] std::size_t GetMemoryUsage() const;

private:
    /// The stages, in order. Each but the last returns whether it is over.
    bool Gather(Effort& effort);
    bool CutUnderCeilings(Effort& effort);
    bool ListWalls(Effort& effort);
    bool CutWalls(Effort& effort);
    bool CutUphillOfCeilings(Effort& effort);
    bool Sweep(Effort& effort);
    bool FindOutline(Effort& effort);
    bool Thin(Effort& effort);
    bool Reshape(Effort& effort);
    NavData Pack(Effort& effort);

    void BeginCutting(Effort& effort);
    /// For the sectors whose agent `concerns` accepts. `find` adds to the holes.
    template <class Concerns, class Find>
    bool CutForEachCeiling(Effort& effort, const Concerns& concerns, const Find& find);
    void CutHoles(Effort& effort);
    [[nodiscard]] const NavData& SectorOf(const WorkTriangle& triangle) const;
    [[nodiscard]] double BandWidth(const NavData& sector) const;

    Vector<NavData> sectors_;  ///< Its own comes first.
    FitTarget target_;
    std::size_t stage_ = 0;
    std::size_t sector_ = 0;
    std::uint32_t cursor_ = 0;
    WorkMesh mesh_;
    WorkMesh uncut_;
    std::optional<HoleCutter> cutter_;
    std::optional<LowGround> lowGround_;
    std::optional<WallBands> bands_;
    Vector<std::uint32_t> walls_;
    Vector<Hole> holes_;
    std::optional<HeightGauge> gauge_;
    std::optional<VertexRemoval> removal_;
};

}  // namespace wend::detail
