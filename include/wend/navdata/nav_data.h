#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <span>

#include "wend/core/detail/access.h"
#include "wend/core/export.h"
#include "wend/core/result.h"
#include "wend/core/vec.h"
#include "wend/navdata/link.h"
#include "wend/navdata/nav_tag.h"

namespace wend {
namespace detail {
struct NavDataStorage;
}

/// The body that a mesh was made for.
struct AgentShape {
    float radius = 0.4F;      ///< How far the mesh keeps from walls. Zero in most imported meshes.
    float height = 1.8F;      ///< The least headroom.
    float climb = 0.4F;       ///< The highest step.
    float slopeDegrees = 45;  ///< The steepest ground.

    /// True if all parts are equal.
    friend bool operator==(const AgentShape&, const AgentShape&) = default;
};

/// One sector of walkable ground: triangles, their tags, and links. It never changes, so copies are
/// cheap and share their data, and any thread may read it. Get one by baking, importing, loading or
/// from a NavDataBuilder, and add it to a Database to query it.
class NavData {
public:
    /// No ground at all.
    WEND_API NavData();
    /// Shares the data. Moving does the same, so no NavData is ever left hollow.
    NavData(const NavData&) = default;
    /// Shares the data.
    NavData& operator=(const NavData&) = default;

    /// How many triangles it has.
    [[nodiscard]] WEND_API std::size_t GetTriangleCount() const;
    /// The corners of a triangle, wound to face upward. `index` is below GetTriangleCount().
    [[nodiscard]] WEND_API std::array<Vec3f, 3> GetTriangle(std::size_t index) const;
    /// The tag of a triangle. `index` is below GetTriangleCount().
    [[nodiscard]] WEND_API const NavTag& GetTriangleTag(std::size_t index) const;
    /// The distinct tags of its triangles.
    [[nodiscard]] WEND_API std::span<const NavTag> GetTags() const;
    /// The links stored with it.
    [[nodiscard]] WEND_API std::span<const LinkDesc> GetLinks() const;
    /// The body that it was made for.
    [[nodiscard]] WEND_API const AgentShape& GetAgentShape() const;
    /// The tallest body that it knows the headroom for, in metres. Zero if it stores no headroom.
    [[nodiscard]] WEND_API float GetHeadroomLimit() const;
    /// How many triangles of the level it stores as ceilings.
    [[nodiscard]] WEND_API std::size_t GetCeilingCount() const;
    /// The corners of a ceiling, in any winding. `index` is below GetCeilingCount().
    [[nodiscard]] WEND_API std::array<Vec3f, 3> GetCeiling(std::size_t index) const;
    /// The box around its triangles.
    [[nodiscard]] WEND_API const Box3f& GetBounds() const;
    /// The area of its triangles in square metres.
    [[nodiscard]] WEND_API double ComputeArea() const;
    /// The bytes of memory that it holds.
    [[nodiscard]] WEND_API std::size_t GetMemoryUsage() const;
    /// Checks every rule that queries rely on, and names the first that is broken.
    WEND_API Status Validate() const;

private:
    friend struct detail::Access;

    explicit NavData(std::shared_ptr<const detail::NavDataStorage> storage);
    [[nodiscard]] const detail::NavDataStorage& GetStorage() const { return *storage_; }

    std::shared_ptr<const detail::NavDataStorage> storage_;
};

}  // namespace wend
