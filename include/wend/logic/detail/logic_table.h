#pragma once

#include <cmath>
#include <cstdint>
#include <span>

#include "wend/logic/traverse_logic.h"

// The one place that calls a policy.
namespace wend::detail {

/// A multiplier as the library holds it is usable, kForbidden or kInvalidCost.
inline constexpr float kForbidden = HUGE_VALF;
inline constexpr float kInvalidCost = -1;
/// Beyond these, sums of costs would overflow or vanish in single precision.
inline constexpr float kLeastMultiplier = 1e-12F;
inline constexpr float kGreatestMultiplier = 1e18F;

constexpr bool IsUsable(float multiplier) {
    return multiplier > 0 && multiplier < kForbidden;
}

constexpr float Judge(bool allowed, float multiplier) {
    if (!allowed) return kForbidden;
    if (multiplier >= kLeastMultiplier && multiplier <= kGreatestMultiplier) return multiplier;
    if (multiplier > kGreatestMultiplier) return multiplier < kForbidden ? kGreatestMultiplier : kForbidden;
    return multiplier > 0 ? kLeastMultiplier : kInvalidCost;
}

/// No policy is asked about a steeper rise or fall than this, which only a sliver has.
inline constexpr float kSteepestRise = 10;
/// The range that slope multipliers are clamped to.
inline constexpr float kLeastSlopeMultiplier = 1e-6F;
inline constexpr float kGreatestSlopeMultiplier = 1e6F;

/// Whether a policy's faces are triangles. Within a polygon the slope may vary a little.
template <class Logic>
concept NeedsTriangles = KindOf<Logic>() == LogicKind::PerTriangle || HasOwnSlopeMethod<Logic>;

/// The least and greatest usable multiplier of a set.
struct CostRange {
    float least = kForbidden;
    float greatest = 0;
    bool hasForbidden = false;
    bool hasInvalid = false;

    void Include(float multiplier) {
        if (IsUsable(multiplier)) {
            least = multiplier < least ? multiplier : least;
            greatest = multiplier > greatest ? multiplier : greatest;
        } else {
            (multiplier > 0 ? hasForbidden : hasInvalid) = true;
        }
    }
};

/// A policy's methods behind uniform signatures, with the policy inlined into each.
template <class Logic>
struct LogicCalls {
    static constexpr LogicKind kKind = KindOf<Logic>();

    static DataPointer<Logic> Typed(void* userData) { return static_cast<DataPointer<Logic>>(userData); }

    static float TagCost([[maybe_unused]] void* userData, [[maybe_unused]] const NavTag& tag) {
        float multiplier = 1;
        bool allowed = true;
        if constexpr (kKind == LogicKind::Simple) {
            allowed = Logic::CanTraverseNavTag(Typed(userData), tag);
        } else if constexpr (kKind == LogicKind::PerTag) {
            allowed = Logic::CanTraverseNavTag(Typed(userData), tag, &multiplier);
        }
        return Judge(allowed, multiplier);
    }

    /// `face` is a triangle if the policy NeedsTriangles, and else a polygon.
    static float FaceCost(void* userData, const Mesh& mesh, std::uint32_t face) {
        if constexpr (kKind == LogicKind::PerTriangle) {
            // A policy knows the triangles of the database's own mesh, whatever the body.
            if (mesh.base != nullptr) return mesh.CostOnBase(face, &FaceCost, userData);
            float multiplier = 1;
            const bool allowed = Logic::CanTraverseNavTriangle(
                Typed(userData), Access::Make<NavTriangle>(mesh, face), &multiplier);
            return Judge(allowed, multiplier);
        } else {
            const FaceLayer& layer = NeedsTriangles<Logic> ? mesh.triangles : mesh.polygons;
            return TagCost(userData, mesh.TagOf(layer.faces[face]));
        }
    }

    static float LinkCost(void* userData, const NavGraphEdge& edge) {
        if constexpr (PricesLinks<Logic>) {
            float multiplier = 1;
            const bool allowed = Logic::CanTraverseNavGraphEdge(Typed(userData), edge, &multiplier);
            return Judge(allowed, multiplier);
        } else {
            return TagCost(userData, edge.GetNavTag());
        }
    }

    static bool CanEnter([[maybe_unused]] void* userData, [[maybe_unused]] const NavTag& from,
                         [[maybe_unused]] const NavTag& to, [[maybe_unused]] const Vec3f& at) {
        if constexpr (ChecksTransitions<Logic>) {
            return Logic::CanEnterNavTag(Typed(userData), from, to, at);
        } else {
            return true;
        }
    }

    static float Heuristic([[maybe_unused]] void* userData, float distance) {
        if constexpr (HasOwnHeuristic<Logic>) {
            return static_cast<float>(Logic::GetHeuristicFromDistanceToDest(Typed(userData), distance));
        } else {
            return distance;
        }
    }

    /// Replaces each rise by its multiplier. An invalid one becomes the greatest, and the result false.
    static bool SlopeCosts([[maybe_unused]] void* userData, std::span<float> rises) {
        bool areValid = true;
        for (float& rise : rises) {
            if constexpr (HasOwnSlopeMethod<Logic>) {
                const float asked =
                    std::fabs(rise) < kSteepestRise ? rise : std::copysign(kSteepestRise, rise);
                rise = static_cast<float>(Logic::GetSlopeCostMultiplier(Typed(userData), asked));
                areValid = areValid && IsUsable(rise);
                const float enough = rise < kLeastSlopeMultiplier ? kLeastSlopeMultiplier : rise;
                rise = rise > 0 && rise < kGreatestSlopeMultiplier ? enough : kGreatestSlopeMultiplier;
            } else {
                rise = 1;
            }
        }
        return areValid;
    }

    /// Calls `keep(index, multiplier)` for each live triangle, or for a policy by tags, each live surface.
    template <class Keep>
    static CostRange Scan(void* userData, const Mesh& mesh, const Keep& keep) {
        CostRange range;
        const auto include = [&](std::size_t index, float multiplier) {
            range.Include(multiplier);
            keep(index, multiplier);
        };
        if constexpr (kKind == LogicKind::PerTriangle) {
            for (const Cell& cell : mesh.cells) {
                for (std::uint32_t at = cell.firstTriangle; at < cell.firstTriangle + cell.triangleCount;
                     ++at)
                    include(at, FaceCost(userData, mesh, at));
            }
        } else {
            for (std::size_t at = 0; at < mesh.surfaces.size(); ++at) {
                if (mesh.surfaces[at].triangleCount != 0)
                    include(at, TagCost(userData, *mesh.surfaces[at].tag));
            }
        }
        return range;
    }
    static CostRange ScanGround(void* userData, const Mesh& mesh) {
        return Scan(userData, mesh, [](std::size_t /*index*/, float /*multiplier*/) {});
    }
    static CostRange PriceGround(void* userData, const Mesh& mesh, std::span<float> multipliers) {
        return Scan(userData, mesh,
                    [=](std::size_t index, float multiplier) { multipliers[index] = multiplier; });
    }
};

/// Its address identifies a type without RTTI.
template <class Type>
inline constexpr char kTypeMark = 0;

/// A policy as a value, for code that is compiled once: searches, bots and queues.
struct LogicTable {
    LogicKind kind;
    bool needsTriangles;
    bool checksTransitions;
    bool pricesSlopes;
    bool pricesEachLink;
    bool hasOwnHeuristic;
    bool needsUserData;  ///< It declares a type, and does not say that it can do without.
    bool takesConstUserData;
    const void* userDataType;  ///< The kTypeMark of UserDataOf<Logic>, without const.
    float (*tagCost)(void*, const NavTag&);
    float (*faceCost)(void*, const Mesh&, std::uint32_t);
    float (*linkCost)(void*, const NavGraphEdge&);
    bool (*canEnter)(void*, const NavTag&, const NavTag&, const Vec3f&);
    float (*heuristic)(void*, float);
    bool (*slopeCosts)(void*, std::span<float>);
    CostRange (*scanGround)(void*, const Mesh&);
    CostRange (*priceGround)(void*, const Mesh&,
                             std::span<float>);  ///< Null if no tables are to be kept for it.

    /// Whether a pointer to the type with this kTypeMark may be the policy's user data.
    [[nodiscard]] bool Takes(const void* type, bool isConst) const {
        return (userDataType == type || userDataType == &kTypeMark<void>) && (takesConstUserData || !isConst);
    }
};

template <TraverseLogic Logic>
inline constexpr LogicTable kLogicTable{KindOf<Logic>(),
                                        NeedsTriangles<Logic>,
                                        ChecksTransitions<Logic>,
                                        HasOwnSlopeMethod<Logic>,
                                        PricesLinks<Logic>,
                                        HasOwnHeuristic<Logic>,
                                        NeedsUserData<Logic>,
                                        std::is_const_v<UserDataOf<Logic>>,
                                        &kTypeMark<std::remove_const_t<UserDataOf<Logic>>>,
                                        &LogicCalls<Logic>::TagCost,
                                        &LogicCalls<Logic>::FaceCost,
                                        &LogicCalls<Logic>::LinkCost,
                                        &LogicCalls<Logic>::CanEnter,
                                        &LogicCalls<Logic>::Heuristic,
                                        &LogicCalls<Logic>::SlopeCosts,
                                        &LogicCalls<Logic>::ScanGround,
                                        &LogicCalls<Logic>::PriceGround};

}  // namespace wend::detail
