#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "wend/bot/navigation_profile.h"
#include "wend/database/database.h"

namespace wend::playground {

/// Who walks, and on what.
struct Walker {
    std::shared_ptr<const NavigationProfileBase> profile;
    Body body;
    const Database* database = nullptr;

    /// The policy of the profile, as a value.
    [[nodiscard]] detail::BoundLogic GetLogic() const {
        return detail::Access::Bind(*profile, BotUserData());
    }
    /// Has a query ask for this walker, whatever policy it was declared with.
    void Prepare(IQuery& query) const;
    /// False where the ground is missing, forbidden or too tight.
    [[nodiscard]] bool MayStandAt(Vec3f place) const;
};

/// Up to `count` places that can be walked to from `centre`, the nearer first. They are `spacing` from each
/// other and from those in `taken`. There are fewer if the ground has no room for more.
std::vector<Vec3f> ScatterAround(const Walker& walker, Vec3f centre, std::size_t count, float spacing,
                                 std::span<const Vec3f> taken);

/// A start and a goal with a long route between them, on a database that has ground.
std::pair<Vec3f, Vec3f> PickEnds(const Database& database);

}  // namespace wend::playground
