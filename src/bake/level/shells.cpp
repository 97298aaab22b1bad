#include "bake/level/shells.h"

#include <numbers>

#include "bake/level/seams.h"
#include "bake/level/shared_edges.h"
#include "core/disjoint_sets.h"
#include "core/maths/elementary.h"
#include "core/maths/ordering.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// One of the triangles round an edge.
struct Leaf {
    double angle;
    std::uint32_t edge;
    bool opensSolid;  ///< Its back is toward rising angles.
};

/// Joins triangles into surfaces across their edges, and notes those that have an edge to spare.
class SurfaceJoiner {
public:
    SurfaceJoiner(std::uint32_t facetCount, FunctionRef<Facet(std::uint32_t)> facetAt)
        : facetAt_(facetAt), edges_(facetCount, facetAt), surfaces_(facetCount) {
        Vector<bool> isDone(std::size_t{3} * facetCount);
        for (std::uint32_t edge = 0; edge < 3 * facetCount; ++edge) {
            const std::uint32_t next = edges_.Next(edge);
            if (isDone[edge] || next == kNone) continue;
            if (edges_.Next(next) == edge && edges_.AreOpposed(edge, next)) {
                surfaces_.Join(edge / 3, next / 3);
            } else {
                JoinRound(edge);
            }
            for (std::uint32_t other = next; other != edge; other = edges_.Next(other)) isDone[other] = true;
        }
        JoinAtTJunctions();
    }

    std::uint32_t SurfaceOf(std::uint32_t facet) { return surfaces_.Find(facet); }
    [[nodiscard]] const Vector<std::uint32_t>& OpenEdges() const { return openEdges_; }
    /// False for an entry of OpenEdges() that has an end at which no other goes on or comes back.
    [[nodiscard]] bool MayBeSeam(std::size_t open) const { return mayBeSeam_[open]; }

private:
    void SortLeaves(std::uint32_t first) {
        // Of two faces that lie against each other, the one that closes a solid comes first.
        constexpr double kTouchingAngle = 0.01;
        const auto corner = [&](std::uint32_t edge, std::size_t k) {
            return facetAt_(edge / 3).Corner((edge + k) % 3);
        };
        const Vec3f origin = corner(first, 0);
        const Vec3f axis = (corner(first, 1) - origin) * (1 / Distance(corner(first, 1), origin));
        const Vec3f front = Cross(axis, corner(first, 2) - origin);
        const Vec3f along = Cross(front, axis);
        leaves_.clear();
        std::uint32_t edge = first;
        do {
            const Vec3f tip = corner(edge, 2) - origin;
            const bool opens = edges_.AreOpposed(edge, first);
            const double angle = Atan2(Dot(tip, front), Dot(tip, along)) + (opens ? kTouchingAngle : 0);
            leaves_.push_back({std::remainder(angle, 2 * std::numbers::pi), edge, opens});
            edge = edges_.Next(edge);
        } while (edge != first);
        Sort(leaves_, {}, [](const Leaf& leaf) { return std::pair(leaf.angle, leaf.edge); });
    }

    /// Where solids and floors meet at an edge, each face goes with the nearest one behind it, as brackets
    /// do.
    void JoinRound(std::uint32_t first) {
        if (edges_.Next(first) == first) {
            openEdges_.push_back(first);
            return;
        }
        SortLeaves(first);
        waiting_.clear();
        for (int turn = 0; turn < 2; ++turn) {
            for (Leaf& leaf : leaves_) {
                if (leaf.edge == kNone) continue;
                if (leaf.opensSolid) {
                    waiting_.push_back(std::exchange(leaf.edge, kNone));
                } else if (!waiting_.empty()) {
                    surfaces_.Join(waiting_.back() / 3, std::exchange(leaf.edge, kNone) / 3);
                    waiting_.pop_back();
                } else if (turn == 1) {
                    openEdges_.push_back(leaf.edge);
                }
            }
        }
        openEdges_.insert(openEdges_.end(), waiting_.begin(), waiting_.end());
    }

    /// Joins triangles where one's open edge runs back along another's from the same corner.
    void JoinAtTJunctions() {
        constexpr float kStraight = 0.9999F;
        // Any more at one corner are a fan of loose triangles.
        constexpr std::ptrdiff_t kMostAtCorner = 16;
        struct End {
            std::uint64_t place;
            std::uint32_t open;
            Vec3f along;
            bool isStart;
            bool isInLine = false;
        };
        Vector<End> ends;
        ends.reserve(2 * openEdges_.size());
        for (std::uint32_t open = 0; open < openEdges_.size(); ++open) {
            const Facet side = facetAt_(openEdges_[open] / 3).Edge(openEdges_[open] % 3);
            const Vec3f along =
                (side.Corner(1) - side.Corner(0)) * (1 / Distance(side.Corner(1), side.Corner(0)));
            ends.push_back({PlaceOf(side, 0), open, along, true});
            ends.push_back({PlaceOf(side, 1), open, along, false});
        }
        Sort(ends, {}, [](const End& end) { return std::pair(end.place, end.open); });
        mayBeSeam_.assign(openEdges_.size(), true);
        for (auto end = ends.begin(); end != ends.end(); ++end) {
            for (auto other = end + 1;
                 other != ends.end() && other->place == end->place && other - end < kMostAtCorner; ++other) {
                const float cosine = Dot(other->along, end->along);
                if (other->isStart == end->isStart || std::abs(cosine) < kStraight) continue;
                end->isInLine = other->isInLine = true;
                if (cosine < 0) surfaces_.Join(openEdges_[end->open] / 3, openEdges_[other->open] / 3);
            }
            if (!end->isInLine) mayBeSeam_[end->open] = false;
        }
    }

    FunctionRef<Facet(std::uint32_t)> facetAt_;
    SharedEdges edges_;
    DisjointSets surfaces_;
    Vector<std::uint32_t> openEdges_;
    Vector<bool> mayBeSeam_;
    Vector<Leaf> leaves_;
    Vector<std::uint32_t> waiting_;
};

/// The open edges of one surface.
struct Rim {
    Vector<RimSegment> feet{};  ///< Of upright sides.
    Vector<RimSegment> others{};
    bool hasOpening = false;  ///< Plainly, so that nothing else matters.
    bool leavesView = false;

    /// The feet may stand round a missing bottom, or be seams themselves.
    [[nodiscard]] bool IsClosed() const {
        if (hasOpening) return false;
        if (others.empty() || AreOnlySeams(others)) return true;
        Vector<RimSegment> all = others;
        all.insert(all.end(), feet.begin(), feet.end());
        return !feet.empty() && AreOnlySeams(all);
    }
};

bool IsFootOfSide(const Facet& facet, std::size_t k, const Box3f& surface) {
    constexpr double kLevel = 0.01;
    constexpr double kUprightNormal = 0.5;
    const auto [x, y, z] = facet.AreaNormal();
    return std::max(facet.y[k], facet.y[(k + 1) % 3]) <= surface.min.y + kLevel &&
           y * y < kUprightNormal * kUprightNormal * (x * x + y * y + z * z);
}

/// The surface that has all the others well inside it, if there is one. That is the sky or the bounds of
/// the level, whichever way it faces.
std::uint32_t FindHull(std::span<const Box3f> surfaces) {
    constexpr float kWellInside = 0.01F;
    if (surfaces.size() < 2) return kNone;
    const auto widest =
        std::ranges::max_element(surfaces, {}, [](const Box3f& box) { return box.max.x - box.min.x; });
    const Box3f inside = Grown(*widest, -kWellInside, kWellInside);
    const bool holdsAll = std::ranges::all_of(surfaces, [&](const Box3f& box) {
        return &box == &*widest || (inside.Contains(box.min) && inside.Contains(box.max));
    });
    return holdsAll ? static_cast<std::uint32_t>(widest - surfaces.begin()) : kNone;
}

}  // namespace

Shells FindShells(std::uint32_t facetCount, FunctionRef<Facet(std::uint32_t)> facetAt, float leastHeight,
                  const Box3f& view) {
    SurfaceJoiner joiner(facetCount, facetAt);
    Shells shells{.ofFacet = Vector<std::uint32_t>(facetCount, kNone)};
    for (std::uint32_t facet = 0; facet < facetCount; ++facet) {
        std::uint32_t& surface = shells.ofFacet[joiner.SurfaceOf(facet)];
        if (surface == kNone) {
            surface = static_cast<std::uint32_t>(shells.bounds.size());
            shells.bounds.emplace_back();
        }
        shells.bounds[surface].Include(facetAt(facet).Bounds());
        shells.ofFacet[facet] = surface;
    }
    Vector<Rim> rims(shells.bounds.size());
    for (std::size_t open = 0; open < joiner.OpenEdges().size(); ++open) {
        const std::uint32_t edge = joiner.OpenEdges()[open];
        const std::uint32_t surface = shells.ofFacet[edge / 3];
        Rim& rim = rims[surface];
        if (rim.hasOpening) continue;
        const Facet facet = facetAt(edge / 3);
        const RimSegment segment{facet.Corner(edge % 3), facet.Corner((edge + 1) % 3)};
        if (!view.Contains(segment.from) || !view.Contains(segment.to)) {
            rim.leavesView = true;
        } else if (IsFootOfSide(facet, edge % 3, shells.bounds[surface])) {
            rim.feet.push_back(segment);
        } else if (joiner.MayBeSeam(open)) {
            rim.others.push_back(segment);
        } else {
            rim = {.hasOpening = true};
        }
    }
    Vector<std::uint32_t> verdicts(rims.size(), kNone);
    for (std::uint32_t surface = 0; surface < rims.size(); ++surface) {
        const Box3f& bounds = shells.bounds[surface];
        if (rims[surface].leavesView) {
            verdicts[surface] = Shells::kUnknown;
        } else if (bounds.max.y - bounds.min.y >= leastHeight && rims[surface].IsClosed()) {
            verdicts[surface] = surface;
        }
    }
    if (const std::uint32_t hull = FindHull(shells.bounds); hull != kNone && verdicts[hull] == hull)
        verdicts[hull] = kNone;
    for (std::uint32_t& shell : shells.ofFacet) shell = verdicts[shell];
    return shells;
}

}  // namespace wend::detail
