#include "wend/io/grid_file.h"

#include <vector>

#include "core/files.h"
#include "core/maths/standard_floats.h"
#include "io/maps/map_reader.h"
#include "io/text/input_error.h"
#include "io/text/input_limits.h"

namespace wend {

Result<WalkGrid> ReadWalkGrid(const std::string& path, float cellSize, Vec3f origin,
                              const std::string& encoding) {
    const detail::StandardFloats floats;
    using namespace detail;
    return Guarded<Result<WalkGrid>>(path, [&] {
        const CellMap map = ParseMapFile(Require(ReadFile(path, kMaxInputBytes)), path, encoding);
        WalkGrid grid = Require(WalkGrid::Create({map.width, map.height, cellSize, origin}), path);
        const std::vector<NavTag> tags(kMapTagNames.begin(), kMapTagNames.end());
        for (int row = 0; row < map.height; ++row) {
            for (int column = 0; column < map.width; ++column) {
                const MapCell kind = map.At(column, row);
                if (kind == MapCell::Ground) continue;
                Require(kind == MapCell::Wall
                            ? grid.SetBlocked({column, row}, true)
                            : grid.SetTag({column, row}, tags[static_cast<std::size_t>(kind)]));
            }
        }
        return grid;
    });
}

}  // namespace wend
