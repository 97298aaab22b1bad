#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "wend/bot/navigation_profile.h"

namespace wend::profiles {

/// The keys that one bot carries. The key `red` opens ground and links whose tag is named `door_red`.
class KeyRing {
public:
    /// What the names of locked tags begin with.
    static constexpr std::string_view kLockPrefix = "door_";

    /// Picks up a key.
    void Add(std::string_view key) {
        if (!Has(key)) locks_.push_back(LockOf(key));
    }
    /// Drops a key.
    void Remove(std::string_view key) { std::erase(locks_, LockOf(key)); }
    /// True if it holds this key.
    [[nodiscard]] bool Has(std::string_view key) const { return Fits(LockOf(key)); }
    /// True if the tag is no locked door, or the key to it is here.
    [[nodiscard]] bool Opens(const NavTag& tag) const {
        return !tag.GetName().starts_with(kLockPrefix) || Fits(tag.GetNameHash());
    }

private:
    static std::uint64_t LockOf(std::string_view key) {
        return HashTagName(std::string(kLockPrefix).append(key));
    }
    [[nodiscard]] bool Fits(std::uint64_t lock) const {
        return std::ranges::find(locks_, lock) != locks_.end();
    }

    std::vector<std::uint64_t> locks_;
};

/// Goes anywhere at cost 1, except through locked doors to which it has no key.
struct KeyHolder : SimpleTraverseLogic<> {
    /// The bot's keys. Null stands for none.
    using UserData = const KeyRing;
    /// It works without.
    static constexpr bool kUserDataIsOptional = true;

    /// Tries the keys.
    static bool CanTraverseNavTag(UserData* keys, const NavTag& tag) {
        return keys != nullptr ? keys->Opens(tag) : KeyRing().Opens(tag);
    }
};

/// The profile of bots that follow KeyHolder.
class KeyHolderProfile : public NavigationProfile<KeyHolder> {};

}  // namespace wend::profiles
