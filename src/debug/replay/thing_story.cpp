#include "debug/replay/thing_story.h"

#include <utility>

#include "database/database_state.h"

namespace wend::detail {
namespace {

template <class Kind>
std::uint64_t KeyOfThing(Id<Kind> id) {
    return (std::uint64_t{id.index} << 32) | id.generation;
}

JsonObject LookOfSector(const NavData& sector) {
    JsonList ceilings;
    for (std::size_t index = 0; index < sector.GetCeilingCount(); ++index) {
        for (const Vec3f corner : sector.GetCeiling(index)) ceilings.Add(JsonCoordinates(corner));
    }
    return JsonObject()
        .Text("kind", "sector")
        .Place("min", sector.GetBounds().min)
        .Place("max", sector.GetBounds().max)
        .Number("triangles", static_cast<double>(sector.GetTriangleCount()))
        .Number("radius", sector.GetAgentShape().radius)
        .Number("height", sector.GetAgentShape().height)
        .Number("headroomLimit", sector.GetHeadroomLimit())
        .List("ceilings", ceilings);
}

JsonObject LookOfVolume(const TagVolume& volume, ReplayTags& tags) {
    JsonList outline;
    for (const Vec2f corner : volume.prism.outline)
        outline.Add(JsonNumber(corner.x) + "," + JsonNumber(corner.z));
    return JsonObject()
        .Text("kind", "volume")
        .Number("tag", tags.IndexOf(volume.isHole ? nullptr : &volume.tag))
        .Text("label", volume.tag.GetLabel())
        .Number("priority", volume.priority)
        .Number("bottom", volume.prism.bottom)
        .Number("top", volume.prism.top)
        .List("outline", outline);
}

JsonObject LookOfLink(const LinkInfo& link, ReplayTags& tags) {
    constexpr std::array kTraversals{"linear", "jump", "ladder"};
    const LinkDesc& desc = *link.desc;
    // The ends of a wide link are those of one lane, which may not be the middle one.
    JsonObject look = JsonObject()
                          .Text("kind", "link")
                          .Number("tag", tags.IndexOf(&desc.tag))
                          .Text("label", desc.tag.GetLabel())
                          .Text("state", ToString(link.state))
                          .Text("traversal", kTraversals[static_cast<std::size_t>(desc.traversal)])
                          .Place("from", link.from.position)
                          .Place("to", link.to.position)
                          .Flag("isTwoWay", desc.twoWay)
                          .Raw("cost", JsonRatio(link.cost));
    if (link.from.isWaiting) look.Flag("lacksFrom", true);
    if (link.to.isWaiting) look.Flag("lacksTo", true);
    if (desc.capacity != 0) look.Number("capacity", desc.capacity);
    if (desc.maxRadius < kInfinity) look.Number("maxRadius", desc.maxRadius);
    if (desc.maxHeight < kInfinity) look.Number("maxHeight", desc.maxHeight);
    if (!desc.IsWide()) return look;
    JsonList corners;
    for (const Vec3f corner : {desc.from - desc.fromSpan * 0.5F, desc.from + desc.fromSpan * 0.5F,
                               desc.to + desc.toSpan * 0.5F, desc.to - desc.toSpan * 0.5F})
        corners.Add(JsonCoordinates(corner));
    return look.List("corners", corners);
}

JsonObject LookOfObstacle(const Obstacle& obstacle) {
    const auto common = [](const auto& shape) {
        return JsonObject()
            .Text("kind", "obstacle")
            .Place("at", shape.position)
            .Number("height", shape.height)
            .Flag("cutsMesh", shape.cutsMesh);
    };
    if (const auto* box = std::get_if<BoxObstacle>(&obstacle))
        return common(*box)
            .Number("halfX", box->halfExtents.x)
            .Number("halfZ", box->halfExtents.z)
            .Number("yaw", box->yaw);
    const auto* cylinder = std::get_if<CylinderObstacle>(&obstacle);
    return common(*cylinder).Number("radius", cylinder->radius);
}

}  // namespace

void ThingStory::RecordEdits(double time, const Database& database) {
    RecordSectors(time, database);
    database.ForEachTagVolume([&](VolumeId id, const TagVolume& volume) {
        See(time, volumes_, KeyOfThing(id), LookOfVolume(volume, tags_));
    });
    EndRound(time, volumes_);
    database.GetNavGraph().ForEachLink([&](LinkId id, const LinkInfo& link) {
        if (link.state != LinkState::Pending) See(time, links_, KeyOfThing(id), LookOfLink(link, tags_));
    });
    lastLinksGone_ = EndRound(time, links_);
}

void ThingStory::RecordSectors(double time, const Database& database) {
    const DatabaseState& home = Access::GetState(database).Home();
    OrderedMap<std::uint64_t, std::uint32_t> slots;
    for (const auto& [id, slot] : home.ground.GetSlots()) slots[KeyOfThing(id)] = slot;
    for (const auto& [id, slot] : slots) {
        if (slot >= home.mesh.sectors.size() || home.mesh.sectors[slot].cellCount == 0) continue;
        const NavData& data = home.mesh.sectors[slot].data;
        Known& known = See(sectors_, id);
        if (&Access::GetStorage(known.sector) == &Access::GetStorage(data)) continue;
        known.sector = data;
        Note(time, known, LookOfSector(data).ToString());
    }
    EndRound(time, sectors_);
}

void ThingStory::RecordObstacles(double time, const Database& database) {
    database.ForEachObstacle([&](ObstacleId id, const Obstacle& obstacle) {
        See(time, obstacles_, KeyOfThing(id), LookOfObstacle(obstacle));
    });
    EndRound(time, obstacles_);
}

void ThingStory::Price(const Database& database, const Rules& rules, JsonObject& prices) const {
    const Rules open{&Access::GetMesh(database), rules.logic, rules.userData};
    JsonList byLink;
    database.GetNavGraph().ForEachLink([&](LinkId id, const LinkInfo& link) {
        if (link.state != LinkState::Open) return;
        const auto priceOf = [&](Vec3f from, Vec3f to) {
            const float multiplier = open.LinkCost({id, link.desc->tag, from, to, link.desc->traversal});
            return IsUsable(multiplier) ? multiplier : 0;
        };
        const float forth = priceOf(link.from.position, link.to.position);
        const float back = link.desc->twoWay ? priceOf(link.to.position, link.from.position) : forth;
        if (forth != 1 || back != 1)
            byLink.Add("[" + std::to_string(NumberOf(id)) + "," + JsonRatio(forth) + "," + JsonRatio(back) +
                       "]");
    });
    prices.List("byLink", byLink);
}

int ThingStory::NumberOf(LinkId link) const {
    for (const Roll* roll : {&links_, &lastLinksGone_}) {
        if (const auto entry = roll->find(KeyOfThing(link)); link && entry != roll->end())
            return entry->second.number;
    }
    return -1;
}

int ThingStory::NumberOf(VolumeId volume) const {
    const auto entry = volumes_.find(KeyOfThing(volume));
    return entry != volumes_.end() ? entry->second.number : -1;
}

ThingStory::Known& ThingStory::See(Roll& roll, std::uint64_t id) {
    const auto [entry, isNew] = roll.try_emplace(id);
    if (isNew) entry->second.number = count_++;
    entry->second.isSeen = true;
    return entry->second;
}

void ThingStory::See(double time, Roll& roll, std::uint64_t id, const JsonObject& look) {
    Known& known = See(roll, id);
    if (std::exchange(known.look, look.ToString()) != known.look) Note(time, known, known.look);
}

void ThingStory::Note(double time, const Known& thing, std::string_view look) {
    looks_.Add(JsonObject().Number("thing", thing.number).Time("time", time).Raw("look", look).ToString());
}

ThingStory::Roll ThingStory::EndRound(double time, Roll& roll) {
    Roll gone;
    for (auto entry = roll.begin(); entry != roll.end();) {
        const auto thing = entry++;
        if (std::exchange(thing->second.isSeen, false)) continue;
        Note(time, thing->second, "null");
        gone.insert(roll.extract(thing));
    }
    return gone;
}

}  // namespace wend::detail
