#include "bake/floors/floor_grid.h"
#include "wend/core/detail/memory.h"

#include <numeric>

namespace wend::detail {
namespace {

enum class Surface : std::uint8_t {
    Walkable,
    Steep,      ///< It is ground only next to walkable ground, as the bevel of a step is.
    NearRim,    ///< The node is beside walkable ground, and may be in a crack.
    NearLedge,  ///< A mark that the rim is a ledge there, so that no bevel leads up to it.
};

struct Sample {
    float y;
    std::uint32_t next;  ///< The next one down in its column.
    Surface surface;
    bool isLevel;
};

/// The surfaces that pass over each node.
class ColumnSamples {
public:
    ColumnSamples(const BakePlan& plan, const SquareRange& nodes)
        : plan_(&plan), nodes_(nodes), tops_(nodes.Count(), kNone), hasSteep_(nodes.Count()) {
        samples_.reserve(2 * nodes.Count());
    }

    void AddFacet(const Facet& facet, Surface surface) {
        constexpr double kLevelSlope = 1e-3;
        const HeightPlane plane = facet.Plane();
        const bool isLevel = std::abs(plane.slopeX) + std::abs(plane.slopeZ) < kLevelSlope;
        const double size = plan_->cellSize;
        ForEachNodeNear(facet, kOnTheEdge, size, nodes_, [&](int x, int z) {
            if (surface == Surface::Steep) hasSteep_[nodes_.IndexOf(x, z)] = true;
            Add(x, z, {static_cast<float>(plane.At(x * size, z * size)), kNone, surface, isLevel});
        });
    }

    void AddRim(const Facet& rim, Surface surface) {
        const double size = plan_->cellSize;
        const double alongX = rim.x[1] - rim.x[0];
        const double alongZ = rim.z[1] - rim.z[0];
        const double scale = 1 / (alongX * alongX + alongZ * alongZ);
        ForEachNodeNear(rim, plan_->widestCrack / 2 + kOnTheEdge, size, nodes_, [&](int x, int z) {
            if (surface == Surface::NearLedge && !hasSteep_[nodes_.IndexOf(x, z)]) return;
            const double t = ((x * size - rim.x[0]) * alongX + (z * size - rim.z[0]) * alongZ) * scale;
            const double y = rim.y[0] + (rim.y[1] - rim.y[0]) * std::clamp(t, 0.0, 1.0);
            Add(x, z, {static_cast<float>(y), kNone, surface, rim.y[0] == rim.y[1]});
        });
    }

    [[nodiscard]] std::size_t Count() const { return samples_.size(); }

    /// Adds those samples of a column that are floors.
    void TakeFloors(int x, int z, Vector<GridFloor>& floors) {
        const std::uint32_t top = tops_[nodes_.IndexOf(x, z)];
        if (top == kNone) return;
        if (const Sample& only = samples_[top]; only.next == kNone) {
            if (only.surface != Surface::Steep)
                floors.push_back({.x = x, .y = only.y, .isLevel = only.isLevel});
            return;
        }
        for (std::uint32_t at = top; at != kNone; at = samples_[at].next) {
            Sample& sample = samples_[at];
            if (sample.surface == Surface::Steep && HasWithinClimb(top, sample.y, Surface::NearRim) &&
                !HasWithinClimb(top, sample.y, Surface::NearLedge))
                sample.surface = Surface::Walkable;
        }
        float lastCover = HUGE_VALF;
        float lastFloor = HUGE_VALF;
        for (std::uint32_t at = top; at != kNone; at = samples_[at].next) {
            const Sample& sample = samples_[at];
            if (sample.surface == Surface::Steep || sample.surface == Surface::NearLedge) continue;
            const bool hasHeadroom = lastCover - sample.y >= plan_->headroom;
            if (sample.surface == Surface::Walkable) {
                lastCover = sample.y;
            } else if (lastFloor - sample.y <= plan_->step ||
                       HasWithinClimb(top, sample.y, Surface::Walkable)) {
                continue;
            }
            if (!hasHeadroom) continue;
            floors.push_back({.x = x, .y = sample.y, .isLevel = sample.isLevel});
            lastFloor = sample.y;
        }
    }

private:
    /// Of samples of one kind that lie close together only the highest is kept, however many there are.
    void Add(int x, int z, Sample sample) {
        const auto close = static_cast<float>(plan_->step / 4);
        std::uint32_t* place = &tops_[nodes_.IndexOf(x, z)];
        for (; *place != kNone && samples_[*place].y >= sample.y; place = &samples_[*place].next) {
            if (samples_[*place].surface == sample.surface && samples_[*place].y - sample.y <= close) return;
        }
        auto index = static_cast<std::uint32_t>(samples_.size());
        for (std::uint32_t* below = place; *below != kNone && sample.y - samples_[*below].y <= close;
             below = &samples_[*below].next) {
            if (samples_[*below].surface != sample.surface) continue;
            index = std::exchange(*below, samples_[*below].next);
            break;
        }
        sample.next = std::exchange(*place, index);
        if (index == samples_.size()) {
            samples_.push_back(sample);
        } else {
            samples_[index] = sample;
        }
    }

    [[nodiscard]] bool HasWithinClimb(std::uint32_t top, float y, Surface surface) const {
        for (std::uint32_t at = top; at != kNone && samples_[at].y >= y - plan_->step;
             at = samples_[at].next) {
            if (samples_[at].surface == surface && samples_[at].y <= y + plan_->step) return true;
        }
        return false;
    }

    const BakePlan* plan_;
    SquareRange nodes_;
    Vector<std::uint32_t> tops_;
    Vector<bool> hasSteep_;
    Vector<Sample> samples_;
};

/// Joins each floor of a column to the nearest of another, if it is the nearest to that one too.
inline void JoinColumns(FloorGrid& grid, std::size_t column, std::size_t next, CellSide side, float reach) {
    std::uint32_t floor = grid.columnStarts[column];
    std::uint32_t other = grid.columnStarts[next];
    const std::uint32_t end = grid.columnStarts[column + 1];
    const std::uint32_t otherEnd = grid.columnStarts[next + 1];
    const auto gap = [&](std::uint32_t a, std::uint32_t b) {
        return std::abs(grid.floors[a].y - grid.floors[b].y);
    };
    while (floor < end && other < otherEnd) {
        const float here = gap(floor, other);
        if (other + 1 < otherEnd && gap(floor, other + 1) < here) {
            ++other;
        } else if (floor + 1 < end && gap(floor + 1, other) < here) {
            ++floor;
        } else if (here < reach) {
            grid.floors[floor].neighbour[side] = other;
            grid.floors[other++].neighbour[Opposite(side)] = floor++;
        } else {
            ++(grid.floors[floor].y > grid.floors[other].y ? floor : other);
        }
    }
}

/// Joins floors that may be one piece of ground. Whether a step between them is too high is for the ledges
/// to say, which are measured on the triangles.
void JoinFloors(const BakePlan& plan, FloorGrid& grid) {
    const auto reach = static_cast<float>(plan.step + plan.cellSize * plan.gradient);
    const std::size_t width = grid.nodes.Width();
    const std::size_t count = grid.nodes.Count();
    for (std::size_t row = 0; row < count; row += width) {
        for (std::size_t column = row; column < row + width; ++column) {
            if (column + 1 < row + width) JoinColumns(grid, column, column + 1, kPlusX, reach);
            if (column + width < count) JoinColumns(grid, column, column + width, kPlusZ, reach);
        }
    }
}

}  // namespace

FloorGrid FindFloors(const BakePlan& plan, const SquareRange& cells, const UpwardFacets& upward,
                     std::span<const Facet> rims, std::span<const Facet> ledges) {
    FloorGrid grid{.cellUnits = plan.cellUnits, .cellSize = plan.cellSize};
    Box3f walkable;
    for (const Facet& facet : upward.walkable) walkable.Include(facet.Bounds());
    if (walkable.IsEmpty()) return grid;
    grid.cells = SquareRange::Under(walkable, plan.cellSize).Within(cells);
    if (grid.cells.Count() == 0) return grid;
    const int border = plan.BorderCells();
    grid.nodes = {grid.cells.firstX - border, grid.cells.firstZ - border, grid.cells.lastX + 1 + border,
                  grid.cells.lastZ + 1 + border};

    ColumnSamples samples(plan, grid.nodes);
    for (const Facet& facet : upward.walkable) samples.AddFacet(facet, Surface::Walkable);
    for (const Facet& facet : upward.steep) samples.AddFacet(facet, Surface::Steep);
    for (const Facet& rim : rims) samples.AddRim(rim, Surface::NearRim);
    for (const Facet& ledge : ledges) samples.AddRim(ledge, Surface::NearLedge);
    grid.columnStarts.reserve(grid.nodes.Count() + 1);
    grid.columnStarts.push_back(0);
    grid.floors.reserve(samples.Count());
    for (int z = grid.nodes.firstZ; z <= grid.nodes.lastZ; ++z) {
        for (int x = grid.nodes.firstX; x <= grid.nodes.lastX; ++x) {
            samples.TakeFloors(x, z, grid.floors);
            grid.columnStarts.push_back(static_cast<std::uint32_t>(grid.floors.size()));
        }
    }
    JoinFloors(plan, grid);
    return grid;
}

}  // namespace wend::detail
