#pragma once

#include <string>
#include <vector>

#include "wend/io/queries.h"

namespace wend::detail {

/// Reads CSV if the text has its header, and else a `.scen` file.
std::vector<QueryRecord> ParseQueries(std::string bytes, const std::string& file,
                                      const std::string& encoding);

}  // namespace wend::detail
