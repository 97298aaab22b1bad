#include "routing/curves/pose_search.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

// Lengths are in turning radii.
constexpr double kCoarsestStep = 0.5;
/// A step, and the turn that it makes at full lock, must lead out of its cell.
constexpr double kCellPerStep = 0.7;
constexpr double kLevelDelay = 2;
constexpr double kShotRange = 4;
/// Steps get as short as this many metres, unless that takes more than the most levels.
constexpr double kFinestMetres = 0.26;
constexpr int kFewestLevels = 2;
/// After so many tries in vain, the levels take turns.
constexpr std::uint32_t kTriesInOrder = 256;
constexpr double kFloorHeight = 1.5;

std::int64_t CellAlong(double value, double size) {
    return static_cast<std::int64_t>(std::floor(value / size + 0.5));
}

}  // namespace

void PoseSearch::Begin(const Plan& plan, CarSweep& sweep, const CurveGuide& guide) {
    plan_ = plan;
    sweep_ = &sweep;
    guide_ = &guide;
    radius_ = sweep.GetSetup().chassis.turnRadius;
    finestLevel_ = kFewestLevels;
    while (finestLevel_ < kMostLevels && StepOn(finestLevel_) > kFinestMetres) ++finestLevel_;
    nodes_.clear();
    for (OpenList& list : open_) list.Clear();
    cells_.Clear();
    leastCostLeft_ = HUGE_VALF;
    triesInVain_ = 0;
    end_ = kNone;
    endMiss_ = plan.closest;
    Node start{.place = plan.start, .leg = guide.LegAfter(0, plan.start, plan.start)};
    Estimate(start, plan.startCost);
    Claim(start);
    nodes_.push_back(start);
    NoteIfNearest(0);
    Wait(0);
}

double PoseSearch::StepOn(int level) const {
    return kCoarsestStep * radius_ / (1 << level);
}

std::uint64_t PoseSearch::CellOf(const Node& node, double heading, int level) const {
    const double size = kCellPerStep * StepOn(level);
    const Vec2d offset = node.place.pose.position - plan_.start.pose.position;
    const Vec2d axis = plan_.start.pose.facing;
    const int kind = (4 * level) + (node.IsReverse() ? 2 : 0) + (node.place.overlapLeft > 0 ? 1 : 0);
    std::uint64_t cell = node.leg;
    for (const std::int64_t part :
         {std::int64_t{kind}, CellAlong(Dot(axis, offset), size), CellAlong(Cross(axis, offset), size),
          CellAlong(heading * radius_, size), CellAlong(node.place.y - plan_.start.y, kFloorHeight)})
        cell = ClaimedCells::Mix(cell, part);
    return cell;
}

/// How much longer the way to a far point is for facing elsewhere.
double PoseSearch::CostOfTurning(const Node& node) const {
    const Vec2d way = node.aim - node.place.pose.position;
    const double distance = Length(way);
    if (distance == 0) return 0;
    const double angle = std::fabs(AngleFromTo(node.place.pose.facing, way));
    const double sine = std::fabs(Cross(node.place.pose.facing, way)) / distance;
    const double unit = radius_ * plan_.multiplier;
    const double forward = unit * (angle - sine);
    return plan_.mayReverse ? std::min(forward, node.costLeft + unit * (kHalfTurn - angle - sine)) : forward;
}

void PoseSearch::Estimate(Node& node, double costIfUnknown) const {
    const CurveHint hint = guide_->HintAt(sweep_->GetSetup().rules, node.place, node.leg);
    node.aim = hint.aim;
    node.costLeft = static_cast<float>(hint.isKnown ? hint.cost : costIfUnknown);
    node.priority = static_cast<float>(node.burden + plan_.haste * (node.costLeft + CostOfTurning(node)));
}

/// Gives the node the coarsest level, up to its own, on which no other stands for its cell.
bool PoseSearch::Claim(Node& node) {
    const double heading = AngleFromTo(plan_.start.pose.facing, node.place.pose.facing);
    for (std::uint8_t level = 0; level <= node.level; ++level) {
        std::uint32_t& holder = cells_[CellOf(node, heading, level)];
        if (holder != kNone) {
            Node& other = nodes_[holder];
            if (other.status != Status::Open || other.priority <= node.priority) continue;
            other.status = Status::Beaten;
        }
        holder = static_cast<std::uint32_t>(nodes_.size());
        node.level = level;
        return true;
    }
    return false;
}

void PoseSearch::Wait(std::uint32_t index) {
    const Node& node = nodes_[index];
    open_[node.level].Push(
        node.priority + static_cast<float>(node.level * kLevelDelay * radius_ * plan_.multiplier), index);
}

/// Either a tight place or a long way round may be what it takes, and neither must starve the other.
OpenList* PoseSearch::ChooseList() {
    OpenList* least = &*std::ranges::min_element(open_, {}, &OpenList::LeastKey);
    if (least->IsEmpty()) return nullptr;
    if (triesInVain_ < kTriesInOrder) return least;
    OpenList& due = open_[triesInVain_ % 2 == 0 ? 0 : 1 + (triesInVain_ / 2 % finestLevel_)];
    return due.IsEmpty() ? least : &due;
}

void PoseSearch::NoteIfNearest(std::uint32_t index) {
    const Node& node = nodes_[index];
    const double miss = Length(node.place.pose.position - plan_.wanted);
    if (miss >= endMiss_ || node.place.overlapLeft > 0 || !guide_->IsLastLeg(node.leg)) return;
    // The goal may be beyond a wall, or on another floor.
    const double straight = Length(node.place.pose.position - guide_->Goal().pose.position);
    if (node.costLeft > (2 * straight + radius_) * plan_.multiplier) return;
    endMiss_ = miss;
    end_ = index;
}

bool PoseSearch::TryMove(std::uint32_t parent, const CarArc& first, const CarArc& second, bool isShot) {
    const Node& from = nodes_[parent];
    Node node{
        .place = from.place, .arcs = {first, second}, .parent = parent, .leg = from.leg, .level = from.level};
    CarFare fare;
    for (const CarArc& arc : node.arcs) {
        const CarPlace before = node.place;
        if (!sweep_->Drive(node.place, arc, fare)) return false;
        node.leg = guide_->LegAfter(node.leg, before, node.place);
    }
    const bool changesGear = parent != 0 && from.IsReverse() != node.IsReverse();
    node.burden =
        from.burden +
        static_cast<float>(fare.burden + (changesGear ? kGearChange * radius_ * plan_.multiplier : 0));
    if (isShot) {
        const bool isOnItsFloor =
            node.place.face == kNone || std::fabs(node.place.y - guide_->Goal().y) < kFloorHeight / 3;
        if (!isOnItsFloor) return false;
        node.status = Status::AtGoal;
        node.priority = node.burden;
        node.level = 0;
    } else {
        Estimate(node, from.costLeft + (first.Metres() + second.Metres()) * plan_.multiplier / 2);
        if (!Claim(node)) return true;
    }
    const auto index = static_cast<std::uint32_t>(nodes_.size());
    nodes_.push_back(node);
    if (!isShot) NoteIfNearest(index);
    Wait(index);
    return true;
}

/// The headings of the other moves are few, and their steps are short beside a long way.
void PoseSearch::HeadForAim(std::uint32_t index) {
    const Node& node = nodes_[index];
    const Vec2d way = node.aim - node.place.pose.position;
    const double step = StepOn(node.level);
    const double side = Cross(node.place.pose.facing, way) > 0 ? 1 : -1;
    const std::optional<Shot> shot = ShootAtPoint(node.place.pose, node.aim, side / radius_, false);
    if (!shot || shot->arcs[0].length > step || shot->Metres() < step) return;
    const CarArc turn = shot->arcs[0];
    const double far = shot->arcs[1].length / 2;
    if (node.level == 0 && far > 2 * step && TryMove(index, turn, {0, far})) return;
    TryMove(index, turn, {0, step - turn.length});
}

void PoseSearch::ShootAtGoal(std::uint32_t index) {
    const CarPose pose = nodes_[index].place.pose;
    const Vec2d goal = guide_->Goal().pose.position;
    const bool isNear = Length(goal - pose.position) < kShotRange * radius_ &&
                        nodes_[index].costLeft < 4 * kShotRange * radius_ * plan_.multiplier;
    const bool isInSight = Length(nodes_[index].aim - goal) < radius_;
    if (!guide_->IsLastLeg(nodes_[index].leg) || !(isNear || isInSight)) return;
    const double side = Cross(pose.facing, goal - pose.position) > 0 ? 1 : -1;
    const auto shoot = [&](double curvature, bool isReverse) {
        const std::optional<Shot> shot = ShootAtPoint(pose, goal, curvature, isReverse);
        return shot && TryMove(index, shot->arcs[0], shot->arcs[1], true);
    };
    if (!shoot(side / radius_, false) && isNear) shoot(-side / radius_, false);
    if (isNear && plan_.mayReverse) shoot(-side / radius_, true);
}

void PoseSearch::Expand(std::uint32_t index) {
    const double step = StepOn(nodes_[index].level);
    if (guide_->GetKind() != CurveGuide::Kind::OffTheTracks) {
        if (nodes_[index].status == Status::Open) ShootAtGoal(index);
        HeadForAim(index);
    }
    nodes_[index].status = Status::Tried;
    bool isHemmedIn = false;
    for (const double length : {step, -step}) {
        if (length < 0 && !plan_.mayReverse) break;
        for (const double lock : {0.0, 1.0, -1.0}) isHemmedIn |= !TryMove(index, {lock / radius_, length});
    }
    // From the start, and near the goal, a coarse step may be too long even where nothing is in its way.
    const bool isAtEnd = index == 0 || nodes_[index].costLeft < 2 * step * plan_.multiplier;
    if ((!isHemmedIn && !isAtEnd) || nodes_[index].level == finestLevel_) return;
    ++nodes_[index].level;
    Wait(index);
}

PoseSearch::Outcome PoseSearch::Step(CarSweep& sweep, const CurveGuide& guide) {
    sweep_ = &sweep;
    guide_ = &guide;
    const std::uint32_t patience = end_ != kNone ? plan_.patience / 4 : plan_.patience;
    OpenList* const open = ChooseList();
    if (open == nullptr || triesInVain_ > patience) return end_ != kNone ? Outcome::Near : Outcome::Failed;
    const std::uint32_t index = open->Pop();
    const Node& node = nodes_[index];
    if (node.status == Status::Beaten) return Outcome::Searching;
    const bool isThere = guide.GetKind() == CurveGuide::Kind::OffTheTracks
                             ? node.place.overlapLeft == 0 && IsOffTheTracks(sweep.GetSetup(), node.place)
                             : guide.IsLastLeg(node.leg) && node.costLeft < radius_ * plan_.multiplier &&
                                   Length(node.place.pose.position - guide.Goal().pose.position) <
                                       sweep.GetSetup().chassis.pad / 2;
    if (node.status == Status::AtGoal || isThere) {
        end_ = index;
        return Outcome::Reached;
    }
    ++triesInVain_;
    if (node.costLeft < leastCostLeft_ - radius_ * plan_.multiplier) {
        leastCostLeft_ = node.costLeft;
        triesInVain_ = 0;
    }
    Expand(index);
    return Outcome::Searching;
}

void PoseSearch::Trace(Vector<CarArc>& arcs) const {
    arcs.clear();
    for (std::uint32_t index = end_; index != 0; index = nodes_[index].parent) {
        for (const CarArc& arc : {nodes_[index].arcs[1], nodes_[index].arcs[0]}) {
            if (arc.length != 0) arcs.push_back(arc);
        }
    }
    std::ranges::reverse(arcs);
}

}  // namespace wend::detail
