#pragma once

#include <algorithm>

#include "wend/database/database.h"

namespace wend::detail {

/// The volume that gives a surface its tag; null if the tag is the ground's own.
inline VolumeId VolumeBehindTag(const Database& database, const Surface& surface) {
    const auto found = std::ranges::find_if(surface.volumes, [&](VolumeId id) {
        const TagVolume* volume = database.GetTagVolume(id);
        return volume != nullptr && volume->tag == *surface.tag;
    });
    return found != surface.volumes.end() ? *found : VolumeId{};
}

}  // namespace wend::detail
