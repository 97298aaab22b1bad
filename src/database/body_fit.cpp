#include "wend/database/detail/body_fit.h"

#include "database/database_state.h"

namespace wend::detail {

void BodyFit::Renew(const Database& database, bool /*pricesTriangles*/) {
    const AgentShape& agent = database.GetAgentShape();
    const bool isStated = agent.radius > 0;
    const AgentShape usual = isStated || !isOfBot ? agent : AgentShape{};
    fault = asked.IsValid() ? Fault::None : Fault::Invalid;
    real = {asked.radius > 0 ? asked.radius : usual.radius, asked.height > 0 ? asked.height : usual.height};
}

}  // namespace wend::detail
