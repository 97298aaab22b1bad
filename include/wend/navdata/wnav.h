#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "wend/core/export.h"
#include "wend/core/result.h"
#include "wend/navdata/nav_data.h"

namespace wend {

/// The bytes of a `.wnav` file.
WEND_API std::vector<std::byte> EncodeNavData(const NavData& navData);
/// Reads the bytes of a `.wnav` file. Whatever it accepts is safe to query.
WEND_API Result<NavData> DecodeNavData(std::span<const std::byte> bytes);

/// Writes a `.wnav` file, whole or not at all.
WEND_API Status SaveNavData(const NavData& navData, const std::string& path);
/// Reads a `.wnav` file.
WEND_API Result<NavData> LoadNavData(const std::string& path);

}  // namespace wend
