#pragma once

#include <gtest/gtest.h>

#include <initializer_list>
#include <map>
#include <set>
#include <string>
#include <utility>

#include "support/placement.h"
#include "wend/logic/traverse_logic.h"
#include "wend/navdata/nav_data_builder.h"

namespace wend::test {

/// A rectangle in a test's own coordinates.
struct Rect {
    double x0, z0, x1, z1;
};

/// The prism from a metre below a rectangle at height y to a metre above it.
Prism PrismOver(const Placement& placement, Rect rect, double y = 0);

/// Lays out level floors at a placement.
class SceneBuilder {
public:
    explicit SceneBuilder(const Placement& placement) : placement_(placement) {}

    /// Adds a rectangle at height y, cut into squares of side `tile` if that is above zero.
    SceneBuilder& Floor(Rect rect, const NavTag& tag = {}, double y = 0, double tile = 0);
    /// Adds a polygon whose corners are (x, z, y).
    SceneBuilder& Polygon(std::initializer_list<std::array<double, 3>> corners, const NavTag& tag = {});
    SceneBuilder& Paint(Rect rect, const NavTag& tag, double y = 0);
    SceneBuilder& Hole(Rect rect, double y = 0);
    SceneBuilder& Link(const LinkDesc& link);
    /// Fails the test if the mesh cannot be built.
    [[nodiscard]] NavData Build() const;

private:
    Placement placement_;
    NavDataBuilder builder_;
};

/// Rules as data. A tag that is not listed costs 1, and infinity forbids.
struct Prices {
    std::map<std::string, float> byTag;
    std::set<std::pair<std::string, std::string>> noEntry;

    [[nodiscard]] float Of(const NavTag& tag) const {
        const auto entry = byTag.find(tag.GetName());
        return entry == byTag.end() ? 1 : entry->second;
    }
    [[nodiscard]] bool MayEnter(const NavTag& from, const NavTag& to) const {
        return !noEntry.contains({from.GetName(), to.GetName()});
    }
};

inline constexpr float kNever = HUGE_VALF;

/// @name One policy for each base, all driven by Prices
/// @{
struct Allowing : SimpleTraverseLogic<> {
    using UserData = const Prices;
    static bool CanTraverseNavTag(const Prices* prices, const NavTag& tag) {
        return prices->Of(tag) != kNever;
    }
};
struct PricedByTag : TraverseLogicWithCostPerNavTag<> {
    using UserData = const Prices;
    static bool CanTraverseNavTag(const Prices* prices, const NavTag& tag, float* multiplier) {
        *multiplier = prices->Of(tag);
        return true;
    }
};
struct PricedByTriangle : TraverseLogicWithCostPerTriangle<> {
    using UserData = const Prices;
    static bool CanTraverseNavTriangle(const Prices* prices, NavTriangle triangle, float* multiplier) {
        *multiplier = prices->Of(triangle.GetNavTag());
        return true;
    }
};
/// Adds Prices::noEntry to one of the three.
template <class Base>
struct WithTransitions : Base {
    using CanEnterNavTagMode = LogicDoUseCanEnterNavTag;
    static bool CanEnterNavTag(const Prices* prices, const NavTag& from, const NavTag& to,
                               const Vec3f& /*at*/) {
        return prices->MayEnter(from, to);
    }
};
/// @}

}  // namespace wend::test
