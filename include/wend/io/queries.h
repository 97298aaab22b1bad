#pragma once

#include <optional>
#include <string>
#include <vector>

#include "wend/core/export.h"
#include "wend/core/result.h"
#include "wend/core/vec.h"

namespace wend {

/// One row of a query file.
struct QueryRecord {
    Vec3f from{};                      ///< The start.
    Vec3f to{};                        ///< The goal.
    bool hasHeights = true;            ///< False if the file gives only x and z. Both heights are then 0.
    std::optional<double> expected{};  ///< The `expected` column of a CSV file, or the length in a `.scen`.
};

/// Reads a `.scen` file, or CSV with the columns `from_x`, `from_y`, `from_z`, `to_x`, `to_y` and `to_z`
/// in any order. `encoding` is as in ImportSettings, but UTF-16 with a byte-order mark needs none. Errors
/// begin with the path and the line.
WEND_TOOLS_API Result<std::vector<QueryRecord>> ReadQueries(const std::string& path,
                                                            const std::string& encoding = {});

}  // namespace wend
