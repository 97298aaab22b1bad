#include "crowd.h"

#include <algorithm>
#include <cmath>

namespace wend::playground {
namespace {

BotSettings SettingsFor(const Body& body) {
    BotSettings settings{.maxSpeed = 3};
    if (body.radius > 0) settings.radius = body.radius;
    if (body.height > 0) settings.height = body.height;
    // A bot on which a crate comes down finds the floor beside it.
    settings.hooking.sideways = 3;
    return settings;
}

/// Leaves room for a bot to pass between two others.
float SpacingFor(const Walker& walker) {
    const float ofMesh = walker.database->GetAgentShape().radius;
    return 3.5F * (walker.body.radius > 0 ? walker.body.radius : ofMesh > 0 ? ofMesh : kRadiusOfMesh);
}

}  // namespace

Result<std::size_t> Crowd::Release(const Walker& walker, Vec3f start, Vec3f goal, std::size_t count) {
    if (count == 0 || count > kMostMembers - members_.size()) {
        return Error{ErrorCode::LimitExceeded, "a crowd has from 1 to " + std::to_string(kMostMembers) +
                                                   " bots, and this one has " +
                                                   std::to_string(members_.size())};
    }
    std::vector<Vec3f> positions;
    std::vector<Vec3f> takenPlaces;
    for (const Member& member : members_) {
        positions.push_back(member.navigator.GetBot().GetPosition());
        takenPlaces.push_back(member.place);
    }
    const std::vector<Vec3f> starts = ScatterAround(walker, start, count, SpacingFor(walker), positions);
    if (starts.empty())
        return Error{ErrorCode::NoWalkableGround,
                     "no bot can stand at the start, or there is no room for more"};
    std::vector<Vec3f> places = ScatterAround(walker, goal, starts.size(), SpacingFor(walker), takenPlaces);
    places.resize(starts.size(), goal);

    for (std::size_t index = 0; index < starts.size(); ++index) {
        const Result<Bot> bot = world_->AddBot({.position = starts[index],
                                                .profile = walker.profile,
                                                .settings = SettingsFor(walker.body),
                                                .updatesPosition = true});
        if (!bot) return bot.GetError();
        members_.push_back({Navigator(*bot), "bot " + std::to_string(++releasedCount_), places[index]});
        // What closes the way may be taken back at any time.
        const Status status = members_.back().navigator.SetSettings({.waitForRoute = HUGE_VALF});
        if (!status) return status.GetError();
    }
    return starts.size();
}

void Crowd::Remove() {
    for (const Member& member : members_) static_cast<void>(world_->RemoveBot(member.navigator.GetBot()));
    members_.clear();
}

Status Crowd::Become(const Walker& walker) {
    for (const Member& member : members_) {
        const Bot& bot = member.navigator.GetBot();
        Status status = bot.SetSettings(SettingsFor(walker.body));
        if (status) status = bot.SetProfile(walker.profile);
        if (!status) return status;
    }
    return {};
}

void Crowd::ChoosePlaces(const Walker& walker, Vec3f goal) {
    std::vector<Vec3f> places = ScatterAround(walker, goal, members_.size(), SpacingFor(walker), {});
    places.resize(members_.size(), goal);
    for (std::size_t index = 0; index < members_.size(); ++index) members_[index].place = places[index];
}

Status Crowd::SendOn(const Walker& walker, Vec3f goal) {
    for (Member& member : members_) {
        Status status = member.navigator.MoveTo(walker.MayStandAt(member.place) ? member.place : goal);
        if (!status) return status;
    }
    return {};
}

}  // namespace wend::playground
