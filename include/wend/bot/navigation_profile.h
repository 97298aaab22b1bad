#pragma once

#include <cstddef>
#include <type_traits>

#include "wend/bot/bot_settings.h"
#include "wend/query/astar_query.h"

namespace wend {

/// A pointer to a policy's user data that remembers its type, so that a Bot can check it.
class BotUserData {
public:
    /// None. The bot then uses its profile's.
    BotUserData(std::nullptr_t = nullptr) {}
    /// Points to `data`, which must outlive the bot's use of it.
    template <class Type>
    BotUserData(Type* data)
        : pointer_(detail::EraseUserData(data)),
          type_(&detail::kTypeMark<std::remove_const_t<Type>>),
          isConst_(std::is_const_v<Type>) {}

    /// The pointer, or null if it is of another type. `Get<const void>()` reads any type.
    template <class Type>
    [[nodiscard]] Type* Get() const {
        return Suits(static_cast<Type*>(nullptr)) ? static_cast<Type*>(pointer_) : nullptr;
    }

    /// @cond INTERNAL
    /// Whether it converts to the type of `wanted`.
    [[nodiscard]] bool Suits(const BotUserData& wanted) const {
        const bool isSameType = wanted.type_ == type_ || wanted.type_ == &detail::kTypeMark<void>;
        return pointer_ == nullptr || (isSameType && (wanted.isConst_ || !isConst_));
    }
    [[nodiscard]] void* GetUntyped() const { return pointer_; }
    /// @endcond

private:
    void* pointer_ = nullptr;
    const void* type_ = nullptr;
    bool isConst_ = false;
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
    /// Whether World::Update() prepares landmarks for the costs of its bots, as PrepareCosts() would.
    [[nodiscard]] virtual bool PreparesCosts() const { return true; }

    /// The user data of bots that have none of their own.
    [[nodiscard]] const BotUserData& GetDefaultUserData() const { return defaultUserData_; }

    /// @cond INTERNAL
    [[nodiscard]] const detail::LogicTable& GetLogic() const { return *logic_; }

protected:
    NavigationProfileBase(const detail::LogicTable& logic, BotUserData defaultUserData)
        : logic_(&logic), defaultUserData_(defaultUserData) {}
    /// @endcond

private:
    const detail::LogicTable* logic_;
    BotUserData defaultUserData_;
};

/// A type of bot: `class Walker : public NavigationProfile<Pedestrian> {};`. Its policy governs the
/// planning, following and avoidance of every bot that shares it.
template <TraverseLogic Logic = DefaultTraverseLogic>
class NavigationProfile : public NavigationProfileBase {
public:
    /// Its bots bring their own user data, or the policy gets null.
    NavigationProfile() : NavigationProfile(nullptr) {}
    /// Bots without user data of their own get this, which may be a member of the derived class.
    explicit NavigationProfile(UserDataOf<Logic>* defaultUserData)
        : NavigationProfileBase(detail::kLogicTable<Logic>, defaultUserData) {}
};

}  // namespace wend
