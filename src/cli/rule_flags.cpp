#include "cli/rule_flags.h"

#include <algorithm>
#include <cmath>

#include "io/text/input_error.h"
#include "io/text/input_limits.h"
#include "io/text/text.h"
#include "scene/rule_policies.h"

namespace wend::cli {
namespace {

using detail::BotRules;
using detail::KnownTags;

void AddCostRule(const std::string& text, const KnownTags& tags, BotRules& rules) {
    const std::size_t equals = text.rfind('=');
    const std::string value = equals == std::string::npos ? "" : detail::ToLower(text.substr(equals + 1));
    const double multiplier =
        value == "inf" || value == "infinity" ? HUGE_VAL : detail::ParseNumber(value).value_or(0);
    if (multiplier <= 0) {
        detail::Refuse(
            "--cost", "expected TAG=MULTIPLIER with a multiplier above 0, but found " + detail::Quoted(text));
    }
    tags.Check(text.substr(0, equals), "--cost");
    rules.SetCost(text.substr(0, equals), detail::ToMultiplier(multiplier));
}

void AddBorderRule(const std::string& text, const KnownTags& tags, BotRules& rules) {
    std::size_t colon = text.find(':');
    if (colon == std::string::npos)
        detail::Refuse("--no-enter", "expected FROM:TO, but found " + detail::Quoted(text));
    // Material names may hold colons themselves.
    for (std::size_t at = colon; at != std::string::npos; at = text.find(':', at + 1)) {
        if (tags.Has(text.substr(0, at)) && tags.Has(text.substr(at + 1))) colon = at;
    }
    tags.Check(text.substr(0, colon), "--no-enter");
    tags.Check(text.substr(colon + 1), "--no-enter");
    rules.closedBorders.emplace(HashTagName(text.substr(0, colon)), HashTagName(text.substr(colon + 1)));
}

Threat ParseThreat(const std::string& text) {
    const std::vector<float> n =
        ParseCoordinates("--threat", text, "X,Y,Z,RADIUS or X,Y,Z,RADIUS,COST", 4, 5);
    Threat threat{{n[0], n[1], n[2]}, n[3]};
    if (n.size() == 5) threat.costMultiplier = n[4];
    if (threat.radius <= 0 || threat.radius > detail::kMaxThreatRadius || threat.costMultiplier < 1) {
        detail::Refuse("--threat", "expected a radius above 0 and up to " +
                                       std::to_string(detail::kMaxThreatRadius) +
                                       ", and a cost of 1 or more, but found " + detail::Quoted(text));
    }
    return threat;
}

}  // namespace

void RuleOptions::Declare(Options& options) {
    options.Text("--profile", "NAME|FILE",
                 "pedestrian, vehicle, amphibious, stealth, key_holder, or a table in TOML", profile_);
    options.Repeated("--key", "NAME", "A key for key_holder, which opens door_NAME; may be repeated", keys_);
    options.Repeated("--threat", "X,Y,Z,R[,K]",
                     "Something for stealth to keep R metres from; may be repeated", threats_);
    options.Repeated("--cost", "TAG=K", "Multiply the cost of a tag's ground and links; may be repeated",
                     costs_);
    options.Repeated("--forbid", "TAG", "Keep off a tag; may be repeated", forbidden_);
    options.Repeated("--no-enter", "FROM:TO", "Never step from one tag onto another; may be repeated",
                     noEnter_);
    options.Number("--uphill", "K",
                   "A metre that rises by r for each metre in plan costs 1 + K r times as much",
                   slopes_.uphill);
    options.Number("--downhill", "K", "The same for a metre that falls", slopes_.downhill);
}

std::unique_ptr<Policy> RuleOptions::MakePolicy(detail::SceneWorld& world) const {
    const KnownTags tags = world.ListTags();
    const auto rules = std::make_shared<BotRules>();
    rules->threats = &world.GetThreats();
    if (profile_) rules->SetProfile(*profile_, "--profile");
    for (const std::string& key : keys_) rules->AddKey(key, "--key");
    for (const std::string& text : costs_) AddCostRule(text, tags, *rules);
    for (const std::string& name : forbidden_) {
        tags.Check(name, "--forbid");
        rules->SetCost(name, HUGE_VALF);
    }
    for (const std::string& text : noEnter_) AddBorderRule(text, tags, *rules);
    rules->slopes = slopes_.Over(rules->slopes);

    if (!threats_.empty()) {
        if (rules->profile != detail::ProfileKind::Stealth)
            detail::Refuse("--threat", "only the profile stealth has a use for threats");
        std::vector<Threat> threats(threats_.size());
        std::ranges::transform(threats_, threats.begin(), ParseThreat);
        world.AddThreats(threats, "--threat");
    }
    return detail::WithPolicy(
        *rules, [&]<class Logic>(std::type_identity<Logic>, auto* userData) -> std::unique_ptr<Policy> {
            return std::make_unique<PolicyOf<Logic>>(std::shared_ptr<UserDataOf<Logic>>(rules, userData));
        });
}

}  // namespace wend::cli
