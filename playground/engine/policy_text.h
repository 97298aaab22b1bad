#pragma once

#include <string>

#include "policy.h"
#include "wend/navdata/body.h"

namespace wend::playground {

/// A C++ header with `policy` as a TraverseLogic, its profile, the body, and the search that the page shows.
/// It is ASCII, whatever bytes the names of the tags hold.
std::string WritePolicyText(const Policy& policy, const Body& body, Vec3f start, Vec3f goal);

}  // namespace wend::playground
