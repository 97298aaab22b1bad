#include "session.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "debug/replay/json_text.h"
#include "policy_text.h"
#include "search_report.h"

namespace wend::playground {
namespace {

constexpr double kTicksPerSecond = 30;
constexpr const char* kRulesName = "your policy";
/// Edits show at once. Tables are left to KeepUp(), so that they never hold up a drag.
constexpr DatabaseBudget kEditsOnly{.upkeepSteps = 0};

}  // namespace

Session::Session(std::string title, const NavData& navData, LevelGeometry level)
    : title_(std::move(title)),
      navData_(navData),
      level_(std::move(level)),
      database_(&world_.CreateDatabase(navData_)),
      edits_(*database_),
      walker_{
          *MakeProfile(policy_), {navData.GetAgentShape().radius, navData.GetAgentShape().height}, database_},
      ground_(*database_->ForBody({})) {
    for (const NavTag& tag : database_->GetTags()) NumberTag(tag.GetName());
    RestartRecording();
}

Status Session::SetEnds(Vec3f start, Vec3f goal) {
    if (!IsFinite(start) || !IsFinite(goal))
        return Error{ErrorCode::InvalidArgument, "the start or the goal is not finite"};
    arePlacesStale_ = arePlacesStale_ || goal != goal_;
    start_ = start;
    goal_ = goal;
    return {};
}

Status Session::SetPolicy(Policy policy) {
    const auto profile = MakeProfile(policy);
    if (!profile) return profile.GetError();
    policy_ = std::move(policy);
    walker_.profile = *profile;
    recording_->RefreshRules();
    return crowd_.Become(walker_);
}

Status Session::SetBody(const Body& body) {
    const auto ground = database_->ForBody(body);
    if (!ground) return ground.GetError();
    ground_ = *ground;
    walker_.body = body;
    // The ground of the size before goes after 1,000 updates, and until then each edit is made in it too.
    updatesOwed_ = 1100;
    arePlacesStale_ = true;
    recording_->RefreshRules();
    return crowd_.Become(walker_);
}

std::size_t Session::NumberTag(const std::string& name) {
    const auto found = std::ranges::find(tagNames_, name);
    if (found != tagNames_.end()) return static_cast<std::size_t>(found - tagNames_.begin());
    tagNames_.push_back(name);
    return tagNames_.size() - 1;
}

Result<std::string> Session::GetTagName(std::size_t number) const {
    if (number >= tagNames_.size())
        return Error{ErrorCode::InvalidArgument, "there is no tag with that number"};
    return tagNames_[number];
}

Result<std::size_t> Session::ReleaseCrowd(std::size_t count) {
    return crowd_.Release(walker_, start_, goal_, count);
}

Status Session::Settle() {
    database_->Update(kEditsOnly);
    if (std::exchange(arePlacesStale_, false)) crowd_.ChoosePlaces(walker_, goal_);
    Status status = crowd_.SendOn(walker_, goal_);
    if (status) status = world_.Update(0, {.database = kEditsOnly});
    return status ? RecordFrame() : status;
}

Status Session::Tick() {
    Status status = world_.Update(static_cast<float>(1 / kTicksPerSecond));
    if (!status) return status;
    ++tickCount_;
    return RecordFrame();
}

bool Session::KeepUp() {
    constexpr int kUpdatesPerCall = 100;
    for (int update = 0; update < kUpdatesPerCall; ++update) database_->Update({.upkeepSteps = 1000});
    updatesOwed_ = std::max(0, updatesOwed_ - kUpdatesPerCall);
    return updatesOwed_ > 0 || database_->HasPendingUpkeep();
}

void Session::RestartRecording() {
    recording_ = std::make_unique<detail::Recording>();
    recording_->SetTitle(title_);
    if (!level_.indices.empty()) static_cast<void>(recording_->SetLevel(level_.vertices, level_.indices));
}

Status Session::RecordFrame() {
    Status status = recording_->BeginFrame(static_cast<double>(tickCount_) / kTicksPerSecond, *ground_);
    if (!status) return status;
    const detail::BoundLogic logic = walker_.GetLogic();
    recording_->RecordRules(kRulesName, *logic.table, logic.userData);
    for (const Crowd::Member& member : crowd_.GetMembers()) {
        if (status)
            status = recording_->RecordBot(member.navigator.GetBot(),
                                           {.name = member.name, .profile = kRulesName});
    }
    return status;
}

std::string Session::Report() {
    using detail::JsonObject;
    using detail::JsonRatio;
    detail::JsonList tags;
    for (const std::string& name : tagNames_) {
        const auto row = policy_.multipliers.find(name);
        const float multiplier = row != policy_.multipliers.end() ? row->second : 1;
        tags.Add(JsonObject()
                     .Text("name", name)
                     .Raw("multiplier", std::isinf(multiplier) ? "null" : JsonRatio(multiplier))
                     .ToString());
    }
    const auto describe = [](float radius, float height) {
        return JsonObject().Raw("radius", JsonRatio(radius)).Raw("height", JsonRatio(height)).ToString();
    };
    const AgentShape& agent = navData_.GetAgentShape();
    walker_.Prepare(search_);
    search_.Initialize(start_, goal_);
    return JsonObject()
        .Raw("tags", tags.ToString())
        .Raw("uphill", JsonRatio(policy_.slopes.uphill))
        .Raw("downhill", JsonRatio(policy_.slopes.downhill))
        .Raw("body", describe(walker_.body.radius, walker_.body.height))
        .Raw("smallest", describe(agent.radius, agent.height))
        .Raw("tallest", JsonRatio(std::max(agent.height, navData_.GetHeadroomLimit())))
        .Number("extent", PlanDistance(navData_.GetBounds().min, navData_.GetBounds().max))
        .Place("start", start_)
        .Place("goal", goal_)
        .Number("botCount", static_cast<double>(crowd_.GetMembers().size()))
        .Raw("search", RunAndDescribe(search_, *recording_))
        .Text("code", WritePolicyText(policy_, walker_.body, start_, goal_))
        .ToString();
}

}  // namespace wend::playground
