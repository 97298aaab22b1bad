#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "core/memory/heap_bytes.h"
#include "wend/core/detail/memory.h"
#include "wend/core/vec.h"
#include "wend/database/ids.h"

// The narrow places along one bot's route. A place on the route is named by what is left of the route there.
namespace wend::detail {

/// A cross-section of a route.
struct Post {
    enum class Kind : std::uint8_t {
        Ground,  ///< From wall to wall.
        Link,    ///< A whole link, at its middle.
        Apron,   ///< Open ground within or after a passage, which its users need clear.
        Exit,    ///< The start of a straight lane out into a room. `width` is its length.
    };

    Vec3f centre;
    Vec3f way;               ///< Of unit length, square to the section.
    float width = 0;         ///< The room that centres have.
    float left = 0;          ///< What is left of the route here. For a link, at its start.
    float entry = 0;         ///< The same where the run of posts that it belongs to begins.
    std::uint32_t edge = 0;  ///< Of the path.
    Kind kind = Kind::Ground;
    bool isKnotted = false;  ///< Lanes have failed here.
    bool isAbreast = false;  ///< It is a link, or the start of one, that bots can enter side by side.

    /// The width that counts for passing.
    [[nodiscard]] float Room() const { return isKnotted ? 0 : width; }
};

/// A stretch of a route on which the bot may be unable to pass another. It is granted as a whole.
struct Passage {
    std::uint32_t firstPost = 0;
    std::uint32_t endPost = 0;    ///< After those of its apron.
    std::uint32_t narrowest = 0;  ///< A post.
    float entry = 0;
    float exit = 0;
    bool holdsGoal = false;
};

/// Kept by narrows_survey.cpp.
struct RouteNarrows {
    Vector<Post> posts;  ///< In the order of the route.
    Vector<Passage> passages;
    Vec3f from;  ///< Where the bot was.
    std::optional<Vec3f>
        knot;  ///< Where lanes failed it, if they did. All that is narrow around there is a passage to it.
    Vector<std::uint32_t> cells;  ///< Those whose walls were looked at.

    [[nodiscard]] std::size_t GetMemoryUsage() const { return HeapBytes(posts, passages, cells); }
};

/// The last few passages that a bot has left for another way to one goal. Kept by other_ways.cpp.
class ShunnedPassages {
public:
    void Add(Vec2f mouth, Vec2f goal) { entries_[count_++ % entries_.size()] = {mouth, goal}; }
    /// A goal that has moved less far than it is from the mouth is the same.
    [[nodiscard]] bool Has(Vec2f mouth, Vec2f goal, float reach) const {
        return std::ranges::any_of(std::span(entries_).first(std::min<std::size_t>(count_, entries_.size())),
                                   [&](const Entry& entry) {
                                       return Length(entry.mouth - mouth) < reach &&
                                              Length(entry.goal - goal) < Length(entry.goal - mouth);
                                   });
    }

private:
    struct Entry {
        Vec2f mouth;
        Vec2f goal;
    };

    std::array<Entry, 2> entries_{};
    std::uint32_t count_ = 0;
};

}  // namespace wend::detail
