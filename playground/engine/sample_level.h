#pragma once

#include "policy.h"
#include "wend/bake/bake_settings.h"
#include "wend/bake/level_geometry.h"
#include "wend/navdata/body.h"

namespace wend::playground {

/// What the page opens on, and the settings that it opens with.
struct SampleLevel {
    LevelGeometry geometry;
    BakeSettings bake;
    Policy policy;
    Body body;
    Vec3f start;
    Vec3f goal;
};

/// Hills, a river and a walled keep with a terrace. There are several ways from the start to the goal, so
/// that each setting has one to switch to.
SampleLevel MakeSampleLevel();

}  // namespace wend::playground
