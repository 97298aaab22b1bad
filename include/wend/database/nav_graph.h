#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "wend/core/detail/access.h"
#include "wend/core/detail/memory.h"
#include "wend/core/export.h"
#include "wend/core/function_ref.h"
#include "wend/core/result.h"
#include "wend/database/hooking.h"
#include "wend/database/ids.h"
#include "wend/navdata/link.h"

namespace wend {
namespace detail {
struct DatabaseState;
struct GraphVertexKind;
class LiveMesh;
}  // namespace detail

/// Names a vertex of a NavGraph.
using GraphVertexId = Id<detail::GraphVertexKind>;

/// Whether a vertex of a NavGraph joins the mesh.
enum class VertexPlacement : std::uint8_t {
    OnGround,  ///< It hooks onto the nearest floor, and paths may enter and leave the graph there.
    InAir,     ///< It stays where it is put, and only joins edges: a bend in a zip line, say.
};

/// Whether a link can be taken, and if not, why.
enum class LinkState : std::uint8_t {
    Open,             ///< Paths may take it, if their policy allows.
    Disabled,         ///< SetLinkEnabled() has switched it off.
    WaitingForFloor,  ///< An end has no floor in reach. It attaches when one arrives.
    Pending,          ///< It was added after the last Database::Update().
    Removed,          ///< The id is null or stale.
};

/// The state's name in snake case.
WEND_API const char* ToString(LinkState state);

/// One end of a link, as of the last Database::Update().
struct LinkEnd {
    Vec3f position{};        ///< Where it is hooked, if it is; else where it was put.
    TriangleId triangle{};   ///< The triangle under it. Null in the air, and while it waits.
    bool isWaiting = false;  ///< True if it needs a floor and has none.
};

/// What is known of a link.
struct LinkInfo {
    LinkState state = LinkState::Removed;  ///< The other members mean nothing after Removed.
    const LinkDesc* desc = nullptr;        ///< What it is. Good until the graph is next edited.
    /// The end at LinkDesc::from. Of a wide link, this and the rest describe the lane nearest to its middle
    /// that has both its floors.
    LinkEnd from{};
    LinkEnd to{};    ///< The end at LinkDesc::to.
    float cost = 0;  ///< Its own cost, or else the distance between its ends.

    /// False if the id was null or stale.
    explicit operator bool() const { return state != LinkState::Removed; }
};

/// The ways through a Database that do not follow the mesh. Get it from Database::GetNavGraph().
///
/// Every edge is a link. Edits are checked at once, and reach queries in Database::Update(). The links
/// stored in a NavData come and go with their sector, and can be edited like any other.
class NavGraph {
public:
    WEND_API ~NavGraph();
    NavGraph(const NavGraph&) = delete;
    NavGraph& operator=(const NavGraph&) = delete;

    /// Adds a link between two places on the ground, with two vertices that go when it does.
    WEND_API Result<LinkId> AddLink(const LinkDesc& link);
    /// Adds a vertex for AddEdge().
    WEND_API Result<GraphVertexId> AddVertex(Vec3f position,
                                             VertexPlacement placement = VertexPlacement::OnGround);
    /// Adds a link between two different vertices, whose positions replace those in `link`. It cannot be
    /// wide or have a hooking radius.
    WEND_API Result<LinkId> AddEdge(GraphVertexId from, GraphVertexId to, const LinkDesc& link = {});
    /// Removes a link or an edge.
    WEND_API Status RemoveLink(LinkId link);
    /// Removes a vertex and its edges.
    WEND_API Status RemoveVertex(GraphVertexId vertex);

    /// Switches a link on or off. Unlike adding one, this never makes landmarks stale.
    WEND_API Status SetLinkEnabled(LinkId link, bool enabled);
    /// What SetLinkEnabled() set; true at first, and false for a stale id.
    [[nodiscard]] WEND_API bool IsLinkEnabled(LinkId link) const;
    /// Replaces LinkDesc::tag. GetLink() reads it.
    WEND_API Status SetLinkTag(LinkId link, const NavTag& tag);
    /// Replaces LinkDesc::cost. GetLink() reads it.
    WEND_API Status SetLinkCost(LinkId link, std::optional<float> cost);
    /// Sets how far from a vertex its floor may be, and hooks all vertices again.
    WEND_API Status SetHookingTolerance(const HookingTolerance& tolerance);
    /// What SetHookingTolerance() set.
    [[nodiscard]] WEND_API const HookingTolerance& GetHookingTolerance() const;

    /// Describes a link. Any id is safe.
    [[nodiscard]] WEND_API LinkInfo GetLink(LinkId link) const;
    /// How many links there are, whatever their state.
    [[nodiscard]] WEND_API std::size_t GetLinkCount() const;
    /// Visits every link. `visit` must not edit the graph.
    WEND_API void ForEachLink(FunctionRef<void(LinkId, const LinkInfo&)> visit) const;
    /// The links that came with a sector, in the order of NavData::GetLinks(). Empty for a stale id.
    /// After Database::ReplaceNavData() they are those of the old version until the swap takes effect.
    [[nodiscard]] WEND_API std::span<const LinkId> GetSectorLinks(SectorId sector) const;

private:
    friend class Database;
    friend struct detail::DatabaseState;
    friend struct detail::Access;

    explicit NavGraph(detail::LiveMesh& mesh);
    void AddSectorLinks(SectorId sector, std::span<const LinkDesc> links);
    /// `kept` has, for each of `links`, its place among the sector's links so far, or none if it is new.
    void ReplaceSectorLinks(SectorId sector, std::span<const LinkDesc> links,
                            std::span<const std::optional<std::size_t>> kept);
    void RemoveSectorLinks(SectorId sector);
    /// Brings the mesh's link table in line with the graph and with the cells just rebuilt.
    void Apply(std::span<const std::uint32_t> rebuiltCells);
    /// Takes over what `leader` has applied in this update, or all that it has on the first call.
    void Follow(const NavGraph& leader);
    void FollowLink(LinkId link);
    /// Those that follow it have done so.
    void EndUpdate();
    [[nodiscard]] bool IsPending() const;
    [[nodiscard]] std::size_t GetMemoryUsage() const;

    struct State;
    detail::Owned<State> state_;
};

}  // namespace wend
