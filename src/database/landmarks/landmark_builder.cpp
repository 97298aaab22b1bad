#include "database/landmarks/landmark_builder.h"

#include <tuple>

#include "core/memory/heap_bytes.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Spreads over all ground with no goal, at the table's costs.
class LandmarkBuilder::Client {
public:
    explicit Client(LandmarkBuilder& builder) : builder_(builder), layer_(builder.mesh_.polygons) {}

    [[nodiscard]] float FaceCost(std::uint32_t face) const {
        return builder_.table_->costs.Of(builder_.mesh_.surfaces[layer_.faces[face].surface].storedTag);
    }
    [[nodiscard]] float CostAcross(std::uint32_t /*face*/, std::uint32_t edge) const {
        return FaceCost(layer_.edges[edge].neighbour);
    }
    [[nodiscard]] float LinkCost(std::uint32_t /*node*/, const LinkArc& arc) const {
        return builder_.table_->costs.Of(builder_.uncut_.TagIdOf(arc));
    }
    [[nodiscard]] bool IsRestricted() const { return builder_.table_->hasForbidden; }
    static bool MayEnter(const NavTag& /*from*/, const NavTag& /*to*/, const Vec3f& /*at*/) { return true; }
    static void Read(const Face& /*face*/) {}

    static float Bound() { return HUGE_VALF; }
    static bool Wants(std::uint32_t /*face*/) { return true; }
    static float Priority(float cost, const LinkNode& /*node*/) { return cost; }
    /// A root's cones are all followed before the next root's, so they need no order among themselves.
    static float Priority(const ConeOnEdge& part) { return part.cost; }
    [[nodiscard]] float Priority(float cost, const Edge& corner) const {
        const bool hasOneSide = builder_.sites_[corner.vertex].component != kNone;
        return hasOneSide && builder_.costs_[corner.vertex] < cost * (1 - 4 * kCostRounding) ? HUGE_VALF
                                                                                             : cost;
    }

    void Visit(const ConeView& view) {
        const Face& face = layer_.faces[view.face];
        for (std::uint32_t edge = face.firstEdge; edge < face.EndEdge(); ++edge) {
            const Edge& corner = layer_.edges[edge];
            float& cost = builder_.costs_[corner.vertex];
            if (view.Sees(corner.from)) cost = std::min(cost, builder_.cones_.CostTo(view, corner.from));
        }
    }

    static void Visit(std::uint32_t /*face*/) {}
    static SlopePricer Slopes() { return {}; }
    static void Estimate(const EdgeEstimate& points) { std::ranges::fill(points.remaining, 0.0F); }

private:
    LandmarkBuilder& builder_;
    const FaceLayer& layer_;
};

LandmarkBuilder::LandmarkBuilder(const UncutMesh& uncut, const LiveMesh& live, TagCosts costs)
    : uncut_(uncut),
      mesh_(uncut.Get()),
      table_(MakeShared<LandmarkTable>()),
      sites_(mesh_.vertices.size()),
      costs_(mesh_.vertices.size(), HUGE_VALF) {
    table_->costs = std::move(costs);
    table_->rows.Assign(live.StoredVertexCount(), LandmarkRows::WidthFor(live.StoredVertexCount()));
    rows_.Assign(sites_.size(), table_->rows.Width());
    table_->sectorAdditions = live.sectorAdditions;
    table_->linkGrowth = live.links.growth;
    float greatest = 0;
    for (const Surface& surface : mesh_.surfaces) {
        if (surface.triangleCount == 0) continue;
        const float multiplier = table_->costs.Of(surface.storedTag);
        table_->hasForbidden = table_->hasForbidden || multiplier == HUGE_VALF;
        leastMultiplier_ = std::min(leastMultiplier_, multiplier);
        if (multiplier != HUGE_VALF) greatest = std::max(greatest, multiplier);
    }
    table_->isExact = greatest <= leastMultiplier_;
    flood_.Begin(mesh_, mesh_.polygons);
}

std::shared_ptr<const LandmarkTable> LandmarkBuilder::Advance(std::uint64_t& steps) {
    Client client(*this);
    while (phase_ != Phase::Done && RunPhase(client, steps)) {
        cursor_ = 0;
        phase_ = NextPhase();
    }
    return phase_ == Phase::Done ? table_ : nullptr;
}

std::size_t LandmarkBuilder::GetMemoryUsage() const {
    return HeapBytes(sites_, costs_, nominees_, rows_, table_->rows, flood_, cones_, points_);
}

template <class Work>
bool LandmarkBuilder::Continue(std::size_t count, std::uint64_t& steps, const Work& work) {
    for (; cursor_ < count && steps > 0; --steps) work(static_cast<std::uint32_t>(cursor_++));
    return cursor_ == count;
}

bool LandmarkBuilder::RunPhase(Client& client, std::uint64_t& steps) {
    switch (phase_) {
        case Phase::Label: return Label(client, steps);
        case Phase::Survey:
            return Continue(mesh_.polygons.faces.size(), steps,
                            [&](std::uint32_t polygon) { Survey(client, polygon); });
        case Phase::Start:
            return Continue(nominees_.size(), steps,
                            [&](std::uint32_t component) { Start(client, component); });
        case Phase::Search: return table_->isExact ? cones_.Run(client, steps) : points_.Run(client, steps);
        case Phase::Gather:
            return Continue(points_.Portals().size(), steps, [&](std::uint32_t portal) { Gather(portal); });
        case Phase::Record:
            return Continue(sites_.size(), steps, [&](std::uint32_t vertex) { Record(vertex); });
        case Phase::Store:
            return Continue(mesh_.corners.size(), steps, [&](std::uint32_t edge) {
                const std::uint32_t vertex = mesh_.triangles.edges[edge].vertex;
                const std::uint32_t stored = mesh_.corners[edge].stored;
                if (stored == kNone || sites_[vertex].component == kNone) return;
                std::copy_n(rows_[vertex], rows_.Width(), table_->rows[stored]);
            });
        case Phase::Done: break;
    }
    return true;
}

LandmarkBuilder::Phase LandmarkBuilder::NextPhase() {
    // Exact rows are measured in plan, which says too little where hills make most ways longer.
    constexpr std::int64_t kAreaOverExcess = 100;
    if (phase_ == Phase::Label && excessArea_ > planArea_ / kAreaOverExcess) table_->isExact = false;
    if (phase_ == Phase::Record) {
        // No two points are farther apart than twice the way to the farthest. Beyond the range of a row,
        // costs are capped, which keeps them lower bounds.
        if (round_ == 0) table_->unit = std::max(2 * farthest_, 1e-20F) / LandmarkRows::kAbsent;
        if (round_++ == rows_.Width()) return Phase::Store;
    } else if (phase_ != Phase::Survey) {
        return static_cast<Phase>(static_cast<std::uint8_t>(phase_) + 1);
    }
    Box3f bounds;
    for (const LiveSector& sector : mesh_.sectors) bounds.Include(sector.data.GetBounds());
    if (bounds.IsEmpty()) return Phase::Done;
    constexpr float kError = 0.0003F;
    const Vec3f middle = Lerp(bounds.min, bounds.max, 0.5F);
    // The first round only needs the scale.
    const float extent = round_ == 0 ? leastMultiplier_ * 1e3F * Distance(bounds.min, bounds.max) : farthest_;
    if (!table_->isExact) table_->error = 0.5F * kError * extent;
    cones_.Begin(mesh_, mesh_.polygons, leastMultiplier_);
    points_.Begin(mesh_, mesh_.polygons,
                  {.centre = {kNone, ToLattice(middle), middle.y},
                   .error = kError,
                   .leastCost = extent + leastMultiplier_});
    return Phase::Start;
}

bool LandmarkBuilder::Label(Client& client, std::uint64_t& steps) {
    for (; flood_.Run(client, steps) && cursor_ < mesh_.polygons.faces.size() && steps > 0; --steps) {
        const auto polygon = static_cast<std::uint32_t>(cursor_++);
        Measure(polygon);
        if (flood_.HasReached(polygon) || client.FaceCost(polygon) == HUGE_VALF) continue;
        flood_.AddStart(polygon, static_cast<std::uint32_t>(nominees_.size()));
        nominees_.push_back(kNone);
    }
    return cursor_ == mesh_.polygons.faces.size() && flood_.Run(client, steps);
}

void LandmarkBuilder::Measure(std::uint32_t polygon) {
    if (mesh_.IsLevel() || mesh_.polygons.faces[polygon].edgeCount == 0) return;
    const std::uint32_t first = mesh_.firstTriangleOfPolygon[polygon];
    const std::uint32_t end = first + mesh_.polygons.faces[polygon].edgeCount - 2;
    for (std::uint32_t edge = 3 * first; edge < 3 * end; edge += 3) {
        const Vec3f corner = mesh_.CornerPosition(edge);
        const Vec3f normal =
            Cross(mesh_.CornerPosition(edge + 1) - corner, mesh_.CornerPosition(edge + 2) - corner);
        constexpr float kParts = 1e4F;
        planArea_ += static_cast<std::int64_t>(kParts * std::fabs(normal.y));
        excessArea_ += static_cast<std::int64_t>(
            kParts * std::min(Length(normal) - std::fabs(normal.y), std::fabs(normal.y)));
    }
}

void LandmarkBuilder::Survey(Client& client, std::uint32_t polygon) {
    if (!flood_.HasReached(polygon)) return;
    const FaceLayer& layer = mesh_.polygons;
    for (std::uint32_t edge = layer.faces[polygon].firstEdge; edge < layer.faces[polygon].EndEdge(); ++edge) {
        const std::uint32_t vertex = layer.edges[edge].vertex;
        if (sites_[vertex].edge != kNone) continue;
        sites_[vertex].edge = edge;
        // Where forbidden ground divides a fan, each side has its own costs and one row cannot hold them.
        unsigned sides = 0;
        bool isOnPortal = false;
        ForEachSpoke(layer, {polygon, edge}, [&](Spoke spoke) {
            if (client.FaceCost(spoke.face) == HUGE_VALF) return;
            const bool isEnd =
                layer.edges[spoke.edge].IsWall() || client.CostAcross(spoke.face, spoke.edge) == HUGE_VALF;
            sides += isEnd ? 1 : 0;
            isOnPortal = isOnPortal || !isEnd;
        });
        if (sides > 1 || (!isOnPortal && !table_->isExact)) continue;
        sites_[vertex].component = flood_.LabelOf(polygon);
        Nominate(vertex);
    }
}

void LandmarkBuilder::Nominate(std::uint32_t vertex) {
    const auto rank = [this](std::uint32_t candidate) {
        const Site& site = sites_[candidate];
        const Point at = mesh_.polygons.edges[site.edge].from;
        return std::tuple(site.nearest, at.x, at.z,
                          mesh_.corners[mesh_.triangleEdgeOfPolygonEdge[site.edge]].y);
    };
    std::uint32_t& nominee = nominees_[sites_[vertex].component];
    if (nominee == kNone ||
        (sites_[vertex].nearest >= sites_[nominee].nearest && rank(vertex) > rank(nominee))) {
        nominee = vertex;
    }
}

void LandmarkBuilder::Start(Client& client, std::uint32_t component) {
    const std::uint32_t vertex = std::exchange(nominees_[component], kNone);
    if (vertex == kNone) return;
    const std::uint32_t edge = mesh_.triangleEdgeOfPolygonEdge[sites_[vertex].edge];
    const Location start{edge / 3, mesh_.triangles.edges[edge].from, mesh_.corners[edge].y};
    const FaceList faces = FacesTouching(mesh_.polygons, mesh_.polygonOfTriangle[edge / 3], start.plan);
    if (table_->isExact) {
        cones_.AddStart(client, start, faces);
    } else {
        points_.AddStart(client, start, faces);
    }
}

void LandmarkBuilder::Gather(std::uint32_t index) {
    const PointPortal& portal = points_.Portals()[index];
    float& first = costs_[mesh_.polygons.edges[portal.edge[0]].vertex];
    float& last = costs_[mesh_.polygons.edges[portal.edge[1]].vertex];
    first = std::min(first, points_.CostOf(portal.first));
    last = std::min(last, points_.CostOf(portal.first + portal.count - 1));
}

void LandmarkBuilder::Record(std::uint32_t vertex) {
    Site& site = sites_[vertex];
    const float cost = std::exchange(costs_[vertex], HUGE_VALF);
    if (cost == HUGE_VALF) site.component = kNone;
    if (site.component == kNone) return;
    site.nearest = round_ == 1 ? cost : std::min(site.nearest, cost);
    Nominate(vertex);
    if (round_ == 0) {
        farthest_ = std::max(farthest_, cost);
    } else {
        rows_[vertex][round_ - 1] =
            static_cast<std::uint16_t>(std::min(cost / table_->unit, LandmarkRows::kAbsent - 1.0F));
    }
}

}  // namespace wend::detail
