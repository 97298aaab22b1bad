#include "bake/flight_check.h"

#include <algorithm>

#include "bake/level/swept_body.h"
#include "wend/bot/link_motion.h"

namespace wend::detail {
namespace {

/// The mesh itself can be this much nearer to an obstacle than the radius, in metres.
constexpr float kWallSlack = 0.02F;
/// Even a body that climbs nothing does not collide with the floor that it stands on.
constexpr float kLeastClimb = 0.04F;
/// A part of a way that is this short in plan or in height is as good as the box around it.
constexpr float kFineEnough = 0.01F;

/// One way, with time running from 0 to 1.
class Way {
public:
    Way(const Flight& flight, std::size_t side)
        : motion_(LinkMotion::Across(
              {{}, flight.kind, flight.from[side], flight.to[side], flight.from[side], flight.arc}, 1)) {
        // It rises and then falls, and is level only at its highest.
        float late = 1;
        for (int round = 0; round < 16 && flight.arc.height > 0; ++round) {
            const float third = (late - peak_) / 3;
            if (At(peak_ + third).y < At(late - third).y) {
                peak_ += third;
            } else {
                late -= third;
            }
        }
    }

    /// The box around the feet between two times.
    [[nodiscard]] Box3f Between(float early, float late) const {
        Box3f box;
        for (const float time : {early, std::clamp(peak_, early, late), late}) box.Include(At(time));
        return box;
    }

private:
    [[nodiscard]] Vec3f At(float time) const { return motion_.GetPosition(time * motion_.GetDuration()); }

    LinkMotion motion_;
    float peak_ = 0;
};

class FlightCheck {
public:
    FlightCheck(const Flight& flight, const AgentShape& agent, std::span<const LocalFacet* const> obstacles)
        : ways_{Way(flight, 0), Way(flight, 1)}, agent_(agent), obstacles_(obstacles) {}

    /// Halves the time for as long as something reaches into the box around that part of the ways.
    [[nodiscard]] bool IsClear() const {
        struct Part {
            float early;
            float late;
            std::size_t firstObstacle;  ///< Those before it are known to be out of the way.
        };
        constexpr std::size_t kMostHalvings = 16;
        std::array<Part, kMostHalvings + 2> parts{{{0, 1, 0}}};
        for (std::size_t count = 1; count > 0;) {
            const Part part = parts[--count];
            const Box3f feet = ways_[0].Between(part.early, part.late);
            const std::size_t hit =
                FirstHit(feet, ways_[1].Between(part.early, part.late), part.firstObstacle);
            if (hit == obstacles_.size()) continue;
            const Vec3f size = feet.max - feet.min;
            const float half = (part.late - part.early) / 2;
            if (std::min(size.x, size.y) < kFineEnough || half * (1U << kMostHalvings) < 1) return false;
            parts[count++] = {part.early + half, part.late, hit};
            parts[count++] = {part.early, part.early + half, hit};
        }
        return true;
    }

private:
    [[nodiscard]] std::size_t FirstHit(Box3f feet, const Box3f& otherFeet, std::size_t first) const {
        feet.Include(otherFeet);
        SweptBody body{feet, std::max(agent_.radius - kWallSlack, kWallSlack / 4)};
        body.core.min.y += std::max(agent_.climb, kLeastClimb);
        body.core.max.y += agent_.height;
        const Box3f bounds = Grown(body.core, body.radius, 0);
        while (first < obstacles_.size() &&
               !(obstacles_[first]->bounds.Overlaps(bounds) && Touches(body, obstacles_[first]->corners)))
            ++first;
        return first;
    }

    std::array<Way, 2> ways_;
    const AgentShape& agent_;
    std::span<const LocalFacet* const> obstacles_;
};

}  // namespace

bool IsClear(const Flight& flight, const AgentShape& agent, std::span<const LocalFacet* const> obstacles) {
    return FlightCheck(flight, agent, obstacles).IsClear();
}

}  // namespace wend::detail
