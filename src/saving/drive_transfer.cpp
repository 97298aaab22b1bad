#include "saving/drive_transfer.h"

#include <algorithm>

#include "bot/driving/curve_taking.h"

namespace wend::detail {
namespace {

Curve CurveOf(const SavedDrive& saved) {
    Curve curve;
    for (const CurvePoint& point : saved.points) curve.Append(point);
    return curve;
}

}  // namespace

SavedDrive CaptureDrive(const BotRecord& bot) {
    const Drive& drive = *bot.detail->drive;
    SavedDrive saved{.isOnCourse = drive.stage == Drive::Stage::OnCourse,
                     .isFree = drive.isFree,
                     .points = {drive.curve.Points().begin(), drive.curve.Points().end()},
                     .along = drive.along,
                     .overlapUntil = drive.overlapUntil,
                     .lastSeconds = drive.lastSeconds};
    if (saved.isOnCourse) saved.marks = drive.marks;
    if (const std::optional<CarStep>& step = drive.lastStep)
        saved.stride = {step->from.position, step->from.facing, step->arc.curvature, step->arc.length};
    return saved;
}

void ApplyDrive(BotRecord& bot, const SavedDrive& saved) {
    Drive& drive = *bot.detail->drive;
    drive.curve = CurveOf(saved);
    drive.along = saved.along;
    drive.road = {};
    StudyCurve(bot);
    drive.stage = saved.isOnCourse ? Drive::Stage::OnCourse : Drive::Stage::Loose;
    drive.isFree = saved.isFree;
    drive.marks = saved.marks;
    drive.overlapUntil = saved.overlapUntil;
    drive.lastSeconds = saved.lastSeconds;
    if (const std::optional<SavedStride>& step = saved.stride)
        drive.lastStep = {{step->from, step->facing}, {step->curvature, step->length}};
    if (!saved.isOnCourse) bot.survey.Unblock();
    if (bot.IsFollowing()) ShowProgress(bot);
}

const char* FaultOfDrive(const SavedBot& saved) {
    constexpr double kRounding = 0.01;
    if (!saved.drive) return nullptr;
    const SavedDrive& drive = *saved.drive;
    const Curve curve = CurveOf(drive);
    if (const char* fault = curve.IsEmpty() && !drive.isOnCourse ? nullptr : FaultOfCurve(curve))
        return fault;
    const auto isOnCurve = [&](double distance) { return distance <= curve.Length(); };
    if (!isOnCurve(drive.along) || !std::ranges::all_of(drive.marks, isOnCurve))
        return "a distance is beyond the curve";
    if (drive.isOnCourse && (drive.marks.empty() || drive.marks.size() != saved.task.path.points.size()))
        return "the curve is not for the path";
    const std::optional<SavedStride>& step = drive.stride;
    if (step && (std::fabs(Length(step->facing) - 1) > kRounding ||
                 std::fabs(step->curvature * step->length) > 2 * kHalfTurn))
        return "the last step is no arc";
    return nullptr;
}

}  // namespace wend::detail
