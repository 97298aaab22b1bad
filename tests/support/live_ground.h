#pragma once

#include <array>
#include <string>
#include <vector>

#include "support/outlines.h"
#include "wend/database/database.h"

namespace wend::test {

/// Level ground in `columns` by `rows` tiles.
NavData TiledSector(const Placement& at, Vec2f low, Vec2f high, int columns, int rows, float agentRadius = 0);

/// The box from a metre below a placed rectangle to a metre above it.
Box3f BoxAround(const Placement& at, Vec2f low, Vec2f high);

/// Applies all edits, and fails the test unless the result is valid.
void UpdateAndValidate(Database& database, const DatabaseBudget& budget = {});

/// The exact length of the shortest path; -1 if there is none.
float ShortestLength(const Database& database, Vec3f from, Vec3f to);
/// The name of the tag at a position; empty if there is no ground.
std::string LiveTagAt(const Database& database, Vec3f position);
/// The length in plan of all edges without a neighbour.
double LiveWallLength(const Database& database);

/// A triangle's corners, which of its sides are walls, and its tag name.
using TriangleRecord = std::pair<std::array<float, 12>, std::string>;
/// Every triangle, sorted. Equal for two databases exactly if their ground is the same.
std::vector<TriangleRecord> RecordGround(const Database& database);

}  // namespace wend::test
