#pragma once

#include "wend/logic/detail/bound_logic.h"
#include "wend/logic/detail/closed_set.h"

namespace wend::detail {

/// What one query may do on one mesh: a policy, its user data, and what is closed for this query alone.
/// Every walk and search asks this, so they all agree.
struct Rules {
    const Mesh* mesh = nullptr;
    const LogicTable* logic = nullptr;
    void* userData = nullptr;
    const ClosedSet* closed = nullptr;
    /// Transitions and slopes are judged as if made the other way, for a search that starts at the goal.
    /// Links are left to that search.
    bool isReversed = false;
    /// The real size of who moves. The mesh has room for it, so it matters only to links and margins.
    Body body = mesh != nullptr ? mesh->body : Body{};

    [[nodiscard]] Rules Reversed() const { return {mesh, logic, userData, closed, !isReversed, body}; }
    /// Whether its faces are triangles, each of which may have its own costs.
    [[nodiscard]] bool IsPerTriangle() const { return logic->needsTriangles; }
    [[nodiscard]] bool PricesSlopes() const { return logic->pricesSlopes; }
    [[nodiscard]] bool ChecksTransitions() const { return logic->checksTransitions; }
    /// The layer whose faces each have one multiplier. Face and edge numbers below refer to it.
    [[nodiscard]] const FaceLayer& Layer() const {
        return IsPerTriangle() ? mesh->triangles : mesh->polygons;
    }
    [[nodiscard]] std::uint32_t FaceOf(std::uint32_t triangle) const {
        return mesh->FaceOfTriangle(Layer(), triangle);
    }

    /// Usable, kForbidden or kInvalidCost.
    [[nodiscard]] float FaceCost(std::uint32_t face) const { return AskFace(face); }
    [[nodiscard]] CostBits AskFace(std::uint32_t face) const {
        return IsClosed(face) ? kForbiddenBits : logic->faceCost(userData, *mesh, face);
    }
    /// What the slope of a straight walk multiplies its cost by: usable or kInvalidCost. Both are in metres.
    [[nodiscard]] float SlopeCost(double run, double rise) const {
        if (!PricesSlopes()) return 1;
        auto slope =
            static_cast<float>((isReversed ? -rise : rise) / (run > kMetresPerUnit ? run : kMetresPerUnit));
        return logic->slopeCosts(userData, {&slope, 1}) ? slope : kInvalidCost;
    }
    /// Whether the transition out of `face` over its `edge`, which is no wall, is allowed.
    [[nodiscard]] bool MayEnter(std::uint32_t face, std::uint32_t edge) const {
        return !ChecksTransitions() || AskTransition(face, edge, logic->canEnter);
    }
    /// The multiplier beyond `edge` of `face`; kForbidden at a wall or a forbidden transition.
    [[nodiscard]] float CostAcross(std::uint32_t face, std::uint32_t edge) const {
        const Edge& side = Layer().edges[edge];
        if (side.IsWall()) return kForbidden;
        const float cost = FaceCost(side.neighbour);
        return IsUsable(cost) && !MayEnter(face, edge) ? kForbidden : cost;
    }
    /// Whether one may pass from one tag to another at the end of a link.
    [[nodiscard]] bool MayEnter(const NavTag& from, const NavTag& to, const Vec3f& at) const {
        return !ChecksTransitions() || &from == &to || Ask(logic->canEnter, from, to, at);
    }
    /// Usable, kForbidden or kInvalidCost.
    [[nodiscard]] float LinkCost(const NavGraphEdge& edge) const {
        return IsClosed(edge.GetId()) || !Fits(edge.GetId()) ? kForbiddenBits
                                                             : logic->linkCost(userData, edge);
    }

    [[nodiscard]] bool Fits(LinkId link) const {
        if (link.index >= mesh->linkLimits.size()) return true;
        const Body& limit = mesh->linkLimits[link.index];
        return body.radius <= limit.radius && body.height <= limit.height;
    }
    [[nodiscard]] bool IsClosed(std::uint32_t face) const {
        return closed != nullptr && closed->HoldsFace(*mesh, Layer(), face);
    }
    [[nodiscard]] bool IsClosed(LinkId link) const {
        return closed != nullptr && closed->HoldsLink(*mesh, link);
    }

protected:
    template <class CanEnter>
    [[nodiscard]] bool Ask(CanEnter canEnter, const NavTag& from, const NavTag& to, const Vec3f& at) const {
        return isReversed ? canEnter(userData, to, from, at) : canEnter(userData, from, to, at);
    }
    template <class CanEnter>
    [[nodiscard]] bool AskTransition(std::uint32_t face, std::uint32_t edge, CanEnter canEnter) const {
        const FaceLayer& layer = Layer();
        const Edge& side = layer.edges[edge];
        WEND_ASSERT(!side.IsWall(), "there is no transition through a wall");
        const NavTag& from = mesh->TagOf(layer.faces[face]);
        const NavTag& to = mesh->TagOf(layer.faces[side.neighbour]);
        if (&from == &to) return true;
        const Vec3f a = mesh->CornerPosition(mesh->TriangleEdge(layer, edge));
        const Vec3f b = mesh->CornerPosition(mesh->TriangleEdge(layer, side.twin));
        return Ask(canEnter, from, to, (a + b) * 0.5F);
    }
};

/// The same rules with the policy known to the compiler, for walks that are instantiated per policy.
template <class Logic>
struct InlinedRules : Rules {
    explicit InlinedRules(const Rules& rules) : Rules(rules) {}

    static constexpr bool IsPerTriangle() { return NeedsTriangles<Logic>; }
    [[nodiscard]] const FaceLayer& Layer() const {
        return IsPerTriangle() ? mesh->triangles : mesh->polygons;
    }
    [[nodiscard]] CostBits AskFace(std::uint32_t face) const {
        return IsClosed(face) ? kForbiddenBits : LogicCalls<Logic>::FaceCost(userData, *mesh, face);
    }
    [[nodiscard]] bool MayEnter(std::uint32_t face, std::uint32_t edge) const {
        return !detail::ChecksTransitions<Logic> || AskTransition(face, edge, &LogicCalls<Logic>::CanEnter);
    }
};

}  // namespace wend::detail
