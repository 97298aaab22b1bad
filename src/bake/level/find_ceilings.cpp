#include "bake/level/find_ceilings.h"

#include <utility>

#include "bake/level/umbrella.h"
#include "core/box_tree.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// The spaces over the triangles of a mesh, to be looked up by box.
class GroundSpaces {
public:
    GroundSpaces(const NavData& ground, float limit, const Box3f& area) {
        const AgentShape& agent = ground.GetAgentShape();
        const Box3f near = Grown(area, agent.radius, 0);
        Vector<PlanBox> boxes;
        for (std::size_t index = 0; index < ground.GetTriangleCount(); ++index) {
            const Facet facet = FacetOf(Access::GetStorage(ground), index);
            if (!facet.Bounds().Overlaps(near)) continue;
            const Box3f& bounds = spaces_.emplace_back(facet, agent, limit).Bounds();
            boxes.push_back(PlanBox::Of(bounds));
            whole_.Include(bounds);
        }
        tree_.Build(boxes);
    }

    /// True if `test` holds for a space that a triangle may reach into.
    template <class Test>
    bool AnyNear(const Facet& facet, const Test& test) {
        const Box3f box = facet.Bounds();
        if (!box.Overlaps(whole_)) return false;
        if (!listed_.Contains(box.min) || !listed_.Contains(box.max)) ListAround(box);
        return std::ranges::any_of(near_, [&](const SpaceOverGround* space) {
            return space->Bounds().Overlaps(box) && space->MayMeet(facet) && test(*space);
        });
    }

private:
    static Facet FacetOf(const NavDataStorage& stored, std::size_t triangle) {
        const auto [a, b, c] = stored.triangles[triangle].vertex;
        return AsFacet({stored.vertices[a], stored.vertices[c], stored.vertices[b]});
    }

    /// A level's triangles follow each other closely, so one search serves several.
    void ListAround(const Box3f& box) {
        constexpr float kSideways = 1.0F;
        constexpr float kVertically = 0.75F;
        listed_ = Grown(box, kSideways, kVertically);
        near_.clear();
        tree_.ForEachOverlap(PlanBox::Of(listed_), [&](std::uint32_t index) {
            if (spaces_[index].Bounds().Overlaps(listed_)) near_.push_back(&spaces_[index]);
        });
    }

    Vector<SpaceOverGround> spaces_;
    BoxTree tree_;
    Box3f whole_;
    Box3f listed_;
    Vector<const SpaceOverGround*> near_;  ///< Those that overlap `listed_`.
};

FacetCorner MiddleOf(const OverheadPiece& piece) {
    FacetCorner sum{};
    for (const FacetCorner& corner : piece) sum = {sum.x + corner.x, sum.y + corner.y, sum.z + corner.z};
    const double share = 1 / static_cast<double>(piece.Count());
    return {sum.x * share, sum.y * share, sum.z * share};
}

FacetCorner MiddleOf(const Facet& facet) {
    const auto mean = [](const std::array<double, 3>& at) { return (at[0] + at[1] + at[2]) * (1.0 / 3); };
    return {mean(facet.x), mean(facet.y), mean(facet.z)};
}

/// The triangles that hang over ground, of which the hidden ones are struck out one at a time. So of two that
/// hide each other, one stays.
class OverheadFacets {
public:
    explicit OverheadFacets(Vector<Facet> facets) : facets_(std::move(facets)) {
        Vector<PlanBox> boxes;
        for (const Facet& facet : facets_) {
            bounds_.push_back(Grown(facet.Bounds(), Umbrella::kOverlap, Umbrella::kOverlap));
            bounds_.back().max.y = HUGE_VALF;
            boxes.push_back(PlanBox::Of(bounds_.back()));
        }
        tree_.Build(boxes);
        recent_.resize(std::min<std::size_t>(facets_.size(), 512));
    }

    /// `firstMet` has, for each triangle, one space that it reaches into.
    Vector<Ceiling> KeepVisible(GroundSpaces& spaces, std::span<const SpaceOverGround* const> firstMet,
                                const Box3f& area) {
        Vector<Ceiling> ceilings;
        for (std::size_t index = 0; index < facets_.size(); ++index) {
            const Facet& facet = facets_[index];
            const Box3f bounds = std::exchange(bounds_[index], {});
            const auto sees = [&](const SpaceOverGround& space) {
                return IsVisible(space.Clip(facet).KeepIn(area), space);
            };
            const SpaceOverGround& first = *firstMet[index];
            const auto otherSees = [&](const SpaceOverGround& space) {
                return &space != &first && sees(space);
            };
            if (!sees(first) && !spaces.AnyNear(facet, otherSees)) continue;
            bounds_[index] = bounds;
            const auto corner = [&](std::size_t k) {
                return StoredVertex{ToLattice(facet.x[k], facet.z[k]), static_cast<float>(facet.y[k])};
            };
            ceilings.push_back({corner(0), corner(1), corner(2)});
        }
        return ceilings;
    }

private:
    /// Takes away what hides the middle of a piece, and goes on with the rest. In doubt it is visible.
    bool IsVisible(const OverheadPiece& whole, const SpaceOverGround& space) {
        constexpr int kMostPieces = 256;
        if (whole.IsEmpty()) return false;
        pieces_.assign(1, whole);
        for (int count = 0; !pieces_.empty(); ++count) {
            OverheadPiece piece = pieces_.back();
            pieces_.pop_back();
            if (count == kMostPieces || !piece.HasRoomFor(Umbrella::kMostSides)) return true;
            const FacetCorner middle = MiddleOf(piece);
            if (const Umbrella* umbrella = FindUmbrella(middle, space)) {
                umbrella->Subtract(piece, pieces_);
            } else if (space.Holds(middle) || space.Reaches(piece)) {
                return true;
            }
        }
        return false;
    }

    const Umbrella* FindUmbrella(const FacetCorner& point, const SpaceOverGround& space) {
        const Vec3f at{static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(point.z)};
        const Umbrella* found = nullptr;
        const auto offer = [&](std::uint32_t index) {
            if (found != nullptr || !bounds_[index].Contains(at)) return;
            const bool isStoreyBelow = std::ranges::max(facets_[index].y) < space.Bounds().min.y;
            if (isStoreyBelow || !Umbrella::MayHide(facets_[index], point)) return;
            auto& [owner, umbrella] = recent_[index % recent_.size()];
            if (std::exchange(owner, index) != index || !umbrella) umbrella.emplace(facets_[index]);
            umbrella->SeeFrom(space);
            if (!umbrella->Hides(point)) return;
            found = &*umbrella;
            lastUmbrella_ = index;
        };
        offer(lastUmbrella_);
        if (found == nullptr) tree_.ForEachOverlap(PlanBox::Around(ToLattice(point.x, point.z), 0), offer);
        return found;
    }

    Vector<Facet> facets_;
    Vector<Box3f> bounds_;  ///< Of what each may hide. Empty for one that is struck out, or in question.
    BoxTree tree_;
    Vector<OverheadPiece> pieces_;
    /// Umbrellas that were made lately, each with the number of its triangle.
    Vector<std::pair<std::uint32_t, std::optional<Umbrella>>> recent_;
    std::uint32_t lastUmbrella_ = 0;  ///< One floor hides all the furniture on it.
};

}  // namespace

Facet AsFacet(const Ceiling& ceiling) {
    return Facet::OnLattice(ceiling[0], ceiling[1], ceiling[2]);
}

Vector<Ceiling> FindCeilings(const NavData& ground, float limit, std::uint32_t facetCount,
                             FunctionRef<Facet(std::uint32_t)> facetAt, const Box3f& area) {
    GroundSpaces spaces(ground, limit, area);
    Vector<Facet> overhead;
    Vector<const SpaceOverGround*> firstMet;
    for (std::uint32_t index = 0; index < facetCount; ++index) {
        const Facet facet = facetAt(index);
        const auto isOver = [&](const SpaceOverGround& space) {
            if (!space.Holds(MiddleOf(facet)) && !space.Reaches(space.Clip(facet))) return false;
            firstMet.push_back(&space);
            return true;
        };
        if (spaces.AnyNear(facet, isOver)) overhead.push_back(facet);
    }
    return OverheadFacets(std::move(overhead)).KeepVisible(spaces, firstMet, area);
}

}  // namespace wend::detail
