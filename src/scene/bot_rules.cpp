#include "scene/bot_rules.h"

#include <algorithm>

#include "core/maths/ordering.h"
#include "io/settings/profile_file.h"
#include "io/text/text.h"

namespace wend::detail {
namespace {

/// So that `key_holder`, `key-holder` and `KeyHolder` are one name.
std::string BareName(const std::string& name) {
    std::string bare = ToLower(name);
    std::erase_if(bare, [](char letter) { return letter == '_' || letter == '-' || letter == ' '; });
    return bare;
}

}  // namespace

bool NamesProfileFile(const std::string& nameOrFile) {
    return nameOrFile.find_first_of("./\\") != std::string::npos;
}

void BotRules::SetProfile(const std::string& nameOrFile, const std::string& place) {
    if (NamesProfileFile(nameOrFile)) {
        table = ReadCostTable(TomlValue::Load(nameOrFile));
        slopes = table.GetSlopeCosts();
        Require(table.SetSlopeCosts({}));
        profile = ProfileKind::Table;
        return;
    }
    // In the order of ProfileKind.
    const std::vector<std::string> names{"pedestrian", "vehicle",    "amphibious",
                                         "stealth",    "key_holder", "table_driven"};
    const auto found = std::ranges::find(names, BareName(nameOrFile), BareName);
    if (found == names.end())
        Refuse(place, "there is no profile " + Quoted(nameOrFile) + SuggestNames(nameOrFile, names));
    profile = static_cast<ProfileKind>(found - names.begin() + 1);
}

void BotRules::SetCost(const std::string& tag, float multiplier) {
    if (profile == ProfileKind::Table) {
        Require(table.SetCost(tag, multiplier));
        if (tag == decltype(table)::kSafeArea) table.SetSafeAreasEnabled(true);
    } else {
        multipliers[HashTagName(tag)] = multiplier;
        hasPrices = hasPrices || multiplier < HUGE_VALF;
    }
}

void BotRules::AddKey(const std::string& key, const std::string& place) {
    if (profile != ProfileKind::KeyHolder) Refuse(place, "only the profile key_holder has a use for keys");
    keys.Add(key);
}

KnownTags::KnownTags(std::vector<std::string> names) : names_(std::move(names)) {
    Sort(names_);
    names_.erase(std::unique(names_.begin(), names_.end()), names_.end());
}

bool KnownTags::Has(const std::string& name) const {
    return std::ranges::binary_search(names_, name);
}

void KnownTags::Check(const std::string& name, const std::string& place) const {
    if (!Has(name)) Refuse(place, "the navmesh has no tag " + Quoted(name) + SuggestNames(name, names_));
}

}  // namespace wend::detail
