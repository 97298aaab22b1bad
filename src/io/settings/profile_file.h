#pragma once

#include <string>
#include <vector>

#include "io/text/toml_value.h"
#include "wend/profiles/table_driven.h"

namespace wend::detail {

struct TagCost {
    std::string tag;
    float multiplier = 1;  ///< Infinity forbids.
    std::string place;     ///< Where the file says so.
};

/// A number above 0 as a float that is above 0 too, and infinite only if the number is.
float ToMultiplier(double number);

/// What a table's `cost` and `forbid` keys say, in that order, so that forbidding wins.
std::vector<TagCost> ReadTagCosts(const TomlValue& table);

/// The whole of a profile file.
profiles::CostTable ReadCostTable(const TomlValue& file);

}  // namespace wend::detail
