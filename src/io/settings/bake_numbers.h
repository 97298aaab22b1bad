#pragma once

#include <array>

#include "wend/io/bake_config.h"

namespace wend::detail {

/// A number of a bake. Its TOML key is `name`, and its flag is the same with hyphens.
struct BakeNumber {
    const char* name;
    const char* unit;
    const char* help;
    float* value;
};

/// Every number of `config`, so that the file and the command line cannot drift apart.
inline auto BakeNumbersOf(BakeConfig& config) {
    BakeSettings& settings = config.settings;
    AgentShape& agent = settings.agent;
    LinkGeneration& links = settings.generatedLinks;
    return std::to_array<BakeNumber>({
        {"radius", "M", "How far the agent's centre keeps from walls", &agent.radius},
        {"height", "M", "The least headroom", &agent.height},
        {"climb", "M", "The highest step", &agent.climb},
        {"slope", "DEG", "The steepest ground", &agent.slopeDegrees},
        {"cell_size", "M", "The spacing of the sampling grid; 0 picks one from the radius",
         &settings.cellSize},
        {"cell_height", "M", "A quarter of how far the mesh may be from slopes; 0 goes by the climb",
         &settings.cellHeight},
        {"max_edge", "M", "Split triangles with a longer edge; 0 splits none", &settings.maxEdgeLength},
        {"min_island", "M2", "Drop cut-off ground with less area", &settings.minIslandArea},
        {"tallest_body", "M",
         "Store headroom for bodies up to this tall; 0 picks at least 6, and --height or less stores none",
         &settings.tallestBody},
        {"scale", "K", "Metres in one unit of the level", &config.coords.metresPerUnit},
        {"drop_height", "M", "Make links down from ledges up to this high", &links.maxDropHeight},
        {"climb_height", "M", "Make links up onto ledges up to this high", &links.maxClimbHeight},
        {"jump_distance", "M", "Make links over gaps up to this wide", &links.maxJumpDistance},
        {"jump_height", "M", "How far above or below its start a jump may land", &links.maxJumpHeight},
        {"link_spacing", "M", "The distance between narrow links on a curved ledge", &links.spacing},
    });
}

}  // namespace wend::detail
