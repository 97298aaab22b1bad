#include "bot/follow/path_survey.h"

#include <algorithm>

#include "bot/follow/placement.h"
#include "bot/follow/route_sides.h"
#include "mesh/link_lanes.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// A smaller rise in cost is rounding.
constexpr double kDearerFactor = 1.001;
/// A search and a survey may round the same border differently.
constexpr double kDearerAllowance = 0.02;
/// So that the mean over what is left of an edge is never one over nothing.
constexpr float kLastShare = 0.9999F;

/// The sum of share times multiplier over an edge from `share` on.
double SumFrom(std::span<const CostStretch> stretches, std::uint32_t edge, float share) {
    double sum = 0;
    for (auto stretch = std::ranges::lower_bound(stretches, edge, {}, &CostStretch::edge);
         stretch != stretches.end() && stretch->edge == edge; ++stretch) {
        if (stretch->end <= share) continue;
        sum += static_cast<double>(stretch->end - share) * stretch->multiplier;
        share = stretch->end;
    }
    return sum;
}

/// Whether one face leads to another over allowed ground within the slack of a point.
bool AreJoinedAt(const Rules& rules, std::uint32_t face, std::uint32_t other, Point at) {
    const FaceLayer& layer = rules.Layer();
    const FaceList joined =
        FacesAround(layer, face, at, 2 * SlackAt(at), [&](std::uint32_t, std::uint32_t edge) {
            return IsUsable(rules.FaceCost(layer.edges[edge].neighbour));
        });
    return std::ranges::find(joined, other) != joined.end();
}

class Surveyor {
public:
    Surveyor(BotRecord& bot, BotWorkspace& workspace)
        : bot_(bot),
          detail_(*bot.detail),
          mesh_(Live(*bot.rules.mesh)),
          points_(bot.Points()),
          pieces_(workspace.pieces),
          stretches_(workspace.stretches),
          firstEdge_(bot.course.next == 0 ? 0 : bot.course.next - 1),
          share_(bot.course.next == 0 ? 0 : ShareOfEdge(bot)) {}

    void Run() {
        stretches_.clear();
        detail_.cells.clear();
        for (std::uint32_t edge = firstEdge_; edge + 1 < points_.size(); ++edge) {
            if (!(points_[edge].link ? SurveyLink(edge) : SurveyWalk(edge))) {
                Block(bot_, Blockage::OnPath, obstruction_);
                return;
            }
        }
        if (bot_.survey.blockage == Blockage::OnPath) bot_.survey.Unblock();
        const double cost = CostOfRest(stretches_, share_);
        if (detail_.stretches.empty() ? IsDearerThanStated()
                                      : cost > CostOfRest(detail_.stretches, share_) * kDearerFactor) {
            bot_.survey.isDearer = true;
            bot_.Raise({.kind = BotEventKind::CostChanged,
                        .position = bot_.stance.reported,
                        .cost = static_cast<float>(cost)});
        }
        detail_.stretches = stretches_;
    }

private:
    /// A path from elsewhere may state any costs, so they count only if its ground has changed meanwhile.
    [[nodiscard]] bool IsDearerThanStated() const {
        if (!IsPathTouched(bot_, detail_.statedRevision)) return false;
        double stated = 0;
        for (const PathPoint& point : points_.subspan(firstEdge_)) stated += point.cost;
        return CostOfRest(stretches_, 0) > stated * kDearerFactor + kDearerAllowance;
    }

    [[nodiscard]] double CostOfRest(std::span<const CostStretch> stretches, float share) const {
        double cost = 0;
        for (std::uint32_t edge = firstEdge_; edge + 1 < points_.size(); ++edge) {
            const float length = Distance(points_[edge].position, points_[edge + 1].position);
            const auto first = std::ranges::lower_bound(stretches, edge, {}, &CostStretch::edge);
            if (first == stretches.end()) break;
            cost += SumFrom(stretches, edge, edge == firstEdge_ ? share : 0) *
                    (points_[edge].link ? 1 : length * first->slopeCost);
        }
        return cost;
    }

    void NoteCell(std::uint32_t cell, std::uint32_t edge) {
        if (detail_.cells.empty() || detail_.cells.back().cell != cell) detail_.cells.push_back({cell});
        detail_.cells.back().lastEdge = edge;
    }

    [[nodiscard]] std::uint32_t FaceUnder(const PathPoint& point) const {
        if (mesh_.IsLive(point.triangle)) return bot_.rules.FaceOf(point.triangle.index);
        const Location location =
            Hook(mesh_, point.position, {bot_.settings.hooking.up, bot_.settings.hooking.down, 0});
        return location ? bot_.rules.FaceOf(location.triangle) : kNone;
    }

    [[nodiscard]] bool HasSides(std::uint32_t edge) const {
        return bot_.rules.ChecksTransitions() && edge >= detail_.escapeEdges;
    }

    bool SurveyWalk(std::uint32_t edge) {
        if (face_ == kNone || (HasSides(edge) && mesh_.IsLive(points_[edge].triangle)))
            face_ = FaceUnder(points_[edge]);
        if (Trace(edge, 0)) {
            if (edge == 0 && !HasSides(edge)) TakeSideOfPath();
            return true;
        }
        if (edge != firstEdge_ || share_ <= reached_) return false;

        // What is in the way lies behind the bot, so start again level with it.
        const Point level =
            PointAlong(ToLattice(points_[edge].position), ToLattice(points_[edge + 1].position), share_);
        const Walk walk = WalkRayCompiled(WithoutPolicy(bot_.rules),
                                          {bot_.stance.face, bot_.stance.position.Lattice(), level});
        face_ = walk.outcome == WalkOutcome::Arrived ? walk.face : kNone;
        stretches_.clear();
        return Trace(edge, share_);
    }

    /// Where two walls touch, a bot on that very point is on both sides of them, and its path says which.
    void TakeSideOfPath() {
        const Vec3f start = points_[0].position;
        if (bot_.task.isEscaping || pieces_.empty() || Length(bot_.OffsetTo(start)) > ExactReach(bot_))
            return;
        if (std::fabs(start.y - bot_.stance.y) <= kSameFloorHeight) StandInFace(bot_, pieces_.front().face);
    }

    /// Whether the ray began on ground that only touches that where the last one ended.
    [[nodiscard]] bool IsCutOffAtStart(const Rules& rules, const Ray& ray) const {
        if (pieces_.empty() || pieces_.front().face == ray.face) return false;
        return !AreJoinedAt(rules, ray.face, pieces_.front().face, ray.from);
    }

    /// Walks an edge from `begin` on, starting in `face_`.
    bool Trace(std::uint32_t edge, float begin) {
        const Vec3f from = points_[edge].position;
        const Vec3f to = points_[edge + 1].position;
        obstruction_ = {.kind = BotEventKind::Blocked, .position = Lerp(from, to, begin)};
        reached_ = begin;
        if (face_ == kNone) return false;
        const Rules rules = edge < detail_.escapeEdges ? WithoutPolicy(bot_.rules) : bot_.rules;
        const FaceLayer& layer = rules.Layer();
        Ray ray{face_, PointAlong(ToLattice(from), ToLattice(to), begin), ToLattice(to), true};
        if (HasSides(edge)) {
            ray.continues = begin == 0;
            ray.toFace = FaceToEndIn(rules, to, points_[edge + 1].triangle, bot_.settings.hooking);
        }
        const float slopeCost = rules.SlopeCost(PlanDistance(from, to), to.y - from.y);
        if (!IsUsable(slopeCost)) return false;
        Walk walk = TraceRay(rules, ray, pieces_);
        if (!ray.continues && edge > firstEdge_ && edge != detail_.escapeEdges &&
            IsCutOffAtStart(rules, ray)) {
            ray.continues = true;
            walk = TraceRay(rules, ray, pieces_);
        }
        if (walk.outcome == WalkOutcome::Arrived && mesh_.IsLive(points_[edge + 1].triangle) &&
            std::fabs(LocateInFace(mesh_, layer, walk.face, ray.to).y - to.y) > kSameFloorHeight) {
            // From the corner of a ramp, one line in plan can lead onto two floors.
            Ray toOwnFloor = ray;
            toOwnFloor.toFace = rules.FaceOf(points_[edge + 1].triangle.index);
            if (SweepRay(rules, toOwnFloor).outcome == WalkOutcome::Arrived)
                walk = TraceRay(rules, toOwnFloor, pieces_);
        }
        const auto shareOf = [&](double at) { return static_cast<float>(begin + at * (1 - begin)); };
        for (const RayPiece& piece : pieces_) {
            NoteCell(layer.faces[piece.face].cell, edge);
            const bool continues = !stretches_.empty() && stretches_.back().edge == edge &&
                                   stretches_.back().multiplier == piece.multiplier;
            if (!continues) stretches_.push_back({edge, 0, piece.multiplier, slopeCost});
            stretches_.back().end = shareOf(piece.end);
        }
        face_ = walk.face;
        reached_ = shareOf(walk.reached);
        const Location end =
            LocateInFace(mesh_, layer, walk.face, PointAlong(ray.from, ray.to, walk.reached));
        if (walk.outcome == WalkOutcome::Arrived) {
            if (IsOnFloorOf(mesh_, end, to.y, bot_.settings.hooking)) return true;
            // On a face that stands on edge, heights differ widely within the slack.
            const TriangleId own = points_[edge + 1].triangle;
            if (mesh_.IsLive(own) && AreJoinedAt(rules, walk.face, rules.FaceOf(own.index), ray.to))
                return true;
        }

        obstruction_.position = end.Position();
        if (walk.outcome == WalkOutcome::StartForbidden)
            obstruction_.tag = &mesh_.TagOf(layer.faces[walk.face]);
        if (walk.edge != kNone && !layer.edges[walk.edge].IsWall())
            obstruction_.tag = &mesh_.TagOf(layer.faces[layer.edges[walk.edge].neighbour]);
        return false;
    }

    /// The tag under an end of a link, whose cell is noted; null in the air.
    const NavTag* NoteEnd(const LinkEnd& end, std::uint32_t edge) {
        if (!mesh_.IsLive(end.triangle)) return nullptr;
        const Face& face = mesh_.triangles.faces[end.triangle.index];
        NoteCell(face.cell, edge);
        return &mesh_.TagOf(face);
    }

    /// Makes `link` describe the lane of a wide link that the path takes, if that is still there.
    bool NarrowToLane(LinkInfo& link, const PathPoint& entry, const PathPoint& exit) const {
        const std::optional<LinkLane> lane = FindLane(mesh_, entry.link, entry.position, exit.position);
        if (!lane || !lane->IsOpen()) return false;
        link.from = {lane->entry.Position(), mesh_.IdOf(lane->entry.triangle)};
        link.to = {lane->exit.Position(), mesh_.IdOf(lane->exit.triangle)};
        link.cost = lane->Cost();
        return true;
    }

    bool SurveyLink(std::uint32_t edge) {
        const PathPoint& start = points_[edge];
        face_ = kNone;
        obstruction_ = {.kind = BotEventKind::Blocked, .position = start.position, .traversal = {start.link}};
        LinkInfo link = detail_.Ground()->GetNavGraph().GetLink(start.link);
        if (link.state != LinkState::Open) return false;
        if (link.desc->IsWide()) {
            if (!NarrowToLane(link, start, points_[edge + 1])) return false;
        } else if (Distance(start.position, link.to.position) <
                   Distance(start.position, link.from.position)) {
            if (!link.desc->twoWay) return false;
            std::swap(link.from, link.to);
        }
        const Rules& rules = bot_.rules;
        const NavTag& tag = link.desc->tag;
        const NavTag* before = NoteEnd(link.from, edge);
        const NavTag* after = NoteEnd(link.to, edge);
        if (before == nullptr && after == nullptr) NoteCell(kNone, edge);
        if (before != nullptr && *before != tag && !rules.MayEnter(*before, tag, link.from.position))
            return false;
        if (after != nullptr && *after != tag && !rules.MayEnter(tag, *after, link.to.position)) return false;
        const float multiplier =
            rules.LinkCost({start.link, tag, link.from.position, link.to.position, link.desc->traversal});
        stretches_.push_back({edge, 1, link.cost * multiplier});
        return IsUsable(multiplier);
    }

    BotRecord& bot_;
    BotDetail& detail_;
    const LiveMesh& mesh_;
    std::span<const PathPoint> points_;
    Vector<RayPiece>& pieces_;
    Vector<CostStretch>& stretches_;
    std::uint32_t firstEdge_;
    float share_;
    std::uint32_t face_ = kNone;
    float reached_ = 0;
    BotEvent obstruction_;
};

}  // namespace

bool IsPathTouched(const BotRecord& bot, std::uint64_t since) {
    const Mesh& mesh = *bot.rules.mesh;
    return std::ranges::any_of(bot.detail->cells, [&](const CrossedCell& crossed) {
        return crossed.lastEdge + 1 >= bot.course.next && IsCellTouched(mesh, crossed.cell, since);
    });
}

void SurveyPath(BotRecord& bot, BotWorkspace& workspace) {
    if (bot.rules.ChecksTransitions()) RenewSides(bot, workspace);
    Surveyor(bot, workspace).Run();
    bot.detail->surveyedRevision = bot.rules.mesh->revision;
    if (bot.survey.isDue) ++bot.survey.requestedCount;
    bot.survey.isDue = false;
    ++bot.survey.count;
    bot.course.DoubtSight();
}

void ForgetSurvey(BotRecord& bot) {
    bot.survey = {.isDue = true,
                  .count = static_cast<std::uint16_t>(bot.survey.count + 1),
                  .requestedCount = static_cast<std::uint16_t>(bot.survey.requestedCount + 1)};
    bot.detail->stretches.clear();
    bot.detail->cells.clear();
}

void Block(BotRecord& bot, Blockage blockage, const BotEvent& event) {
    if (std::exchange(bot.survey.blockage, blockage) == Blockage::None) bot.Raise(event);
    bot.detail->blockedAt = event.position;
}

float ShareOfEdge(const BotRecord& bot) {
    const Vec2d start = Vec2d::Of(bot.course.edgeStart);
    const Vec2d along =
        Vec2d::Of(bot.course.aim.isWayBack ? bot.Points()[bot.course.next].position : bot.course.aim.point) -
        start;
    const double full = Dot(along, along);
    return full > 0 ? static_cast<float>(std::clamp(Dot(bot.stance.position - start, along) / full, 0.0, 1.0))
                    : 0;
}

float GreatestMultiplier(const BotDetail& detail, std::uint32_t edge) {
    float greatest = 0;
    float begin = 0;
    for (const CostStretch& stretch :
         std::ranges::equal_range(detail.stretches, edge, {}, &CostStretch::edge)) {
        // Ground that the edge only touches, as at a corner, does not count.
        const float length =
            PlanDistance(detail.path.Points()[edge].position, detail.path.Points()[edge + 1].position);
        if ((stretch.end - begin) * length > 2 * kSlack / kUnitsPerMetre)
            greatest = std::max(greatest, stretch.multiplier);
        begin = stretch.end;
    }
    return greatest;
}

float MeanMultiplier(const BotDetail& detail, std::uint32_t edge, float share) {
    share = std::min(share, kLastShare);
    return static_cast<float>(SumFrom(detail.stretches, edge, share) / (1 - share));
}

}  // namespace wend::detail
