// Wend's values in C's terms, and back.
#pragma once

#include <optional>

#include "arguments.h"
#include "handles.h"
#include "wend/database/database.h"
#include "wend/path/path.h"

namespace wend::c {

constexpr WendBool ToC(bool value) {
    return value ? 1 : 0;
}
constexpr WendVec2 ToC(Vec2f value) {
    return {value.x, value.z};
}
constexpr WendVec3 ToC(Vec3f value) {
    return {value.x, value.y, value.z};
}
constexpr WendHooking ToC(const HookingTolerance& value) {
    return {value.up, value.down, value.sideways};
}
constexpr WendAgent ToC(const AgentShape& value) {
    return {value.radius, value.height, value.climb, value.slopeDegrees};
}
constexpr float ToC(std::optional<float> value) {
    return value.value_or(WEND_AUTO);
}
constexpr WendTraversal ToC(LinkTraversalKind value) {
    static_assert(static_cast<int>(LinkTraversalKind::Ladder) == WEND_TRAVERSAL_LADDER);
    return static_cast<WendTraversal>(value);
}
/// It points into the tag. Null gives no tag.
WendTag ToC(const NavTag* tag);
WendTriangle ToC(NavTriangle triangle);
WendPhaseStats ToC(const PhaseStats& stats);

constexpr Vec2f FromC(WendVec2 value) {
    return {value.x, value.z};
}
constexpr Vec3f FromC(WendVec3 value) {
    return {value.x, value.y, value.z};
}
constexpr Body FromC(WendBody value) {
    return {value.radius, value.height};
}
constexpr HookingTolerance FromC(WendHooking value) {
    return {value.up, value.down, value.sideways};
}
constexpr std::optional<float> UnlessAuto(float value) {
    return value == WEND_AUTO ? std::nullopt : std::optional(value);
}
NavTag FromC(const WendTag& tag);
DatabaseBudget FromC(const WendBudget& budget);
WendResult FromC(const WendVolumeDesc& desc, TagVolume& volume);
WendResult FromC(const WendObstacleDesc& desc, Obstacle& obstacle);
WendResult FromC(const WendLinkDesc& desc, LinkDesc& link);

/// The handle of something that lives in the database or world with these bits.
template <class Handle, class Tag>
Handle ToHandle(std::uint64_t owner, Kind kind, Id<Tag> id) {
    return id ? Handle{WithKind(owner, kind), id.index, id.generation} : Handle{};
}

WendResult GivePath(const Path& path, std::uint64_t database, WendPathPoint* points, std::size_t capacity,
                    std::size_t* count);

}  // namespace wend::c
