#include "routing/margins/margin_keeper.h"

#include <algorithm>

#include "routing/margins/rib_easing.h"
#include "routing/margins/rib_spikes.h"
#include "walk/own_side.h"

namespace wend::detail {

void MarginKeeper::Begin(const Rules& rules, ReadLog& log, const Route& taut, const Margins& margins,
                         float bodyRadius) {
    ReserveForUsualRoute(taut_, route_, ribs_, spareRibs_, pieces_);
    margins_ = margins;
    bodyRadius_ = bodyRadius;
    taut_ = taut;
    route_.clear();
    phase_ = Phase::NextWalk;
    taken_ = first_ = finished_ = 0;

    // A search by tables has not looked at all the ground of its route, which must not change from here on.
    for (std::size_t index = 0; index < taut_.size(); ++index) {
        const Location& from = taut_[index].location;
        if (from) log.Read(rules.mesh->triangles.faces[from.triangle]);
        if (taut_[index].link || index + 1 == taut_.size()) continue;
        TraceRay(rules, {rules.FaceOf(from.triangle), from.plan, taut_[index + 1].location.plan}, pieces_);
        for (const RayPiece& piece : pieces_) log.Read(rules.Layer().faces[piece.face]);
    }
}

bool MarginKeeper::Run(const Context& context, std::uint64_t& steps) {
    while (first_ < taut_.size() && steps > 0) {
        const std::uint64_t count = Advance(context);
        taken_ += count;
        Spend(steps, count);
    }
    return first_ == taut_.size();
}

void MarginKeeper::GiveUp() {
    last_ = taut_.size() - 1;
    KeepWalkAsItWas();
}

std::uint64_t MarginKeeper::Advance(const Context& context) {
    switch (phase_) {
        case Phase::NextWalk: return BeginWalk(context);
        case Phase::Survey: return SurveyLeg(context);
        case Phase::Pull: return Pull();
        case Phase::Lay: break;
    }
    return LayEdge(context);
}

void MarginKeeper::KeepWalkAsItWas() {
    route_.resize(finished_);
    for (; first_ <= last_; ++first_) route_.push_back(taut_[first_]);
    finished_ = route_.size();
    phase_ = Phase::NextWalk;
}

Berths MarginKeeper::ChooseBerths(const Rules& rules) const {
    double walls = margins_.walls * kUnitsPerMetre;
    if (margins_.mostDetour > 0) {
        // Each radian of a bend adds the width of its berth to the length.
        const double widest = margins_.mostDetour * walk_.GetLength() / std::max(walk_.Turning(), 1e-9);
        walls = std::min(walls, widest);
    }
    // A wider berth is more work, even with nothing to keep it from.
    if (rules.logic->allowsAllAlike && rules.closed == nullptr)
        return {{Berth::Of(walls), Berth::Of(walls), Berth::Of(walls)}};
    const double ground = (margins_.ground - margins_.walls) * kUnitsPerMetre + walls;
    const double body = bodyRadius_ * kUnitsPerMetre;
    Berths berths{{Berth::Of(walls), Berth::Of(std::max(ground, body)), Berth::Of(ground)}};
    if (body > 0) {
        Berth& forbidden = berths.of[Berths::kForbiddenGround];
        forbidden.least = Berth::Of(body).width;
        forbidden.turn = std::min(forbidden.turn, Berth::Of(body).turn);
    }
    return berths;
}

std::uint64_t MarginKeeper::BeginWalk(const Context& context) {
    for (last_ = first_; last_ + 1 < taut_.size() && !taut_[last_].link;) ++last_;
    if (!walk_.Measure(context.rules, std::span(taut_).subspan(first_, last_ + 1 - first_))) {
        KeepWalkAsItWas();
        return 1;
    }
    const Berths berths = ChooseBerths(context.rules);
    stray_ = HUGE_VAL;
    for (const Berth& berth : berths.of) {
        if (berth.dip > 0) stray_ = std::min(stray_, berth.dip / 4);
    }
    ribs_.assign(1, {.foot = {}, .left = {}, .y = taut_[first_].location.y, .kind = Rib::Kind::Fixed});
    next_ = 0;
    phase_ = Phase::Survey;
    return walk_.Faces().size() + survey_.Begin({context.rules, context.log, walk_, context.barriers}, berths,
                                                taut_[first_].location, taut_[last_].location);
}

std::uint64_t MarginKeeper::SurveyLeg(const Context& context) {
    const std::uint64_t steps =
        survey_.AddLeg({context.rules, context.log, walk_, context.barriers}, next_, ribs_);
    if (++next_ < walk_.Legs().size()) return steps;
    const Point end = taut_[last_].location.plan - taut_[first_].location.plan;
    ribs_.push_back({.foot = Vec2d::InUnits(end),
                     .left = {},
                     .along = walk_.GetLength(),
                     .y = taut_[last_].location.y,
                     .leg = next_ - 1,
                     .kind = Rib::Kind::Fixed});
    EaseBesideNarrows(ribs_, spareRibs_);
    attemptsLeft_ = 8 + next_;
    phase_ = Phase::Pull;
    return steps;
}

std::uint64_t MarginKeeper::Pull() {
    const auto hasRoomAtFoot = [](const Rib& rib) { return rib.room.right <= 0 && rib.room.left >= 0; };
    if (attemptsLeft_-- == 0 || std::ranges::all_of(ribs_, hasRoomAtFoot)) {
        KeepWalkAsItWas();
        return 1;
    }
    knots_ = string_.Pull(ribs_, stray_);
    // The room that a whole body needs is a rule, and none of it may go for the sake of shape.
    constexpr std::uint64_t kMostPulls = 16;
    std::uint64_t pulls = 1;
    for (; bodyRadius_ <= 0 && pulls < kMostPulls && BluntSpikes(walk_, knots_, ribs_); ++pulls)
        knots_ = string_.Pull(ribs_, stray_);
    route_.resize(finished_);
    reached_ = taut_[first_].location;
    next_ = 1;
    phase_ = Phase::Lay;
    return pulls * (1 + ribs_.size() / 4);
}

/// The ground that a straight walk from `reached_` ends on. None if it is blocked, or that is another floor.
Location MarginKeeper::WalkTo(const Rules& rules, const RibString::Knot& knot) const {
    const Rib& rib = ribs_[knot.rib];
    const Vec2d offset = rib.At(knot.offset);
    const Point to = taut_[first_].location.plan + Point{RoundUnits(offset.x), RoundUnits(offset.z)};
    if (!IsInRange(ToMetres(to, 0))) return {};
    // Far from the origin a position cannot name every point of the lattice.
    const Point named = ToLattice(ToMetres(to));
    const Walk walk =
        WalkRayCompiled(rules, {rules.FaceOf(reached_.triangle), reached_.plan, named, true, true});
    if (walk.outcome != WalkOutcome::Arrived) return {};
    Location end = LocateInFace(*rules.mesh, rules.Layer(), walk.face, named);
    // A ray may end just outside its last face.
    if (!Holds(rules.Layer(), walk.face, named)) end = NearestInTriangle(*rules.mesh, end.triangle, named);
    if (!MayBeOneFloor(end.y - rib.y, 2 * std::fabs(knot.offset))) return {};
    return RoundToOwnSide(rules, end);
}

/// Whether a ray from the bare position of the edge's start to that of its end costs what the edge does. By a
/// corner it may start or end on other ground, or on another floor.
bool MarginKeeper::IsSameWithoutSides(const Rules& rules, const RoutePoint& from, const Location& to) const {
    const Mesh& mesh = *rules.mesh;
    if (!IsByCorner(mesh, from.location) && !IsByCorner(mesh, to) &&
        Norm(to.plan - from.location.plan) > 8 * kSlack)
        return true;
    // The ends of the walk are as they were, and may need their sides.
    if (from.location.plan == taut_[first_].location.plan || to.plan == taut_[last_].location.plan)
        return true;
    const Location start =
        Hook(Live(mesh), from.location.Position(), {.sideways = 0}, to.plan - from.location.plan);
    if (!start) return false;
    const Walk walk =
        WalkRayCompiled(rules, {rules.FaceOf(start.triangle), from.location.plan, to.plan, true});
    return walk.outcome == WalkOutcome::Arrived &&
           std::fabs(CostOfEdge(rules, walk.cost, from.location, to) - from.cost) <= 5e-5F * (1 + from.cost);
}

bool MarginKeeper::AreNewEdgesSound(const Context& context, std::size_t first, const Location& to) const {
    for (std::size_t index = first; index < route_.size(); ++index) {
        const Location& next = index + 1 < route_.size() ? route_[index + 1].location : to;
        if (route_[index].cost == kForbidden || !IsSameWithoutSides(context.rules, route_[index], next))
            return false;
    }
    return (context.barrierSet == nullptr || !context.barrierSet->Stops(reached_, to)) &&
           !IsFarDearer(context.rules, to);
}

/// Whether the edge to the next knot has strayed onto dear ground, by more than moving a crossing explains.
bool MarginKeeper::IsFarDearer(const Rules& rules, const Location& to) const {
    if (rules.logic->kind == LogicKind::Simple) return false;
    const RibString::Knot& first = knots_[next_ - 1];
    const RibString::Knot& last = knots_[next_];
    const double begin = ribs_[first.rib].along;
    const double end = ribs_[last.rib].along;
    const double aside = std::max(std::fabs(first.offset), std::fabs(last.offset));
    const double usual = walk_.MeanMultiplier(begin, end) * (aside > 4 * kSlack ? Berths::kMuchDearer : 1.01);
    const double dearest = walk_.GroundAt((begin + end) / 2, (end - begin) / 2 + 2 * aside).dearest;
    const Walk walk =
        WalkRayCompiled(rules, {rules.FaceOf(reached_.triangle), reached_.plan, to.plan, true, true});
    return (walk.cost - usual) * Norm(to.plan - reached_.plan) > (3 * aside + 4 * kSlack) * dearest;
}

std::uint64_t MarginKeeper::LayEdge(const Context& context) {
    constexpr std::uint64_t kStepsOfEdge = 3;
    const Rules& rules = context.rules;
    const bool isLast = next_ + 1 == knots_.size();
    const Location to = isLast ? taut_[last_].location : WalkTo(rules, knots_[next_]);
    const std::size_t before = route_.size();
    if (to && (isLast || to.plan != reached_.plan)) finisher_.AppendWalk(rules, reached_, to, route_);
    if (!to || !AreNewEdgesSound(context, before, to)) {
        GiveUpRoom();
        return kStepsOfEdge;
    }
    if (route_.size() > before) reached_ = to;
    context.log.Read(rules.mesh->triangles.faces[to.triangle]);
    ++next_;
    if (isLast) {
        finished_ = route_.size();
        first_ = last_;
        KeepWalkAsItWas();
        if (rules.ChecksTransitions()) RoundBendsToOwnSides(route_, rules);
    }
    return kStepsOfEdge * (1 + route_.size() - before);
}

/// Draws the edge that is blocked halfway back to the taut walk, and then all the way. If that fails too, its
/// legs stay as they were.
void MarginKeeper::GiveUpRoom() {
    const std::span<Rib> blocked =
        std::span(ribs_).first(knots_[next_].rib + 1).subspan(knots_[next_ - 1].rib);
    constexpr std::uint8_t kRetreats = 2;
    const bool isHopeless = std::ranges::max(blocked, {}, &Rib::failures).failures >= kRetreats;
    for (Rib& rib : blocked) {
        const double kept = rib.failures == 0 ? 0.5 : 0;
        rib.room = {rib.room.right * kept, rib.room.left * kept};
        rib.failures = std::min<std::uint8_t>(rib.failures + 1, kRetreats);
    }
    if (isHopeless) {
        const TautWalk::Leg& last = walk_.Legs()[blocked.back().leg];
        const double begin = walk_.Legs()[blocked.front().leg].begin;
        for (Rib& rib : ribs_) {
            if (rib.along < begin || rib.along > last.begin + last.length) continue;
            rib.room = {};
            rib.kind = Rib::Kind::Fixed;
        }
    }
    phase_ = Phase::Pull;
}

}  // namespace wend::detail
