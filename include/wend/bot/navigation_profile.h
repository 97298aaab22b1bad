#pragma once

#include <cstddef>
#include <type_traits>

#include "wend/bot/bot_settings.h"
#include "wend/core/detail/access.h"
#include "wend/query/astar_query.h"

namespace wend {

/// A pointer to a policy's user data that remembers its type, so that a Bot can check it.
class BotUserData {
public:
    /// None. The bot then uses its profile's.
    BotUserData() = default;
    /// Null on purpose. The bot uses its profile's, and if that has none either, the policy gets null.
    BotUserData(std::nullptr_t) : isGiven_(true) {}
    /// Points to `data`, which must outlive the bot's use of it.
    template <class Type>
    BotUserData(Type* data) : data_(data), isGiven_(true) {}

    /// The pointer, or null if it is of another type. `Get<const void>()` reads any type.
    template <class Type>
    [[nodiscard]] Type* Get() const {
        const bool isOfType = std::is_void_v<Type> ||
                              detail::IsSameType(data_.type, &detail::typeMark<std::remove_const_t<Type>>);
        return isOfType && (std::is_const_v<Type> || !data_.isConst) ? static_cast<Type*>(data_.pointer)
                                                                     : nullptr;
    }

private:
    friend class NavigationProfileBase;

    detail::NotedPointer<const void> data_;
    bool isGiven_ = false;
};

/// The part of NavigationProfile that does not depend on the policy. No hook needs overriding, and all
/// are called on the thread that drives the World.
class NavigationProfileBase {
public:
    virtual ~NavigationProfileBase() = default;
    NavigationProfileBase(const NavigationProfileBase&) = delete;
    NavigationProfileBase& operator=(const NavigationProfileBase&) = delete;

    /// Called before each search of a bot, to set options such as the tolerance.
    virtual void ConfigureSearch(AStarQueryBase& /*search*/) const {}
    /// Called when a bot is given this profile, to change how it follows paths.
    virtual void ConfigureFollower(FollowerSettings& /*settings*/) const {}
    /// Whether World::Update() tells the database the costs of its bots before their first search does, so
    /// that tables for them may be ready by then.
    [[nodiscard]] virtual bool PreparesCosts() const { return true; }

    /// The user data of bots that have none of their own.
    [[nodiscard]] const BotUserData& GetDefaultUserData() const { return defaultUserData_; }

protected:
    /// @cond INTERNAL
    NavigationProfileBase(const detail::LogicTable& logic, BotUserData defaultUserData)
        : logic_(&logic), defaultUserData_(defaultUserData) {}
    /// @endcond

private:
    friend struct detail::Access;

    /// Whether the policy can take a bot's user data.
    [[nodiscard]] bool Suits(const BotUserData& own) const { return own.data_.Suits(*logic_); }
    /// The policy as it is for a bot with this user data.
    [[nodiscard]] detail::BoundLogic Bind(const BotUserData& own) const {
        if (!own.isGiven_ && !defaultUserData_.isGiven_) return detail::BoundLogic::WithoutData(*logic_);
        return {logic_, own.data_.pointer != nullptr ? own.data_.pointer : defaultUserData_.data_.pointer};
    }

    const detail::LogicTable* logic_;
    BotUserData defaultUserData_;
};

/// A type of bot: `class Walker : public NavigationProfile<Pedestrian> {};`. Its policy governs the
/// planning, following and avoidance of every bot that shares it.
template <TraverseLogic Logic = DefaultTraverseLogic>
class NavigationProfile : public NavigationProfileBase {
public:
    /// Its bots bring their own user data. If the policy declares a type, they do not move without.
    NavigationProfile() : NavigationProfileBase(detail::kLogicTable<Logic>, {}) {}
    /// Bots without user data of their own get this, which may be a member of the derived class.
    explicit NavigationProfile(UserDataOf<Logic>* defaultUserData)
        : NavigationProfileBase(detail::kLogicTable<Logic>, defaultUserData) {}
};

}  // namespace wend
