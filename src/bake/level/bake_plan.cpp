#include "bake/level/bake_plan.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/format_number.h"
#include "core/maths/elementary.h"
#include "navdata/meshing/cut.h"
#include "navdata/meshing/refine.h"
#include "navdata/meshing/tag_numbering.h"
#include "navdata/validate.h"
#include "wend/core/detail/arithmetic.h"

namespace wend::detail {
namespace {

// The work for each wall grows with the square of the radius in cells.
constexpr int kMaxRadiusCells = 127;
// Keeps a quotient that should be whole from being rounded the wrong way.
constexpr double kCellRounding = 0.05;

struct SettingRange {
    const char* name;
    float value;
    float least;
    float most;
    bool mayBeZero = false;
};

Status CheckUserLinks(std::span<const LinkDesc> links) {
    for (std::size_t index = 0; index < links.size(); ++index) {
        if (const Status status = CheckLink(links[index]); !status) {
            return Error{status.GetError().code,
                         "link " + std::to_string(index) + ": " + status.GetError().message};
        }
    }
    return {};
}

double SlopeRadians(const AgentShape& agent) {
    return agent.slopeDegrees * std::numbers::pi / 180;
}

/// A whole fraction of the radius, small enough that the steepest ground rises by less than the climb
/// from one cell to the next.
double DefaultCellSize(const AgentShape& agent) {
    constexpr double kFinest = 0.05;
    const double slopeLimit = agent.climb / std::max(Tan(SlopeRadians(agent)), 0.01);
    const double coarsest = std::clamp(slopeLimit, kFinest, std::max(0.2, agent.radius / 8.0));
    const double cellsInRadius = std::max(3.0, std::ceil(agent.radius / coarsest - kCellRounding));
    return std::max(agent.radius / std::min<double>(cellsInRadius, 24), kFinest);
}

float HeadroomLimitOf(const BakeSettings& settings) {
    if (settings.tallestBody == 0) return std::max(6.0F, 4 * settings.agent.height);
    return settings.tallestBody > settings.agent.height ? settings.tallestBody : 0;
}

Status PlanCells(const BakeSettings& settings, BakePlan& plan) {
    const AgentShape& agent = plan.agent;
    const double wantedSize = settings.cellSize > 0 ? settings.cellSize : DefaultCellSize(agent);
    if (agent.radius > kMaxRadiusCells * wantedSize) {
        return Error{ErrorCode::LimitExceeded, "the agent's radius is more than " +
                                                   std::to_string(kMaxRadiusCells) +
                                                   " cells; raise the cell size"};
    }
    plan.cellUnits = static_cast<std::int32_t>(wantedSize * kUnitsPerMetre + kCellRounding);
    plan.cellSize = plan.cellUnits / kUnitsPerMetre;
    plan.wallDistance = Sqrt(double{agent.radius} * agent.radius + 0.51 * plan.cellSize * plan.cellSize);
    const double rounding = std::min(0.005, agent.height / 100.0);
    plan.step = agent.climb + rounding;
    plan.headroom = agent.height - rounding;
    plan.gradient = Tan(SlopeRadians(agent));
    plan.reach = plan.wallDistance + plan.cellSize * std::numbers::sqrt2 / 2;
    plan.stairsRise = plan.step + plan.reach * plan.gradient;
    plan.halfStride = std::min(plan.step / (2 * plan.gradient + 1e-9), plan.reach);
    plan.widestCrack = 1.5 * plan.cellSize;
    plan.minNormalY = static_cast<float>(Cos(SlopeRadians(agent)) - 1e-5);

    const float loosest = settings.cellHeight > 0 ? std::min(4 * settings.cellHeight, 0.4F) : 0.4F;
    plan.heightTolerance = std::max(std::min(0.6F * agent.climb, loosest), 0.02F);
    plan.floorReach = std::min(static_cast<float>(plan.step) + plan.heightTolerance, agent.height / 2);
    return {};
}

Status PlanTagsAndVolumes(const LevelGeometry& level, const BakeSettings& settings, BakePlan& plan) {
    TagNumbering numbering;
    numbering.NumberOf(NavTag());
    for (const NavTag& tag : level.tags) plan.tagOfLevel.push_back(numbering.NumberOf(tag));

    for (const BakeVolume& volume : settings.volumes) {
        Result<LatticePrism> prism = MakeLatticePrism(volume.prism);
        if (!prism) {
            return Error{prism.GetError().code,
                         "volume " + std::to_string(plan.volumes.size()) + ": " + prism.GetError().message};
        }
        plan.volumes.push_back(
            {*std::move(prism), volume.isHole ? kHoleTag : numbering.NumberOf(volume.tag)});
    }
    plan.tags = numbering.Tags();
    return {};
}

void PlanUnwalkableTags(std::span<const std::string> names, BakePlan& plan) {
    plan.isUnwalkable.assign(plan.tags.size(), false);
    for (const std::string& name : names) {
        bool isKnown = false;
        for (std::size_t tag = 0; tag < plan.tags.size(); ++tag) {
            if (plan.tags[tag].GetName() == name) plan.isUnwalkable[tag] = isKnown = true;
        }
        if (!isKnown) plan.warnings.push_back("the level has no tag '" + name + "' to make unwalkable");
    }
}

Status PlanSector(const BakeRectangle& sector, BakePlan& plan) {
    if (IsInRange({sector.min.x, 0, sector.min.z}) && IsInRange({sector.max.x, 0, sector.max.z})) {
        const LatticeRectangle rectangle{ToLattice(sector.min), ToLattice(sector.max)};
        plan.sector = rectangle;
        if (rectangle.min.x < rectangle.max.x && rectangle.min.z < rectangle.max.z) return {};
    }
    return Error{ErrorCode::InvalidArgument,
                 "the sector's corners must be in range, and the first below the second in x and z"};
}

}  // namespace

bool BakePlan::MayBeGround(const Facet& facet) const {
    if (facet.FacesUp(minNormalY)) return true;
    if (!facet.FacesUp(kLeastUpwardNormal)) return false;
    // The longest line of fall is twice the area over the width along a contour.
    const auto [x, y, z] = facet.AreaNormal();
    const auto along = [&, nx = x, nz = z](std::size_t k) { return facet.z[k] * nx - facet.x[k] * nz; };
    const auto [first, last] = std::minmax({along(0), along(1), along(2)});
    return x * x + z * z <= step * (last - first);
}

Status CheckRanges(const BakeSettings& settings) {
    const LinkGeneration& links = settings.generatedLinks;
    for (const SettingRange& range : std::initializer_list<SettingRange>{
             {"the agent's radius", settings.agent.radius, 0, 100},
             {"the agent's height", settings.agent.height, 0.01F, 500},
             {"the agent's climb", settings.agent.climb, 0, 500},
             {"the agent's slope", settings.agent.slopeDegrees, 0, 85},
             {"the cell size", settings.cellSize, 0.005F, 50, true},
             {"the cell height", settings.cellHeight, 0.001F, 50, true},
             {"the largest edge length", settings.maxEdgeLength, kMinEdgeLimit, 1e6F, true},
             {"the least island area", settings.minIslandArea, 0, 1e6F},
             {"the height of the tallest body", settings.tallestBody, 0, 2000},
             {"the largest drop height", links.maxDropHeight, 0, 100},
             {"the largest climb height", links.maxClimbHeight, 0, 100},
             {"the largest jump distance", links.maxJumpDistance, 0, 100},
             {"the largest jump height", links.maxJumpHeight, 0, 100},
             {"the spacing of links", links.spacing, 0.1F, 100}}) {
        if (range.value >= range.least && range.value <= range.most) continue;
        if (range.mayBeZero && range.value == 0) continue;
        return Error{ErrorCode::InvalidArgument,
                     std::string(range.name) + " is " + FormatNumber(range.value) + ", but must be from " +
                         FormatNumber(range.least) + " to " + FormatNumber(range.most)};
    }
    return {};
}

Result<BakePlan> MakeBakePlan(const LevelGeometry& level, const BakeSettings& settings) {
    BakePlan plan{.agent = settings.agent, .headroomLimit = HeadroomLimitOf(settings)};
    Status status = CheckRanges(settings);
    if (status && settings.agent.climb >= settings.agent.height) {
        return Error{ErrorCode::InvalidArgument, "the agent's climb must be less than its height"};
    }
    if (status) status = CheckUserLinks(settings.links);
    if (status && settings.sector) status = PlanSector(*settings.sector, plan);
    if (status) status = PlanTagsAndVolumes(level, settings, plan);
    if (status) {
        PlanUnwalkableTags(settings.unwalkableTags, plan);
        status = PlanCells(settings, plan);
    }
    if (!status) return status.GetError();
    return plan;
}

}  // namespace wend::detail
