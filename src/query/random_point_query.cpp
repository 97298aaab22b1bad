#include "wend/query/random_point_query.h"

#include "core/memory/heap_bytes.h"
#include "database/database_state.h"
#include "query/scratch.h"
#include "routing/cost_field.h"
#include "walk/area_sampler.h"
#include "walk/shape_flood.h"
#include "walk/standing.h"
#include "wend/core/detail/memory.h"

namespace wend {
namespace detail {
namespace {

/// All ground, allowed or not, kept for as long as its shape stays the same.
struct WholeArea {
    AreaSampler sampler;
    std::shared_ptr<const char> database;
    std::uint64_t revision = 0;

    [[nodiscard]] std::size_t GetMemoryUsage() const { return detail::HeapBytes(sampler); }
};

struct RandomPointField {
    CostField field;
    std::uint64_t serial = 0;

    [[nodiscard]] std::size_t GetMemoryUsage() const { return detail::HeapBytes(field); }
};

/// Appends points until there are `count`, passing over the draws that `accepts` refuses. Returns false
/// once it has refused `patience` in a row.
template <class Accepts>
bool DrawPoints(const Mesh& mesh, const FaceLayer& layer, const AreaSampler& sampler, Random& random,
                int patience, std::size_t count, Vector<Vec3f>& points, const Accepts& accepts) {
    for (int refused = 0; points.size() < count; ++refused) {
        if (refused == patience || sampler.IsEmpty()) return false;
        const AreaSampler::Draw draw = sampler.Next(random);
        if (!Holds(layer, draw.face, draw.at)) continue;
        const Location location = LocateInFace(mesh, layer, draw.face, draw.at);
        if (!accepts(location)) continue;
        points.push_back(location.Position());
        refused = -1;
    }
    return true;
}

/// After this many misses it pays to describe the region more closely.
constexpr int kShortPatience = 128;
/// After this many misses a region has next to no area.
constexpr int kLongPatience = 4096;

}  // namespace
}  // namespace detail

LookupResult RandomPointQueryBase::Draw(std::uint64_t& steps, WorkingMemory& memory) {
    points_.clear();
    LookupResult result =
        CheckInput(detail::IsInRange(centre_) && limit_ >= 0 && count_ >= 1 && count_ <= kMaxCount);
    if (result != LookupResult::NotDone) return result;
    const detail::Rules rules = GetRules();
    switch (region_) {
        case Region::Anywhere: result = DrawAnywhere(rules, memory); break;
        case Region::Circle: result = DrawInCircle(rules, memory); break;
        case Region::CostRange: result = DrawWithinCost(rules, steps, memory); break;
    }
    if (result != LookupResult::Found) points_.clear();
    detail::Spend(steps, points_.size());
    return result;
}

LookupResult RandomPointQueryBase::DrawAnywhere(const detail::Rules& rules, WorkingMemory& memory) {
    using namespace detail;
    const DatabaseState& database = detail::Access::GetState(GetGround());
    const LiveMesh& mesh = database.mesh;
    auto& whole = detail::Access::GetScratch(memory).Get<WholeArea>();
    if (whole.database != database.identity || whole.revision != mesh.shapeRevision) {
        whole.database = database.identity;
        whole.revision = mesh.shapeRevision;
        whole.sampler.Clear();
        whole.sampler.AddAll(mesh, mesh.polygons, [](std::uint32_t) { return true; });
    }
    bool sawInvalidCost = false;
    const auto isAllowed = [&](std::uint32_t face) {
        const float cost = rules.FaceCost(face);
        sawInvalidCost = sawInvalidCost || cost == kInvalidCost;
        return IsUsable(cost);
    };
    const auto accepts = [&](const Location& location) { return isAllowed(rules.FaceOf(location.triangle)); };

    Random random(seed_);
    bool isDone =
        DrawPoints(mesh, mesh.polygons, whole.sampler, random, kShortPatience, count_, points_, accepts);
    if (!isDone) {
        // So little is allowed that it pays to list it.
        auto& allowed = detail::Access::GetScratch(memory).Get<AreaSampler>();
        allowed.Clear();
        allowed.AddAll(mesh, rules.Layer(), isAllowed);
        isDone = DrawPoints(mesh, rules.Layer(), allowed, random, kLongPatience, count_, points_, accepts);
    }
    if (sawInvalidCost) return LookupResult::InvalidCost;
    return isDone ? LookupResult::Found : LookupResult::NoneInReach;
}

LookupResult RandomPointQueryBase::DrawInCircle(const detail::Rules& rules, WorkingMemory& memory) {
    using namespace detail;
    Footing start;
    const auto failure = Stand<LookupResult>(rules, centre_, GetHookingTolerance(), start);
    if (failure != LookupResult::NotDone) return failure;
    const Point centre = ToLattice(centre_);
    const double radius = std::min(limit_, 4 * kMaxCoordinate) * kUnitsPerMetre;
    if (Norm(start.location.plan - centre) > radius + SlackAt(centre)) return LookupResult::NoneInReach;

    auto& flood = detail::Access::GetScratch(memory).Get<ShapeFlood>();
    if (!flood.Cover(rules, {&start.face, 1}, GrowingDisk{centre}, radius * radius))
        return LookupResult::InvalidCost;
    auto& sampler = detail::Access::GetScratch(memory).Get<AreaSampler>();
    const PlanBox box = PlanBox::Around(centre, radius);
    Random random(seed_);
    const auto drawBy = [&](auto add, int patience) {
        sampler.Clear();
        for (const std::uint32_t face : flood.Faces()) (sampler.*add)(rules.Layer(), face, box);
        return DrawPoints(
            *rules.mesh, rules.Layer(), sampler, random, patience, count_, points_,
            [&](const Location& location) { return PlanDistance(location.Position(), centre_) <= limit_; });
    };
    // Cutting the faces to size pays only for many points, or among slivers.
    constexpr std::size_t kFewPoints = 8;
    if (count_ > kFewPoints || !drawBy(&AreaSampler::AddLoosely, kShortPatience))
        drawBy(&AreaSampler::Add, kLongPatience);
    points_.resize(count_, start.location.Position());
    return LookupResult::Found;
}

LookupResult RandomPointQueryBase::DrawWithinCost(const detail::Rules& rules, std::uint64_t& steps,
                                                  WorkingMemory& memory) {
    using namespace detail;
    auto& state = detail::Access::GetScratch(memory).Get<RandomPointField>();
    CostField& field = state.field;
    if (GetStatus() == QueryStatus::Ready || ticket_ != SearchTicket{&state, state.serial}) {
        Footing start;
        const auto failure = Stand<LookupResult>(rules, centre_, GetHookingTolerance(), start);
        if (failure != LookupResult::NotDone) return failure;
        ticket_ = {&state, ++state.serial};
        field.Begin(rules, start, false, limit_);
    } else if (field.HasDataChanged(rules)) {
        return LookupResult::DataChanged;
    }
    const PathResult result = field.Run(rules, steps);
    if (result == PathResult::NotDone) return LookupResult::NotDone;
    if (result == PathResult::InvalidCost) return LookupResult::InvalidCost;

    auto& sampler = detail::Access::GetScratch(memory).Get<AreaSampler>();
    sampler.Clear();
    for (const std::uint32_t face : field.Faces()) sampler.Add(rules.Layer(), face, field.ReachIn(face));
    Random random(seed_);
    DrawPoints(*rules.mesh, rules.Layer(), sampler, random, kLongPatience, count_, points_,
               [&](const Location& location) { return static_cast<bool>(field.WayTo(rules, location)); });
    points_.resize(count_, field.Origin().Position());
    return LookupResult::Found;
}

}  // namespace wend
