#pragma once

#include <nlohmann/json.hpp>

#include <string>
#include <string_view>

#include "wend/core/vec.h"

// Wend's values as nlohmann-json takes them.
namespace wend::cli {

/// Members stay in the order in which they are added.
using Json = nlohmann::ordered_json;

/// Valid whatever bytes the text holds.
Json ToJson(std::string_view text);
/// A whole number has no decimals, and one that is not finite is `null`.
Json ToJson(double number);
/// The same. 0.1F is 0.1, where widening it would give 0.10000000149011612.
Json ToJson(float number);
Json ToJson(Vec3f point);

}  // namespace wend::cli
