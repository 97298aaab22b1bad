#pragma once

#include <cstdint>
#include <memory>

#include "wend/navdata/body.h"

namespace wend {
class Database;
}

namespace wend::detail {

/// The body that a query or a bot asks for, and what that comes to on one database.
struct BodyFit {
    enum class Fault : std::uint8_t { None, Invalid, HeadroomUnknown };

    Body asked{};
    /// A bot has a size on any mesh, so one that states no body takes it whatever its height.
    bool isOfBot = false;

    Fault fault = Fault::None;
    Body real{};  ///< With no size left to the mesh.
    /// The ground of a larger body, which this keeps alive. Null if the database's own ground will do.
    std::shared_ptr<const Database> ground{};

    /// The database as the body finds it.
    [[nodiscard]] const Database* GroundOr(const Database* own) const { return ground ? ground.get() : own; }

    /// Works the rest out. It makes the ground if nobody has needed it yet. Any thread may call it.
    /// `pricesTriangles` is for a policy that does.
    void Renew(const Database& database, bool pricesTriangles);
};

}  // namespace wend::detail
