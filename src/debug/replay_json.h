#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "core/memory/containers.h"
#include "wend/core/detail/memory.h"
#include "wend/core/vec.h"
#include "wend/navdata/nav_tag.h"

// Pieces of the JSON that a replay page carries. viewer/replay.js describes the whole.
namespace wend::detail {

/// To the millimetre or the millisecond. What is not finite becomes 0.
std::string JsonNumber(double value);
/// Unrounded, for values that may be tiny or huge. What is not finite becomes 0.
std::string JsonRatio(float value);
/// `x,y,z`, without brackets.
std::string JsonCoordinates(Vec3f position);
/// UTF-8 in quotes, with nothing left in it that could end a script element.
std::string JsonString(std::string_view text);

/// A JSON array that grows by text.
class JsonList {
public:
    void Add(std::string_view item) { (items_ += items_.empty() ? "" : ",") += item; }
    [[nodiscard]] std::size_t ByteCount() const { return items_.size(); }
    [[nodiscard]] std::string ToString() const { return "[" + items_ + "]"; }

private:
    std::string items_;
};

/// When something is there, in seconds.
struct ReplayLifetime {
    double born = 0;
    double died = HUGE_VAL;

    /// The two as members of an object.
    [[nodiscard]] std::string ToJson() const;
};

/// Numbers the names of tags in the order in which they are met.
class ReplayTags {
public:
    /// -1 for no tag.
    int IndexOf(const NavTag* tag);
    [[nodiscard]] std::string ToJson() const;

private:
    HashMap<std::uint64_t, int> indexOfHash_;
    Vector<std::string> names_;
};

}  // namespace wend::detail
