#include "bot/passages/gate_finder.h"
#include "core/maths/ordering.h"

#include <algorithm>
#include <tuple>

namespace wend::detail {
namespace {

/// However small the bot, a long walk is measured at no more places than this.
constexpr double kMostSections = 4096;
/// However large the bot, no more ground than this is looked at for each face that it crosses.
constexpr std::size_t kMostFacesPerPiece = 256;

/// Enough for most walks, so that a warm tick allocates nothing.
template <class... Lists>
void MakeRoom(Lists&... lists) {
    constexpr std::size_t kUsual = 256;
    (lists.reserve(kUsual), ...);
}

}  // namespace

double GateFinder::Wall::Nearest(Vec2d point) const {
    const Vec2d along = to - from;
    return std::clamp(Dot(point - from, along) / Dot(along, along), 0.0, 1.0);
}

double GateFinder::Wall::Before(Vec2d point) const {
    return Cross(to - from, point - from) / Length(to - from);
}

std::span<const GateFinder::Gate> GateFinder::Find(const Rules& rules, const Ray& ray, float widest,
                                                   float spacing) {
    MakeRoom(pieces_, faces_, lefts_, rights_, gates_);
    gates_.clear();
    faces_.clear();
    if (ray.from == ray.to) return {};
    start_ = Vec2d::Of(ray.from);
    length_ = Length(Vec2d::Of(ray.to) - start_);
    ahead_ = (Vec2d::Of(ray.to) - start_) * (1 / length_);
    slack_ = (SlackAt(ray.from) + 1) / kUnitsPerMetre;
    widest_ = widest;
    spacing_ = std::max<double>(spacing, length_ / kMostSections);
    TraceRay(rules, ray, pieces_);
    GatherWalls(rules);

    Sort(rights_, {}, &Wall::LowX);
    for (const Wall& left : lefts_) {
        for (const Wall& right : rights_) {
            if (right.LowX() > left.HighX() + widest_) break;
            if (right.HighX() >= left.LowX() - widest_) Measure(left, right);
        }
    }
    const auto section = [&](const Gate& gate) { return static_cast<int>(gate.along / spacing_); };
    Sort(gates_, {}, [&](const Gate& gate) {
        return std::tuple(section(gate), gate.width, gate.along, gate.centre.x, gate.centre.z, gate.way.x);
    });
    gates_.erase(std::ranges::unique(gates_, {}, section).begin(), gates_.end());
    return gates_;
}

Vec2d GateFinder::Local(Point point) const {
    const Vec2d offset = Vec2d::Of(point) - start_;
    return {Dot(ahead_, offset), Cross(ahead_, offset)};
}

bool GateFinder::IsInBand(Vec2d a, Vec2d b) const {
    return std::max(a.x, b.x) > -widest_ && std::min(a.x, b.x) < length_ + widest_ &&
           std::max(a.z, b.z) > -widest_ && std::min(a.z, b.z) < widest_;
}

void GateFinder::GatherWalls(const Rules& rules) {
    const FaceLayer& layer = rules.Layer();
    lefts_.clear();
    rights_.clear();
    isSeen_.Clear();
    isSeen_.Fit(layer.faces.size());
    const auto enter = [&](std::uint32_t face) {
        if (!std::exchange(isSeen_.Get(face, false), true)) faces_.push_back(face);
    };
    for (const RayPiece& piece : pieces_) enter(piece.face);
    // NOLINTNEXTLINE(modernize-loop-convert): it grows.
    for (std::size_t next = 0; next < std::min(faces_.size(), kMostFacesPerPiece * pieces_.size()); ++next) {
        const std::uint32_t index = faces_[next];
        const Face& face = layer.faces[index];
        Vec2d to = Local(layer.edges[face.firstEdge].from);
        for (std::uint32_t edge = face.firstEdge; edge < face.EndEdge(); ++edge) {
            const Vec2d from = std::exchange(to, Local(layer.edges[face.Next(edge)].from));
            if (!IsInBand(from, to)) continue;
            const Edge& side = layer.edges[edge];
            if (IsUsable(rules.CostAcross(index, edge)) && rules.MayEnter(side.neighbour, side.twin)) {
                enter(side.neighbour);
            } else {
                SortToSide({from, to, rules.mesh->HeightOf(layer, edge),
                            rules.mesh->HeightOf(layer, face.Next(edge))});
            }
        }
    }
}

void GateFinder::SortToSide(const Wall& wall) {
    const bool isLeft = std::min(wall.from.z, wall.to.z) >= -slack_;
    const bool isRight = std::max(wall.from.z, wall.to.z) <= slack_;
    if (isLeft || isRight) {
        // A wall on the line itself is on the side that it faces away from.
        (isLeft && (!isRight || wall.to.x < wall.from.x) ? lefts_ : rights_).push_back(wall);
        return;
    }
    const double share = wall.from.z / (wall.from.z - wall.to.z);
    const Vec2d crossing = wall.At(share);
    if (crossing.x > slack_ && crossing.x < length_ - slack_) {
        // A bot that was pushed round a slight bend slides along the wall that its line runs into. Otherwise
        // the walk goes over a one-way border, or under another storey.
        constexpr double kGlancing = 0.25;
        const Vec2d along = wall.to - wall.from;
        if (std::abs(along.z) < kGlancing * std::abs(along.x))
            (along.x < 0 ? lefts_ : rights_).push_back(wall);
        return;
    }
    (wall.from.z > 0 ? lefts_ : rights_).push_back({wall.from, crossing, wall.fromY, wall.HeightAt(share)});
    (wall.to.z > 0 ? lefts_ : rights_).push_back({crossing, wall.to, wall.HeightAt(share), wall.toY});
}

void GateFinder::Measure(const Wall& left, const Wall& right) {
    if (std::min(left.from.z, left.to.z) - std::max(right.from.z, right.to.z) >= widest_) return;
    for (const double end : {0.0, 1.0}) {
        Offer(left, end, right, right.Nearest(left.At(end)));
        Offer(left, left.Nearest(right.At(end)), right, end);
    }
    // Between their ends, where both run beside the walk.
    const double low = std::max({left.LowX(), right.LowX(), 0.0});
    const double high = std::min({left.HighX(), right.HighX(), length_});
    for (auto section = static_cast<int>(std::ceil(low / spacing_ - 0.5)); (section + 0.5) * spacing_ < high;
         ++section) {
        const double share = ((section + 0.5) * spacing_ - left.from.x) / (left.to.x - left.from.x);
        Offer(left, share, right, right.Nearest(left.At(share)));
    }
}

void GateFinder::Offer(const Wall& left, double onLeft, const Wall& right, double onRight) {
    const Vec2d a = left.At(onLeft);
    const Vec2d b = right.At(onRight);
    const double width = Length(a - b);
    if (!(width < widest_) || width <= slack_) return;
    // Two pieces of one wall do not face each other.
    constexpr double kLeastSine = 0.25;
    if (std::min(left.Before(b), right.Before(a)) < kLeastSine * width) return;
    const double apart = a.z - b.z;
    const double along = a.x + (b.x - a.x) * (apart > 2 * slack_ ? std::clamp(a.z / apart, 0.0, 1.0) : 0.5);
    if (along < -slack_ || along > length_ + slack_) return;

    const auto toWorld = [&](Vec2d local) { return ahead_ * local.x + Vec2d{-ahead_.z, ahead_.x} * local.z; };
    gates_.push_back(
        {static_cast<float>(std::clamp(along, 0.0, length_)), static_cast<float>(width),
         (start_ + toWorld((a + b) * 0.5)).At((left.HeightAt(onLeft) + right.HeightAt(onRight)) / 2),
         toWorld(Vec2d{a.z - b.z, b.x - a.x} * (1 / width)).Narrow()});
}

}  // namespace wend::detail
