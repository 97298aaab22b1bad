#include "bot/driving/curve_taking.h"

#include <algorithm>

#include "bot/driving/curve_place.h"
#include "bot/follow/following.h"
#include "bot/follow/path_survey.h"
#include "bot/follow/placement.h"

namespace wend::detail {
namespace {

/// A shorter arc than this is rounding.
constexpr double kNoArc = 1e-6;

/// The first place from `from` on at which the curve passes within `reach` of a point; else the nearest.
double FindPassing(const Curve& curve, Vec2d point, double from, double reach) {
    const std::span<const CurvePoint> points = curve.Points();
    double best = from;
    double least = Length(PoseAt(curve, from).position - point);
    for (std::size_t index = curve.IndexAt(from); index + 1 < points.size(); ++index) {
        const double begin = std::max(from, points[index].distance);
        const double nearest = NearestDistance(curve, point, begin, points[index + 1].distance);
        const double gap = Length(PoseAt(curve, nearest).position - point);
        if (gap < least) {
            least = gap;
            best = nearest;
        } else if (least <= reach) {
            break;
        }
    }
    return best;
}

/// Where on the rest of its present curve the bot would have the pose.
std::optional<double> FindJoint(const Drive& drive, const CarPose& pose) {
    if (drive.curve.IsEmpty()) return std::nullopt;
    const double end = std::max(drive.along, RunAt(drive.curve, drive.along).end);
    const double nearest = NearestDistance(drive.curve, pose.position, drive.along, end);
    return IsSamePose(PoseAt(drive.curve, nearest), pose) ? std::optional(nearest) : std::nullopt;
}

void AppendPart(const Curve& curve, double from, double to, Curve& joined) {
    if (to - from < kNoArc) return;
    CurvePoint first = curve.Sample(from);
    first.distance = 0;
    joined.Append(first);
    for (CurvePoint point : curve.Points().subspan(curve.IndexAt(from) + 1)) {
        if (point.distance > to - kNoArc) break;
        point.distance -= from;
        joined.Append(point);
    }
}

}  // namespace

bool JoinCurve(BotRecord& bot, const Curve& curve) {
    Drive& drive = *bot.detail->drive;
    const CarPose start = CarPose::Of(curve.Points().front());
    const std::optional<double> joint = FindJoint(drive, start);
    double along = 0;
    if (!joint) {
        // It may have driven on, while a search took its time.
        const CarPose pose = PoseOf(bot);
        along =
            NearestDistance(curve, pose.position, 0, std::min<double>(RunAt(curve, 0).end, bot.TurnRadius()));
        if (IsSamePose(pose, start)) along = 0;
        const bool isLevel =
            !bot.UsesMesh() ||
            std::fabs(curve.Sample(along).position.y - bot.stance.reported.y) <=
                std::max(bot.settings.hooking.up, bot.settings.hooking.down) + kSameFloorHeight;
        if (!isLevel || !IsWithinSteering(bot, pose, PoseAt(curve, along))) return false;
    }
    Curve& joined = drive.spareCurve;
    joined.Clear();
    if (joint) AppendPart(drive.curve, drive.along, *joint, joined);
    const double offset = joined.IsEmpty() ? 0 : *joint - drive.along;
    for (CurvePoint point : curve.Points()) {
        point.distance += offset;
        joined.Append(point);
    }
    std::swap(drive.curve, joined);
    drive.along = along;
    StudyCurve(bot);
    return true;
}

void StudyCurve(BotRecord& bot) {
    Drive& drive = *bot.detail->drive;
    const std::span<const CurvePoint> points = drive.curve.Points();
    drive.bendRadii.assign(points.size(), HUGE_VALF);
    for (std::size_t first = 0, end = 1; end < points.size(); first = end++) {
        while (end + 1 < points.size() && points[end].curvature == points[first].curvature) ++end;
        // A touch of the wheel is no bend, however tight.
        const double length = points[end].distance - points[first].distance;
        const double angle = std::fabs(points[first].curvature) * length;
        if (angle == 0) continue;
        const auto radius = static_cast<float>(std::max(length, 0.5 * bot.TurnRadius()) / angle);
        std::ranges::fill(std::span(drive.bendRadii).subspan(first, end - first), radius);
    }
    drive.clearUntil = HUGE_VAL;
    drive.overlapUntil.reset();
    drive.costs.clear();
    drive.road.room = HUGE_VAL;
    bot.survey.Request();
}

void TakeOutline(BotRecord& bot, const FollowOptions& options) {
    Drive& drive = *bot.detail->drive;
    drive.curve.ToPath(drive.sparePath);
    TakePath(bot, drive.sparePath, options);
    drive.marks.clear();
    for (const CurvePoint& point : drive.curve.Points()) drive.marks.push_back(point.distance);
    drive.stage = Drive::Stage::OnCourse;
    drive.isFree = true;
    bot.task.isEscaping = true;
    ShowProgress(bot);
}

void SetCourse(BotRecord& bot, double reach) {
    Drive& drive = *bot.detail->drive;
    const std::span<const PathPoint> points = bot.Points();
    drive.marks.assign(points.size(), 0);
    double last = drive.along;
    for (std::size_t point = bot.course.next; point + 1 < points.size(); ++point)
        drive.marks[point] = last = FindPassing(drive.curve, Vec2d::Of(points[point].position), last, reach);
    drive.marks.back() = drive.curve.Length();
    drive.stage = Drive::Stage::OnCourse;
    // The next update ends that, unless the bot does stand on forbidden ground.
    bot.task.isEscaping = true;
    bot.task.isAtHoldPoint = false;
    bot.survey.Unblock();
    ShowProgress(bot);
}

void ShowProgress(BotRecord& bot) {
    const Drive& drive = *bot.detail->drive;
    const std::span<const PathPoint> points = bot.Points();
    Course& course = bot.course;
    const bool isOnCourse = drive.stage == Drive::Stage::OnCourse;
    while (isOnCourse && course.next + 1 < points.size() && course.next != bot.detail->holdPoint &&
           drive.marks[course.next] < drive.along) {
        course.lengthAfterNext -= Distance(points[course.next].position, points[course.next + 1].position);
        ++course.next;
    }
    const PathPoint& next = points[course.next];
    const double beyond = isOnCourse
                              ? drive.curve.Length() - drive.along - Length(bot.OffsetTo(next.position))
                              : course.lengthAfterNext;
    course.aim = {.point = next.position,
                  .triangle = next.triangle,
                  .lengthBeyond = static_cast<float>(beyond),
                  .seenFrom = bot.stance.position.Narrow()};
}

}  // namespace wend::detail
