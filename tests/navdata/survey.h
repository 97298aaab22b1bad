#pragma once

#include <cstddef>
#include <string>

#include "wend/navdata/nav_data_builder.h"

namespace wend::test {

/// Builds, and fails the test if that or validation fails.
NavData BuildOrFail(const NavDataBuilder& builder);

/// The length in plan of all edges without a neighbour.
double WallLength(const NavData& data);
/// How many pieces the ground is in.
std::size_t CountIslands(const NavData& data);
/// The area in plan of the ground with this tag name.
double PlanAreaOf(const NavData& data, const std::string& tag);
/// The tag name of the ground within half a metre above or below a point; empty if there is none.
std::string TagNameAt(const NavData& data, Vec3f point);

}  // namespace wend::test
