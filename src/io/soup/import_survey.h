#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/box_tree.h"
#include "wend/navdata/nav_data.h"

namespace wend::detail {

/// Looks for what an import keeps as it is, though the file's author can hardly have meant it.
class ImportSurvey {
public:
    /// Ground within `sameFloor` metres of height is one floor.
    ImportSurvey(const NavData& navData, float sameFloor);

    /// Checks whether other ground lies where a convex face of the file does.
    void CheckFace(std::span<const Vec3f> ring, const NavTag& tag, std::uint32_t line);
    /// Checks the walls too, and gives a line for each kind of fault.
    [[nodiscard]] std::vector<std::string> Finish(const std::string& file);

private:
    /// Calls `visit(triangle)` for those that have `position` strictly inside them.
    template <class Visit>
    void ForEachTriangleAt(Vec3f position, const Visit& visit);

    const NavDataStorage& data_;
    float sameFloor_;
    BoxTree tree_;
    /// Very long triangles could make the survey take far longer than the import, so it may stop short.
    std::size_t looksLeft_;
    std::size_t overlaps_ = 0;
    std::uint32_t firstOverlapLine_ = 0;
};

}  // namespace wend::detail
