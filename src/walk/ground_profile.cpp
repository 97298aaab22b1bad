#include "walk/ground_profile.h"
#include "wend/core/detail/arithmetic.h"

namespace wend::detail {

Walk GroundProfile::Trace(const Rules& rules, const Ray& ray) {
    const Mesh& mesh = *rules.mesh;
    const FaceLayer& layer = rules.Layer();
    const auto append = [&](double at, std::uint32_t face, float multiplier) {
        const float y = LocateInFace(mesh, layer, face, PointAlong(ray.from, ray.to, at)).y;
        stations_.push_back({at, y, face, multiplier});
    };
    const auto cross = [&](std::uint32_t face, float multiplier, std::uint32_t edge, const WalkExit& exit) {
        const double at = exit.AlongRay();
        const float first = mesh.HeightOf(layer, edge);
        const float last = mesh.HeightOf(layer, layer.faces[face].Next(edge));
        if (at > stations_.back().at)
            stations_.push_back(
                {at, first + (last - first) * static_cast<float>(exit.AlongEdge()), face, multiplier});
    };
    run_ = Norm(ray.to - ray.from) / kUnitsPerMetre;
    stations_.clear();
    append(0, ray.face, rules.FaceCost(ray.face));
    Walk walk;
    if (ExactWalk<Rules>(rules, ray).Run(walk, cross)) {
        if (walk.outcome == WalkOutcome::Arrived) append(1, walk.face, rules.FaceCost(walk.face));
        return walk;
    }
    stations_.clear();
    walk = TraceRay(rules, ray, pieces_);
    for (const RayPiece& piece : pieces_) {
        if (stations_.empty()) append(0, piece.face, piece.multiplier);
        if (piece.end > piece.begin) append(piece.end, piece.face, piece.multiplier);
    }
    return walk;
}

double GroundProfile::Cost(const Rules& rules) const {
    double cost = 0;
    for (std::size_t index = 1; index < stations_.size(); ++index) {
        const double run = run_ * (stations_[index].at - stations_[index - 1].at);
        const double rise = stations_[index].y - stations_[index - 1].y;
        const float slopeCost = rules.SlopeCost(run, rise);
        if (slopeCost == kInvalidCost) return kInvalidCost;
        cost += Sqrt(run * run + rise * rise) * stations_[index].multiplier * slopeCost;
    }
    return cost;
}

}  // namespace wend::detail
