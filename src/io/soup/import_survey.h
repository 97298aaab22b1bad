#pragma once

#include <span>
#include <string>

#include "core/box_tree.h"
#include "wend/navdata/nav_data.h"

namespace wend::detail {

/// The places of one kind of fault.
struct ImportFaults {
    std::size_t count = 0;
    Vec3f first;
    std::uint32_t firstLine = 0;  ///< If it is a face of a text file.

    /// "x=1, z=2.5" for the first.
    [[nodiscard]] std::string Where() const;
};

/// Looks for what an import keeps as it is, though the file's author can hardly have meant it.
class ImportSurvey {
public:
    /// Ground within `sameFloor` metres of height is one floor.
    ImportSurvey(const NavData& navData, float sameFloor);

    /// Checks whether other ground lies where a convex face of the file does.
    void CheckFace(std::span<const Vec3f> ring, const NavTag& tag, std::uint32_t line);
    /// The faces so far that lie on others.
    [[nodiscard]] const ImportFaults& Overlaps() const { return overlaps_; }
    /// The walls that have ground just beyond them.
    [[nodiscard]] ImportFaults FindCracks();

private:
    /// Calls `visit(triangle)` for those that have `position` strictly inside them.
    template <class Visit>
    void ForEachTriangleAt(Vec3f position, const Visit& visit);

    const NavDataStorage& data_;
    float sameFloor_;
    BoxTree tree_;
    /// Very long triangles could make the survey take far longer than the import, so it may stop short.
    std::size_t looksLeft_;
    ImportFaults overlaps_;
};

}  // namespace wend::detail
