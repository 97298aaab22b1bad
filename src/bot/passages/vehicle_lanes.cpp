#include "bot/passages/vehicle_lanes.h"

#include "bot/state/directions.h"

namespace wend::detail {

void MarkLaneOfVehicle(const BotRecord& bot, LaneMarks& marks) {
    const Drive& drive = *bot.detail->drive;
    const std::span<const TrackPoint> track = drive.track;
    const bool mayGiveWay = bot.settings.mayReverse && !bot.IsShunting() && !drive.road.HasTurn();
    // One that is kept back by something else than walkers must not keep them waiting too.
    const bool isKeptBack =
        drive.road.stoodSeconds > (drive.road.isHeldByWalker ? kCrowd.turnSeconds : kCrowd.lapseSeconds);
    if (mayGiveWay || isKeptBack || !bot.IsDriving() || track.size() < 2) return;
    const AvoidanceSettings& avoidance = bot.settings.avoidance;
    const LaneMark::Users self{bot.settings.radius, 0, avoidance.groups, 1, avoidance.priority};
    // A body of no size is not to have a mark on every centimetre.
    constexpr double kMostMarks = 256;
    const double spacing =
        std::max<double>(PostSpacing(bot.settings.radius) / 2, track.back().ahead / kMostMarks);
    int count = 0;
    for (std::size_t index = 1; index < track.size(); ++index) {
        const TrackPoint& from = track[index - 1];
        const TrackPoint& to = track[index];
        const Vec2f way = WithLength((to.position - from.position).Narrow(), 1);
        for (; count * spacing < to.ahead; ++count) {
            const double ahead = count * spacing;
            const auto share = static_cast<float>((ahead - from.ahead) / (to.ahead - from.ahead));
            // With no width, the walker's own measure of the place says whether it could pass.
            marks.Add({.post = {.centre = Lerp(from.position.At(from.y), to.position.At(to.y), share),
                                .way = {way.x, 0, way.z}},
                       .toEnd = static_cast<float>(track.back().ahead - ahead),
                       .holders = self,
                       .soonest = static_cast<float>(ahead) / std::max(bot.settings.maxSpeed, 1e-3F),
                       .latest = HUGE_VALF});
        }
    }
}

}  // namespace wend::detail
