#pragma once

#include <string>
#include <string_view>

#include "wend/core/coord_system.h"

namespace wend::detail {

/// The space of the engine that a flag or a key at `place` names, in any letter case.
CoordSystem EngineNamed(std::string_view name, const std::string& place);

}  // namespace wend::detail
