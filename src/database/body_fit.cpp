#include "wend/database/detail/body_fit.h"

#include <algorithm>

#include "core/format_number.h"
#include "core/maths/standard_floats.h"
#include "database/database_state.h"

namespace wend {
namespace {

/// What is asked for on the ground of a larger body is at least that body.
Body AskedOn(const detail::DatabaseState& state, const Body& body) {
    return {std::max(body.radius, state.target.body.radius), std::max(body.height, state.target.body.height)};
}

}  // namespace

void detail::BodyFit::Renew(const Database& database, bool pricesTriangles) {
    const DatabaseState& state = Access::GetState(database);
    const DatabaseState& home = state.Home();
    const BodySizes& sizes = home.bodies.GetSizes();
    const Body body = asked.IsValid() ? AskedOn(state, asked) : Body{};
    const AgentShape& agent = home.ground.GetAgentShape();
    const AgentShape usual = agent.radius > 0 || !isOfBot ? agent : AgentShape{};
    real = {body.radius > 0 ? body.radius : usual.radius, body.height > 0 ? body.height : usual.height};
    fault = sizes.KnowsHeadroom(body.height, isOfBot) ? Fault::None : Fault::HeadroomUnknown;
    if (!asked.IsValid()) fault = Fault::Invalid;

    const Body size = sizes.GroundFor(body);
    if (size == Body{} || home.bodies.Serves(database, home, size, pricesTriangles)) {
        ground.reset();
    } else if (!ground || !home.bodies.Serves(*ground, home, size, pricesTriangles)) {
        ground = home.bodies.Get(home, size, pricesTriangles);
    }
}

Result<std::shared_ptr<const Database>> Database::ForBody(const Body& body) const {
    const detail::StandardFloats floats;
    if (!body.IsValid())
        return Error{ErrorCode::InvalidArgument,
                     "the body's radius or height is negative, NaN or over 1,000 m"};
    const detail::DatabaseState& home = state_->Home();
    const detail::BodySizes& sizes = home.bodies.GetSizes();
    if (!sizes.KnowsHeadroom(body.height, false)) {
        return Error{ErrorCode::HeadroomUnknown, "the mesh has no headroom stored for a body of " +
                                                     detail::FormatNumber(body.height) +
                                                     " m; bake it again, with headroom for that height"};
    }
    const Body asked = AskedOn(*state_, body);
    const Body size = sizes.HasSectors() ? sizes.GroundFor(asked) : detail::BodySizes::RoundUp(asked);
    if (size == Body{}) return std::shared_ptr<const Database>(std::shared_ptr<const Database>(), this);
    return home.bodies.Get(home, size, false);
}

}  // namespace wend
