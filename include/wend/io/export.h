#pragma once

#include <map>
#include <string>
#include <vector>

#include "wend/core/export.h"
#include "wend/core/result.h"
#include "wend/navdata/nav_data.h"

namespace wend {

/// Writes an OBJ file with tags as materials, whole or not at all. Links, and the parts of a tag beyond
/// its name, go into comments that ImportNavMesh() reads back.
WEND_TOOLS_API Status ExportObj(const NavData& navData, const std::string& path);

/// What a game needs to know about an exported Detour navmesh.
struct DetourExportReport {
    std::map<int, std::string>
        areaNames{};                      ///< The tag name behind each area id, as ImportSettings takes it.
    std::vector<std::string> warnings{};  ///< What Detour has no place for, one line each.
};

/// Writes a Detour tile set as RecastDemo saves it, whole or not at all. Its references are as wide as those
/// of the Detour that Wend was built with. Tag names get the ids in `areaNames`; `area7` gets 7, the areas
/// of a `.gset` keep theirs, and the others get the lowest free ids. Fails with ErrorCode::LimitExceeded for
/// what Detour cannot hold, such as more than 64 tag names, and with ErrorCode::Unsupported if Wend was built
/// without Detour.
WEND_TOOLS_API Result<DetourExportReport> ExportDetour(const NavData& navData, const std::string& path,
                                                       const std::map<int, std::string>& areaNames = {});

}  // namespace wend
