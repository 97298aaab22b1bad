#pragma once

#include <initializer_list>
#include <span>

#include "wend/core/detail/memory.h"
#include "wend/core/export.h"
#include "wend/core/result.h"
#include "wend/navdata/nav_data.h"
#include "wend/navdata/prism.h"

namespace wend {

/// Makes NavData from polygons that already are a navmesh: room for the centre of a bot.
///
/// Polygons may have either winding, be concave, repeat vertices and meet in T-junctions. They become
/// neighbours where their edges coincide in plan and nearly so in height. Build() reports any bad input.
class NavDataBuilder {
public:
    WEND_API NavDataBuilder();
    WEND_API ~NavDataBuilder();
    /// Takes over what `other` holds, and leaves it empty and usable.
    WEND_API NavDataBuilder(NavDataBuilder&& other) noexcept;
    /// Takes over what `other` holds, and leaves it empty and usable.
    WEND_API NavDataBuilder& operator=(NavDataBuilder&& other) noexcept;

    /// Adds a piece of ground.
    WEND_API void AddPolygon(std::span<const Vec3f> corners, const NavTag& tag = {});
    /// Adds a piece of ground.
    void AddPolygon(std::initializer_list<Vec3f> corners, const NavTag& tag = {}) {
        AddPolygon(std::span(corners.begin(), corners.size()), tag);
    }
    /// Gives this tag to exactly the ground inside the prism. Later calls win where prisms overlap.
    WEND_API void PaintTag(const Prism& prism, const NavTag& tag);
    /// Removes exactly the ground inside the prism, whatever is painted there.
    WEND_API void CutHole(const Prism& prism);
    /// Stores a link with the mesh.
    WEND_API void AddLink(const LinkDesc& link);
    /// Adds a triangle that hangs over the ground, and keeps taller bodies out from under it. It may have any
    /// winding and stand upright. It needs a headroom limit.
    WEND_API void AddCeiling(const std::array<Vec3f, 3>& corners);

    /// Records the body that the mesh is for. By default it has no radius.
    WEND_API void SetAgentShape(const AgentShape& agent);
    /// What SetAgentShape() set.
    [[nodiscard]] WEND_API const AgentShape& GetAgentShape() const;
    /// States that the ceilings are all that a body up to this tall could run into. Zero, the default, says
    /// that the headroom is not known.
    WEND_API void SetHeadroomLimit(float metres);
    /// What SetHeadroomLimit() set.
    [[nodiscard]] WEND_API float GetHeadroomLimit() const;
    /// Sets the largest step in height across which two polygons are joined. The default is 0.05 m.
    WEND_API void SetWeldHeight(float metres);
    /// What SetWeldHeight() set.
    [[nodiscard]] WEND_API float GetWeldHeight() const;
    /// Splits triangles until no edge is longer than this in plan. Zero, the default, splits none.
    WEND_API void SetMaxEdgeLength(float metres);
    /// What SetMaxEdgeLength() set.
    [[nodiscard]] WEND_API float GetMaxEdgeLength() const;

    /// Makes the mesh. The same calls in the same order give the same bytes.
    WEND_API Result<NavData> Build() const;

private:
    struct Input;
    detail::Owned<Input> input_;
};

}  // namespace wend
