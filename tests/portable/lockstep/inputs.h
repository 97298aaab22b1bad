#pragma once

// The inputs of the run. They come from whole numbers by exact steps, so no compiler flag can change them.
// Two draws never share a function call's arguments, whose order is the compiler's choice. Braces fix it.

#include <cstdint>

#include "wend/database/database.h"
#include "wend/logic/traverse_logic.h"
#include "wend/navdata/nav_data.h"

namespace lockstep {

/// Finer than Wend's lattice, so that positions get rounded as a game's do.
inline constexpr int kUnitsPerMetre = 8192;
/// In metres. The land is two sectors by two, about the origin.
inline constexpr int kSectorSide = 24;
inline constexpr int kSectorCount = 4;

constexpr float Metres(int units) {
    return static_cast<float>(units) / kUnitsPerMetre;
}

/// The standard library's distributions differ from one vendor to the next.
class Dice {
public:
    explicit Dice(std::uint64_t seed) : state_(seed) {}

    /// From `least` up to, and without, `limit`.
    int Whole(int least, int limit) {
        state_ = state_ * 6364136223846793005ULL + 1442695040888963407ULL;
        return least + static_cast<int>((state_ >> 33U) % static_cast<std::uint64_t>(limit - least));
    }
    float Between(int least, int limit) {
        return Metres(Whole(least * kUnitsPerMetre, limit * kUnitsPerMetre));
    }
    wend::Vec2f Move(int reach) { return {Between(-reach, reach), Between(-reach, reach)}; }
    /// A place on the land, at about the height of its floor.
    wend::Vec3f Place();
    /// A place on the land with floor under it.
    wend::Vec3f PlaceOn(const wend::Database& database);
    /// A quadrilateral with no edge along an axis, through every height of the land.
    wend::Prism Patch();

private:
    std::uint64_t state_;
};

/// A sector of rolling hills, with marshes, roads, fires and rocks.
wend::NavData MakeSector(int index);
void AddLand(wend::Database& database);

/// Two halls, from x = -14 to 14, with a door of 1.5 m and a gate of 3 m in the wall between them.
wend::NavData MakeHalls();

struct Fares {
    float marsh = 3.5F;
};

struct Trader : wend::TraverseLogicWithCostPerNavTag<> {
    using UserData = const Fares;
    static bool CanTraverseNavTag(const Fares* fares, const wend::NavTag& tag, float* costMultiplier) {
        *costMultiplier = tag.Is("road") ? 1 : 1.7F;
        if (tag.Is("marsh")) *costMultiplier = fares->marsh;
        return !tag.Is("fire");
    }
};

struct Hiker : Trader {
    /// The product is exact, so fusing it with the sum changes nothing.
    static float GetSlopeCostMultiplier(const Fares* /*fares*/, float risePerMetre) {
        return risePerMetre > 0 ? 1 + 4 * risePerMetre : 1;
    }
};

/// Enters a marsh only from a road.
struct Wader : wend::SimpleTraverseLogic<wend::LogicDoUseCanEnterNavTag> {
    static bool CanEnterNavTag(void* /*userData*/, const wend::NavTag& from, const wend::NavTag& to,
                               const wend::Vec3f& /*at*/) {
        return !to.Is("marsh") || from.Is("road");
    }
};

inline constexpr Fares kFares;

}  // namespace lockstep
