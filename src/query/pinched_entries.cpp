#include "query/pinched_entries.h"

#include <algorithm>
#include <optional>

#include "logic/volume_behind_tag.h"
#include "walk/route_tracer.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// Walks a route again while closing, one by one, the doors that it touches and does not enter.
class PinchFinder {
public:
    PinchFinder(const Database& database, const Rules& rules, Vector<PathPiece>& pieces)
        : database_(database), rules_(rules), pieces_(pieces) {}

    /// Returns the face in which the edge ends, or kNone if it cannot be walked.
    std::uint32_t WalkEdge(std::size_t edge, const PathPoint& from, const PathPoint& to, const Ray& ray) {
        ClosedSet avoided = rules_.closed != nullptr ? *rules_.closed : ClosedSet{};
        Rules rules = rules_;
        rules.closed = &avoided;
        std::optional<PathPiece> lastAvoided;
        std::uint32_t lastFace = kNone;
        while (true) {
            const Walk walk = TraceRay(rules, ray, crossed_);
            if (walk.outcome != WalkOutcome::Arrived) {
                if (lastAvoided && walk.outcome == WalkOutcome::Blocked) Insert(*lastAvoided, from.position);
                return lastFace;
            }
            lastFace = walk.face;
            lastAvoided = FindTouchedDoor(edge, from.position, to.position);
            if (!lastAvoided) return lastFace;
            if (lastAvoided->volume) {
                avoided.volumes.push_back(lastAvoided->volume);
            } else {
                avoided.patches.push_back(lastAvoided->patch);
            }
        }
    }

private:
    [[nodiscard]] std::optional<PathPiece> FindTouchedDoor(std::size_t edge, Vec3f from, Vec3f to) const {
        const Mesh& mesh = *rules_.mesh;
        for (const RayPiece& crossed : crossed_) {
            const Face& face = rules_.Layer().faces[crossed.face];
            const Surface& surface = mesh.surfaces[face.surface];
            if (surface.tag->GetLabel().empty()) continue;
            const Vec3f at = Lerp(from, to, static_cast<float>(crossed.begin));
            const float share = 2 * kLeastEntryLength / std::max(PlanDistance(from, to), kLeastEntryLength);
            PathPiece door{edge,        at, at + (to - from) * share,
                           surface.tag, {}, VolumeBehindTag(database_, surface)};
            if (!door.volume) door.patch = mesh.PatchOf(rules_.Layer(), crossed.face);
            if ((door.volume || door.patch) && !IsEntered(door)) return door;
        }
        return {};
    }

    [[nodiscard]] bool IsEntered(const PathPiece& door) const {
        return std::ranges::any_of(pieces_, [&](const PathPiece& piece) {
            return piece.volume == door.volume && piece.patch == door.patch && HasLength(piece);
        });
    }

    void Insert(const PathPiece& door, Vec3f edgeStart) {
        const auto order = [&](const PathPiece& piece) {
            return std::pair(piece.edge, PlanDistance(edgeStart, piece.from));
        };
        pieces_.insert(std::ranges::find_if(
                           pieces_, [&](const PathPiece& piece) { return order(piece) >= order(door); }),
                       door);
    }

    const Database& database_;
    const Rules& rules_;
    Vector<PathPiece>& pieces_;
    Vector<RayPiece> crossed_;
};

}  // namespace

void AddPinchedEntries(const Database& database, const Rules& rules, const Path& path,
                       Vector<PathPiece>& pieces) {
    const auto isLabelled = [](const Surface& surface) {
        return surface.triangleCount != 0 && !surface.tag->GetLabel().empty();
    };
    if (std::ranges::none_of(rules.mesh->surfaces, isLabelled)) return;
    PinchFinder finder(database, rules, pieces);
    const std::span<const PathPoint> points = path.Points();
    std::uint32_t face = kNone;
    for (std::size_t edge = 0; edge < path.EdgeCount(); ++edge) {
        const PathPoint& from = points[edge];
        const PathPoint& to = points[edge + 1];
        const bool continues = face != kNone;
        const Location start =
            continues ? Location{} : RouteTracer(rules).Locate(from.position, from.triangle).ground;
        if (start) face = rules.FaceOf(start.triangle);
        if (from.link || face == kNone || !IsInRange(to.position)) {
            face = kNone;
        } else {
            face = finder.WalkEdge(edge, from, to,
                                   {face, ToLattice(from.position), ToLattice(to.position), true, continues});
        }
    }
}

}  // namespace wend::detail
