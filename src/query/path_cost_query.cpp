#include "wend/query/path_cost_query.h"

#include "core/memory/heap_bytes.h"
#include "logic/volume_behind_tag.h"
#include "mesh/link_lanes.h"
#include "query/scratch.h"
#include "walk/shape_flood.h"
#include "walk/standing.h"
#include "wend/core/detail/arithmetic.h"
#include "wend/core/detail/memory.h"

namespace wend {
namespace detail {
namespace {

struct PathWalkerMemory {
    Vector<RayPiece> rayPieces;
    /// The faces that the walker may be in. Under transitions that is one, which the points give.
    Vector<std::uint32_t> faces;
    ShapeFlood flood;
    Vector<PathPoint> points;
    SideChooser sides;

    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return detail::HeapBytes(rayPieces, faces, flood, points, sides);
    }
};

/// Goes along a path an edge at a time. Each step returns Clear, or why it cannot be taken.
class PathWalker {
public:
    PathWalker(const Database& database, const Rules& rules, const HookingTolerance& hooking,
               ComputeCostMode costMode, PathWalkerMemory& memory, Vector<PathPiece>& pieces)
        : database_(database),
          rules_(rules),
          mesh_(Live(*rules.mesh)),
          hooking_(hooking),
          costMode_(costMode),
          memory_(memory),
          pieces_(pieces) {}

    RayResult Start(const PathPoint& point) {
        const Vec3f position = point.position;
        here_ = {kNone, ToLattice(position), position.y};
        Footing footing;
        const auto failure = Stand<RayResult>(rules_, {position, point.triangle}, hooking_, footing);
        if (failure != RayResult::NotDone) return failure;
        // As for a ray, a start within the slack of allowed ground stays where it is.
        const Point asked = std::exchange(here_, footing.location).plan;
        if (Norm(here_.plan - asked) <= SlackAt(asked) + 1) here_.plan = asked;
        memory_.faces.clear();
        for (const std::uint32_t face : FacesAround(rules_.Layer(), footing.face, here_.plan, Slack())) {
            if (IsUsable(rules_.FaceCost(face))) memory_.faces.push_back(face);
        }
        if (rules_.ChecksTransitions()) memory_.faces.assign(1, footing.face);
        isAtStart_ = true;
        return RayResult::Clear;
    }

    RayResult WalkTo(std::size_t edge, Vec3f from, const PathPoint& point) {
        if (!here_) return RayResult::Blocked;
        const Vec3f to = point.position;
        const Ray ray{memory_.faces.front(),
                      here_.plan,
                      ToLattice(to),
                      true,
                      rules_.ChecksTransitions(),
                      FaceToEndIn(rules_, to, point.triangle, hooking_)};
        const Walk walk = Trace(ray, to.y);
        if (walk.outcome == WalkOutcome::InvalidCost || !AppendPieces(edge, ray, to.y - from.y))
            return RayResult::InvalidCost;
        here_ = EndOfWalk(rules_, walk, ray.from, ray.to);
        if (walk.outcome == WalkOutcome::Arrived)
            return IsOnFloorOf(mesh_, here_, to.y, hooking_) ? RayResult::Clear : RayResult::WrongFloor;
        if (walk.edge != kNone && !rules_.Layer().edges[walk.edge].IsWall())
            hitTag_ = &TagOfFace(rules_.Layer().edges[walk.edge].neighbour);
        return RayResult::Blocked;
    }

    RayResult TakeLink(std::size_t edge, LinkId link, Vec3f to) {
        if (mesh_.links.FindWide(link) != nullptr) return TakeLane(edge, link, to);
        const LinkArc* arc = here_ ? FindArcOnGround(link, to) : FindArc(node_, link, to);
        if (arc == nullptr) return RayResult::Blocked;
        const std::uint32_t start = std::exchange(node_, arc->to);
        return Cross(edge, mesh_.links.View(start, *arc), arc->isOpen, arc->cost,
                     mesh_.links.nodes[start].ground, mesh_.links.nodes[arc->to].ground);
    }

    [[nodiscard]] Vec3f Position() const { return here_.Position(); }
    [[nodiscard]] const NavTag* HitTag() const { return hitTag_; }

private:
    RayResult TakeLane(std::size_t edge, LinkId link, Vec3f to) {
        const std::optional<LinkLane> lane = here_ ? FindLane(mesh_, link, Position(), to) : std::nullopt;
        if (!lane || !IsAt(lane->entry.Position(), Position()) || !IsAt(lane->exit.Position(), to) ||
            std::ranges::count(FacesInReach(), rules_.FaceOf(lane->entry.triangle)) == 0)
            return RayResult::Blocked;
        return Cross(edge, lane->View(), lane->IsOpen(), lane->Cost(), lane->entry, lane->exit);
    }

    /// `start` and `end` are none in the air.
    RayResult Cross(std::size_t edge, const NavGraphEdge& link, bool isOpen, float cost,
                    const Location& start, const Location& end) {
        const NavTag& tag = link.GetNavTag();
        const float multiplier = isOpen ? rules_.LinkCost(link) : kForbidden;
        const NavTag& left = here_ ? TagUnder(start) : *pieces_.back().tag;
        if (!IsUsable(multiplier) || !rules_.MayEnter(left, tag, link.GetStart()))
            return Refuse(tag, multiplier);
        if (end) {
            const std::uint32_t face = rules_.FaceOf(end.triangle);
            const float landing = rules_.FaceCost(face);
            if (!IsUsable(landing) || !rules_.MayEnter(tag, TagUnder(end), link.GetEnd()))
                return Refuse(TagUnder(end), landing);
            memory_.faces.assign(1, face);
        }
        pieces_.push_back({edge,
                           link.GetStart(),
                           link.GetEnd(),
                           &tag,
                           link.GetId(),
                           {},
                           multiplier,
                           cost * multiplier,
                           link.GetTraversal()});
        here_ = {end.triangle, ToLattice(link.GetEnd()), link.GetEnd().y};
        isAtStart_ = false;
        return RayResult::Clear;
    }

    /// The faces from which the walker may enter a link.
    std::span<const std::uint32_t> FacesInReach() {
        const double reach = hooking_.sideways * kUnitsPerMetre + Slack();
        memory_.flood.Cover(rules_, memory_.faces, GrowingDisk{here_.plan}, reach * reach);
        return memory_.flood.Faces();
    }

    [[nodiscard]] double Slack() const { return SlackAt(here_.plan); }
    [[nodiscard]] const NavTag& TagOfFace(std::uint32_t face) const {
        return mesh_.TagOf(rules_.Layer().faces[face]);
    }
    [[nodiscard]] const NavTag& TagUnder(const Location& ground) const {
        return TagOfFace(rules_.FaceOf(ground.triangle));
    }
    RayResult Refuse(const NavTag& tag, float multiplier) {
        hitTag_ = &tag;
        return multiplier == kInvalidCost ? RayResult::InvalidCost : RayResult::Blocked;
    }

    /// Walks a ray from the faces that the walker may be in, and moves those to its end, at height `y`.
    Walk Trace(Ray ray, float y) {
        Walk walk = TraceRay(rules_, ray, memory_.rayPieces);
        if (EndsOnOtherFloor(rules_, ray, walk, y, hooking_)) {
            ray.toFace = kNone;
            walk = TraceRay(rules_, ray, memory_.rayPieces);
        }
        const bool isFirst = std::exchange(isAtStart_, false);
        if (walk.outcome != WalkOutcome::Arrived) return walk;
        if (!ray.continues) {
            // Where two walls touch at the start, the ray knows which side was meant.
            if (isFirst) memory_.faces.push_back(memory_.rayPieces.front().face);
            if (CarryFaces(ray)) return walk;
            // The ray started on ground that the path cannot have come to.
            ray.continues = true;
            walk = TraceRay(rules_, ray, memory_.rayPieces);
        }
        memory_.faces.assign(1, walk.face);
        return walk;
    }

    /// Moves the possible faces to the end of the ray. If it leads from none of them, they stay.
    bool CarryFaces(const Ray& ray) {
        const MovingDisk band{{ray.from, ray.to}, std::max(Slack(), SlackAt(ray.to))};
        memory_.flood.Cover(rules_, memory_.faces, band, band.GetLength());
        const auto isAtEnd = [&](std::uint32_t face) {
            return IsNearFace(rules_.Layer(), face, ray.to, SlackAt(ray.to));
        };
        if (std::ranges::none_of(memory_.flood.Faces(), isAtEnd)) return false;
        memory_.faces.clear();
        std::ranges::copy_if(memory_.flood.Faces(), std::back_inserter(memory_.faces), isAtEnd);
        return true;
    }

    /// False if a slope has an invalid price.
    bool AppendPieces(std::size_t edge, const Ray& ray, float rise) {
        const double run = Norm(ray.to - ray.from) / kUnitsPerMetre;
        const auto positionAt = [&](std::uint32_t face, double along) {
            return LocateInFace(mesh_, rules_.Layer(), face, PointAlong(ray.from, ray.to, along)).Position();
        };
        double cost = 0;
        for (const RayPiece& part : memory_.rayPieces) {
            if (part.end <= part.begin) continue;
            const Vec3f to = positionAt(part.face, part.end);
            const double share = part.end - part.begin;
            const double plainCost = costMode_ == ComputeCostMode::AlongSurface
                                         ? PriceSlope(share * run, to.y - positionAt(part.face, part.begin).y)
                                         : share * PriceSlope(run, rise);
            if (plainCost < 0) return false;
            const Surface& surface = mesh_.surfaces[rules_.Layer().faces[part.face].surface];
            const VolumeId volume = VolumeBehindTag(database_, surface);
            const bool goesOn = !pieces_.empty() && pieces_.back().edge == edge &&
                                pieces_.back().tag == surface.tag && pieces_.back().volume == volume &&
                                pieces_.back().costMultiplier == part.multiplier;
            if (!goesOn) {
                cost = 0;
                pieces_.push_back(
                    {edge, positionAt(part.face, part.begin), {}, surface.tag, {}, volume, part.multiplier});
            }
            cost += plainCost * part.multiplier;
            pieces_.back().to = to;
            pieces_.back().cost = static_cast<float>(cost);
        }
        return true;
    }

    /// What a straight walk costs at a multiplier of 1. Negative if its slope has an invalid price.
    [[nodiscard]] double PriceSlope(double run, double rise) const {
        return Sqrt(run * run + rise * rise) * rules_.SlopeCost(run, rise);
    }

    [[nodiscard]] bool IsAt(Vec3f end, Vec3f position) const {
        const Point plan = ToLattice(position);
        const float rise = end.y - position.y;
        return Norm(ToLattice(end) - plan) <= hooking_.sideways * kUnitsPerMetre + SlackAt(plan) &&
               rise <= hooking_.up + kMetresPerUnit && -rise <= hooking_.down + kMetresPerUnit;
    }

    [[nodiscard]] const LinkArc* FindArc(std::uint32_t node, LinkId link, Vec3f to) const {
        for (const LinkArc& arc : mesh_.links.nodes[node].arcs) {
            if (arc.id == link && IsAt(mesh_.links.nodes[arc.to].position, to)) return &arc;
        }
        return nullptr;
    }

    /// Also sets the node that the arc leaves.
    const LinkArc* FindArcOnGround(LinkId link, Vec3f to) {
        const LinkArc* found = nullptr;
        for (const std::uint32_t face : FacesInReach()) {
            mesh_.ForEachLinkNode(rules_.Layer(), face, [&](std::uint32_t node) {
                const LinkArc* arc =
                    IsAt(mesh_.links.nodes[node].position, Position()) ? FindArc(node, link, to) : nullptr;
                if (arc == nullptr || (found != nullptr && found->isOpen)) return;
                found = arc;
                node_ = node;
            });
        }
        return found;
    }

    const Database& database_;
    const Rules& rules_;
    const LiveMesh& mesh_;
    const HookingTolerance& hooking_;
    ComputeCostMode costMode_;
    PathWalkerMemory& memory_;
    Vector<PathPiece>& pieces_;
    Location here_;               ///< Without a triangle in the air.
    std::uint32_t node_ = kNone;  ///< Where the last link led.
    bool isAtStart_ = true;
    const NavTag* hitTag_ = nullptr;
};

}  // namespace
}  // namespace detail

RayResult PathCostQueryBase::Price(std::uint64_t& steps, WorkingMemory& memory) {
    using namespace detail;
    pieces_.clear();
    cost_ = 0;
    passedEdges_ = 0;
    hitTag_ = nullptr;
    arrival_ = {};
    auto& walkerMemory = detail::Access::GetScratch(memory).Get<PathWalkerMemory>();
    Vector<PathPoint>& points = walkerMemory.points;
    points.assign(path_.Points().begin(), path_.Points().end());
    RayResult result = CheckInput(!points.empty() && escapeEdges_ <= path_.EdgeCount() &&
                                  std::ranges::all_of(points, IsInRange, &PathPoint::position));
    if (result != RayResult::NotDone) return result;

    Rules rules = escapeEdges_ == 0
                      ? GetRules()
                      : Rules{&detail::Access::GetMesh(GetGround()), &kLogicTable<DefaultTraverseLogic>};
    walkerMemory.sides.Choose(GetRules(), GetHookingTolerance(), std::span(points).subspan(escapeEdges_));
    PathWalker walker(*GetDatabase(), rules, GetHookingTolerance(), costMode_, walkerMemory, pieces_);
    result = walker.Start(points[0]);
    while (result == RayResult::Clear && passedEdges_ < path_.EdgeCount()) {
        const PathPoint& from = points[passedEdges_];
        const PathPoint& to = points[passedEdges_ + 1];
        result = from.link ? walker.TakeLink(passedEdges_, from.link, to.position)
                           : walker.WalkTo(passedEdges_, from.position, to);
        if (result != RayResult::Clear || ++passedEdges_ != escapeEdges_) continue;
        rules = GetRules();
        result = walker.Start(to);
    }
    double cost = 0;
    for (PathPiece& piece : pieces_) {
        if (costMode_ == ComputeCostMode::Off) piece.cost = 0;
        cost += piece.cost;
    }
    cost_ = static_cast<float>(cost);
    arrival_ = walker.Position();
    hitTag_ = walker.HitTag();
    Spend(steps, pieces_.size());
    return result;
}

}  // namespace wend
