#pragma once

#include <optional>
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

/// The slope costs that a table or a command line names. Each replaces that of a profile.
struct GivenSlopeCosts {
    std::optional<float> uphill;
    std::optional<float> downhill;

    [[nodiscard]] profiles::SlopeCosts Over(profiles::SlopeCosts others) const {
        return {uphill.value_or(others.uphill), downhill.value_or(others.downhill)};
    }
};

/// A number above 0 as a float that is above 0 too, and infinite only if the number is.
float ToMultiplier(double number);

/// What a table's `cost` and `forbid` keys say, in that order, so that forbidding wins.
std::vector<TagCost> ReadTagCosts(const TomlValue& table);

/// What a table's `uphill` and `downhill` keys say.
GivenSlopeCosts ReadSlopeCosts(const TomlValue& table);

/// The whole of a profile file.
profiles::CostTable ReadCostTable(const TomlValue& file);

}  // namespace wend::detail
