#pragma once

#include <array>

#include "core/memory/containers.h"
#include "debug/replay_json.h"
#include "wend/core/detail/memory.h"
#include "wend/database/database.h"
#include "wend/debug/draw_sink.h"
#include "wend/logic/detail/logic_table.h"

namespace wend::detail {

/// Every shape and volume that a database has had, each kept once with its lifetime.
class ReplayGround {
public:
    explicit ReplayGround(ReplayTags& tags) : tags_(tags) {}

    /// Notes what has come and gone since the last call.
    void Record(double time, const Database& database);
    /// What a policy charges for the shapes of the last Record(), as the members `byTag` and `byShape`.
    [[nodiscard]] std::string PricesToJson(const Database& database, const LogicTable& logic,
                                           void* userData) const;

    [[nodiscard]] std::size_t ShapeCount() const { return shapes_.size(); }
    [[nodiscard]] std::string ShapesToJson() const;
    [[nodiscard]] std::string VolumesToJson() const;

private:
    struct Shape {
        DrawMeaning meaning = DrawMeaning::Ground;
        int tag = -1;
        std::array<Vec3f, 3> corners;  ///< A line repeats its end.

        friend bool operator==(const Shape&, const Shape&) = default;
    };
    struct ShapeHash {
        std::size_t operator()(const Shape& shape) const;
    };

    void RecordShapes(double time, const Database& database);
    void RecordVolumes(double time, const Database& database);

    ReplayTags& tags_;
    Vector<std::pair<Shape, ReplayLifetime>> shapes_;
    HashMap<Shape, std::size_t, ShapeHash> liveShapes_;
    /// The index of each live shape, in the order of drawing, which is the same under every policy.
    Vector<std::size_t> drawn_;
    Vector<std::pair<std::string, ReplayLifetime>> volumes_;
    OrderedMap<std::string, std::size_t> liveVolumes_;
};

}  // namespace wend::detail
