#include "walk/border_band.h"

#include <utility>

namespace wend::detail {

bool BorderBand::Gather(const Rules& rules, std::span<const std::uint32_t> starts, const StraightMove& walk,
                        double reach, std::size_t most) {
    // Enough for most walks, so that one search warms it up for the next.
    constexpr std::size_t kUsual = 256;
    faces_.reserve(kUsual);
    borders_.reserve(kUsual);
    const FaceLayer& layer = rules.Layer();
    costs_.Clear();
    costs_.Fit(layer.faces.size());
    faces_.clear();
    borders_.clear();
    const auto isInBand = [&](Vec2d a, Vec2d b) {
        return std::max(a.x, b.x) >= -reach && std::min(a.x, b.x) <= walk.GetLength() + reach &&
               std::max(a.z, b.z) >= -reach && std::min(a.z, b.z) <= reach;
    };
    for (const std::uint32_t face : starts) Enter(rules, face);
    // NOLINTNEXTLINE(modernize-loop-convert): it grows.
    for (std::size_t next = 0; next < faces_.size(); ++next) {
        const std::uint32_t index = faces_[next];
        if (!IsUsable(*costs_.Find(index))) continue;
        const Face& face = layer.faces[index];
        Vec2d to = walk.Local(layer.edges[face.firstEdge].from);
        for (std::uint32_t edge = face.firstEdge; edge < face.EndEdge(); ++edge) {
            const Vec2d from = std::exchange(to, walk.Local(layer.edges[face.Next(edge)].from));
            if (isInBand(from, to)) LookAcross(rules, index, edge);
        }
        if (borders_.size() > most) return false;
    }
    return true;
}

float BorderBand::Enter(const Rules& rules, std::uint32_t face, float knownCost) {
    if (const float* cost = costs_.Find(face)) return *cost;
    faces_.push_back(face);
    return costs_.Set(face, knownCost > 0 ? knownCost : rules.FaceCost(face));
}

void BorderBand::LookAcross(const Rules& rules, std::uint32_t face, std::uint32_t edge) {
    const FaceLayer& layer = rules.Layer();
    const Edge& side = layer.edges[edge];
    BandBorder border{.a = side.from, .b = {}, .costBefore = *costs_.Find(face), .face = face};
    if (!side.IsWall()) {
        const Face& beyond = layer.faces[side.neighbour];
        if (!rules.IsPerTriangle() && beyond.surface == layer.faces[face].surface) {
            Enter(rules, side.neighbour, border.costBefore);
            return;
        }
        border.costBeyond = Enter(rules, side.neighbour);
        border.tagBeyond = &rules.mesh->TagOf(beyond);
        if (!IsUsable(border.costBeyond)) {
            border.kind = BandBorder::Kind::Forbidden;
        } else if (!rules.MayEnter(face, edge) || !rules.MayEnter(side.neighbour, side.twin)) {
            border.kind = BandBorder::Kind::OneWay;
        } else if (border.costBeyond >= kDearer * border.costBefore) {
            border.kind = BandBorder::Kind::Dearer;
        } else {
            return;
        }
    }
    const std::uint32_t next = layer.faces[face].Next(edge);
    border.b = layer.edges[next].from;
    border.heightOfA = rules.mesh->HeightOf(layer, edge);
    border.heightOfB = rules.mesh->HeightOf(layer, next);
    if (border.a != border.b) borders_.push_back(border);
}

}  // namespace wend::detail
