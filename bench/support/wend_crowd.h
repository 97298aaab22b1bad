#pragma once

#include <vector>

#include "bench/support/crowd_scene.h"
#include "wend/world/world.h"

namespace wend::bench {

/// A scene's bots in a World, with their paths planned.
class WendCrowd {
public:
    WendCrowd(const CrowdScene& scene, unsigned threads);

    void Tick();
    [[nodiscard]] Vec3f Position(std::size_t index) const { return bots_[index].GetPosition(); }
    [[nodiscard]] double BytesPerBot() const;

private:
    World world_;
    std::vector<Bot> bots_;
};

}  // namespace wend::bench
