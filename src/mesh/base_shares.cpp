// Edits and cost maps split the triangles of a larger body's ground and those of its database each in their
// own way.
#include "mesh/base_shares.h"

#include <boost/container/static_vector.hpp>

#include "core/maths/standard_floats.h"
#include "core/memory/small_vector.h"
#include "core/vec2d.h"
#include "mesh/locate.h"

namespace wend::detail {
namespace {

using ShareList = SmallVector<BaseShares::Share, 16>;

/// Twice the area in plan that two triangles have in common, in square lattice units. It is zero for a strip
/// that is no wider than rounding makes it along a shared side.
double CommonArea(const Edge* first, const Edge* second) {
    const auto local = [&](Point point) { return Vec2d::InUnits(point - first[0].from); };
    boost::container::static_vector<Vec2d, 12> piece{local(first[0].from), local(first[1].from),
                                                     local(first[2].from)};
    for (std::size_t side = 0; side < 3; ++side) {
        const Vec2d from = local(second[side].from);
        const Vec2d along = local(second[(side + 1) % 3].from) - from;
        const auto whole = std::exchange(piece, {});
        for (std::size_t corner = 0; corner < whole.size(); ++corner) {
            const Vec2d next = whole[(corner + 1) % whole.size()];
            const double depth = Cross(along, whole[corner] - from);
            const double nextDepth = Cross(along, next - from);
            if (depth > 0) piece.push_back(whole[corner]);
            if ((depth > 0) != (nextDepth > 0))
                piece.push_back(whole[corner] + (next - whole[corner]) * (depth / (depth - nextDepth)));
        }
    }
    double area = 0;
    double rim = 0;
    for (std::size_t corner = 0; corner < piece.size(); ++corner) {
        const Vec2d next = piece[(corner + 1) % piece.size()];
        area += Cross(piece[corner], next);
        rim += Length(next - piece[corner]);
    }
    return area > rim ? area : 0;
}

/// `shares` must be empty.
void FindSharesUnder(const Mesh& mesh, std::uint32_t triangle, ShareList& shares) {
    const Mesh& base = *mesh.base;
    const std::uint32_t middle = mesh.BaseTriangleOf(triangle);
    if (middle == kNone) return;
    const Edge* sides = &mesh.triangles.edges[std::size_t{3} * triangle];
    const auto areaOver = [&](std::uint32_t under) {
        return CommonArea(sides, &base.triangles.edges[std::size_t{3} * under]);
    };
    shares.push_back(
        {middle, base.IdOf(middle).generation, static_cast<float>(std::max(1.0, areaOver(middle)))});
    float sum = shares[0].share;
    // NOLINTNEXTLINE(modernize-loop-convert): it grows.
    for (std::size_t next = 0; next < shares.size(); ++next) {
        for (const Edge& side :
             std::span(base.triangles.edges).subspan(std::size_t{3} * shares[next].triangle, 3)) {
            if (side.IsWall() ||
                std::ranges::count(shares, side.neighbour, &BaseShares::Share::triangle) != 0)
                continue;
            const double area = areaOver(side.neighbour);
            if (area == 0) continue;
            shares.push_back(
                {side.neighbour, base.IdOf(side.neighbour).generation, static_cast<float>(area)});
            sum += shares.back().share;
        }
    }
    for (BaseShares::Share& share : shares) share.share /= sum;
}

/// Empty unless they are known and up to date.
std::span<const BaseShares::Share> KnownShares(const LiveMesh& mesh, std::uint32_t triangle) {
    const std::uint32_t cell = mesh.triangles.faces[triangle].cell;
    if (cell >= mesh.baseShares.size() || mesh.baseShares[cell].generation != mesh.cells[cell].generation)
        return {};
    const BaseShares& known = mesh.baseShares[cell];
    const std::uint32_t index = triangle - mesh.cells[cell].firstTriangle;
    const auto shares =
        std::span(known.shares).subspan(known.starts[index], known.starts[index + 1] - known.starts[index]);
    const auto isLive = [&](const BaseShares::Share& share) {
        return mesh.base->IsLive({share.triangle, share.generation});
    };
    return std::ranges::all_of(shares, isLive) ? shares : shares.first(0);
}

}  // namespace

std::uint32_t Mesh::BaseTriangleOf(std::uint32_t triangle) const {
    const StandardFloats floats;
    const Edge* sides = &triangles.edges[std::size_t{3} * triangle];
    const Point centre = PointAlong(sides[0].from, PointAlong(sides[1].from, sides[2].from, 0.5), 2.0 / 3);
    const float y = HeightAt(*this, triangle, centre);
    const float reach = base->body.height / 2;
    // The centre of a sliver may be rounded over a border.
    const std::uint64_t name = TagOf(triangles.faces[triangle]).GetNameHash();
    const auto isAlike = [&](std::uint32_t other) {
        return base->TagOf(base->triangles.faces[other]).GetNameHash() == name;
    };
    const Location under = Hook(Live(*base), ToMetres(centre, y), {reach, reach, 0});
    if (!under || isAlike(under.triangle)) return under.triangle;
    const Location beside = Hook(Live(*base), ToMetres(centre, y), {reach, reach, 0}, isAlike);
    return (beside ? beside : under).triangle;
}

CostBits Mesh::CostOnBase(std::uint32_t triangle, CostBits (*costOf)(void*, const Mesh&, std::uint32_t),
                          void* userData) const {
    const auto meanOf = [&](std::span<const BaseShares::Share> shares) {
        if (shares.empty()) return kForbiddenBits;
        // From the first, so that equal multipliers give exactly that.
        const float first = costOf(userData, *base, shares[0].triangle);
        float mean = first;
        for (const BaseShares::Share& share : shares.subspan(1)) {
            if (!(mean > 0 && mean < HUGE_VALF)) break;
            const float cost = costOf(userData, *base, share.triangle);
            mean = cost > 0 ? mean + share.share * (cost - first) : cost;
        }
        return CostBits::Of(mean);
    };
    const std::span<const BaseShares::Share> known = KnownShares(Live(*this), triangle);
    if (!known.empty()) return meanOf(known);
    ShareList found;
    FindSharesUnder(*this, triangle, found);
    return meanOf({found.data(), found.size()});
}

BaseShares FindBaseShares(const LiveMesh& mesh, std::uint32_t cell) {
    const Cell& ranges = mesh.cells[cell];
    BaseShares found{ranges.generation, {0}};
    for (std::uint32_t index = 0; index < ranges.triangleCount; ++index) {
        ShareList shares;
        FindSharesUnder(mesh, ranges.firstTriangle + index, shares);
        found.shares.insert(found.shares.end(), shares.begin(), shares.end());
        found.starts.push_back(static_cast<std::uint32_t>(found.shares.size()));
    }
    return found;
}

}  // namespace wend::detail
