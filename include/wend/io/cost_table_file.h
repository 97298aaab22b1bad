#pragma once

#include <string>

#include "wend/core/export.h"
#include "wend/core/result.h"
#include "wend/profiles/table_driven.h"

namespace wend {

/// Reads the table of a table-driven profile from TOML. Its keys are `cost` (multipliers by tag name, with
/// `inf` to forbid), `forbid` (a list of names), `can_jump`, `can_climb`, `safe_areas`, `uphill` and
/// `downhill`. Any other key is an error that names it. Errors begin with the path and the line.
/// profiles::WithPolicyFor() and profiles::MakeProfileFor() pick the policy that suits the table.
WEND_TOOLS_API Result<profiles::CostTable> ReadCostTable(const std::string& path);

}  // namespace wend
