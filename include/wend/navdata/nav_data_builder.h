#pragma once

#include <initializer_list>
#include <memory>
#include <span>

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
    NavDataBuilder();
    ~NavDataBuilder();
    /// Takes over what `other` holds, and leaves it empty and usable.
    NavDataBuilder(NavDataBuilder&& other) noexcept;
    /// Takes over what `other` holds, and leaves it empty and usable.
    NavDataBuilder& operator=(NavDataBuilder&& other) noexcept;

    /// Adds a piece of ground.
    void AddPolygon(std::span<const Vec3f> corners, const NavTag& tag = {});
    /// Adds a piece of ground.
    void AddPolygon(std::initializer_list<Vec3f> corners, const NavTag& tag = {}) {
        AddPolygon(std::span(corners.begin(), corners.size()), tag);
    }
    /// Gives this tag to exactly the ground inside the prism. Later calls win where prisms overlap.
    void PaintTag(const Prism& prism, const NavTag& tag);
    /// Removes exactly the ground inside the prism, whatever is painted there.
    void CutHole(const Prism& prism);
    /// Stores a link with the mesh.
    void AddLink(const LinkDesc& link);
    /// Adds a triangle that hangs over the ground, and keeps taller bodies out from under it. It may have any
    /// winding and stand upright. It needs a headroom limit.
    void AddCeiling(const std::array<Vec3f, 3>& corners);

    /// Records the body that the mesh is for. By default it has no radius.
    void SetAgentShape(const AgentShape& agent);
    /// What SetAgentShape() set.
    [[nodiscard]] const AgentShape& GetAgentShape() const;
    /// States that the ceilings are all that a body up to this tall could run into. Zero, the default, says
    /// that the headroom is not known.
    void SetHeadroomLimit(float metres);
    /// What SetHeadroomLimit() set.
    [[nodiscard]] float GetHeadroomLimit() const;
    /// Sets the largest step in height across which two polygons are joined. The default is 0.05 m.
    void SetWeldHeight(float metres);
    /// What SetWeldHeight() set.
    [[nodiscard]] float GetWeldHeight() const;
    /// Splits triangles until no edge is longer than this in plan. Zero, the default, splits none.
    void SetMaxEdgeLength(float metres);
    /// What SetMaxEdgeLength() set.
    [[nodiscard]] float GetMaxEdgeLength() const;

    /// Makes the mesh. The same calls in the same order give the same bytes.
    Result<NavData> Build() const;

private:
    struct Input;
    std::unique_ptr<Input> input_;
};

}  // namespace wend
