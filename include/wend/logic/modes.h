#pragma once

namespace wend {

/// The mode of a policy that has no `CanEnterNavTag`. Transitions then cost nothing to check.
struct LogicDoNotUseCanEnterNavTag {};

/// The mode of a policy that judges each passage from one tag to another, with
/// `static bool CanEnterNavTag(void* userData, const NavTag& from, const NavTag& to, const Vec3f& at)`.
/// `at` is the midpoint of the border edge, or the end of the link, the same for every query.
struct LogicDoUseCanEnterNavTag {};

}  // namespace wend
