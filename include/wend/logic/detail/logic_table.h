#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "wend/core/detail/cost_bits.h"
#include "wend/core/detail/type_mark.h"
#include "wend/logic/traverse_logic.h"

// The one place that calls a policy. It is compiled into the game, so it does no arithmetic on floats.
namespace wend::detail {

/// No policy is asked about a steeper rise or fall than this, which only a sliver has.
inline constexpr float kSteepestRise = 10;
/// The range that slope multipliers are clamped to.
inline constexpr float kLeastSlopeMultiplier = 1e-6F;
inline constexpr float kGreatestSlopeMultiplier = 1e6F;

/// Whether a policy's faces are triangles. Within a polygon the slope may vary a little.
template <class Logic>
concept NeedsTriangles = KindOf<Logic>() == LogicKind::PerTriangle || HasOwnSlopeMethod<Logic>;

/// A policy's methods behind uniform signatures, with the policy inlined into each.
template <class Logic>
struct LogicCalls {
    static constexpr LogicKind kKind = KindOf<Logic>();

    static DataPointer<Logic> Typed(void* userData) { return static_cast<DataPointer<Logic>>(userData); }

    static CostBits TagCost([[maybe_unused]] void* userData, [[maybe_unused]] const NavTag& tag) {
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
    static CostBits FaceCost(void* userData, const Mesh& mesh, std::uint32_t face) {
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

    static CostBits LinkCost(void* userData, const NavGraphEdge& edge) {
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
                const std::uint32_t sign = CostBits::Of(rise).bits & CostBits::kSign;
                const CostBits steepness = CostBits{CostBits::Of(rise).bits ^ sign}.Within(0, kSteepestRise);
                CostBits{steepness.bits | sign}.StoreIn(rise);
                const CostBits given = CostBits::Of(
                    static_cast<float>(Logic::GetSlopeCostMultiplier(Typed(userData), std::as_const(rise))));
                areValid = areValid && given.IsUsable();
                (given.IsUsable() ? given : kForbiddenBits)
                    .Within(kLeastSlopeMultiplier, kGreatestSlopeMultiplier)
                    .StoreIn(rise);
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
        const auto include = [&](std::size_t index, CostBits multiplier) {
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
        return Scan(userData, mesh, [](std::size_t /*index*/, CostBits /*multiplier*/) {});
    }
    static CostRange PriceGround(void* userData, const Mesh& mesh, std::span<float> multipliers) {
        return Scan(userData, mesh,
                    [=](std::size_t index, CostBits multiplier) { multiplier.StoreIn(multipliers[index]); });
    }
};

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
    bool takesAnyUserData;
    bool allowsAllAlike;           ///< It is DefaultTraverseLogic.
    const TypeMark* userDataType;  ///< Of UserDataOf<Logic>, without const.
    CostBits (*tagCost)(void*, const NavTag&);
    CostBits (*faceCost)(void*, const Mesh&, std::uint32_t);
    CostBits (*linkCost)(void*, const NavGraphEdge&);
    bool (*canEnter)(void*, const NavTag&, const NavTag&, const Vec3f&);
    float (*heuristic)(void*, float);
    bool (*slopeCosts)(void*, std::span<float>);
    CostRange (*scanGround)(void*, const Mesh&);
    CostRange (*priceGround)(void*, const Mesh&,
                             std::span<float>);  ///< Null if no tables are to be kept for it.

    /// Whether a pointer to this type may be the policy's user data.
    [[nodiscard]] bool Takes(const TypeMark* type, bool isConst) const {
        return (takesAnyUserData || IsSameType(userDataType, type)) && (takesConstUserData || !isConst);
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
                                        std::is_void_v<UserDataOf<Logic>>,
                                        std::is_same_v<Logic, DefaultTraverseLogic>,
                                        &typeMark<std::remove_const_t<UserDataOf<Logic>>>,
                                        &LogicCalls<Logic>::TagCost,
                                        &LogicCalls<Logic>::FaceCost,
                                        &LogicCalls<Logic>::LinkCost,
                                        &LogicCalls<Logic>::CanEnter,
                                        &LogicCalls<Logic>::Heuristic,
                                        &LogicCalls<Logic>::SlopeCosts,
                                        &LogicCalls<Logic>::ScanGround,
                                        &LogicCalls<Logic>::PriceGround};

}  // namespace wend::detail
