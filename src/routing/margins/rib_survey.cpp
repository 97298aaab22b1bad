#include "routing/margins/rib_survey.h"
#include "core/maths/ordering.h"
#include "wend/core/detail/arithmetic.h"
#include "wend/core/detail/memory.h"

#include <algorithm>
#include <tuple>

namespace wend::detail {
namespace {

/// No two ribs of a leg are nearer than this.
constexpr double kLeastStride = 8;
/// A bend that has to move out by less than this is not rounded.
constexpr double kLeastRounded = 8;

/// The way that the walk goes after a leg, in the frame of that leg. Straight on if it ends there.
Vec2d TurnAfter(const TautWalk& walk, std::size_t leg) {
    const std::span<const TautWalk::Leg> legs = walk.Legs();
    if (leg >= legs.size() || leg + 1 == legs.size()) return {1, 0};
    return {Dot(legs[leg].ahead, legs[leg + 1].ahead), Cross(legs[leg].ahead, legs[leg + 1].ahead)};
}

/// On the inside of a bend, the ribs of its two legs would cross. This ends one at the line that halves the
/// bend, and returns false if it then has no room.
bool StopShortOfBend(Rib& rib, Vec2d turn, double distance) {
    if (turn.z == 0) return true;
    const double limit = distance * (1 + turn.x) / turn.z;
    if (turn.z > 0) {
        rib.room.left = std::min(rib.room.left, limit);
    } else {
        rib.room.right = std::max(rib.room.right, limit);
    }
    return rib.room.right <= rib.room.left;
}

/// Appends a rib. On the inside of several bends, ribs that move the walk far can lead it backward, into a
/// loop. Of two that do, the one that moves it further goes.
void AppendInOrder(const Rib& rib, Vector<Rib>& ribs) {
    const auto isBefore = [](Vec2d point, const Rib& line) {
        return Cross(line.left, point - line.foot) > 1;
    };
    const auto isBeyond = [](Vec2d point, const Rib& line) {
        return Cross(line.left, point - line.foot) < -1;
    };
    while (ribs.size() > 1) {
        const Rib& last = ribs.back();
        if (!isBefore(rib.At(rib.LeastOffset()), last) && !isBeyond(last.At(last.LeastOffset()), rib)) break;
        if (std::fabs(rib.LeastOffset()) >= std::fabs(last.LeastOffset())) return;
        ribs.pop_back();
    }
    ribs.push_back(rib);
}

}  // namespace

RibSurvey::Role RibSurvey::RoleOf(const BandBorder& border, const TautWalk::Ground& ground) {
    // A border that the walk is about to cross, or has just crossed, cannot be kept away from.
    if (border.kind == BandBorder::Kind::OneWay)
        return ground.isByOneWayCrossing || border.tagBeyond == ground.tag ? Role::None : Role::Limit;
    if (border.kind != BandBorder::Kind::Dearer) return Role::Limit;
    const float muchDearer = Berths::kMuchDearer * ground.dearest;
    if (border.costBefore < muchDearer && border.costBeyond >= muchDearer) return Role::Limit;
    return border.costBeyond >= BorderBand::kDearer * ground.own ? Role::Fence : Role::None;
}

double RibSurvey::WidthAt(const TautWalk& walk, Berths::Class kind, double along) const {
    const double lack = std::max({0.0, lackAtStart_[kind] - Berths::kEase * along,
                                  lackAtEnd_[kind] - Berths::kEase * (walk.GetLength() - along)});
    return std::clamp(wanted_.of[kind].width - lack, Berth::kHair, berths_.of[kind].width);
}

void RibSurvey::Gather(const Context& context, std::span<const std::uint32_t> faces,
                       const StraightMove& line) {
    // A margin that takes in more than this is far wider than the room that there is.
    const std::size_t mostBorders = 512 + 16 * faces.size();
    constexpr double kNeverTooWide = kUnitsPerMetre;
    const auto gather = [&] {
        const bool isWhole = band_.Gather(context.rules, faces, line, berths_.Reach() + berths_.Widest(),
                                          berths_.Widest() > kNeverTooWide ? mostBorders : SIZE_MAX);
        steps_ += band_.Faces().size();
        for (const std::uint32_t face : band_.Faces()) context.log.Read(context.rules.Layer().faces[face]);
        return isWhole;
    };
    for (berths_ = wanted_; !gather();) {
        const double widest = berths_.Widest() / 2;
        for (Berth& berth : berths_.of) berth.width = std::min(berth.width, widest);
    }

    ReserveForUsualRoute(coming_, beside_);
    coming_.clear();
    beside_.clear();
    const double reach = berths_.Reach();
    const auto add = [&](const BandBorder& border) {
        const Vec2d a = line.Local(border.a);
        const Vec2d b = line.Local(border.b);
        const double range = reach + berths_.of[Berths::ClassOf(border.kind)].width;
        if (std::min(a.z, b.z) < range && std::max(a.z, b.z) > -range &&
            std::min(a.x, b.x) < line.GetLength() + range && std::max(a.x, b.x) > -range)
            coming_.push_back({a, b, border, std::min(a.x, b.x) - (range - reach)});
    };
    for (const BandBorder& border : band_.Borders()) add(border);
    for (const auto& [left, right] : context.barriers) {
        if (ToLattice(left) != ToLattice(right)) add({ToLattice(left), ToLattice(right), left.y, right.y});
    }
    Sort(coming_, std::greater{}, [](const Nearby& nearby) {
        return std::tie(nearby.begin, nearby.border.a, nearby.border.b, nearby.border.heightOfA);
    });
}

RibSurvey::Lack RibSurvey::LackAt(const Context& context, const Location& end, double along) {
    const std::uint32_t face = context.rules.FaceOf(end.triangle);
    Gather(context, {&face, 1}, {end.plan, end.plan});
    const TautWalk::Ground ground = context.walk.GroundAt(along, NearAlong());
    Lack lack{};
    for (const Nearby& nearby : coming_) {
        const BandBorder& border = nearby.border;
        const double distance = Sqrt(SquaredDistanceToSegment(border.a, border.b, end.plan));
        const float height = border.HeightAt(NearestAlong(border.a, border.b, end.plan));
        if (RoleOf(border, ground) != Role::Limit || !MayBeOneFloor(height - end.y, distance)) continue;
        const Berths::Class kind = Berths::ClassOf(border.kind);
        lack[kind] = std::max(lack[kind], wanted_.of[kind].width - distance);
    }
    return lack;
}

std::uint64_t RibSurvey::Begin(const Context& context, const Berths& berths, const Location& start,
                               const Location& end) {
    wanted_ = berths;
    steps_ = 0;
    lackAtStart_ = LackAt(context, start, 0);
    lackAtEnd_ = LackAt(context, end, context.walk.GetLength());
    return steps_;
}

void RibSurvey::MoveTo(double x) {
    for (; !coming_.empty() && coming_.back().begin <= x; coming_.pop_back())
        beside_.push_back(coming_.back());
}

Rib RibSurvey::Measure(const TautWalk& walk, std::uint32_t leg, double x, Vec2d left, double outside) {
    const TautWalk::Leg& line = walk.Legs()[leg];
    const double along = line.begin + x;
    const TautWalk::Ground ground = walk.GroundAt(along, NearAlong());
    const double narrowest = berths_.Narrowest();
    const double reach = berths_.Reach();
    std::array<double, Berths::kClassCount> widths{};
    for (std::size_t kind = 0; kind < widths.size(); ++kind)
        widths[kind] = WidthAt(walk, static_cast<Berths::Class>(kind), along);
    const auto local = [&](Vec2d p) { return Vec2d{Cross({p.x - x, p.z}, left), Dot({p.x - x, p.z}, left)}; };

    section_.Clear();
    for (const Nearby& nearby : beside_) {
        const Berths::Class kind = Berths::ClassOf(nearby.border.kind);
        const Vec2d a = local(nearby.a);
        const Vec2d b = local(nearby.b);
        const double range = std::max(widths[kind], kLeastStride);
        if (std::min(a.x, b.x) >= range || std::max(a.x, b.x) <= -range) continue;
        const Role role = RoleOf(nearby.border, ground);
        const double share = std::clamp(Dot(a, a - b) / Dot(a - b, a - b), 0.0, 1.0);
        if (role == Role::None ||
            !MayBeOneFloor(nearby.border.HeightAt(share) - ground.y, Length(a + (b - a) * share)))
            continue;
        if (role == Role::Fence) {
            section_.AddFence(a, b);
        } else {
            section_.Add({a, b, widths[kind], berths_.of[kind].width - narrowest, berths_.of[kind].least,
                          nearby.border.kind == BandBorder::Kind::Dearer});
        }
    }
    steps_ += 1 + beside_.size() / 8;
    const CrossSection::Finding finding = section_.FindRoom(reach, outside);
    const Point start = line.from - walk.Legs().front().from;
    return {.foot = Vec2d::InUnits(start) + line.ahead * x,
            .left = TurnedBy(line.ahead, left),
            .room = finding.room,
            .isNarrow = finding.isNarrow,
            .spare = finding.spare,
            .along = along,
            .y = ground.y,
            .leg = leg};
}

/// Between the corners of the borders the room changes evenly, so ribs are needed only near those.
double RibSurvey::StrideFrom(const TautWalk& walk, const Rib& rib, double x) const {
    double stride = walk.NextChange(rib.along, NearAlong()) - rib.along;
    const auto stopAt = [&](double distance) {
        if (distance > 1) stride = std::min(stride, distance);
    };
    for (std::size_t kind = 0; kind < Berths::kClassCount; ++kind) {
        stopAt(lackAtStart_[kind] / Berths::kEase - rib.along);
        stopAt(walk.GetLength() - lackAtEnd_[kind] / Berths::kEase - rib.along);
    }
    const TautWalk::Ground ground = walk.GroundAt(rib.along, NearAlong());
    const double reach = berths_.Reach();
    const auto heed = [&](const Nearby& nearby) {
        const Berth& berth = berths_.of[Berths::ClassOf(nearby.border.kind)];
        const bool isRounded = berth.width > kLeastRounded && RoleOf(nearby.border, ground) == Role::Limit;
        for (const Vec2d corner : {nearby.a, nearby.b}) {
            const double ahead = corner.x - x;
            if (ahead <= -berth.width || std::fabs(corner.z) >= reach + berth.width) continue;
            if (!isRounded) {
                stopAt(ahead);
                continue;
            }
            const double aside = corner.z - std::clamp(corner.z, rib.room.right, rib.room.left);
            const double distance = std::min(Length(Vec2d{ahead, aside}), berth.width);
            stride = std::min(stride, std::max(0.8 * berth.turn * distance, ahead - berth.width));
        }
    };
    for (const Nearby& nearby : beside_) heed(nearby);
    for (auto next = coming_.rbegin(); next != coming_.rend() && next->begin < x + stride; ++next)
        heed(*next);
    return std::max(stride, kLeastStride);
}

std::uint64_t RibSurvey::AddLeg(const Context& context, std::uint32_t leg, Vector<Rib>& ribs) {
    const TautWalk& walk = context.walk;
    const TautWalk::Leg& line = walk.Legs()[leg];
    steps_ = 0;
    Gather(context, walk.FacesOf(line), {line.from, line.to});
    const Vec2d turnBefore = TurnAfter(walk, std::size_t{leg} - 1);
    const Vec2d turnAfter = TurnAfter(walk, leg);
    MoveTo(0);
    double x = StrideFrom(walk, {.foot = {}, .left = {}, .room = ribs.back().room, .along = line.begin}, 0);
    while (x < line.length - kLeastStride) {
        MoveTo(x);
        // A rib of the coming bend may look back this far.
        const double behind = std::min(x, line.length - berths_.Reach()) - berths_.Widest();
        std::erase_if(beside_, [&](const Nearby& old) { return std::max(old.a.x, old.b.x) < behind; });
        const double inside =
            2 * x < line.length && leg > 0 ? turnBefore.z : turnAfter.z + turnBefore.z * 1e-9;
        Rib rib = Measure(walk, leg, x, {0, 1}, -std::copysign(1.0, inside));
        const double stride = StrideFrom(walk, rib, x);
        if (StopShortOfBend(rib, turnBefore, x) && StopShortOfBend(rib, turnAfter, line.length - x))
            AppendInOrder(rib, ribs);
        x += stride;
    }
    if (leg + 1 < walk.Legs().size()) AddBend(walk, leg, ribs);
    return steps_;
}

void RibSurvey::AddBend(const TautWalk& walk, std::uint32_t leg, Vector<Rib>& ribs) {
    MoveTo(HUGE_VAL);
    const double x = walk.Legs()[leg].length;
    const Vec2d turn = TurnAfter(walk, leg);
    const double outside = -std::copysign(1.0, turn.z);
    const double cosine = Sqrt(std::clamp((1 + turn.x) / 2, 0.0, 1.0));
    Rib middle = Measure(walk, leg, x, LeftOf(Vec2d{cosine, -outside * Sqrt(1 - cosine * cosine)}), outside);
    const double push = outside > 0 ? middle.room.right : -middle.room.left;
    if (push < kLeastRounded) middle.kind = Rib::Kind::Hinge;

    // The narrowest berth that can have pushed it so far says how finely the corner is to be rounded.
    double mostTurn = std::ranges::min(berths_.of, {}, &Berth::turn).turn;
    for (const Berth& berth : berths_.of) {
        if (berth.width + 2 * kSlack >= push) mostTurn = std::max(mostTurn, berth.turn);
    }
    const double angle = AngleBetween({1, 0}, turn);
    if (middle.kind == Rib::Kind::Hinge || angle < mostTurn / 2) {
        // Further inside, the string would pass the next bend before this one.
        const double half = std::min(x, walk.Legs()[leg + 1].length) / 2;
        Rib bounded = middle;
        AppendInOrder(StopShortOfBend(bounded, turn, half) ? bounded : middle, ribs);
        return;
    }
    const auto count = static_cast<int>(std::ceil(angle / mostTurn));
    const double tangent = angle / (2 * count);
    const Vec2d step = Vec2d{1 - tangent * tangent, -2 * outside * tangent} * (1 / (1 + tangent * tangent));
    Vec2d left{0, 1};
    for (int index = 0; index <= count; ++index) {
        Rib rib = Measure(walk, leg, x, index < count ? left : LeftOf(turn), outside);
        // They all meet at the bend, so none reaches inside it.
        const auto outward = [&](double offset) { return outside * std::max(0.0, outside * offset); };
        rib.room = {outward(rib.room.right), outward(rib.room.left)};
        AppendInOrder(rib, ribs);
        left = TurnedBy(left, step);
    }
}

}  // namespace wend::detail
