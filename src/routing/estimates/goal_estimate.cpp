#include "routing/estimates/goal_estimate.h"

#include "search/plan_length.h"
#include "wend/navdata/detail/nav_data_storage.h"

namespace wend::detail {
namespace {

/// With more shortcuts than this, measuring the way to each would cost more than it saves.
constexpr std::size_t kMostShortcuts = 8;

float MetresBetween(Point a, float y, const Location& b) {
    return Length(ToMetres(b.plan - a, b.y - y));
}

/// Calls `visit(stored, metres)` for stored vertices that a straight line on stored ground of one tag
/// joins to a location: those of its polygon, and where edits made these, those of its stored triangle.
template <class Visit>
void ForEachStoredCorner(const LiveMesh& mesh, const Location& location, const Visit& visit) {
    const Face& polygon = mesh.polygons.faces[mesh.polygonOfTriangle[location.triangle]];
    bool isCut = false;
    for (std::uint32_t edge = polygon.firstEdge; edge < polygon.EndEdge(); ++edge) {
        const Edge& corner = mesh.polygons.edges[edge];
        const std::uint32_t stored = mesh.vertices[corner.vertex].stored;
        isCut = isCut || stored == kNone;
        visit(stored,
              MetresBetween(corner.from,
                            mesh.HasOneHeight() ? location.y : mesh.HeightOf(mesh.polygons, edge), location));
    }
    if (!isCut) return;

    const LiveSector& sector = mesh.sectors[mesh.cellDetails[polygon.cell].sector];
    const NavDataStorage& data = Access::GetStorage(sector.data);
    const StoredCell& cell = mesh.StoredCellOf(polygon.cell);
    const StoredTriangle* holder = nullptr;
    for (const StoredTriangle& triangle :
         std::span(data.triangles).subspan(cell.firstTriangle, cell.triangleCount)) {
        const auto corner = [&](unsigned k) {
            return data.vertices[triangle.vertex[k]].plan - location.plan;
        };
        if (Cross(corner(0), corner(1)) < 0 || Cross(corner(1), corner(2)) < 0 ||
            Cross(corner(2), corner(0)) < 0)
            continue;
        if (holder != nullptr) return;
        holder = &triangle;
    }
    if (holder == nullptr) return;
    for (const std::uint32_t vertex : holder->vertex)
        visit(sector.firstStoredVertex + vertex,
              MetresBetween(data.vertices[vertex].plan, data.vertices[vertex].y, location));
}

}  // namespace

void GoalEstimate::BeginInTheAir(const Rules& rules, const CostSurvey& survey, const Location& goal) {
    rules_ = &rules;
    goal_ = goal;
    leastSlopeCost_ = survey.leastSlopeCost;
    least_ = survey.least;
    landmarks_.table = nullptr;
    FindShortcuts();
}

void GoalEstimate::Begin(const Rules& rules, const Guidance& guidance, const CostSurvey& survey,
                         const Location& goal, float trust) {
    BeginInTheAir(rules, survey, goal);
    isByVertex_ = true;
    byVertex_.Clear();
    Resume(rules);
    for (const CostSet* set : guidance.LandmarkSets()) {
        const LandmarkTable* table = set != nullptr ? set->LandmarksFor(Live(*rules.mesh)) : nullptr;
        if (table == nullptr || (survey.uniform > 0 && !table->isExact)) continue;
        const float plainScale = least_ > 0 ? least_ : 1;
        const float scale = set->isPlain ? plainScale : ScaleFor(*table);
        Landmarks candidate{table, table->unit * scale * (table->isExact ? 1 : trust)};
        if (scale == 0 || !Bracket(candidate, goal)) continue;
        landmarks_ = candidate;
        if (keptAlive_ != set->landmarks) keptAlive_ = set->landmarks;
        return;
    }
}

/// The largest factor by which the table's costs can be multiplied and still be below the policy's.
float GoalEstimate::ScaleFor(const LandmarkTable& table) const {
    if (rules_->logic->kind == LogicKind::PerTriangle || least_ == 0) return 0;
    const LiveMesh& mesh = Live(*rules_->mesh);
    float scale = HUGE_VALF;
    for (const Surface& surface : mesh.surfaces) {
        if (surface.triangleCount == 0) continue;
        const float multiplier = rules_->logic->tagCost(rules_->userData, *surface.tag);
        if (IsUsable(multiplier))
            scale = std::min(scale, leastSlopeCost_ * multiplier / table.costs.Of(surface.storedTag));
    }
    ForEachLinkCost(*rules_, [&](const NavTag& tag, float multiplier) {
        if (IsUsable(multiplier)) scale = std::min(scale, multiplier / table.costs.Of(mesh.FindTag(tag)));
    });
    return scale == HUGE_VALF ? 0 : scale;
}

bool GoalEstimate::Bracket(Landmarks& landmarks, const Location& goal) const {
    const LiveMesh& mesh = Live(*rules_->mesh);
    const LandmarkTable& table = *landmarks.table;
    const float multiplier =
        table.costs.Of(mesh.surfaces[mesh.triangles.faces[goal.triangle].surface].storedTag);
    landmarks.low.fill(0);
    landmarks.high.fill(LandmarkRows::kAbsent);
    bool isBracketed = false;
    bool isOnUnknownVertex = false;
    ForEachStoredCorner(mesh, goal, [&](std::uint32_t stored, float metres) {
        const std::uint16_t* row = table.rows.Find(stored);
        const float units = (metres * multiplier + table.error) / table.unit + 1;
        // Forbidden ground may divide such a vertex, and then its other corners speak for one side only.
        isOnUnknownVertex =
            isOnUnknownVertex || (row == nullptr && metres < kMetresPerUnit && table.hasForbidden);
        if (row == nullptr || !(units < LandmarkRows::kAbsent)) return;
        isBracketed = true;
        const Short8 margin = Short8::All(static_cast<std::uint16_t>(units));
        for (std::uint32_t first = 0; first < table.rows.Width(); first += 8) {
            const Short8 costs = Short8::Load(&row[first]);
            const Short8 high = Short8::Load(&landmarks.high[first]);
            Max(Short8::Load(&landmarks.low[first]), Excess(costs, margin)).Store(&landmarks.low[first]);
            Excess(high, Excess(high, CappedSum(costs, margin))).Store(&landmarks.high[first]);
        }
    });
    // From() needs the two in order, which rows from the point search need not be.
    for (std::uint32_t first = 0; first < table.rows.Width(); first += 8) {
        Max(Short8::Load(&landmarks.low[first]), Short8::Load(&landmarks.high[first]))
            .Store(&landmarks.high[first]);
    }
    return isBracketed && !isOnUnknownVertex;
}

void GoalEstimate::FindShortcuts() {
    const LinkTable& links = Live(*rules_->mesh).links;
    shortcutEntries_.clear();
    float leastAfterAny = HUGE_VALF;
    for (const LinkTable::ArcRef& shortcut : links.shortcuts) {
        const LinkArc& arc = links.nodes[shortcut.node].arcs[shortcut.arc];
        if (!IsUsable(rules_->LinkCost(links.View(shortcut.node, arc)))) continue;
        Point entry = ToLattice(links.nodes[shortcut.node].position);
        Point exit = ToLattice(links.nodes[arc.to].position);
        if (rules_->isReversed) std::swap(entry, exit);
        leastAfterAny = std::min(leastAfterAny, arc.cost + MetresOf(goal_.plan - exit));
        shortcutEntries_.emplace_back(entry, 0);
    }
    // A route with shortcuts walks to the first, and from the last it costs at least this.
    for (auto& [entry, left] : shortcutEntries_) left = leastAfterAny;
    hasManyShortcuts_ = shortcutEntries_.size() > kMostShortcuts;
}

float GoalEstimate::InTheAirWithShortcuts(Point p) const {
    float distance = MetresOf(goal_.plan - p);
    if (hasManyShortcuts_) {
        distance = std::min(distance, shortcutEntries_.front().second);
    } else {
        for (const auto& [entry, left] : shortcutEntries_)
            distance = std::min(distance, MetresOf(entry - p) + left);
    }
    return least_ > 0 ? least_ * distance : AskPolicy(distance);
}

float GoalEstimate::AskPolicy(float distance) const {
    const float bound = rules_->logic->heuristic(rules_->userData, distance);
    return IsUsable(bound) ? bound : 0;
}

float GoalEstimate::FromPoint(const FaceLayer& layer, std::uint32_t face, const Location& at,
                              float multiplier) {
    float bound = InTheAir(at.plan);
    for (std::uint32_t edge = layer.faces[face].firstEdge; edge < layer.faces[face].EndEdge(); ++edge) {
        const float metres = MetresBetween(layer.edges[edge].from, rules_->mesh->HeightOf(layer, edge), at);
        bound = std::max(bound, FromVertex(layer.edges[edge]) - leastSlopeCost_ * multiplier * metres);
    }
    return bound;
}

}  // namespace wend::detail
