#pragma once

#include <cstdint>

#include "wend/core/vec.h"

namespace wend {

/// The axis that points up.
enum class UpAxis : std::uint8_t {
    Y,  ///< As in Wend, glTF, Godot and Unity.
    Z,  ///< As in Blender and Unreal.
};

/// Converts between an engine's space and Wend's, which is right-handed, Y up and in metres.
struct CoordSystem {
    UpAxis up = UpAxis::Y;    ///< The engine's up axis.
    float metresPerUnit = 1;  ///< 0.01 for centimetres.
    bool leftHanded = false;  ///< True for Unity and Unreal.
    /// True if (b - a) x (c - a), in the engine's own numbers, points out of the back of a triangle a, b, c.
    /// It does in Godot and Unreal.
    bool reversedWinding = false;

    /// The space of Godot's nodes and mesh arrays.
    [[nodiscard]] static constexpr CoordSystem Godot() { return {UpAxis::Y, 1, false, true}; }
    /// The space of Unity's transforms and mesh arrays.
    [[nodiscard]] static constexpr CoordSystem Unity() { return {UpAxis::Y, 1, true, false}; }
    /// The space of Unreal's actors and mesh arrays.
    [[nodiscard]] static constexpr CoordSystem Unreal() { return {UpAxis::Z, 0.01F, true, true}; }
    /// The space of Blender's objects and mesh arrays.
    [[nodiscard]] static constexpr CoordSystem Blender() { return {UpAxis::Z, 1, false, false}; }

    /// An engine position or velocity, in Wend's space.
    [[nodiscard]] constexpr Vec3f ToWend(Vec3f p) const { return DirectionToWend(p) * metresPerUnit; }
    /// A position or velocity of Wend's, in the engine's space.
    [[nodiscard]] constexpr Vec3f FromWend(Vec3f p) const {
        return DirectionFromWend({p.x / metresPerUnit, p.y / metresPerUnit, p.z / metresPerUnit});
    }
    /// An engine direction or normal, in Wend's space. It keeps its length.
    [[nodiscard]] constexpr Vec3f DirectionToWend(Vec3f d) const {
        const Vec3f upright = up == UpAxis::Z ? Vec3f{d.x, d.z, -d.y} : d;
        return {upright.x, upright.y, leftHanded ? -upright.z : upright.z};
    }
    /// A direction or normal of Wend's, in the engine's space. It keeps its length.
    [[nodiscard]] constexpr Vec3f DirectionFromWend(Vec3f d) const {
        const Vec3f q{d.x, d.y, leftHanded ? -d.z : d.z};
        return up == UpAxis::Z ? Vec3f{q.x, -q.z, q.y} : q;
    }
    /// True if two corners of a converted triangle must change places for it to keep its front.
    [[nodiscard]] constexpr bool FlipsTriangles() const { return leftHanded != reversedWinding; }

    /// True if all parts are equal.
    friend constexpr bool operator==(const CoordSystem&, const CoordSystem&) = default;
};

}  // namespace wend
