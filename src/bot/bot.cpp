// The calls of Bot that concern its motion. Its set-up is in bot_setup.cpp.
#include "wend/bot/bot.h"

#include "bot/bot_access.h"
#include "bot/follow/following.h"
#include "bot/follow/pacing.h"
#include "bot/follow/placement.h"
#include "core/maths/standard_floats.h"
#include "path/arcs.h"

namespace wend {

using detail::Activity;
using detail::BotRecord;

namespace {

Error NotOnLinkError() {
    return {ErrorCode::WrongState, "the bot is not on a link"};
}

Status CheckGivenPath(const Path& path, const FollowOptions& options) {
    if (path.IsEmpty()) return Error{ErrorCode::InvalidArgument, "the path to follow has no points"};
    if (options.escapeEdges > path.EdgeCount())
        return Error{ErrorCode::InvalidArgument, "the path has fewer edges than escapeEdges"};
    for (const PathPoint& point : path.Points()) {
        if (Status status = detail::CheckPosition(point.position, "a point of the path"); !status)
            return status;
    }
    return {};
}

}  // namespace

const char* ToString(BotState state) {
    switch (state) {
        case BotState::Idle: return "idle";
        case BotState::Moving: return "moving";
        case BotState::Waiting: return "waiting";
        case BotState::TraversingLink: return "traversing_link";
        case BotState::Paused: return "paused";
        case BotState::Arrived: return "arrived";
        case BotState::Blocked: return "blocked";
        case BotState::Stuck: return "stuck";
        case BotState::OnForbiddenGround: return "on_forbidden_ground";
        case BotState::OffMesh: return "off_mesh";
        case BotState::Removed: return "removed";
        case BotState::MissingUserData: return "missing_user_data";
    }
    return "unknown";
}

Bot::operator bool() const {
    return FindBot(system_, id_) != nullptr;
}

Status Bot::SetPosition(Vec3f position) const {
    const detail::StandardFloats floats;
    if (Status status = detail::CheckPosition(position, "a bot's position"); !status) return status;
    return ChangeBot(system_, id_, [&](BotRecord& bot) {
        bot.stance.Report(position);
        ExpectController(bot);
    });
}

Vec3f Bot::GetPosition() const {
    return ReadBot(system_, id_, [](const BotRecord& bot) { return bot.stance.reported; });
}

const NavTag* Bot::GetNavTag() const {
    return ReadBot(system_, id_, [](const BotRecord& bot) { return bot.stance.tag.Get(); });
}

TriangleId Bot::GetTriangle() const {
    const detail::StandardFloats floats;
    return ReadBot(system_, id_, [](const BotRecord& bot) {
        if (!bot.UsesMesh() || bot.task.activity == Activity::Crossing) return TriangleId{};
        const detail::Location ground = detail::FindGround(bot);
        return ground ? bot.rules.mesh->IdOf(ground.triangle) : TriangleId{};
    });
}

BotOutput Bot::GetOutput() const {
    return ReadBot(system_, id_, [](const BotRecord& bot) {
        const BotState state = StateOf(bot);
        const bool isLacking = bot.task.hasLostPath || bot.survey.isDearer || state == BotState::Blocked ||
                               state == BotState::Stuck || state == BotState::OnForbiddenGround;
        return BotOutput{bot.motion.output, {bot.motion.facing.x, 0, bot.motion.facing.z}, state, isLacking};
    });
}

Status Bot::RequestPath(Vec3f goal, int priority) const {
    const detail::StandardFloats floats;
    if (Status status = detail::CheckPosition(goal, "a bot's goal"); !status) return status;
    return ChangeBot(system_, id_, [&](BotRecord& bot) { system_->Request(bot, goal, priority, true); });
}

PathResult Bot::RequestPathBlocking(Vec3f goal) const {
    const detail::StandardFloats floats;
    BotRecord* bot = FindBot(system_, id_);
    if (bot == nullptr) return PathResult::BotRemoved;
    if (!detail::IsInRange(goal)) return PathResult::InvalidInput;
    system_->Request(*bot, goal, 0, false);
    return GetPathResult();
}

bool Bot::IsComputingNewPath() const {
    return ReadBot(system_, id_, [&](const BotRecord& bot) { return system_->IsSearching(bot); });
}

Status Bot::CancelAsyncPathComputation() const {
    return ChangeBot(system_, id_, [&](BotRecord& bot) { system_->CancelSearch(bot); });
}

Status Bot::FollowPath(const Path& path, const FollowOptions& options) const {
    const detail::StandardFloats floats;
    if (Status status = CheckGivenPath(path, options); !status) return status;
    return ChangeBot(system_, id_, [&](BotRecord& bot) { system_->Follow(bot, path, options); });
}

Status Bot::FollowCurve(const Curve& curve) const {
    const detail::StandardFloats floats;
    if (const char* fault = detail::FaultOfCurve(curve)) return Error{ErrorCode::InvalidArgument, fault};
    Path path;
    curve.ToPath(path);
    return ChangeBot(system_, id_, [&](BotRecord& bot) { system_->FollowCurve(bot, curve, path, {}); });
}

Status Bot::Stop() const {
    return ChangeBot(system_, id_, [&](BotRecord& bot) { system_->Stop(bot); });
}

Status Bot::Pause() const {
    return ChangeBot(system_, id_, [](BotRecord& bot) {
        bot.control.isPaused = true;
        bot.motion.output = {};
    });
}

Status Bot::Resume() const {
    return ChangeBot(system_, id_, [](BotRecord& bot) { bot.control.isPaused = false; });
}

Status Bot::Teleport(Vec3f position) const {
    const detail::StandardFloats floats;
    if (Status status = detail::CheckPosition(position, "a bot's position"); !status) return status;
    return ChangeBot(system_, id_, [&](BotRecord& bot) { system_->Teleport(bot, position); });
}

Status Bot::SetHoldPoint(std::optional<std::size_t> point) const {
    const detail::StandardFloats floats;
    return ChangeBot(system_, id_, [&](BotRecord& bot) -> Status {
        const bool hasPath = bot.IsFollowing() || bot.task.activity == Activity::Crossing;
        if (point && (!hasPath || *point < bot.course.next || *point >= bot.Points().size()))
            return Error{ErrorCode::InvalidArgument, "the hold point is not on the rest of the bot's path"};
        detail::SetHoldPoint(bot, point ? static_cast<std::uint32_t>(*point) : detail::kNone);
        return {};
    });
}

std::optional<std::size_t> Bot::GetHoldPoint() const {
    return ReadBot(system_, id_, [](const BotRecord& bot) {
        return bot.detail->holdPoint != detail::kNone ? std::optional<std::size_t>(bot.detail->holdPoint)
                                                      : std::nullopt;
    });
}

const Path& Bot::GetPath() const {
    static const Path kNoPath;
    const BotRecord* bot = FindBot(system_, id_);
    return bot != nullptr ? bot->detail->path : kNoPath;
}

const Curve& Bot::GetCurve() const {
    static const Curve kNoCurve;
    const BotRecord* bot = FindBot(system_, id_);
    const bool hasCurve =
        bot != nullptr && bot->isVehicle && bot->detail->drive->stage != detail::Drive::Stage::Loose;
    return hasCurve ? bot->detail->drive->curve : kNoCurve;
}

double Bot::GetDistanceOnCurve() const {
    return GetCurve().IsEmpty() ? 0 : FindBot(system_, id_)->detail->drive->along;
}

PathProgress Bot::GetProgress() const {
    const detail::StandardFloats floats;
    return ReadBot(system_, id_, [](const BotRecord& bot) {
        PathProgress progress{bot.course.next, 0, bot.survey.isDearer, bot.task.isAtHoldPoint};
        if (bot.IsFollowing() || bot.task.activity == Activity::Crossing)
            progress.remainingDistance =
                Distance(bot.stance.reported, bot.course.aim.point) + bot.course.aim.lengthBeyond;
        if (bot.survey.blockage != detail::Blockage::None) progress.blockedAt = bot.detail->blockedAt;
        progress.checkedRevision = bot.detail->surveyedRevision;
        progress.isWaitingForSector = bot.task.awaitsSector && bot.task.activity == Activity::Arrived;
        progress.isQueuing = IsQueuing(bot);
        progress.shortBy = ShortfallOf(bot);
        return progress;
    });
}

std::optional<Vec3f> Bot::GetGoal() const {
    return ReadBot(system_, id_, [](const BotRecord& bot) { return bot.detail->goal; });
}

PathResult Bot::GetPathResult() const {
    return ReadBot(system_, id_, [](const BotRecord& bot) { return bot.detail->pathResult; });
}

Status Bot::PrepareSearch(AStarQueryBase& search) const {
    const detail::StandardFloats floats;
    return ChangeBot(system_, id_, [&](BotRecord& bot) { detail::PrepareSearch(bot, search); });
}

Status Bot::PrepareSearch(CurveQueryBase& search, Vec3f goal) const {
    const detail::StandardFloats floats;
    return ChangeBot(system_, id_, [&](BotRecord& bot) -> Status {
        if (!bot.isVehicle) return Error{ErrorCode::WrongState, "the bot has no turning radius"};
        system_->PrepareCurve(bot, search, goal, false);
        return {};
    });
}

Obstructions Bot::FindObstructions(Vec3f goal) const {
    const detail::StandardFloats floats;
    AStarQuery<> search;
    if (!PrepareSearch(search)) return {};
    detail::InitializeFrom(*detail::RecordOf(*this), search, goal);
    return wend::FindObstructions(search);
}

std::optional<LinkTraversal> Bot::CurrentLinkTraversal() const {
    return ReadBot(system_, id_, [](const BotRecord& bot) {
        return bot.task.activity == Activity::Crossing ? std::optional(bot.detail->crossing->traversal)
                                                       : std::nullopt;
    });
}

Status Bot::CompleteLinkTraversal() const {
    const detail::StandardFloats floats;
    if (*this && !IsTraversingLink()) return NotOnLinkError();
    return ChangeBot(system_, id_, [&](BotRecord& bot) { system_->CompleteLink(bot); });
}

Status Bot::AbortLinkTraversal() const {
    const detail::StandardFloats floats;
    if (*this && !IsTraversingLink()) return NotOnLinkError();
    return ChangeBot(system_, id_, [&](BotRecord& bot) { system_->AbortLink(bot); });
}

}  // namespace wend
