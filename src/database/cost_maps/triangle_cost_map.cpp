#include "wend/database/triangle_cost_map.h"

#include "core/maths/standard_floats.h"
#include "database/cost_maps/cost_map_state.h"
#include "database/cost_maps/prism_overlap.h"
#include "mesh/locate.h"
#include "navdata/meshing/outline.h"
#include "navdata/meshing/refine.h"
#include "wend/core/detail/memory.h"

namespace wend {
namespace {

Error UnboundCostMap() {
    return {ErrorCode::NotBound, "the cost map has no database"};
}

Status CheckPropagation(const Database* database, Vec3f position, const Prism& volume) {
    if (database == nullptr) return UnboundCostMap();
    if (!detail::IsInRange(position)) {
        return Error{ErrorCode::InvalidArgument, "the position is not finite or lies beyond 500 km"};
    }
    if (const auto checked = detail::MakeLatticePrism(volume); !checked) return checked.GetError();
    return {};
}

}  // namespace

void detail::CostMapStateDeleter::operator()(CostMapState* state) const {
    HookDeleter<CostMapState>()(state);
}

ITriangleCostMap::ITriangleCostMap() : state_(detail::MakeOwned<detail::CostMapState>(*this).release()) {}

void ITriangleCostMap::RequestRecompute() {
    state_->RequestRecompute();
}

void ITriangleCostMap::BindToDatabase(Database* database) {
    const detail::StandardFloats floats;
    state_->Bind(database);
}

Database* ITriangleCostMap::GetDatabase() const {
    return state_->GetDatabase();
}

Status ITriangleCostMap::SetMaxEdgeLength(std::optional<float> metres) {
    const detail::StandardFloats floats;
    if (metres && *metres != 0 && !(*metres >= detail::kMinEdgeLimit && *metres < HUGE_VALF)) {
        return Error{ErrorCode::InvalidArgument,
                     "the largest edge length must be finite and at least 0.05 m, or 0 to split nothing"};
    }
    state_->SetMaxEdgeLength(metres);
    return {};
}

std::optional<float> ITriangleCostMap::GetMaxEdgeLength() const {
    return state_->GetFineness().maxEdgeLength;
}

Status ITriangleCostMap::InitCostMapForBox3f(const Box3f& box) {
    const detail::StandardFloats floats;
    if (GetDatabase() == nullptr) return UnboundCostMap();
    if (box.IsEmpty()) return Error{ErrorCode::InvalidArgument, "the box is empty or has a NaN"};
    state_->Clear();
    state_->AddToArea(box);
    return {};
}

Status ITriangleCostMap::InitAndBrowseAllTrianglesInBox3f(const Box3f& box, Visitor visit) {
    const detail::StandardFloats floats;
    Status status = InitCostMapForBox3f(box);
    if (status) state_->Browse(visit);
    return status;
}

Status ITriangleCostMap::InitAndPropagateInTrianglesFromPosInVolume(Vec3f position, const Prism& volume,
                                                                    Visitor visit) {
    const detail::StandardFloats floats;
    if (Status status = CheckPropagation(GetDatabase(), position, volume); !status) return status;
    state_->Clear();
    return PropagateInTrianglesFromPosInVolume(position, volume, visit);
}

Status ITriangleCostMap::PropagateInTrianglesFromPosInVolume(Vec3f position, const Prism& volume,
                                                             Visitor visit) {
    const detail::StandardFloats floats;
    if (Status status = CheckPropagation(GetDatabase(), position, volume); !status) return status;
    Box3f box;
    for (const Vec2f corner : volume.outline) {
        box.Include(Box3f{{corner.x, volume.bottom, corner.z}, {corner.x, volume.top, corner.z}});
    }
    state_->AddToArea(box);

    const detail::Location start = detail::Hook(detail::Live(*mesh_), position, {});
    if (!start || !detail::ReachesInto(start.Position(), start.Position(), volume)) {
        return Error{ErrorCode::OutsideArea, "the position has no floor inside the volume"};
    }
    state_->Propagate(start.triangle, volume, visit);
    return {};
}

void ITriangleCostMap::ClearCostMap() {
    const detail::StandardFloats floats;
    state_->Clear();
}

Status ITriangleCostMap::SetCostMultiplier(NavTriangle triangle, float multiplier) {
    const detail::StandardFloats floats;
    if (GetDatabase() == nullptr) return UnboundCostMap();
    if (!(multiplier > 0)) return Error{ErrorCode::InvalidCost, "the multiplier is zero, negative or NaN"};
    if (detail::Access::GetMesh(triangle) != mesh_ ||
        !state_->Set(detail::Access::GetIndex(triangle), multiplier)) {
        return Error{ErrorCode::OutsideArea,
                     "the triangle is outside the area that the cost map was initialised for"};
    }
    return {};
}

}  // namespace wend
