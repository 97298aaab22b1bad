#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "wend/core/detail/access.h"
#include "wend/core/detail/memory.h"
#include "wend/core/export.h"
#include "wend/core/function_ref.h"
#include "wend/core/result.h"
#include "wend/database/database_settings.h"
#include "wend/database/database_stats.h"
#include "wend/database/ids.h"
#include "wend/database/nav_graph.h"
#include "wend/database/nav_triangle.h"
#include "wend/database/obstacle.h"
#include "wend/database/prepared_sector.h"
#include "wend/database/tag_volume.h"
#include "wend/navdata/body.h"
#include "wend/navdata/nav_data.h"

namespace wend {
namespace detail {
struct DatabaseState;
}

/// The live, stitched mesh that queries run on.
///
/// Edits are checked when they are asked for, and take effect in Update(). Between edits and updates
/// any number of threads may query it, each with its own WorkingMemory.
class Database {
public:
    /// An empty database.
    WEND_API explicit Database(const DatabaseSettings& settings = {});
    /// A database of one sector, updated and ready to query.
    WEND_API explicit Database(const NavData& navData, const DatabaseSettings& settings = {});
    WEND_API ~Database();
    Database(const Database&) = delete;
    Database& operator=(const Database&) = delete;

    /// Its links.
    [[nodiscard]] WEND_API NavGraph& GetNavGraph();
    /// Its links.
    [[nodiscard]] WEND_API const NavGraph& GetNavGraph() const;

    /// Adds a sector, with its links, and stitches it to those that it touches. Fails with
    /// ErrorCode::SectorOverlap if it covers ground that another covers.
    WEND_API Result<SectorId> AddNavData(const NavData& navData);
    /// The same for a sector that was prepared beforehand, which leaves less for Update() to do.
    WEND_API Result<SectorId> AddNavData(const PreparedSector& sector);
    /// Swaps a sector for a new version of itself, which keeps the id. Its ground and its links change in one
    /// update, whatever the budget. Stored links that both versions have keep their ids and all that the game
    /// has set on them. Fails with ErrorCode::SectorOverlap if it covers ground that another sector covers.
    WEND_API Status ReplaceNavData(SectorId sector, const NavData& navData);
    /// The same with a version that was prepared beforehand.
    WEND_API Status ReplaceNavData(SectorId sector, const PreparedSector& prepared);
    /// Removes a sector and its links.
    WEND_API Status RemoveNavData(SectorId sector);

    /// Cuts a volume into the ground that is there, and into any that comes later. Fails with
    /// ErrorCode::InvalidOutline if its outline crosses itself or has no area.
    WEND_API Result<VolumeId> AddTagVolume(const TagVolume& volume);
    /// Takes a volume out again, which restores the ground under it.
    WEND_API Status RemoveTagVolume(VolumeId volume);
    /// Changes a volume's tag without cutting anything, so triangle ids stay valid. Fails for a hole.
    WEND_API Status SetTagVolumeTag(VolumeId volume, const NavTag& tag);
    /// A volume as last set, or null if the id is stale. The pointer lasts until the next edit.
    [[nodiscard]] WEND_API const TagVolume* GetTagVolume(VolumeId volume) const;
    /// Visits every volume as last set. The visitor must not edit the database.
    WEND_API void ForEachTagVolume(FunctionRef<void(VolumeId, const TagVolume&)> visit) const;

    /// Adds a BoxObstacle or a CylinderObstacle. Avoidance sees it at once.
    WEND_API Result<ObstacleId> AddObstacle(const Obstacle& obstacle);
    /// Moves or reshapes an obstacle, or changes whether it cuts the mesh.
    WEND_API Status SetObstacle(ObstacleId id, const Obstacle& obstacle);
    /// Removes an obstacle, and restores any ground that it cut.
    WEND_API Status RemoveObstacle(ObstacleId obstacle);
    /// An obstacle as last set, or null if the id is stale. The pointer lasts until the next edit.
    [[nodiscard]] WEND_API const Obstacle* GetObstacle(ObstacleId obstacle) const;
    /// Visits every obstacle as last set. The visitor must not edit the database.
    WEND_API void ForEachObstacle(FunctionRef<void(ObstacleId, const Obstacle&)> visit) const;

    /// Splits the triangles that reach into a box until none has an edge longer than this in plan, so
    /// that per-triangle costs there can follow a shape.
    WEND_API Result<EdgeLimitId> AddEdgeLimit(const Box3f& box, float maxEdgeLength);
    /// Lets those triangles be coarse again.
    WEND_API Status RemoveEdgeLimit(EdgeLimitId limit);

    /// The same ground as a larger body finds it, with the same volumes, obstacles and links under the same
    /// ids. Whatever takes a `const Database&` takes it, and this database's updates keep it up to date. It
    /// must not be used once this database is gone.
    ///
    /// The first query or bot with a size has its ground made on the spot, which takes a while. Call this
    /// beforehand, on any thread that may query, and keep the pointer for as long as that size is in use.
    /// Fails with ErrorCode::HeadroomUnknown if the body is taller than a sector has headroom stored for.
    [[nodiscard]] WEND_API Result<std::shared_ptr<const Database>> ForBody(const Body& body) const;

    /// Applies waiting edits, then spends what the budget allows on upkeep.
    WEND_API void Update(const DatabaseBudget& budget = {});
    /// True if an edit has not taken effect yet.
    [[nodiscard]] WEND_API bool HasPendingEdits() const;
    /// True if region tables or landmarks are still being computed.
    [[nodiscard]] WEND_API bool HasPendingUpkeep() const;
    /// What the last Update() did, and what it left waiting.
    [[nodiscard]] WEND_API DatabaseStats GetUpdateStats() const;
    /// A number that grows whenever the answer to a query may have changed.
    [[nodiscard]] WEND_API std::uint64_t GetRevision() const;

    /// How many live triangles there are.
    [[nodiscard]] WEND_API std::size_t GetTriangleCount() const;
    /// The box around all sectors.
    [[nodiscard]] WEND_API Box3f GetBounds() const;
    /// The body that the sectors were made for.
    [[nodiscard]] WEND_API const AgentShape& GetAgentShape() const;
    /// The distinct tags of live ground and links, by name.
    [[nodiscard]] WEND_API std::vector<NavTag> GetTags() const;
    /// The triangle with this id, or none if it is stale.
    [[nodiscard]] WEND_API NavTriangle GetTriangle(TriangleId id) const;
    /// Visits every live triangle.
    WEND_API void ForEachTriangle(FunctionRef<void(NavTriangle)> visit) const;
    /// The bytes of memory that it holds, with its NavData, tables and the cost maps that are bound to it.
    [[nodiscard]] WEND_API std::size_t GetMemoryUsage() const;
    /// Checks every rule that queries rely on, and names the first that is broken.
    WEND_API Status Validate() const;

private:
    friend struct detail::Access;

    explicit Database(detail::Owned<detail::DatabaseState> state);
    [[nodiscard]] const detail::Mesh& GetMesh() const { return *mesh_; }
    [[nodiscard]] const detail::DatabaseState& GetState() const { return *state_; }
    [[nodiscard]] detail::DatabaseState& GetState() { return *state_; }

    detail::Owned<detail::DatabaseState> state_;
    const detail::Mesh* mesh_;
};

}  // namespace wend
