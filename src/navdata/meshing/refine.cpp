#include "navdata/meshing/refine.h"

#include <cmath>
#include <numeric>

#include "core/maths/elementary.h"
#include "navdata/meshing/mesh_editor.h"
#include "navdata/meshing/mesh_limits.h"
#include "wend/core/detail/arithmetic.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

class Refiner {
public:
    Refiner(WorkMesh& mesh, float maxEdgeLength)
        : mesh_(mesh), editor_(mesh), limit_(maxEdgeLength * kUnitsPerMetre) {}

    [[nodiscard]] double EstimateNewTriangles() const {
        double count = 0;
        for (std::uint32_t triangle = 0; triangle < mesh_.TriangleCount(); ++triangle) {
            if (!IsTooCoarse(triangle)) continue;
            const double area = static_cast<double>(mesh_.DoubleArea(triangle)) / 2;
            const double length =
                Sqrt(static_cast<double>(mesh_.SquaredLength(LongestEdge(mesh_, triangle))));
            count += 6 * area / (limit_ * limit_) + 3 * length / limit_;
        }
        return count;
    }

    void Run() {
        // Halving alone would shred a long thin face into many needles. So its sides are divided first,
        // and the pieces between them evened out.
        WorkThroughMesh([&](std::uint32_t triangle) { DivideFixedEdge(triangle); });
        WorkThroughMesh([&](std::uint32_t triangle) { HalveLongestEdge(triangle); });
    }

private:
    [[nodiscard]] bool IsTooLong(std::uint32_t edge) const {
        return static_cast<double>(mesh_.SquaredLength(edge)) > limit_ * limit_;
    }

    [[nodiscard]] bool IsTooCoarse(std::uint32_t triangle) const {
        return !mesh_.IsRemovedEdge(3 * triangle) && IsTooLong(LongestEdge(mesh_, triangle));
    }

    template <class Step>
    void WorkThroughMesh(const Step& step) {
        Vector<std::uint32_t> pending(mesh_.triangles.size());
        std::iota(pending.rbegin(), pending.rend(), 0U);
        while (!pending.empty()) {
            const std::uint32_t triangle = pending.back();
            if (IsTooCoarse(triangle)) step(triangle);
            if (editor_.Changed().empty()) pending.pop_back();
            pending.insert(pending.end(), editor_.Changed().begin(), editor_.Changed().end());
            editor_.ForgetChanges();
        }
    }

    void Halve(std::uint32_t edge) {
        const Point middle = editor_.PointOnEdge(edge, 0.5);
        editor_.SplitEdgeAndMend(edge, middle, HeightOnEdge(mesh_, edge, middle));
        editor_.RestoreDelaunay(editor_.Changed());
    }

    void DivideFixedEdge(std::uint32_t triangle) {
        for (std::uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
            if (!IsTooLong(edge) || IsFreeEdge(mesh_, edge)) continue;
            Halve(edge);
            return;
        }
    }

    // An edge is halved only when it is the longest on both sides, which keeps angles from shrinking.
    void HalveLongestEdge(std::uint32_t triangle) {
        std::uint32_t edge = LongestEdge(mesh_, triangle);
        while (mesh_.Twin(edge) != kNone && IsTooCoarse(mesh_.Twin(edge) / 3)) {
            const std::uint32_t next = LongestEdge(mesh_, mesh_.Twin(edge) / 3);
            if (mesh_.SquaredLength(next) == mesh_.SquaredLength(edge)) break;
            edge = next;
        }
        Halve(edge);
    }

    WorkMesh& mesh_;
    MeshEditor editor_;
    double limit_;  // In lattice units.
};

}  // namespace

Status CheckEdgeLimit(float maxEdgeLength) {
    if (IsNan(maxEdgeLength) || maxEdgeLength < kMinEdgeLimit) {
        return Error{ErrorCode::InvalidArgument, "the largest edge length must be at least 0.05 m"};
    }
    return {};
}

Status Refine(WorkMesh& mesh, float maxEdgeLength) {
    if (Status status = CheckEdgeLimit(maxEdgeLength); !status) return status;
    Refiner refiner(mesh, maxEdgeLength);
    if (refiner.EstimateNewTriangles() > 0.5 * kMaxSectorTriangles) {
        return Error{ErrorCode::LimitExceeded,
                     "so small a largest edge length would add over 8 million triangles; raise it"};
    }
    refiner.Run();
    return {};
}

}  // namespace wend::detail
