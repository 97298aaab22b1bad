#include "wend/navdata/nav_data.h"

#include <cmath>

#include "core/maths/elementary.h"
#include "core/maths/standard_floats.h"
#include "navdata/validate.h"

namespace wend {

// It allocates nothing, so a game's global one does not stand in the way of SetAllocator().
NavData::NavData() {
    static const detail::NavDataStorage kEmpty;
    storage_ = {std::shared_ptr<void>(), &kEmpty};
}

NavData::NavData(std::shared_ptr<const detail::NavDataStorage> storage) : storage_(std::move(storage)) {}

std::size_t NavData::GetTriangleCount() const {
    return storage_->triangles.size();
}

std::array<Vec3f, 3> NavData::GetTriangle(std::size_t index) const {
    const detail::StandardFloats floats;
    const auto corner = [&](std::size_t k) {
        const detail::StoredVertex& vertex = storage_->vertices[storage_->triangles[index].vertex[k]];
        return detail::ToMetres(vertex.plan, vertex.y);
    };
    // With Y up, a triangle whose (x, z) turn left faces down.
    return {corner(0), corner(2), corner(1)};
}

const NavTag& NavData::GetTriangleTag(std::size_t index) const {
    return storage_->tags[storage_->triangles[index].tag];
}

std::span<const NavTag> NavData::GetTags() const {
    return storage_->tags;
}

std::span<const LinkDesc> NavData::GetLinks() const {
    return storage_->links;
}

const AgentShape& NavData::GetAgentShape() const {
    return storage_->agent;
}

float NavData::GetHeadroomLimit() const {
    return storage_->headroom.limit;
}

std::size_t NavData::GetCeilingCount() const {
    return storage_->headroom.ceilings.size();
}

std::array<Vec3f, 3> NavData::GetCeiling(std::size_t index) const {
    const detail::StandardFloats floats;
    const auto& [a, b, c] = storage_->headroom.ceilings[index];
    return {detail::ToMetres(a.plan, a.y), detail::ToMetres(b.plan, b.y), detail::ToMetres(c.plan, c.y)};
}

const Box3f& NavData::GetBounds() const {
    return storage_->bounds;
}

double NavData::ComputeArea() const {
    const detail::StandardFloats floats;
    double area = 0;
    for (const detail::StoredTriangle& triangle : storage_->triangles) {
        const detail::StoredVertex& a = storage_->vertices[triangle.vertex[0]];
        const detail::StoredVertex& b = storage_->vertices[triangle.vertex[1]];
        const detail::StoredVertex& c = storage_->vertices[triangle.vertex[2]];
        const detail::Point ab = b.plan - a.plan;
        const detail::Point ac = c.plan - a.plan;
        const double riseB = (double{b.y} - a.y) * detail::kUnitsPerMetre;
        const double riseC = (double{c.y} - a.y) * detail::kUnitsPerMetre;
        area += detail::Hypot(riseB * ac.z - riseC * ab.z, static_cast<double>(detail::Cross(ab, ac)),
                              riseC * ab.x - riseB * ac.x);
    }
    return floats.Settled(area / (2 * detail::kUnitsPerMetre * detail::kUnitsPerMetre));
}

std::size_t NavData::GetMemoryUsage() const {
    const auto bytesOf = [](const auto& items) { return items.capacity() * sizeof(items[0]); };
    const auto textOf = [](const NavTag& tag) { return tag.GetName().size() + tag.GetLabel().size(); };
    std::size_t bytes = sizeof(detail::NavDataStorage) + bytesOf(storage_->vertices) +
                        bytesOf(storage_->triangles) + bytesOf(storage_->cells) + bytesOf(storage_->tags) +
                        bytesOf(storage_->links) + bytesOf(storage_->hull) +
                        bytesOf(storage_->headroom.ceilings);
    for (const NavTag& tag : storage_->tags) bytes += textOf(tag);
    for (const LinkDesc& link : storage_->links) bytes += textOf(link.tag);
    return bytes;
}

Status NavData::Validate() const {
    const detail::StandardFloats floats;
    return detail::ValidateStorage(*storage_);
}

}  // namespace wend
