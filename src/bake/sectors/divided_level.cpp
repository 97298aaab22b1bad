#include "bake/sectors/divided_level.h"

#include <algorithm>

#include "bake/keep_reachable.h"
#include "bake/level/plan_bins.h"
#include "bake/link_ends.h"
#include "bake/sector_reach.h"
#include "core/format_number.h"
#include "core/maths/elementary.h"
#include "core/maths/ordering.h"
#include "core/memory/containers.h"
#include "core/sort_unique.h"
#include "navdata/link_shape.h"
#include "navdata/meshing/tag_numbering.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

constexpr float kLeastSectorSize = 1;
constexpr float kLargestSectorSize = 100'000;
constexpr std::size_t kMostSectors = 65'536;

/// The first and last x of the part of a triangle between two values of z. The first is the greater if there
/// is no such part.
std::array<double, 2> SpanBetween(const Facet& facet, double lowZ, double highZ) {
    std::array span{HUGE_VAL, -HUGE_VAL};
    const auto include = [&](double x) { span = {std::min(span[0], x), std::max(span[1], x)}; };
    for (std::size_t k = 0, before = 2; k < 3; before = k++) {
        if (facet.z[k] >= lowZ && facet.z[k] <= highZ) include(facet.x[k]);
        for (const double z : {lowZ, highZ}) {
            if ((facet.z[before] < z) == (facet.z[k] < z)) continue;
            include(
                Blend(facet.x[before], facet.x[k], (z - facet.z[before]) / (facet.z[k] - facet.z[before])));
        }
    }
    return span;
}

bool ReachesInto(const Facet& facet, const Box3f& area) {
    const auto [first, last] = SpanBetween(facet, area.min.z, area.max.z);
    return first <= area.max.x && last >= area.min.x;
}

Box3f AsBox(const BakeRectangle& rectangle) {
    return {{rectangle.min.x, 0, rectangle.min.z}, {rectangle.max.x, 0, rectangle.max.z}};
}

template <class BoxOf>
void BuildTree(BoxTree& tree, std::size_t count, const BoxOf& boxOf) {
    Vector<PlanBox> boxes(count);
    for (std::uint32_t index = 0; index < count; ++index) boxes[index] = PlanBox::Of(boxOf(index));
    tree.Build(boxes);
}

/// The items that `isInside` accepts, of those near the area, in their own order. What the tree alone gives
/// depends on items far away.
template <class IsInside>
Vector<std::uint32_t> ItemsIn(const BoxTree& tree, const Box3f& area, const IsInside& isInside) {
    Vector<std::uint32_t> items;
    tree.ForEachOverlap(PlanBox::Of(area), [&](std::uint32_t item) {
        if (isInside(item)) items.push_back(item);
    });
    Sort(items);
    return items;
}

}  // namespace

Status CheckSectorSize(float size) {
    if (size >= kLeastSectorSize && size <= kLargestSectorSize) return {};
    return Error{ErrorCode::InvalidArgument,
                 "the sector size is " + FormatNumber(size) + ", but must be from 1 to 100000"};
}

Result<DividedLevel> DividedLevel::Make(const LevelGeometry& level, const BakeSettings& settings) {
    if (const Status status = CheckSectorSize(settings.sectorSize); !status) return status.GetError();
    Result<BakePlan> plan = MakeBakePlan(level, settings);
    if (!plan) return plan.GetError();
    if (const Status status = CheckSeeds(settings.keep); !status) return status.GetError();
    if (const Status status = CheckLevel(level); !status) return status.GetError();

    Result<BakeSettings> placed = PlaceLinkEnds(level, settings);
    if (!placed) return placed.GetError();

    DividedLevel divided(level, *std::move(placed), *std::move(plan));
    divided.hint_ = SurveyLevel(divided.Facets()).hint;
    if (const Status status = divided.FindSquares(); !status) return divided.WithHint(status.GetError());
    if (divided.squares_.empty()) return divided.NoGround();
    divided.AddSquaresOfLinks();
    divided.Index();
    // Only the finished world can tell for sure, but a slip of the pen should not wait for that.
    for (const Vec3f seed : settings.keep) {
        if (!divided.HasFloorNear(seed)) return divided.WithHint(SeedWithoutGround(seed));
    }
    return divided;
}

Error DividedLevel::WithHint(Error error) const {
    if (!hint_.empty()) error.message += "; " + hint_;
    return error;
}

Error DividedLevel::NoGround() const {
    return WithHint(NoGroundFor(plan_.agent));
}

Vector<std::string> DividedLevel::ListWarnings() const {
    Vector<std::string> warnings = plan_.warnings;
    if (!hint_.empty()) warnings.push_back(hint_);
    return warnings;
}

BakeRectangle DividedLevel::RectangleOf(SectorSquare square) const {
    const BakeRectangle whole = settings_.sector.value_or(
        BakeRectangle{{-kMaxCoordinate, -kMaxCoordinate}, {kMaxCoordinate, kMaxCoordinate}});
    const auto corner = [&](double x, double z) {
        return Vec2f{std::clamp(static_cast<float>(x * settings_.sectorSize), whole.min.x, whole.max.x),
                     std::clamp(static_cast<float>(z * settings_.sectorSize), whole.min.z, whole.max.z)};
    };
    return {corner(square.x, square.z), corner(square.x + 1, square.z + 1)};
}

Status DividedLevel::FindSquares() {
    // A floor that ends on a side does not reach into the square beyond.
    constexpr double kInset = 0.002;
    const double size = settings_.sectorSize;
    const LevelFacets facets = Facets();
    OrderedSet<SectorSquare> found;
    for (std::uint32_t triangle = 0; triangle < facets.Count(); ++triangle) {
        const Facet facet = facets(triangle);
        if (!plan_.MayBeGround(facet)) continue;
        SquareRange range = SquareRange::Under(facet.Bounds(), size, -kInset);
        if (settings_.sector)
            range = range.Within(SquareRange::Under(AsBox(*settings_.sector), size, -kInset));
        for (int z = range.firstZ; z <= range.lastZ; ++z) {
            const auto [first, last] = SpanBetween(facet, z * size + kInset, (z + 1) * size - kInset);
            if (first > last) continue;
            const int lastX = std::min(range.lastX, SquareOf(last - kInset, size));
            for (int x = std::max(range.firstX, SquareOf(first + kInset, size)); x <= lastX; ++x)
                found.insert({x, z});
            if (found.size() <= kMostSectors) continue;
            return Error{ErrorCode::LimitExceeded, "the level has floors in more than " +
                                                       std::to_string(kMostSectors) +
                                                       " sectors; raise the sector size"};
        }
    }
    std::ranges::copy_if(found, std::back_inserter(squares_), [&](SectorSquare square) {
        const BakeRectangle rectangle = RectangleOf(square);
        const Point extent = ToLattice(rectangle.max) - ToLattice(rectangle.min);
        return extent.x > 0 && extent.z > 0;
    });
    return {};
}

std::optional<LinkDesc> DividedLevel::PartThatStartsIn(const LinkDesc& link, SectorSquare square) const {
    const BakeRectangle rectangle = RectangleOf(square);
    return ClipLink(link, ToLattice(rectangle.min), ToLattice(rectangle.max)).inside;
}

// A link may start just off a ledge, in a square that has no floor.
void DividedLevel::AddSquaresOfLinks() {
    for (const LinkDesc& link : settings_.links) {
        const SquareRange near = SquareRange::Under(LinkEdge::From(link).Bounds(), settings_.sectorSize, 0.1);
        for (int x = near.firstX; x <= near.lastX; ++x) {
            for (int z = near.firstZ; z <= near.lastZ; ++z) {
                if (PartThatStartsIn(link, {x, z})) squares_.push_back({x, z});
            }
        }
    }
    SortUnique(squares_);
}

void DividedLevel::Index() {
    const LevelFacets facets = Facets();
    shells_ = FindShells(facets.Count(), facets, plan_.LeastShellHeight());
    BuildTree(triangles_, facets.Count(), [&](std::uint32_t index) { return facets(index).Bounds(); });
    BuildTree(volumes_, plan_.volumes.size(),
              [&](std::uint32_t index) { return plan_.volumes[index].prism.bounds; });
    BuildTree(links_, settings_.links.size(),
              [&](std::uint32_t index) { return LinkEdge::From(settings_.links[index]).Bounds(); });
    common_ = settings_;
    common_.volumes.clear();
    common_.links.clear();
    common_.keep.clear();
    common_.unwalkableTags.clear();
    common_.sectorSize = 0;
    common_.jobs = nullptr;
    common_.onWarning = nullptr;
    common_.onProgress = nullptr;
}

bool DividedLevel::HasFloorNear(Vec3f seed) const {
    const HookingTolerance reach = SeedTolerance(plan_.agent);
    const Box3f near =
        Grown({seed, seed}, reach.sideways + 1, std::max(reach.up, reach.down) + plan_.floorReach);
    const auto isFloor = [&](std::uint32_t triangle) {
        const Facet facet = Facets()(triangle);
        return plan_.MayBeGround(facet) && facet.Bounds().Overlaps(near) && ReachesInto(facet, near);
    };
    return !ItemsIn(triangles_, near, isFloor).empty();
}

// The triangles keep their order, since of two in one plane the later gives the tag.
void DividedLevel::CopyTriangles(const Box3f& area, SectorInput& input) const {
    const LevelFacets facets = Facets();
    LevelGeometry& excerpt = input.level;
    HashMap<std::uint32_t, std::uint32_t> shellNumbers{{kNone, kNone}};
    TagNumbering numbering;
    for (const std::uint32_t triangle :
         ItemsIn(triangles_, area, [&](std::uint32_t index) { return ReachesInto(facets(index), area); })) {
        const Facet facet = facets(triangle);
        for (std::size_t k = 0; k < 3; ++k) {
            excerpt.indices.push_back(static_cast<std::uint32_t>(excerpt.vertices.size()));
            excerpt.vertices.push_back(facet.Corner(k));
        }
        excerpt.triangleTags.push_back(numbering.NumberOf(plan_.tags[facet.tag]));
        const auto [shell, isNew] = shellNumbers.try_emplace(
            shells_.ofFacet[triangle], static_cast<std::uint32_t>(input.shells.bounds.size()));
        if (isNew) input.shells.bounds.push_back(shells_.bounds[shell->first]);
        input.shells.ofFacet.push_back(shell->second);
    }
    excerpt.tags = ToStdVector(numbering.Tags());
}

SectorInput DividedLevel::InputOf(SectorSquare square) const {
    const BakeRectangle rectangle = RectangleOf(square);
    const Box3f area = AreaReadFor(rectangle, plan_, settings_);
    SectorInput input{.settings = common_};
    CopyTriangles(area, input);
    BakeSettings& settings = input.settings;
    settings.sector = rectangle;

    const auto isVolumeNear = [&](std::uint32_t index) {
        return PlanBox::Of(plan_.volumes[index].prism.bounds).Overlaps(PlanBox::Of(area));
    };
    for (const std::uint32_t index : ItemsIn(volumes_, area, isVolumeNear))
        settings.volumes.push_back(settings_.volumes[index]);
    for (const std::uint32_t index : ItemsIn(links_, area, [](std::uint32_t /*index*/) { return true; })) {
        if (auto part = PartThatStartsIn(settings_.links[index], square))
            settings.links.push_back(*std::move(part));
    }

    const auto noteIfUnwalkable = [&](const NavTag& tag) {
        if (std::ranges::find(settings_.unwalkableTags, tag.GetName()) != settings_.unwalkableTags.end())
            settings.unwalkableTags.push_back(tag.GetName());
    };
    for (const NavTag& tag : input.level.tags) noteIfUnwalkable(tag);
    for (const BakeVolume& volume : settings.volumes) noteIfUnwalkable(volume.tag);
    SortUnique(settings.unwalkableTags);
    return input;
}

}  // namespace wend::detail
