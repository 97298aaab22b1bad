// Rays with the slack applied. A vertex within the slack of the ray counts as on it, and so does an edge
// within the slack of one of its ends. The ray may then run on either side of them, so this sweeps along
// it and keeps the cheapest way into each face. It only ever crosses real edges, so no wall opens.
#include <algorithm>

#include "core/memory/small_vector.h"
#include "walk/ray_pieces.h"
#include "wend/core/detail/arithmetic.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// Being in a face at some point of the ray.
struct SweepState {
    double at = 0;
    double cost = 0;
    std::uint32_t face = kNone;
    float multiplier = 1;
    std::uint32_t parent = kNone;  ///< In the trail, if one is kept.
    std::uint32_t marked = kNone;  ///< The face that it was in at the mark, once it is past that.
};

/// The stretch of the ray that an edge touches.
struct Stretch {
    double first = HUGE_VAL;
    double last = -HUGE_VAL;

    void Include(double at) {
        first = std::min(first, at);
        last = std::max(last, at);
    }
};

class RaySweep {
public:
    /// With a `trail`, each state is recorded there, with its parent's number in place of `end`.
    RaySweep(const Rules& rules, const Ray& ray, Vector<RayPiece>* trail, double mark = 1)
        : rules_(rules),
          layer_(rules.Layer()),
          ray_(ray),
          direction_(ray.to - ray.from),
          squaredLength_(static_cast<double>(Dot(direction_, direction_))),
          length_(Sqrt(squaredLength_)),
          slack_(std::max(SlackAt(ray.from), SlackAt(ray.to))),
          margin_(slack_ / std::max(length_, 1.0)),
          mark_(mark),
          trail_(trail) {}

    Walk Run() {
        const float cost = ray_.continues ? rules_.FaceCost(ray_.face) : kForbidden;
        if (IsUsable(cost)) {
            open_.push_back({0, 0, ray_.face, cost});
        } else {
            SeedAround(ray_.face);
        }
        Sweep();
        if (!hasArrived_ && !IsUsable(cost) && IsOnWall()) {
            SeedBeyondWall();
            Sweep();
        }
        if (hasArrived_) return best_;
        best_.outcome = WalkOutcome::Blocked;
        if (best_.face == kNone) best_ = {WalkOutcome::StartForbidden, true, ray_.face, kNone, 0};
        if (sawInvalid_) best_.outcome = WalkOutcome::InvalidCost;
        return best_;
    }

    [[nodiscard]] std::uint32_t LastOfTrail() const { return bestInTrail_; }
    [[nodiscard]] std::uint32_t FaceAtMark() const { return bestMarked_; }

private:
    void Sweep() {
        recent_.clear();
        while (!open_.empty() && (!hasArrived_ || ray_.wantsCost)) {
            const SweepState state = TakeEarliest();
            if (hasArrived_ && state.cost >= best_.cost) continue;
            if (!IsOutdone(state)) Expand(state);
        }
    }

    /// Where two walls touch at the start, it is on both sides of them.
    void SeedBeyondWall() {
        constexpr float kSameFloor = 0.05F;
        const LiveMesh& mesh = Live(*rules_.mesh);
        const FaceList tried = FacesAround(layer_, ray_.face, ray_.from, 0);
        const float y = LocateInFace(mesh, layer_, ray_.face, ray_.from).y;
        mesh.ForEachTriangle({ray_.from, ray_.from}, y - kSameFloor, y + kSameFloor,
                             [&](std::uint32_t triangle) {
                                 const std::uint32_t face = rules_.FaceOf(triangle);
                                 if (std::ranges::find(tried, face) != tried.end() ||
                                     !Holds(mesh.triangles, triangle, ray_.from))
                                     return;
                                 if (std::fabs(HeightAt(mesh, triangle, ray_.from) - y) <= kSameFloor)
                                     SeedAround(face);
                             });
    }

    void SeedAround(std::uint32_t first) {
        FaceList faces = FacesAround(layer_, first, ray_.from, slack_);
        if (rules_.ChecksTransitions() && IsAnyUnder(faces, ray_.from)) {
            const auto isApart = [&](std::uint32_t face) { return !Holds(layer_, face, ray_.from); };
            faces.erase(std::ranges::remove_if(faces, isApart).begin(), faces.end());
        }
        std::ranges::reverse(faces);  // Of equal states the last is taken first.
        for (const std::uint32_t face : faces) {
            const float cost = rules_.FaceCost(face);
            sawInvalid_ = sawInvalid_ || cost < 0;
            if (IsUsable(cost)) open_.push_back({0, 0, face, cost});
        }
    }

    [[nodiscard]] bool IsAnyUnder(const FaceList& faces, Point p) const {
        return std::ranges::any_of(faces, [&](std::uint32_t face) {
            return Holds(layer_, face, p) && IsUsable(rules_.FaceCost(face));
        });
    }

    /// Whether a face within the slack of the ray's end is on the side of any border that the end is on.
    [[nodiscard]] bool IsOnSideOfEnd(std::uint32_t face) const {
        if (ray_.toFace != kNone) return face == ray_.toFace;
        if (!rules_.ChecksTransitions()) return true;
        return Holds(layer_, face, ray_.to) ||
               !IsAnyUnder(FacesAround(layer_, face, ray_.to, slack_), ray_.to);
    }

    [[nodiscard]] bool IsOnWall() const {
        const Face& face = layer_.faces[ray_.face];
        for (std::uint32_t edge = face.firstEdge; edge < face.EndEdge(); ++edge) {
            const Edge& side = layer_.edges[edge];
            if (side.from == ray_.from)
                return (rules_.mesh->vertices[side.vertex].flags & Vertex::kOnWall) != 0;
            if (side.IsWall() && IsNearSegment(side.from, layer_.edges[face.Next(edge)].from, ray_.from, 0))
                return true;
        }
        return false;
    }

    SweepState TakeEarliest() {
        auto earliest = open_.end() - 1;
        for (auto other = earliest; other != open_.begin();) {
            --other;
            if (other->at < earliest->at || (other->at == earliest->at && other->cost < earliest->cost))
                earliest = other;
        }
        const SweepState state = *earliest;
        open_.erase(earliest);
        return state;
    }

    /// Whether a recent state in the same face gets to this one's point as cheaply.
    [[nodiscard]] bool IsOutdone(const SweepState& state) const {
        constexpr double kRounding = 1e-12;
        return std::ranges::any_of(recent_, [&](const SweepState& earlier) {
            return earlier.face == state.face &&
                   earlier.cost + (state.at - earlier.at) * earlier.multiplier <=
                       state.cost * (1 + kRounding);
        });
    }

    void Remember(const SweepState& state) {
        // States at the present point must be kept, or the sweep would circle a vertex for ever.
        if (recent_.size() >= kRecent) {
            const auto isPast = [&](const SweepState& earlier) { return earlier.at < state.at; };
            recent_.erase(recent_.begin(),
                          std::find_if_not(recent_.begin(), recent_.begin() + kRecent / 2, isPast));
        }
        recent_.push_back(state);
    }

    [[nodiscard]] Stretch StretchOf(Point a, Point b, std::int64_t sideA, std::int64_t sideB) const {
        Stretch stretch;
        const auto include = [&](double at) {
            if (at >= -margin_ && at <= 1 + margin_) stretch.Include(std::clamp(at, 0.0, 1.0));
        };
        const auto band = static_cast<std::int64_t>(slack_ * length_);
        if (std::min(sideA, sideB) > band || std::max(sideA, sideB) < -band) return stretch;
        if (length_ > 0) {
            if (std::abs(sideA) <= band)
                include(static_cast<double>(Dot(direction_, a - ray_.from)) / squaredLength_);
            if (std::abs(sideB) <= band)
                include(static_cast<double>(Dot(direction_, b - ray_.from)) / squaredLength_);
            if ((sideA < 0 && sideB > 0) || (sideA > 0 && sideB < 0)) {
                include(static_cast<double>(Orient(a, b, ray_.from)) / static_cast<double>(sideB - sideA));
            }
        }
        if (IsNearSegment(a, b, ray_.from, slack_)) stretch.Include(0);
        if (IsNearSegment(a, b, ray_.to, slack_)) stretch.Include(1);
        return stretch;
    }

    void Expand(const SweepState& state) {
        Remember(state);
        std::uint32_t inTrail = kNone;
        if (trail_ != nullptr) {
            inTrail = static_cast<std::uint32_t>(trail_->size());
            trail_->push_back({state.face, state.at, static_cast<double>(state.parent), state.multiplier});
        }
        const std::uint32_t marked = state.at <= mark_ ? state.face : state.marked;
        const auto costAt = [&](double at) { return state.cost + (at - state.at) * state.multiplier; };
        const auto stop = [&](double at, std::uint32_t edge) {
            best_ = {WalkOutcome::Arrived, true, state.face, edge, at, costAt(at)};
            bestInTrail_ = inTrail;
            bestMarked_ = marked;
        };
        if (best_.face == kNone) stop(0, kNone);

        const Face& face = layer_.faces[state.face];
        bool holdsEnd = Holds(layer_, state.face, ray_.to);
        std::int64_t sideB = Cross(direction_, layer_.edges[face.firstEdge].from - ray_.from);
        for (std::uint32_t edge = face.firstEdge; edge < face.EndEdge(); ++edge) {
            const Point a = layer_.edges[edge].from;
            const Point b = layer_.edges[face.Next(edge)].from;
            const std::int64_t sideA = std::exchange(sideB, Cross(direction_, b - ray_.from));
            const Stretch stretch = StretchOf(a, b, sideA, sideB);
            if (stretch.last < state.at - margin_) continue;
            holdsEnd = holdsEnd || stretch.last == 1;
            const double first = std::max(stretch.first, state.at);
            const double last = std::max(stretch.last, state.at);
            const float beyond = rules_.CostAcross(state.face, edge);
            if (IsUsable(beyond)) {
                // Cheaper ground is best entered early, and dearer ground late. Early keeps every option.
                const std::uint32_t neighbour = layer_.edges[edge].neighbour;
                Offer({first, costAt(first), neighbour, beyond, inTrail, marked});
                if (last > first && beyond > state.multiplier)
                    Offer({last, costAt(last), neighbour, beyond, inTrail, marked});
                continue;
            }
            sawInvalid_ = sawInvalid_ || beyond < 0;
            // Of the edges that stop it at about one point, the one that faces it most is what it hit.
            const double facing = static_cast<double>(sideB - sideA) / (Norm(b - a) * std::max(length_, 1.0));
            if (!hasArrived_ && (best_.edge == kNone || last + facing * margin_ > hitRank_)) {
                hitRank_ = last + facing * margin_;
                stop(last, edge);
            }
        }
        if (holdsEnd && (!hasArrived_ || costAt(1) < best_.cost) && IsOnSideOfEnd(state.face)) {
            hasArrived_ = true;
            stop(1, kNone);
        }
    }

    void Offer(const SweepState& state) {
        if (!IsOutdone(state)) open_.push_back(state);
    }

    static constexpr std::size_t kRecent = 16;

    const Rules& rules_;
    const FaceLayer& layer_;
    const Ray& ray_;
    Point direction_;
    double squaredLength_;
    double length_;
    double slack_;
    double margin_;  ///< The slack as a share of the ray.
    double mark_;    ///< The share of the ray that FaceAtMark() is about.
    Vector<RayPiece>* trail_;

    SmallVector<SweepState, 64> open_;
    SmallVector<SweepState, 64> recent_;
    Walk best_;
    double hitRank_ = 0;
    std::uint32_t bestInTrail_ = kNone;
    std::uint32_t bestMarked_ = kNone;
    bool hasArrived_ = false;
    bool sawInvalid_ = false;
};

}  // namespace

Walk SweepRay(const Rules& rules, const Ray& ray) {
    return RaySweep(rules, ray, nullptr).Run();
}

Walk TraceRay(const Rules& rules, const Ray& ray, Vector<RayPiece>& pieces) {
    pieces.clear();
    RaySweep sweep(rules, ray, &pieces);
    const Walk walk = sweep.Run();

    // Follow the parents back, appending the chain to the trail, then keep the chain alone.
    const auto trailSize = static_cast<std::ptrdiff_t>(pieces.size());
    double end = walk.reached;
    for (std::uint32_t index = sweep.LastOfTrail(); index != kNone;) {
        RayPiece piece = pieces[index];
        index = static_cast<std::uint32_t>(std::exchange(piece.end, end));
        end = piece.begin;
        pieces.push_back(piece);
    }
    pieces.erase(pieces.begin(), pieces.begin() + trailSize);
    std::ranges::reverse(pieces);
    return walk;
}

std::uint32_t FaceOnRay(const Rules& rules, const Ray& ray, double share) {
    RaySweep sweep(rules, ray, nullptr, share);
    return sweep.Run().outcome == WalkOutcome::Arrived ? sweep.FaceAtMark() : kNone;
}

Walk WalkRayCompiled(const Rules& rules, const Ray& ray) {
    return WalkRay(rules, ray);
}

// Dearer ground counts too, since beyond a sliver of it the ray may start on cheap ground again.
bool IsNearOtherCost(const Rules& rules, std::uint32_t face, Point p, CostBits cost) {
    const FaceLayer& layer = rules.Layer();
    const Face& shape = layer.faces[face];
    const double slack = SlackAt(p);
    for (std::uint32_t edge = shape.firstEdge; edge < shape.EndEdge(); ++edge) {
        const Edge& side = layer.edges[edge];
        if (side.IsWall() || !IsNearSegment(side.from, layer.edges[shape.Next(edge)].from, p, slack))
            continue;
        return std::ranges::any_of(FacesAround(layer, face, p, slack),
                                   [&](std::uint32_t other) { return rules.FaceCost(other) != cost; });
    }
    return false;
}

}  // namespace wend::detail
