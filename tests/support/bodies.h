#pragma once

#include <memory>

#include "navdata/validate.h"
#include "support/scene_builder.h"
#include "wend/query/astar_query.h"

// What the tests of larger bodies share.
namespace wend::test {

/// The same triangles as the mesh of a body with this radius, 1.8 m tall.
inline NavData MadeFor(const NavData& navData, float radius, detail::Headroom headroom = {}) {
    detail::NavDataStorage storage = detail::Access::GetStorage(navData);
    storage.agent = {.radius = radius};
    storage.headroom = std::move(headroom);
    return *detail::SealStorage(std::move(storage));
}

/// Headroom of 6 m, with a level ceiling over a rectangle.
inline detail::Headroom CeilingOver(const Placement& at, Rect rect, double y) {
    const auto corner = [&](double x, double z) {
        return detail::StoredVertex{detail::ToLattice(at.At(x, z)), at.At(x, z, y).y};
    };
    return {6,
            {{corner(rect.x0, rect.z0), corner(rect.x1, rect.z0), corner(rect.x1, rect.z1)},
             {corner(rect.x0, rect.z0), corner(rect.x1, rect.z1), corner(rect.x0, rect.z1)}}};
}

/// Two halls of 10 by 30 m, for a radius of 0.4. Between them are a door of 1.4 m at z = 5, and a gate of 4 m
/// at z = 25 under a lintel of 2.5 m.
inline NavData TwoHalls(const Placement& at, const NavTag& gate = {}) {
    SceneBuilder scene(at);
    scene.Floor({0, 0, 10, 30})
        .Floor({12, 0, 22, 30})
        .Floor({10, 4.7, 12, 5.3})
        .Floor({10, 23.4, 12, 26.6}, gate);
    return MadeFor(scene.Build(), 0.4F, CeilingOver(at, {10.4, 23, 11.6, 27}, 2.5));
}

template <class Logic = DefaultTraverseLogic>
AStarQuery<Logic> SearchFor(const Body& body, const Database& database, Vec3f from, Vec3f to,
                            UserDataOf<Logic>* userData = nullptr) {
    AStarQuery<Logic> search;
    search.BindToDatabase(&database);
    search.SetTraverseLogicUserData(userData);
    search.SetBody(body);
    search.Initialize(from, to);
    search.PerformQueryBlocking();
    return search;
}

}  // namespace wend::test
