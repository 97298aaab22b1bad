#include <algorithm>
#include <array>
#include <optional>

#include "core/maths/standard_floats.h"
#include "logic/volume_behind_tag.h"
#include "query/pinched_entries.h"
#include "walk/route_tracer.h"
#include "walk/sides.h"
#include "wend/core/detail/memory.h"
#include "wend/database/nav_graph.h"
#include "wend/query/path_tools.h"

namespace wend::detail {
namespace {

PathPiece PieceOfLink(const Database& database, std::size_t edge, const PathPoint& from,
                      const PathPoint& to) {
    const LinkInfo link = database.GetNavGraph().GetLink(from.link);
    if (!link) return {edge, from.position, to.position, nullptr, from.link, {}, 1, from.cost};
    const float cost =
        link.desc->IsWide() ? link.desc->cost.value_or(Distance(from.position, to.position)) : link.cost;
    const float multiplier = cost > 0 ? from.cost / cost : 1;
    return {edge, from.position, to.position, &link.desc->tag,     from.link,
            {},   multiplier,    from.cost,   link.desc->traversal};
}

bool IsSameGround(const PathPiece& a, const PathPiece& b) {
    return a.tag == b.tag && a.volume == b.volume && a.patch == b.patch;
}

bool ContinuesPiece(const PathPiece& last, const PathPiece& next) {
    return last.edge == next.edge && IsSameGround(last, next) && last.costMultiplier == next.costMultiplier;
}

/// Makes the steps of a path from its pieces, in order.
class StepWriter {
public:
    /// `behind` is the ground that the route comes from, or null if that is the ground that it starts on.
    StepWriter(Vec3f start, const PathPiece* behind) : steps_{{start}}, ground_(behind) {}

    void TakeLink(const PathPiece& piece) {
        const NavTag unknown("link");
        const NavTag& tag = piece.tag != nullptr ? *piece.tag : unknown;
        Label(piece.from, tag.GetLabel().empty() ? tag.GetName() : tag.GetLabel(),
              {piece.from, piece.link, {}, tag.GetSmartObjectId()});
        const bool isJump = piece.traversal == LinkTraversalKind::Jump;
        steps_.push_back({piece.to, isJump ? StepAction::Jump : StepAction::Custom, {}, piece.link});
        ground_ = &piece;
    }

    void Cross(const PathPiece& piece) {
        if (!HasLength(piece)) return;
        const bool isEntry = ground_ != nullptr && !IsSameGround(*ground_, piece);
        ground_ = &piece;
        if (!isEntry || piece.tag == nullptr || piece.tag->GetLabel().empty()) return;
        Label(
            piece.from, piece.tag->GetLabel(),
            {Lerp(piece.from, piece.to, 0.5F), {}, piece.volume, piece.tag->GetSmartObjectId(), piece.patch});
    }

    void WalkTo(Vec3f position) { steps_.push_back({position}); }
    Vector<PathStep> Finish() { return std::move(steps_); }

private:
    void Label(Vec3f position, const std::string& label, const StepSubject& subject) {
        if (!steps_.back().label.empty() || Distance(steps_.back().position, position) > kLeastEntryLength) {
            WalkTo(position);
        }
        steps_.back().label = label;
        steps_.back().subject = subject;
    }

    Vector<PathStep> steps_;
    const PathPiece* ground_;  ///< What the route was last on.
};

Vector<PathStep> StepsOfPieces(const Path& path, std::span<const PathPiece> pieces, const PathPiece* behind) {
    if (path.IsEmpty()) return {};
    StepWriter writer(path.Points().front().position, behind);
    auto piece = pieces.begin();
    for (std::size_t edge = 0; edge < path.EdgeCount(); ++edge) {
        for (; piece != pieces.end() && piece->edge == edge; ++piece) {
            if (piece->link) {
                writer.TakeLink(*piece);
            } else {
                writer.Cross(*piece);
            }
        }
        if (!path.IsLink(edge)) writer.WalkTo(path.Points()[edge + 1].position);
    }
    return writer.Finish();
}

/// The unlabelled, allowed ground whose border with the piece's own runs through this share of it; else null.
const Surface* PlainGroundBeside(const Rules& rules, const PathPiece& piece, float share) {
    const LiveMesh& mesh = Live(*rules.mesh);
    // On a hill, the place lies on the path's straight edge and not on the ground.
    const Location ground = Hook(mesh, Lerp(piece.from, piece.to, share), {2, 2, 0});
    if (!ground) return nullptr;
    const Surface* beside = nullptr;
    bool isOnPiece = false;
    for (const std::uint32_t face :
         FacesAround(rules.Layer(), rules.FaceOf(ground.triangle), ground.plan, SlackAt(ground.plan))) {
        const Surface& surface = mesh.surfaces[rules.Layer().faces[face].surface];
        isOnPiece = isOnPiece || surface.tag == piece.tag;
        if (surface.tag->GetLabel().empty() && IsUsable(rules.FaceCost(face))) beside = &surface;
    }
    return isOnPiece ? beside : nullptr;
}

/// A route that runs along the side of a door has not entered it, whichever side a ray counts.
void IgnoreBrushedLabels(const Rules& rules, std::span<PathPiece> pieces) {
    for (PathPiece& piece : pieces) {
        if (piece.link || piece.tag == nullptr || piece.tag->GetLabel().empty()) continue;
        const Surface* beside = PlainGroundBeside(rules, piece, 0.5F);
        if (beside == nullptr || PlainGroundBeside(rules, piece, 0.1F) == nullptr ||
            PlainGroundBeside(rules, piece, 0.9F) == nullptr)
            continue;
        piece.tag = beside->tag;
        piece.volume = {};
        piece.patch = {};
    }
}

/// What lies just behind a start on labelled ground. It tells a bot at a door from one that is in the
/// doorway.
std::optional<PathPiece> GroundBehindStart(const Database& database, const Rules& rules, const Path& path,
                                           std::span<const PathPiece> pieces) {
    constexpr float kLookBack = 0.1F;
    const auto first = std::ranges::find_if(pieces, HasLength);
    if (first == pieces.end() || first->link || first->tag == nullptr || first->tag->GetLabel().empty())
        return {};
    const PathPoint& start = path.Points().front();
    const Vec3f back = (first->from - first->to) * (kLookBack / PlanDistance(first->from, first->to));
    const std::array<PathPoint, 2> ends{{{start.position, start.triangle}, {start.position + back}}};
    for (const PathPiece& piece : SplitIntoPieces(database, rules, Path(ends))) {
        if (piece.tag != nullptr && HasLength(piece) && !IsSameGround(piece, *first)) return piece;
    }
    return {};
}

}  // namespace

Vector<PathPiece> SplitIntoPieces(const Database& database, const Rules& rules, const Path& path) {
    const StandardFloats floats;
    Vector<PathPiece> pieces;
    std::span<const PathPoint> points = path.Points();
    Vector<PathPoint> sided;
    if (rules.ChecksTransitions()) {
        sided.assign(points.begin(), points.end());
        SideChooser().Choose(rules, {}, sided);
        points = sided;
    }
    RouteTracer tracer(rules);
    RoutePlace place;
    for (std::size_t edge = 0; edge < path.EdgeCount(); ++edge) {
        const PathPoint& from = points[edge];
        const PathPoint& to = points[edge + 1];
        if (from.link) {
            pieces.push_back(PieceOfLink(database, edge, from, to));
            continue;
        }
        if (edge == 0 || path.IsLink(edge - 1)) place = tracer.Locate(from.position, from.triangle);
        place = tracer.Walk(place, to.position, to.triangle).end;
        if (tracer.Spans().empty())
            pieces.push_back({edge, from.position, to.position, nullptr, {}, {}, 1, from.cost});

        for (const RouteTracer::Span& span : tracer.Spans()) {
            const Surface& surface = rules.mesh->surfaces[span.surface];
            const double plainCost = (span.end - span.begin) * PlainCost(rules, from.position, to.position);
            PathPiece piece{edge,
                            Lerp(from.position, to.position, static_cast<float>(span.begin)),
                            Lerp(from.position, to.position, static_cast<float>(span.end)),
                            surface.tag,
                            {},
                            VolumeBehindTag(database, surface),
                            span.multiplier,
                            static_cast<float>(plainCost * span.multiplier)};
            if (!piece.volume) piece.patch = span.patch;
            if (pieces.empty() || !ContinuesPiece(pieces.back(), piece)) {
                pieces.push_back(piece);
            } else {
                pieces.back().to = piece.to;
                pieces.back().cost += piece.cost;
            }
        }
    }
    return pieces;
}

Vector<PathStep> ReadSteps(const Database& database, const Rules& rules, const Path& path) {
    const StandardFloats floats;
    Vector<PathPiece> pieces = SplitIntoPieces(database, rules, path);
    IgnoreBrushedLabels(rules, pieces);
    const std::optional<PathPiece> behind = GroundBehindStart(database, rules, path, pieces);
    AddPinchedEntries(database, rules, path, pieces);
    return StepsOfPieces(path, pieces, behind ? &*behind : nullptr);
}

Vector<PathStep> StepsOfPoints(const Path& path) {
    return StepsOfPieces(path, {}, nullptr);
}

}  // namespace wend::detail
