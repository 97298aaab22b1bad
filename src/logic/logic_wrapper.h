#pragma once

#include "wend/logic/detail/logic_table.h"

namespace wend::detail {

/// A policy that amends another, which is known only as a value. Use Table() with this object as user data.
///
/// `Amendment` has `float Price(float multiplier)`, which leaves usable multipliers as they are, and
/// `bool MayEnter(bool isAllowed, const NavTag& to, const Vec3f& at)`.
template <class Amendment>
struct LogicWrapper {
    const LogicTable* inner = nullptr;
    void* innerData = nullptr;
    Amendment amendment;

    [[nodiscard]] LogicTable Table() const {
        LogicTable table = *inner;
        table.checksTransitions = true;
        table.tagCost = [](void* self, const NavTag& tag) {
            return Of(self).amendment.Price(Of(self).inner->tagCost(Of(self).innerData, tag));
        };
        table.faceCost = [](void* self, const Mesh& mesh, std::uint32_t face) {
            return Of(self).amendment.Price(Of(self).inner->faceCost(Of(self).innerData, mesh, face));
        };
        table.linkCost = [](void* self, const NavGraphEdge& edge) {
            return Of(self).amendment.Price(Of(self).inner->linkCost(Of(self).innerData, edge));
        };
        table.canEnter = [](void* self, const NavTag& from, const NavTag& to, const Vec3f& at) {
            return Of(self).amendment.MayEnter(Of(self).inner->canEnter(Of(self).innerData, from, to, at), to,
                                               at);
        };
        table.heuristic = [](void* self, float distance) {
            return Of(self).inner->heuristic(Of(self).innerData, distance);
        };
        table.scanGround = [](void* self, const Mesh& mesh) { return Of(self).Scan(mesh); };
        return table;
    }

private:
    static const LogicWrapper& Of(void* self) { return *static_cast<const LogicWrapper*>(self); }

    [[nodiscard]] CostRange Scan(const Mesh& mesh) const {
        CostRange range = inner->scanGround(innerData, mesh);
        if (range.hasForbidden) {
            range.hasForbidden = false;
            range.Include(amendment.Price(kForbidden));
        }
        return range;
    }
};

}  // namespace wend::detail
