#include "bake/link_limits.h"

#include "bake/ledge_view.h"
#include "bake/level/facet_piece.h"
#include "bake/level/level_part.h"
#include "bake/level/space_over_ground.h"
#include "core/box_tree.h"
#include "wend/core/detail/memory.h"

namespace wend::detail {
namespace {

/// The room round the flight of one link. In its frame, x leads from the middle of the higher end toward the
/// lower one, and y is measured from the higher edge, which may slope.
class FlightRoom {
public:
    FlightRoom(LinkDesc& link, const AgentShape& agent) : link_(&link), agent_(agent) {
        // Even a body that climbs nothing does not collide with the floor that it stands on.
        constexpr float kRoughness = 0.05F;
        const bool descends = link.from.y >= link.to.y;
        const Vec3f high = descends ? link.from : link.to;
        const Vec3f low = descends ? link.to : link.from;
        const float length = PlanDistance(high, low);
        const Vec2f outward = length > 0 ? (low - high).Plan() * (1 / length) : Vec2f{1, 0};
        frame_ = {high, {-outward.z, outward.x}};
        const Vec3f span = descends ? link.fromSpan : link.toSpan;
        const Vec3f lowSpan = descends ? link.toSpan : link.fromSpan;
        const float width = Dot(span.Plan(), frame_.along);
        tilt_ = std::abs(width) > kRoughness ? span.y / width : 0;
        halfWidth_ = std::abs(width) / 2;
        side_ = halfWidth_ + LinkSideView(agent);
        peak_ = link.arc ? link.arc->height : 0;

        const float knee = agent.climb + kRoughness;
        const float reach = OverheadReach(agent);
        const float foot = low.y - high.y + (std::abs(lowSpan.y) + std::abs(span.y)) / 2;
        crossing_ = {{0, knee, -side_}, {length, peak_ + agent.height, side_}};
        fall_ = {{length - reach / 2, foot + knee, -side_}, {length + reach / 2, knee, side_}};
        overLanes_ = {{0, knee, -halfWidth_ - reach}, {length, HUGE_VALF, halfWidth_ + reach}};
        beyondEnds_ = {{-reach, knee + peak_, -halfWidth_}, {length + reach, HUGE_VALF, halfWidth_}};
        ahead_ = {{length + reach, foot + agent.height, -halfWidth_},
                  {length + 2 * LinkSideView(agent), HUGE_VALF, halfWidth_}};
        for (const float x : {-reach, ahead_.max.x}) {
            for (const float z : {-side_, side_})
                view_.Include(frame_.ToWorld({x, std::min(foot, 0.0F) + tilt_ * z, z}));
        }
        view_.max.y = HUGE_VALF;
    }

    /// Nothing outside it bears on the limits.
    [[nodiscard]] const Box3f& View() const { return view_; }

    void KeepFrom(const Facet& facet) {
        const auto local = [&](std::size_t k) {
            const Vec3f corner = frame_.ToLocal(facet.Corner(k));
            return Vec3f{corner.x, corner.y - tilt_ * corner.z, corner.z};
        };
        const Facet seen = Facet::Through(local(0), local(1), local(2));
        const Box3f bounds = seen.Bounds();
        for (const Box3f& box : {crossing_, fall_}) {
            if (box.IsEmpty() || !box.Overlaps(bounds)) continue;
            const Box3f part = BoundsIn(seen, box);
            if (!part.IsEmpty()) side_ = std::min(side_, std::max(part.min.z, -part.max.z));
        }
        for (const Box3f& box : {overLanes_, beyondEnds_}) {
            if (bounds.min.y >= ceiling_ || !box.Overlaps(bounds)) continue;
            if (const Box3f part = BoundsIn(seen, box); !part.IsEmpty())
                ceiling_ = std::min(ceiling_, part.min.y);
        }
        if (const Box3f part = ahead_.Overlaps(bounds) ? BoundsIn(seen, ahead_) : Box3f{}; !part.IsEmpty())
            thingsAhead_.push_back(part.min);
    }

    /// The mesh's own body was moved along every lane, so that much is known to be clear.
    void SetLimits() const {
        link_->maxRadius = std::max({side_, agent_.radius + halfWidth_, kMetresPerUnit});
        // A wider body lands further out by its extra radius, and reaches further by as much again.
        constexpr float kSameCeiling = 0.01F;
        float front = ahead_.max.x;
        for (const Vec3f thing : thingsAhead_) {
            if (thing.y < ceiling_ - kSameCeiling) front = std::min(front, thing.x);
        }
        link_->maxRadius =
            std::min(link_->maxRadius, std::max(agent_.radius + (front - ahead_.min.x) / 2, kMetresPerUnit));
        link_->maxHeight = std::max(ceiling_ - peak_, agent_.height);
    }

private:
    static Box3f BoundsIn(const Facet& facet, const Box3f& box) {
        BasicFacetPiece<9> piece(facet);
        Box3f bounds;
        for (const FacetCorner& at : piece.KeepIn(box))
            bounds.Include(
                Vec3f{static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z)});
        return bounds;
    }

    LinkDesc* link_;
    AgentShape agent_;
    WallFrame frame_;
    float tilt_ = 0;
    float halfWidth_ = 0;
    float peak_ = 0;
    Box3f crossing_;  ///< With `fall_`, where something would be beside the body.
    Box3f fall_;
    Box3f overLanes_;  ///< With `beyondEnds_`, where something would be over it.
    Box3f beyondEnds_;
    Box3f ahead_;                ///< Over the lower ground, where only a wider body comes by.
    Vector<Vec3f> thingsAhead_;  ///< The least corner of each.
    Box3f view_;
    float side_ = 0;  ///< From the middle lane to the nearest thing beside it.
    float ceiling_ = HUGE_VALF;
};

}  // namespace

void LimitLinks(std::span<LinkDesc> links, const LevelFacets& level, const Box3f& changed) {
    Vector<FlightRoom> rooms;
    Vector<PlanBox> boxes;
    Box3f area;
    for (LinkDesc& link : links) {
        const FlightRoom room(link, level.plan->agent);
        if (!room.View().Overlaps(changed)) continue;
        rooms.push_back(room);
        boxes.push_back(PlanBox::Of(room.View()));
        area.Include(room.View());
    }
    if (rooms.empty()) return;
    BoxTree tree;
    tree.Build(boxes);
    for (const std::uint32_t triangle : TrianglesOver(*level.level, area)) {
        const Facet facet = LevelFacets{level.level, level.plan}(triangle);
        const Box3f bounds = facet.Bounds();
        tree.ForEachOverlap(PlanBox::Of(bounds), [&](std::uint32_t index) {
            if (rooms[index].View().Overlaps(bounds)) rooms[index].KeepFrom(facet);
        });
    }
    for (const FlightRoom& room : rooms) room.SetLimits();
}

}  // namespace wend::detail
