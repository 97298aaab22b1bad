#include "wend/logic/detail/closed_set.h"

#include <algorithm>

#include "mesh/live_mesh.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

template <class Kind>
bool IsListed(const Vector<Id<Kind>>& list, Id<Kind> id, const Mesh& mesh) {
    return std::ranges::any_of(
        list, [&](Id<Kind> listed) { return listed == id && !IsForeign(listed, mesh.owner); });
}

}  // namespace

bool ClosedSet::HoldsFace(const Mesh& mesh, const FaceLayer& layer, std::uint32_t face) const {
    for (const VolumeId over : mesh.surfaces[layer.faces[face].surface].volumes) {
        if (IsListed(volumes, over, mesh)) return true;
    }
    if (patches.empty()) return false;
    const PatchId under = mesh.PatchOf(layer, face);
    return under && std::ranges::any_of(patches, [&](PatchId patch) {
               return Live(mesh.Home()).patches.Find(patch) == under;
           });
}

bool ClosedSet::HoldsLink(const Mesh& mesh, LinkId link) const {
    return IsListed(links, link, mesh);
}

bool ClosedSet::IsSameAs(const ClosedSet& other) const {
    return std::ranges::equal(volumes, other.volumes, kIsSameId) &&
           std::ranges::equal(patches, other.patches, kIsSameId) &&
           std::ranges::equal(links, other.links, kIsSameId);
}

}  // namespace wend::detail
