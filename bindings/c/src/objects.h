// The objects that several parts of the API use.
#pragma once

#include <memory>
#include <optional>

#include "values.h"
#include "wend/bot/navigation_profile.h"

namespace wend::c {

struct NavDataObject final : Object {
    static constexpr Kind kKind = Kind::NavData;
    explicit NavDataObject(const NavData& own) : navData(own) {}

    const NavData navData;
    std::optional<PreparedSector> prepared;
};

/// Gives a handle to what was made, or reports why nothing was.
WendResult RegisterNavData(const Result<NavData>& navData, std::uint64_t& bits);

struct DatabaseObject final : Object {
    static constexpr Kind kKind = Kind::Database;
    struct KeptBody {
        Body body;
        std::shared_ptr<const Database> ground;
    };

    std::shared_ptr<Database> database;
    detail::Vector<KeptBody> keptBodies;  ///< After the database, so that they go before it.
    detail::Vector<SectorId> sectors;     ///< A Database does not tell a stale sector from one without links.
};

/// A policy with one way of following paths. Bots share it, so it may outlast the policy's handle.
class Profile final : public NavigationProfileBase {
public:
    /// `rules` owns what `logic` and `userData` point to.
    Profile(const detail::LogicTable& logic, BotUserData userData, std::shared_ptr<const void> rules)
        : NavigationProfileBase(logic, userData), rules_(std::move(rules)) {}
    Profile(const Profile& policy, const FollowerSettings& follower)
        : NavigationProfileBase(*policy.GetLogic().table, policy.GetDefaultUserData()),
          rules_(policy.rules_),
          follower_(follower) {}

    [[nodiscard]] detail::BoundLogic GetLogic() const {
        return detail::Access::Bind(static_cast<const NavigationProfileBase&>(*this), BotUserData());
    }
    /// None if it has the defaults.
    [[nodiscard]] const std::optional<FollowerSettings>& GetFollower() const { return follower_; }

    void ConfigureFollower(FollowerSettings& settings) const override {
        settings = follower_.value_or(settings);
    }

private:
    std::shared_ptr<const void> rules_;
    std::optional<FollowerSettings> follower_;
};

/// It never changes, so nobody need enter its gate.
struct PolicyObject final : Object {
    static constexpr Kind kKind = Kind::Policy;

    std::shared_ptr<const Profile> profile;
};

}  // namespace wend::c
