#include "cli/rules.h"

#include <boost/container/flat_map.hpp>
#include <boost/container/flat_set.hpp>

#include <algorithm>
#include <cmath>

#include "io/input_error.h"
#include "io/text.h"

namespace wend::cli {
namespace {

/// The rules of a command line, by the hashes of tag names.
struct FlagRules {
    boost::container::flat_map<std::uint64_t, float> multipliers;  ///< Infinity forbids.
    boost::container::flat_set<std::pair<std::uint64_t, std::uint64_t>> closedBorders;

    [[nodiscard]] float MultiplierOf(const NavTag& tag) const {
        const auto found = multipliers.find(tag.GetNameHash());
        return found == multipliers.end() ? 1 : found->second;
    }
};

template <class Mode>
struct ForbidsByFlags : SimpleTraverseLogic<Mode> {
    using UserData = const FlagRules;
    static bool CanTraverseNavTag(UserData* rules, const NavTag& tag) {
        return rules->MultiplierOf(tag) < HUGE_VALF;
    }
};

template <class Mode>
struct PricesByFlags : TraverseLogicWithCostPerNavTag<Mode> {
    using UserData = const FlagRules;
    static bool CanTraverseNavTag(UserData* rules, const NavTag& tag, float* costMultiplier) {
        *costMultiplier = rules->MultiplierOf(tag);
        return true;
    }
};

template <template <class> class Logic>
struct WithClosedBorders : Logic<LogicDoUseCanEnterNavTag> {
    static bool CanEnterNavTag(const FlagRules* rules, const NavTag& from, const NavTag& to,
                               const Vec3f& /*at*/) {
        return !rules->closedBorders.contains({from.GetNameHash(), to.GetNameHash()});
    }
};

template <template <class> class Logic>
std::unique_ptr<Policy> MakeFlagPolicy(const std::shared_ptr<const FlagRules>& rules) {
    if (rules->closedBorders.empty())
        return std::make_unique<PolicyOf<Logic<LogicDoNotUseCanEnterNavTag>>>(rules);
    return std::make_unique<PolicyOf<WithClosedBorders<Logic>>>(rules);
}

/// The names of a database's tags.
class KnownTags {
public:
    explicit KnownTags(const Database& database) {
        for (const NavTag& tag : database.GetTags()) names_.push_back(tag.GetName());
        std::ranges::sort(names_);
        names_.erase(std::unique(names_.begin(), names_.end()), names_.end());
    }

    [[nodiscard]] bool Has(const std::string& name) const { return std::ranges::binary_search(names_, name); }
    [[nodiscard]] std::uint64_t HashOf(const std::string& name, const char* flag) const {
        if (Has(name)) return HashTagName(name);
        detail::Refuse(flag,
                       "the navmesh has no tag " + detail::Quoted(name) + detail::SuggestNames(name, names_));
    }

private:
    std::vector<std::string> names_;
};

void AddCostRule(const std::string& text, const KnownTags& tags, FlagRules& rules) {
    const std::size_t equals = text.rfind('=');
    const std::string value = equals == std::string::npos ? "" : detail::ToLower(text.substr(equals + 1));
    const double multiplier =
        value == "inf" || value == "infinity" ? HUGE_VAL : detail::ParseNumber(value).value_or(0);
    if (multiplier <= 0) {
        detail::Refuse(
            "--cost", "expected TAG=MULTIPLIER with a multiplier above 0, but found " + detail::Quoted(text));
    }
    rules.multipliers[tags.HashOf(text.substr(0, equals), "--cost")] =
        std::isinf(multiplier) ? HUGE_VALF : static_cast<float>(std::clamp(multiplier, 1e-30, 1e30));
}

void AddBorderRule(const std::string& text, const KnownTags& tags, FlagRules& rules) {
    std::size_t colon = text.find(':');
    if (colon == std::string::npos)
        detail::Refuse("--no-enter", "expected FROM:TO, but found " + detail::Quoted(text));
    // Material names may hold colons themselves.
    for (std::size_t at = colon; at != std::string::npos; at = text.find(':', at + 1)) {
        if (tags.Has(text.substr(0, at)) && tags.Has(text.substr(at + 1))) colon = at;
    }
    const std::uint64_t from = tags.HashOf(text.substr(0, colon), "--no-enter");
    rules.closedBorders.emplace(from, tags.HashOf(text.substr(colon + 1), "--no-enter"));
}

}  // namespace

void RuleOptions::Declare(Options& options) {
    options.Repeated("--cost", "TAG=K", "Multiply the cost of a tag's ground and links; may be repeated",
                     costs_);
    options.Repeated("--forbid", "TAG", "Keep off a tag; may be repeated", forbidden_);
    options.Repeated("--no-enter", "FROM:TO", "Never step from one tag onto another; may be repeated",
                     noEnter_);
}

std::unique_ptr<Policy> RuleOptions::MakePolicy(const Database& database) const {
    if (costs_.empty() && forbidden_.empty() && noEnter_.empty())
        return std::make_unique<PolicyOf<DefaultTraverseLogic>>();
    const KnownTags tags(database);
    const auto rules = std::make_shared<FlagRules>();
    for (const std::string& text : costs_) AddCostRule(text, tags, *rules);
    for (const std::string& name : forbidden_) rules->multipliers[tags.HashOf(name, "--forbid")] = HUGE_VALF;
    for (const std::string& text : noEnter_) AddBorderRule(text, tags, *rules);
    return costs_.empty() ? MakeFlagPolicy<ForbidsByFlags>(rules) : MakeFlagPolicy<PricesByFlags>(rules);
}

}  // namespace wend::cli
