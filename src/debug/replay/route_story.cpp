#include "debug/replay/route_story.h"

#include <algorithm>
#include <utility>

#include "bot/bot_access.h"
#include "wend/query/path_tools.h"

namespace wend::detail {
namespace {

Vector<PathPiece> PiecesAsStated(const Path& path) {
    Vector<PathPiece> pieces;
    pieces.reserve(path.EdgeCount());
    for (std::size_t edge = 0; edge < path.EdgeCount(); ++edge)
        pieces.push_back({.to = path.Points()[edge + 1].position, .cost = path.Points()[edge].cost});
    return pieces;
}

/// SplitIntoPieces() takes the cost of a link from the path, which may be older than the link's tag.
void PriceLinkAnew(const Database& database, const Rules& rules, PathPiece& piece) {
    const LinkInfo link = database.GetNavGraph().GetLink(piece.link);
    if (!link) return;
    const float multiplier =
        rules.LinkCost({piece.link, link.desc->tag, piece.from, piece.to, piece.traversal});
    piece.costMultiplier = IsUsable(multiplier) ? multiplier : 1;
    piece.cost = piece.costMultiplier *
                 (link.desc->IsWide() ? link.desc->cost.value_or(Distance(piece.from, piece.to)) : link.cost);
}

/// The triangles of a path's points change with edits that leave the route as it is.
bool IsSameRoute(const Path& a, const Path& b) {
    return std::ranges::equal(a.Points(), b.Points(), {}, &PathPoint::position, &PathPoint::position);
}

}  // namespace

JsonObject DescribePieces(const Database* database, const Rules& rules, const Path& path, ReplayTags& tags) {
    JsonList pieces;
    for (PathPiece& piece :
         database != nullptr ? SplitIntoPieces(*database, rules, path) : PiecesAsStated(path)) {
        if (database != nullptr && piece.link) PriceLinkAnew(*database, rules, piece);
        pieces.Add(JsonCoordinates(piece.to) + "," + std::to_string(tags.IndexOf(piece.tag)) +
                   (piece.link ? ",1," : ",0,") + JsonRatio(piece.costMultiplier) + "," +
                   JsonRatio(piece.cost));
    }
    return JsonObject()
        .Place("from", path.IsEmpty() ? Vec3f{} : path.Points().front().position)
        .List("pieces", pieces);
}

bool RouteStory::Record(const ReplayFrame& frame, const Bot& bot, bool hasSearched) {
    bot.GetCurve().ToPath(outline_);
    const Path& path = outline_.IsEmpty() ? bot.GetPath() : outline_;
    const bool isNew = hasSearched || !IsSameRoute(path, path_);
    const std::pair pricing(frame.epoch, RecordOf(bot)->survey.count);
    const bool isStale = std::exchange(pricedFor_, pricing) != pricing && !path.IsEmpty();
    if (!isNew && !isStale) return false;
    std::string pieces = DescribePieces(bot.GetDatabase(), RulesOf(bot), path, frame.tags).ToString();
    if (!isNew && pieces == pieces_) return false;
    pieces_ = std::move(pieces);
    if (isNew) {
        path_ = path;
        plannedAt_ = frame.time;
    }
    routes_.Add(
        JsonObject().Time("time", frame.time).Time("planned", plannedAt_).Raw("route", pieces_).ToString());
    return isNew && !path.IsEmpty();
}

}  // namespace wend::detail
