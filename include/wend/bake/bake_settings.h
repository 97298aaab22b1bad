#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "wend/core/jobs.h"
#include "wend/navdata/link.h"
#include "wend/navdata/nav_data.h"
#include "wend/navdata/prism.h"

namespace wend {

/// Tags or removes exactly the ground inside a prism.
struct BakeVolume {
    Prism prism{};        ///< Where.
    NavTag tag{};         ///< The tag that the ground gets, unless it is a hole.
    bool isHole = false;  ///< Removes the ground, whatever other volumes say. It gets no radius margin.
};

/// Which links a bake finds by itself. Distances are in metres, and zero turns a kind off.
struct LinkGeneration {
    float maxDropHeight = 0;     ///< One-way links down from a ledge, tagged `drop`.
    float maxClimbHeight = 0;    ///< One-way links up onto a ledge, tagged `climb`.
    float maxJumpDistance = 0;   ///< One-way links over a gap this wide, rim to rim, tagged `jump`.
    float maxJumpHeight = 0.5F;  ///< How far above or below its start a jump may land.
    float spacing = 2;           ///< About how far apart the narrow links of a curved ledge are.
};

/// A rectangle in plan.
struct BakeRectangle {
    Vec2f min{};  ///< The corner with the lowest x and z.
    Vec2f max{};  ///< The opposite corner.
};

/// How to bake. Lengths are in metres.
struct BakeSettings {
    AgentShape agent{};  ///< The body that the mesh is for.
    /// The spacing of the grid on which floors are sampled. Zero picks a third of the radius, or less for a
    /// large body or a low climb.
    float cellSize = 0;
    /// Keeps the mesh within four of these of slopes and stairs. Zero, or a large one, leaves that to the
    /// climb.
    float cellHeight = 0;
    /// Splits triangles until no edge is longer than this in plan. Zero splits none.
    float maxEdgeLength = 0;
    /// Ground that is cut off from the rest and smaller than this, in square metres, is dropped.
    float minIslandArea = 1;
    /// Headroom is stored for bodies up to this tall. Zero picks 6 m, or four times the agent's height if
    /// that is more. The agent's own height, or less, stores none.
    float tallestBody = 0;

    /// Names of the level's tags that cannot be stood on. Bots keep their radius away from them.
    std::vector<std::string> unwalkableTags{};
    std::vector<BakeVolume> volumes{};  ///< Later ones win where they overlap.
    std::vector<LinkDesc> links{};      ///< Stored with the mesh; a sector keeps those that start in it.
    LinkGeneration generatedLinks{};    ///< None by default.
    /// For the first of `links`, in order: each end moves to the nearest ground within this distance in plan.
    std::vector<float> linkRadii{};
    /// Bakes only this part of the level. Sectors that share a side join in a Database.
    std::optional<BakeRectangle> sector{};
    /// The side of the squares into which BakeSectors() divides the level, from 1 m. Bake() ignores it.
    float sectorSize = 0;
    /// Seed points. If there are any, only the ground that can be reached from one of them stays, on foot or
    /// over links in their direction. One with no ground near it fails with ErrorCode::NoWalkableGround.
    std::vector<Vec3f> keep{};

    /// Runs the tiles in parallel. Null works on the calling thread. The result is the same.
    IJobRunner* jobs = nullptr;
    /// Hears each warning, as one line, on the calling thread.
    std::function<void(std::string_view message)> onWarning{};
    /// Hears how much is done, from 0 to 1, and returns false to cancel. Calls never overlap, but may
    /// come from the threads of `jobs`.
    std::function<bool(float fraction)> onProgress{};
};

}  // namespace wend
