#pragma once

#include <boost/container/flat_map.hpp>
#include <boost/container/flat_set.hpp>

#include <cstdint>
#include <string>
#include <vector>

#include "wend/database/threat_cost_map.h"
#include "wend/profiles/key_holder.h"
#include "wend/profiles/table_driven.h"

namespace wend::detail {

enum class ProfileKind : std::uint8_t { None, Pedestrian, Vehicle, Amphibious, Stealth, KeyHolder, Table };

/// The rules that a command line or a scene gives a bot: a profile with its data, and what amends it.
struct BotRules {
    ProfileKind profile = ProfileKind::None;
    profiles::CostTable table;  ///< Its slope costs are moved to `slopes`.
    profiles::SlopeCosts slopes;
    profiles::KeyRing keys;
    const ThreatCostMap* threats = nullptr;

    /// By the hashes of tag names. Each replaces what the profile says of its tag, and infinity forbids.
    boost::container::flat_map<std::uint64_t, float> multipliers;
    boost::container::flat_set<std::pair<std::uint64_t, std::uint64_t>> closedBorders;
    bool hasPrices = false;  ///< Whether a multiplier is finite.

    /// Takes a shipped profile's name, or the path of a profile file. Refusals name `place`.
    void SetProfile(const std::string& nameOrFile, const std::string& place);
    /// Call it after SetProfile().
    void SetCost(const std::string& tag, float multiplier);
    void AddKey(const std::string& key, const std::string& place);

    [[nodiscard]] float MultiplierOf(const NavTag& tag, float otherwise = 1) const {
        const auto found = multipliers.find(tag.GetNameHash());
        return found == multipliers.end() ? otherwise : found->second;
    }
};

/// Whether a profile is given by the path of a file, and not by name.
bool NamesProfileFile(const std::string& nameOrFile);

/// The names of the tags that rules may speak of.
class KnownTags {
public:
    explicit KnownTags(std::vector<std::string> names);

    [[nodiscard]] bool Has(const std::string& name) const;
    /// Refuses a name that is not known, and suggests near ones.
    void Check(const std::string& name, const std::string& place) const;

private:
    std::vector<std::string> names_;
};

}  // namespace wend::detail
