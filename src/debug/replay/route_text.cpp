#include "debug/replay/route_text.h"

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

}  // namespace wend::detail
