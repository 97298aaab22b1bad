#pragma once

#include <array>

#include "core/memory/containers.h"
#include "debug/replay/replay_tags.h"
#include "wend/core/detail/memory.h"
#include "wend/database/database.h"
#include "wend/logic/detail/rules.h"

namespace wend::detail {

/// When each triangle, wall and tag border of a database came and went. They are numbered as they come.
class GroundStory {
public:
    explicit GroundStory(ReplayTags& tags) : tags_(tags) {}

    /// Notes what has come and gone since the last call.
    void Record(double time, const Database& database);
    /// Adds what a policy charges for the shapes of the last Record(), as `byTag` and `byShape`.
    void Price(const Database& database, const Rules& rules, JsonObject& prices) const;

    [[nodiscard]] std::size_t ByteCount() const { return vertices_.ByteCount() + changes_.ByteCount(); }
    void Tell(JsonObject& instalment) const {
        instalment.List("vertices", vertices_).List("changes", changes_);
    }
    void Forget();

private:
    /// A kind and a tag.
    using Group = std::pair<int, int>;
    struct Shape {
        Group group;
        std::array<std::uint32_t, 3> vertices{};  ///< A line repeats its end.

        friend bool operator==(const Shape&, const Shape&) = default;
    };
    struct Hash {
        std::size_t operator()(const Shape& shape) const;
        std::size_t operator()(Vec3f position) const;
    };
    struct Presence {
        std::uint32_t number = 0;
        std::uint32_t round = 0;  ///< The last Record() that saw it.
    };
    struct Drawn {
        Group group;
        std::uint32_t number = 0;
    };

    std::uint32_t VertexAt(Vec3f position);

    ReplayTags& tags_;
    HashMap<Vec3f, std::uint32_t, Hash> vertexNumbers_;
    HashMap<Shape, Presence, Hash> live_;
    /// The live shapes in the order of drawing, which is the same under every policy.
    Vector<Drawn> drawn_;
    std::uint32_t shapeCount_ = 0;
    std::uint32_t round_ = 0;
    JsonList vertices_;
    JsonList changes_;
};

}  // namespace wend::detail
