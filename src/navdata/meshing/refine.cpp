#include "navdata/meshing/refine.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/box_tree.h"
#include "navdata/meshing/mesh_editor.h"
#include "navdata/meshing/mesh_limits.h"

namespace wend::detail {
namespace {

constexpr Box3f kAllOfSpace{{-kMaxCoordinate, -kMaxCoordinate, -kMaxCoordinate},
                            {kMaxCoordinate, kMaxCoordinate, kMaxCoordinate}};

class Refiner {
public:
    Refiner(WorkMesh& mesh, float maxEdgeLength, const Box3f& box)
        : mesh_(mesh),
          editor_(mesh),
          limit_(maxEdgeLength * kUnitsPerMetre),
          box_(box),
          plan_(PlanBox::Of(box)) {}

    [[nodiscard]] double EstimateNewTriangles() const {
        const Point size = plan_.max - plan_.min;
        double count = 0;
        for (std::uint32_t triangle = 0; triangle < mesh_.TriangleCount(); ++triangle) {
            if (!IsTooCoarse(triangle)) continue;
            const double area =
                std::min(static_cast<double>(mesh_.DoubleArea(triangle)) / 2, 1.0 * size.x * size.z);
            const double length =
                std::sqrt(static_cast<double>(mesh_.SquaredLength(LongestEdge(mesh_, triangle))));
            count += 6 * area / (limit_ * limit_) + 3 * std::min(length, Norm(size)) / limit_;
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
        const std::uint32_t edge = 3 * triangle;
        return !mesh_.IsRemovedEdge(edge) && IsTooLong(LongestEdge(mesh_, triangle)) &&
               TriangleBounds(mesh_, triangle).Overlaps(box_) &&
               plan_.Meets(mesh_.FromPoint(edge), mesh_.ToPoint(edge), mesh_.ApexPoint(edge));
    }

    template <class Step>
    void WorkThroughMesh(const Step& step) {
        std::vector<std::uint32_t> pending(mesh_.triangles.size());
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
    Box3f box_;
    PlanBox plan_;
};

}  // namespace

Status Refine(WorkMesh& mesh, float maxEdgeLength) {
    return Refine(mesh, maxEdgeLength, kAllOfSpace);
}

Status CheckEdgeLimit(float maxEdgeLength, const Box3f& box) {
    if (std::isnan(maxEdgeLength) || maxEdgeLength < kMinEdgeLimit) {
        return Error{ErrorCode::InvalidArgument, "the largest edge length must be at least 0.05 m"};
    }
    if (box.IsEmpty()) return Error{ErrorCode::InvalidArgument, "the box is empty or not a number"};
    return {};
}

Status Refine(WorkMesh& mesh, float maxEdgeLength, const Box3f& box) {
    if (Status status = CheckEdgeLimit(maxEdgeLength, box); !status) return status;
    Refiner refiner(mesh, maxEdgeLength, box);
    if (refiner.EstimateNewTriangles() > 0.5 * kMaxSectorTriangles) {
        return Error{ErrorCode::LimitExceeded,
                     "so small a largest edge length would add over 8 million triangles; raise it"};
    }
    refiner.Run();
    return {};
}

}  // namespace wend::detail
