#pragma once

#include <optional>
#include <span>

#include "bot/state/bot_record.h"
#include "routing/curves/curve_obstacles.h"
#include "wend/core/detail/memory.h"

// The way that lies just ahead of a vehicle, and what it runs into.
namespace wend::detail {

/// How far ahead a vehicle looks: enough to stop, or to swerve round one that comes the other way.
double SightOf(const BotRecord& bot);

/// Sets Drive::track.
void LayTrack(BotRecord& bot);

/// How far the bot can drive along its track before it would close in on the obstacle and touch it.
std::optional<double> FindContact(const BotRecord& bot, const CurveObstacle& obstacle,
                                  double range = HUGE_VAL);

/// The ground that a body sweeps between two places.
CurveObstacle SweptBy(Vec2d from, Vec2d to, float y, const Body& body);

/// Whether two vehicles are about to meet head on.
bool AreOnCollisionCourse(const BotRecord& bot, const BotRecord& other);

/// Appends the next `length` metres of a vehicle's curve, as tracks that others would rather pass on their
/// right.
void AppendTracks(const BotRecord& bot, double length, Vector<CurveObstacle>& obstacles);

}  // namespace wend::detail
