#include "navdata/meshing/triangulate.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/box_tree.h"
#include "navdata/meshing/mesh_editor.h"
#include "navdata/meshing/rounding.h"
#include "wend/core/detail/arithmetic.h"
#include "wend/core/detail/memory.h"

// Shape is judged on the corners as given. On the lattice a thin polygon may cross itself or turn over;
// Connect() mends that without losing who is whose neighbour.
namespace wend::detail {
namespace {

double GivenOrient(Vec3f a, Vec3f b, Vec3f c) {
    return (double{b.x} - a.x) * (double{c.z} - a.z) - (double{b.z} - a.z) * (double{c.x} - a.x);
}

double GivenDistance(Vec3f a, Vec3f b) {
    const double x = double{b.x} - a.x;
    const double z = double{b.z} - a.z;
    return Sqrt(x * x + z * z);
}

// +1 or -1 for the side of ab that c is on, or 0 if floats are too coarse to tell.
int ClearSide(Vec3f a, Vec3f b, Vec3f c) {
    const double spacing =
        std::max({FloatSpacing(ToLattice(a)), FloatSpacing(ToLattice(b)), FloatSpacing(ToLattice(c))});
    const double noise = 1.5 * spacing / kUnitsPerMetre * GivenDistance(a, b);
    const double side = GivenOrient(a, b, c);
    return static_cast<int>(side > noise) - static_cast<int>(side < -noise);
}

bool LiesOnOneLine(std::span<const Vec3f> ring) {
    const auto farthestFrom = [&](Vec3f origin) {
        return std::ranges::max(ring, {}, [&](Vec3f corner) { return GivenDistance(origin, corner); });
    };
    const Vec3f a = farthestFrom(ring[0]);
    const Vec3f b = farthestFrom(a);
    return std::ranges::all_of(ring, [&](Vec3f corner) { return ClearSide(a, b, corner) == 0; });
}

// The corners without repeats, with the inside on the left, from the lowest one. A face that is given
// twice thus gets the same triangles twice.
Vector<Vec3f> MakeRing(std::span<const Vec3f> corners) {
    Vector<Vec3f> ring;
    ring.reserve(corners.size());
    for (const Vec3f corner : corners) {
        if (ring.empty() || ring.back().Plan() != corner.Plan()) ring.push_back(corner);
    }
    if (ring.size() > 1 && ring.back().Plan() == ring.front().Plan()) ring.pop_back();
    double area = 0;
    for (std::size_t k = 2; k < ring.size(); ++k) area += GivenOrient(ring[0], ring[k - 1], ring[k]);
    if (area < 0) std::ranges::reverse(ring);
    std::ranges::rotate(ring,
                        std::ranges::min_element(ring, {}, [](Vec3f p) { return std::pair(p.x, p.z); }));
    return ring;
}

class EarClipper {
public:
    EarClipper(WorkMesh& mesh, std::span<const Vec3f> ring) : mesh_(mesh), ring_(ring) {
        const auto count = static_cast<std::uint32_t>(ring.size());
        Vector<PlanBox> sides;
        sides.reserve(count);
        corners_.reserve(count);
        for (std::uint32_t k = 0; k < count; ++k) {
            corners_.push_back({.previous = (k + count - 1) % count, .next = (k + 1) % count});
            sides.push_back(PlanBox::Between(ToLattice(ring[k]), ToLattice(ring[(k + 1) % count])));
        }
        sides_.Build(sides);
    }

    [[nodiscard]] bool CrossesItself() const {
        bool crosses = false;
        for (std::uint32_t k = 0; k < ring_.size() && !crosses; ++k) {
            const Vec3f a = ring_[k];
            const Vec3f b = ring_[corners_[k].next];
            sides_.ForEachNearSegment(ToLattice(a), ToLattice(b), 1, [&](std::uint32_t other) {
                const Vec3f c = ring_[other];
                const Vec3f d = ring_[corners_[other].next];
                crosses = crosses || (other > k + 1 && ClearSide(a, b, c) * ClearSide(a, b, d) < 0 &&
                                      ClearSide(c, d, a) * ClearSide(c, d, b) < 0);
            });
        }
        return crosses;
    }

    // False if the ring has a part that is wound the other way, as a figure of eight has.
    bool AddTriangles(std::uint32_t tag) {
        firstVertex_ = static_cast<std::uint32_t>(mesh_.vertices.size());
        for (const Vec3f corner : ring_) mesh_.AddVertex(ToLattice(corner), corner.y);
        std::uint32_t corner = 0;
        for (std::size_t left = ring_.size(); left >= 3; --left) {
            corner = FindEar(corner, left);
            if (corner == kNone) return false;
            Clip(corner, tag, left == 3);
            // Skipping a corner halves the ring each time round, instead of making one long fan.
            corner = corners_[corners_[corner].next].next;
        }
        return true;
    }

private:
    struct Corner {
        std::uint32_t previous = 0;
        std::uint32_t next = 0;
        std::uint32_t outside = kNone;  // The edge of a clipped ear that lies along the side to `next`.
        bool clipped = false;
    };

    [[nodiscard]] std::array<Vec3f, 3> EarAt(std::uint32_t corner) const {
        return {ring_[corners_[corner].previous], ring_[corner], ring_[corners_[corner].next]};
    }

    [[nodiscard]] bool IsEar(std::uint32_t corner) const {
        const std::array<Vec3f, 3> ear = EarAt(corner);
        if (GivenOrient(ear[0], ear[1], ear[2]) <= 0) return false;
        PlanBox box = PlanBox::Between(ToLattice(ear[0]), ToLattice(ear[1]));
        box.Include(ToLattice(ear[2]));
        bool empty = true;
        sides_.ForEachOverlap(box, [&](std::uint32_t other) { empty = empty && !Intrudes(other, ear); });
        return empty;
    }

    [[nodiscard]] bool Intrudes(std::uint32_t corner, const std::array<Vec3f, 3>& ear) const {
        if (corners_[corner].clipped) return false;
        const Vec3f p = ring_[corner];
        for (std::size_t k = 0; k < 3; ++k) {
            if (p.Plan() != ear[k].Plan()) continue;
            // Where the ring touches itself, what counts is whether a side leads into the ear.
            const auto leadsIn = [&](std::uint32_t end) {
                return GivenOrient(p, ear[(k + 1) % 3], ring_[end]) > 0 &&
                       GivenOrient(ear[(k + 2) % 3], p, ring_[end]) > 0;
            };
            return leadsIn(corners_[corner].previous) || leadsIn(corners_[corner].next);
        }
        return GivenOrient(ear[0], ear[1], p) >= 0 && GivenOrient(ear[1], ear[2], p) >= 0 &&
               GivenOrient(ear[2], ear[0], p) >= 0;
    }

    // An ear or, failing that, a corner whose triangle has no area to speak of.
    [[nodiscard]] std::uint32_t FindEar(std::uint32_t corner, std::size_t left) const {
        for (std::size_t tried = 0; tried < left; ++tried, corner = corners_[corner].next) {
            if (IsEar(corner)) return corner;
        }
        for (std::size_t tried = 0; tried < left; ++tried, corner = corners_[corner].next) {
            if (LiesOnOneLine(EarAt(corner))) return corner;
        }
        return kNone;
    }

    void Clip(std::uint32_t index, std::uint32_t tag, bool isLast) {
        Corner& corner = corners_[index];
        const std::uint32_t edge =
            3 * mesh_.AddTriangle(
                    {firstVertex_ + corner.previous, firstVertex_ + index, firstVertex_ + corner.next}, tag);
        mesh_.Join(edge, corners_[corner.previous].outside);
        mesh_.Join(edge + 1, corner.outside);
        if (isLast) mesh_.Join(edge + 2, corners_[corner.next].outside);
        corners_[corner.previous].outside = edge + 2;
        corners_[corner.previous].next = corner.next;
        corners_[corner.next].previous = corner.previous;
        corner.clipped = true;
    }

    WorkMesh& mesh_;
    std::span<const Vec3f> ring_;
    Vector<Corner> corners_;
    BoxTree sides_;  // Box k holds the side that starts at corner k.
    std::uint32_t firstVertex_ = 0;
};

std::array<std::uint32_t, 3> AddCorners(WorkMesh& mesh, Vec3f a, Vec3f b, Vec3f c) {
    const auto add = [&](Vec3f corner) { return mesh.AddVertex(ToLattice(corner), corner.y); };
    return {add(a), add(b), add(c)};
}

// Many slivers side by side can bridge a real gap, so they are kept. An upright face is no ground.
void AddFlatFaces(WorkMesh& mesh, std::span<const Vec3f> ring) {
    constexpr float kThinInSpace = 0.02F;
    for (std::size_t k = 2; k < ring.size(); ++k) {
        const Vec3f first = ring[k - 1] - ring[0];
        const Vec3f second = ring[k] - ring[0];
        if (Length(Cross(first, second)) > kThinInSpace * std::max(Length(first), Length(second))) continue;
        mesh.flatFaces.push_back(AddCorners(mesh, ring[0], ring[k - 1], ring[k]));
    }
}

bool IsPlanar(std::span<const Vec3f> ring) {
    constexpr float kFlatness = 0.001F;
    Vec3f normal;
    for (std::size_t k = 2; k < ring.size(); ++k) {
        normal = normal + Cross(ring[k - 1] - ring[0], ring[k] - ring[0]);
    }
    return std::ranges::all_of(ring, [&](Vec3f corner) {
        return std::fabs(Dot(corner - ring[0], normal)) <= kFlatness * std::fabs(normal.y);
    });
}

// Evens out the triangles from `first` on. If the polygon is flat, they stay pieces of one face.
void ImproveShapes(WorkMesh& mesh, std::uint32_t first, bool planar) {
    Vector<std::uint32_t> triangles(mesh.TriangleCount() - first);
    std::iota(triangles.begin(), triangles.end(), first);
    for (const std::uint32_t triangle : triangles) mesh.triangles[triangle].source = first;
    MeshEditor(mesh).RestoreDelaunay(triangles);
    if (planar) return;
    for (const std::uint32_t triangle : triangles) mesh.triangles[triangle].source = triangle;
}

}  // namespace

bool AddPolygon(WorkMesh& mesh, std::span<const Vec3f> corners, std::uint32_t tag) {
    const Vector<Vec3f> ring = MakeRing(corners);
    if (ring.size() < 3) return true;
    if (LiesOnOneLine(ring)) {
        AddFlatFaces(mesh, ring);
        return true;
    }
    if (ring.size() == 3) {
        mesh.AddTriangle(AddCorners(mesh, ring[0], ring[1], ring[2]), tag);
        return true;
    }
    const std::size_t vertexCount = mesh.vertices.size();
    const std::uint32_t first = mesh.TriangleCount();
    EarClipper clipper(mesh, ring);
    if (clipper.CrossesItself() || !clipper.AddTriangles(tag)) {
        mesh.vertices.resize(vertexCount);
        mesh.triangles.resize(first);
        return false;
    }
    ImproveShapes(mesh, first, IsPlanar(ring));
    return true;
}

}  // namespace wend::detail
