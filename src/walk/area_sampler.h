#pragma once

#include <array>

#include "core/memory/heap_bytes.h"
#include "core/random.h"
#include "mesh/locate.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {

/// Draws points from parts of faces, evenly by their area in plan.
class AreaSampler {
public:
    struct Draw {
        std::uint32_t face = kNone;
        Point at;  ///< Rounding may have put it just outside the face.
    };

    void Clear() {
        pieces_.clear();
        areaUpTo_.clear();
    }
    [[nodiscard]] bool IsEmpty() const { return pieces_.empty(); }
    /// Adds the part of a face that is inside a box.
    void Add(const FaceLayer& layer, std::uint32_t face, const PlanBox& box);
    /// Adds the box around that part, which is quicker. Many of its draws then lie outside the face.
    void AddLoosely(const FaceLayer& layer, std::uint32_t face, const PlanBox& box);
    /// Adds the faces that `accepts`, in an order that does not depend on the order of loading.
    void AddAll(const LiveMesh& mesh, const FaceLayer& layer, FunctionRef<bool(std::uint32_t face)> accepts);
    /// It must not be empty.
    Draw Next(Random& random) const;
    [[nodiscard]] std::size_t GetMemoryUsage() const {
        return HeapBytes(pieces_, areaUpTo_, outline_, uncut_, cells_);
    }

private:
    struct Piece {
        std::array<Point, 3> corners;
        std::uint32_t face;
        bool isBox;  ///< It is the whole rectangle that has these three corners.
    };

    void Append(const Piece& piece, std::int64_t twiceTheArea) {
        if (twiceTheArea <= 0) return;
        pieces_.push_back(piece);
        areaUpTo_.push_back((areaUpTo_.empty() ? 0 : areaUpTo_.back()) + static_cast<double>(twiceTheArea));
    }
    void Cut(std::int32_t Point::* axis, std::int32_t limit, int sign);

    Vector<Piece> pieces_;
    Vector<double> areaUpTo_;
    Vector<Point> outline_;
    Vector<Point> uncut_;
    Vector<std::uint32_t> cells_;
};

}  // namespace wend::detail
