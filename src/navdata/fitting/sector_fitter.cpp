#include "navdata/fitting/sector_fitter.h"

#include <algorithm>

#include "core/maths/ordering.h"
#include "core/memory/heap_bytes.h"
#include "navdata/fitting/fitted_outline.h"
#include "navdata/fitting/ground_plane.h"
#include "navdata/fitting/sector_meeting.h"
#include "navdata/make_nav_data.h"
#include "navdata/meshing/compact.h"
#include "navdata/meshing/connect.h"
#include "navdata/meshing/pinch.h"
#include "wend/core/assertions.h"
#include "wend/core/detail/access.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// Appends the cells of a neighbour that reach into a box. Where they end is too far away to matter.
void AppendCellsIn(const NavDataStorage& stored, const Box3f& box, std::uint32_t tag, WorkMesh& mesh) {
    WorkMesh part = AsWorkMesh(stored);
    for (const StoredCell& cell : stored.cells) {
        for (std::uint32_t triangle = cell.firstTriangle; cell.Holds(triangle); ++triangle) {
            part.triangles[triangle].tag = tag;
            if (!cell.bounds.Overlaps(box)) part.Remove(triangle);
        }
    }
    AppendMesh(part, mesh);
}

}  // namespace

Box3f ReachOfFit(const NavData& sector, const Body& body) {
    const AgentShape& agent = sector.GetAgentShape();
    const float sideways = std::max(body.radius, agent.radius) + 0.1F;
    const Vec3f reach{sideways, 2 * sideways + agent.climb, sideways};
    return {sector.GetBounds().min - reach, sector.GetBounds().max + reach};
}

SectorFitter::SectorFitter(const NavData& sector, Vector<NavData> neighbours, const FitTarget& target)
    : sectors_(std::move(neighbours)), target_(target) {
    Sort(sectors_, std::less{}, [](const NavData& data) { return PlaceOrderOf(Access::GetStorage(data)); });
    sectors_.insert(sectors_.begin(), sector);
}

const NavData& SectorFitter::SectorOf(const WorkTriangle& triangle) const {
    return sectors_[triangle.tag < kFirstNeighbourTag ? 0 : triangle.tag - kFirstNeighbourTag + 1];
}

double SectorFitter::BandWidth(const NavData& sector) const {
    return Access::GetStorage(sector).StatesBody()
               ? std::max(0.0, double{target_.body.radius} - sector.GetAgentShape().radius)
               : 0;
}

bool SectorFitter::Gather(Effort& effort) {
    if (sector_ < sectors_.size()) {
        const NavDataStorage& stored = Access::GetStorage(sectors_[sector_]);
        effort.Spend(60 * stored.triangles.size());
        if (sector_ == 0) {
            mesh_ = AsWorkMesh(stored);
            for (std::uint32_t index = 0; target_.keepsTriangles && index < mesh_.TriangleCount(); ++index)
                mesh_.triangles[index].tag = index;
        } else {
            AppendCellsIn(stored, ReachOfFit(sectors_[0], target_.body),
                          kFirstNeighbourTag + static_cast<std::uint32_t>(sector_ - 1), mesh_);
        }
        ++sector_;
        return false;
    }
    if (sectors_.size() == 1) return true;
    StitchWalls(mesh_, [&](std::uint32_t wall, std::uint32_t other) {
        const NavData& first = SectorOf(mesh_.triangles[wall / 3]);
        const NavData& second = SectorOf(mesh_.triangles[other / 3]);
        return &first == &second ? -1.0F : JoinHeight(first, second);
    });
    effort.Spend(500 * std::uint64_t{mesh_.TriangleCount()});
    return true;
}

void SectorFitter::BeginCutting(Effort& effort) {
    Compact(mesh_);
    uncut_ = mesh_;
    cutter_.emplace(mesh_);
    effort.Spend(300 * std::uint64_t{mesh_.TriangleCount()});
}

void SectorFitter::CutHoles(Effort& effort) {
    for (; !holes_.empty() && effort.IsLeft(); holes_.pop_back()) {
        Hole& hole = holes_.back();
        float lowest = HUGE_VALF;
        float highest = -HUGE_VALF;
        for (const std::uint32_t face : hole.faces) {
            for (const WorkVertex& corner : CornersOf(uncut_, face)) {
                lowest = std::min(lowest, corner.y);
                highest = std::max(highest, corner.y);
            }
        }
        constexpr float kClearOfGround = 0.05F;
        if (hole.outline.size() < 3) continue;
        const std::size_t changes =
            cutter_->Cut({std::move(hole.outline), lowest - kClearOfGround, highest + kClearOfGround},
                         [&](std::uint32_t face) { return std::ranges::binary_search(hole.faces, face); });
        effort.Spend(10000 + 350 * changes);
    }
}

template <class Concerns, class Find>
bool SectorFitter::CutForEachCeiling(Effort& effort, const Concerns& concerns, const Find& find) {
    for (; sector_ < sectors_.size(); ++sector_, cursor_ = 0) {
        const NavDataStorage& stored = Access::GetStorage(sectors_[sector_]);
        const std::size_t count = concerns(stored.agent) ? stored.headroom.ceilings.size() : 0;
        if (count != 0 && !cutter_) BeginCutting(effort);
        if (count != 0 && !lowGround_) lowGround_.emplace(uncut_);
        for (CutHoles(effort); cursor_ < count && effort.IsLeft(); CutHoles(effort))
            effort.Spend(500 + 1500 * find(stored.headroom.ceilings[cursor_++], stored.agent));
        if (cursor_ < count || !holes_.empty()) return false;
    }
    lowGround_.reset();
    return true;
}

bool SectorFitter::CutUnderCeilings(Effort& effort) {
    const float height = target_.body.height;
    const auto isLower = [&](const AgentShape& agent) { return agent.height < height; };
    const auto find = [&](const Ceiling& ceiling, const AgentShape& agent) {
        return lowGround_->FindUnder(ceiling, agent, height, holes_);
    };
    if (!CutForEachCeiling(effort, isLower, find)) return false;
    if (!cutter_) return true;
    // The cuts have left many short walls, and each would get a band.
    cutter_.reset();
    DropCrumbs(mesh_);
    StraightenWalls(mesh_);
    effort.Spend(1000 * std::uint64_t{mesh_.TriangleCount()});
    return true;
}

bool SectorFitter::ListWalls(Effort& effort) {
    BeginCutting(effort);
    bands_.emplace(uncut_);
    const PlanBox near = PlanBox::Of(ReachOfFit(sectors_[0], target_.body));
    for (std::uint32_t edge = 0; edge < uncut_.EdgeCount(); ++edge) {
        if (uncut_.IsWall(edge) && near.Meets(uncut_.FromPoint(edge), uncut_.ToPoint(edge)) &&
            BandWidth(SectorOf(uncut_.triangles[edge / 3])) > kMetresPerUnit)
            walls_.push_back(edge);
    }
    // Long walls take the short ones after them along.
    Sort(walls_, {}, [this](std::uint32_t wall) { return std::pair(-uncut_.SquaredLength(wall), wall); });
    effort.Spend(200 * walls_.size());
    return true;
}

bool SectorFitter::CutWalls(Effort& effort) {
    for (CutHoles(effort); cursor_ < walls_.size() && effort.IsLeft(); CutHoles(effort)) {
        const std::uint32_t wall = walls_[cursor_++];
        const NavData& sector = SectorOf(uncut_.triangles[wall / 3]);
        bands_->Find(wall, BandWidth(sector), sector.GetAgentShape(), holes_);
        effort.Spend(1000);
    }
    return cursor_ == walls_.size() && holes_.empty();
}

bool SectorFitter::CutUphillOfCeilings(Effort& effort) {
    return CutForEachCeiling(
        effort, [this](const AgentShape& agent) { return agent.radius < target_.body.radius; },
        [this](const Ceiling& ceiling, const AgentShape& agent) {
            return lowGround_->FindUphill(ceiling, agent, target_.body, holes_);
        });
}

bool SectorFitter::Sweep(Effort& effort) {
    cutter_.reset();
    uncut_ = {};
    effort.Spend(100 * std::uint64_t{mesh_.TriangleCount()});
    DropCrumbs(mesh_);
    return true;
}

bool SectorFitter::FindOutline(Effort& effort) {
    constexpr float kMostHeightChange = 0.05F;
    gauge_.emplace(mesh_, std::min(kMostHeightChange, sectors_[0].GetAgentShape().climb / 4));
    removal_.emplace(mesh_, FindFittedCorners(mesh_, BandWidth(sectors_[0])));
    effort.Spend(300 * std::uint64_t{mesh_.TriangleCount()});
    return true;
}

bool SectorFitter::Thin(Effort& effort) {
    return removal_->Advance([this](const WorkCorners& corners) { return gauge_->Fits(corners); }, effort);
}

bool SectorFitter::Reshape(Effort& effort) {
    return ImproveShapes(
        mesh_, [this](const WorkCorners& corners) { return gauge_->Fits(corners); }, cursor_, effort);
}

NavData SectorFitter::Pack(Effort& effort) {
    const NavDataStorage& stored = Access::GetStorage(sectors_[0]);
    for (std::uint32_t triangle = 0; triangle < mesh_.TriangleCount(); ++triangle) {
        std::uint32_t& tag = mesh_.triangles[triangle].tag;
        if (tag >= kFirstNeighbourTag) {
            mesh_.Remove(triangle);
        } else if (target_.keepsTriangles) {
            tag = stored.triangles[tag].tag;
        }
    }
    Compact(mesh_);
    effort.Spend(1000 * std::uint64_t{mesh_.TriangleCount()});
    AgentShape agent = stored.agent;
    agent.radius = std::max(agent.radius, target_.body.radius);
    agent.height = std::max(agent.height, target_.body.height);
    const Result<NavData> fitted = MakeNavData(std::move(mesh_), stored.tags, {}, agent);
    WEND_ASSERT(fitted || fitted.GetError().code == ErrorCode::NoWalkableGround,
                "fitting has made a mesh that is not sound");
    return fitted ? *fitted : NavData();
}

std::optional<NavData> SectorFitter::Advance(Effort& effort) {
    constexpr std::array kStages{&SectorFitter::Gather,
                                 &SectorFitter::CutUnderCeilings,
                                 &SectorFitter::ListWalls,
                                 &SectorFitter::CutWalls,
                                 &SectorFitter::CutUphillOfCeilings,
                                 &SectorFitter::Sweep,
                                 &SectorFitter::FindOutline,
                                 &SectorFitter::Thin,
                                 &SectorFitter::Reshape};
    while (effort.IsLeft()) {
        if (stage_ == kStages.size()) return Pack(effort);
        if (!(this->*kStages[stage_])(effort)) continue;
        ++stage_;
        sector_ = cursor_ = 0;
    }
    return {};
}

std::size_t SectorFitter::GetMemoryUsage() const {
    // The index of the cutter, or the gauge's copy, takes about as much as the mesh.
    return 2 * HeapBytes(mesh_.triangles, mesh_.vertices) + HeapBytes(uncut_.triangles, uncut_.vertices);
}

}  // namespace wend::detail
