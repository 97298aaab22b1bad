#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "wend/core/result.h"
#include "wend/navdata/nav_data.h"

namespace wend {

/// The bytes of a `.wnav` file.
std::vector<std::byte> EncodeNavData(const NavData& navData);
/// Reads the bytes of a `.wnav` file. Whatever it accepts is safe to query.
Result<NavData> DecodeNavData(std::span<const std::byte> bytes);

/// Writes a `.wnav` file, whole or not at all.
Status SaveNavData(const NavData& navData, const std::string& path);
/// Reads a `.wnav` file.
Result<NavData> LoadNavData(const std::string& path);

}  // namespace wend
