#pragma once

// Each stage makes its own world, so a difference in one does not spread to the next.

#include "digest.h"

namespace lockstep {

void BuildSectors(Digest& digest);
void EditGround(Digest& digest);
void StreamSectors(Digest& digest);
void PriceByTable(Digest& digest);
void FindWeightedPaths(Digest& digest);
void CrossHills(Digest& digest);
void KeepMargins(Digest& digest);
void FitBodies(Digest& digest);
void SearchGrid(Digest& digest);

void CastRays(Digest& digest);
void SweepShapes(Digest& digest);
void SpreadFields(Digest& digest);
void ShapeSteps(Digest& digest);

void PlanCurves(Digest& digest);
void DriveVehicles(Digest& digest);
void Navigate(Digest& digest);
void CrowdThroughDoor(Digest& digest);
void SaveAndRestore(Digest& digest);

}  // namespace lockstep
