#include "bake/generate_links.h"

#include <bit>
#include <boost/container/static_vector.hpp>
#include <tuple>

#include "bake/gap_headings.h"
#include "bake/ledge_probe.h"
#include "bake/level/guarded.h"
#include "bake/level/swept_body.h"
#include "bake/short_walk.h"
#include "core/box_tree.h"
#include "core/memory/containers.h"
#include "core/run_jobs.h"
#include "navdata/link_shape.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// A link starts this far inside the mesh, in metres, and ends this far short of the ends of its wall.
constexpr float kInset = 0.005F;
/// How far the ends may move when they are hooked. That is for rounding only.
constexpr float kHookingRadius = 0.01F;
/// A shorter wall has no direction to speak of.
constexpr float kShortestWall = 0.04F;
/// A longer wall does not close a narrow gap.
constexpr float kShortWall = 0.6F;
/// A wall is probed in pieces that span at most this many cells, and rise by at most so many metres.
constexpr double kCellsOfPiece = 2;
constexpr float kRiseOfPiece = 0.06F;
/// Where no piece gets through, slivers of at most this many metres are tried. One fits into any gap that is
/// 0.1 m wider than the body.
constexpr float kSliver = 0.035F;
/// How far above or below the ground the edge of a link may run.
constexpr float kMostSag = 0.03F;

constexpr std::array kLedgeLinks{LedgeLink::Drop, LedgeLink::Climb, LedgeLink::Jump};
constexpr std::array kLinkTags{"drop", "climb", "jump"};

constexpr std::size_t IndexOf(LedgeLink kind) {
    return static_cast<std::size_t>(kind);
}

/// Neighbouring pieces of a wall whose ways are alike.
struct FoundLink {
    LedgeLink kind;
    JumpArc arc;
    WallFrame frame;
    /// The ends of the ways at the borders of the pieces, in the frame.
    Vector<Vec3f> ledge;
    Vector<Vec3f> far;

    [[nodiscard]] float Width() const { return ledge.back().z - ledge.front().z; }
    [[nodiscard]] Vec3f Middle(const Vector<Vec3f>& edge) const {
        return frame.ToWorld(Lerp(edge.front(), edge.back(), 0.5F));
    }
};

/// Triangles, to be looked up by box.
class FacetIndex {
public:
    explicit FacetIndex(Vector<Facet> facets) : facets_(std::move(facets)) {
        Vector<PlanBox> boxes(facets_.size());
        std::ranges::transform(facets_, boxes.begin(),
                               [](const Facet& facet) { return PlanBox::Of(facet.Bounds()); });
        tree_.Build(boxes);
    }

    template <class Visit>
    void ForEachIn(const Box3f& box, const Visit& visit) const {
        tree_.ForEachOverlap(PlanBox::Of(box), [&](std::uint32_t index) {
            if (facets_[index].Bounds().Overlaps(box)) visit(facets_[index]);
        });
    }

private:
    Vector<Facet> facets_;
    BoxTree tree_;
};

/// Finds the links from walls, one wall at a time.
class WallSearch {
public:
    WallSearch(const WorkMesh& mesh, const BakePlan& plan, const LinkGeneration& limits,
               Vector<FoundLink>& found)
        : mesh_(&mesh), plan_(&plan), limits_(&limits), found_(&found), walk_(mesh) {}

    /// Holds all that matters to the flights from a wall. Empty if the wall is too short for any.
    [[nodiscard]] Box3f ViewFrom(std::uint32_t edge) const {
        const auto [from, to] = EndsOf(edge);
        const float length = PlanDistance(from, to);
        if (length < kShortestWall / 2) return {};
        if (length > kShortWall) return ViewFrom(edge, FrameOf(edge));
        return Grown(ViewOver(std::array{from, to}), FlightReach(*plan_, *limits_) + length, 0);
    }

    /// The tags of `ground` are the numbers of its triangles.
    void Search(std::uint32_t edge, const FacetIndex& ground, const FacetIndex& level) {
        const auto [from, to] = EndsOf(edge);
        triangle_ = edge / 3;
        kinds_.assign(kLedgeLinks.begin(), kLedgeLinks.end());
        for (const WallFrame& frame : FramesOf(edge, level)) {
            frame_ = frame;
            if (!Look(ViewFrom(edge, frame), ground, level)) continue;
            ProbePieces(frame.ToLocal(from), frame.ToLocal(to));
            const auto isFound = [&](LedgeLink kind) { return lastOfKind_[IndexOf(kind)] != SIZE_MAX; };
            kinds_.erase(std::ranges::remove_if(kinds_, isFound).begin(), kinds_.end());
        }
    }

private:
    using Kinds = boost::container::static_vector<LedgeLink, kLedgeLinks.size()>;

    struct Piece {
        std::array<Vec3f, 2> sides;
        bool isOpen = false;
        std::array<std::optional<Landing>, kLedgeLinks.size()> landings{};
    };

    [[nodiscard]] std::pair<Vec3f, Vec3f> EndsOf(std::uint32_t edge) const {
        const WorkVertex& from = mesh_->vertices[mesh_->From(edge)];
        const WorkVertex& to = mesh_->vertices[mesh_->To(edge)];
        return {ToMetres(from.plan, from.y), ToMetres(to.plan, to.y)};
    }

    [[nodiscard]] WallFrame FrameOf(std::uint32_t edge) const {
        const auto [from, to] = EndsOf(edge);
        return {from, (to - from).Plan() * (1 / PlanDistance(from, to))};
    }

    /// The directions to try, in order. In each frame the wall starts at z = 0 and reaches out to x = 0. A
    /// wall across a narrow gap is too short to give the exact direction that a way through it needs.
    [[nodiscard]] Vector<WallFrame> FramesOf(std::uint32_t edge, const FacetIndex& level) const {
        const auto [from, to] = EndsOf(edge);
        Vector<WallFrame> frames;
        if (PlanDistance(from, to) >= kShortestWall) frames.push_back(FrameOf(edge));
        if (PlanDistance(from, to) > kShortWall) return frames;
        const Vec3f middle = Lerp(from, to, 0.5F);
        Vector<Facet> near;
        level.ForEachIn(AroundGap(middle, plan_->agent), [&](const Facet& facet) { near.push_back(facet); });
        for (const Vec2f heading : HeadingsOfGap(middle, FrameOf(edge).Outward(), plan_->agent, near)) {
            const WallFrame frame{from, {-heading.z, heading.x}};
            const Vec3f end = frame.ToLocal(to);
            if (end.z >= kShortestWall / 2)
                frames.push_back({frame.ToWorld({std::max(end.x, 0.0F), 0, 0}), frame.along});
        }
        return frames;
    }

    [[nodiscard]] Box3f ViewFrom(std::uint32_t edge, const WallFrame& frame) const {
        const auto [from, to] = EndsOf(edge);
        const float slant = std::abs(frame.ToLocal(to).x - frame.ToLocal(from).x);
        const Vec3f reach = frame.DirectionToWorld({FlightReach(*plan_, *limits_) + slant, 0, 0});
        return ViewOver(std::array{from, to, from + reach, to + reach});
    }

    [[nodiscard]] Box3f ViewOver(std::span<const Vec3f> corners) const {
        Box3f view;
        for (const Vec3f corner : corners) view.Include(corner);
        view = Grown(view, plan_->agent.radius + static_cast<float>(plan_->cellSize),
                     limits_->maxJumpHeight + 1);
        view.min.y -= std::max({limits_->maxDropHeight, limits_->maxClimbHeight, plan_->agent.climb});
        view.max.y += plan_->agent.height;
        return view;
    }

    /// Fills the view. False if it has no ground to go to.
    bool Look(const Box3f& box, const FacetIndex& ground, const FacetIndex& level) {
        view_.ground.clear();
        ground.ForEachIn(box, [&](const Facet& facet) {
            const LocalFacet local(frame_, facet, facet.tag);
            if (local.bounds.max.x > 2 * plan_->agent.radius) view_.ground.push_back(local);
        });
        if (view_.ground.empty()) return false;
        view_.obstacles.clear();
        level.ForEachIn(box, [&](const Facet& facet) {
            const bool isFooting = facet.FacesUp(plan_->minNormalY) && !plan_->isUnwalkable[facet.tag];
            view_.obstacles.emplace_back(frame_, facet, isFooting ? 1 : 0);
        });
        return true;
    }

    /// Where the wall is divided, along it. The places lie on a grid of the world, so they do not depend on
    /// how the mesh happens to divide a ledge into walls.
    [[nodiscard]] Vector<float> BordersOfPieces(Vec3f end) const {
        const bool runsInX = std::abs(frame_.along.x) >= std::abs(frame_.along.z);
        const double rate = runsInX ? frame_.along.x : frame_.along.z;
        const double start = (runsInX ? frame_.origin.x : frame_.origin.z) / rate;
        double length = kCellsOfPiece * plan_->cellSize / std::abs(rate);
        while (length > kShortestWall && length * std::abs(end.y) > kRiseOfPiece * end.z) length /= 2;

        Vector<float> borders{kInset};
        const double first = std::ceil((start + kShortestWall / 2) / length) * length - start;
        for (int index = 0; first + index * length < end.z - kShortestWall / 2; ++index)
            borders.push_back(static_cast<float>(first + index * length));
        borders.push_back(end.z - kInset);
        return borders;
    }

    void ProbePieces(Vec3f start, Vec3f end) {
        const Vector<float> borders = BordersOfPieces(end);
        const auto pointAt = [&](float z) {
            return Vec3f{Lerp(start, end, z / end.z).x - kInset, end.y * z / end.z, z};
        };
        LedgeProbe probe(*plan_, *limits_, view_);
        pieces_.clear();
        for (std::size_t index = 1; index < borders.size(); ++index) {
            Piece& piece =
                pieces_.emplace_back(Piece{{pointAt(borders[index - 1]), pointAt(borders[index])}});
            piece.isOpen = probe.MoveTo(piece.sides);
            if (!piece.isOpen) continue;
            for (const LedgeLink kind : kinds_) piece.landings[IndexOf(kind)] = probe.Find(kind);
        }
        lastOfKind_.fill(SIZE_MAX);
        for (std::size_t index = 0; index < pieces_.size(); ++index) {
            for (const LedgeLink kind : kinds_)
                Add(kind, pieces_[index].sides, pieces_[index].landings[IndexOf(kind)]);
            if (pieces_[index].isOpen) ProbeSlivers(probe, index);
        }
    }

    /// Looks for ways that are narrower than a piece, of the kinds that neither it nor its neighbours have.
    void ProbeSlivers(LedgeProbe& probe, std::size_t index) {
        const std::size_t first = index > 0 ? index - 1 : 0;
        const auto near = std::span(pieces_).subspan(first, std::min(index + 2, pieces_.size()) - first);
        Kinds lacking;
        for (const LedgeLink kind : kinds_) {
            const auto has = [&](const Piece& piece) { return piece.landings[IndexOf(kind)].has_value(); };
            if (std::ranges::none_of(near, has) && HasGroundFor(pieces_[index], kind))
                lacking.push_back(kind);
        }
        const auto [left, right] = pieces_[index].sides;
        const float count = std::ceil((right.z - left.z) / kSliver);
        for (int sliver = 0; sliver < static_cast<int>(count) && !lacking.empty(); ++sliver) {
            const auto sideAt = [&](int number) {
                return static_cast<float>(number) < count
                           ? Lerp(left, right, static_cast<float>(number) / count)
                           : right;
            };
            const std::array sides{sideAt(sliver), sideAt(sliver + 1)};
            if (!probe.MoveTo(sides)) continue;
            for (const LedgeLink kind : lacking) Add(kind, sides, probe.Find(kind));
        }
    }

    /// Whether there is any ground before a piece at a height that this kind of link could lead to.
    [[nodiscard]] bool HasGroundFor(const Piece& piece, LedgeLink kind) const {
        const Box3f reach = LandingZone(*plan_, *limits_, kind, piece.sides);
        return !reach.IsEmpty() && std::ranges::any_of(view_.ground, [&](const LocalFacet& facet) {
            return facet.bounds.Overlaps(reach) && Touches({reach, kInset}, facet.corners);
        });
    }

    bool SavesLittle(const std::array<Vec3f, 2>& piece, const Landing& landing) {
        const Vec3f from = Lerp(piece[0], piece[1], 0.5F);
        const Vec3f to = Lerp(landing.sides[0], landing.sides[1], 0.5F);
        return walk_.Exists({triangle_, frame_.ToWorld(from)}, {landing.triangle, frame_.ToWorld(to)},
                            LongestNeedlessWalk(plan_->agent, Distance(from, to)));
    }

    /// Widens the last link of its kind by the piece, if that fits, and else begins one.
    void Add(LedgeLink kind, const std::array<Vec3f, 2>& piece, const std::optional<Landing>& landing) {
        if (!landing || (kind != LedgeLink::Jump && SavesLittle(piece, *landing))) return;
        std::size_t& last = lastOfKind_[IndexOf(kind)];
        if (last == SIZE_MAX || (*found_)[last].arc != landing->arc ||
            (*found_)[last].far.back() != landing->sides[0]) {
            last = found_->size();
            found_->push_back({kind, landing->arc, frame_, {piece[0]}, {landing->sides[0]}});
        }
        (*found_)[last].ledge.push_back(piece[1]);
        (*found_)[last].far.push_back(landing->sides[1]);
    }

    const WorkMesh* mesh_;
    const BakePlan* plan_;
    const LinkGeneration* limits_;
    Vector<FoundLink>* found_;
    ShortWalk walk_;
    LedgeView view_;
    WallFrame frame_;
    Kinds kinds_;  ///< Those that are still looked for.
    Vector<Piece> pieces_;
    std::uint32_t triangle_ = kNone;
    std::array<std::size_t, 3> lastOfKind_{};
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

    /// Probes from those walls of one tile whose links may reach into `zone`.
    void SearchTile(int x, int z, const Box3f& zone, Vector<FoundLink>& found) const {
        WallSearch search(*mesh_, *plan_, *limits_, found);
        Vector<std::uint32_t> walls;
        Box3f view;
        for (const std::uint32_t triangle : groundBins_.At(x, z)) {
            if (!IsCentredIn(triangle, x, z)) continue;
            for (std::uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
                const Box3f own = mesh_->Twin(edge) == kNone ? search.ViewFrom(edge) : Box3f{};
                if (own.IsEmpty() || !own.Overlaps(zone)) continue;
                walls.push_back(edge);
                view.Include(own);
            }
        }
        if (walls.empty()) return;
        const FacetIndex level(tiles_->FacetsIn(view));
        const FacetIndex ground(groundBins_.FacetsIn(view, [&](std::uint32_t triangle) {
            Facet facet = MeshFacet(*mesh_, triangle);
            facet.tag = triangle;
            return facet;
        }));
        for (const std::uint32_t edge : walls) search.Search(edge, ground, level);
    }

private:
    /// A triangle is listed for every tile that it touches, and in a finished mesh it may span many.
    [[nodiscard]] bool IsCentredIn(std::uint32_t triangle, int x, int z) const {
        const Facet facet = MeshFacet(*mesh_, triangle);
        const auto tileOf = [&](const std::array<double, 3>& at) {
            return static_cast<int>(std::floor((at[0] + at[1] + at[2]) / 3 / plan_->TileSize()));
        };
        return tileOf(facet.x) == x && tileOf(facet.z) == z;
    }

    const WorkMesh* mesh_;
    const BakePlan* plan_;
    const TileSet* tiles_;
    const LinkGeneration* limits_;
    PlanBins groundBins_;
};

/// The link between two borders of pieces.
LinkDesc Describe(const FoundLink& found, std::size_t first, std::size_t last) {
    const bool isClimb = found.kind == LedgeLink::Climb;
    const Vector<Vec3f>& from = isClimb ? found.far : found.ledge;
    const Vector<Vec3f>& to = isClimb ? found.ledge : found.far;
    return {.from = found.frame.ToWorld(Lerp(from[first], from[last], 0.5F)),
            .to = found.frame.ToWorld(Lerp(to[first], to[last], 0.5F)),
            .tag = kLinkTags[IndexOf(found.kind)],
            .traversal = isClimb ? LinkTraversalKind::Ladder : LinkTraversalKind::Jump,
            .fromSpan = found.frame.DirectionToWorld(from[last] - from[first]),
            .toSpan = found.frame.DirectionToWorld(to[last] - to[first]),
            .arc = isClimb ? std::nullopt : std::optional(found.arc),
            .hookingRadius = kHookingRadius};
}

/// Appends it as links whose edges are straight, which takes several where the far ground is uneven.
void AppendLinks(const FoundLink& found, Vector<LinkDesc>& links) {
    const Vector<Vec3f>& far = found.far;
    const auto isStraight = [&](std::size_t first, std::size_t last) {
        const float slope = (far[last].y - far[first].y) / (far[last].z - far[first].z);
        return std::ranges::all_of(std::span(far).subspan(first, last - first), [&](Vec3f point) {
            return std::abs(far[first].y + slope * (point.z - far[first].z) - point.y) <= kMostSag;
        });
    };
    for (std::size_t first = 0, last = 1; last < far.size(); ++last) {
        if (last + 1 < far.size() && isStraight(first, last + 1)) continue;
        links.push_back(Describe(found, std::exchange(first, last), last));
    }
}

/// Leaves out each narrow link that has a wider one of its kind beside it at both ends. Short walls, as on a
/// curved ledge, would otherwise crowd them.
Vector<LinkDesc> ThinOut(std::span<const FoundLink> links, float spacing, float floorReach) {
    const float near = spacing / 2;
    OrderedMultimap<std::pair<int, int>, const FoundLink*> bySquare;
    for (const FoundLink& link : links) {
        const Vec3f middle = link.Middle(link.ledge);
        const SquareRange square = SquareRange::Under({middle, middle}, near);
        bySquare.emplace(std::pair(square.firstX, square.firstZ), &link);
    }
    // Equal widths are put in an order that follows no direction, or only the last of a row would stay.
    const auto rank = [](const FoundLink& link) {
        const Point at = ToLattice(link.Middle(link.ledge));
        const std::uint32_t mixed =
            static_cast<std::uint32_t>(at.x) * 0x9E3779B1U ^ static_cast<std::uint32_t>(at.z) * 0x85EBCA6BU;
        return std::pair(static_cast<int>(link.Width() / kShortestWall), std::rotl(mixed, 13) * 0xC2B2AE35U);
    };
    const auto isBeside = [&](Vec3f a, Vec3f b) {
        return PlanDistance(a, b) < near && std::abs(a.y - b.y) < floorReach;
    };
    const auto hasBetter = [&](const FoundLink& link) {
        const Vec3f middle = link.Middle(link.ledge);
        const SquareRange range = SquareRange::Under({middle, middle}, near, near);
        for (int x = range.firstX; x <= range.lastX; ++x) {
            const auto isBetter = [&](const auto& entry) {
                const FoundLink& other = *entry.second;
                return other.kind == link.kind && rank(other) > rank(link) &&
                       isBeside(other.Middle(other.ledge), middle) &&
                       isBeside(other.Middle(other.far), link.Middle(link.far));
            };
            if (std::any_of(bySquare.lower_bound({x, range.firstZ}), bySquare.upper_bound({x, range.lastZ}),
                            isBetter)) {
                return true;
            }
        }
        return false;
    };
    Vector<LinkDesc> kept;
    for (const FoundLink& link : links) {
        if (link.Width() >= spacing / 8 || !hasBetter(link)) AppendLinks(link, kept);
    }
    return kept;
}

}  // namespace

Result<Vector<LinkDesc>> GenerateLinks(const WorkMesh& mesh, const BakePlan& plan, const TileSet& tiles,
                                       const BakeSettings& settings,
                                       const std::optional<LatticeRectangle>& starts) {
    const Box3f zone = starts ? Grown(starts->Column(), settings.generatedLinks.spacing / 2, 0) : kEverywhere;
    const LinkFinder finder(mesh, plan, tiles, settings.generatedLinks);
    const SquareRange& squares = tiles.Squares();
    const std::size_t rowCount = squares.Count() / squares.Width();
    Vector<Vector<FoundLink>> rows(rowCount);
    Vector<Status> outcomes(rowCount);
    RunJobs(settings.jobs, rowCount, [&](std::size_t row, unsigned /*worker*/) {
        outcomes[row] = Guarded([&]() -> Status {
            for (int x = squares.firstX; x <= squares.lastX; ++x) {
                finder.SearchTile(x, squares.firstZ + static_cast<int>(row), zone, rows[row]);
            }
            return {};
        });
    });
    Vector<FoundLink> found;
    for (std::size_t row = 0; row < rowCount; ++row) {
        if (!outcomes[row]) return outcomes[row].GetError();
        found.insert(found.end(), rows[row].begin(), rows[row].end());
    }
    return LinksThatStartIn(ThinOut(found, settings.generatedLinks.spacing, plan.floorReach), starts);
}

bool HasGeneratedTag(const LinkDesc& link) {
    return std::ranges::any_of(kLinkTags, [&](const char* name) { return link.tag.GetName() == name; });
}

Vector<LinkDesc> LinksThatStartIn(std::span<const LinkDesc> links,
                                  const std::optional<LatticeRectangle>& starts) {
    if (!starts) return {links.begin(), links.end()};
    Vector<LinkDesc> own;
    for (const LinkDesc& link : links) {
        if (auto inside = ClipLink(link, starts->min, starts->max).inside) own.push_back(*std::move(inside));
    }
    return own;
}

}  // namespace wend::detail
