#include "bake/generate_links.h"

#include <map>
#include <tuple>

#include "bake/ledge_probe.h"
#include "bake/level/guarded.h"

namespace wend::detail {
namespace {

enum class LinkKind : std::uint8_t { Drop, Climb, Jump };

struct FoundLink {
    LinkKind kind;
    Vec3f ledge;
    Vec3f far;
    float wallLength;

    /// Links from long walls are squarest to their ledge, so they win over their neighbours.
    [[nodiscard]] auto Rank() const { return std::tuple(wallLength, ledge.x, ledge.z, ledge.y); }
};

class LinkFinder {
public:
    LinkFinder(const WorkMesh& mesh, const BakePlan& plan, const TileSet& tiles, const LinkGeneration& limits)
        : mesh_(&mesh),
          plan_(&plan),
          tiles_(&tiles),
          limits_(&limits),
          groundBins_(tiles.Squares(), plan.TileSize(), 0, mesh.TriangleCount(),
                      [&](std::uint32_t triangle) { return MeshFacet(mesh, triangle); }) {}

    /// Probes from the walls of one tile.
    void SearchTile(int x, int z, std::vector<FoundLink>& found) const {
        for (const std::uint32_t triangle : groundBins_.At(x, z)) {
            // A triangle is also listed for the tiles that it merely touches.
            const Box3f bounds = MeshFacet(*mesh_, triangle).Bounds();
            const SquareRange under = SquareRange::Under(bounds, plan_->TileSize());
            if (under.firstX != x || under.firstZ != z) continue;
            for (std::uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
                if (mesh_->Twin(edge) == kNone) SearchWall(edge, found);
            }
        }
    }

private:
    [[nodiscard]] Vec3f Position(std::uint32_t vertex) const {
        return ToMetres(mesh_->vertices[vertex].plan, mesh_->vertices[vertex].y);
    }

    void SearchWall(std::uint32_t edge, std::vector<FoundLink>& found) const {
        const Vec3f from = Position(mesh_->From(edge));
        const Vec3f to = Position(mesh_->To(edge));
        const float length = PlanDistance(from, to);
        if (length < 1.5 * plan_->cellSize) return;
        const Vec2f outward = Vec2f{to.z - from.z, from.x - to.x} * (1 / length);

        const Box3f view = ViewFrom(from, to, outward);
        const std::vector<Facet> ground =
            groundBins_.FacetsIn(view, [&](std::uint32_t triangle) { return MeshFacet(*mesh_, triangle); });
        const std::vector<Facet> obstacles = tiles_->FacetsIn(view);
        const int count = std::max(1, static_cast<int>(std::lround(length / limits_->spacing)));
        for (int k = 0; k < count; ++k) {
            const Vec3f ledge = Lerp(from, to, (static_cast<float>(k) + 0.5F) / static_cast<float>(count));
            const LedgeProbe probe(*plan_, *limits_, ledge, outward, ground, obstacles);
            Probe(probe, {LinkKind::Drop, ledge, {}, length}, found);
        }
    }

    /// Holds all that matters to a link from a wall.
    [[nodiscard]] Box3f ViewFrom(Vec3f from, Vec3f to, Vec2f outward) const {
        const Vec3f reach = Vec3f{outward.x, 0, outward.z} * LinkReach(*plan_, *limits_);
        Box3f view;
        for (const Vec3f corner : {from, to, from + reach, to + reach}) view.Include(corner);
        view = Grown(view, plan_->agent.radius + static_cast<float>(plan_->cellSize),
                     limits_->maxJumpHeight + 1);
        view.min.y -= std::max({limits_->maxDropHeight, limits_->maxClimbHeight, plan_->agent.climb});
        view.max.y += plan_->agent.height;
        return view;
    }

    void Probe(const LedgeProbe& probe, const FoundLink& start, std::vector<FoundLink>& found) const {
        const auto add = [&](LinkKind kind, Vec3f far) {
            found.push_back({kind, start.ledge, far, start.wallLength});
        };
        if (const std::optional<Vec3f> foot = probe.FindFoot()) {
            if (probe.CanDropTo(*foot)) add(LinkKind::Drop, *foot);
            if (probe.CanClimbFrom(*foot)) add(LinkKind::Climb, *foot);
        }
        if (limits_->maxJumpDistance == 0) return;
        if (const std::optional<Vec3f> landing = probe.FindFarSide()) add(LinkKind::Jump, *landing);
    }

    const WorkMesh* mesh_;
    const BakePlan* plan_;
    const TileSet* tiles_;
    const LinkGeneration* limits_;
    PlanBins groundBins_;
};

LinkDesc Describe(const FoundLink& link) {
    if (link.kind == LinkKind::Climb) {
        return {.from = link.far, .to = link.ledge, .tag = "climb", .traversal = LinkTraversalKind::Ladder};
    }
    return {.from = link.ledge,
            .to = link.far,
            .tag = link.kind == LinkKind::Drop ? "drop" : "jump",
            .traversal = LinkTraversalKind::Jump};
}

/// Leaves out each link that has a better one of its kind beside it at both ends. Short walls, as on a
/// curved ledge, would otherwise crowd them.
std::vector<LinkDesc> ThinOut(std::span<const FoundLink> links, float spacing, float floorReach) {
    const float near = spacing / 2;
    std::multimap<std::pair<int, int>, const FoundLink*> bySquare;
    for (const FoundLink& link : links) {
        const SquareRange square = SquareRange::Under({link.ledge, link.ledge}, near);
        bySquare.emplace(std::pair(square.firstX, square.firstZ), &link);
    }
    const auto isBeside = [&](Vec3f a, Vec3f b) {
        return PlanDistance(a, b) < near && std::abs(a.y - b.y) < floorReach;
    };
    const auto hasBetter = [&](const FoundLink& link) {
        const SquareRange range = SquareRange::Under({link.ledge, link.ledge}, near, near);
        for (int x = range.firstX; x <= range.lastX; ++x) {
            const auto isBetter = [&](const auto& entry) {
                const FoundLink& other = *entry.second;
                return other.kind == link.kind && other.Rank() > link.Rank() &&
                       isBeside(other.ledge, link.ledge) && isBeside(other.far, link.far);
            };
            if (std::any_of(bySquare.lower_bound({x, range.firstZ}), bySquare.upper_bound({x, range.lastZ}),
                            isBetter)) {
                return true;
            }
        }
        return false;
    };
    std::vector<LinkDesc> kept;
    for (const FoundLink& link : links) {
        if (!hasBetter(link)) kept.push_back(Describe(link));
    }
    return kept;
}

}  // namespace

Result<std::vector<LinkDesc>> GenerateLinks(const WorkMesh& mesh, const BakePlan& plan, const TileSet& tiles,
                                            const BakeSettings& settings) {
    const LinkFinder finder(mesh, plan, tiles, settings.generatedLinks);
    const SquareRange& squares = tiles.Squares();
    const std::size_t rowCount = squares.Count() / squares.Width();
    std::vector<std::vector<FoundLink>> rows(rowCount);
    std::vector<Status> outcomes(rowCount);
    RunJobs(settings.jobs, rowCount, [&](std::size_t row, unsigned /*worker*/) {
        outcomes[row] = Guarded([&]() -> Status {
            for (int x = squares.firstX; x <= squares.lastX; ++x) {
                finder.SearchTile(x, squares.firstZ + static_cast<int>(row), rows[row]);
            }
            return {};
        });
    });
    std::vector<FoundLink> found;
    for (std::size_t row = 0; row < rowCount; ++row) {
        if (!outcomes[row]) return outcomes[row].GetError();
        found.insert(found.end(), rows[row].begin(), rows[row].end());
    }
    return ThinOut(found, settings.generatedLinks.spacing, plan.floorReach);
}

}  // namespace wend::detail
