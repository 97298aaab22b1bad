#pragma once

#include "wend/logic/detail/logic_table.h"

namespace wend::detail {

/// A policy that lets through, at a price, what another forbids. Use Table() with this object as user data.
struct RelaxedLogic {
    const LogicTable* strict = nullptr;
    void* strictData = nullptr;
    float forbiddenCost = kForbidden;
    bool allowsEveryTransition = false;

    [[nodiscard]] LogicTable Table() const {
        LogicTable table = *strict;
        if (table.kind == LogicKind::Simple) table.kind = LogicKind::PerTag;
        table.allowsAllAlike = false;
        table.checksTransitions = strict->checksTransitions && !allowsEveryTransition;
        table.tagCost = [](void* self, const NavTag& tag) {
            return Of(self).Price(&LogicTable::tagCost, tag);
        };
        table.faceCost = [](void* self, const Mesh& mesh, std::uint32_t face) {
            return Of(self).Price(&LogicTable::faceCost, mesh, face);
        };
        table.linkCost = [](void* self, const NavGraphEdge& edge) {
            return Of(self).Price(&LogicTable::linkCost, edge);
        };
        table.canEnter = [](void* self, const NavTag& from, const NavTag& to, const Vec3f& at) {
            return Of(self).strict->canEnter(Of(self).strictData, from, to, at);
        };
        table.heuristic = [](void* self, float distance) {
            return Of(self).strict->heuristic(Of(self).strictData, distance);
        };
        table.slopeCosts = [](void* self, std::span<float> rises) {
            return Of(self).strict->slopeCosts(Of(self).strictData, rises);
        };
        table.priceGround = nullptr;
        table.scanGround = [](void* self, const Mesh& mesh) { return Of(self).Scan(mesh); };
        return table;
    }

private:
    static const RelaxedLogic& Of(void* self) { return *static_cast<const RelaxedLogic*>(self); }

    template <class Method, class... Arguments>
    [[nodiscard]] CostBits Price(Method method, const Arguments&... arguments) const {
        const CostBits multiplier = (strict->*method)(strictData, arguments...);
        return multiplier.IsForbidden() ? CostBits::Of(forbiddenCost) : multiplier;
    }
    [[nodiscard]] CostRange Scan(const Mesh& mesh) const {
        CostRange range = strict->scanGround(strictData, mesh);
        if (range.hasForbidden) {
            range.hasForbidden = false;
            range.Include(forbiddenCost);
        }
        return range;
    }
};

}  // namespace wend::detail
