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
    bool leftHanded = false;  ///< True for Unity and Unreal. Converting then mirrors triangle winding.

    /// An engine position or velocity, in Wend's space.
    [[nodiscard]] constexpr Vec3f ToWend(Vec3f p) const {
        const Vec3f upright = up == UpAxis::Z ? Vec3f{p.x, p.z, -p.y} : p;
        return Vec3f{upright.x, upright.y, leftHanded ? -upright.z : upright.z} * metresPerUnit;
    }
    /// A position or velocity of Wend's, in the engine's space.
    [[nodiscard]] constexpr Vec3f FromWend(Vec3f p) const {
        const Vec3f q{p.x / metresPerUnit, p.y / metresPerUnit, (leftHanded ? -p.z : p.z) / metresPerUnit};
        return up == UpAxis::Z ? Vec3f{q.x, -q.z, q.y} : q;
    }
};

}  // namespace wend
