#pragma once

#include <string>
#include <vector>

#include "wend/core/export.h"
#include "wend/core/result.h"
#include "wend/navdata/nav_data.h"

namespace wend {

/// Reads every `.wnav` file of a folder, in the order of their names, for Database::AddNavData(). Hidden
/// files and sub-folders are passed over. Fails with ErrorCode::FileAccess if there is none.
WEND_API Result<std::vector<NavData>> LoadSectors(const std::string& folder);

}  // namespace wend
